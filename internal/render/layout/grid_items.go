package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// https://drafts.csswg.org/css-grid/#min-size-auto
func (g *gridder) demandOf(item *gridItem, a axis) demand {
	n, ax := g.needOf(item, a), &g.axes[a]
	d := demand{tracks: item.tracks[a], widths: n.widths, ascent: n.ascent, minimum: n.floor}
	d.flexible = ax.any(d.tracks, (*track).flexible)
	switch {
	case n.exact:
		d.minimum = d.least
	case n.automatic && (d.tracks.count() == 1 || !d.flexible) && ax.any(d.tracks, (*track).autoMin):
		most := ax.gaps(d.tracks)
		for i := d.tracks.from; i < d.tracks.to; i++ {
			most += ax.list[i].limit
		}
		d.minimum = clamp(d.least, n.floor, most)
	}
	return d
}

func (g *gridder) needOf(item *gridItem, a axis) *need {
	b, n := item.box, &item.needs[a]
	if a == horizontal {
		if n.known && !g.rowsKnown {
			return n
		}
		*n = g.widthNeed(item)
	} else {
		width := g.axes[horizontal].cover(item.tracks[horizontal]).size()
		if n.known && item.width == width {
			return n
		}
		*n, item.width, item.settled = g.heightNeed(b, width), width, false
	}
	sizes := b.Style.Size
	preferred := pick(a, &sizes.Width, &sizes.Height)
	n.known, n.exact = true, !preferred.IsAuto() && preferred.Kind != style.Relative
	n.automatic = pick(a, &sizes.MinWidth, &sizes.MinHeight).IsAuto() && !b.Scrolls()
	return n
}

func (g *gridder) widthNeed(item *gridItem) need {
	s, margin := g.intrinsicSizer(item.box, auto)
	n := need{widths: g.contributionIn(item.box, auto), floor: s.widthLimits(0).least + margin.Horizontal()}
	if g.rowsKnown && g.followsRows(*item) {
		s.block.Height = g.axes[vertical].cover(item.tracks[vertical]).size()
		height := s.height()
		if height == auto {
			height = s.heightLimits().clamp(s.block.Height - margin.Vertical())
		}
		width := s.widthAt(height, 0, false) + margin.Horizontal()
		n.widths = widths{width, width}
	}
	return n
}

func (g *gridder) heightNeed(b *Box, areaWidth float64) need {
	s := g.sizer(b, geom.Size{Width: areaWidth, Height: auto})
	width := g.itemWidth(&s, s.height())
	height := g.heightIn(b, s.space(width)) + b.Margin.Vertical()
	n := need{widths: widths{height, height}, floor: s.heightLimits().least + b.Margin.Vertical()}
	if g.alignment(b, vertical) == style.AlignBaseline {
		n.ascent = height - b.Margin.Bottom
		if m := g.measurement(b, width); m.baseline != auto {
			n.ascent = b.Margin.Top + m.baseline
		}
	}
	return n
}

func (g *gridder) alignment(b *Box, a axis) style.Align {
	self, items := b.Style.Flex, g.box.Style.Flex
	return selfAlignment(pick(a, self.JustifySelf, self.AlignSelf), pick(a, items.JustifyItems, items.AlignItems))
}

// https://drafts.csswg.org/css-grid/#grid-item-sizing
func (g *gridder) stretches(b *Box, a axis) bool {
	if !pick(a, b.Style.Size.Width, b.Style.Size.Height).IsAuto() || b.hasAutoMargin(a) {
		return false
	}
	align := g.alignment(b, a)
	return align == style.AlignStretch || align == style.AlignNormal &&
		(b.Kind != Replaced || b.rare.natural.control) && (a == horizontal || b.ratio() == 0 || b.Style.Size.Width.IsAuto())
}

func (g *gridder) itemWidth(s *sizer, height float64) float64 {
	return s.widthAt(height, s.block.Width-s.box.Margin.Horizontal(), g.stretches(s.box, horizontal))
}

// placeBoxes lays each item out in its area.
func (g *gridder) placeBoxes(width float64) {
	frame, ascents := g.box.frame(), map[int]float64{}
	var first *gridItem
	for i := range g.items {
		item := &g.items[i]
		b, area := item.box, g.area(item.tracks, width).Translate(geom.Point{X: frame.Left, Y: frame.Top})
		if !item.settled || item.area != area.Size() {
			g.layoutItem(item, area.Size())
		}
		b.at = area.Origin().Add(item.offset)
		if b.Style.Box.Position == style.PositionSticky {
			b.extra().static.area = area
		}
		if row := item.tracks[vertical].from; g.alignment(b, vertical) == style.AlignBaseline {
			ascents[row] = max(ascents[row], item.offset.Y+b.firstBaseline())
		}
		if first == nil || item.precedes(first) {
			first = item
		}
	}
	for i := 0; i < len(g.items) && len(ascents) > 0; i++ {
		if b := g.items[i].box; g.alignment(b, vertical) == style.AlignBaseline {
			b.at.Y += ascents[g.items[i].tracks[vertical].from] - b.Margin.Top - b.firstBaseline()
		}
	}
	if first != nil {
		g.box.baseline.add(first.box.at.Y + first.box.firstBaseline())
	}
}

func (g *gridder) layoutItem(item *gridItem, area geom.Size) {
	b := item.box
	s := g.sizer(b, area)
	if g.stretches(b, vertical) {
		height := s.heightLimits().clamp(area.Height - b.Margin.Vertical())
		g.layout(b, b.exactSpace(g.itemWidth(&s, height), height, true))
	} else {
		g.layout(b, s.space(g.itemWidth(&s, s.height())))
	}
	item.settled, item.area = true, area
	item.offset = geom.Point{X: g.offset(b, horizontal, area.Width-b.Width), Y: g.offset(b, vertical, area.Height-b.Height)}
	b.place(g.box, 0, 0, area)
}

// offset returns where an item's border box starts in its area, which is larger by spare.
func (g *gridder) offset(b *Box, a axis, spare float64) float64 {
	spare -= a.both(b.Margin)
	align := g.alignment(b, a)
	share := selfShare(align)
	if a == horizontal && g.box.Style.Text.RightToLeft && align != style.AlignLeft && align != style.AlignRight {
		share = 1 - share
	}
	if b.shareAutoMargins(a, max(0, spare)) {
		share = 0
	}
	return snap(spare*share) + pick(a, b.Margin.Left, b.Margin.Top)
}
