package pane

import (
	"image"
	"math"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

const (
	// wheelNotch is how far one notch of the wheel scrolls a page, in CSS pixels.
	wheelNotch  = 100
	largestZoom = 2
)

// Page shows the page as it was last painted, and passes the mouse on to it.
type Page struct {
	// Send takes the mouse's input, in the page's own coordinates.
	Send func(trace.UserInput)

	picture trace.Drawing
	scale   float64
	pixels  *image.RGBA
	version uint64
	frame   ui.Rect // all of the page, of which the pane may show only a part
	zoom    float64

	// chosen is the user's zoom, or 0 to fit the pane. Under it, corner is the point of the page,
	// in CSS pixels, that lies at the corner of the pane.
	chosen float64
	corner ui.Point
}

// ToggleZoom switches between fitting the pane and the page's own size.
func (p *Page) ToggleZoom() {
	if p.corner = (ui.Point{}); p.chosen == 0 {
		p.chosen = 1
	} else {
		p.chosen = 0
	}
}

// Fitted reports whether the page is scaled to fit the pane.
func (p *Page) Fitted() bool { return p.chosen == 0 }

// Zoom is the size that the page was last shown at, where 1 is its own.
func (p *Page) Zoom() float64 { return p.zoom }

// Draw fits the page into r.
func (p *Page) Draw(s *Scene, r ui.Rect, page panes.Page, focused bool) {
	if page.Width == 0 {
		s.Hint(r, page.Hint)
		return
	}
	r = r.Inset(5, 0)
	r.CutTop(4)
	r.CutBottom(2)
	if p.place(r, page); p.frame.Empty() {
		return
	}
	view := p.frame.Intersect(r)
	if page.Drawing == nil {
		s.Fill(view, 0, s.Theme.Well)
		s.Hint(view, page.Hint)
	} else {
		p.paint(page, p.zoom*s.Scale())
		s.Clipped(view, func() {
			s.Image(p.frame, p.pixels, p.version)
			p.drawPath(s, view, page)
			s.Centered(view, page.Hint, ui.Small, colors.Light.Of(colors.Muted))
		})
	}
	if focused {
		s.Stroke(view.Inset(-2, -2), 2, 2, s.Theme.Accent)
	} else {
		s.Stroke(view.Inset(-1, -1), 0, 1, s.Theme.Border)
	}
	send := func(kind trace.InputType) func(ui.Event) {
		return func(e ui.Event) { p.Send(p.input(kind, e)) }
	}
	s.Add(ui.Region{
		Name: "page", Rect: view, Press: send(trace.PointerDown), Release: send(trace.PointerUp),
		Move: send(trace.PointerMove), Drag: send(trace.PointerMove),
		Wheel: func(e ui.Event) {
			if !e.Holds(ui.Command) {
				send(trace.Wheel)(e)
				return
			}
			// The point under the pointer stays there, so zooming out and in again moves about.
			p.chosen = ui.Clamp(p.zoom*math.Pow(1.25, -e.Scroll.Y), 0.1, largestZoom)
			p.corner.X = (e.At.X-p.frame.X)/p.zoom - (e.At.X-r.X)/p.chosen
			p.corner.Y = (e.At.Y-p.frame.Y)/p.zoom - (e.At.Y-r.Y)/p.chosen
		},
	})
}

// place works out the zoom, and where the page lies for a pane at r.
func (p *Page) place(r ui.Rect, page panes.Page) {
	width, height := float64(page.Width), float64(page.Height)
	if p.zoom = p.chosen; p.Fitted() {
		if p.zoom = min(r.W/width, r.H/height); p.zoom > 1 && p.zoom < 1.08 {
			p.zoom = 1
		}
	}
	p.frame = r.Centered(math.Floor(width*p.zoom), math.Floor(height*p.zoom))
	if p.frame.W > r.W {
		p.frame.X = r.X - ui.Clamp(p.corner.X*p.zoom, 0, p.frame.W-r.W)
	}
	if p.frame.H > r.H {
		p.frame.Y = r.Y - ui.Clamp(p.corner.Y*p.zoom, 0, p.frame.H-r.H)
	}
	p.frame.X, p.frame.Y = math.Round(p.frame.X), math.Round(p.frame.Y)
}

func (p *Page) input(kind trace.InputType, e ui.Event) trace.UserInput {
	return trace.UserInput{
		Type: kind, Clicks: e.Clicks, X: math.Floor((e.At.X - p.frame.X) / p.zoom), Y: math.Floor((e.At.Y - p.frame.Y) / p.zoom),
		DeltaX: math.Round(e.Scroll.X * wheelNotch), DeltaY: math.Round(e.Scroll.Y * wheelNotch),
		Shift: e.Holds(ui.Shift), Ctrl: e.Holds(ui.Command), Alt: e.Holds(ui.Alt),
	}
}

func (p *Page) paint(page panes.Page, scale float64) {
	picture := page.Drawing
	if picture == p.picture && scale == p.scale {
		return
	}
	p.picture, p.scale, p.version = picture, scale, p.version+1
	list, ok := picture.(*display.List)
	if !ok {
		p.pixels = picture.Image(scale)
		return
	}
	bounds := image.Rect(0, 0, int(math.Ceil(float64(page.Width)*scale)), int(math.Ceil(float64(page.Height)*scale)))
	if p.pixels == nil || p.pixels.Rect != bounds {
		p.pixels = image.NewRGBA(bounds)
	}
	list.Draw(p.pixels, scale, fonts.DefaultFallback())
}

// drawPath outlines the elements that an event passes through, and names the one that it is at.
func (p *Page) drawPath(s *Scene, view ui.Rect, page panes.Page) {
	// The page has its own colours, mostly light ones, whatever the window's theme.
	theme := colors.Light
	for _, box := range page.Path {
		s.Stroke(p.onScreen(box), 0, 1.5, theme.Of(box.Role))
	}
	if target := page.Target; target != nil {
		box, color := p.onScreen(*target), theme.Of(target.Role)
		s.Stroke(box.Inset(-2, -2), 2, 3, color)
		label := ui.Rect{W: s.Width(target.Label, ui.Small.Strong()) + 12, H: 18}
		label.X = ui.Clamp(box.Right()+2-label.W, view.X, view.Right()-label.W)
		label.Y = ui.Clamp(box.Y-label.H, view.Y, view.Bottom()-label.H)
		s.Fill(label, 3, color)
		s.Centered(label, target.Label, ui.Small.Strong(), theme.Of(colors.Panel))
	}
}

func (p *Page) onScreen(box panes.Box) ui.Rect {
	return ui.Rect{X: p.frame.X + box.X*p.zoom, Y: p.frame.Y + box.Y*p.zoom, W: box.Width * p.zoom, H: box.Height * p.zoom}
}
