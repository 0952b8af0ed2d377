package frametest

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Bounds limits the search of [AllOrders]. The zero value works.
type Bounds struct {
	// Slack is how late a timer, a frame or input may be. A response may come at any later time.
	// The default is 10 ms.
	Slack time.Duration
	// MaxRuns is how many runs to make before giving up. The default is 10,000.
	MaxRuns int
	// MaxWork is how many million steps the runs may take in all. A step is about one statement. The default is 200.
	MaxWork int
	// Vary lists what may vary, with commas between: "io", "timers", "frames" and "tasks". The default is all of them.
	Vary string
}

// AllOrders runs a test once for each order that a real browser could run its page in, and
// fails if any run does, naming the schedule that replays it. It also fails if the
// bounds cut the search short. Nil bounds are the defaults.
//
// The test must open exactly one page, with the T that it is given. Several runs go on at once.
func AllOrders(t T, bounds *Bounds, test func(t T)) {
	t.Helper()
	var options explore.Options
	if bounds != nil {
		options = explore.Options{Slack: bounds.Slack, MaxRuns: bounds.MaxRuns, MaxWork: bounds.MaxWork}
		options.Vary = strings.Fields(strings.ReplaceAll(bounds.Vary, ",", " "))
	}
	var runs, failed int
	var first string
	bound, err := explore.Walk(options, func(schedule string, observe func(trace.Event)) ([]string, error) {
		o := &order{schedule: schedule, observe: observe}
		o.run(test)
		return o.failures, nil
	}, func(path explore.Path, failures []string) {
		if runs++; len(failures) == 0 {
			return
		}
		if failed++; failed == 1 {
			why := explore.Why(path.Reasons)
			first = fmt.Sprintf("With the schedule %s (%s):\n%s", path.Schedule, why, strings.Join(failures, "\n"))
		}
	})
	switch {
	case err != nil:
		t.Errorf("frametest: %v", err)
	case failed > 0:
		t.Errorf("the test failed in %d of %s. %s", failed, words.Say("explore.orders").Count(runs), first)
	case bound == explore.RunsBound:
		t.Errorf("frametest: %s did not cover every order: raise Bounds.MaxRuns, or narrow Bounds.Slack or Bounds.Vary", explore.Runs(runs))
	case bound == explore.CrowdBound:
		t.Errorf("frametest: %s did not cover every order: too many tasks were waiting at once", explore.Runs(runs))
	case bound == explore.WorkBound:
		t.Errorf("frametest: %s did not cover every order: raise Bounds.MaxWork, or narrow Bounds.Slack or Bounds.Vary", explore.Runs(runs))
	}
}

// An order is the T of one run under AllOrders.
type order struct {
	schedule string
	observe  func(trace.Event)
	opened   bool
	failures []string
	cleanups []func()
}

func (o *order) Helper()          {}
func (o *order) Cleanup(f func()) { o.cleanups = append(o.cleanups, f) }

func (o *order) Errorf(format string, args ...any) {
	o.failures = append(o.failures, fmt.Sprintf(format, args...))
}

func (o *order) Fatalf(format string, args ...any) {
	o.Errorf(format, args...)
	runtime.Goexit()
}

// run gives the test a goroutine of its own for Fatalf to end, as package testing does.
func (o *order) run(test func(T)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer o.cleanUp()
		test(o)
		if !o.opened {
			o.Errorf("frametest: the test opened no page with the T that AllOrders gave it")
		}
	}()
	<-done
}

func (o *order) cleanUp() {
	for _, f := range o.cleanups {
		defer f() // the last first, and even after one that is fatal
	}
}

// steer makes a page run in this order, and tell the search of its choices.
func (o *order) steer(options *browser.Options) {
	if o.opened || options.Schedule != "" {
		o.Fatalf("frametest: a test under AllOrders opens one page, with no Schedule of its own")
	}
	o.opened, options.Schedule = true, o.schedule
	given := options.Trace
	if given == nil {
		options.Level = trace.OutputOnly
	}
	options.Trace = func(e trace.Event) {
		o.observe(e)
		if given != nil {
			given(e)
		}
	}
}
