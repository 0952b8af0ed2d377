package css

import (
	"slices"
	"strings"
)

// A form is a way of packing longhands into a shorthand.
type form struct {
	// read returns a value for each longhand, with nil for the initial one. It returns nil for invalid tokens.
	read func(p *Property, tokens []token) []*Value
	// write is its reverse. It returns nil if the shorthand cannot express the values.
	// Chromium writes some computed values more fully than specified ones.
	write func(p *Property, values []*Value, computed bool) *Value
}

func (r *registry) addShorthands() {
	add := func(f *form, name, longhands string) {
		p := &Property{Name: name, form: f}
		for word := range strings.FieldsSeq(longhands) {
			if word[0] == '-' && r.byName[word] == nil {
				word = name + word
			}
			for _, longhand := range expandName(word) {
				p.Longhands = append(p.Longhands, r.byName[longhand])
			}
		}
		for _, longhand := range p.Longhands {
			longhand.shorthands = append(longhand.shorthands, p)
		}
		r.byName[name] = p
	}
	repeated, unordered := &form{readRepeated, writeRepeated}, &form{readUnordered, writeUnordered}
	border, lines := &form{readBorder, writeBorder}, &form{readGridLines, writeGridLines}
	layered := &form{readLayered, writeLayered}

	// Where two hold the same longhand, the one to prefer in cssText comes first.
	add(border, "border", "-*-width -*-style -*-color")
	for _, part := range [...]string{"width", "style", "color"} {
		add(repeated, "border-"+part, "border-*-"+part)
	}
	for _, axis := range [...]string{"block", "inline"} {
		add(border, "border-"+axis, "-start-width -end-width -start-style -end-style -start-color -end-color")
		for _, box := range [...]string{"margin-", "padding-", "inset-"} {
			add(repeated, box+axis, "-start -end")
		}
	}
	for _, side := range append(sides[:], "block-start", "block-end", "inline-start", "inline-end") {
		add(border, "border-"+side, "-width -style -color")
	}
	add(&form{readRadius, writeRadius}, "border-radius", "border-@-radius")
	add(repeated, "margin", "-*")
	add(repeated, "padding", "-*")
	add(repeated, "scroll-margin", "-*")
	add(repeated, "scroll-padding", "-*")
	add(repeated, "inset", "*")
	add(repeated, "gap", "row-gap column-gap")
	add(repeated, "overflow", "-x -y")
	add(repeated, "overscroll-behavior", "-x -y")
	for _, what := range [...]string{"content", "items", "self"} {
		add(repeated, "place-"+what, "align-"+what+" justify-"+what)
	}
	add(unordered, "outline", "-color -style -width")
	add(unordered, "flex-flow", "flex-direction flex-wrap")
	add(unordered, "text-decoration", "-line -thickness -style -color")
	add(&form{readListStyle, writeUnordered}, "list-style", "-position -image -type")
	add(&form{readWhiteSpace, writeWhiteSpace}, "white-space", "-collapse text-wrap-mode")
	add(unordered, "text-wrap", "-mode -style")
	add(&form{readFlex, writeAll}, "flex", "-grow -shrink -basis")
	add(&form{readFont, writeFont}, "font", "-style -variant -weight -stretch -size line-height -family")
	add(&form{readBackground, writeBackground}, "background",
		"-image -position-x -position-y -size -repeat -attachment -origin -clip -color")
	add(&form{readPositions, writePositions}, "background-position", "-x -y")
	add(&form{readPositions, writePositions}, "mask-position", "-webkit-mask-position-x -webkit-mask-position-y")
	add(layered, "transition", "-behavior -duration -timing-function -delay -property")
	add(layered, "animation", "-duration -timing-function -delay -iteration-count -direction -fill-mode -play-state -name")
	add(&form{readGrid, writeGrid}, "grid", "-template-rows -template-columns -template-areas -auto-flow -auto-rows -auto-columns")
	add(&form{readGridTemplate, writeGridTemplate}, "grid-template", "-rows -columns -areas")
	add(&form{readContainer, writeContainer}, "container", "-name -type")
	add(lines, "grid-area", "grid-row-start grid-column-start grid-row-end grid-column-end")
	add(lines, "grid-row", "-start -end")
	add(lines, "grid-column", "-start -end")

	// all takes only the global keywords, and leaves direction alone.
	r.byName["all"] = &Property{Name: "all", Longhands: r.longhands[1:]}
}

