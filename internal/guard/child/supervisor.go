package child

import (
	"fmt"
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

// Supervise runs this program again with the same arguments and streams, and returns what became of it.
func Supervise() (Ending, error) {
	attributes := &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, nil}}
	// The watchdog sets the collector's pace, but only after the start, which would otherwise take two collections.
	attributes.Env = append(os.Environ(), "GOGC=400", fmt.Sprintf("%s=%d", stderrVariable, shareStderr(attributes)))
	signals := endingSignals()
	p, err := launch(attributes, os.Args[1:])
	if err != nil {
		return Ending{}, err
	}
	go func() {
		_ = p.process.Signal(<-signals) // the child may be gone, if a terminal signalled it too
		time.Sleep(flushTime)
		p.Kill()
	}()
	return p.Wait()
}

// flushTime is how long a child that has been signalled gets to write out what it has.
const flushTime = 3 * time.Second

func endingSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	return signals
}

// OnSignal makes a child call exit, on another goroutine, at Ctrl-C or if its parent is killed.
func OnSignal(exit func(status int)) {
	signals := endingSignals()
	go func() { exit(signalStatus((<-signals).(syscall.Signal))) }()
	go whenOrphaned(exit)
}

// FollowParent leaves Ctrl-C to the parent, which gets it too, and ends this process when the parent has gone.
func FollowParent() {
	signal.Ignore(os.Interrupt)
	go whenOrphaned(os.Exit)
}

func whenOrphaned(exit func(status int)) {
	awaitParent()
	status := signalStatus(syscall.SIGKILL)
	time.AfterFunc(flushTime, func() { os.Exit(status) }) // exit may block on its output, and nobody is left to end that
	exit(status)
}
