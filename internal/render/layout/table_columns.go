package layout

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A column is what the cells of one table column ask for.
//
// https://drafts.csswg.org/css-tables/#computing-column-measures
type column struct {
	widths
	percent float64
	fixed   bool // a length was asked for
	unused  bool // no cell starts in it, so it takes no spacing
}

func (b *Box) spacing() geom.Size {
	if b.Style.Inherited.BorderCollapse {
		return geom.Size{}
	}
	return geom.Size{Width: snap(b.Style.Inherited.BorderSpacingX), Height: snap(b.Style.Inherited.BorderSpacingY)}
}

func (b *Box) hasFixedLayout() bool {
	return b.Style.Box.TableLayoutFixed && !b.Style.Size.Width.IsAuto()
}

// ask returns what a cell or a column box asks of its columns.
func (t *Tree) ask(b *Box, withContent bool) column {
	s, _ := t.intrinsicSizer(b, auto)
	var c column
	if withContent {
		l, w := s.widthLimits(0), s.contentWidths()
		c.widths = widths{l.clamp(w.least), l.clamp(w.most)}
	}
	if width := s.length(horizontal, s.sizes.Width); width != auto {
		c.most, c.fixed = max(c.least, s.widthLimits(0).clamp(width)), true
	} else if s.sizes.Width.Kind == style.Relative {
		c.percent = s.sizes.Width.Percent
	}
	return c
}

func (c *column) join(o column) {
	switch {
	case o.fixed && !c.fixed:
		c.most = o.most
	case o.fixed == c.fixed:
		c.most = max(c.most, o.most)
	}
	c.least, c.percent, c.fixed = max(c.least, o.least), max(c.percent, o.percent), c.fixed || o.fixed
	c.most, c.unused = max(c.most, c.least), false
}

// A tally is what the cells of some rows ask for.
type tally struct {
	columns []column
	wide    []tableCell // those that span columns, which are left until the end
}

func (t tally) clone() tally { return tally{slices.Clone(t.columns), slices.Clip(t.wide)} }

// tallyCells goes on from the tally before the first run of rows that has changed.
func (t *Tree) tallyCells(table *Box, fixed bool) tally {
	g := table.slots()
	from := g.settledRows(table)
	if from == 0 {
		g.tallies = append(g.tallies[:0], t.tallyColumnBoxes(g, fixed))
	}
	g.tallies = g.tallies[:from/runLength+1]
	sum := g.tallies[from/runLength].clone()
	cells := g.cells[g.firstCell(from):]
	for y := from; y < len(g.rows); y++ {
		if y > from && y%runLength == 0 {
			g.tallies = append(g.tallies, sum.clone())
		}
		row := g.rows[y]
		for i := range row.Children {
			if y >= g.asked || row.is(dirty) {
				cells[i].ask = t.ask(cells[i].box, !fixed)
			}
			sum.add(&cells[i], fixed)
		}
		cells = cells[len(row.Children):]
	}
	g.asked = len(g.rows)
	return sum
}

func (t *Tree) tallyColumnBoxes(g *tableGrid, fixed bool) tally {
	columns := make([]column, g.columns)
	for i := range columns {
		columns[i].unused = !fixed
		if i < len(g.styled) && !g.styled[i].Style.Size.Width.IsAuto() {
			columns[i].join(t.ask(g.styled[i], false))
		}
	}
	return tally{columns: columns}
}

func (t *tally) add(cell *tableCell, fixed bool) {
	switch c := &t.columns[cell.columns.from]; {
	case fixed && (cell.rows.from > 0 || c.fixed || c.percent > 0):
	case cell.columns.count() > 1:
		t.wide, c.unused = append(t.wide, *cell), false
	default:
		c.join(cell.ask)
	}
}

func (t *Tree) measureColumns(table *Box) []column {
	fixed := table.hasFixedLayout()
	sum := t.tallyCells(table, fixed)
	columns, wide := sum.columns, slices.Clone(sum.wide)
	slices.SortStableFunc(wide, func(a, b tableCell) int { return cmp.Compare(a.columns.count(), b.columns.count()) })
	for _, cell := range wide {
		spread(cell.ask, columns[cell.columns.from:cell.columns.to], table.spacing().Width, fixed)
	}
	left := 100.0
	for i := range columns {
		c := &columns[i]
		c.percent = min(c.percent, left)
		left -= c.percent
		if fixed {
			c.least = c.most
		}
	}
	table.slots().asks = columns
	return columns
}