func (p *Property) expand(declarations []Declaration, tokens []token) []Declaration {
	if p.form == nil || len(tokens) == 0 {
		return declarations
	}
	before := len(declarations)
	for i, v := range p.form.read(p, tokens) {
		d := Declaration{Property: p.Longhands[i], implied: v == nil}
		if v == nil {
			d.Value = d.Property.Initial()
		} else if d.Value = tidy(d.Property, v); d.Value == nil {
			return declarations[:before]
		}
		declarations = append(declarations, d)
	}
	return declarations
}

// Pack returns the text of a shorthand whose longhands have the given values,
// or "" if it cannot express them.
func (p *Property) Pack(values []*Value, computed bool) string {
	first := values[0]
	special := func(v *Value) bool { return v.Kind == Global || v.Kind == Pending }
	if slices.ContainsFunc(values, special) {
		if allEqual(values) && (first.Kind == Global || first.shorthand == p) {
			return first.Text
		}
	} else if p.form != nil {
		if v := p.form.write(p, values, computed); v != nil {
			return v.String()
		}
	}
	return ""
}

func allEqual(values []*Value) bool {
	return !slices.ContainsFunc(values, func(v *Value) bool { return !v.Equal(values[0]) })
}

func (p *Property) isInitial(v *Value) bool { return v.Equal(p.Initial()) }

// readRepeated reads one value for each side or axis. A missing one copies its opposite.
func readRepeated(p *Property, tokens []token) []*Value {
	var values []*Value
	for len(tokens) > 0 && len(values) < len(p.Longhands) {
		parts, rest, ok := p.Longhands[len(values)].term().match(tokens, nil)
		if !ok {
			return nil
		}
		values, tokens = append(values, NewList(parts...)), rest
	}
	if len(tokens) > 0 {
		return nil
	}
	return fillOpposites(values, len(p.Longhands))
}

func fillOpposites(values []*Value, count int) []*Value {
	for len(values) < count {
		values = append(values, values[max(0, len(values)-2)])
	}
	return values
}

func writeRepeated(_ *Property, values []*Value, _ bool) *Value {
	n := len(values)
	for n > 1 && values[n-1].Equal(values[max(0, n-3)]) {
		n--
	}
	return NewList(values[:n]...)
}

func writeAll(_ *Property, values []*Value, _ bool) *Value { return NewList(values...) }

func readUnordered(p *Property, tokens []token) []*Value { return readEach(p.Longhands, tokens) }

func readEach(longhands []*Property, tokens []token) []*Value {
	terms := make([]*term, len(longhands))
	for i, longhand := range longhands {
		terms[i] = longhand.item()
	}
	values, rest := matchEach(terms, tokens)
	if len(rest) > 0 || len(tokens) == 0 {
		return nil
	}
	return values
}

func writeUnordered(p *Property, values []*Value, computed bool) *Value {
	if computed && p.Name != "text-decoration" && p.Name != "text-wrap" {
		return NewList(values...)
	}
	if written := withoutInitial(p.Longhands, values); len(written) > 0 {
		return NewList(written...)
	}
	if p.Name == "outline" {
		return values[1]
	}
	return values[0]
}

