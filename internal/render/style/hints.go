package style

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/render/css"
)

// isPresentational reports whether an attribute can stand for CSS on some element.
func isPresentational(name string) bool {
	switch name {
	case "width", "height", "align", "valign", "bgcolor", "background", "text", "color", "face", "size", "border",
		"cellspacing", "cellpadding", "nowrap", "hspace", "vspace", "type", "clear",
		"fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "pointer-events":
		return true
	}
	return false
}

// hints gathers the declarations that an element's attributes stand for.
type hints struct {
	css.Block
	element *dom.Node
}

// presentationalHints returns nil if the element has none.
//
// https://html.spec.whatwg.org/multipage/rendering.html#the-css-user-agent-style-sheet-and-presentational-hints
func presentationalHints(element *dom.Node) *css.Block {
	h := hints{element: element}
	if table := tableOf(element); table != nil {
		h.set("padding", dimension(table.Attr("cellpadding")))
		if border, ok := table.LookupAttr("border"); ok && border != "0" {
			h.set("border", "1px inset")
			h.set("border-color", "inherit")
		}
	}
	for _, a := range element.Attributes() {
		if isPresentational(a.Name) {
			h.add(a.Name, strings.TrimSpace(a.Value))
		}
	}
	if len(h.Declarations) == 0 {
		return nil
	}
	return &css.Block{Declarations: h.Declarations}
}

// tableOf returns the table of a cell, and nil for any other element.
func tableOf(cell *dom.Node) *dom.Node {
	if tag := cell.Tag(); tag != "td" && tag != "th" {
		return nil
	}
	for n, up := cell.Parent(), 0; n != nil && up < 3; n, up = n.Parent(), up+1 {
		if n.Tag() == "table" {
			return n
		}
	}
	return nil
}

func (h *hints) set(property, value string) {
	if value != "" {
		h.Set(css.Options{Quirks: true}.Parse(nil, css.Lookup(property), value), false)
	}
}

func (h *hints) on(tags string) bool {
	return slices.Contains(strings.Fields(tags), h.element.LocalName())
}

// dimension turns "50", "50px" or "50%" into CSS. It returns "" for what does not start with a digit.
func dimension(value string) string {
	unit := strings.TrimLeft(value, "0123456789.")
	number := value[:len(value)-len(unit)]
	switch {
	case number == "":
		return ""
	case strings.HasPrefix(unit, "%"):
		return number + "%"
	}
	return number + "px"
}

func (h *hints) add(name, value string) {
	const embedded, tabular = "img iframe video embed object marquee", "table thead tbody tfoot tr td th col colgroup"
	switch {
	case (name == "fill" || name == "pointer-events" || strings.HasPrefix(name, "stroke")) && h.element.Namespace() == dom.SVGNamespace:
		h.set(name, value)
	case (name == "width" || name == "height") && h.on("svg"):
		h.set(name, dimension(value))
		h.set(name, value) // if it has a unit
	case (name == "width" || name == "height") && (h.on(embedded) || h.on(tabular) || h.on("hr")):
		h.set(name, dimension(value))
	case name == "align":
		h.align(webtext.Lower(value))
	case name == "valign" && h.on(tabular):
		h.set("vertical-align", value)
	case name == "bgcolor" && (h.on(tabular) || h.on("body marquee")):
		h.set("background-color", value)
	case name == "background" && (h.on(tabular) || h.on("body")):
		h.set("background-image", (&css.Value{Kind: css.URL, Text: value}).String())
	case name == "text" && h.on("body"), name == "color" && h.on("font hr"):
		h.set("color", value)
	case name == "face" && h.on("font"):
		h.set("font-family", value)
	case name == "size" && h.on("font"):
		h.set("font-size", legacyFontSize(value))
	case name == "border" && h.on("table"):
		if value == "" {
			value = "1"
		}
		h.set("border-width", dimension(value))
		h.set("border-style", "outset")
	case name == "border" && h.on("img"):
		h.set("border", dimension(value)+" solid")
	case name == "cellspacing" && h.on("table"):
		h.set("border-spacing", dimension(value))
	case name == "nowrap" && h.on("td th"):
		h.set("white-space", "nowrap")
	case name == "hspace" && h.on(embedded):
		h.set("margin-inline", dimension(value))
	case name == "vspace" && h.on(embedded):
		h.set("margin-block", dimension(value))
	case name == "clear" && h.on("br"):
		h.set("clear", strings.Replace(webtext.Lower(value), "all", "both", 1))
	case name == "type" && h.on("ol ul li"):
		if i := slices.Index([]string{"1", "a", "A", "i", "I"}, value); i >= 0 {
			value = []string{"decimal", "lower-alpha", "upper-alpha", "lower-roman", "upper-roman"}[i]
		}
		h.set("list-style-type", webtext.Lower(value))
	}
}

func (h *hints) align(side string) {
	sideways, centered := side == "left" || side == "right", side == "center" || side == "middle"
	switch {
	case sideways && h.on("img iframe embed object table"):
		h.set("float", side)
	case centered && h.on("table"):
		h.set("margin-inline", "auto")
	case h.on("img iframe embed object"):
		h.set("vertical-align", strings.NewReplacer("abs", "", "center", "middle").Replace(side))
	case sideways && h.on("hr"):
		h.set("margin-"+side, "0")
	case !h.on("div p caption thead tbody tfoot tr td th"):
		h.set("text-align", side)
	case centered:
		h.set("text-align", "-webkit-center")
	case sideways:
		h.set("text-align", "-webkit-"+side)
	default:
		h.set("text-align", side)
	}
}

// https://html.spec.whatwg.org/multipage/rendering.html#rules-for-parsing-a-legacy-font-size
func legacyFontSize(value string) string {
	size, err := strconv.Atoi(strings.TrimRight(value, "ptx"))
	if err != nil {
		return ""
	}
	if value[0] == '+' || value[0] == '-' {
		size += 3
	}
	return [...]string{"x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"}[max(1, min(size, 7))-1]
}
