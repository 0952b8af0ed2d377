package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Checked returns an input's checkedness, or whether an option is selected.
func Checked(n *dom.Node) bool {
	if n.Tag() == "option" {
		return Selected(n)
	}
	return n.Tag() == "input" && flag(n, "checked")
}

func flag(n *dom.Node, attribute string) bool {
	if s := stateSlot.Get(n); s != nil && s.ownChecked {
		return s.checked
	}
	return n.HasAttr(attribute)
}

func setFlag(n *dom.Node, on bool) {
	s := write(n)
	s.checked, s.ownChecked = on, true
	host.ControlChanged(n)
}

// SetChecked sets an input's checkedness, which then stops following its attribute.
func SetChecked(n *dom.Node, checked bool) {
	write(n).dirtyChecked = true
	setFlag(n, checked)
	uncheckGroup(n)
}

// uncheckGroup makes n, if it is a checked radio button, the only one in its group.
func uncheckGroup(n *dom.Node) {
	if Type(n) != "radio" || !Checked(n) {
		return
	}
	for _, other := range RadioGroup(n) {
		if other != n && Checked(other) {
			setFlag(other, false)
		}
	}
}

// RadioGroup returns the radio buttons that share n's name and form, n among them, in tree order.
//
// https://html.spec.whatwg.org/multipage/input.html#radio-button-group
func RadioGroup(n *dom.Node) []*dom.Node {
	name, form := n.Attr("name"), Owner(n)
	if name == "" || n.Parent() == nil {
		return []*dom.Node{n}
	}
	var group []*dom.Node
	for _, other := range radiosIn(n.Root())[name] {
		if Owner(other) == form {
			group = append(group, other)
		}
	}
	return group
}

// radioIndex keeps a long questionnaire from costing a walk of the page for each of its buttons.
type radioIndex struct {
	version uint64
	byName  map[string][]*dom.Node
}

func radiosIn(root *dom.Node) map[string][]*dom.Node {
	index, version := &write(root).radios, host.Version(root.Document())
	if index.byName == nil || index.version != version {
		*index = radioIndex{version, map[string][]*dom.Node{}}
		for n := range root.Descendants() {
			if Type(n) == "radio" {
				index.byName[n.Attr("name")] = append(index.byName[n.Attr("name")], n)
			}
		}
	}
	return index.byName
}

// CheckedInGroup returns the checked radio button of n's group, or nil.
func CheckedInGroup(n *dom.Node) *dom.Node {
	for _, other := range RadioGroup(n) {
		if Checked(other) {
			return other
		}
	}
	return nil
}

// Indeterminate returns the flag of that name, which scripts set on a checkbox.
func Indeterminate(n *dom.Node) bool { return read(n).indeterminate }

// SetIndeterminate sets the flag.
func SetIndeterminate(n *dom.Node, on bool) {
	write(n).indeterminate = on
	host.ControlChanged(n)
}
