package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/render/style"
)

// A grid has at most this many tracks, and no line number or span may be above farthestLine.
//
// https://drafts.csswg.org/css-grid/#overlarge-grids
const (
	// Departure: Chromium allows larger grids.
	mostTracks   = 100_000
	farthestLine = 1000
)

// A template is the explicit grid on one axis.
type template struct {
	tracks []style.Track
	count  int              // tracks that only grid-template-areas asks for count too
	names  map[string][]int // the lines of each name, in order
	fitted stretch          // the tracks that auto-fit removes if they stay empty
}

// stretch is a range of tracks.
type stretch struct{ from, to int }

func (s stretch) count() int { return s.to - s.from }

// newTemplate writes out an automatic repetition to fill room, which may be auto.
func newTemplate(grid *style.Grid, a axis, room, gap float64) template {
	list := pick(a, &grid.Columns, &grid.Rows)
	t := template{tracks: list.Tracks}
	if repeated := list.Tracks[list.RepeatFrom:list.RepeatTo]; len(repeated) > 0 {
		times := repetitions(list, room, gap)
		t.tracks = slices.Concat(list.Tracks[:list.RepeatFrom], slices.Repeat(repeated, times), list.Tracks[list.RepeatTo:])
		if list.AutoFit {
			t.fitted = stretch{list.RepeatFrom, list.RepeatFrom + times*len(repeated)}
		}
	}
	t.count = len(t.tracks)
	for i, track := range t.tracks {
		t.name(i, track.Names...)
	}
	t.name(t.count, list.EndNames...)
	t.nameAreas(grid.Areas, a)
	return t
}

// https://drafts.csswg.org/css-grid/#auto-repeat
func repetitions(list *style.TrackList, room, gap float64) int {
	if room == auto {
		return 1
	}
	var fixed, repeated float64
	for i, track := range list.Tracks {
		size := max(resolve(track.Min, room), resolve(track.Max, room))
		if i >= list.RepeatFrom && i < list.RepeatTo {
			repeated += max(size, 1) + gap
		} else {
			fixed += size + gap
		}
	}
	return int(clamp(math.Floor((room+gap-fixed)/repeated), 1, farthestLine))
}

func (t *template) name(line int, names ...string) {
	for _, name := range names {
		if t.names == nil {
			t.names = map[string][]int{}
		}
		if i, found := slices.BinarySearch(t.names[name], line); !found {
			t.names[name] = slices.Insert(t.names[name], i, line)
		}
	}
}

func (t *template) nameAreas(areas [][]string, a axis) {
	for y, row := range areas {
		for x, name := range row {
			line := pick(a, x, y)
			t.count = max(t.count, line+1)
			if name == "" {
				continue
			}
			if (x == 0 || row[x-1] != name) && (y == 0 || areas[y-1][x] != name) {
				t.name(line, name+"-start")
			}
			if (x == len(row)-1 || row[x+1] != name) && (y == len(areas)-1 || areas[y+1][x] != name) {
				t.name(line+1, name+"-end")
			}
		}
	}
}

// search returns the nth line after from, or before it if n is negative, that has the
// given name. Every line has the empty name, and implicit lines have all names.
func (t *template) search(from, n int, name string) int {
	n = min(max(n, -farthestLine), farthestLine)
	if name == "" {
		return from + n
	}
	lines := t.names[name]
	i, found := slices.BinarySearch(lines, from)
	if n < 0 {
		if i+n >= 0 {
			return lines[i+n]
		}
		return min(from, 0) + i + n
	}
	if found {
		i++
	}
	if i+n <= len(lines) {
		return lines[i+n-1]
	}
	return max(from, t.count) + i + n - len(lines)
}

func isLine(l style.GridLine) bool { return !l.Span && l != style.GridLine{} }

// line returns the index of a line, from the start of the explicit grid. edge is "-start" or "-end".
//
// https://drafts.csswg.org/css-grid/#line-placement
func (t *template) line(l style.GridLine, edge string) int {
	if l.Number == 0 && !strings.HasSuffix(l.Name, edge) {
		if lines := t.names[l.Name+edge]; len(lines) > 0 {
			return lines[0]
		}
	}
	if l.Number < 0 {
		return t.search(t.count+1, l.Number, l.Name)
	}
	return t.search(-1, max(1, l.Number), l.Name)
}

// resolve returns the tracks that an item covers. If it is not placed, only their count matters.
func (t *template) resolve(start, end style.GridLine) (tracks stretch, placed bool) {
	switch {
	case isLine(start) && isLine(end):
		from, to := t.line(start, "-start"), t.line(end, "-end")
		return stretch{min(from, to), max(from, to, min(from, to)+1)}, true
	case isLine(start):
		from := t.line(start, "-start")
		return stretch{from, t.search(from, max(1, end.Number), end.Name)}, true
	case isLine(end):
		to := t.line(end, "-end")
		return stretch{t.search(to, -max(1, start.Number), start.Name), to}, true
	case !start.Span:
		start = end
	}
	if start.Name != "" {
		return stretch{0, 1}, false
	}
	return stretch{0, min(max(1, start.Number), farthestLine)}, false
}

