package css

import (
	"cmp"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// Viewport is the size, in CSS pixels, that media queries ask about.
// The rest of the device is fixed: a light, colour screen with a mouse.
type Viewport struct{ Width, Height float64 }

// Media is a list of media queries. An empty one always matches.
//
// https://drafts.csswg.org/mediaqueries/#mq-list
type Media struct{ queries [][]token }

// ParseMedia parses a media query list. A query that is not valid never matches.
func ParseMedia(text string) Media { return newMedia(tokenize(text)) }

func newMedia(tokens []token) Media {
	if len(tokens) == 0 {
		return Media{}
	}
	return Media{split(tokens, ",")}
}

// Matches reports whether any of the queries holds.
func (m Media) Matches(v Viewport) bool {
	return len(m.queries) == 0 || slices.ContainsFunc(m.queries, func(query []token) bool {
		result, valid := v.query(query)
		return valid && result == yes
	})
}

// Queries returns the text of each query.
func (m Media) Queries() []string {
	texts := make([]string, len(m.queries))
	for i, query := range m.queries {
		if _, valid := (Viewport{}).query(query); !valid {
			texts[i] = "not all"
			continue
		}
		if len(query) > 2 && query[0].keyword() == "all" {
			query = query[2:]
		}
		texts[i] = string(appendQuery(nil, query))
	}
	return texts
}

func (m Media) String() string { return strings.Join(m.Queries(), ", ") }

func appendQuery(b []byte, tokens []token) []byte {
	for i := range tokens {
		t := &tokens[i]
		if i > 0 && !t.is(":") && !t.is(",") && (!t.is("=") || !tokens[i-1].is("<") && !tokens[i-1].is(">")) {
			b = append(b, ' ')
		}
		switch t.kind {
		case lexer.FunctionToken:
			b = append(b, t.text...)
			fallthrough
		case lexer.LeftParenthesisToken:
			b = append(appendQuery(append(b, '('), t.children), ')')
		case lexer.NumberToken, lexer.DimensionToken, lexer.PercentageToken:
			b = append(appendNumber(b, t.number), t.text...)
		default:
			b = append(b, cmp.Or(t.keyword(), t.text)...)
		}
	}
	return b
}

func (v Viewport) query(tokens []token) (result truth, valid bool) {
	if result, valid = evaluate(tokens, v.feature); valid || len(tokens) == 0 {
		return result, valid
	}
	first := tokens[0].keyword()
	if len(tokens) > 1 && (first == "not" || first == "only") {
		tokens = tokens[1:]
	}
	medium := tokens[0].keyword()
	if slices.Contains([]string{"", "not", "only", "and", "or", "layer"}, medium) {
		return no, false
	}
	result, valid = truthOf(medium == "all" || medium == "screen"), true
	if len(tokens) > 1 {
		condition, ok := evaluate(tokens[2:], v.feature)
		result, valid = min(result, condition), ok && tokens[1].keyword() == "and"
	}
	if first == "not" {
		result = -result
	}
	return result, valid
}

// discreteFeatures lists, for each feature, the device's value and then the others that it could have.
var discreteFeatures = [...][2]string{
	{"hover", "hover none"}, {"any-hover", "hover none"},
	{"pointer", "fine coarse none"}, {"any-pointer", "fine coarse none"},
	{"prefers-color-scheme", "light dark"}, {"prefers-contrast", "no-preference more less custom"},
	{"prefers-reduced-motion", "no-preference reduce"}, {"prefers-reduced-transparency", "no-preference reduce"},
	{"forced-colors", "none active"}, {"scripting", "enabled initial-only none"}, {"update", "fast slow none"},
	{"display-mode", "browser standalone minimal-ui fullscreen"}, {"color-gamut", "srgb p3 rec2020"},
	{"dynamic-range", "standard high"},
}

func (v Viewport) discrete(name string) []string {
	if name == "orientation" {
		if v.Height >= v.Width {
			return []string{"portrait", "landscape"}
		}
		return []string{"landscape", "portrait"}
	}
	for _, feature := range discreteFeatures {
		if feature[0] == name {
			return strings.Fields(feature[1])
		}
	}
	return nil
}

func (v Viewport) measure(name string) (float64, dimension) {
	switch strings.TrimPrefix(name, "device-") {
	case "width":
		return v.Width, length
	case "height":
		return v.Height, length
	case "aspect-ratio":
		return v.Width / v.Height, plainNumber
	case "resolution":
		return 1, resolution
	case "-webkit-device-pixel-ratio":
		return 1, plainNumber
	case "color":
		return 8, plainNumber
	case "monochrome", "color-index", "grid":
		return 0, plainNumber
	}
	return 0, invalid
}

// https://drafts.csswg.org/mediaqueries/#mq-features
func (v Viewport) feature(t *token) truth {
	tokens := t.children
	if !t.is("(") || len(tokens) == 0 {
		return unknown
	}
	name := tokens[0].keyword()
	values := v.discrete(name)
	switch {
	case len(tokens) == 1 && values != nil:
		return truthOf(values[0] != "none" && values[0] != "no-preference")
	case len(tokens) == 1:
		return -v.compare(name, "=", []token{{kind: lexer.NumberToken}})
	case !tokens[1].is(":"):
		return v.inRange(tokens)
	case len(tokens) == 3 && slices.Contains(values, tokens[2].keyword()):
		return truthOf(tokens[2].keyword() == values[0])
	case strings.Contains(name, "min-"):
		return v.compare(strings.Replace(name, "min-", "", 1), ">=", tokens[2:])
	case strings.Contains(name, "max-"):
		return v.compare(strings.Replace(name, "max-", "", 1), "<=", tokens[2:])
	}
	return v.compare(name, "=", tokens[2:])
}

// inRange judges "width > 1px", "1px < width" or "1px < width <= 2px".
func (v Viewport) inRange(tokens []token) truth {
	operands, operators := [][]token{nil}, []string(nil)
	for _, t := range tokens {
		last := len(operands) - 1
		switch {
		case t.is("=") && !t.spaced && last > 0 && operands[last] == nil:
			operators[last-1] += "="
		case t.is("<") || t.is(">") || t.is("="):
			operands, operators = append(operands, nil), append(operators, t.text)
		default:
			operands[last] = append(operands[last], t)
		}
	}
	at := slices.IndexFunc(operands, func(o []token) bool { return len(o) == 1 && o[0].keyword() != "" })
	if at < 0 || at > 1 || len(operands) < 2 || len(operands) > at+2 {
		return unknown
	}
	name, result := operands[at][0].keyword(), yes
	if at == 1 {
		result = v.compare(name, strings.NewReplacer("<", ">", ">", "<").Replace(operators[0]), operands[0])
	}
	if at < len(operators) {
		result = min(result, v.compare(name, operators[at], operands[at+1]))
	}
	return result
}

func (v Viewport) compare(name, operator string, tokens []token) truth {
	actual, want := v.measure(name)
	bound, d := parseProduct(tokens) // a ratio reads as a division
	if want == invalid || d != want && (d != plainNumber || bound.Number != 0) {
		return unknown
	}
	units := Units{FontSize: 16, RootFontSize: 16, XHeight: 0.5, ZeroWidth: 0.5, ViewportWidth: v.Width, ViewportHeight: v.Height}
	difference := float32(actual) - float32(units.Absolute(bound).Number)
	return truthOf(difference < 0 && operator[0] == '<' || difference > 0 && operator[0] == '>' ||
		difference == 0 && strings.HasSuffix(operator, "="))
}
