package layout

import (
	"slices"

	"github.com/frameloop/frameloop/internal/render/style"
)

// collapseBorders settles which border shows on each side of each cell, but for those in the first kept rows.
//
// Departure: a cell that spans several slots has one border along the whole of each side.
//
// https://drafts.csswg.org/css2/#border-conflict-resolution
func (b *Box) collapseBorders(g *tableGrid, kept int) {
	// Departure: a vast table keeps its cells' own borders, so that a few spans cannot use up memory.
	const mostSlots = 1 << 22
	collapses := b.Style.Inherited.BorderCollapse && len(g.rows)*g.columns <= mostSlots
	if collapses != (b.rare.collapsed != nil) {
		kept, g.asked, g.measured = 0, 0, 0
	}
	if !collapses {
		b.rare.collapsed, g.bids = nil, edgeBids{}
		for _, c := range g.cells[g.firstCell(kept):] {
			if c.box.rare != nil {
				c.box.rare.collapsed = nil
			}
		}
		return
	}
	// Boxes bid for the edges of slots, from the inside out; a later bid has to be stronger.
	g.bids.reopen(kept, len(g.rows), g.columns)
	bids, across := g.bids, stretch{0, g.columns}
	first := max(0, kept-1) // the last row that is kept bids for the edge below it
	for _, c := range g.cells[g.firstCell(first):] {
		bids.bid(c.box, c.rows, c.columns)
	}
	for y := first; y < len(g.rows); y++ {
		bids.bid(g.rows[y], stretch{y, y + 1}, across)
	}
	y := 0
	for _, section := range g.sections {
		bids.bid(section, stretch{y, y + len(section.Children)}, across)
		y += len(section.Children)
	}
	bids.bid(b, stretch{0, y}, across)

	for _, c := range g.cells[g.firstCell(kept):] {
		if c.box.extra().collapsed == nil {
			c.box.rare.collapsed = &style.Sides[style.Line]{}
		}
		*c.box.rare.collapsed = bids.around(c.rows, c.columns)
	}
	bids.from = 0
	outer := bids.around(stretch{0, y}, across)
	width := func(l style.Line) style.Line { return style.Line{Width: l.Width, Style: style.LineNone} }
	b.rare.collapsed = &style.Sides[style.Line]{
		Top: width(outer.Top), Right: width(outer.Right), Bottom: width(outer.Bottom), Left: width(outer.Left),
	}
}

// edgeBids holds the strongest border so far above, and to the left of, each slot.
type edgeBids struct {
	stride      int
	from        int // the sides of the rows before this one are not visited
	above, left []edgeBid
}

type edgeBid struct {
	line  *style.Line
	owner *style.Style
}

// reopen drops the bids for the rows from one on, and makes room for those of a table of the given size.
func (e *edgeBids) reopen(from, rows, columns int) {
	e.stride, e.from = columns+1, from
	kept, size := from*e.stride, (rows+1)*e.stride
	e.above, e.left = resized(e.above[:kept], size), resized(e.left[:kept], size)
}

// visit calls f for each slot edge around an area, with its side: 0 for the top, and on clockwise.
func (e edgeBids) visit(rows, columns stretch, f func(edge *edgeBid, side int)) {
	for x := columns.from; x < columns.to; x++ {
		f(&e.above[rows.from*e.stride+x], 0)
		f(&e.above[rows.to*e.stride+x], 2)
	}
	for y := max(rows.from, e.from); y < rows.to; y++ {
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
