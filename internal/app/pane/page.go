package pane

import (
	"image"
	"math"

	"github.com/frameloop/frameloop/internal/app/ui"
	"github.com/frameloop/frameloop/internal/explain"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/trace"
)

// wheelNotch is how far one notch of the wheel scrolls a page, in CSS pixels.
const wheelNotch = 100

// Page shows the page as it was last painted, and passes the mouse on to it.
type Page struct {
	// Send takes the mouse's input, in the page's own coordinates.
	Send func(trace.UserInput)

	picture trace.Drawing
	scale   float64
	pixels  *image.RGBA
	version uint64
	frame   ui.Rect
	zoom    float64
}

// Zoom is the size that the page was last shown at, where 1 is its own.
func (p *Page) Zoom() float64 { return p.zoom }

// Draw fits the page into r.
func (p *Page) Draw(s *Scene, r ui.Rect, focused bool) {
	device := s.State.Device
	if device.Width == 0 {
		s.Hint(r, "The page appears here once it has been painted.")
		return
	}
	r = r.Inset(5, 0)
	r.CutTop(4)
	r.CutBottom(2)
	width, height := float64(device.Width), float64(device.Height)
	if p.zoom = min(r.W/width, r.H/height); p.zoom <= 0 {
		return
	}
	if p.zoom > 1 && p.zoom < 1.08 {
		p.zoom = 1
	}
	p.frame = r.Centered(math.Floor(width*p.zoom), math.Floor(height*p.zoom))
	p.frame.X, p.frame.Y = math.Round(p.frame.X), math.Round(p.frame.Y)
	if s.State.Picture == nil {
		s.Fill(p.frame, 0, s.Theme.Well)
		s.Hint(p.frame, "Nothing has been painted yet. The page appears with its first frame.")
	} else {
		p.paint(s.State.Picture, device, p.zoom*s.Scale())
		s.Image(p.frame, p.pixels, p.version)
	}
	s.Clipped(p.frame, func() { p.drawPath(s) })
	if focused {
		s.Stroke(p.frame.Inset(-2, -2), 2, 2, s.Theme.Accent)
	} else {
		s.Stroke(p.frame.Inset(-1, -1), 0, 1, s.Theme.Border)
	}
	send := func(kind trace.InputType) func(ui.Event) {
		return func(e ui.Event) { p.Send(p.input(kind, e)) }
	}
	s.Add(ui.Region{
		Name: "page", Rect: p.frame, Press: send(trace.PointerDown), Release: send(trace.PointerUp),
		Move: send(trace.PointerMove), Drag: send(trace.PointerMove), Wheel: send(trace.Wheel),
	})
}

func (p *Page) input(kind trace.InputType, e ui.Event) trace.UserInput {
	return trace.UserInput{
		Type: kind, Clicks: e.Clicks, X: math.Floor((e.At.X - p.frame.X) / p.zoom), Y: math.Floor((e.At.Y - p.frame.Y) / p.zoom),
		DeltaX: math.Round(e.Scroll.X * wheelNotch), DeltaY: math.Round(e.Scroll.Y * wheelNotch),
		Shift: e.Holds(ui.Shift), Ctrl: e.Holds(ui.Command), Alt: e.Holds(ui.Alt),
	}
}

func (p *Page) paint(picture trace.Drawing, device trace.Device, scale float64) {
	if picture == p.picture && scale == p.scale {
		return
	}
	p.picture, p.scale, p.version = picture, scale, p.version+1
	list, ok := picture.(*display.List)
	if !ok {
		p.pixels = picture.Image(scale)
		return
	}
	bounds := image.Rect(0, 0, int(math.Ceil(float64(device.Width)*scale)), int(math.Ceil(float64(device.Height)*scale)))
	if p.pixels == nil || p.pixels.Rect != bounds {
		p.pixels = image.NewRGBA(bounds)
	}
	list.Draw(p.pixels, scale, fonts.DefaultFallback())
}

// drawPath outlines the elements that an event passes through, and names the one that it is at.
func (p *Page) drawPath(s *Scene) {
	dispatch, ok := s.State.Main().Dispatch()
	if !ok {
		return
	}
	// The page has its own colours, mostly light ones, whatever the window's theme.
	color := ui.Light().Work[ui.Input]
	for _, target := range dispatch.Path {
		// Lines around the whole page would only be clutter.
		if node := s.State.DOM.Node(target.Node); node != nil && node.Name != "html" && node.Name != "body" {
			s.Stroke(p.box(s, target), 0, 1.5, color)
		}
	}
	if box := p.box(s, dispatch.CurrentTarget); dispatch.Phase != 0 && !box.Empty() {
		s.Stroke(box.Inset(-2, -2), 2, 3, color)
		text := dispatch.Type + " · " + explain.PhaseName(dispatch.Phase)
		label := ui.Rect{W: s.Width(text, ui.Small.Strong()) + 12, H: 18}
		label.X = ui.Clamp(box.Right()+2-label.W, p.frame.X, p.frame.Right()-label.W)
		label.Y = ui.Clamp(box.Y-label.H, p.frame.Y, p.frame.Bottom()-label.H)
		s.Fill(label, 3, color)
		s.Centered(label, text, ui.Small.Strong(), ui.Light().Panel)
	}
}

// box is where the picture on the screen shows a target.
func (p *Page) box(s *Scene, target trace.Target) ui.Rect {
	if list, ok := s.State.Picture.(*display.List); ok && target.Node != 0 {
		for _, box := range list.Boxes {
			if trace.NodeID(box.Node) == target.Node {
				r := box.Rect
				return ui.Rect{X: p.frame.X + r.X*p.zoom, Y: p.frame.Y + r.Y*p.zoom, W: r.Width * p.zoom, H: r.Height * p.zoom}
			}
		}
	}
	return ui.Rect{}
}
