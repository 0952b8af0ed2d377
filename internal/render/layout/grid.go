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

	// What the last layout found. It holds while the box and the width of its area stay the same.
	settled bool
	needs   [2]need
	width   float64 // of the area that needs[vertical] is for
	area    geom.Size
	offset  geom.Point
}

// A need is the part of a demand that comes from the item alone.
type need struct {
	widths
	floor            float64 // what its least size asks for
	ascent           float64
	automatic, exact bool // its minimum follows from its tracks, or is its own size
	known            bool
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
	room      geom.Size
	items     []gridItem
	axes      [2]gridAxis
	hasRatios bool
	demands   []demand
	rowsKnown bool
}

// newGridder places the items. room is what automatic repetitions fill.
func (t *Tree) newGridder(b *Box, room geom.Size) *gridder {
	g := &gridder{Tree: t, box: b, room: room, items: make([]gridItem, 0, len(b.Children))}
	for _, child := range b.Children {
		if child.isItem() {
			g.items, g.hasRatios = append(g.items, gridItem{box: child}), g.hasRatios || child.ratio() != 0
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

// gridderFor keeps the last layout's gridder, unless the items may have other places now.
func (t *Tree) gridderFor(b *Box, room geom.Size) *gridder {
	g := b.extra().grid
	if !b.is(hasSlots) || g.room != room || g.rowsKnown {
		b.rare.grid = t.newGridder(b, room)
		b.flags |= hasSlots
		return b.rare.grid
	}
	g.axes[vertical].gap = resolve(b.Style.Flex.RowGap, max(0, room.Height))
	for i := range g.items {
		if item := &g.items[i]; item.box.is(dirty) {
			item.settled, item.needs, g.hasRatios = false, [2]need{}, g.hasRatios || item.box.ratio() != 0
		}
	}
	return g
}

func (t *Tree) layoutGrid(b *Box, sp space) float64 {
	frame, flex := b.frame(), b.Style.Flex
	width, height := max(0, sp.width-frame.Horizontal()), auto
	if sp.height != auto {
		height = max(0, sp.height-frame.Vertical())
	}
	g := t.gridderFor(b, geom.Size{Width: width, Height: height})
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
	if g.hasRatios && slices.ContainsFunc(g.items, g.followsRows) {
		g.rowsKnown = true
		g.sizeTracks(horizontal, width)
		columns.align(flex.JustifyContent, width)
	}
	b.forgetPlaces(0)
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
	if ax.list == nil {
		ax.list = make([]track, g.trackCount(a))
	}
	for i := range ax.list {
		ax.list[i] = newTrack(g.sizing(a, i), max(room, auto))
	}
	g.collapseEmpty(a)
	demands := g.demands[:0]
	for i := range g.items {
		item := &g.items[i]
		if ax.any(item.tracks[a], func(t *track) bool { return t.intrinsicMin() || t.intrinsicMax() || t.flexible() && room == auto }) {
			demands = append(demands, g.demandOf(item, a))
		}
	}
	if a == vertical {
		g.makeRoomForBaselines(demands)
	}
	g.demands = demands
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

// area returns a range of cells, from the corner of the content box, whose width is given.
func (g *gridder) area(tracks [2]stretch, width float64) geom.Rect {
	x, y := g.axes[horizontal].cover(tracks[horizontal]), g.axes[vertical].cover(tracks[vertical])
	if g.box.Style.Text.RightToLeft {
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