func usedColumns(columns []column) (n float64) {
	for _, c := range columns {
		if !c.unused {
			n++
		}
	}
	return n
}

// spread shares what a cell asks for among the columns that it spans.
func spread(cell column, columns []column, spacing float64, fixedLayout bool) {
	cell.widths = cell.plus(-spacing * (usedColumns(columns) - 1))
	if fixedLayout {
		n := float64(len(columns))
		for i := range columns {
			columns[i].join(column{widths: widths{most: snap(cell.most / n)}, percent: cell.percent / n, fixed: cell.fixed})
		}
		return
	}
	var count, widest float64 // of the columns that have no percentage yet
	for _, c := range columns {
		if cell.percent -= c.percent; c.percent == 0 && !c.unused {
			count, widest = count+1, widest+c.most
		}
	}
	for i := range columns {
		if c := &columns[i]; c.percent == 0 && !c.unused && cell.percent > 0 {
			c.percent = cell.percent / count
			if widest > 0 {
				c.percent = cell.percent * c.most / widest
			}
		}
	}
	for i, least := range shareWidth(columns, cell.least) {
		columns[i].least = max(columns[i].least, least)
		columns[i].most = max(columns[i].most, least)
	}
	for i, most := range shareWidth(columns, cell.most) {
		if c := &columns[i]; !c.fixed || cell.fixed {
			c.most = max(c.most, most)
		}
	}
}

// tableWidths returns the intrinsic widths of a table's content box.
func (t *Tree) tableWidths(table *Box) widths {
	columns := t.measureColumns(table)
	var w widths
	var percent, others, implied float64
	for _, c := range columns {
		w = widths{w.least + c.least, w.most + c.most}
		if percent += c.percent; c.percent > 0 {
			implied = max(implied, c.most*100/c.percent)
		} else {
			others += c.most
		}
	}
	// The table has to be wide enough for every percentage to hold.
	if percent > 0 && others > 0 {
		implied = max(implied, min(1e6, others*100/max(100-percent, 1e-9)))
	}
	w.most = max(w.most, snap(implied))
	if len(columns) > 0 {
		w = w.plus(table.spacing().Width * (usedColumns(columns) + 1))
	}
	_, border, padding := table.edges(0)
	for _, child := range table.Children {
		if child.isCaption() {
			w.least = max(w.least, t.contribution(child).least-border.Add(padding).Horizontal())
		}
	}
	return w
}

// shareWidth gives each column its width. It goes through ever wider guesses, and
// lands between the two that total lies between.
//
// https://drafts.csswg.org/css-tables/#width-distribution-algorithm
func shareWidth(columns []column, total float64) []float64 {
	guess := func(c column, round int) float64 {
		switch {
		case c.percent > 0 && round >= 1:
			return max(c.least, snap(total*c.percent/100))
		case c.fixed && round >= 2, round >= 3:
			return c.most
		}
		return c.least
	}
	shares, weights := make([]float64, len(columns)), make([]float64, len(columns))
	for round := range 4 {
		sum := 0.0
		for i, c := range columns {
			weights[i] = guess(c, round) - shares[i]
			sum += shares[i] + weights[i]
		}
		if sum >= total && round > 0 {
			return shareOut(shares, weights, total)
		}
		for i := range shares {
			shares[i] += weights[i]
		}
	}
	// What is over goes to the first of these kinds of column that there are any of.
	for _, weigh := range [...]func(column) float64{
		func(c column) float64 { return when(!c.fixed && c.percent == 0, c.most) },
		func(c column) float64 { return when(!c.fixed && c.percent == 0 && !c.unused, 1) },
		func(c column) float64 { return when(c.percent == 0, c.most) },
		func(c column) float64 { return c.percent },
		func(c column) float64 { return when(!c.unused, 1) },
	} {
		for i, c := range columns {
			weights[i] = weigh(c)
		}
		if sumOf(weights) > 0 {
			break
		}
	}
	return shareOut(shares, weights, total)
}

func sumOf(list []float64) (sum float64) {
	for _, x := range list {
		sum += x
	}
	return sum
}

// shareOut brings the sum of sizes up to total, in proportion to weights.
func shareOut(sizes, weights []float64, total float64) []float64 {
	extra, all, last := total-sumOf(sizes), sumOf(weights), -1
	if extra <= 0 {
		return sizes
	}
	for i, weight := range weights {
		if weight > 0 {
			sizes[i], last = sizes[i]+snap(extra*weight/all), i
		}
	}
	if last >= 0 {
		sizes[last] += total - sumOf(sizes)
	}
	return sizes
}
