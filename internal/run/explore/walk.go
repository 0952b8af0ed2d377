// Package explore runs a program under every schedule that could change its outcome.
package explore

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// The defaults of Options.
const (
	DefaultSlack   = 10 * time.Millisecond
	DefaultMaxRuns = 10_000
	DefaultMaxWork = 200
)

const (
	// stepsPerRun is the work of setting a run up.
	stepsPerRun = 15_000
	// A batch is the runs that go on at once. Its bounds do not depend on the machine, so neither does the result.
	batchRuns, batchSteps = 64, 10_000_000
)

// Options bounds a walk. The zero value works.
type Options struct {
	// Slack is how late a timer or a task may be.
	Slack time.Duration
	// MaxRuns is how many runs to make before giving up, and MaxWork how many million steps they may take in all.
	MaxRuns, MaxWork int
	// Vary lists the freedoms to use. The default is all of them.
	Vary []string
	// Unpruned also takes the options that cannot matter, and merges no runs, which only a test of the pruning wants.
	Unpruned bool
}

// Validate says what is wrong with the options, if anything is.
func (o Options) Validate() error {
	for _, freedom := range o.Vary {
		if !slices.Contains(clock.Freedoms(), freedom) {
			return words.Say("explore.cannot-vary").Text("kind", strconv.Quote(freedom)).Text("kinds", strings.Join(clock.Freedoms(), ", ")).Err()
		}
	}
	return nil
}

func (o Options) filled() Options {
	o.Slack, o.MaxRuns, o.MaxWork = cmp.Or(o.Slack, DefaultSlack), cmp.Or(o.MaxRuns, DefaultMaxRuns), cmp.Or(o.MaxWork, DefaultMaxWork)
	if len(o.Vary) == 0 {
		o.Vary = clock.Freedoms()
	}
	return o
}

// A Path is one way through a program's choices.
type Path struct {
	// Schedule is the ID that replays it.
	Schedule string
	// Reasons says in plain words what went otherwise than usual. The usual order has none.
	Reasons words.List
}

// A Runner runs the program once under a schedule, and gives observe its events,
// of which output alone may be left out. Several run at once. An error ends the walk.
type Runner[R any] func(schedule string, observe func(trace.Event)) (R, error)

// A Bound is what ends a walk that has paths left.
type Bound string

// The bounds. A walk that took every path met none, "".
const (
	RunsBound Bound = "max-runs"
	WorkBound Bound = "max-work"
	// CrowdBound is a run with so many tasks waiting that its later choices were not offered.
	CrowdBound Bound = "crowd"
)

// Walk makes a run for every path and visits each result, on the caller's goroutine.
// The likeliest paths come first, in an order that never varies.
func Walk[R any](options Options, run Runner[R], visit func(Path, R)) (Bound, error) {
	search, err := NewSearch(options)
	if err != nil {
		return "", err
	}
	for batch := search.Batch(); batch != nil; batch = search.Batch() {
		results, err := runAll(batch, run)
		if err != nil {
			return "", err
		}
		for i, result := range results {
			visit(search.Finish(batch[i]), result)
		}
	}
	return search.Bound(), nil
}

func runAll[R any](batch []Run, run Runner[R]) ([]R, error) {
	results := make([]R, len(batch))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range batch {
		group.Go(func() (err error) {
			results[i], err = run(r.Schedule(), r.Observe)
			return err
		})
	}
	return results, group.Wait()
}
