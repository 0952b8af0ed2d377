package intl

import (
	"math"
	"sort"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// https://tc39.es/ecma402/#segmenter-objects
type segmenter struct {
	locale
	granularity string
}

func (s *segmenter) resolvedOptions() record {
	return record{{"locale", s.String()}, {"granularity", s.granularity}}
}

func (in *Intl) defineSegmenter(namespace *goja.Object) {
	newService(in, namespace, "Segmenter", func(locales, given goja.Value) *segmenter {
		l, o := in.resolve("Segmenter", locales, given)
		return &segmenter{l, o.oneOf("granularity", "grapheme", "word", "sentence")}
	}).method("segment", 1, func(s *segmenter, c call) any { return in.segments(s.granularity, in.text(c.Argument(0))) })
}

type splitter interface {
	Next() bool
	Value() string
}

// Departure: Chinese, Japanese and Thai have no dictionary, so each character is a word.
func (in *Intl) segments(granularity, text string) goja.Value {
	var split splitter = graphemes.FromString(text)
	switch granularity {
	case "word":
		split = words.FromString(text)
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai) }) {
			in.fellBack("granularity: word", "grapheme")
		}
	case "sentence":
		split = sentences.FromString(text)
	}
	var pieces []string
	starts := []int{0} // in UTF-16, and then the end
	for split.Next() {
		pieces = append(pieces, split.Value())
		starts = append(starts, starts[len(starts)-1]+webtext.Length(split.Value()))
	}
	in.Work(len(pieces))
	input := in.rt.ToValue(text)
	containing := in.Function("containing", 1, func(c call) goja.Value {
		at := math.Trunc(c.Argument(0).ToFloat())
		i := sort.Search(len(starts), func(i int) bool { return float64(starts[i]) > either(math.IsNaN(at), 0, at) }) - 1
		if i < 0 || i == len(pieces) {
			return goja.Undefined()
		}
		wordLike := strings.ContainsFunc(pieces[i], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		return in.value(record{{"segment", pieces[i]}, {"index", starts[i]}, {"input", input}, {"isWordLike", either[any](granularity == "word", wordLike, nil)}})
	})
	return in.Internal("containing", `return Object.create({
		containing,
		*[Symbol.iterator]() {
			for (let at = 0, found; found = containing(at); at += found.segment.length) yield found;
		},
	})`, containing)
}