func withoutInitial(longhands []*Property, values []*Value) (kept []*Value) {
	for i, v := range values {
		if !longhands[i].isInitial(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// borderParts returns the width, style and colour of a border shorthand's first side.
func borderParts[T any](all []T) []T { return []T{all[0], all[len(all)/3], all[len(all)/3*2]} }

func readBorder(p *Property, tokens []token) (values []*Value) {
	for _, v := range readEach(borderParts(p.Longhands), tokens) {
		values = append(values, slices.Repeat([]*Value{v}, len(p.Longhands)/3)...)
	}
	return values
}

// Departure: border: none reads back as it was written.
func writeBorder(p *Property, values []*Value, computed bool) *Value {
	for part := range slices.Chunk(values, len(values)/3) {
		if !allEqual(part) {
			return nil
		}
	}
	if values = borderParts(values); computed {
		return NewList(values...)
	}
	if written := withoutInitial(borderParts(p.Longhands), values); len(written) > 0 {
		return NewList(written...)
	}
	return values[1]
}

func readRadius(_ *Property, tokens []token) []*Value {
	var axes [][]*Value
	for _, part := range split(tokens, "/") {
		v := syntaxOf("<length-percentage+> {1,4}").parse(part)
		if v == nil || len(axes) == 2 {
			return nil
		}
		axes = append(axes, fillOpposites(v.Parts(), 4))
	}
	values := make([]*Value, 4)
	for i := range values {
		values[i] = NewList(axes[0][i], axes[len(axes)-1][i])
	}
	return values
}

func writeRadius(_ *Property, values []*Value, _ bool) *Value {
	var xs, ys []*Value
	for _, v := range values {
		parts := v.Parts()
		xs, ys = append(xs, parts[0]), append(ys, parts[len(parts)-1])
	}
	x, y := writeRepeated(nil, xs, false), writeRepeated(nil, ys, false)
	if x.Equal(y) {
		return x
	}
	return Join([]*Value{x, y}, "/")
}

// readListStyle gives a none to the type first, since that is the one whose initial value it is not.
func readListStyle(p *Property, tokens []token) []*Value {
	others := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.keyword() == "none" })
	nones := len(tokens) - len(others)
	values := make([]*Value, 3)
	if len(others) > 0 {
		values = readEach(p.Longhands, others)
	}
	for i := len(values) - 1; i > 0 && nones > 0; i-- {
		if values[i] == nil {
			values[i], nones = NewKeyword("none"), nones-1
		}
	}
	if nones > 0 {
		return nil
	}
	return values
}

// whiteSpaces gives white-space-collapse and text-wrap-mode for each keyword of white-space.
var whiteSpaces = [...][3]string{
	{"normal", "collapse", "wrap"}, {"nowrap", "collapse", "nowrap"}, {"pre", "preserve", "nowrap"},
	{"pre-wrap", "preserve", "wrap"}, {"pre-line", "preserve-breaks", "wrap"}, {"break-spaces", "break-spaces", "wrap"},
}

func readWhiteSpace(p *Property, tokens []token) []*Value {
	for _, row := range whiteSpaces {
		if len(tokens) == 1 && tokens[0].keyword() == row[0] {
			return []*Value{NewKeyword(row[1]), NewKeyword(row[2])}
		}
	}
	return readUnordered(p, tokens)
}

func writeWhiteSpace(_ *Property, values []*Value, _ bool) *Value {
	for _, row := range whiteSpaces {
		if values[0].Is(row[1]) && values[1].Is(row[2]) {
			return NewKeyword(row[0])
		}
	}
	return NewList(values...)
}

// https://drafts.csswg.org/css-flexbox/#flex-property
func readFlex(p *Property, tokens []token) []*Value {
	if len(tokens) == 1 && tokens[0].keyword() == "none" {
		return []*Value{NewNumber(0, ""), NewNumber(0, ""), NewKeyword("auto")}
	}
	found, rest := matchEach([]*term{syntaxOf("<number+> {1,2}"), p.Longhands[2].term()}, tokens)
	if len(rest) > 0 {
		return nil
	}
	values := []*Value{NewNumber(1, ""), NewNumber(1, ""), NewNumber(0, "%")}
	if found[0] != nil {
		copy(values, found[0].Parts())
	}
	if found[1] != nil {
		values[2] = found[1]
	}
	return values
}

// https://drafts.csswg.org/css-fonts/#font-prop
func readFont(p *Property, tokens []token) []*Value {
	if system := "caption | icon | menu | message-box | small-caption | status-bar"; syntaxOf(system).parse(tokens) != nil {
		return []*Value{4: Px(16), 6: NewKeyword("system-ui")}
	}
	values, tokens := matchEach([]*term{
		syntaxOf("italic | oblique"), syntaxOf("small-caps"), syntaxOf("bold | bolder | lighter | <count>"),
		syntaxOf("condensed | semi-condensed | expanded | semi-expanded"),
		syntaxOf("normal"), syntaxOf("normal"), syntaxOf("normal"), syntaxOf("normal"),
	}, tokens)
	size, tokens, ok := p.Longhands[4].term().match(tokens, nil)
	lineHeight := []*Value{nil}
	if ok && len(tokens) > 0 && tokens[0].is("/") {
		lineHeight, tokens, ok = p.Longhands[5].term().match(tokens[1:], nil)
	}
	family := p.Longhands[6].term().parse(tokens)
	if !ok || family == nil {
		return nil
	}
	return append(values[:4], size[0], lineHeight[0], family)
}

func writeFont(p *Property, values []*Value, computed bool) *Value {
	written := withoutInitial(p.Longhands[:4], values[:4])
	if computed {
		written = slices.DeleteFunc(written, func(v *Value) bool { return v.Number == 400 || v.HasUnit("%") && v.Number == 100 })
	}
	size := values[4]
	if !values[5].Is("normal") {
		size = Join(values[4:6], "/")
	}
	return NewList(append(written, size, values[6])...)
}
