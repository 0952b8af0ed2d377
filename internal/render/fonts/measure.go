package fonts

import (
	"iter"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/width"
)

// Cluster is what a reader takes for one character: a letter with its accents,
// an ideograph, or a whole emoji sequence. Text is never broken inside one.
type Cluster struct {
	Start, End int     // byte offsets in the text
	X          float64 // from the start of the text, kerning included
	Advance    float64
	kind       kind
}

// kind says where a cluster's advance and shape come from.
type kind uint8

const (
	embedded kind = iota
	invisible
	ideograph
	hangul
	emoji
	symbol
	letter
)

// fixedAdvances are in font units. They are those of the fonts to which Chromium
// usually falls back on Linux: Noto Sans CJK, Noto Color Emoji and DejaVu Sans.
//
// Departure: symbols and letters of other scripts all get one typical width.
var fixedAdvances = [...]float64{
	ideograph: unitsPerEm,
	hangul:    0.92 * unitsPerEm,
	emoji:     1.2477 * unitsPerEm,
	symbol:    1716,
	letter:    1229,
}

// Width returns how far text advances on one line. Tabs and line breaks take no
// room: they are the caller's business. Chromium rounds the width of each run
// of text in a page up to a sixty-fourth of a pixel; Width does not.
func (f Font) Width(text string) float64 {
	end := 0.0
	for cluster := range f.Clusters(text) {
		end = cluster.X + cluster.Advance
	}
	return end
}

// Clusters yields the clusters of text from left to right, each in its place.
func (f Font) Clusters(text string) iter.Seq[Cluster] {
	return func(yield func(Cluster) bool) {
		if text == "" {
			return
		}
		face, scale := f.face(), f.scale()
		var pen float64 // in font units, whose sums are exact
		var previous rune
		for start := 0; start < len(text); {
			end, first, kind := face.next(text, start)
			advance := fixedAdvances[kind]
			if kind == embedded {
				advance = float64(face.glyph(first).advance)
				if previous != 0 {
					pen += float64(face.kern(previous, first))
				}
				previous = first
			} else {
				previous = 0
			}
			// The conversions forbid fused multiply-adds, which would differ among processors.
			if !yield(Cluster{start, end, float64(pen * scale), float64(advance * scale), kind}) {
				return
			}
			pen += advance
			start = end
		}
	}
}

// next finds the cluster that begins at text[start].
func (f *face) next(text string, start int) (end int, first rune, _ kind) {
	if b := text[start]; b >= ' ' && b < asciiEnd && (start+1 == len(text) || text[start+1] < utf8.RuneSelf) {
		return start + 1, rune(b), embedded
	}
	clusters := graphemes.FromString(text[start:])
	clusters.Next()
	cluster := clusters.Value()
	first, _ = utf8.DecodeRuneInString(cluster)
	return start + len(cluster), first, f.classify(cluster, first)
}

func (f *face) classify(cluster string, first rune) kind {
	eastAsian := width.LookupRune(first).Kind()
	wide := eastAsian == width.EastAsianWide || eastAsian == width.EastAsianFullwidth
	switch {
	case first >= 0x1f000 && first <= 0x1faff,
		first >= 0x2300 && first <= 0x2bff && wide,
		first >= 0x23e9 && first <= 0x23fa, // the media buttons, which only emoji fonts have
		strings.ContainsAny(cluster, "\ufe0f\u20e3"):
		return emoji
	case wide && unicode.Is(unicode.Hangul, first):
		return hangul
	case wide:
		return ideograph
	case unicode.In(first, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me):
		return invisible
	case f.glyph(first).index != 0:
		return embedded
	case unicode.IsSymbol(first):
		return symbol
	}
	return letter
}

// FallbackExtent returns the ascent and descent of the fonts that text needs
// besides f, or zeros if it needs none. With line-height: normal, a line grows
// to hold them, which is why Chinese lines are taller than Latin ones.
func (f Font) FallbackExtent(text string) (ascent, descent float64) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return 0, 0
	}
	for cluster := range f.Clusters(text) {
		switch cluster.kind {
		case ideograph, hangul:
			return math.Round(1.16 * f.em()), math.Round(0.288 * f.em()) // none is taller
		case emoji, symbol, letter:
			ascent, descent = math.Round(0.928*f.em()), math.Round(0.24*f.em())
		}
	}
	return ascent, descent
}
