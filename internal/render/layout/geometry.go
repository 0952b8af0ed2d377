package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// BorderRect returns the border box in the box's own coordinates, whose zero is its top left corner.
func (b *Box) BorderRect() geom.Rect { return geom.Rect{Width: b.Width, Height: b.Height} }

// DecoratedRect returns the part of BorderRect that has the background and the
// border: all but a table's captions and the upper half of a fieldset's legend.
func (b *Box) DecoratedRect() geom.Rect {
	if b.rare == nil {
		return b.BorderRect()
	}
	return b.BorderRect().Inset(b.rare.captions)
}

// PaddingRect returns the padding box in the box's own coordinates.
func (b *Box) PaddingRect() geom.Rect { return b.BorderRect().Inset(b.Border) }

// ContentRect returns the content box in the box's own coordinates.
func (b *Box) ContentRect() geom.Rect { return b.BorderRect().Inset(b.frame()) }

// frame returns the border and the padding together.
func (b *Box) frame() geom.Edges { return b.Border.Add(b.Padding) }

// Position returns where the box's zero is in the coordinates of its Container,
// leaving out the Container's scrolling. It is zero for a box that has fragments.
func (b *Box) Position() geom.Point {
	if b.HasFragments() {
		return geom.Point{}
	}
	p := b.at.Add(b.shift)
	if b.Style.Box.Position == style.PositionSticky {
		p = p.Add(b.stickyShift())
	}
	return p
}

// Transform returns the box's transform in its own coordinates, if it has one.
func (b *Box) Transform() (geom.Matrix, bool) {
	if !b.Style.Transform.IsSet() || b.HasFragments() {
		return geom.Identity(), false
	}
	return geom.Matrix(b.Style.Transform.Matrix(b.Width, b.Height)), true
}

// ToContainer maps the box's coordinates to those of its Container as it is now scrolled.
func (b *Box) ToContainer() geom.Matrix {
	p := b.Position()
	if b.Container != nil && !b.IsFixed() {
		p = p.Sub(b.Container.Scroll)
	}
	if m, ok := b.Transform(); ok {
		return geom.Translation(p).Mul(m)
	}
	return geom.Translation(p)
}

// ToViewport maps the box's coordinates to the viewport's.
func (b *Box) ToViewport() geom.Matrix {
	m := geom.Identity()
	for ; b.Container != nil; b = b.Container {
		m = b.ToContainer().Mul(m)
	}
	return m
}

// Bounds returns the border box, or the rectangle around the fragments, in the box's own coordinates.
func (b *Box) Bounds() geom.Rect {
	if !b.HasFragments() {
		return b.BorderRect()
	}
	var bounds geom.Rect
	for i, f := range b.Fragments {
		switch {
		case i == 0, bounds.Empty() && !f.Empty():
			bounds = f.Rect
		case !f.Empty():
			bounds = bounds.Union(f.Rect)
		}
	}
	return bounds
}

// ClientRects returns the border box, or each fragment, as it appears in the viewport.
// Departure: an inline has one for each line. Chromium splits it further, and may stretch it around a taller child.
//
// https://drafts.csswg.org/cssom-view/#dom-element-getclientrects
func (b *Box) ClientRects() []geom.Rect {
	m := b.ToViewport()
	if !b.HasFragments() {
		return []geom.Rect{m.Bounds(b.BorderRect())}
	}
	rects := make([]geom.Rect, len(b.Fragments))
	for i, f := range b.Fragments {
		rects[i] = m.Bounds(f.Rect)
	}
	return rects
}

// ClientBounds returns the rectangle around ClientRects.
func (b *Box) ClientBounds() geom.Rect { return b.ToViewport().Bounds(b.Bounds()) }

// PagePosition returns where the box's first border box is on the page, leaving out
// transforms and scrolling, as offsetTop and offsetLeft do.
func (b *Box) PagePosition() geom.Point {
	var p geom.Point
	if len(b.Fragments) > 0 {
		p = b.Fragments[0].Origin()
	}
	for ; b != nil; b = b.Container {
		p = p.Add(b.Position())
	}
	return p
}

// stickyShift returns how far a sticky box moves to stay inside its scrollport.
//
// https://drafts.csswg.org/css-position/#stickypos-insets
func (b *Box) stickyShift() geom.Point {
	block := b.Container
	if block == nil {
		return geom.Point{}
	}
	// Everything is brought into the unscrolled coordinates of the scroll container.
	own := b.BorderRect().Translate(b.at)
	for block.is(anonymous) && block.Kind == Block || block.Kind == TableRow || block.Kind == TableSection {
		own, block = own.Translate(block.at), block.Container
	}
	limits := block.ContentRect()
	if block.Scrolls() {
		limits = block.ScrollableOverflow().Inset(block.Padding)
	}
	if block.Kind == Grid && b.rare != nil {
		limits = b.rare.static.area
	}
	limits = limits.Inset(b.Margin)
	scroller := block
	for !scroller.Scrolls() && scroller.Container != nil {
		if scroller.IsFixed() {
			return geom.Point{}
		}
		p := scroller.Position()
		own, limits, scroller = own.Translate(p), limits.Translate(p), scroller.Container
	}
	port := scroller.ContentRect().Translate(scroller.Scroll)
	inset := b.Style.Inset
	return geom.Point{
		X: stick(span{own.X, own.Right()}, span{limits.X, limits.Right()}, span{port.X, port.Right()}, inset.Left, inset.Right),
		Y: stick(span{own.Y, own.Bottom()}, span{limits.Y, limits.Bottom()}, span{port.Y, port.Bottom()}, inset.Top, inset.Bottom),
	}
}

// span is a stretch of one axis.
type span struct{ start, end float64 }

func (s span) size() float64 { return s.end - s.start }

func stick(own, limits, port span, start, end style.Length) float64 {
	shift := 0.0
	if !end.IsAuto() {
		shift = min(0, max(port.end-resolve(end, port.size())-own.end, limits.start-own.start))
	}
	if !start.IsAuto() {
		shift += max(0, min(port.start+resolve(start, port.size())-own.start-shift, limits.end-own.end-shift))
	}
	return shift
}
