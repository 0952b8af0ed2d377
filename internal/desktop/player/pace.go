package player

import (
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// Speed is how fast the cursor moves while playing. It never changes the run.
type Speed uint8

// The speeds, slowest first.
const (
	// Guided lingers on each step the first few times that it happens. Waiting, and work that
	// keeps repeating, pass in real time.
	Guided Speed = iota
	Hundredth
	Tenth
	RealTime
)

func (s Speed) scale(wall time.Duration) time.Duration {
	return wall / [...]time.Duration{Guided: 1, Hundredth: 100, Tenth: 10, RealTime: 1}[s]
}

const (
	// longestUpdate keeps a stall of the window from becoming a leap of the cursor.
	longestUpdate = 100 * time.Millisecond
	// openingTime is how far into a run its first frame is looked for.
	openingTime = 25 * time.Millisecond
	// longestOpening is how much wall time a slow program gets to reach that frame unseen.
	longestOpening = 3 * time.Second

	statementDwell = 350 * time.Millisecond
	callbackDwell  = 900 * time.Millisecond
	// readingTime is the least wall time for which a step's sentence is worth showing.
	readingTime = 180 * time.Millisecond
	// settleTime is how long the cursor must move without lingering to count as flowing.
	settleTime = 200 * time.Millisecond
)

// pace decides how long Guided lingers.
type pace struct {
	dwell  time.Duration // left to spend on this step
	flowed time.Duration // since the last one
	visits map[step]int
}

// step is what makes two events the same step over again.
type step struct {
	kind trace.Kind
	work trace.Work
	name string
	pos  trace.Position
}

func (p *pace) flowing() bool { return p.flowed > settleTime }

func (p *pace) forget() { *p = pace{} }

// visit returns how long to linger on an event: less each time, and soon not at all.
func (p *pace) visit(e trace.Event, grain history.Grain) time.Duration {
	if p.visits == nil {
		p.visits = map[step]int{}
	}
	key := step{e.Kind, e.Work, e.Name, e.Pos}
	percents := []time.Duration{100, 70, 30}
	if e.Pos.Line == 0 {
		percents = []time.Duration{60, 20} // the loop's own work
	}
	n := p.visits[key]
	if n >= len(percents) {
		return 0
	}
	p.visits[key]++
	if grain == history.ByStatement {
		return statementDwell * percents[n] / 100
	}
	return callbackDwell * percents[n] / 100
}

// notable tells the steps of the user's program from the host's chores, such as parsing, and
// sending events that nobody listens to.
func notable(e trace.Event, grain history.Grain) bool {
	switch {
	case e.Kind == trace.Painted, e.Kind == trace.Console, e.Kind == trace.Error:
		return true
	case e.Kind == trace.End:
		return e.Work == trace.Listener || e.Work == trace.Rendering && grain == history.ByFrame
	case e.Kind != trace.Start:
		return e.Pos.Line > 0
	case e.Work == trace.Task:
		return e.Pos.Line > 0 || grain == history.ByTask && !isHover(e)
	case e.Work == trace.Dispatch, e.Work == trace.RenderingStep:
		return e.Pos.Line > 0
	}
	return true
}

func isHover(e trace.Event) bool {
	return e.Queue == trace.UserInteraction && strings.HasSuffix(e.Via, "move")
}

// Hurrying reports whether steps are going by too fast to read about.
func (p *Player) Hurrying() bool {
	return p.Flowing() && p.Speed != Hundredth && p.time-p.shown.Time(p.cursor) < p.Speed.scale(readingTime)
}

func (p *Player) play(elapsed time.Duration) {
	if p.Finished() {
		p.idleFor += p.Speed.scale(elapsed)
		return
	}
	elapsed = min(elapsed, longestUpdate)
	if p.pace.dwell -= elapsed; p.pace.dwell > 0 && p.Speed == Guided {
		return
	}
	p.pace.dwell, p.pace.flowed = 0, p.pace.flowed+elapsed
	target := p.time + p.Speed.scale(elapsed)
	for range eventsAhead {
		if p.cursor == p.shown.Last() {
			if p.Running() {
				p.time = max(p.time, min(target, p.run.reached()))
			}
			return
		}
		if p.shown.Time(p.cursor+1) > target {
			p.time = target
			return
		}
		if p.moveTo(p.cursor + 1); p.atBreakpoint() {
			p.Pause()
			return
		}
		if p.Speed == Guided && p.linger() {
			return
		}
	}
}

func (p *Player) linger() bool {
	e, grain := p.shown.Event(p.cursor), p.shown.Grain(p.cursor)
	if e.Kind == trace.Start && e.Queue == trace.UserInteraction && (e.Via == "pointerdown" || e.Via == "mousedown") {
		clear(p.pace.visits) // what a click does is worth watching again
	}
	if grain >= p.Grain && notable(e, p.Grain) {
		p.pace.dwell = p.pace.visit(e, grain)
	}
	if p.pace.dwell > 0 {
		p.pace.flowed = 0
	}
	return p.pace.dwell > 0
}

// open begins at a page's first frame if all that came before was silent setting up, so that
// the page is there to be clicked at once.
func (p *Player) open(elapsed time.Duration) {
	h := p.shown
	if h.Len() > 0 {
		p.openingFor += min(elapsed, longestUpdate)
	}
	if p.Running() && p.run.reached() <= openingTime && h.Len() < eventsAhead-1 && p.openingFor < longestOpening {
		return
	}
	p.opening = false
	for c := h.First(); c <= h.Last() && files.IsHTML(p.config.File); c++ {
		switch e := h.Event(c); {
		case e.Kind == trace.Painted:
			p.moveTo(c)
			return
		case e.Kind == trace.Console, e.Kind == trace.Error, e.Kind == trace.Start && e.Work <= trace.IdleCallback && e.Pos.Line > 0,
			e.Kind == trace.Statement && p.options.Breakpoint != nil && p.options.Breakpoint(e.Pos):
			return
		}
	}
}
