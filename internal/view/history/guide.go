package history

import (
	"sort"
	"strings"
	"time"

	"github.com/frameloop/frameloop/trace"
)

const (
	statementDwell = 350 * time.Millisecond
	callbackDwell  = 900 * time.Millisecond
)

// A Guide decides how long guided play lingers on each step: less each time that it comes, and soon not at all.
// The zero value is ready to use.
type Guide struct {
	visits map[sameStep]int
}

// sameStep is what makes two events the same step over again.
type sameStep struct {
	kind trace.Kind
	work trace.Work
	name string
	pos  trace.Position
}

// Visit returns the real time to spend at c, for a reader who steps by a grain.
func (g *Guide) Visit(h *History, c Cursor, by Grain) time.Duration {
	e, grain := h.Event(c), h.Grain(c)
	if g.visits == nil || e.Kind == trace.Start && e.Queue == trace.UserInteraction && (e.Via == "pointerdown" || e.Via == "mousedown") {
		g.visits = map[sameStep]int{} // what a click does is worth watching again
	}
	if grain < by || !notable(e, by) {
		return 0
	}
	key := sameStep{e.Kind, e.Work, e.Name, e.Pos}
	percents := []time.Duration{100, 70, 30}
	if e.Pos.Line == 0 {
		percents = []time.Duration{60, 20} // the loop's own work
	}
	n := g.visits[key]
	if n >= len(percents) {
		return 0
	}
	g.visits[key]++
	if grain == ByStatement {
		return statementDwell * percents[n] / 100
	}
	return callbackDwell * percents[n] / 100
}

// notable tells the steps of the user's program from the host's chores, such as parsing, and
// sending events that nobody listens to.
func notable(e trace.Event, grain Grain) bool {
	switch {
	case e.Kind == trace.Painted, e.Kind == trace.Console, e.Kind == trace.Error:
		return true
	case e.Kind == trace.End:
		return e.Work == trace.Listener || e.Work == trace.Rendering && grain == ByFrame
	case e.Kind != trace.Start:
		return e.Pos.Line > 0
	case e.Work == trace.Task:
		return e.Pos.Line > 0 || grain == ByTask && !isHover(e)
	case e.Work == trace.Dispatch, e.Work == trace.RenderingStep:
		return e.Pos.Line > 0
	}
	return true
}

func isHover(e trace.Event) bool {
	return e.Queue == trace.UserInteraction && strings.HasSuffix(e.Via, "move")
}

// A tour is the steps that a guide lingers on when it plays a run from its start.
type tour struct {
	guide Guide
	next  Cursor
	stops []tourStop
}

type tourStop struct {
	cursor Cursor
	dwell  time.Duration
}

// Linger returns how long a guide that began at the start spends at c, and the next step that it lingers on, or else the last.
func (h *History) Linger(c Cursor) (dwell time.Duration, onward Cursor) {
	t := &h.tour
	for t.next = max(t.next, h.First()); t.next <= h.Last() && (len(t.stops) == 0 || t.stops[len(t.stops)-1].cursor <= c); t.next++ {
		if dwell := t.guide.Visit(h, t.next, ByStatement); dwell > 0 {
			t.stops = append(t.stops, tourStop{t.next, dwell})
		}
	}
	i := sort.Search(len(t.stops), func(i int) bool { return t.stops[i].cursor > c })
	if i > 0 && t.stops[i-1].cursor == c {
		dwell = t.stops[i-1].dwell
	}
	if i == len(t.stops) {
		return dwell, h.Last()
	}
	return dwell, t.stops[i].cursor
}

// longestOpening is how many events into a run its first frame is looked for.
const longestOpening = 20_000

// Opening returns a page's first frame, if all that came before was silent setting up, with no statement at which breaks holds.
// Breaks may be nil.
func (h *History) Opening(breaks func(trace.Position) bool) (Cursor, bool) {
	for c := h.First(); c <= min(h.Last(), longestOpening); c++ {
		switch e := h.Event(c); {
		case e.Kind == trace.Painted:
			return c, true
		case e.Kind == trace.Console, e.Kind == trace.Error, e.Kind == trace.Start && e.Work <= trace.IdleCallback && e.Pos.Line > 0,
			e.Kind == trace.Statement && breaks != nil && breaks(e.Pos):
			return Never, false
		}
	}
	return Never, false
}
