package display

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// Text returns what can be read in the picture, on one line, in the order that it was painted.
// Text that is wholly transparent is left out, and text that something is painted over is not.
func (l *List) Text() string {
	var text strings.Builder
	var last placedRun
	for _, run := range l.runs(geom.Identity()) {
		if last.Text != nil && !run.continues(last) {
			text.WriteByte(' ')
		}
		text.WriteString(run.String)
		last = run
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

type placedRun struct {
	*Text
	matrix geom.Matrix
}

func (d *Drawing) runs(matrix geom.Matrix) (runs []placedRun) {
	var groups []int
	for i := range d.Items {
		switch item := &d.Items[i]; {
		case item.Op == Transform:
			matrix = *item.Matrix
		case item.Op == BeginGroup:
			groups = append(groups, len(runs))
		case item.Op == EndGroup:
			if item.Color.A == 0 {
				runs = runs[:groups[len(groups)-1]]
			}
			groups = groups[:len(groups)-1]
		case item.Op == Fill && item.Text != nil && item.Text.String != "":
			if n := len(runs); n > 0 && runs[n-1].shadows(item.Text, matrix) {
				runs[n-1].Text = item.Text
			} else {
				runs = append(runs, placedRun{item.Text, matrix})
			}
		}
	}
	return runs
}

// shadows reports whether a run is only the shadow of the next.
func (r placedRun) shadows(next *Text, matrix geom.Matrix) bool {
	offset := next.Origin.Sub(r.Origin)
	return r.String == next.String && r.matrix == matrix && math.Abs(offset.Y) < r.Font.Size/2 && math.Abs(offset.X) < r.width()/2
}

func (r placedRun) width() float64 {
	return r.Font.Width(r.String) + r.LetterSpacing*float64(utf8.RuneCountInString(r.String)) + r.WordSpacing*float64(strings.Count(r.String, " "))
}

// continues reports whether a run follows another with no space: it touches it, or the line broke where there was none.
func (r placedRun) continues(last placedRun) bool {
	start, lastStart := r.matrix.Apply(r.Origin), last.matrix.Apply(last.Origin)
	if math.Abs(start.Y-lastStart.Y) < last.Font.Size/2 {
		end := last.matrix.Apply(last.Origin.Add(geom.Point{X: last.width()}))
		return math.Abs(start.X-end.X) < last.Font.Size/8
	}
	before, _ := utf8.DecodeLastRuneInString(last.String)
	after, _ := utf8.DecodeRuneInString(r.String)
	return before == '-' && !strings.HasSuffix(" "+last.String, " -") || isUnspaced(before) && isUnspaced(after)
}

// isUnspaced reports whether a character is of a script that is written without spaces, or is its punctuation.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || r >= '、' && r <= '〟' || r >= '！' && r <= '？'
}
