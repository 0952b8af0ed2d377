package player

import (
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

	// readingTime is the least wall time for which a step's sentence is worth showing.
	readingTime = 180 * time.Millisecond
	// settleTime is how long the cursor must move without lingering to count as flowing.
	settleTime = 200 * time.Millisecond
)

// pace decides how long Guided lingers.
type pace struct {
	dwell  time.Duration // left to spend on this step
	flowed time.Duration // since the last one
	guide  history.Guide
}

func (p *pace) flowing() bool { return p.flowed > settleTime }

func (p *pace) forget() { *p = pace{} }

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
	if p.pace.dwell = p.pace.guide.Visit(p.shown, p.cursor, p.Grain); p.pace.dwell > 0 {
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
	breaks := func(pos trace.Position) bool { return p.options.Breakpoint != nil && p.options.Breakpoint(pos) }
	if c, ok := h.Opening(breaks); ok && files.IsHTML(p.config.File) {
		p.moveTo(c)
	}
}