func gridLines(grid *style.Grid, a axis) (start, end style.GridLine) {
	return pick(a, grid.ColumnStart, grid.RowStart), pick(a, grid.ColumnEnd, grid.RowEnd)
}

// placer puts items in the cells of a grid. Its rows are columns if grid-auto-flow says so.
//
// https://drafts.csswg.org/css-grid/#auto-placement-algo
type placer struct {
	along, down axis
	taken       [][]stretch // for each row, in order
}

// placeItems settles each item's tracks, counted from the first implicit one.
func (g *gridder) placeItems() {
	for _, a := range [...]axis{horizontal, vertical} {
		ax := &g.axes[a]
		for i := range g.items {
			item := &g.items[i]
			item.tracks[a], item.placed[a] = ax.resolve(gridLines(item.box.Style.Grid, a))
			ax.leading = max(ax.leading, -item.tracks[a].from)
		}
		for i := range g.items {
			if item := &g.items[i]; item.placed[a] {
				item.tracks[a].from += ax.leading
				item.tracks[a].to += ax.leading
			}
		}
	}
	p, dense := placer{along: horizontal, down: vertical}, g.box.Style.Grid.Dense
	if g.box.Style.Grid.FlowColumn {
		p.along, p.down = vertical, horizontal
	}
	for i := range g.items {
		if item := &g.items[i]; item.placed[p.along] && item.placed[p.down] {
			p.occupy(item)
		}
	}
	p.placeInRows(g.items, dense)
	p.placeFreely(g.items, g.trackCount(p.along), dense)
}

func (g *gridder) trackCount(a axis) int {
	count := g.axes[a].leading + g.axes[a].count
	for i := range g.items {
		count = max(count, g.items[i].tracks[a].to)
	}
	return count
}

func (s stretch) at(from int) stretch { return stretch{from, from + s.count()} }

func (p *placer) placeInRows(items []gridItem, dense bool) {
	cursors := map[int]int{}
	for i := range items {
		if item := &items[i]; item.placed[p.down] && !item.placed[p.along] {
			rows, columns := item.tracks[p.down], &item.tracks[p.along]
			*columns = p.firstFree(rows, columns.at(cursors[rows.from]))
			if p.occupy(item); !dense {
				cursors[rows.from] = columns.to
			}
		}
	}
}

func (p *placer) placeFreely(items []gridItem, width int, dense bool) {
	var row, column, full int
	for i := range items {
		item := &items[i]
		if item.placed[p.down] {
			continue
		}
		rows, columns := &item.tracks[p.down], &item.tracks[p.along]
		if dense {
			for full < len(p.taken) && len(p.taken[full]) == 1 && p.taken[full][0].count() == width {
				full++
			}
			row, column = full, 0
		}
		if item.placed[p.along] && columns.from < column {
			row++
		}
		for ; row < mostTracks; row, column = row+1, 0 {
			if item.placed[p.along] {
				column = columns.from
			}
			if free := p.firstFree(rows.at(row), columns.at(column)); free.to <= width && (!item.placed[p.along] || free == *columns) {
				*columns = free
				break
			}
		}
		*rows, column = rows.at(row), columns.to
		p.occupy(item)
	}
}

// firstFree moves columns along until they are free in all of rows.
func (p *placer) firstFree(rows, columns stretch) stretch {
	for row := rows.from; row < min(rows.to, len(p.taken)) && columns.from < mostTracks; row++ {
		for _, taken := range p.taken[row] {
			if taken.from < columns.to && taken.to > columns.from {
				columns, row = columns.at(taken.to), rows.from-1
				break
			}
		}
	}
	return columns
}

func (p *placer) occupy(item *gridItem) {
	rows, columns := item.tracks[p.down], item.tracks[p.along]
	for len(p.taken) < rows.to {
		p.taken = append(p.taken, nil)
	}
	for row := rows.from; row < rows.to; row++ {
		// The new stretch swallows those that it touches.
		taken, merged, first := p.taken[row], columns, 0
		for first < len(taken) && taken[first].to < merged.from {
			first++
		}
		last := first
		for ; last < len(taken) && taken[last].from <= merged.to; last++ {
			merged = stretch{min(merged.from, taken[last].from), max(merged.to, taken[last].to)}
		}
		p.taken[row] = slices.Replace(taken, first, last, merged)
	}
}
