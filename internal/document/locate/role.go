package locate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
)

type roleQuery struct {
	role          string
	name          Pattern // nil for any
	states        map[string]string
	includeHidden bool
}

func (q roleQuery) search(scope *dom.Node, hidden Hidden) []*dom.Node {
	if q.includeHidden {
		hidden = func(*dom.Node) bool { return false }
	}
	names := newNamer(hidden)
	return below(scope, func(n *dom.Node) bool {
		if Role(n) != synonym(q.role) || !q.includeHidden && (hidden(n) || closest(n, isAriaHidden) != nil) {
			return false
		}
		for name, wanted := range q.states {
			if State(n, name) != wanted {
				return false
			}
		}
		return q.name == nil || q.name.Match(names.nameOf(n))
	})
}

func isAriaHidden(n *dom.Node) bool { return n.Attr("aria-hidden") == "true" }

func closest(n *dom.Node, matches func(*dom.Node) bool) *dom.Node {
	for n != nil && (!n.IsElement() || !matches(n)) {
		n = n.ComposedParent()
	}
	return n
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// https://w3c.github.io/aria/#role_definitions
func isRole(name string) bool {
	return among(name, `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
		combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid
		gridcell group heading image img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
		menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup region
		row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch
		tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)
}

func synonym(role string) string {
	switch role {
	case "image":
		return "img"
	case "none":
		return "presentation"
	}
	return role
}

// Role returns an element's ARIA role, or "".
func Role(n *dom.Node) string {
	for role := range strings.FieldsSeq(strings.ToLower(n.Attr("role"))) {
		if isRole(role) {
			return synonym(role)
		}
	}
	return cmp.Or(fixedRole(n.LocalName()), conditionalRole(n))
}

// https://w3c.github.io/html-aam/#html-element-role-mappings
func fixedRole(tag string) string {
	switch tag {
	case "article", "blockquote", "button", "caption", "code", "dialog", "figure", "main", "mark", "math", "meter", "option", "search", "strong", "table", "time":
		return tag
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "heading"
	case "ul", "ol", "menu":
		return "list"
	case "thead", "tbody", "tfoot":
		return "rowgroup"
	case "details", "fieldset", "optgroup", "address", "hgroup":
		return "group"
	case "dfn", "dt":
		return "term"
	}
	const pairs = ` aside:complementary datalist:listbox dd:definition del:deletion em:emphasis hr:separator html:document ins:insertion
		 li:listitem nav:navigation output:status p:paragraph progress:progressbar sub:subscript sup:superscript svg:img textarea:textbox tr:row `
	_, rest, _ := strings.Cut(pairs, " "+tag+":")
	return strings.TrimSpace(rest[:before(" ")(rest)])
}

func conditionalRole(n *dom.Node) string {
	named := n.HasAttr("aria-label") || n.HasAttr("aria-labelledby") || n.HasAttr("title")
	switch tag := n.LocalName(); tag {
	case "a", "area":
		return either(n.HasAttr("href"), "link", "")
	case "img":
		return either(n.HasAttr("alt") && n.Attr("alt") == "" && !named, "presentation", "img")
	case "form":
		return either(named, "form", "")
	case "section":
		return either(named, "region", "")
	case "header", "footer":
		sectioned := closest(n, func(n *dom.Node) bool { return among(n.Tag(), "article aside main nav section") }) != nil
		return either(sectioned, "", either(tag == "header", "banner", "contentinfo"))
	case "select":
		return either(n.HasAttr("multiple") || forms.DisplaySize(n) > 1, "listbox", "combobox")
	case "td":
		table := forms.Closest(n, "table")
		return either(table != nil && among(table.Attr("role"), "grid treegrid"), "gridcell", "cell")
	case "th":
		scope := n.Attr("scope")
		besideData := scope == "" && n.Parent() != nil && forms.FirstChild(n.Parent(), "td") != nil && forms.Closest(n, "thead") == nil
		return either(strings.HasPrefix(scope, "row") || besideData, "rowheader", "columnheader")
	case "input":
		return inputRole(n)
	}
	return ""
}

func inputRole(n *dom.Node) string {
	switch kind := forms.Type(n); kind {
	case "hidden":
		return ""
	case "button", "submit", "reset", "image", "file":
		return "button"
	case "checkbox", "radio":
		return kind
	case "range":
		return "slider"
	case "number":
		return "spinbutton"
	default:
		return either(n.HasAttr("list"), "combobox", either(kind == "search", "searchbox", "textbox"))
	}
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func isState(name string) bool {
	return among(name, "checked disabled expanded level pressed selected")
}

// State returns one of an element's ARIA states, such as "checked", as its attribute would spell it.
func State(n *dom.Node, name string) string {
	aria := n.Attr("aria-" + name)
	switch {
	case name == "checked" && forms.IsCheckable(n):
		return either(forms.Indeterminate(n), "mixed", strconv.FormatBool(forms.Checked(n)))
	case name == "selected" && n.Tag() == "option":
		return strconv.FormatBool(forms.Selected(n))
	case name == "disabled":
		return strconv.FormatBool(forms.Disabled(n) || closest(n, func(n *dom.Node) bool { return n.Attr("aria-disabled") == "true" }) != nil)
	case name == "level" && aria == "" && fixedRole(n.Tag()) == "heading":
		return n.Tag()[1:]
	case name == "level", name == "expanded": // what cannot expand is not collapsed either
		return aria
	}
	return cmp.Or(aria, "false")
}
