package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// tabler lays out one table.
//
// https://drafts.csswg.org/css-tables/#table-layout-algorithm
type tabler struct {
	*Tree
	*tableGrid
	box     *Box
	spacing geom.Size
	width   float64 // of a row
	same    bool    // the columns are where they were
	from    int     // the rows before this one are left as they are
}

func (t *Tree) layoutTable(b *Box, sp space) float64 {
	frame := b.frame()
	tb := tabler{Tree: t, tableGrid: b.slots(), box: b, spacing: b.spacing()}
	if len(tb.cells) == 0 {
		tb.spacing = geom.Size{}
	}
	b.forgetPlaces(0)
	tb.placeColumns(sp.width - frame.Horizontal())
	if tb.same {
		tb.from = tb.settledRows(b)
	}
	tb.measureRows()
	rest := frame.Vertical() + tb.spacing.Height*float64(len(tb.rows)+1)
	natural := rest + tb.above[len(tb.rows)]
	height := max(natural, sp.heightFor(natural))
	if tb.stretched = height > natural; tb.stretched {
		tb.from = 0
		tb.growRows(stretch{0, len(tb.rows)}, height-rest)
		tb.sumHeights()
	}

	above := tb.placeCaptions(false, 0)
	tb.placeRows(frame.Left+tb.spacing.Width, above+frame.Top+tb.spacing.Height)
	tb.placeColumnBoxes(geom.Point{X: frame.Left + tb.spacing.Width, Y: above + frame.Top + tb.spacing.Height}, height-frame.Vertical()-2*tb.spacing.Height)
	total := tb.placeCaptions(true, above+height)
	b.rare.captions = geom.Edges{Top: above, Bottom: total - above - height}
	b.changedFrom, tb.measured = unchanged, len(tb.rows)
	return total
}

func (tb *tabler) placeColumns(room float64) {
	tb.widthsOf(tb.box)
	columns, before := tb.asks, tb.x
	tb.x = nil
	tb.width = max(0, room-2*tb.spacing.Width)
	x := 0.0
	for i, width := range shareWidth(columns, tb.width-tb.spacing.Width*(usedColumns(columns)-1)) {
		if i > 0 && !columns[i].unused {
			x += tb.spacing.Width
		}
		tb.x = append(tb.x, span{x, x + width})
		x += width
	}
	tb.same, tb.rowWidth = before != nil && slices.Equal(before, tb.x) && tb.rowWidth == tb.width, tb.width
}

// across returns the part of a row that a range of columns takes.
func (tb *tabler) across(columns stretch) span {
	s := span{tb.x[columns.from].start, tb.x[columns.to-1].end}
	if tb.box.Style.Text.RightToLeft {
		return span{tb.width - s.end, tb.width - s.start}
	}
	return s
}

func (b *Box) onRowBaseline() bool {
	align := b.Style.Box.VerticalAlign
	return align != style.VerticalAlignTop && align != style.VerticalAlignMiddle && align != style.VerticalAlignBottom
}

// resized returns list with zeros after it, up to the given length.
func resized[T any](list []T, length int) []T { return append(list, make([]T, length-len(list))...) }

func (tb *tabler) measureRows() {
	count, cells := len(tb.rows), tb.cells[tb.firstCell(tb.from):]
	tb.heights, tb.ascents = resized(tb.heights[:tb.from], count), resized(tb.ascents[:tb.from], count)
	tb.fixed = resized(tb.fixed[:tb.from], count)
	for y := tb.from; y < count; y++ {
		height := tb.rows[y].Style.Size.Height
		tb.heights[y], tb.fixed[y] = max(0, resolve(height, 0)), !height.IsAuto()
	}
	for i := range cells {
		c := &cells[i]
		y := c.rows.from
		if tb.changed(y) {
			tb.measureCell(c)
		}
		tb.ascents[y] = max(tb.ascents[y], c.ascent)
	}
	for i := range cells {
		c := &cells[i]
		y := c.rows.from
		c.drop = when(c.ascent > 0, tb.ascents[y]-c.ascent)
		if c.rows.count() == 1 {
			tb.heights[y], tb.fixed[y] = max(tb.heights[y], c.need+c.drop, c.fixed), tb.fixed[y] || c.fixed != auto
		}
	}
	for _, c := range cells {
		if c.spansRows() {
			tb.growRows(c.rows, max(c.need+c.drop, c.fixed)-tb.spacing.Height*float64(c.rows.count()-1))
		}
	}
	tb.sumHeights()
}

func (tb *tabler) sumHeights() {
	tb.above = tb.above[:tb.from+1]
	for y, height := range tb.heights[tb.from:] {
		tb.above = append(tb.above, tb.above[tb.from+y]+height)
	}
}

// offset returns how far below the top of one row that of a later one is.
func (tb *tabler) offset(rows stretch) float64 {
	return tb.above[rows.to] - tb.above[rows.from] + tb.spacing.Height*float64(rows.count())
}

func (tb *tabler) changed(y int) bool { return !tb.same || y >= tb.measured || tb.rows[y].is(dirty) }

func (tb *tabler) measureCell(c *tableCell) {
	s := tb.sizer(c.box, geom.Size{Width: tb.width, Height: auto})
	m := tb.measurement(c.box, tb.across(c.columns).size())
	c.need, c.fixed, c.ascent = m.height, s.height(), when(c.box.onRowBaseline(), max(0, m.baseline))
}

