package forms

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
)

// A groupKey is what the buttons of a group share, besides their tree.
//
// https://html.spec.whatwg.org/multipage/input.html#radio-button-group
type groupKey struct {
	owner *dom.Node // the form, or the button itself if it has no name
	name  string
}

func keyOf(radio *dom.Node) groupKey {
	if name := radio.Attr("name"); name != "" {
		return groupKey{Owner(radio), name}
	}
	return groupKey{owner: radio}
}

// InOneGroup reports whether other is a radio button of the same group as radio.
func InOneGroup(radio, other *dom.Node) bool {
	return Type(other) == "radio" && keyOf(other) == keyOf(radio) && other.Root() == radio.Root()
}

// RadioGroup returns the radio buttons that share n's name and form, n among them, in tree order.
func RadioGroup(n *dom.Node) []*dom.Node {
	return slices.DeleteFunc(radiosIn(n.Root()), func(other *dom.Node) bool { return !InOneGroup(n, other) })
}

// CheckedInGroup returns the checked radio button of n's group, or nil.
func CheckedInGroup(n *dom.Node) *dom.Node {
	if checked := indexOf(n).checked[keyOf(n)]; len(checked) > 0 {
		return checked[0]
	}
	return nil
}

func requiredInGroup(n *dom.Node) bool { return indexOf(n).required[keyOf(n)] > 0 }

// uncheckGroup makes n, if it is a checked radio button, the only one in its group.
func uncheckGroup(n *dom.Node) {
	if Type(n) != "radio" || !Checked(n) {
		return
	}
	index, key := indexOf(n), keyOf(n)
	others := index.checked[key]
	index.checked[key] = []*dom.Node{n}
	for _, other := range others {
		if other != n {
			setFlag(other, false)
		}
	}
}

func radiosIn(root *dom.Node) (radios []*dom.Node) {
	for n := root; n != nil; n = n.Following(root) {
		if n.Tag() == "input" && Type(n) == "radio" {
			radios = append(radios, n)
		}
	}
	return radios
}

// A radioIndex sums up the groups of one tree, so that no button costs a walk of the others.
// It is made when first needed, and [Watch] keeps it up to date.
type radioIndex struct {
	filed    map[*dom.Node]filing
	checked  map[groupKey][]*dom.Node
	required map[groupKey]int
	// byID is set once a button has a form attribute, so that an ID or a connection may change its group.
	byID, connected bool
}

type filing struct {
	key      groupKey
	required bool
}

// indexOf returns the index of n's tree.
func indexOf(n *dom.Node) *radioIndex {
	root := n.Root()
	index := &write(root).radios
	if index.filed == nil || index.byID && index.connected != root.IsConnected() {
		*index = radioIndex{
			filed: map[*dom.Node]filing{}, checked: map[groupKey][]*dom.Node{}, required: map[groupKey]int{}, connected: root.IsConnected(),
		}
		for _, radio := range radiosIn(root) {
			index.add(radio)
		}
	}
	return index
}

// existingIndex is indexOf, but returns nil where that would make one.
func existingIndex(n *dom.Node) *radioIndex {
	if s := stateSlot.Get(n.Root()); s != nil && s.radios.filed != nil {
		return &s.radios
	}
	return nil
}

func (index *radioIndex) add(radio *dom.Node) {
	index.remove(radio)
	f := filing{keyOf(radio), Required(radio)}
	index.filed[radio], index.byID = f, index.byID || radio.HasAttr("form")
	if Checked(radio) {
		index.checked[f.key] = append(index.checked[f.key], radio)
	}
	if f.required {
		index.required[f.key]++
	}
}

func (index *radioIndex) remove(radio *dom.Node) {
	f, ok := index.filed[radio]
	if !ok {
		return
	}
	delete(index.filed, radio)
	if index.checked[f.key] = slices.DeleteFunc(index.checked[f.key], func(n *dom.Node) bool { return n == radio }); len(index.checked[f.key]) == 0 {
		delete(index.checked, f.key)
	}
	if f.required {
		if index.required[f.key]--; index.required[f.key] == 0 {
			delete(index.required, f.key)
		}
	}
}

// refile follows a change to an input's attributes or checkedness.
func refile(n *dom.Node) {
	if n.Tag() != "input" {
		return
	}
	switch index := existingIndex(n); {
	case index == nil:
	case Type(n) == "radio":
		index.add(n)
	default:
		index.remove(n)
	}
}

// forgetOwners drops the index of n's tree if an ID, which has come or gone, may have named a button's form.
func forgetOwners(n *dom.Node) {
	if index := existingIndex(n); index != nil && index.byID {
		*index = radioIndex{}
	}
}

func holdsFormWithID(root *dom.Node) bool {
	for n := root; n != nil; n = n.Following(root) {
		if n.Tag() == "form" && n.ID() != "" {
			return true
		}
	}
	return false
}

// moveRadios follows a change to parent's children. Of the checked buttons that join one group, the last wins.
func moveRadios(parent *dom.Node, removed, added []*dom.Node) {
	index := existingIndex(parent)
	if index != nil && index.byID && (slices.ContainsFunc(removed, holdsFormWithID) || slices.ContainsFunc(added, holdsFormWithID)) {
		*index = radioIndex{}
		index = nil
	}
	var arrived []*dom.Node
	for _, n := range added {
		if s := stateSlot.Get(n); s != nil {
			s.radios = radioIndex{} // it is a root no more
		}
		if index != nil || parent.IsConnected() {
			arrived = append(arrived, radiosIn(n)...)
		}
	}
	if index != nil {
		for _, n := range removed {
			for _, radio := range radiosIn(n) {
				index.remove(radio)
			}
		}
		for _, radio := range arrived {
			index.add(radio)
		}
	}
	if parent.IsConnected() {
		for _, radio := range slices.Backward(arrived) {
			uncheckGroup(radio)
		}
	}
}
