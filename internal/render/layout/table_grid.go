package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/style"
)

// A tableGrid is a table's cells in their slots.
//
// https://html.spec.whatwg.org/multipage/tables.html#forming-a-table
type tableGrid struct {
	sections []*Box // header first and footer last
	rows     []*Box
	cells    []tableCell
	columns  int
	styled   []*Box // the column box of each column, as far as there are any

	// What the last layout found, which holds for rows that have not changed since.
	asks     []column
	x        []span // of each column, in a row's coordinates
	rowWidth float64
	asked    bool
}

type tableCell struct {
	box           *Box
	rows, columns stretch
	ask           column
	need, fixed   float64 // the height of its content, and the one its style gives or else auto
	ascent        float64 // if it is aligned by its baseline
	drop          float64 // down to the baseline of its row
}

func (c tableCell) spansRows() bool { return c.rows.count() > 1 }

// The greatest spans that HTML allows.
const (
	widestCell  = 1000
	tallestCell = 65534
)

func spanOf(b *Box, attribute string, least, most int) int {
	switch b.tag() {
	case "td", "th", "col", "colgroup":
		return integer(b.Node, attribute, 1, least, most)
	}
	return 1
}

// slots returns a table's grid, which is kept until something in the table changes.
func (b *Box) slots() *tableGrid {
	if b.is(hasSlots) {
		return b.rare.table
	}
	if b.extra().table == nil {
		b.rare.table = &tableGrid{}
	}
	g := b.rare.table
	clear(g.rows)
	clear(g.cells)
	*g = tableGrid{rows: g.rows[:0], cells: g.cells[:0]}
	var header, footer *Box
	for _, child := range b.Children {
		switch display := child.Style.Box.Display; {
		case child.Kind == TableColumn:
			g.addColumn(child)
		case child.Kind != TableSection:
		case display == style.DisplayTableHeaderGroup && header == nil:
			header, g.sections = child, slices.Insert(g.sections, 0, child)
		case display == style.DisplayTableFooterGroup && footer == nil:
			footer = child
		default:
			g.sections = append(g.sections, child)
		}
	}
	if footer != nil {
		g.sections = append(g.sections, footer)
	}
	for _, section := range g.sections {
		g.addRows(section)
	}
	b.flags = b.flags&^hasWidths | hasSlots
	b.collapseBorders(g)
	return g
}

func (g *tableGrid) addColumn(b *Box) {
	before := len(g.styled)
	for _, child := range b.Children {
		if child.Kind == TableColumn {
			g.addColumn(child)
		}
	}
	if len(g.styled) == before && before < widestCell {
		g.styled = append(g.styled, slices.Repeat([]*Box{b}, spanOf(b, "span", 1, widestCell))...)
	}
}

func (g *tableGrid) addRows(section *Box) {
	end := len(g.rows) + len(section.Children)
	var busyUntil []int // the row at which each column is free again
	for _, row := range section.Children {
		y, x := len(g.rows), 0
		g.rows = append(g.rows, row)
		for _, cell := range row.Children {
			for x < len(busyUntil) && busyUntil[x] > y {
				x++
			}
			wide := min(spanOf(cell, "colspan", 1, widestCell), max(1, widestCell-x))
			c := tableCell{box: cell, rows: stretch{y, end}, columns: stretch{x, x + wide}}
			if down := spanOf(cell, "rowspan", 0, tallestCell); down > 0 {
				c.rows.to = min(end, y+down)
			}
			for ; x < c.columns.to; x++ {
				if x == len(busyUntil) {
					busyUntil = append(busyUntil, 0)
				}
				busyUntil[x] = max(busyUntil[x], c.rows.to)
			}
			g.cells, g.columns = append(g.cells, c), max(g.columns, x)
		}
	}
}

