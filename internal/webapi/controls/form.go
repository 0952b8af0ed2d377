package controls

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

// https://html.spec.whatwg.org/multipage/forms.html#htmlformelement
func (b *bindings) describeForm(m members) {
	r := b.realm
	elements := b.collection("elements", "HTMLFormControlsCollection", func(form *dom.Node) []*dom.Node {
		return slices.DeleteFunc(slices.Collect(forms.Controls(form)), func(n *dom.Node) bool { return forms.Type(n) == "image" })
	})
	list := func(form *dom.Node) nodes.List {
		l, _ := idl.Unwrap[nodes.List](r, elements(form))
		return l
	}
	m.Attribute("elements", elements, nil)
	m.Indexed(func(form *dom.Node) int { return list(form).Len() },
		func(form *dom.Node, index int) idl.Value { return r.Node(list(form).At(index)) })
	m.Named(idl.Named[*dom.Node]{
		Names:    func(form *dom.Node) []string { return namesIn(list(form)) },
		Get:      func(form *dom.Node, name string) idl.Value { return b.namedControl(list(form), name) },
		Override: true,
	})

	keyword := func(property, attribute string, values ...string) {
		m.String(property, func(form *dom.Node) string {
			return values[max(slices.Index(values, webtext.Lower(form.Attr(attribute))), 0)]
		}, attributeSetter(attribute))
	}
	keyword("method", "method", "get", "post", "dialog")
	for _, property := range []string{"enctype", "encoding"} {
		keyword(property, "enctype", "application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
	}

	m.Action("submit", 0, func(form *dom.Node, _ idl.Call) { b.input.Submit(form, nil) })
	m.Action("requestSubmit", 0, func(form *dom.Node, c idl.Call) { b.input.RequestSubmit(form, submitter(c, 0, form)) })
	m.Action("reset", 0, func(form *dom.Node, _ idl.Call) { b.input.Reset(form) })
	b.describeValidation(m)
}

// submitter converts an argument that must be absent, or one of the form's submit buttons.
func submitter(c idl.Call, position int, form *dom.Node) *dom.Node {
	button := idl.AsOptional[*dom.Node](c.Arg(position), "HTMLElement")
	switch {
	case button == nil:
	case !forms.IsSubmitButton(button):
		panic(c.TypeError("The specified element is not a submit button."))
	case forms.Owner(button) != form:
		panic(c.Exception("NotFoundError", "The specified element is not owned by this form element."))
	}
	return button
}

func isNamed(name string) func(*dom.Node) bool {
	return func(n *dom.Node) bool { return name != "" && (n.ID() == name || n.Attr("name") == name) }
}

func filter(l nodes.List, keep func(*dom.Node) bool) (kept []*dom.Node) {
	for index := range l.Len() {
		if n := l.At(index); keep(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

func namesIn(l nodes.List) (names []string) {
	for index := range l.Len() {
		names = append(names, l.At(index).ID(), l.At(index).Attr("name"))
	}
	return names
}

func (b *bindings) noteName(c host.AttributeChange) {
	if c.Name != "name" && c.Name != "id" {
		return
	}
	tag := c.Element.Tag()
	if strings.Contains(tag, "-") || slices.Contains([]string{"button", "fieldset", "input", "object", "output", "select", "textarea"}, tag) {
		b.names[c.New] = true
	}
}

// namedControl returns the control of that name, a list if there are several, or nil.
func (b *bindings) namedControl(l nodes.List, name string) idl.Value {
	if !b.names[name] {
		return nil
	}
	collect := func() []*dom.Node { return filter(l, isNamed(name)) }
	switch found := collect(); len(found) {
	case 0:
		return nil
	case 1:
		return b.realm.Node(found[0])
	}
	return b.realm.Wrap("RadioNodeList", nodes.Live(b.doc, collect))
}

// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmlformcontrolscollection
func (b *bindings) describeControlsCollection(i *idl.Interface) {
	m := idl.On[nodes.List](i)
	m.Named(idl.Named[nodes.List]{Names: namesIn, Get: b.namedControl})
	m.Method("namedItem", 1, func(l nodes.List, c idl.Call) idl.Value { return idl.OrNull(b.namedControl(l, c.Arg(0).String())) })
}

// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#radionodelist
func describeRadioNodeList(i *idl.Interface) {
	radios := func(l nodes.List, match func(*dom.Node) bool) []*dom.Node {
		return filter(l, func(n *dom.Node) bool { return forms.Type(n) == "radio" && match(n) })
	}
	idl.On[nodes.List](i).String("value", func(l nodes.List) string {
		if checked := radios(l, forms.Checked); len(checked) > 0 {
			return forms.Value(checked[0])
		}
		return ""
	}, func(l nodes.List, value string) {
		if matching := radios(l, func(n *dom.Node) bool { return forms.Value(n) == value }); len(matching) > 0 {
			forms.SetChecked(matching[0], true)
		}
	})
}
