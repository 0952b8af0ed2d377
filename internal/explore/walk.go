// Package explore runs a program under every schedule that could change its output.
package explore

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/frameloop/frameloop/internal/sched"
	"github.com/frameloop/frameloop/trace"
)

// The defaults of Options.
const (
	DefaultSlack   = 10 * time.Millisecond
	DefaultMaxRuns = 10_000
)

// Options bounds a walk. The zero value works.
type Options struct {
	// Slack is how late anything may be.
	Slack time.Duration
	// MaxRuns is how many runs to make before giving up.
	MaxRuns int
	// Unpruned also takes the options that cannot matter, which only a test of the pruning wants.
	Unpruned bool
}

// A Path is one way through a program's choices.
type Path struct {
	// Schedule is the ID that replays it.
	Schedule string
	// Reasons says in plain words what went otherwise than usual. The usual order has none.
	Reasons []string
}

// A Runner runs the program once under a schedule, and gives observe its Choice
// events, or all of them. Several run at once. An error ends the walk.
type Runner[R any] func(schedule string, observe func(trace.Event)) (R, error)

// Walk makes a run for every path and visits each result, on the caller's goroutine. Paths with
// fewer unusual choices come first, in an order that never varies. It reports whether it took them all.
func Walk[R any](options Options, run Runner[R], visit func(Path, R)) (complete bool, err error) {
	w := walk[R]{run: run, unpruned: options.Unpruned, budget: cmp.Or(options.MaxRuns, DefaultMaxRuns) - 1}
	frontier := []sched.Schedule{{Slack: cmp.Or(options.Slack, DefaultSlack)}}
	for len(frontier) > 0 {
		batch := frontier[:min(len(frontier), 8*runtime.GOMAXPROCS(0))]
		frontier = frontier[len(batch):]
		outcomes, err := w.runAll(batch)
		if err != nil {
			return false, err
		}
		for i, o := range outcomes {
			visit(Path{Schedule: batch[i].String(), Reasons: o.reasons}, o.result)
			frontier = append(frontier, w.branches(batch[i], o.untaken)...)
		}
	}
	return !w.cut, nil
}

type walk[R any] struct {
	run      Runner[R]
	unpruned bool
	budget   int // runs that may still be added
	cut      bool
}

type outcome[R any] struct {
	result  R
	reasons []string
	untaken []sched.Turn // the turns after the schedule's last, which no other run will find
}

func (w *walk[R]) runAll(schedules []sched.Schedule) ([]outcome[R], error) {
	outcomes := make([]outcome[R], len(schedules))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, schedule := range schedules {
		group.Go(func() (err error) {
			outcomes[i], err = w.runOne(schedule)
			return err
		})
	}
	return outcomes, group.Wait()
}

func (w *walk[R]) runOne(schedule sched.Schedule) (o outcome[R], err error) {
	type branch struct {
		sched.Turn
		mootUnless string
	}
	var branches []branch
	asked, observed := 0, map[string]bool{"": true}
	o.result, err = w.run(schedule.String(), func(e trace.Event) {
		if e.Kind == trace.Observed {
			observed[e.Name] = true
		}
		decision, ok := e.Detail.(trace.Decision)
		if !ok {
			return
		}
		switch {
		case decision.Taken > 0:
			o.reasons = append(o.reasons, decision.Options[decision.Taken])
		case len(o.reasons) == len(schedule.Turns):
			for option := 1; option < len(decision.Options); option++ {
				b := branch{Turn: sched.Turn{At: asked, Option: option}}
				if decision.MootUnless != nil && !w.unpruned {
					b.mootUnless = decision.MootUnless[option]
				}
				branches = append(branches, b)
			}
		}
		asked++
	})
	// If nothing saw a topic in this run, nothing would in one that only moves it.
	for _, b := range branches {
		if observed[b.mootUnless] {
			o.untaken = append(o.untaken, b.Turn)
		}
	}
	return o, err
}

func (w *walk[R]) branches(from sched.Schedule, turns []sched.Turn) []sched.Schedule {
	if len(turns) > w.budget {
		turns, w.cut = turns[:w.budget], true
	}
	w.budget -= len(turns)
	branches := make([]sched.Schedule, len(turns))
	for i, turn := range turns {
		branches[i] = sched.Schedule{Slack: from.Slack, Turns: append(slices.Clip(from.Turns), turn)}
	}
	return branches
}
