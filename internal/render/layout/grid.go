package layout

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

type gridItem struct {
	box    *Box
	tracks [2]stretch
	placed [2]bool
}

func (item *gridItem) precedes(other *gridItem) bool {
	return cmp.Or(item.tracks[vertical].from-other.tracks[vertical].from, item.tracks[horizontal].from-other.tracks[horizontal].from) < 0
}

// gridder lays out one grid container. Its sizes are those of the content box.
//
// https://drafts.csswg.org/css-grid/#layout-algorithm
type gridder struct {
	*Tree
	box       *Box
	items     []gridItem
	axes      [2]gridAxis
	rowsKnown bool
}

// gridLayout is what a grid container keeps for those who ask afterwards.
type gridLayout struct {
	axes [2]gridAxis
}

// newGridder places the items. room is what automatic repetitions fill.
func (t *Tree) newGridder(b *Box, room geom.Size) *gridder {
	g := &gridder{Tree: t, box: b, items: make([]gridItem, 0, len(b.Children))}
	for _, child := range b.Children {
		if child.placement != outOfFlow {
			g.items = append(g.items, gridItem{box: child})
		}
	}
	for _, a := range [...]axis{horizontal, vertical} {
		size := pick(a, room.Width, room.Height)
		gap := resolve(pick(a, b.Style.Flex.ColumnGap, b.Style.Flex.RowGap), max(0, size))
		g.axes[a] = gridAxis{template: newTemplate(b.Style.Grid, a, size, gap), gap: gap}
	}
	g.placeItems()
	return g
}

func (t *Tree) layoutGrid(b *Box, sp space) float64 {
	frame, flex := b.frame(), b.Style.Flex
	width, height := max(0, sp.width-frame.Horizontal()), auto
	if sp.height != auto {
		height = max(0, sp.height-frame.Vertical())
	}
	g := t.newGridder(b, geom.Size{Width: width, Height: height})
	columns, rows := &g.axes[horizontal], &g.axes[vertical]
	g.sizeTracks(horizontal, width)
	columns.align(flex.JustifyContent, width)
	content := g.sizeTracks(vertical, height)
	if height == auto {
		// Limits on the height, and percentages of it, call for a second round.
		height = sp.heightFor(content+frame.Vertical()) - frame.Vertical()
		if height != content || g.hasPercentRows() {
			rows.gap = resolve(flex.RowGap, height)
			g.sizeTracks(vertical, height)
		}
	}
	rows.align(flex.AlignContent, height)
	if slices.ContainsFunc(g.items, g.followsRows) {
		g.rowsKnown = true
		g.sizeTracks(horizontal, width)
		columns.align(flex.JustifyContent, width)
	}
	b.extra().grid = &gridLayout{g.axes}
	g.placeBoxes(width)
	area := geom.Rect{X: frame.Left, Y: frame.Top, Width: width, Height: height}
	for _, child := range b.Children {
		if child.placement == outOfFlow {
			child.setStatic(b, area, geom.Point{X: selfShare(g.alignment(child, horizontal)), Y: selfShare(g.alignment(child, vertical))})
		}
	}
	return content + frame.Vertical()
}

func (t *Tree) gridWidths(b *Box) widths {
	g := t.newGridder(b, geom.Size{Width: auto, Height: auto})
	return widths{g.sizeTracks(horizontal, noRoom), g.sizeTracks(horizontal, auto)}
}

// followsRows reports whether an item's width comes from the height of its area.
func (g *gridder) followsRows(item gridItem) bool {
	b := item.box
	return b.ratio() != 0 && b.Style.Size.Width.IsAuto() && (g.stretches(b, vertical) || b.Style.Size.Height.Kind == style.Relative)
}

func (g *gridder) hasPercentRows() bool {
	for i := range g.axes[vertical].list {
		if sizing := g.sizing(vertical, i); sizing.Min.Kind == style.Relative || sizing.Max.Kind == style.Relative {
			return true
		}
	}
	return g.box.Style.Flex.RowGap.Kind == style.Relative
}

