package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// staticPosition is where an out-of-flow box would have been in the flow.
type staticPosition struct {
	parent *Box // whose coordinates area is in
	area   geom.Rect
	share  geom.Point // of the spare room in area that goes before the box
}

func (b *Box) setStatic(parent *Box, area geom.Rect, share geom.Point) {
	b.extra().static = staticPosition{parent, area, share}
}

// staticShare says which side of its static position an out-of-flow child starts from.
func (f *flow) staticShare() float64 { return when(f.box.Style.Text.RightToLeft, 1) }

// A slot is what an out-of-flow box's insets leave of its containing block on one axis.
type slot struct {
	span
	share   float64 // of the spare room that goes before the box
	pinned  bool    // neither inset is auto
	stretch bool
}

// https://drafts.csswg.org/css-position/#resolving-insets
func newSlot(area span, start, end style.Length, static span, share float64, self style.Align) slot {
	s := slot{span: span{area.start + resolve(start, area.size()), area.end - resolve(end, area.size())}}
	switch {
	case !start.IsAuto() && !end.IsAuto():
		s.pinned, s.stretch = true, self == style.AlignAuto || self == style.AlignNormal || self == style.AlignStretch
		s.share = selfShare(self)
	case !start.IsAuto():
	case !end.IsAuto():
		s.share = 1
	case share == 0:
		s.start = static.start
	case share == 1:
		s.end, s.share = static.end, 1
	default:
		middle := static.start + snap(static.size()/2)
		reach := min(middle-area.start, area.end-middle)
		s.span, s.share = span{middle - reach, middle + reach}, share
	}
	return s
}

// https://drafts.csswg.org/css-position/#abspos-layout
func (t *Tree) layoutPositioned(b, container *Box, area geom.Rect) {
	static := b.rare.static
	static.area = static.area.Translate(static.parent.originIn(container))
	if b.InTopLayer() {
		static = staticPosition{}
	}
	inset, flex := b.Style.Inset, b.Style.Flex
	x := newSlot(span{area.X, area.Right()}, inset.Left, inset.Right,
		span{static.area.X, static.area.Right()}, static.share.X, flex.JustifySelf)
	y := newSlot(span{area.Y, area.Bottom()}, inset.Top, inset.Bottom,
		span{static.area.Y, static.area.Bottom()}, static.share.Y, flex.AlignSelf)
	if x.stretch && container.Style.Text.RightToLeft {
		x.share = 1
	}

	s := t.sizer(b, area.Size())
	stretches := b.Kind != Table && (b.Kind != Replaced || b.rare.natural.control)
	height := s.height()
	if y.stretch && stretches && s.sizes.Height.IsAuto() && (b.ratio() == 0 || s.sizes.Width.IsAuto() && !x.stretch) {
		height = s.heightLimits().clamp(y.size() - b.Margin.Vertical())
	}
	sp := s.space(s.widthAt(height, x.size()-b.Margin.Horizontal(), x.stretch && stretches))
	if height != auto {
		sp = b.exactSpace(sp.width, height, true)
	}
	t.layout(b, sp)
	b.Container, b.shift = container, geom.Point{}
	b.at = geom.Point{X: x.offset(b, horizontal), Y: y.offset(b, vertical)}
}

// offset returns where b's border box starts in the slot.
func (s slot) offset(b *Box, a axis) float64 {
	spare := s.size() - pick(a, b.Width, b.Height) - a.both(b.Margin)
	if s.pinned && (spare >= 0 || a == vertical || !b.Style.Margin.Right.IsAuto()) && b.shareAutoMargins(a, spare) {
		spare = 0
	}
	return s.start + snap(spare*s.share) + pick(a, b.Margin.Left, b.Margin.Top)
}

// Insets returns how far a positioned box's margin edges are from those of its containing block,
// or from where it would be without relative positioning.
func (b *Box) Insets() geom.Edges {
	if b.placement != outOfFlow {
		return geom.Edges{Top: b.shift.Y, Right: 0 - b.shift.X, Bottom: 0 - b.shift.Y, Left: b.shift.X}
	}
	area, m := b.Container.PaddingRect(), b.Margin
	return geom.Edges{
		Top: b.at.Y - m.Top - area.Y, Right: area.Right() - b.at.X - b.Width - m.Right,
		Bottom: area.Bottom() - b.at.Y - b.Height - m.Bottom, Left: b.at.X - m.Left - area.X,
	}
}
