// Package child runs a command in a child process, so that whatever kills
// the Go runtime ends in a plain message and not in a stack dump.
//
// It imports little, not even os/exec, so that it is ready early in the life of a process.
package child

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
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
	_ = os.Unsetenv(stderrVariable) // for this process's own children; it fails only for a bad name
	runtimeStderr = os.Stderr
	os.Stderr = os.NewFile(uintptr(descriptor), "stderr")
	return true
}

// runtimeStderr keeps the old file from being collected, and so closed.
var runtimeStderr *os.File //nolint:unused // being held is its use

// Run runs this program again with the same arguments, and returns its exit status.
// If the child dies instead, Run tells the user of what.
func Run() (status int) {
	const statusUsage, statusLimited = 2, 3
	var dump Dump
	state, err := runChild(&dump)
	if err != nil {
		fmt.Fprintln(os.Stderr, "frameloop:", err)
		return statusUsage
	}
	if cause := CauseOfDeath(state, &dump); cause != "" {
		fmt.Fprintln(os.Stderr, "frameloop: stopped by", cause)
		return statusLimited
	}
	if ending := signalOf(state); ending != 0 {
		return signalStatus(ending)
	}
	return state.ExitCode()
}

func runChild(dump *Dump) (*os.ProcessState, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	fromRuntime, toDump, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	attributes := &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, toDump}}
	attributes.Env = append(os.Environ(), fmt.Sprintf("%s=%d", stderrVariable, shareStderr(attributes)))

	signals := endingSignals()
	child, err := os.StartProcess(self, append([]string{self}, os.Args[1:]...), attributes)
	if err := errors.Join(err, toDump.Close()); err != nil {
		return nil, err
	}
	go func() {
		// Both fail if the child is gone, as it may be if a terminal signalled it too.
		_ = child.Signal(<-signals)
		time.Sleep(flushTime)
		_ = child.Kill()
	}()
	if _, err := io.Copy(dump, fromRuntime); err != nil {
		return nil, err
	}
	return child.Wait()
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
	signals := endingSignals()
	go func() { exit(signalStatus((<-signals).(syscall.Signal))) }()
	go func() {
		awaitParent()
		status := signalStatus(syscall.SIGKILL)
		time.AfterFunc(flushTime, func() { os.Exit(status) }) // exit may block on its output, and nobody is left to end that
		exit(status)
	}()
}

// signalStatus is what a shell reports for a process that a signal ended.
func signalStatus(s syscall.Signal) int { return 128 + int(s) }
