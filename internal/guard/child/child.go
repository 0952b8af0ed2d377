// Package child starts this binary again as a child process, watches it, and says what became of it.
// Whatever kills the Go runtime there then ends in a plain message, and not in a stack dump.
//
// It imports little, not even os/exec, so that it is ready early in the life of a process.
package child

import (
	"errors"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/frameloop/frameloop/internal/guard/cause"
)

// dumpBytes is how much is kept of what a child's runtime prints. The cause comes first.
const dumpBytes = 16 << 10

// A Process is a running child.
type Process struct {
	// In and Out are the child's standard input and output, if [Start] started it.
	In, Out *os.File

	process *os.Process
	dump    chan string
}

// Start starts a child that talks only through pipes. It works in dir, or in this process's folder if that is "".
func Start(dir string, args ...string) (*Process, error) {
	stdin, in, inErr := os.Pipe()
	out, stdout, outErr := os.Pipe()
	defer closeAll(stdin, stdout)
	err := errors.Join(inErr, outErr)
	var p *Process
	if err == nil {
		p, err = launch(&os.ProcAttr{Dir: dir, Files: []*os.File{stdin, stdout, nil}, Sys: unseen()}, args)
	}
	if err != nil {
		closeAll(in, out)
		return nil, err
	}
	p.In, p.Out = in, out
	return p, nil
}

// launch fills in the child's standard error, which is where its runtime writes.
func launch(attributes *os.ProcAttr, args []string) (*Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	fromRuntime, stderr, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(stderr)
	attributes.Files[2] = stderr
	p := &Process{dump: make(chan string, 1)}
	if p.process, err = os.StartProcess(self, append([]string{self}, args...), attributes); err != nil {
		closeAll(fromRuntime)
		return nil, err
	}
	go func() {
		defer closeAll(fromRuntime)
		// With no dump, the exit status still says something.
		start, _ := io.ReadAll(io.LimitReader(fromRuntime, dumpBytes))
		_, _ = io.Copy(io.Discard, fromRuntime)
		p.dump <- string(start)
	}()
	return p, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // a pipe has nothing to flush, and a nil one is only an error
	}
}

// Kill ends the child, whatever it is doing. It may be called at any time, from any goroutine.
func (p *Process) Kill() { _ = p.process.Kill() } // it may be gone already

// An Ending is what became of a child.
type Ending struct {
	// Status is its exit status, as a shell reports it.
	Status int
	// Cause is what killed it. It is zero if the child exited by itself, or on a signal that asked it to.
	Cause cause.Cause
	// Said is the first line that it wrote to standard error.
	Said string
}

// Wait waits for the child to end, and closes its pipes. It must be called once.
func (p *Process) Wait() (Ending, error) {
	defer closeAll(p.In, p.Out)
	dump := <-p.dump
	state, err := p.process.Wait()
	if err != nil {
		return Ending{}, err
	}
	ending := Ending{Status: state.ExitCode(), Cause: cause.InDump(dump)}
	ending.Said, _, _ = strings.Cut(strings.TrimSpace(dump), "\n")
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		if ending.Status = signalStatus(wait.Signal()); ending.Cause.Kind == "" && wait.Signal() == syscall.SIGKILL {
			ending.Cause.Kind = cause.Killed
		}
	}
	return ending, nil
}

// signalStatus is what a shell reports for a process that a signal ended.
func signalStatus(s syscall.Signal) int { return 128 + int(s) }
