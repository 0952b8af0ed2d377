package paint

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A surface is a box, or one line's piece of an inline box, as its background and border see it.
type surface struct {
	style           *style.Style
	edge            shape.Rounded // the border box
	border, padding geom.Edges
	fillsViewport   bool
	glyphs          func() // paints the text inside, for background-clip: text
}

func (s *surface) area(which style.Area) shape.Rounded {
	switch which {
	case style.AreaPaddingBox:
		return s.edge.Inset(s.border)
	case style.AreaContentBox:
		inner := s.edge.Inset(s.border.Add(s.padding))
		inner.Rect = snapped(inner.Rect)
		return inner
	}
	return s.edge
}

// surfaces returns the one surface of a box, or those of an inline box's fragments.
func (s *step) surfaces() []surface {
	b := s.box
	whole := surface{style: b.Style, border: b.Border, padding: b.Padding}
	if !b.HasFragments() {
		whole.edge = borderShape(b.Style, s.snap(b.DecoratedRect()))
		return []surface{whole}
	}
	pieces := make([]surface, len(b.Fragments))
	for i, f := range b.Fragments {
		piece := &pieces[i]
		*piece = whole
		piece.edge = borderShape(b.Style, s.snap(f.Rect))
		if !f.First {
			piece.border.Left, piece.padding.Left, piece.edge.Radii[0], piece.edge.Radii[3] = 0, 0, geom.Point{}, geom.Point{}
		}
		if !f.Last {
			piece.border.Right, piece.padding.Right, piece.edge.Radii[1], piece.edge.Radii[2] = 0, 0, geom.Point{}, geom.Point{}
		}
	}
	return pieces
}

func isUndecorated(b *layout.Box) bool {
	s := b.Style
	return s.Used(s.Background.Color).A == 0 && len(s.Background.Layers) == 0 && len(s.Effects.BoxShadows) == 0 && b.Border == geom.Edges{}
}

func (p *painter) paintDecorations(s *step) {
	b := s.box
	if isUndecorated(b) {
		return
	}
	for _, surface := range s.surfaces() {
		p.paintShadows(&surface, false)
		if p.paintNativeFrame(b, surface.edge.Rect) {
			continue
		}
		if b != p.lender {
			surface.glyphs = func() { p.paintSilhouette(b, s.offset) }
			p.paintBackground(&surface)
		}
		p.paintShadows(&surface, true)
		paintBorder := func() { p.paintBorder(surface.edge, surface.border, &b.Style.Border.Sides, b.Style) }
		if legend := b.Legend(); legend != nil {
			gap := s.snap(legend.BorderRect().Translate(legend.Position()))
			p.clipped(display.Between(shape.Rounded{Rect: surface.edge.Union(gap)}, shape.Rounded{Rect: gap}), paintBorder)
		} else if b.CollapsedBorders() == nil {
			paintBorder()
		}
	}
}

// paintShadows paints a box's outer shadows, or else its inner ones.
//
// https://drafts.csswg.org/css-backgrounds/#shadow-shape
func (p *painter) paintShadows(s *surface, inset bool) {
	for _, shadow := range slices.Backward(s.style.Effects.BoxShadows) {
		if shadow.Inset != inset {
			continue
		}
		cast := func(from shape.Rounded, spread float64) shape.Rounded {
			from.Rect = from.Translate(shape.Pt(shadow.X, shadow.Y))
			return from.Grow(spread)
		}
		item, reach := display.Item{Color: s.style.Used(shadow.Color), Blur: shadow.Blur / 2}, 2*shadow.Blur+1
		var within display.Shape
		if inset {
			inner := s.area(style.AreaPaddingBox)
			hole := cast(inner, -shadow.Spread)
			within = display.RoundedShape(inner)
			item.Shape = display.Between(shape.Rounded{Rect: shape.Grow(inner.Union(hole.Rect), reach)}, hole)
		} else {
			body := cast(s.edge, shadow.Spread)
			item.Shape = display.RoundedShape(body)
			hidden := s.edge
			if !hidden.IsSquare() && s.style.Used(s.style.Background.Color).A == 255 {
				hidden = hidden.Grow(-1) // or the page would show between two soft edges
			}
			within = display.Between(shape.Rounded{Rect: shape.Grow(s.edge.Union(body.Rect), reach)}, hidden)
		}
		p.clipped(within, func() { p.Paint(item) })
	}
}

func (p *painter) paintOutline(s *step) {
	b := s.box
	line := b.Style.Border.Outline
	for _, surface := range s.surfaces() {
		edge := surface.edge.Grow(b.Style.Border.OutlineOffset)
		if line.Style != style.LineAuto {
			sides := style.Sides[style.Line]{Top: line, Right: line, Bottom: line, Left: line}
			p.paintBorder(edge.Grow(line.Width), shape.Evenly(line.Width), &sides, b.Style)
			continue
		}
		// Chromium's focus ring straddles the edge, and has a white rim so that it shows on any background.
		if border := surface.border; min(border.Top, border.Right, border.Bottom, border.Left) >= 1 {
			edge = edge.Grow(-1)
		}
		if edge.IsSquare() {
			edge = shape.RoundAll(edge.Rect, 2)
		}
		p.Fill(display.Between(edge.Grow(2), edge), white)
		p.Fill(display.Between(edge.Grow(1), edge.Grow(-1)), b.Style.Used(line.Color))
	}
}

// paintCollapsedBorders centres each of a cell's lines on its edge.
func (p *painter) paintCollapsedBorders(s *step) {
	sides := s.box.CollapsedBorders()
	widths := geom.Edges{Top: sides.Top.Width, Right: sides.Right.Width, Bottom: sides.Bottom.Width, Left: sides.Left.Width}
	halves := geom.Edges{Top: widths.Top / 2, Right: widths.Right / 2, Bottom: widths.Bottom / 2, Left: widths.Left / 2}
	p.paintBorder(shape.Rounded{Rect: s.snap(s.box.BorderRect().Outset(halves))}, widths, sides, s.box.Style)
}
