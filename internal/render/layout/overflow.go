package layout

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// ScrollableOverflow returns the area that scrolling can show, in the box's own
// coordinates. It is worked out when first asked for, since most frames never need it.
//
// https://drafts.csswg.org/css-overflow/#scrollable
func (b *Box) ScrollableOverflow() geom.Rect {
	port := b.PaddingRect()
	if len(b.Children) == 0 {
		if b.Kind == Replaced { // the text in a <textarea>
			port.Height = max(port.Height, b.adjoining.contentEnd+b.Padding.Bottom-port.Y)
		}
		return port
	}
	if b.is(hasOverflow) {
		return b.rare.overflow
	}
	o := overflow{area: port, corner: port.Origin(), padding: b.Padding, scrolls: b.Scrolls()}
	o.addChildren(b)
	content := b.ContentRect()
	switch b.Kind {
	case Grid:
		content.Width, content.Height = b.rare.grid.axes[horizontal].end(), b.rare.grid.axes[vertical].end()
		o.addInFlow(content)
	case Block, TableCell:
		content.Height = b.adjoining.contentEnd - content.Y
		o.addInFlow(content)
		if b.is(hasLines) {
			o.add(content)
		}
	}
	if b.is(hasPositioned) {
		b.eachPositioned(b, func(child *Box) {
			if !child.IsFixed() {
				o.addBox(child)
			}
		})
	}
	if o.scrolls {
		// What lies beyond the sides where scrolling starts cannot be reached.
		fromRight, fromBottom := b.scrollsBackwards()
		x := reachable(span{o.area.X, o.area.Right()}, span{port.X, port.Right()}, fromRight)
		y := reachable(span{o.area.Y, o.area.Bottom()}, span{port.Y, port.Bottom()}, fromBottom)
		o.area = geom.Rect{X: x.start, Y: y.start, Width: x.size(), Height: y.size()}
	}
	b.extra().overflow = o.area
	b.flags |= hasOverflow
	return o.area
}

// ScrollSize returns scrollWidth and scrollHeight, before rounding.
// Departure: scrollbars take no room, and cannot be dragged.
func (b *Box) ScrollSize() geom.Size {
	if b.HasFragments() {
		return geom.Size{}
	}
	area, port := b.ScrollableOverflow(), b.PaddingRect()
	if b.Scrolls() {
		return area.Size()
	}
	return geom.Size{Width: area.Right() - port.X, Height: area.Bottom() - port.Y}
}

func reachable(area, port span, backwards bool) span {
	if backwards {
		return span{area.start, port.end}
	}
	return span{port.start, area.end}
}

// scrollsBackwards reports on which axes scrolling starts from the far side, with offsets below zero.
func (b *Box) scrollsBackwards() (x, y bool) {
	x = b.Style.Text.RightToLeft
	if flex := b.Style.Flex; b.Kind == Flex && flex.Column {
		return x != flex.WrapReverse, flex.Reverse
	} else if b.Kind == Flex {
		return x != flex.Reverse, flex.WrapReverse
	}
	return x, false
}

type overflow struct {
	area    geom.Rect
	corner  geom.Point // of the padding box
	padding geom.Edges
	scrolls bool
}

func (o *overflow) add(r geom.Rect) {
	if !r.Empty() {
		o.area = o.area.Union(r)
	}
}

// addInFlow leaves a scroll container's padding after its content, as there is before it.
func (o *overflow) addInFlow(r geom.Rect) {
	if o.scrolls {
		o.area = o.area.Union(r.Outset(o.padding))
	}
}

func (o *overflow) addChildren(parent *Box) {
	for r, children := range parent.runs() {
		own := *o
		own.area = geom.Rect{X: o.corner.X, Y: o.corner.Y}
		r.placed.overflow.replay(&own, func() { own.addEach(parent, children) })
		o.area = o.area.Union(own.area)
	}
	o.addEach(parent, parent.rest())
}

func (o *overflow) addEach(parent *Box, children []*Box) {
	for _, child := range children {
		switch {
		case child.placement >= outOfFlow:
		case child.HasFragments():
			for _, f := range child.Fragments {
				o.add(f.Rect)
				o.addInFlow(geom.Rect{X: f.X, Y: f.Baseline, Width: f.Width})
			}
			o.addChildren(child)
		default:
			o.addBox(child)
			margins := child.BorderRect().Translate(child.at).Outset(child.Margin)
			if child.placement == inlineLevel {
				o.add(margins)
			}
			if parent.Kind != Grid && !child.adjoining.through {
				o.addInFlow(margins)
			}
		}
	}
}

func (o *overflow) addBox(child *Box) {
	r := child.BorderRect()
	if clipsX, clipsY := child.Clips(); !clipsX || !clipsY {
		inner := child.ScrollableOverflow()
		if clipsX {
			inner.X, inner.Width = r.X, r.Width
		}
		if clipsY {
			inner.Y, inner.Height = r.Y, r.Height
		}
		r = r.Union(inner)
	}
	if m, ok := child.Transform(); ok {
		r = m.Bounds(r)
	}
	o.add(r.Translate(child.at.Add(child.shift)))
}

// ClampScroll returns the scroll offset nearest to p that the box can have.
func (b *Box) ClampScroll(p geom.Point) geom.Point {
	if !b.Scrolls() {
		return geom.Point{}
	}
	area, port := b.ScrollableOverflow(), b.PaddingRect()
	// Chromium scrolls by whole pixels.
	limit := func(offset, least, most float64) float64 {
		return clamp(math.Round(offset), math.Round(least), math.Round(most)) + 0 // never -0
	}
	return geom.Point{
		X: limit(p.X, area.X-port.X, area.Right()-port.Right()),
		Y: limit(p.Y, area.Y-port.Y, area.Bottom()-port.Bottom()),
	}
}

// UserScrolls reports on which axes the wheel and the keys may scroll the box.
func (b *Box) UserScrolls() (x, y bool) {
	if !b.Scrolls() {
		return false, false
	}
	return b.Style.Box.OverflowX != style.OverflowHidden, b.Style.Box.OverflowY != style.OverflowHidden
}
