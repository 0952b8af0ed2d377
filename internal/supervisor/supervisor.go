// Package supervisor runs a command in a child process, so that whatever kills
// the Go runtime ends in a plain message and not in a stack dump.
package supervisor

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/frameloop/frameloop/internal/watchdog"
	"github.com/frameloop/frameloop/limit"
)

// stderrVariable tells a child that it is one, and which of its files is the user's standard error.
const stderrVariable = "FRAMELOOP_CHILD_STDERR"

// BecomeChild reports whether this process is a supervised child. If so, it points os.Stderr at the
// user's. The runtime keeps writing to the old one, which only the supervisor reads.
func BecomeChild() bool {
	descriptor, err := strconv.ParseUint(os.Getenv(stderrVariable), 10, 64)
	if err != nil {
		return false
	}
	runtimeStderr = os.Stderr
	os.Stderr = os.NewFile(uintptr(descriptor), "stderr")
	return true
}

// runtimeStderr keeps the old file from being collected, and so closed.
var runtimeStderr *os.File //nolint:unused // being held is its use

// Run runs this program again with the same arguments, and returns its exit
// status. If it died instead, the error is a *limit.Error that says of what.
func Run() (status int, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	var dump head
	child := exec.Command(self, os.Args[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, &dump
	child.Env = append(os.Environ(), fmt.Sprintf("%s=%d", stderrVariable, shareStderr(child)))

	signals := endingSignals()
	if err := child.Start(); err != nil {
		return 0, err
	}
	go func() {
		// Both fail if the child is gone, as it may be if a terminal signalled it too.
		_ = child.Process.Signal(<-signals)
		time.Sleep(flushTime)
		_ = child.Process.Kill()
	}()
	err = child.Wait()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return 0, err
	}
	return verdict(child.ProcessState, dump.String())
}

// flushTime is how long a child that has been signalled gets to write out what it has.
const flushTime = 3 * time.Second

func endingSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	return signals
}

// OnSignal makes a child call exit, on another goroutine, at Ctrl-C or if its supervisor is killed.
func OnSignal(exit func(status int)) {
	signals, parent := endingSignals(), os.Getppid()
	go func() {
		for tick := time.Tick(200 * time.Millisecond); os.Getppid() == parent; {
			select {
			case received := <-signals:
				exit(signalStatus(received.(syscall.Signal)))
			case <-tick:
			}
		}
		exit(signalStatus(syscall.SIGKILL))
	}()
}

// signalStatus is what a shell reports for a process that a signal ended.
func signalStatus(s syscall.Signal) int { return 128 + int(s) }

func verdict(state *os.ProcessState, dump string) (status int, err error) {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		if wait.Signal() == syscall.SIGKILL {
			return 0, &limit.Error{Cause: "the operating system, which killed the process, perhaps for its use of memory"}
		}
		return signalStatus(wait.Signal()), nil
	}
	if cause := CauseOfDeath(dump); cause != nil {
		return 0, cause
	}
	return state.ExitCode(), nil
}

// CauseOfDeath puts what the Go runtime printed into the user's terms. It returns nil if that was no crash.
func CauseOfDeath(dump string) *limit.Error {
	for line := range strings.Lines(dump) {
		line = strings.TrimSpace(line)
		switch {
		case !strings.HasPrefix(line, "fatal error: ") && !strings.HasPrefix(line, "panic: "):
		case strings.Contains(line, "stack overflow"):
			return &limit.Error{Cause: watchdog.NativeRecursion}
		case strings.Contains(line, "cannot allocate"), strings.Contains(line, "out of memory"), strings.Contains(line, "makeslice"):
			return &limit.Error{Cause: "running out of memory: the program asked for more than the machine has"}
		default:
			return &limit.Error{Cause: "a fault in frameloop itself, which is worth reporting (" + line + ")"}
		}
	}
	return nil
}

// head keeps the start of what is written to it.
type head struct{ kept bytes.Buffer }

func (h *head) Write(p []byte) (int, error) {
	const most = 16 << 10
	h.kept.Write(p[:min(len(p), most-h.kept.Len())])
	return len(p), nil
}

func (h *head) String() string { return h.kept.String() }
