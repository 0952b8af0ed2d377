package css

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// tidy applies the rules that a property's syntax cannot express, and picks the
// form in which Chromium writes the value back. It returns nil if v is nil or invalid.
func tidy(p *Property, v *Value) *Value {
	if v == nil {
		return nil
	}
	switch parts := v.Parts(); p.row.name {
	case "display":
		return shortDisplay(v)
	case "font-family":
		return mapCommas(v, familyName)
	case "font-weight":
		if v.Kind == Numeric && (v.Number < 1 || v.Number > 1000) {
			return nil
		}
	case "opacity", "fill-opacity", "stroke-opacity", "flood-opacity", "stop-opacity":
		return percentAsNumber(v)
	case "transform":
		for _, f := range parts {
			if strings.HasPrefix(f.Text, "scale") {
				*f = *f.MapItems(percentAsNumber)
			}
		}
	case "translate", "rotate", "scale":
		return shortTransform(p.Name, parts)
	case "grid-auto-flow":
		if v.Has("row") && v.Has("dense") {
			return parts[1]
		}
	case "background-size", "mask-size":
		return mapCommas(v, longSize)
	case "background-repeat":
		return mapCommas(v, shortRepeat)
	case "aspect-ratio":
		if n := len(parts); !parts[n-1].Is("auto") && n < 3 {
			return Join([]*Value{v, NewNumber(1, "")}, "/")
		}
	case "border-@-radius", "border-spacing":
		if len(parts) == 2 && parts[0].Equal(parts[1]) {
			return parts[0]
		}
	case "background-position-x", "background-position-y", "-webkit-mask-position-x", "-webkit-mask-position-y":
		return mapCommas(v, sideAsEdge)
	case "grid-template-areas":
		if v.Kind != Keyword && GridAreas(v) == nil {
			return nil
		}
	case "grid-row-start", "grid-row-end", "grid-column-start", "grid-column-end":
		if parts[0].HasUnit("") && parts[0].Number == 0 {
			return nil
		}
	case "transition-timing-function", "animation-timing-function":
		return mapCommas(v, tidyEasing)
	}
	return v
}

// mapCommas applies f to each comma-separated part. It returns nil if f does.
func mapCommas(v *Value, f func(*Value) *Value) *Value {
	parts := v.Commas()
	for i, part := range parts {
		if parts[i] = f(part); parts[i] == nil {
			return nil
		}
	}
	return Join(parts, ",")
}

func percentAsNumber(v *Value) *Value {
	if v.HasUnit("%") {
		return NewNumber(v.Number/100, "")
	}
	return v
}

// shortTransform leaves out the parts of translate, rotate or scale that go without saying.
func shortTransform(name string, parts []*Value) *Value {
	switch name {
	case "translate":
		for len(parts) > 1 && parts[len(parts)-1].Equal(Px(0)) {
			parts = parts[:len(parts)-1]
		}
	case "rotate":
		if parts[0].Is("z") {
			parts = parts[1:]
		}
	case "scale":
		for i := range parts {
			parts[i] = percentAsNumber(parts[i])
		}
		if len(parts) == 2 && allEqual(parts) {
			parts = parts[:1]
		}
	}
	return NewList(parts...)
}

func longSize(v *Value) *Value {
	switch {
	case v.Kind == Numeric || v.Kind == Math:
		return NewList(v, NewKeyword("auto"))
	case v.Kind == List && v.Items[0].Is("auto") && v.Items[1].Is("auto"):
		return v.Items[0]
	}
	return v
}

func shortRepeat(v *Value) *Value {
	switch parts := v.Parts(); {
	case allEqual(parts):
		return parts[0]
	case parts[0].Is("repeat") && parts[1].Is("no-repeat"):
		return NewKeyword("repeat-x")
	case parts[0].Is("no-repeat") && parts[1].Is("repeat"):
		return NewKeyword("repeat-y")
	}
	return v
}

func sideAsEdge(v *Value) *Value {
	parts := v.Parts()
	if parts[0].Kind != Keyword {
		return v
	}
	return &Value{Kind: Edge, Text: parts[0].Text, Items: parts[1:]}
}

// https://drafts.csswg.org/css-display/#display-value-summary
func shortDisplay(v *Value) *Value {
	if v.Kind == Keyword && !v.Is("flow") && !v.Is("-webkit-flex") {
		return v
	}
	inner := "block"
	for _, word := range [...]string{"flow-root", "flex", "grid", "table", "list-item"} {
		if v.Has(word) || v.Is("-webkit-"+word) {
			inner = word
		}
	}
	switch {
	case !v.Has("inline"):
		return NewKeyword(inner)
	case inner == "block" || inner == "list-item":
		return NewKeyword("inline")
	case inner == "flow-root":
		return NewKeyword("inline-block")
	}
	return NewKeyword("inline-" + inner)
}

func familyName(v *Value) *Value {
	var words []string
	for _, part := range v.Parts() {
		words = append(words, part.Text)
	}
	name := strings.Join(words, " ")
	switch lower := webtext.Lower(name); lower {
	case "serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math":
		if v.Kind == String {
			return v
		}
		return NewKeyword(lower)
	}
	if name != "" && Escape(name) == name && !isGlobal(name) {
		return &Value{Kind: Name, Text: name}
	}
	return &Value{Kind: String, Text: name}
}

func tidyEasing(v *Value) *Value {
	if v == nil || v.Kind != Function {
		return v
	}
	switch arguments := v.Arguments(); v.Text {
	case "cubic-bezier":
		if arguments[0].Resolve(0) > 1 || arguments[2].Resolve(0) > 1 {
			return nil
		}
	case "linear":
		if len(arguments) < 2 {
			return nil
		}
	case "steps":
		if v.Has("jump-none") && arguments[0].Number < 2 {
			return nil
		}
		if v.Has("end") || v.Has("jump-end") {
			return &Value{Kind: Function, Text: v.Text, Items: v.Items[:1]}
		}
	}
	return v
}

// GridAreas returns the cells of grid-template-areas row by row, with "" for an
// empty one. It returns nil unless the grid and each area are rectangles.
func GridAreas(v *Value) [][]string {
	type extent struct{ top, left, bottom, right, cells int }
	var rows [][]string
	areas := map[string]extent{}
	for y, row := range v.Parts() {
		cells := webtext.Fields(row.Text)
		if row.Kind != String || len(cells) == 0 || y > 0 && len(cells) != len(rows[0]) {
			return nil
		}
		cells = slices.Clone(cells)
		for x, name := range cells {
			if strings.Trim(name, ".") == "" {
				cells[x] = ""
			} else if e, ok := areas[name]; ok {
				areas[name] = extent{e.top, min(e.left, x), y, max(e.right, x), e.cells + 1}
			} else {
				areas[name] = extent{y, x, y, x, 1}
			}
		}
		rows = append(rows, cells)
	}
	for _, e := range areas {
		if e.cells != (e.bottom-e.top+1)*(e.right-e.left+1) {
			return nil
		}
	}
	return rows
}
