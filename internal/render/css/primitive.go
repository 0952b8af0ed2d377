package css

import (
	"math"
	"strings"
	"sync"

	lexer "github.com/tdewolff/parse/v2/css"
)

// parsePrimitive parses one token as the type that a syntax calls <name>. It returns nil if it is not one.
func parsePrimitive(name string, t *token) *Value {
	switch name {
	case "color":
		return parseColor(t)
	case "string":
		if t.kind == lexer.StringToken {
			return &Value{Kind: String, Text: t.text}
		}
	case "url":
		if t.kind == lexer.URLToken {
			return &Value{Kind: URL, Text: t.text}
		}
	case "name", "line-name":
		word := t.keyword()
		if word != "" && !isGlobal(word) && word != "default" && (name == "name" || word != "span" && word != "auto") {
			return &Value{Kind: Name, Text: t.text}
		}
	case "line-names":
		if t.is("[") {
			if v := syntaxOf("<line-name> *").parseFunction(t); v != nil {
				return &Value{Kind: LineNames, Items: v.Items}
			}
		}
	default:
		name, positive := strings.CutSuffix(name, "+")
		if v := parseNumeric(name, t); v != nil && (!positive || v.Number >= 0) {
			return v
		}
	}
	return nil
}

func parseNumeric(name string, t *token) *Value {
	var v *Value
	var d dimension
	switch t.kind {
	case lexer.NumberToken, lexer.PercentageToken, lexer.DimensionToken:
		v, d = NewNumber(t.number, t.text), dimensionOf(t.text)
	case lexer.FunctionToken:
		v, d = parseMath(t)
	}
	zero := t.kind == lexer.NumberToken && t.number == 0
	ok := false
	switch name {
	case "length", "length-percentage":
		if zero {
			return Px(0)
		}
		ok = d == length || name != "length" && (d == percentage || d == lengthPercentage)
	case "angle":
		if zero {
			return NewNumber(0, "deg")
		}
		ok = d == angle
	case "integer", "count":
		if ok = d == plainNumber && (t.integer || v.Kind == Math); ok {
			v = NewNumber(math.Round(v.Resolve(0)), "")
			ok = name == "integer" || v.Number >= 1
		}
	case "number":
		ok = d == plainNumber
	case "percentage":
		ok = d == percentage
	case "time":
		ok = d == duration
	case "flex":
		ok = d == fraction
	}
	if !ok {
		return nil
	}
	return v
}

func isGlobal(word string) bool {
	return word == "inherit" || word == "initial" || word == "unset" || word == "revert" || word == "revert-layer"
}

// parsePosition reads one to four values. x is nil if they are not a position.
//
// https://drafts.csswg.org/css-backgrounds/#typedef-bg-position
func parsePosition(tokens []token) (x, y *Value, rest []token) {
	var parts []*Value
	for ; len(tokens) > 0 && len(parts) < 4; tokens = tokens[1:] {
		v := parseNumeric("length-percentage", &tokens[0])
		switch word := tokens[0].keyword(); word {
		case "left", "right", "top", "bottom", "center":
			v = &Value{Kind: Edge, Text: word}
		}
		if v == nil {
			break
		}
		parts = append(parts, v)
	}
	if len(parts) > 2 {
		parts = attachOffsets(parts)
	} else if len(parts) == 1 {
		parts = append(parts, &Value{Kind: Edge, Text: "center"})
	}
	if len(parts) != 2 {
		return nil, nil, nil
	}
	vertical := func(v *Value) bool { return v.Text == "top" || v.Text == "bottom" }
	horizontal := func(v *Value) bool { return v.Text == "left" || v.Text == "right" }
	if x, y = parts[0], parts[1]; x.Kind == Edge && y.Kind == Edge && (vertical(x) || horizontal(y)) {
		x, y = y, x
	}
	if vertical(x) || horizontal(y) {
		return nil, nil, nil
	}
	return x, y, tokens
}

// attachOffsets joins each offset to the side before it. It returns nil if one has none.
func attachOffsets(parts []*Value) (edges []*Value) {
	for i, v := range parts {
		switch {
		case v.Kind == Edge:
			edges = append(edges, v)
		case i == 0 || parts[i-1].Kind != Edge || parts[i-1].Text == "center":
			return nil
		default:
			parts[i-1].Items = []*Value{v}
		}
	}
	return edges
}

// compiled caches the syntaxes that code asks for by their text.
var compiled sync.Map

func syntaxOf(syntax string) *term {
	t, ok := compiled.Load(syntax)
	if !ok {
		t, _ = compiled.LoadOrStore(syntax, compile(syntax))
	}
	return t.(*term)
}

// ParseEasing parses an easing function. It returns nil if text is not one.
func ParseEasing(text string) *Value { return tidyEasing(syntaxOf("<easing>").parse(tokenize(text))) }
