package nodes

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// Internals is an ElementInternals. Package controls adds the members for forms.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals
type Internals struct {
	Element *dom.Node
	// FormValue is what the element submits: a string, a File, a FormData, or nil.
	FormValue idl.Value

	aria map[string]idl.Value
}

// InternalsOf returns an element's internals, or nil.
func InternalsOf(element *dom.Node) *Internals {
	if state := customSlot.Get(element); state != nil {
		return state.internals
	}
	return nil
}

func (b *Bindings) defineInternals() {
	b.realm.Define("ElementInternals", "", describeInternals)
	b.realm.Define("CustomStateSet", "", describeStateSet)
	b.realm.Extend(func(i *idl.Interface) { idl.On[*dom.Node](i).Method("attachInternals", 0, attachInternals) }, "HTMLElement")
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-attachinternals
func attachInternals(element *dom.Node, c idl.Call) idl.Value {
	state := customSlot.Get(element)
	switch {
	case state == nil || state.definition == nil:
		c.Check(refusal("NotSupportedError", "Unable to attach ElementInternals to non-custom elements."))
	case state.definition.name != state.definition.localName:
		c.Check(refusal("NotSupportedError", "Unable to attach ElementInternals to a customized built-in element."))
	case disables(element, "internals"):
		c.Check(refusal("NotSupportedError", "ElementInternals is disabled by disabledFeature static field."))
	case state.internals != nil:
		c.Check(refusal("NotSupportedError", "ElementInternals for the specified element was already attached."))
	}
	state.internals = &Internals{Element: element, aria: map[string]idl.Value{}}
	return c.Wrap("ElementInternals", state.internals)
}

// disables reports whether an element's class lists something among its disabledFeatures.
func disables(element *dom.Node, feature string) bool {
	state := customSlot.Get(element)
	return state != nil && state.definition != nil && slices.Contains(state.definition.disabledFeatures, feature)
}

func describeInternals(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*Internals](i)
	m.Node("shadowRoot", func(in *Internals) *dom.Node {
		if customSlot.Get(in.Element).earlyShadow {
			return nil
		}
		return in.Element.ShadowRoot()
	})
	states := SameObject("states", func(n *dom.Node) idl.Value { return r.Wrap("CustomStateSet", stateSet{n}) })
	m.Attribute("states", func(in *Internals) idl.Value { return states(in.Element) }, nil)
	// Nothing reads these but scripts, since there is no accessibility tree.
	keep := func(name string, convert func(idl.Input) idl.Value) {
		m.Attribute(name, func(in *Internals) idl.Value { return in.aria[name] }, func(in *Internals, v idl.Input) {
			if delete(in.aria, name); !v.Nullish() {
				in.aria[name] = convert(v)
			}
		})
	}
	text := func(v idl.Input) idl.Value { return r.String(v.String()) }
	keep("role", text)
	for name := range strings.FieldsSeq(ariaNames) {
		keep("aria"+name, text)
	}
	keep("ariaActiveDescendantElement", func(v idl.Input) idl.Value { return r.Node(v.Element()) })
	for name := range strings.FieldsSeq("Controls DescribedBy Details ErrorMessage FlowTo LabelledBy") {
		keep("aria"+name+"Elements", func(v idl.Input) idl.Value { return idl.FrozenArray(r, idl.Sequence(v, idl.Input.Element), r.Node) })
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#customstateset
type stateSet struct{ element *dom.Node }

func (s stateSet) names() []string { return forms.CustomStates(s.element) }

func describeStateSet(i *idl.Interface) {
	r, m := i.Realm(), idl.On[stateSet](i)
	m.Int("size", func(s stateSet) int { return len(s.names()) }, nil)
	m.Method("has", 1, func(s stateSet, c idl.Call) idl.Value { return c.Bool(slices.Contains(s.names(), c.Arg(0).String())) })
	m.Method("add", 1, func(s stateSet, c idl.Call) idl.Value {
		if name := c.Arg(0).String(); !slices.Contains(s.names(), name) {
			forms.SetCustomStates(s.element, append(s.names(), name))
		}
		return c.This
	})
	m.Method("delete", 1, func(s stateSet, c idl.Call) idl.Value {
		at := slices.Index(s.names(), c.Arg(0).String())
		if at >= 0 {
			forms.SetCustomStates(s.element, slices.Concat(s.names()[:at], s.names()[at+1:]))
		}
		return c.Bool(at >= 0)
	})
	m.Action("clear", 0, func(s stateSet, _ idl.Call) { forms.SetCustomStates(s.element, nil) })
	m.SetLike(func(s stateSet, index int) (idl.Value, bool) {
		if index >= len(s.names()) {
			return nil, false
		}
		return r.String(s.names()[index]), true
	})
}
