package ui

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	doubleClickTime = 400 * time.Millisecond
	tipDelay        = 500 * time.Millisecond
)

// Region is a part of the window that answers the mouse. Every handler is optional.
type Region struct {
	Name   string // the same from one drawing to the next
	Rect   Rect
	Tip    string
	Cursor Cursor
	// Solid keeps the wheel from reaching what lies beneath.
	Solid bool

	Click                             func()
	Press, Drag, Release, Move, Wheel func(Event)
}

// UI draws widgets and routes the mouse to them. Widgets are not kept: each drawing declares
// its regions afresh, and input goes to those of the last one.
type UI struct {
	Canvas
	Theme Theme
	// Language is the one that everything in the window is said in.
	words.Language

	bounds, clip Rect
	regions      []Region
	scrolls      map[string]*scroll

	now        time.Duration
	pointer    Point
	hovered    string
	hoverSince time.Duration
	tipShown   bool
	held       *Region
	lastPress  Event
	pressedAt  time.Duration
}

// Begin starts a drawing that covers bounds.
func (u *UI) Begin(c Canvas, bounds Rect) {
	u.Canvas, u.bounds, u.clip, u.regions = c, bounds, bounds, u.regions[:0]
	c.SetClip(bounds)
	c.Fill(bounds, 0, u.Theme.Desk)
}

// End finishes a drawing, with the tooltip on top.
func (u *UI) End() {
	r := u.regionAt(u.pointer)
	if !u.tipShown || r.Tip == "" || r.Name != u.hovered {
		return
	}
	lines := u.Wrap(r.Tip, Small, 360)
	box := Rect{Y: u.pointer.Y + 20, H: float64(len(lines))*Small.LineHeight() + 10}
	for _, line := range lines {
		box.W = max(box.W, u.Width(line, Small)+18)
	}
	box.X = Clamp(u.pointer.X-12, 4, u.bounds.W-box.W-4)
	if box.Bottom() > u.bounds.H-4 {
		box.Y = u.pointer.Y - box.H - 10
	}
	u.Fill(box, 5, u.Theme.Text)
	u.Lines(box.Inset(8, 5), lines, Small, u.Theme.Panel)
}

// Clipped runs draw with its drawing and its regions confined to r.
func (u *UI) Clipped(r Rect, draw func()) {
	outer := u.clip
	u.clip = outer.Intersect(r)
	u.SetClip(u.clip)
	draw()
	u.clip = outer
	u.SetClip(outer)
}

// Add declares a region, above the earlier ones, and reports whether the pointer is on it.
func (u *UI) Add(r Region) (hovered bool) {
	if r.Rect = r.Rect.Intersect(u.clip); r.Rect.Empty() {
		return false
	}
	u.regions = append(u.regions, r)
	return r.Name == u.hovered
}

// Find returns the place of a region in the last drawing.
func (u *UI) Find(name string) (Rect, bool) {
	for _, r := range slices.Backward(u.regions) {
		if r.Name == name {
			return r.Rect, true
		}
	}
	return Rect{}, false
}

// Pointer is where the mouse is.
func (u *UI) Pointer() Point { return u.pointer }

// Cursor is the shape that the pointer should have.
func (u *UI) Cursor() Cursor {
	if u.held != nil {
		return u.held.Cursor
	}
	return u.regionAt(u.pointer).Cursor
}

// Advance lets time pass, and reports whether a tooltip has become due.
func (u *UI) Advance(elapsed time.Duration) (redraw bool) {
	u.now += elapsed
	due := u.held == nil && u.now-u.hoverSince > tipDelay
	redraw = due != u.tipShown && u.regionAt(u.pointer).Tip != ""
	u.tipShown = due
	return redraw
}

// Handle routes a mouse event. A region that was pressed gets all that follows, until the release.
func (u *UI) Handle(e Event) {
	u.pointer = e.At
	under := u.regionAt(e.At)
	if u.held == nil && under.Name != u.hovered {
		u.hovered, u.hoverSince, u.tipShown = under.Name, u.now, false
	}
	switch {
	case e.Kind == MouseDown:
		u.press(under, e)
	case e.Kind == MouseMove && u.held != nil:
		call(u.held.Drag, e)
	case e.Kind == MouseMove:
		call(under.Move, e)
	case e.Kind == MouseUp && u.held != nil:
		held := u.held
		u.held, u.hovered, u.hoverSince = nil, under.Name, math.MaxInt64
		e.Clicks = u.lastPress.Clicks
		call(held.Release, e)
		if held.Click != nil && held.Rect.Contains(e.At) {
			held.Click()
		}
	case e.Kind == Wheel:
		for _, r := range slices.Backward(u.regions) {
			if r.Rect.Contains(e.At) && (r.Wheel != nil || r.Solid) {
				call(r.Wheel, e)
				return
			}
		}
	}
}

func (u *UI) press(r Region, e Event) {
	e.Clicks = 1
	if last := u.lastPress; u.now-u.pressedAt < doubleClickTime && math.Hypot(e.At.X-last.At.X, e.At.Y-last.At.Y) < 4 {
		e.Clicks = last.Clicks + 1
	}
	u.held, u.lastPress, u.pressedAt, u.tipShown = &r, e, u.now, false
	call(r.Press, e)
}

func (u *UI) regionAt(p Point) Region {
	for i := len(u.regions) - 1; i >= 0; i-- {
		if u.regions[i].Rect.Contains(p) {
			return u.regions[i]
		}
	}
	return Region{}
}

func call(handler func(Event), e Event) {
	if handler != nil {
		handler(e)
	}
}
