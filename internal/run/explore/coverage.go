package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Coverage is how much of a program's behaviour a search has seen.
type Coverage struct {
	Runs  int
	Bound Bound
	// Unfinished counts the runs that had work left when their time was up,
	// and Stopped those that a limit or an error ended.
	Unfinished, Stopped int
	// Partial counts the runs that left out a script, a frame or an action.
	Partial int
}

// Count adds a run that left these gaps, and that a limit or an error may have stopped.
func (c *Coverage) Count(gaps []trace.Gap, stopped bool) {
	c.Runs++
	switch {
	case stopped:
		c.Stopped++
	case slices.ContainsFunc(gaps, func(g trace.Gap) bool { return g.Kind == trace.WorkLeft || g.Kind == trace.CutOff }):
		c.Unfinished++
	case slices.ContainsFunc(gaps, func(g trace.Gap) bool { return !g.Minor }):
		c.Partial++
	}
}

// Complete reports whether the search took every path, and each to its end.
func (c Coverage) Complete() bool { return c == Coverage{Runs: c.Runs} }

// Shortfalls says in whole sentences why a search is not complete, and what would help.
func (c Coverage) Shortfalls() (sentences []string) {
	add := func(runs int, format string) {
		if runs > 0 {
			sentences = append(sentences, fmt.Sprintf(format, words.Count(runs, "run")))
		}
	}
	switch c.Bound {
	case RunsBound:
		add(c.Runs, "%s did not cover every order (--max-runs allows more; --vary, or a smaller --slack, needs fewer)")
	case WorkBound:
		add(c.Runs, "%s used up the work allowed, and did not cover every order (--max-work allows more; --vary, or a shorter --for, needs less)")
	case CrowdBound:
		add(c.Runs, "%s did not cover every order, since too many tasks were waiting at once to weigh them all")
	}
	add(c.Unfinished, "time ran out in %s with work left (--for gives more time)")
	add(c.Stopped, "a limit or an error stopped %s early")
	add(c.Partial, "a file, some code or an action was left out of %s")
	return sentences
}

// Assumptions says in whole sentences what a search took for granted.
func Assumptions(config program.Config, options Options) []string {
	options = options.filled()
	slack := words.Duration(options.Slack)
	var sentences, fixed []string
	for _, freedom := range clock.Freedoms() {
		if !slices.Contains(options.Vary, freedom) {
			fixed = append(fixed, freedom)
		}
	}
	if config.IsNode() {
		sentences = []string{
			fmt.Sprintf("each timer is at most %s late", slack),
			fmt.Sprintf("at most %s pass between timers that one callback sets", words.Duration(min(options.Slack, clock.LongestStall))),
			"the thread pool takes any time, and a socket none",
		}
	} else {
		sentences = []string{
			fmt.Sprintf("each timer, frame and input is at most %s late", slack),
			"a response or a worker's message comes at its usual time or any later one",
		}
	}
	if len(fixed) > 0 {
		sentences = append(sentences, "these keep their usual order: "+strings.Join(fixed, ", "))
	}
	return append(sentences, "no outcome turns on a reading of the clock or a random number")
}
