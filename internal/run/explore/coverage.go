package explore

import (
	"slices"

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
func (c Coverage) Shortfalls() (sentences words.List) {
	add := func(runs int, id string) {
		if runs > 0 {
			sentences = append(sentences, words.Say(id).Phrase("runs", Runs(runs)))
		}
	}
	switch c.Bound {
	case RunsBound:
		add(c.Runs, "explore.shortfall.runs")
	case WorkBound:
		add(c.Runs, "explore.shortfall.work")
	case CrowdBound:
		add(c.Runs, "explore.shortfall.crowd")
	}
	add(c.Unfinished, "explore.shortfall.unfinished")
	add(c.Stopped, "explore.shortfall.stopped")
	add(c.Partial, "explore.shortfall.partial")
	return sentences
}

// Runs names a number of runs: "3 runs".
func Runs(n int) words.Message { return words.Say("explore.runs").Count(n) }

// Why says in one line what went otherwise than usual, given a path's reasons.
func Why(reasons words.List) words.Message {
	if len(reasons) == 0 {
		return words.Say("explore.usual")
	}
	return reasons.Join("explore.then")
}

// Assumptions says in whole sentences what a search took for granted.
func Assumptions(config program.Config, options Options) words.List {
	options = options.filled()
	var sentences, fixed words.List
	for _, freedom := range clock.Freedoms() {
		if !slices.Contains(options.Vary, freedom) {
			fixed = append(fixed, words.Verbatim(freedom))
		}
	}
	if config.IsNode() {
		sentences = words.List{
			words.Say("explore.assumes.timers").Time("time", options.Slack),
			words.Say("explore.assumes.stall").Time("time", min(options.Slack, clock.LongestStall)),
			words.Say("explore.assumes.pool"),
		}
	} else {
		sentences = words.List{
			words.Say("explore.assumes.tasks").Time("time", options.Slack),
			words.Say("explore.assumes.responses"),
		}
	}
	if len(fixed) > 0 {
		sentences = append(sentences, words.Say("explore.assumes.fixed").Phrase("kinds", fixed...))
	}
	return append(sentences, words.Say("explore.assumes.no-chance"))
}
