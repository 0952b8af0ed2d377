// Package controls binds what the user works: form controls, dialogs, the focus
// and el.click(). The properties that only reflect an attribute are in package nodes.
package controls

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

type bindings struct {
	realm  *idl.Realm
	events *events.Events
	input  *input.Handler
	doc    *dom.Document

	gathering []*dom.Node // the forms whose formdata event is under way
	// names has each that a control has ever had. A form is asked for every member's name, and need not search for those.
	names map[string]bool
}

type members = idl.Members[*dom.Node]

// Install adds the members to the interfaces that package nodes defines.
func Install(ev *events.Events, in *input.Handler, doc *dom.Document) {
	r := ev.Realm
	b := &bindings{realm: r, events: ev, input: in, doc: doc, names: map[string]bool{}}
	host.Watch(doc, host.Watcher{Related: true, Attribute: b.noteName})
	extend := func(describe func(members), names ...string) {
		r.Extend(func(i *idl.Interface) { describe(idl.On[*dom.Node](i)) }, names...)
	}
	extend(b.describeFocusable, "HTMLElement", "SVGElement", "MathMLElement")
	extend(b.describeActiveElement, "Document", "ShadowRoot")
	extend(b.describePointerCapture, "Element")
	extend(b.describeControl, "HTMLButtonElement", "HTMLFieldSetElement", "HTMLInputElement",
		"HTMLOutputElement", "HTMLSelectElement", "HTMLTextAreaElement")
	extend(b.describeTextField, "HTMLInputElement", "HTMLTextAreaElement")
	extend(b.describeInput, "HTMLInputElement")
	extend(b.describeTextArea, "HTMLTextAreaElement")
	extend(b.describeSelect, "HTMLSelectElement")
	extend(b.describeOption, "HTMLOptionElement")
	extend(b.describeForm, "HTMLFormElement")
	extend(b.describeFieldSet, "HTMLFieldSetElement")
	extend(b.describeOutput, "HTMLOutputElement")
	extend(b.describePopover, "HTMLElement")
	extend(b.describePopoverButton, "HTMLButtonElement", "HTMLInputElement")
	extend(describeLabel, "HTMLLabelElement")
	extend(b.describeDialog, "HTMLDialogElement")

	r.Extend(b.describeInternals, "ElementInternals")
	r.Define("ValidityState", "", describeValidityState)
	r.Define("HTMLOptionsCollection", "HTMLCollection", b.describeOptionsCollection)
	r.Define("HTMLFormControlsCollection", "HTMLCollection", b.describeControlsCollection)
	r.Define("RadioNodeList", "NodeList", describeRadioNodeList)
	r.Define("FormData", "", b.describeFormData)
	r.Global.Value("Option", b.optionFactory)
	in.Submitting = func(form, submitter *dom.Node) { b.gather(form, submitter) }
}

// describeControl adds what all the elements that can belong to a form have.
func (b *bindings) describeControl(m members) {
	var setType func(*dom.Node, string)
	if m.Name() == "HTMLInputElement" || m.Name() == "HTMLButtonElement" {
		setType = attributeSetter("type")
	}
	m.String("type", forms.Type, setType)
	m.Node("form", forms.Owner)
	if m.Name() != "HTMLFieldSetElement" {
		m.Attribute("labels", b.collection("labels", "NodeList", labelsOf), nil)
	}

	m.Bool("willValidate", forms.WillValidate, nil)
	m.String("validationMessage", forms.ValidationMessage, nil)
	m.Attribute("validity", nodes.SameObject("validity", func(n *dom.Node) idl.Value {
		return b.realm.Wrap("ValidityState", validityState{n})
	}), nil)
	m.Action("setCustomValidity", 1, func(n *dom.Node, c idl.Call) { forms.SetCustomError(n, c.Arg(0).String()) })
	b.describeValidation(m)
}

