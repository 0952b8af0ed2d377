package program

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/tracer"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// The exit statuses.
const (
	StatusOK      = 0
	StatusFailed  = 1 // an uncaught error, or a missed budget
	StatusUsage   = 2 // bad usage, or unreadable input
	StatusLimited = 3 // a limit stopped the run
)

// A Program is a file that is running on a host.
type Program interface {
	// RunUntil runs until the virtual time t, or until nothing is left to do. A task that has
	// begun is finished first. After an error, which may be a *limit.Error, the program is over.
	RunUntil(t time.Duration) error
	// Now returns the virtual time.
	Now() time.Duration
	// Remaining says in plain words what is left to do, or returns "".
	Remaining() string
	// Send gives user input at a time that has not passed. It may be called from the trace
	// callback, and wakes a page that had nothing left to do. Node ignores it.
	Send(at time.Duration, input trace.UserInput)
	// Status returns the exit status so far.
	Status() int
	// Close releases the program's threads.
	Close()
}

// Output says where a run's console lines and events go.
type Output = tracer.Output

// Start readies a program. Nothing runs before RunUntil.
func Start(config Config, output Output) (Program, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if config.IsNode() {
		return startNode(config, output)
	}
	return startPage(config, output)
}

// Result is how a run ended.
type Result struct {
	Status int
	// Time is the virtual time that passed.
	Time time.Duration
	// Remaining is what was left to do when the time ran out.
	Remaining string
}

// Run runs a program to its end, or for config.For. The result holds with an error too.
func Run(config Config, output Output) (Result, error) {
	p, err := Start(config, output)
	if err != nil {
		return Result{Status: StatusOf(err)}, err
	}
	defer p.Close()
	return Finish(p, config)
}

// Finish is Run for a program that has been started.
func Finish(p Program, config Config) (Result, error) {
	if err := p.RunUntil(cmp.Or(config.For, DefaultFor)); err != nil {
		return Result{Status: StatusOf(err), Time: p.Now()}, err
	}
	return Result{Status: p.Status(), Time: p.Now(), Remaining: p.Remaining()}, nil
}

// Unfinished returns the message for a run whose time ran out, or "".
func (r Result) Unfinished() string {
	if r.Remaining == "" {
		return ""
	}
	return fmt.Sprintf("stopped after %v of virtual time, with work left: %s (--for gives more time)",
		r.Time.Round(time.Millisecond), r.Remaining)
}

// StatusOf returns the exit status for an error that ended a run.
func StatusOf(err error) int {
	if _, ok := errors.AsType[*limit.Error](err); ok {
		return StatusLimited
	}
	return StatusUsage
}
