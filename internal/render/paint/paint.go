// Package paint turns laid-out boxes into a display list, and finds the box
// under a point. Both follow one list of steps, in the order that CSS paints.
package paint

import (
	"image/color"
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Options is what painting needs besides the boxes. Any field may be nil.
type Options struct {
	// Image returns the image at a URL from a style sheet, or nil if it has not loaded.
	Image func(url string) *display.Image
	// Placeholder and Backdrop return the style of an element's ::placeholder and ::backdrop, or nil.
	Placeholder, Backdrop func(element *dom.Node) *style.Style
}

// Build returns what can be seen of the boxes in the viewport, which is root.
// It makes no pixels.
func Build(root *layout.Box, options Options) *display.List {
	p := painter{Builder: display.NewBuilder(), Options: options, viewport: root.BorderRect()}
	p.paintCanvas(root)
	steps := stepsIn(root, p.viewport)
	for i := range steps {
		p.paint(&steps[i])
	}
	return &display.List{Size: p.viewport.Size(), Drawing: p.Finish(), Boxes: p.boxes}
}

type painter struct {
	*display.Builder
	Options
	viewport geom.Rect
	lender   *layout.Box // the box whose background fills the viewport in place of its own area
	boxes    []display.Box
}

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{A: 255}
)

func (p *painter) paint(s *step) {
	p.Matrix, p.Clip = s.matrix, s.clip
	b := s.box
	switch s.part {
	case decorations:
		p.paintDecorations(s)
		if b.Node != nil {
			p.boxes = append(p.boxes, display.Box{Node: b.Node.Serial(), Rect: s.matrix.Bounds(s.snap(b.Bounds()))})
		}
	case contents:
		if b.Kind == layout.Replaced {
			p.paintReplaced(s)
		} else {
			p.paintFragments(s)
		}
	case collapsedBorders:
		p.paintCollapsedBorders(s)
	case outline:
		p.paintOutline(s)
	case scrollbars:
		p.paintScrollbars(s)
	case backdrop:
		p.paintBackdrop(b.Node)
	case beginEffects:
		p.BeginGroup()
	case endEffects:
		p.endEffects(b.Style)
	}
}

// clipped paints within a shape, as well as within the current clip.
func (p *painter) clipped(s display.Shape, paint func()) {
	outer := p.Clip
	p.Clip = outer.Within(s, p.Matrix)
	paint()
	p.Clip = outer
}

func (p *painter) fillRect(r geom.Rect, c color.NRGBA) { p.Fill(display.Shape{Rect: r}, c) }

func (p *painter) fillRounded(r shape.Rounded, c color.NRGBA) { p.Fill(display.RoundedShape(r), c) }

// hasEffects reports whether a box must be painted on a layer of its own.
func hasEffects(s *style.Style) bool { return s.Effects.Opacity < 1 || len(s.Effects.Filters) > 0 }

func (p *painter) endEffects(s *style.Style) {
	var filters []display.Filter
	zoom := shape.Stretch(p.Matrix)
	for _, f := range s.Effects.Filters {
		filter := display.Filter{Name: f.Name, Amount: f.Amount}
		switch f.Name {
		case display.BlurFilter:
			filter.Amount *= zoom
		case display.DropShadowFilter:
			filter.Amount, filter.Color = f.Shadow.Blur*zoom, s.Used(f.Shadow.Color)
			filter.Offset = p.Matrix.Apply(shape.Pt(f.Shadow.X, f.Shadow.Y)).Sub(p.Matrix.Apply(geom.Point{}))
		}
		filters = append(filters, filter)
	}
	if filters == nil {
		p.Clip = nil // each descendant has had its own, which may be wider than the box's
	}
	p.EndGroup(alphaOf(s.Effects.Opacity), display.SourceOver, filters)
}

func alphaOf(opacity float64) uint8 { return uint8(math.Round(255 * min(max(opacity, 0), 1))) }

// faded returns c, made more transparent.
func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = alphaOf(float64(c.A) / 255 * opacity)
	return c
}

// paintCanvas fills the viewport with the background of the root element, or else of the body.
//
// https://drafts.csswg.org/css-backgrounds/#special-backgrounds
func (p *painter) paintCanvas(root *layout.Box) {
	p.fillRect(p.viewport, white)
	if len(root.Children) == 0 {
		return
	}
	html := root.Children[0]
	p.lender = html
	if background := html.Style.Background; html.Style.Used(background.Color).A == 0 && len(background.Layers) == 0 {
		for _, child := range html.Children {
			if child.Node != nil && child.Node.Tag() == "body" {
				p.lender = child
			}
		}
	}
	at := place{offset: html.Position().Sub(root.Scroll)}
	p.paintBackground(&surface{
		style: p.lender.Style, edge: shape.Rounded{Rect: at.snap(html.BorderRect())},
		border: html.Border, padding: html.Padding, fillsViewport: true,
	})
}

func (p *painter) paintBackdrop(dialog *dom.Node) {
	var s *style.Style
	if p.Backdrop != nil {
		s = p.Backdrop(dialog)
	}
	if s == nil {
		p.fillRect(p.viewport, faded(black, 0.1))
		return
	}
	if hasEffects(s) {
		p.BeginGroup()
		defer p.endEffects(s)
	}
	p.paintBackground(&surface{style: s, edge: shape.Rounded{Rect: p.viewport}})
}

// paintScrollbars shows how far a box is scrolled, as overlay scrollbars do: they take no room.
func (p *painter) paintScrollbars(s *step) {
	const thickness, gap, shortest = 4, 2, 16
	b := s.box
	scrollsX, scrollsY := b.UserScrolls()
	if b.Style.Box.NoScrollbar || !scrollsX && !scrollsY {
		return
	}
	port, area := b.PaddingRect(), b.ScrollableOverflow()
	track := shape.Grow(s.snap(port), -gap)
	thumb := func(before, shown, total, room float64) (start, length float64) {
		length = min(max(room*shown/total, shortest), room)
		return (room - length) * before / (total - shown), length
	}
	ink := color.NRGBA{128, 128, 128, 128}
	if scrollsY && area.Height >= port.Height+1 {
		start, length := thumb(b.Scroll.Y+port.Y-area.Y, port.Height, area.Height, track.Height)
		p.fillRounded(shape.RoundAll(geom.Rect{X: track.Right() - thickness, Y: track.Y + start, Width: thickness, Height: length}, thickness), ink)
	}
	if scrollsX && area.Width >= port.Width+1 {
		start, length := thumb(b.Scroll.X+port.X-area.X, port.Width, area.Width, track.Width)
		p.fillRounded(shape.RoundAll(geom.Rect{X: track.X + start, Y: track.Bottom() - thickness, Width: length, Height: thickness}, thickness), ink)
	}
}
