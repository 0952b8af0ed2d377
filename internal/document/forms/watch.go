package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Watch keeps the controls of doc, and of its related documents, in step with
// their attributes and children. Call it once, before the document has any.
func Watch(doc *dom.Document) {
	host.Watch(doc, host.Watcher{
		Related:   true,
		Attribute: attributeChanged,
		ChildList: childrenChanged,
		Connected: uncheckGroup,
		Cloned:    cloned,
	})
}

func attributeChanged(c host.AttributeChange) {
	refile(c.Element)
	switch n, tag := c.Element, c.Element.Tag(); {
	case tag == "form" && c.Name == "id":
		forgetOwners(n)
	case tag == "input" && c.Name == "checked", tag == "option" && c.Name == "selected":
		defaultChanged(n)
	case tag == "input" && (c.Name == "name" || c.Name == "form"):
		uncheckGroup(n)
	case tag == "input" && c.Name == "type":
		typeChanged(n, inputType(c.Old))
	case tag == "select" && (c.Name == "multiple" || c.Name == "size"):
		optionsChanged(n)
	}
}

// https://html.spec.whatwg.org/multipage/input.html#input-type-change
func typeChanged(n *dom.Node, oldType string) {
	if s := stateSlot.Get(n); s != nil && s.dirtyValue && hasOwnValue(oldType) != hasOwnValue(Type(n)) {
		s.dirtyValue, s.edited = false, false
		if s.value != "" {
			SetValue(n, s.value) // which now goes to the attribute
		}
	}
	uncheckGroup(n)
}

// defaultChanged follows a checked or selected attribute, unless the user or a script has overruled it.
func defaultChanged(n *dom.Node) {
	s := stateSlot.Get(n)
	if s != nil && s.dirtyChecked {
		return
	}
	if s != nil {
		s.ownChecked = false
	}
	refile(n)
	uncheckGroup(n)
	if sel := Select(n); n.HasAttr("selected") && Type(sel) == "select-one" {
		Choose(sel, n)
		write(n).dirtyChecked = false
	} else {
		optionsChanged(sel)
	}
}

func childrenChanged(c host.ChildListChange) {
	moveRadios(c.Parent, c.Removed, c.Added)
	sel := c.Parent
	if sel.Tag() == "optgroup" {
		sel = Select(sel)
	}
	if sel.Tag() == "select" {
		optionsChanged(sel)
		standIn(sel)
	}
}

func cloned(original, clone *dom.Node) {
	if s := stateSlot.Get(original); s != nil && (original.Tag() == "input" || original.Tag() == "textarea") {
		stateSlot.Set(clone, &state{
			value: s.value, dirtyValue: s.dirtyValue, indeterminate: s.indeterminate,
			checked: s.checked, ownChecked: s.ownChecked, dirtyChecked: s.dirtyChecked,
		})
	}
}
