package layout

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A face is a font with its measures.
type face struct {
	fonts.Font
	fonts.Metrics
}

func (t *Tree) face(s *style.Style) *face {
	f := t.faces[s.Font]
	if f == nil {
		if t.faces == nil || len(t.faces) >= cacheSize {
			t.faces = map[*style.Font]*face{}
		}
		font := FontOf(s)
		f = &face{font, font.Metrics()}
		t.faces[s.Font] = f
	}
	return f
}

// An extent is how far something reaches above and below a baseline.
type extent struct{ ascent, descent float64 }

func (e extent) height() float64 { return e.ascent + e.descent }

// extent returns what an inline box with this face and style takes up on a line.
//
// https://drafts.csswg.org/css2/#leading
func (f *face) extent(s *style.Style) extent {
	height := f.LineHeight
	if !s.Text.LineHeight.IsAuto() {
		height = snap(s.Text.LineHeight.Px)
	}
	ascent := f.Ascent + math.Floor(snap((height-f.Ascent-f.Descent)/2))
	return extent{ascent, height - ascent}
}

// text is the content of a Text or Marker box.
type text struct {
	source string
	shown  string           // with white space collapsed and text-transform applied
	grown  *strings.Builder // holds shown once it has been added to
	face   *face            // nil until words reach the end of shown
	words  []word
}

// change sets the text. If that only adds to a long one, the words up to the offset that it returns are kept.
func (x *text) change(source string, s *style.Text) (kept int32) {
	old, shown := x.shown, transform(collapse(source, s.WhiteSpace), s.Transform)
	x.source, x.face = source, nil
	if len(x.words) < runLength || !strings.HasPrefix(shown, old) {
		x.shown, x.grown, x.words = shown, nil, x.words[:0]
		return 0
	}
	// The fragments that are kept point into the old text, and must not keep every version of it alive.
	if x.grown == nil {
		x.grown = &strings.Builder{}
	}
	x.grown.WriteString(shown[x.grown.Len():])
	x.shown = x.grown.String()
	count := len(x.words) - 2 // the last may go on, and may even have been cut off in its first cluster
	for count > 0 && !x.startsAfresh(count) {
		count--
	}
	x.words = x.words[:max(0, count)]
	return x.measured()
}

// startsAfresh reports whether word i comes out the same whatever is before it.
func (x *text) startsAfresh(i int) bool {
	before := x.words[i-1]
	first, _ := utf8.DecodeRuneInString(x.shown[before.end:])
	return before.ink < before.end || standsAlone(first)
}

// measured returns the offset at which the words end.
func (x *text) measured() int32 {
	if len(x.words) == 0 {
		return 0
	}
	return x.words[len(x.words)-1].end
}

// A word runs from one place where a line may break to the next.
type word struct {
	ink, end     int32   // offsets in shown: of the spaces that follow it, and of the next word
	width, space float64 // of the part before ink, and of the rest
	ending       ending
}

type ending uint8

const (
	mayBreak ending = iota
	newline         // the word is a preserved line break, and nothing else
	tab             // or a preserved tab
)

// prepare splits a text box into words and measures them, unless that has been done.
func (t *Tree) prepare(b *Box) *text {
	x, s := b.text, b.Style.Text
	if x.face != nil {
		return x
	}
	x.face = t.face(b.Style)
	from := x.measured()
	start, w, rest := from, word{ink: from}, x.shown[from:]
	var pen float64
	var previous, beforeThat rune
	for cluster := range x.face.Clusters(rest) {
		r, _ := utf8.DecodeRuneInString(rest[cluster.Start:])
		if w.end > start && (w.ending != mayBreak || r == '\n' || r == '\t' || breaksBetween(beforeThat, previous, r, s)) {
			if w.ink < w.end && w.ending == mayBreak { // kerning against a space goes with the space
				w.space, pen = w.space+cluster.X-pen, cluster.X
			}
			x.words, start = append(x.words, w), w.end
			w = word{ink: start}
		}
		advance := cluster.X + cluster.Advance - pen + s.LetterSpacing
		pen, w.end = cluster.X+cluster.Advance, from+int32(cluster.End)
		switch {
		case r == '\n' || r == '\r':
			w.ending = newline
		case r == '\t':
			w.ending = tab
		case r == ' ' && s.WhiteSpace != style.WhiteSpaceBreakSpaces:
			// Kerning against the space stays with the word when the space is trimmed.
			own := cluster.Advance + s.LetterSpacing
			w.width, w.space = w.width+advance-own, w.space+own+s.WordSpacing
		default:
			w.width, w.ink = w.width+advance, w.end
			if r == ' ' || r == '\u00a0' {
				w.width += s.WordSpacing
			}
		}
		beforeThat, previous = previous, r
	}
	if w.end > start {
		x.words = append(x.words, w)
	}
	return x
}

func collapses(mode style.WhiteSpace) bool {
	return mode == style.WhiteSpaceCollapse || mode == style.WhiteSpacePreserveBreaks
}

// collapse turns each run of white space into one space, or into its line breaks if those are kept.
//
// https://drafts.csswg.org/css-text/#white-space-phase-1
func collapse(source string, mode style.WhiteSpace) string {
	if !collapses(mode) || !strings.ContainsAny(source, "\t\n\r") && !strings.Contains(source, "  ") {
		return source
	}
	out := make([]byte, 0, len(source))
	for i := range len(source) {
		c, last := source[i], byte(0)
		if len(out) > 0 {
			last = out[len(out)-1]
		}
		switch {
		case c == '\n' && mode == style.WhiteSpacePreserveBreaks:
			if last == ' ' {
				out = out[:len(out)-1]
			}
			out = append(out, c)
		case c != ' ' && c != '\t' && c != '\n' && c != '\r':
			out = append(out, c)
		case last != ' ' && last != '\n':
			out = append(out, ' ')
		}
	}
	return string(out)
}

func transform(s string, how style.TextTransform) string {
	switch how {
	case style.TextTransformUppercase:
		return strings.ToUpper(strings.ReplaceAll(s, "ß", "SS"))
	case style.TextTransformLowercase:
		return strings.ToLower(s)
	case style.TextTransformCapitalize:
		inWord := false
		return strings.Map(func(r rune) rune {
			first := !inWord
			inWord = unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || inWord && (r == '\'' || r == '’')
			if first {
				return unicode.ToTitle(r)
			}
			return r
		}, s)
	}
	return s
}

// fitting returns the longest start of s that is at most room wide, but no less than
// one cluster, and its width.
func (x *text) fitting(s string, spacing, room float64) (end int, width float64) {
	count := 0.0
	for cluster := range x.face.Clusters(s) {
		count++
		next := cluster.X + cluster.Advance + count*spacing
		if next > room && end > 0 {
			break
		}
		end, width = cluster.End, next
	}
	return end, width
}
