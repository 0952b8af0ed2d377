package explore

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

// The bounds of a search that nobody asked for, and so must be short.
const (
	briefRuns, briefWork = 100, 4
	// briefSteps is about the most work of one run, and briefEvents the most that it records.
	briefSteps, briefEvents = 1_000_000, 20_000
	mostOutcomes            = 12
	briefSlice              = 20 * time.Millisecond
)

// Races makes a short search of a program's orders, and finds where the run of config parts from each.
// Of a long program it searches only the beginning.
func Races(config program.Config) history.Races {
	config.Limits.Statements = min(config.Limits.Filled().Statements, briefSteps)
	usual := config
	usual.Schedule = clock.Schedule{Slack: DefaultSlack}.String()
	first := follow(usual)
	if first.reached == 0 {
		return history.Races{}
	}
	if !first.whole {
		config.For, usual.For = first.reached, first.reached
	}
	result, err := Orders(usual, Options{MaxRuns: briefRuns, MaxWork: briefWork}, nil)
	if err != nil {
		return history.Races{}
	}
	races, own, found := history.Races{Complete: result.Complete && len(result.Orders) <= mostOutcomes}, first, false
	if config.Schedule != "" {
		own = follow(config)
	}
	for _, order := range result.Orders[:min(len(result.Orders), mostOutcomes)] {
		other := first
		if len(order.Reasons) > 0 {
			usual.Schedule = order.Schedule
			other = follow(usual)
		}
		outcome := history.Outcome{Schedule: order.Schedule, Why: Why(order.Reasons), Lines: other.lines, Shared: shared(own.lines, other.lines)}
		switch {
		case order.Schedule == config.Schedule, !found && slices.EqualFunc(own.deeds, other.deeds, sameDeed):
			outcome.Own, found = true, true
		case len(order.Reasons) > 0 && !first.whole && shared(first.lines, other.lines) == min(len(first.lines), len(other.lines)):
			continue // it may differ only in what the end of the search cut off
		default:
			outcome.Parting = own.parting(other)
		}
		races.Outcomes = append(races.Outcomes, outcome)
	}
	return races
}

func shared(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// A trail is what the scripts of one run did.
type trail struct {
	lines []string
	deeds []deed
	// reached is how far the run was followed, and whole says that it ended there.
	reached time.Duration
	whole   bool

	task          history.Parting // the outermost that is running
	depth         int
	events, steps int
}

// A deed is a callback that starts, a line that is printed or a change to the page, and the task that it is in.
type deed struct {
	pos  trace.Position
	text string
	task history.Parting
}

func sameDeed(a, b deed) bool { return a.pos == b.pos && a.text == b.text }

// follow runs a program to its end, or as far as a short search can afford to.
func follow(config program.Config) *trail {
	t := &trail{lines: []string{}}
	p, err := program.Start(config, program.Output{Level: trace.NoStatements, Trace: t.add})
	if err != nil {
		return t
	}
	defer p.Close()
	for end := cmp.Or(config.For, program.DefaultFor); t.reached < end && !t.whole; {
		until := min(end, t.reached+briefSlice)
		if p.RunUntil(until) != nil || t.events > briefEvents || t.steps > briefSteps {
			break
		}
		t.reached, t.whole = until, p.Now() < until && p.Remaining() == ""
	}
	return t
}

func (t *trail) add(e trace.Event) {
	if t.events++; t.events > briefEvents {
		return
	}
	line, prints := panes.Headline(e.Kind, e.Text)
	if prints {
		t.lines, t.steps = append(t.lines, line), t.steps+len(e.Text) // as a search counts them
	}
	switch change, changes := e.Detail.(trace.Change); {
	case e.Kind == trace.Worked:
		t.steps += clock.StepsPerReport
	case prints:
		t.deeds = append(t.deeds, deed{e.Pos, e.Text, t.task})
	case e.Thread > 0, e.Work == trace.Phase:
	case changes && e.Pos.Line > 0:
		t.deeds = append(t.deeds, deed{e.Pos, change.Value, t.task})
	case e.Kind == trace.End:
		t.depth--
	case e.Kind == trace.Start:
		if t.depth++; t.depth == 1 {
			t.task = history.Parting{Work: e.Work, Time: e.Time}
		}
		if e.Work == trace.Script || e.Work == trace.Callback || e.Work == trace.Listener {
			t.deeds = append(t.deeds, deed{e.Pos, e.Via, t.task})
		}
	}
}

// parting returns the task with the first deed that the other run does not do in its place.
func (t *trail) parting(other *trail) (last history.Parting) {
	for i, d := range t.deeds {
		if last = d.task; i == len(other.deeds) || !sameDeed(d, other.deeds[i]) {
			break
		}
	}
	return last
}
