package panes

import (
	"time"

	"github.com/frameloop/frameloop/trace"
)

// The lengths of time that the timeline shows by itself.
const (
	shortestWork = float64(4 * time.Microsecond)
	// IdleLength is for a cursor at rest with no work near it, and FlowingLength for one that moves steadily.
	IdleLength    = float64(50 * time.Millisecond)
	FlowingLength = float64(250 * time.Millisecond)
)

// burstReach is how near to each other tasks must be to be shown together.
const burstReach = 2 * time.Millisecond

// A Stretch is a stretch of virtual time, in nanoseconds. It has fractions so that a zoom can glide.
type Stretch struct {
	From   float64 `json:"from"`
	Length float64 `json:"length"`
}

// To returns the stretch's end.
func (s Stretch) To() float64 { return s.From + s.Length }

// UsualStretch returns what the timeline shows when nobody has zoomed it.
func (s *Scene) UsualStretch() Stretch {
	if s.Flowing {
		return s.StretchOf(FlowingLength)
	}
	if work, ok := s.Work(); ok {
		return work
	}
	return s.StretchOf(IdleLength)
}

// StretchOf returns a stretch of some length with the cursor in its middle, or near its end while time flows.
func (s *Scene) StretchOf(length float64) Stretch {
	place := 0.5
	if s.Flowing {
		place = 0.8
	}
	return Stretch{max(-0.01*length, float64(s.Time)-place*length), length}
}

// Work returns a stretch that the running task, or other work at the cursor, mostly fills.
func (s *Scene) Work() (Stretch, bool) {
	from, to, ok := s.work()
	length := max(float64(to-from), shortestWork)
	stretch := Stretch{float64(from) - 0.1*length, 1.2 * length}
	return stretch, ok && float64(s.Time) <= stretch.To()
}

func (s *Scene) work() (from, to time.Duration, ok bool) {
	h, thread := s.history, s.state.Thread(s.state.Current)
	outermost := thread.Task()
	if outermost == nil {
		for job := range thread.Running() {
			outermost = job
		}
	}
	if outermost == nil && s.Cursor < h.Last() && h.Event(s.Cursor).Kind == trace.End {
		outermost = h.JobAt(s.Cursor)
	}
	switch {
	case outermost == nil:
		return s.burst()
	case outermost.Ended.Happened():
		return outermost.Started.Time, outermost.Ended.Time, true
	}
	return outermost.Started.Time, h.Time(h.Last()), true
}

// burst spans all the work near a moment between tasks.
func (s *Scene) burst() (from, to time.Duration, ok bool) {
	from, to = s.state.Time, s.state.Time
	spans := s.history.Spans(from-burstReach, to+burstReach, burstReach/8)
	for _, span := range spans {
		from, to = min(from, span.From), max(to, span.To)
	}
	return from, to, len(spans) > 0
}
