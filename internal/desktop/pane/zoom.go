package pane

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/view/panes"
)

// How far the timeline zooms.
const (
	shortestView = float64(time.Microsecond)
	longestView  = float64(time.Hour)
)

// glideTime sets how quickly the view moves to a new place. Seeing it move keeps the scale clear.
const glideTime = 45 * time.Millisecond

// Timeline shows a stretch of the run. Left alone it picks the stretch itself: the running task
// while the cursor steps, and a few frames while time flows.
type Timeline struct {
	// Scrub moves the cursor.
	Scrub func(time.Duration)

	shown, wanted panes.Stretch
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
	if t.wanted.Length == 0 {
		return
	}
	length := ui.Clamp(t.wanted.Length/factor, shortestView, longestView)
	t.wanted = panes.Stretch{From: center - (center-t.wanted.From)*length/t.wanted.Length, Length: length}
	t.manual, t.holding, t.held = true, true, t.now
}

// Update moves the view after the cursor, and reports whether it moved.
func (t *Timeline) Update(model *panes.Scene, elapsed time.Duration) bool {
	now := model.Time
	if t.holding && t.held < 0 {
		t.held = now
	}
	t.now, t.holding = now, t.holding && now == t.held
	if !t.holding {
		t.wanted = t.follow(model)
	}
	if t.shown == t.wanted {
		return false
	}
	// The cursor keeps its place on the screen while the scale changes around it.
	at := float64(now)
	share := 1 - math.Exp(-float64(elapsed)/float64(glideTime))
	place, wantedPlace := (at-t.shown.From)/t.shown.Length, (at-t.wanted.From)/t.wanted.Length
	ratio := t.wanted.Length / t.shown.Length
	if t.shown.Length == 0 || math.Abs(ratio-1) < 0.02 && (model.Flowing || math.Abs(place-wantedPlace) < 0.003) {
		t.shown = t.wanted
		return true
	}
	if !t.holding {
		place = ui.Clamp(place, 0, 1)
	}
	length := t.shown.Length * math.Pow(ratio, share)
	t.shown = panes.Stretch{From: at - (place+(wantedPlace-place)*share)*length, Length: length}
	return true
}

func (t *Timeline) follow(model *panes.Scene) panes.Stretch {
	now, length := float64(t.now), t.wanted.Length
	switch {
	case t.manual:
	case model.Flowing:
		length = panes.FlowingLength
	default:
		if work, ok := model.Work(); ok {
			return work
		}
		length = panes.IdleLength
	}
	if !model.Flowing && length == t.wanted.Length && now > t.wanted.From && now < t.wanted.From+0.98*length {
		return t.wanted
	}
	return model.StretchOf(length)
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
			t.wanted.From += e.Scroll.X * t.wanted.Length / 10
		},
	}
}