// sizing returns the sizing function of a track, explicit or implicit.
func (g *gridder) sizing(a axis, index int) style.Track {
	ax, implicit := &g.axes[a], pick(a, g.box.Style.Grid.AutoColumns, g.box.Style.Grid.AutoRows)
	index -= ax.leading
	if index >= len(ax.tracks) {
		return implicit[(index-len(ax.tracks))%len(implicit)]
	} else if index >= 0 {
		return ax.tracks[index]
	}
	return implicit[(index%len(implicit)+len(implicit))%len(implicit)]
}

// noRoom asks sizeTracks for the min-content size, where auto asks for the max-content size.
const noRoom = -2.0

// sizeTracks returns the tracks' total size.
//
// https://drafts.csswg.org/css-grid/#algo-track-sizing
func (g *gridder) sizeTracks(a axis, room float64) float64 {
	ax := &g.axes[a]
	ax.list = make([]track, g.trackCount(a))
	for i := range ax.list {
		ax.list[i] = newTrack(g.sizing(a, i), max(room, auto))
	}
	g.collapseEmpty(a)
	demands := make([]demand, 0, len(g.items))
	for i := range g.items {
		item := &g.items[i]
		if ax.any(item.tracks[a], func(t *track) bool { return t.intrinsicMin() || t.intrinsicMax() || t.flexible() && room == auto }) {
			demands = append(demands, g.demandOf(item, a))
		}
	}
	if a == vertical {
		g.makeRoomForBaselines(demands)
	}
	ax.fitContents(demands)
	if room != noRoom {
		ax.maximize(room)
		ax.expandFlexible(room, demands)
	}
	align := pick(a, g.box.Style.Flex.JustifyContent, g.box.Style.Flex.AlignContent)
	if room >= 0 && (align == style.AlignNormal || align == style.AlignStretch) {
		ax.stretchAuto(room)
	}
	return ax.total(ax.all())
}

// makeRoomForBaselines adds what aligning by baselines will move each item down by.
func (g *gridder) makeRoomForBaselines(demands []demand) {
	ascents := make([]float64, len(g.axes[vertical].list))
	for _, d := range demands {
		ascents[d.tracks.from] = max(ascents[d.tracks.from], d.ascent)
	}
	for i := range demands {
		d := &demands[i]
		drop := when(d.ascent > 0, ascents[d.tracks.from]-d.ascent)
		d.minimum, d.widths = d.minimum+drop, d.plus(drop)
	}
}

func (g *gridder) collapseEmpty(a axis) {
	ax := &g.axes[a]
	if ax.fitted.count() == 0 {
		return
	}
	used := make([]bool, len(ax.list))
	for _, item := range g.items {
		for i := item.tracks[a].from; i < item.tracks[a].to; i++ {
			used[i] = true
		}
	}
	for i := ax.leading + ax.fitted.from; i < ax.leading+ax.fitted.to; i++ {
		if !used[i] {
			ax.list[i] = track{collapsed: true}
		}
	}
}

