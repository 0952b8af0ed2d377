package locate

import (
	"cmp"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
)

// A namer works out accessible names, while the document does not change.
// Departure: generated content is no part of a name, and a tag, not its style, says whether it stands apart from its neighbours.
//
// https://w3c.github.io/accname/#computation-steps
type namer struct {
	hidden Hidden
	// labels has the label elements of each control, for each tree that has been read.
	labels map[*dom.Node][]*dom.Node
	read   map[*dom.Node]bool
}

func newNamer(hidden Hidden) *namer {
	return &namer{hidden: hidden, labels: map[*dom.Node][]*dom.Node{}, read: map[*dom.Node]bool{}}
}

// Name returns an element's accessible name.
func Name(n *dom.Node, hidden Hidden) string { return OneLine(newNamer(hidden).nameOf(n)) }

func (m *namer) nameOf(n *dom.Node) string {
	name := cmp.Or(OneLine(strings.Join(m.labelsOf(n), " ")), m.nativeName(n))
	if name == "" && among(Role(n), `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox
		menuitemradio option radio row rowheader switch tab tooltip treeitem`) {
		name = OneLine(m.content(n, n))
	}
	return cmp.Or(name, n.Attr("title"), n.Attr("placeholder"))
}

// labelsOf returns the texts of the first kind of label that an element has.
func (m *namer) labelsOf(n *dom.Node) (texts []string) {
	for id := range strings.FieldsSeq(n.Attr("aria-labelledby")) {
		if label := n.Root().ElementByID(id); label != nil {
			texts = append(texts, cmp.Or(label.Attr("aria-label"), m.content(label, n)))
		}
	}
	if label := OneLine(n.Attr("aria-label")); texts == nil && label != "" {
		return []string{label}
	}
	if texts == nil && forms.IsLabelable(n) {
		for _, label := range m.labelElements(n) {
			texts = append(texts, m.content(label, n))
		}
	}
	return texts
}

func (m *namer) labelElements(control *dom.Node) []*dom.Node {
	if root := control.Root(); !m.read[root] {
		m.read[root] = true
		for n := range root.Descendants() {
			if n.Tag() == "label" {
				labelled := forms.LabeledControl(n)
				m.labels[labelled] = append(m.labels[labelled], n)
			}
		}
	}
	return m.labels[control]
}

func (m *namer) nativeName(n *dom.Node) string {
	fromChild := func(tag string) string {
		for child := range n.Children() {
			if child.LocalName() == tag {
				return OneLine(m.content(child, n))
			}
		}
		return ""
	}
	switch n.LocalName() {
	case "img", "area":
		return n.Attr("alt")
	case "optgroup", "option":
		return n.Attr("label")
	case "fieldset":
		return fromChild("legend")
	case "table":
		return fromChild("caption")
	case "figure":
		return fromChild("figcaption")
	case "svg":
		return fromChild("title")
	case "input":
		if kind := forms.Type(n); among(kind, "button submit reset image") {
			return cmp.Or(n.Attr("alt"), n.Attr("value"), either(kind == "button", "", either(kind == "reset", "Reset", "Submit")))
		}
	}
	return ""
}

// content returns what the inside of n adds to the name of an element. All of a hidden label counts.
func (m *namer) content(n, named *dom.Node) string {
	var text strings.Builder
	for child := n.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
		switch {
		case child.IsText():
			text.WriteString(child.Data())
		case child.Tag() == "br":
			text.WriteString(" ")
		case !child.IsElement(), child == named, holdsNoText(child), isAriaHidden(child), m.hidden(child) && !m.hidden(n) && child.Tag() != "slot":
		case among(child.Tag(), "input select textarea") && !forms.IsButton(child):
			text.WriteString(either(forms.IsTextField(child), " "+forms.Value(child)+" ", " "))
		default:
			gap := either(among(child.Tag(), "div p li ul ol td th h1 h2 h3 h4 h5 h6 button section header footer dt dd"), " ", "")
			text.WriteString(gap + cmp.Or(child.Attr("aria-label"), m.nativeName(child), m.content(child, named), child.Attr("title")) + gap)
		}
	}
	return text.String()
}
