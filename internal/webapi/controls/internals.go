package controls

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

// describeInternals adds the members of ElementInternals that let a custom element take part in a form.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#form-associated-custom-elements
func (b *bindings) describeInternals(i *idl.Interface) {
	r, m := b.realm, idl.On[*nodes.Internals](i)
	control := func(in *nodes.Internals) *dom.Node {
		if forms.Type(in.Element) != forms.CustomType {
			panic(r.Exception("NotSupportedError", "The target element is not a form-associated custom element."))
		}
		return in.Element
	}
	attribute := func(name string, get func(*dom.Node) idl.Value) {
		m.Attribute(name, func(in *nodes.Internals) idl.Value { return get(control(in)) }, nil)
	}
	attribute("form", func(n *dom.Node) idl.Value { return r.Node(forms.Owner(n)) })
	attribute("labels", b.collection("labels", "NodeList", labelsOf))
	attribute("willValidate", func(n *dom.Node) idl.Value { return r.Bool(forms.WillValidate(n)) })
	attribute("validationMessage", func(n *dom.Node) idl.Value { return r.String(forms.ValidationMessage(n)) })
	attribute("validity", nodes.SameObject("validity", func(n *dom.Node) idl.Value { return r.Wrap("ValidityState", validityState{n}) }))
	for _, name := range []string{"checkValidity", "reportValidity"} {
		m.Method(name, 0, func(in *nodes.Internals, _ idl.Call) idl.Value {
			return r.Bool(b.input.CheckValidity(control(in), name == "reportValidity"))
		})
	}
	m.Action("setFormValue", 1, func(in *nodes.Internals, c idl.Call) {
		control(in)
		switch data, isForm := idl.Unwrap[*formData](r, c.Args[0]); {
		case c.Arg(0).Nullish():
			in.FormValue = nil
		case isForm:
			in.FormValue = r.Wrap("FormData", &formData{slices.Clone(data.entries)})
		case r.Implements(c.Args[0], "File"):
			in.FormValue = c.Args[0]
		default:
			in.FormValue = r.String(c.Arg(0).String())
		}
	})
	m.Action("setValidity", 0, func(in *nodes.Internals, c idl.Call) {
		var problems forms.Problems
		for bit, name := range problemNames {
			if c.Arg(0).Dict().Get(name).Bool() {
				problems |= 1 << bit
			}
		}
		element, message := control(in), c.Arg(1).StringOr("")
		if problems != 0 && message == "" {
			panic(c.TypeError("The second argument should not be empty if one or more flags in the first argument are true."))
		}
		forms.SetProblems(element, problems, message)
	})
}

// customEntries returns what a custom element adds to its form's data.
func (b *bindings) customEntries(control *dom.Node) []idl.Field {
	in := nodes.InternalsOf(control)
	if in == nil || in.FormValue == nil || forms.Disabled(control) {
		return nil
	}
	if data, ok := idl.Unwrap[*formData](b.realm, in.FormValue); ok {
		return data.entries
	}
	if name := control.Attr("name"); name != "" {
		return []idl.Field{{Name: name, Value: in.FormValue}}
	}
	return nil
}