// https://drafts.csswg.org/css-grid/#min-size-auto
func (g *gridder) demandOf(item *gridItem, a axis) demand {
	b, ax, d := item.box, &g.axes[a], demand{tracks: item.tracks[a]}
	var floor float64 // what its own least size asks for
	if a == horizontal {
		s, margin := g.intrinsicSizer(b, auto)
		d.widths, floor = g.contributionIn(b, auto), s.widthLimits(0).least+margin.Horizontal()
		if g.rowsKnown && g.followsRows(*item) {
			s.block.Height = g.axes[vertical].cover(item.tracks[vertical]).size()
			height := s.height()
			if height == auto {
				height = s.heightLimits().clamp(s.block.Height - margin.Vertical())
			}
			width := s.widthAt(height, 0, false) + margin.Horizontal()
			d.widths = widths{width, width}
		}
	} else {
		s := g.sizer(b, geom.Size{Width: g.axes[horizontal].cover(item.tracks[horizontal]).size(), Height: auto})
		height := g.heightIn(b, s.space(g.itemWidth(&s, s.height()))) + b.Margin.Vertical()
		if g.alignment(b, vertical) == style.AlignBaseline {
			m := g.measurement(b, g.itemWidth(&s, s.height()))
			if d.ascent = b.Margin.Top + m.baseline; m.baseline == auto {
				d.ascent = height - b.Margin.Bottom
			}
		}
		d.widths, floor = widths{height, height}, s.heightLimits().least+b.Margin.Vertical()
	}
	sizes := b.Style.Size
	preferred := pick(a, sizes.Width, sizes.Height)
	switch {
	case !preferred.IsAuto() && preferred.Kind != style.Relative:
		d.minimum = d.least
	case !pick(a, sizes.MinWidth, sizes.MinHeight).IsAuto(), b.Scrolls(),
		!ax.any(d.tracks, func(t *track) bool { return t.min == style.Auto }),
		d.tracks.count() > 1 && ax.any(d.tracks, (*track).flexible):
		d.minimum = floor
	default:
		most := ax.gaps(d.tracks)
		for _, t := range ax.list[d.tracks.from:d.tracks.to] {
			most += t.limit
		}
		d.minimum = clamp(d.least, floor, most)
	}
	return d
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
		b, area := item.box, g.box.rare.grid.area(item.tracks, width, g.box).Translate(geom.Point{X: frame.Left, Y: frame.Top})
		s := g.sizer(b, area.Size())
		if g.stretches(b, vertical) {
			height := s.heightLimits().clamp(area.Height - b.Margin.Vertical())
			g.layout(b, b.exactSpace(g.itemWidth(&s, height), height, true))
		} else {
			g.layout(b, s.space(g.itemWidth(&s, s.height())))
		}
		x, y := g.offset(b, horizontal, area.Width-b.Width), g.offset(b, vertical, area.Height-b.Height)
		b.place(g.box, area.X+x, area.Y+y, area.Size())
		if b.Style.Box.Position == style.PositionSticky {
			b.extra().static.area = area
		}
		if row := item.tracks[vertical].from; g.alignment(b, vertical) == style.AlignBaseline {
			ascents[row] = max(ascents[row], y+b.firstBaseline())
		}
		if first == nil || item.precedes(first) {
			first = item
		}
	}
	for _, item := range g.items {
		if b := item.box; len(ascents) > 0 && g.alignment(b, vertical) == style.AlignBaseline {
			b.at.Y += ascents[item.tracks[vertical].from] - b.Margin.Top - b.firstBaseline()
		}
	}
	if first != nil {
		g.box.baseline.add(first.box.at.Y + first.box.firstBaseline())
	}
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

// area returns a range of cells, from the corner of container's content box, whose width is given.
func (l *gridLayout) area(tracks [2]stretch, width float64, container *Box) geom.Rect {
	x, y := l.axes[horizontal].cover(tracks[horizontal]), l.axes[vertical].cover(tracks[vertical])
	if container.Style.Text.RightToLeft {
		x = span{width - x.end, width - x.start}
	}
	return geom.Rect{X: x.start, Y: y.start, Width: x.size(), Height: y.size()}
}

// gridAreaOf narrows a grid container's padding box to the lines that an out-of-flow box names.
//
// https://drafts.csswg.org/css-grid/#abspos-items
func (b *Box) gridAreaOf(box *Box, padding geom.Rect) geom.Rect {
	content, edges := b.ContentRect(), [2]span{{padding.X, padding.Right()}, {padding.Y, padding.Bottom()}}
	for _, a := range [...]axis{horizontal, vertical} {
		ax, origin := &b.rare.grid.axes[a], pick(a, content.X, content.Y)
		start, end := gridLines(box.Style.Grid, a)
		tracks, placed := ax.resolve(start, end)
		from, to := tracks.from+ax.leading, tracks.to+ax.leading
		if placed && (start != style.GridLine{}) && from >= 0 && from < len(ax.list) {
			edges[a].start = origin + ax.list[from].start
		}
		if placed && (end != style.GridLine{}) && to > 0 && to <= len(ax.list) {
			edges[a].end = origin + ax.cover(stretch{to - 1, to}).end
		}
	}
	return geom.Rect{X: edges[0].start, Y: edges[1].start, Width: edges[0].size(), Height: edges[1].size()}
}

// Tracks returns the sizes of a grid container's columns and rows.
func (b *Box) Tracks() (columns, rows []float64) {
	if b.rare == nil || b.rare.grid == nil {
		return nil, nil
	}
	sizes := func(a axis) (list []float64) {
		for _, t := range b.rare.grid.axes[a].list {
			list = append(list, t.size)
		}
		return list
	}
	return sizes(horizontal), sizes(vertical)
}
