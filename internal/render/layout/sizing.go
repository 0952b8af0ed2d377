package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A sizer turns one box's sizing properties into sizes of its border box.
//
// https://drafts.csswg.org/css-sizing/#sizing-properties
type sizer struct {
	*Tree
	box   *Box
	frame geom.Edges
	block geom.Size // the containing block; either side may be auto
	sizes *style.Size
}

// sizer resolves b's edges too.
func (t *Tree) sizer(b *Box, block geom.Size) sizer {
	b.resolveEdges(block.Width)
	return t.sizerWith(b, b.frame(), block)
}

func (t *Tree) sizerWith(b *Box, frame geom.Edges, block geom.Size) sizer {
	if b.is(splitInline) {
		return sizer{t, b, frame, block, style.Initial().Size}
	}
	return sizer{t, b, frame, block, b.Style.Size}
}

// length returns the size that l gives, or auto if it is a keyword or an unresolvable percentage.
func (s *sizer) length(a axis, l style.Length) float64 {
	base := pick(a, s.block.Width, s.block.Height)
	if !isDefinite(l, base) {
		return auto
	}
	if s.box.Style.Box.BorderBox {
		return max(resolve(l, base), a.both(s.frame))
	}
	return max(resolve(l, base), 0) + a.both(s.frame)
}

// contentWidths are those of the border box.
func (s *sizer) contentWidths() widths { return s.widthsOf(s.box).plus(s.frame.Horizontal()) }

// widthOf is length with the keywords. room is what the margins leave of the available width.
func (s *sizer) widthOf(l style.Length, room float64) float64 {
	switch l.Kind {
	case style.MinContent:
		return s.contentWidths().least
	case style.MaxContent:
		return s.contentWidths().most
	case style.FitContent:
		return s.contentWidths().fit(room)
	case style.Stretch:
		if s.block.Width != auto {
			return max(room, s.frame.Horizontal())
		}
	}
	return s.length(horizontal, l)
}

func (s *sizer) heightOf(l style.Length) float64 {
	if l.Kind == style.Stretch && s.block.Height != auto {
		return max(s.block.Height-s.box.Margin.Vertical(), s.frame.Vertical())
	}
	return s.length(vertical, l)
}

// limits are the least and the greatest size on one axis.
type limits struct{ least, most float64 }

func (l limits) clamp(x float64) float64 { return clamp(x, l.least, l.most) }

func newLimits(least, most, frame float64) limits {
	if most == auto {
		most = unbounded
	}
	return limits{max(least, frame), most}
}

func (s *sizer) widthLimits(room float64) limits {
	l := newLimits(s.widthOf(s.sizes.MinWidth, room), s.widthOf(s.sizes.MaxWidth, room), s.frame.Horizontal())
	if s.box.Kind == Table {
		l.least = max(l.least, s.contentWidths().least)
	}
	return l
}

func (s *sizer) heightLimits() limits {
	return newLimits(s.heightOf(s.sizes.MinHeight), s.heightOf(s.sizes.MaxHeight), s.frame.Vertical())
}

// heightLimitsAt is heightLimits with the keywords that stand for the content's height at some width.
func (s *sizer) heightLimitsAt(width float64) limits {
	l := s.heightLimits()
	if isContentSize(s.sizes.MinHeight) {
		l.least = s.measure(s.box, width)
	}
	if isContentSize(s.sizes.MaxHeight) {
		l.most = s.measure(s.box, width)
	}
	return l
}

func isContentSize(l style.Length) bool {
	return l.Kind >= style.MinContent && l.Kind <= style.FitContent
}

// height returns the height that the style gives, within its limits, or auto.
func (s *sizer) height() float64 {
	h := s.heightOf(s.sizes.Height)
	if h == auto {
		return auto
	}
	return s.heightLimits().clamp(h)
}

// width returns the used width. fill says that auto takes all the room, and not just what the content needs.
func (s *sizer) width(room float64, fill bool) float64 { return s.widthAt(s.height(), room, fill) }

// widthAt is width for a box whose height, which may be auto, has been settled otherwise.
func (s *sizer) widthAt(height, room float64, fill bool) float64 {
	b, w := s.box, s.widthOf(s.sizes.Width, room)
	hasRatio := b.ratio() != 0
	if w == auto || hasRatio && height != auto && s.sizes.Width.IsKeyword() && s.sizes.Width.Kind != style.Stretch {
		switch {
		case hasRatio && height != auto:
			w = b.across(vertical, height, s.frame)
			if b.Kind != Replaced && s.sizes.MinWidth.IsAuto() && !b.Scrolls() {
				return s.widthLimits(room).clamp(max(w, s.contentWidths().least))
			}
		case fill || b.fillsByNature() && s.block.Width != auto:
			w = room
		default:
			w = s.contentWidths().fit(room)
		}
		if hasRatio {
			w = s.limitsAcross(vertical, s.heightLimits()).clamp(w)
		}
	}
	return s.widthLimits(room).clamp(w)
}

// limitsAcross carries limits on one axis through the aspect ratio to the other.
func (s *sizer) limitsAcross(from axis, l limits) limits {
	l.least = s.box.across(from, l.least, s.frame)
	if l.most != unbounded {
		l.most = s.box.across(from, l.most, s.frame)
	}
	return l
}

// space returns what to lay the box out in, at the given width.
func (s *sizer) space(width float64) space {
	b := s.box
	l := s.heightLimitsAt(width)
	if h := s.heightOf(s.sizes.Height); h != auto {
		return b.exactSpace(width, l.clamp(h), true)
	}
	sp := space{width: width, height: auto, minHeight: l.least, maxHeight: l.most, base: auto}
	if l.least == s.frame.Vertical() {
		sp.minHeight = 0
	}
	return sp
}

// ratio returns the box's preferred width over its height, or 0.
func (b *Box) ratio() float64 {
	box := b.Style.Box
	if b.Kind == Replaced && b.rare.natural.ratio != 0 && (box.AspectRatio == 0 || box.PreferNaturalRatio) {
		return b.rare.natural.ratio
	}
	return box.AspectRatio
}

// across returns the size on the other axis that the aspect ratio gives.
//
// https://drafts.csswg.org/css-sizing-4/#aspect-ratio
func (b *Box) across(from axis, size float64, frame geom.Edges) float64 {
	factor := pick(from, 1/b.ratio(), b.ratio())
	if box := b.Style.Box; box.BorderBox && box.AspectRatio != 0 && !box.PreferNaturalRatio {
		return max(snap(size*factor), from.other().both(frame))
	}
	return snap((size-from.both(frame))*factor) + from.other().both(frame)
}

// fillsLine reports whether a block-level box with an auto width takes all the room there is.
func (b *Box) fillsLine() bool {
	return b.Kind != Replaced && b.Kind != Table && b.tag() != "button" && b.Parent.Legend() != b
}
