package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// CustomType is the Type of a form-associated custom element.
const CustomType = "custom"

// MakeCustom makes a custom element a control. reset is called when its form is reset.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#form-associated-custom-element
func MakeCustom(n *dom.Node, reset func()) {
	write(n).customReset = reset
	host.RefreshCollections(n.Document())
	host.ControlChanged(n)
}

func isCustom(n *dom.Node) bool {
	if n == nil {
		return false
	}
	s := stateSlot.Get(n)
	return s != nil && s.customReset != nil
}

// SetProblems gives a custom control the problems that its script has found.
func SetProblems(n *dom.Node, problems Problems, message string) {
	s := write(n)
	s.customProblems, s.customError = problems, message
	host.ControlChanged(n)
}

// CustomStates returns the names that :state() matches. The caller must not change them.
func CustomStates(n *dom.Node) []string { return read(n).customStates }

// SetCustomStates replaces them.
func SetCustomStates(n *dom.Node, names []string) {
	write(n).customStates = names
	host.ControlChanged(n)
}