// collapseBorders settles which border shows on each side of each cell.
//
// Departure: a cell that spans several slots has one border along the whole of each side.
//
// https://drafts.csswg.org/css2/#border-conflict-resolution
func (b *Box) collapseBorders(g *tableGrid) {
	// Departure: a vast table keeps its cells' own borders, so that a few spans cannot use up memory.
	const mostSlots = 1 << 22
	if !b.Style.Inherited.BorderCollapse || len(g.rows)*g.columns > mostSlots {
		b.rare.collapsed = nil
		for _, c := range g.cells {
			if c.box.rare != nil {
				c.box.rare.collapsed = nil
			}
		}
		return
	}
	// Boxes bid for the edges of slots, from the inside out; a later bid has to be stronger.
	bids := newEdgeBids(len(g.rows), g.columns)
	across := stretch{0, g.columns}
	for _, c := range g.cells {
		bids.bid(c.box, c.rows, c.columns)
	}
	for y, row := range g.rows {
		bids.bid(row, stretch{y, y + 1}, across)
	}
	y := 0
	for _, section := range g.sections {
		bids.bid(section, stretch{y, y + len(section.Children)}, across)
		y += len(section.Children)
	}
	bids.bid(b, stretch{0, y}, across)

	for _, c := range g.cells {
		if c.box.extra().collapsed == nil {
			c.box.rare.collapsed = &style.Sides[style.Line]{}
		}
		*c.box.rare.collapsed = bids.around(c.rows, c.columns)
	}
	outer := bids.around(stretch{0, y}, across)
	width := func(l style.Line) style.Line { return style.Line{Width: l.Width, Style: style.LineNone} }
	b.rare.collapsed = &style.Sides[style.Line]{
		Top: width(outer.Top), Right: width(outer.Right), Bottom: width(outer.Bottom), Left: width(outer.Left),
	}
}

// edgeBids holds the strongest border so far above, and to the left of, each slot.
type edgeBids struct {
	stride      int
	above, left []edgeBid
}

type edgeBid struct {
	line  *style.Line
	owner *style.Style
}

func newEdgeBids(rows, columns int) edgeBids {
	size := (rows + 1) * (columns + 1)
	return edgeBids{columns + 1, make([]edgeBid, size), make([]edgeBid, size)}
}

// visit calls f for each slot edge around an area, with its side: 0 for the top, and on clockwise.
func (e edgeBids) visit(rows, columns stretch, f func(edge *edgeBid, side int)) {
	for x := columns.from; x < columns.to; x++ {
		f(&e.above[rows.from*e.stride+x], 0)
		f(&e.above[rows.to*e.stride+x], 2)
	}
	for y := rows.from; y < rows.to; y++ {
		f(&e.left[y*e.stride+columns.from], 3)
		f(&e.left[y*e.stride+columns.to], 1)
	}
}

func sidesOf(s *style.Sides[style.Line]) [4]*style.Line {
	return [4]*style.Line{&s.Top, &s.Right, &s.Bottom, &s.Left}
}

func (e edgeBids) bid(b *Box, rows, columns stretch) {
	lines := sidesOf(&b.Style.Border.Sides)
	e.visit(rows, columns, func(edge *edgeBid, side int) {
		if line := lines[side]; edge.line == nil || stronger(line, edge.line) {
			*edge = edgeBid{line, b.Style}
		}
	})
}

func (e edgeBids) around(rows, columns stretch) (won style.Sides[style.Line]) {
	lines := sidesOf(&won)
	e.visit(rows, columns, func(edge *edgeBid, side int) {
		if edge.line != nil && (lines[side].Style == "" || edge.line.Width > lines[side].Width) {
			*lines[side] = style.Line{Width: edge.line.Width, Style: edge.line.Style, Color: style.Color{NRGBA: edge.owner.Used(edge.line.Color)}}
		}
	})
	return won
}

func stronger(a, b *style.Line) bool {
	switch {
	case a.Style == style.LineHidden || b.Style == style.LineHidden:
		return b.Style != style.LineHidden
	case a.Width != b.Width || a.Style == b.Style:
		return a.Width > b.Width
	}
	weakestFirst := []style.LineStyle{
		style.LineInset, style.LineGroove, style.LineOutset, style.LineRidge,
		style.LineDotted, style.LineDashed, style.LineSolid, style.LineDouble,
	}
	return slices.Index(weakestFirst, a.Style) > slices.Index(weakestFirst, b.Style)
}
