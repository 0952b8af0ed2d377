package editor

import (
	"sort"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

const tabColumns = 4

// row is one row on the screen: a line, a piece of a wrapped line, or a piece of a note.
type row struct {
	line     int
	from, to int
	indent   float64 // of a wrapped line's later pieces
	first    bool
	note     string
}

// layoutKey is everything that the rows depend on.
type layoutKey struct {
	buffer       *Buffer
	version      int
	width, scale float64
	note         Note
}

// layOut wraps the text to the view's width, unless that is already done.
func (v *View) layOut() {
	key := layoutKey{v.Buffer, v.Buffer.version, v.text.W, v.ui.Scale(), v.note}
	if key == v.laidOut {
		return
	}
	if key.buffer != v.laidOut.buffer || key.version != v.laidOut.version {
		v.classes = classify(v.Buffer.text, v.Language)
	}
	v.laidOut, v.rows, v.column = key, v.rows[:0], v.ui.Width("0", ui.Code)
	for line := 1; line <= len(v.Buffer.starts); line++ {
		v.wrap(line)
		if v.note.Text != "" && line == min(v.note.Line, len(v.Buffer.starts)) {
			_, end := v.Buffer.Line(line)
			for _, text := range v.ui.Wrap(v.note.Text, ui.Small.Strong(), v.text.W) {
				v.rows = append(v.rows, row{line: line, from: end, to: end, note: text + " "})
			}
		}
	}
}

func (v *View) wrap(line int) {
	text := v.Buffer.text
	from, end := v.Buffer.Line(line)
	indent := min(v.width(indentOf(text[from:end]))+2*v.column, v.text.W/2)
	for r := (row{line: line, first: true}); ; r = (row{line: line, indent: indent}) {
		r.from, r.to = from, v.reach(from, end, v.text.W-r.indent, 1)
		if r.to < end {
			r.to = from + ui.BreakBefore(text[from:end], r.to-from)
			if r.to < end && text[r.to] == ' ' {
				r.to++
			}
		}
		v.rows = append(v.rows, r)
		if from = r.to; from >= end {
			return
		}
	}
}

// reach walks from one offset towards another, and stops at the first character of which more
// than the given share lies beyond width.
func (v *View) reach(from, to int, width, share float64) int {
	for x := 0.0; from < to; {
		next, advance := v.character(from)
		if x+advance*share > width {
			break
		}
		from, x = next, x+advance
	}
	return from
}

// character measures the character at offset, and finds its end.
func (v *View) character(offset int) (next int, advance float64) {
	text := v.Buffer.text
	if text[offset] == '\t' {
		return offset + 1, tabColumns * v.column
	}
	if text[offset] < 0x80 && (offset+1 == len(text) || text[offset+1] < 0x80) {
		return offset + 1, v.column
	}
	next = v.Buffer.after(offset)
	return next, v.ui.Width(text[offset:next], ui.Code)
}

func (v *View) width(indent string) float64 {
	return float64(len(indent)+strings.Count(indent, "\t")*(tabColumns-1)) * v.column
}

// xOf is how far into its row an offset lies.
func (v *View) xOf(r row, offset int) float64 {
	x := r.indent
	for at := r.from; at < min(offset, r.to); {
		next, advance := v.character(at)
		at, x = next, x+advance
	}
	return x
}

// rowOf is the index of the row that holds offset.
func (v *View) rowOf(offset int) int {
	i := sort.Search(len(v.rows), func(i int) bool { return v.rows[i].from > offset }) - 1
	for v.rows[i].note != "" {
		i--
	}
	return i
}

// offsetIn is the offset nearest to x in the row with the given index.
func (v *View) offsetIn(index int, x float64) int {
	switch {
	case index < 0:
		return 0
	case index >= len(v.rows):
		return len(v.Buffer.text)
	}
	r := v.rows[index]
	offset := v.reach(r.from, r.to, x-r.indent, 0.5)
	if _, end := v.Buffer.Line(r.line); offset == r.to && offset < end {
		return v.Buffer.before(offset) // the end of a wrapped row is the start of the next
	}
	return offset
}

// rowsAway is the offset n rows below the caret, in the column that a run of such moves began in.
func (v *View) rowsAway(n int) int {
	if v.ui == nil {
		return v.Buffer.caret
	}
	v.layOut()
	index := v.rowOf(v.Buffer.caret)
	if v.goalAt != v.Buffer.caret {
		v.goalX = v.xOf(v.rows[index], v.Buffer.caret)
	}
	for index += n; n > 0 && index < len(v.rows) && v.rows[index].note != ""; {
		index++
	}
	v.goalAt = v.offsetIn(index, v.goalX)
	return v.goalAt
}

func (v *View) rowsInView() int { return max(1, int(v.text.H/ui.Code.LineHeight())-1) }