// growRows makes a range of rows total at least the given height. Rows that ask for no
// height grow before those that do, and those of a body before a header's or a footer's.
func (tb *tabler) growRows(rows stretch, total float64) {
	heights := tb.heights[rows.from:rows.to]
	if total <= sumOf(heights) {
		return
	}
	weights := make([]float64, len(heights))
	inBody := func(y int) bool { return tb.rows[y].Parent.Style.Box.Display == style.DisplayTableRowGroup }
	for _, weigh := range [...]func(y int) float64{
		func(y int) float64 { return when(inBody(y) && !tb.fixed[y], tb.heights[y]) },
		func(y int) float64 { return when(inBody(y) && !tb.fixed[y], 1) },
		func(y int) float64 { return tb.heights[y] },
		func(int) float64 { return 1 },
	} {
		for i := range heights {
			weights[i] = weigh(rows.from + i)
		}
		if sumOf(weights) > 0 {
			break
		}
	}
	shareOut(heights, weights, total)
}

func (tb *tabler) placeRows(x, y float64) {
	cells, first := tb.cells[tb.firstCell(tb.from):], 0
	block := geom.Size{Width: tb.width, Height: auto}
	for _, section := range tb.sections {
		from, end := max(first, tb.from), first+len(section.Children)
		section.place(tb.box, x, y+tb.offset(stretch{0, first}), block)
		for index := from; index < end; index++ {
			row := tb.rows[index]
			row.place(section, 0, tb.offset(stretch{first, index}), block)
			tb.placeCells(index, cells[:len(row.Children)])
			cells = cells[len(row.Children):]
		}
		tb.finishPart(section, max(0, tb.offset(stretch{first, end})-tb.spacing.Height), from-first)
		section.changedFrom, first = unchanged, end
	}
	if len(tb.rows) > 0 {
		tb.box.baseline.add(y + tb.firstBaseline(tb.rows[0]))
	}
}

func (tb *tabler) placeCells(y int, cells []tableCell) {
	if row := tb.rows[y]; tb.changed(y) || row.Height != tb.heights[y] || slices.ContainsFunc(cells, tableCell.spansRows) {
		for i := range cells {
			tb.placeCell(&cells[i], row)
		}
		tb.finishPart(row, tb.heights[y], 0)
	}
}

func (tb *tabler) placeCell(c *tableCell, row *Box) {
	across := tb.across(c.columns)
	height := tb.offset(c.rows) - tb.spacing.Height
	definite := c.box.Style.Size.Height.Kind == style.Fixed || !tb.box.Style.Size.Height.IsAuto()
	sp := c.box.exactSpace(across.size(), height, definite)
	sp.drop = c.drop
	tb.layout(c.box, sp)
	c.box.place(row, across.start, 0, geom.Size{Width: tb.width, Height: auto})
}

func (tb *tabler) firstBaseline(row *Box) float64 {
	if tb.ascents[0] > 0 {
		return tb.ascents[0]
	}
	if len(row.Children) > 0 {
		return row.Children[0].ContentRect().Bottom()
	}
	return 0
}

// finishPart ends the layout of a row or a section, which the table does for them.
// Its children before from have stayed where they were.
func (tb *tabler) finishPart(b *Box, height float64, from int) {
	b.Width, b.Height = tb.width, height
	b.flags &^= dirty | hasOverflow
	b.forgetPlaces(from)
	tb.finish(b)
}

// placeColumnBoxes lays each <col> and <colgroup> over its columns.
func (tb *tabler) placeColumnBoxes(origin geom.Point, height float64) {
	var place func(b, container *Box, from int) int
	place = func(b, container *Box, from int) (to int) {
		for to = from; to < len(tb.styled) && (tb.styled[to] == b || tb.styled[to].Parent == b); {
			to++
		}
		x := span{}
		if from < min(to, len(tb.x)) {
			x = tb.across(stretch{from, min(to, len(tb.x))})
		}
		b.Container, b.Width, b.Height = container, x.size(), height
		b.at = origin.Add(geom.Point{X: x.start})
		if container != tb.box {
			b.at = b.at.Sub(container.at)
		}
		b.flags &^= hasOverflow
		b.forgetPlaces(0)
		for _, child := range b.Children {
			from = place(child, b, from)
		}
		return to
	}
	next := 0
	for _, child := range tb.box.Children {
		if child.Kind == TableColumn {
			next = place(child, tb.box, next)
		}
	}
}

// placeCaptions stacks the captions of one side from y, and returns where they end.
func (tb *tabler) placeCaptions(bottom bool, y float64) float64 {
	f := flow{Tree: tb.Tree, box: tb.box, inner: geom.Size{Width: tb.box.Width, Height: auto}}
	for _, child := range tb.box.Children {
		if child.isCaption() && child.Style.Inherited.CaptionBottom == bottom {
			f.layout(child, f.blockSpace(child, 0, f.inner.Width))
			child.place(tb.box, child.Margin.Left, y+child.Margin.Top, f.inner)
			y += child.Height + child.Margin.Vertical()
		}
	}
	return y
}
