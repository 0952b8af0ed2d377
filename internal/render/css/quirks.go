package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// These are the endings of the names of the properties that each quirk covers.
const (
	unitlessEndings = "width height top right bottom left margin padding position spacing font-size indent vertical-align"
	hashlessEndings = "color"
)

// mendQuirks returns tokens with the px or the # that quirks mode lets a page leave out.
//
// https://quirks.spec.whatwg.org/#css
func mendQuirks(property, source string, tokens []token) []token {
	covers := func(endings string) bool {
		return slices.ContainsFunc(strings.Fields(endings), func(ending string) bool { return strings.HasSuffix(property, ending) })
	}
	side := strings.HasPrefix(property, "border-") && slices.Contains(sides[:], property[len("border-"):])
	tokens = slices.Clone(tokens)
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.kind == lexer.NumberToken && covers(unitlessEndings) && !side:
			t.kind, t.text = lexer.DimensionToken, "px"
		case covers(hashlessEndings) && t.kind != lexer.HashToken && parseColor(t) == nil:
			if raw := source[t.start:t.end]; len(raw) == 3 || len(raw) == 6 {
				t.kind, t.text = lexer.HashToken, raw
			}
		}
	}
	return tokens
}
