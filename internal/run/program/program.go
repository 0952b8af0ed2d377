package program

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/run/prepare"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// The exit statuses.
const (
	StatusOK      = 0
	StatusFailed  = 1 // an uncaught error, a missed budget, or an expectation that was not met
	StatusUsage   = 2 // bad usage, unreadable input, or a check of a run that was not whole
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
	// Left is the message behind Remaining.
	Left() trace.Message
	// Gaps returns what the run has left out so far.
	Gaps() []trace.Gap
	// CutOff returns the further gaps that ending the run now would leave, apart from what Remaining says.
	CutOff() []trace.Gap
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
	if !config.HasSource {
		config.File, config.URL = prepare.Main(config.File, config.Options)
	}
	if err := config.Validate(); err != nil {
		return nil, err
	}
	config.Node10 = config.Host == Node10
	config.Stdout, config.Stderr, config.Trace, config.Level = nil, nil, output.Send, output.Recorded() // Send prints, in its language
	start := startPage
	if config.IsNode() {
		start = startNode
	}
	p, err := start(config)
	if err == nil && config.Lossy {
		output.Send(trace.Event{Kind: trace.Hint}.Saying(files.Garbled(config.File, config.Source)))
	}
	return p, err
}

// Result is how a run ended.
type Result struct {
	Status int
	// Time is the virtual time that passed.
	Time time.Duration
	// Remaining is what was left to do when the time ran out.
	Remaining string
	// Gaps is everything that the run skipped, cut off or could not simulate.
	Gaps []trace.Gap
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
		return Result{Status: StatusOf(err), Time: p.Now(), Gaps: p.Gaps()}, err
	}
	r := Result{Status: p.Status(), Time: p.Now(), Remaining: p.Remaining(), Gaps: append(p.Gaps(), p.CutOff()...)}
	if r.Remaining != "" {
		r.Gaps = append(r.Gaps, trace.Gap{
			Kind: trace.WorkLeft, Subject: r.Remaining, Wording: p.Left().Pack(), Detail: r.Time.Round(time.Millisecond).String(), Minor: true,
		})
	}
	return r, nil
}

// Whole reports whether the run left out nothing that a verdict rests on.
func (r Result) Whole() bool {
	return !slices.ContainsFunc(r.Gaps, func(g trace.Gap) bool { return !g.Minor })
}

// Closing returns the last of the gaps: those that are known only when the run ends, and so have had no hint.
func (r Result) Closing() []trace.Gap {
	closing := []trace.GapKind{trace.IgnoredScript, trace.IgnoredFrame, trace.BrokenModule, trace.NeverSent, trace.CutOff, trace.WorkLeft}
	if i := slices.IndexFunc(r.Gaps, func(g trace.Gap) bool { return slices.Contains(closing, g.Kind) }); i >= 0 {
		return r.Gaps[i:]
	}
	return nil
}

// StatusOf returns the exit status for an error that ended a run.
func StatusOf(err error) int {
	if _, ok := errors.AsType[*limit.Error](err); ok {
		return StatusLimited
	}
	if errors.Is(err, action.ErrUnmet) {
		return StatusFailed
	}
	return StatusUsage
}
