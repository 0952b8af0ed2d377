package css

import (
	"slices"

	lexer "github.com/tdewolff/parse/v2/css"
)

// impliedLine returns the line that stands at index i when it is left out: a name repeats, all else is auto.
//
// https://drafts.csswg.org/css-grid/#placement-shorthands
func impliedLine(values []*Value, i, count int) *Value {
	if opposite := values[max(0, i-count/2)]; opposite.Kind == Name {
		return opposite
	}
	return NewKeyword("auto")
}

func readGridLines(p *Property, tokens []token) (values []*Value) {
	for _, part := range split(tokens, "/") {
		v := p.Longhands[0].term().parse(part)
		if v == nil || len(values) == len(p.Longhands) {
			return nil
		}
		values = append(values, v)
	}
	for len(values) < len(p.Longhands) {
		values = append(values, impliedLine(values, len(values), len(p.Longhands)))
	}
	return values
}

func writeGridLines(_ *Property, values []*Value, _ bool) *Value {
	n := len(values)
	for n > 1 && values[n-1].Equal(impliedLine(values, n-1, len(values))) {
		n--
	}
	return Join(values[:n], "/")
}

// https://drafts.csswg.org/css-grid/#explicit-grid-shorthand
func readGridTemplate(p *Property, tokens []token) []*Value {
	tracks, halves := p.Longhands[0].term(), split(tokens, "/")
	values := make([]*Value, 3)
	if len(halves) > 1 {
		if values[1] = tracks.parse(halves[1]); values[1] == nil || len(halves) > 2 {
			return nil
		}
	}
	if !slices.ContainsFunc(halves[0], func(t token) bool { return t.kind == lexer.StringToken }) {
		if values[0] = tracks.parse(halves[0]); values[0] == nil || len(halves) == 1 && !values[0].Is("none") {
			return nil
		}
		return values
	}
	v := syntaxOf("[ <line-names> ? <string> <track> ? <line-names> ? ] +").parse(halves[0])
	if v == nil {
		return nil
	}
	var rows, areas []*Value
	parts := v.Parts()
	for i, part := range parts {
		if part.Kind != String {
			rows = append(rows, part)
			continue
		}
		if areas = append(areas, part); i+1 == len(parts) || parts[i+1].Kind == String || parts[i+1].Kind == LineNames {
			rows = append(rows, NewKeyword("auto"))
		}
	}
	values[0], values[2] = NewList(rows...), NewList(areas...)
	return values
}

func writeGridTemplate(_ *Property, values []*Value, _ bool) *Value {
	rows := values[0]
	if !values[2].Is("none") {
		var written []*Value
		areas := values[2].Parts()
		for _, part := range rows.Parts() {
			if part.Kind != LineNames {
				if len(areas) == 0 || part.Is("none") {
					return nil
				}
				written, areas = append(written, areas[0]), areas[1:]
			}
			if !part.Is("auto") {
				written = append(written, part)
			}
		}
		rows = NewList(written...)
	}
	if values[1].Is("none") && (rows.Is("none") || !values[2].Is("none")) {
		return rows
	}
	return Join([]*Value{rows, values[1]}, "/")
}

// https://drafts.csswg.org/css-grid/#grid-shorthand
func readGrid(p *Property, tokens []token) []*Value {
	if values := readGridTemplate(p, tokens); values != nil {
		return append(values, nil, nil, nil)
	}
	halves := split(tokens, "/")
	for axis, flow := range [...]string{"row", "column"} {
		if len(halves) != 2 {
			break
		}
		words, rest, ok := syntaxOf("auto-flow && dense ?").match(halves[axis], nil)
		values := make([]*Value, 6)
		values[1-axis], values[4+axis] = p.Longhands[0].term().parse(halves[1-axis]), p.Longhands[4].term().parse(rest)
		if ok && values[1-axis] != nil && (len(rest) == 0 || values[4+axis] != nil) {
			words[0] = NewKeyword(flow)
			values[3] = NewList(words...)
			return values
		}
	}
	return nil
}

func writeGrid(p *Property, values []*Value, computed bool) *Value {
	if len(withoutInitial(p.Longhands[3:], values[3:])) > 0 {
		return nil
	}
	return writeGridTemplate(p, values[:3], computed)
}