func (b *bindings) describeValidation(m members) {
	m.Method("checkValidity", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(b.input.CheckValidity(n, false)) })
	m.Method("reportValidity", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(b.input.CheckValidity(n, true)) })
}

// problemNames are in the order of the bits of [forms.Problems].
var problemNames = [...]string{
	"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
	"rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError",
}

type validityState struct{ control *dom.Node }

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#validitystate
func describeValidityState(i *idl.Interface) {
	m := idl.On[validityState](i)
	for bit, name := range problemNames {
		m.Bool(name, func(v validityState) bool { return forms.Validate(v.control)&(1<<bit) != 0 }, nil)
	}
	m.Bool("valid", func(v validityState) bool { return forms.Validate(v.control) == 0 }, nil)
}

// https://html.spec.whatwg.org/multipage/forms.html#htmllabelelement
func describeLabel(m members) {
	m.Node("control", forms.LabeledControl)
	m.Node("form", func(label *dom.Node) *dom.Node { return ownerOf(forms.LabeledControl(label)) })
}

func ownerOf(control *dom.Node) *dom.Node {
	if control == nil {
		return nil
	}
	return forms.Owner(control)
}

func labelsOf(control *dom.Node) (labels []*dom.Node) {
	for n := range control.Root().Descendants() {
		if n.Tag() == "label" && forms.LabeledControl(n) == control {
			labels = append(labels, n)
		}
	}
	return labels
}

// https://html.spec.whatwg.org/multipage/form-elements.html#htmlfieldsetelement
func (b *bindings) describeFieldSet(m members) {
	m.Attribute("elements", b.collection("elements", "HTMLCollection", func(n *dom.Node) []*dom.Node {
		return slices.Collect(forms.Controls(n))
	}), nil)
}

// https://html.spec.whatwg.org/multipage/form-elements.html#htmloutputelement
func (b *bindings) describeOutput(m members) {
	m.String("value", forms.Value, func(n *dom.Node, text string) { b.realm.Check(forms.SetOutputValue(n, text)) })
	m.String("defaultValue", forms.OutputDefault, func(n *dom.Node, text string) { b.realm.Check(forms.SetOutputDefault(n, text)) })
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#htmldialogelement
func (b *bindings) describeDialog(m members) {
	result := func(c idl.Call) *string {
		if c.Arg(0).Missing() {
			return nil
		}
		return new(c.Arg(0).String())
	}
	m.Bool("open", func(n *dom.Node) bool { return n.HasAttr("open") }, func(n *dom.Node, open bool) {
		if open {
			n.SetAttr("open", "")
		} else {
			n.RemoveAttr("open")
		}
	})
	m.String("returnValue", forms.ReturnValue, forms.SetReturnValue)
	m.Action("show", 0, func(n *dom.Node, c idl.Call) { c.Check(b.input.ShowDialog(n, false)) })
	m.Action("showModal", 0, func(n *dom.Node, c idl.Call) { c.Check(b.input.ShowDialog(n, true)) })
	m.Action("close", 0, func(n *dom.Node, c idl.Call) { b.input.CloseDialog(n, result(c)) })
	m.Action("requestClose", 0, func(n *dom.Node, c idl.Call) { b.input.RequestClose(n, result(c)) })
}

// collection returns the getter of a live collection that is always the same object.
func (b *bindings) collection(key, interfaceName string, collect func(*dom.Node) []*dom.Node) func(*dom.Node) idl.Value {
	return nodes.SameObject(key, func(n *dom.Node) idl.Value {
		return b.realm.Wrap(interfaceName, nodes.Live(b.doc, func() []*dom.Node { return collect(n) }))
	})
}

func attributeSetter(name string) func(*dom.Node, string) {
	return func(n *dom.Node, value string) { n.SetAttr(name, value) }
}

func (b *bindings) setText(n *dom.Node, text string) { b.realm.Check(n.SetTextContent(text)) }
