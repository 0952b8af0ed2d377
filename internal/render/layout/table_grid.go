package layout

import (
	"slices"
	"sort"

	"github.com/frameloop/frameloop/internal/render/style"
)

// A tableGrid is a table's cells in their slots.
//
// https://html.spec.whatwg.org/multipage/tables.html#forming-a-table
type tableGrid struct {
	sections  []*Box // header first and footer last
	rows      []*Box
	cells     []tableCell
	columns   int
	styled    []*Box // the column box of each column, as far as there are any
	spansRows bool   // some cell does
	bids      edgeBids

	// What the last layout found, which holds for rows that have not changed since.
	asks            []column
	tallies         []tally // before each run of rows
	x               []span  // of each column, in a row's coordinates
	rowWidth        float64
	heights         []float64
	fixed           []bool    // the row, or a cell in it, asks for a height
	ascents         []float64 // of each row's baseline
	above           []float64 // the sum of the heights before each row
	stretched       bool      // the rows are taller than they ask to be
	asked, measured int       // for how many rows it has found what they ask of columns, and their heights
}

// settledRows returns how many leading rows nothing has touched since the last layout, in whole runs.
func (g *tableGrid) settledRows(table *Box) int {
	if table.changedFrom == changedItself || g.spansRows || g.stretched || len(g.styled) > 0 {
		return 0
	}
	count := 0
	for _, section := range g.sections {
		count += min(max(0, int(section.changedFrom)), len(section.Children))
		if section.changedFrom != unchanged {
			break
		}
	}
	count = min(count, g.measured) - 1 // the last may share a border with a row that has changed
	return max(0, count-count%runLength)
}

// firstCell returns the index of the first cell that starts in a row or after it.
func (g *tableGrid) firstCell(row int) int {
	return sort.Search(len(g.cells), func(i int) bool { return g.cells[i].rows.from >= row })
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
		b.rare.table = &tableGrid{above: []float64{0}}
	}
	g := b.rare.table
	kept, columns := g.settledRows(b), g.columns
	if sections := g.sections; !slices.Equal(g.findParts(b), sections) || len(g.styled) > 0 {
		kept = 0
	}
	if g.fillSlots(kept); kept > 0 && g.columns != columns {
		kept = 0
		g.fillSlots(kept)
	}
	b.flags = b.flags&^hasWidths | hasSlots
	b.collapseBorders(g, kept)
	return g
}

// findParts lists the table's columns and its sections, and returns the sections.
func (g *tableGrid) findParts(table *Box) []*Box {
	g.sections, g.styled = nil, nil
	var header, footer *Box
	for _, child := range table.Children {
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
	return g.sections
}

// fillSlots places the cells of all but the first kept rows, and counts the columns that those take.
func (g *tableGrid) fillSlots(kept int) {
	g.cells = slices.Delete(g.cells, g.firstCell(kept), len(g.cells))
	g.rows = slices.Delete(g.rows, kept, len(g.rows))
	g.columns, g.spansRows, g.asked, g.measured = 0, false, min(g.asked, kept), kept
	for _, section := range g.sections {
		skipped := min(kept, len(section.Children))
		g.addRows(section.Children[skipped:])
		kept -= skipped
	}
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

// addRows adds the rows with which a section ends.
func (g *tableGrid) addRows(rows []*Box) {
	end := len(g.rows) + len(rows)
	var busyUntil []int // the row at which each column is free again
	for _, row := range rows {
		y, x := len(g.rows), 0
		g.rows = append(g.rows, row)
		for _, cell := range row.Children {
			for x < len(busyUntil) && busyUntil[x] > y {
				x++
			}
			wide := min(spanOf(cell, "colspan", 1, widestCell), max(1, widestCell-x))
			c := tableCell{box: cell, rows: stretch{y, end}, columns: stretch{x, x + wide}}
			down := spanOf(cell, "rowspan", 0, tallestCell)
			if down > 0 {
				c.rows.to = min(end, y+down)
			}
			g.spansRows = g.spansRows || down != 1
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
