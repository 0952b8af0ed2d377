package input

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
)

// Reaches reports whether pointing at hit counts as pointing at element. It does inside the
// element, on its label, and on the button or link that it is a part of. hit may be nil.
func Reaches(hit, element *dom.Node) bool {
	if holds(element, hit) {
		return true
	}
	control := closest(hit, isInteractive)
	switch {
	case control == nil:
		return false
	case control.Tag() == "label" && forms.LabeledControl(control) == element:
		return true
	}
	return (control.Tag() == "button" || control.Tag() == "label" || isLink(control)) && holds(control, element)
}

// Encloses reports whether inner is outer or is shown inside it.
func Encloses(outer, inner *dom.Node) bool { return holds(outer, inner) }

// DisabledBy returns the disabled control that keeps a click on n from doing anything, or nil.
func DisabledBy(n *dom.Node) *dom.Node {
	if n.Tag() == "label" && !Listens(n, "click") {
		if control := forms.LabeledControl(n); control != nil && isDisabledControl(control) {
			return control
		}
	}
	return closest(n, isDisabledControl)
}

// Listens reports whether a target has a listener of its own for any of the types.
func Listens(target dom.Target, types ...string) bool {
	for _, eventType := range types {
		for range target.EventListeners(eventType) {
			return true
		}
	}
	return false
}

// heard reports whether an event of any of the types, fired at n, would reach a listener.
func (h *Handler) heard(n *dom.Node, types ...string) bool {
	return Listens(h.events.Global, types...) || closest(n, func(n *dom.Node) bool { return Listens(n, types...) }) != nil
}

// TakesTyping reports whether typing text now would reach a control or a listener.
func (h *Handler) TakesTyping(text string) bool {
	target := h.keyTarget()
	switch {
	case forms.Editable(target), isEditingHost(target), target.Tag() == "select", strings.TrimSpace(text) == "":
		return true
	case strings.Contains(text, "\t"): // it moves the focus as it goes
		return true
	}
	return h.heard(target, "keydown", "keypress", "keyup")
}

// ClickWouldMiss reports whether releasing the button over hit would cost element a click that
// it waits for. One that acts on the press, as a menu that opens over its button does, waits for none.
func (h *Handler) ClickWouldMiss(element, hit *dom.Node) bool {
	if h.captured != nil || h.willCapture != nil || h.pressed != nil && Reaches(hit, element) {
		return false
	}
	return Listens(element, "click") || !h.heard(element, "pointerdown", "mousedown")
}

// Captured reports whether an element has captured the pointer.
func (h *Handler) Captured() bool { return h.captured != nil || h.willCapture != nil }
