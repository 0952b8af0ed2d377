// Package forms holds the state of form controls, in plain Go: values,
// checkedness, selections and validity. It fires no events.
//
// A control has no stored state until something changes it; until then its
// attributes give the answers. Every function accepts any element.
//
// https://html.spec.whatwg.org/multipage/forms.html
package forms

import (
	"iter"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

type state struct {
	value      string
	dirtyValue bool
	edited     bool // the user, not a script, gave the value
	selection  Selection

	// checked is a checkbox's checkedness or an option's selectedness. It
	// follows the attribute unless ownChecked is set; dirtyChecked makes that last.
	checked, ownChecked, dirtyChecked bool
	indeterminate                     bool

	userValidity bool
	customError  string
	modal        bool
	// These are a custom element's. customReset is nil unless it is a control.
	customReset    func()
	customProblems Problems
	customStates   []string
	standIn        *dom.Node
	list           optionList
	radios         radioIndex // on the root of a tree

	popoverOpen   bool
	popoverTarget *dom.Node
}

const stateSlot = host.Slot[*state](host.ControlSlot)

func read(n *dom.Node) state {
	if s := stateSlot.Get(n); s != nil {
		return *s
	}
	return state{}
}

func write(n *dom.Node) *state {
	s := stateSlot.Get(n)
	if s == nil {
		s = new(state)
		stateSlot.Set(n, s)
	}
	return s
}

// Type returns what a control's type property gives, such as "text", "submit"
// or "select-one". It is "" for an element that is not a control.
func Type(n *dom.Node) string {
	switch tag := n.Tag(); tag {
	case "input":
		return inputType(n.Attr("type"))
	case "button":
		if t := webtext.Lower(n.Attr("type")); t == "button" || t == "reset" {
			return t
		}
		return "submit"
	case "select":
		if n.HasAttr("multiple") {
			return "select-multiple"
		}
		return "select-one"
	case "textarea", "fieldset", "output":
		return tag
	}
	if isCustom(n) {
		return CustomType
	}
	return ""
}

func inputType(attribute string) string {
	switch t := webtext.Lower(attribute); t {
	case "hidden", "search", "tel", "url", "email", "password", "date", "month", "week", "time", "datetime-local",
		"number", "range", "color", "checkbox", "radio", "file", "submit", "image", "reset", "button":
		return t
	}
	return "text"
}

// IsTextField reports whether n is a textarea, or an input that takes typed text.
func IsTextField(n *dom.Node) bool {
	switch Type(n) {
	case "textarea", "text", "search", "tel", "url", "email", "password", "number":
		return true
	}
	return false
}

// IsCheckable reports whether n is a checkbox or a radio button.
func IsCheckable(n *dom.Node) bool {
	t := Type(n)
	return t == "checkbox" || t == "radio"
}

// IsButton reports whether n is a button element, or an input that is a button.
func IsButton(n *dom.Node) bool {
	t := Type(n)
	return t == "button" || t == "reset" || IsSubmitButton(n)
}

// IsSubmitButton reports whether a click on n submits its form.
func IsSubmitButton(n *dom.Node) bool {
	t := Type(n)
	return t == "submit" || t == "image"
}

// CanBeDisabled reports whether n matches one of :enabled and :disabled.
func CanBeDisabled(n *dom.Node) bool {
	switch n.Tag() {
	case "button", "input", "select", "textarea", "fieldset", "optgroup", "option":
		return true
	}
	return isCustom(n)
}

// Disabled reports whether n is disabled, by its own attribute or by a fieldset's or an optgroup's.
//
// https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled
func Disabled(n *dom.Node) bool {
	switch {
	case !CanBeDisabled(n):
		return false
	case n.HasAttr("disabled"):
		return true
	case n.Tag() == "option" || n.Tag() == "optgroup":
		return n.Parent().Tag() == "optgroup" && n.Parent().HasAttr("disabled")
	}
	for child, p := n, n.Parent(); p != nil; child, p = p, p.Parent() {
		if p.Tag() == "fieldset" && p.HasAttr("disabled") && child != FirstChild(p, "legend") {
			return true
		}
	}
	return false
}

// FirstChild returns the first child with the tag: a fieldset's legend, or the summary of a details element.
func FirstChild(parent *dom.Node, tag string) *dom.Node {
	for child := range parent.Children() {
		if child.Tag() == tag {
			return child
		}
	}
	return nil
}

// Closest returns the nearest ancestor with the tag, or nil.
func Closest(n *dom.Node, tag string) *dom.Node {
	for n = n.Parent(); n != nil && n.Tag() != tag; {
		n = n.Parent()
	}
	return n
}

// Editable reports whether the user may change n's text: :read-write.
func Editable(n *dom.Node) bool {
	return (IsTextField(n) || isDateLike(Type(n))) && !n.HasAttr("readonly") && !Disabled(n)
}

// Required reports whether n has a required attribute that applies to it.
func Required(n *dom.Node) bool {
	switch Type(n) {
	case "", CustomType, "hidden", "range", "color", "submit", "image", "reset", "button", "fieldset", "output":
		return false
	}
	return n.HasAttr("required")
}

// Owner returns the form that a control belongs to, or nil.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#reset-the-form-owner
func Owner(n *dom.Node) *dom.Node {
	id, named := n.LookupAttr("form")
	if !named || !n.IsConnected() {
		return Closest(n, "form")
	}
	if form := n.Root().ElementByID(id); form.Tag() == "form" {
		return form
	}
	return nil
}

// Controls yields the controls of a form, or those inside a fieldset, in tree order.
func Controls(group *dom.Node) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		isForm, scope := group.Tag() == "form", group
		if isForm && group.ID() != "" {
			scope = group.Root() // a form attribute can point here from anywhere
		}
		for n := range scope.Descendants() {
			if Type(n) != "" && (!isForm || Owner(n) == group) && !yield(n) {
				return
			}
		}
	}
}

// DefaultButton returns the button that Enter clicks in a form, or nil.
func DefaultButton(form *dom.Node) *dom.Node {
	for n := range Controls(form) {
		if IsSubmitButton(n) {
			return n
		}
	}
	return nil
}

// IsLabelable reports whether a label can stand for n.
func IsLabelable(n *dom.Node) bool {
	t := Type(n)
	return t != "" && t != "hidden" && t != "fieldset" || n.Tag() == "meter" || n.Tag() == "progress"
}

// LabeledControl returns the control that a label stands for, or nil.
func LabeledControl(label *dom.Node) *dom.Node {
	if id, ok := label.LookupAttr("for"); ok {
		if n := label.Root().ElementByID(id); IsLabelable(n) {
			return n
		}
		return nil
	}
	for n := range label.Descendants() {
		if IsLabelable(n) {
			return n
		}
	}
	return nil
}

// Reset puts a control back to its default. The error is a limit's.
func Reset(n *dom.Node) error {
	if isCustom(n) {
		read(n).customReset()
		return nil
	}
	switch n.Tag() {
	case "output":
		return resetOutput(n)
	case "select":
		for _, option := range Options(n) {
			forget(option)
		}
	}
	forget(n)
	uncheckGroup(n)
	return nil
}

func forget(n *dom.Node) {
	if s := stateSlot.Get(n); s != nil {
		*s = state{indeterminate: s.indeterminate, customError: s.customError}
		host.ControlChanged(n)
	}
}
