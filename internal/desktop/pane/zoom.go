package pane

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// The lengths of time that the timeline shows.
const (
	shortestView = float64(time.Microsecond)
	idleView     = float64(50 * time.Millisecond)
	flowingView  = float64(250 * time.Millisecond)
	longestView  = float64(time.Hour)
)

// burstReach is how near to each other tasks must be to be shown together.
const burstReach = 2 * time.Millisecond

// glideTime sets how quickly the view moves to a new place. Seeing it move keeps the scale clear.
const glideTime = 45 * time.Millisecond

// stretch is a stretch of virtual time, in nanoseconds.
type stretch struct{ from, length float64 }

// Timeline shows a stretch of the run. Left alone it picks the stretch itself: the running task
// while the cursor steps, and a few frames while time flows.
type Timeline struct {
	// Scrub moves the cursor.
	Scrub func(time.Duration)

	shown, wanted stretch
	axis          axis
	manual        bool // the user has chosen the zoom
	dragged       bool
	// held is the cursor's time when the user last moved the view. It stays put until that changes.
	held    time.Duration
	holding bool
	now     time.Duration
}

// Automatic reports whether the timeline picks its own zoom.
func (t *Timeline) Automatic() bool { return !t.manual }

// Fit lets the timeline pick its own zoom again.
func (t *Timeline) Fit() { t.manual, t.holding = false, false }

// Zoom magnifies the timeline around the cursor.
func (t *Timeline) Zoom(factor float64) { t.zoomAt(float64(t.now), factor) }

func (t *Timeline) zoomAt(center, factor float64) {
	if t.wanted.length == 0 {
		return
	}
	length := ui.Clamp(t.wanted.length/factor, shortestView, longestView)
	t.wanted = stretch{center - (center-t.wanted.from)*length/t.wanted.length, length}
	t.manual, t.holding, t.held = true, true, t.now
}

// Update moves the view after the cursor, and reports whether it moved.
func (t *Timeline) Update(h *history.History, state *history.State, now time.Duration, flowing bool, elapsed time.Duration) bool {
	if t.holding && t.held < 0 {
		t.held = now
	}
	t.now, t.holding = now, t.holding && now == t.held
	if !t.holding {
		t.wanted = t.follow(h, state, flowing)
	}
	if t.shown == t.wanted {
		return false
	}
	// The cursor keeps its place on the screen while the scale changes around it.
	at := float64(now)
	share := 1 - math.Exp(-float64(elapsed)/float64(glideTime))
	place, wantedPlace := (at-t.shown.from)/t.shown.length, (at-t.wanted.from)/t.wanted.length
	ratio := t.wanted.length / t.shown.length
	if t.shown.length == 0 || math.Abs(ratio-1) < 0.02 && (flowing || math.Abs(place-wantedPlace) < 0.003) {
		t.shown = t.wanted
		return true
	}
	if !t.holding {
		place = ui.Clamp(place, 0, 1)
	}
	length := t.shown.length * math.Pow(ratio, share)
	t.shown = stretch{at - (place+(wantedPlace-place)*share)*length, length}
	return true
}

func (t *Timeline) follow(h *history.History, state *history.State, flowing bool) stretch {
	now, length := float64(t.now), t.wanted.length
	if !t.manual {
		length = flowingView
		if !flowing {
			if work, ok := aroundWork(h, state); ok && now <= work.from+work.length {
				return work
			}
			length = idleView
		}
	}
	if !flowing && length == t.wanted.length && now > t.wanted.from && now < t.wanted.from+0.98*length {
		return t.wanted
	}
	place := 0.5
	if flowing {
		place = 0.8
	}
	return stretch{max(-0.01*length, now-place*length), length}
}

// aroundWork is a stretch that the running task, or other outermost work, mostly fills.
func aroundWork(h *history.History, state *history.State) (stretch, bool) {
	outermost := state.Thread(state.Current).Task()
	if outermost == nil {
		for job := range state.Thread(state.Current).Running() {
			outermost = job
		}
	}
	if outermost == nil && state.Cursor < h.Last() && h.Event(state.Cursor).Kind == trace.End {
		outermost = h.JobAt(state.Cursor)
	}
	if outermost == nil {
		return aroundBurst(h, state.Time)
	}
	end := h.Time(h.Last())
	if outermost.Ended.Happened() {
		end = outermost.Ended.Time
	}
	return around(outermost.Started.Time, end), true
}

// aroundBurst is a stretch that holds all the work near a moment between tasks.
func aroundBurst(h *history.History, at time.Duration) (stretch, bool) {
	spans := h.Spans(at-burstReach, at+burstReach, burstReach/8)
	from, to := at, at
	for _, span := range spans {
		from, to = min(from, span.From), max(to, span.To)
	}
	return around(from, to), len(spans) > 0
}

func around(from, to time.Duration) stretch {
	length := max(float64(to-from), 4*shortestView)
	return stretch{float64(from) - 0.1*length, 1.2 * length}
}

// region makes an area scrub when it is dragged, zoom with the wheel, and pan with Shift and the wheel.
func (t *Timeline) region(name string, r ui.Rect) ui.Region {
	scrub := func(e ui.Event) {
		t.wanted, t.holding, t.held = t.shown, true, -1
		t.Scrub(t.axis.time(ui.Clamp(e.At.X, t.axis.X, t.axis.Right())))
	}
	return ui.Region{
		Name: name, Rect: r, Cursor: ui.ResizeColumns,
		Press: func(e ui.Event) { t.dragged = false; scrub(e) },
		Drag:  func(e ui.Event) { t.dragged = true; scrub(e) },
		Wheel: func(e ui.Event) {
			if e.Holds(ui.Shift) {
				e.Scroll = ui.Point{X: e.Scroll.X + e.Scroll.Y}
			}
			t.zoomAt(float64(t.axis.time(e.At.X)), math.Pow(1.4, -e.Scroll.Y))
			t.wanted.from += e.Scroll.X * t.wanted.length / 10
		},
	}
}
