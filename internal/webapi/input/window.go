package input

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// HasFocus reports whether the page's tab is the one that the user is in.
func (h *Handler) HasFocus() bool { return !h.away }

// SetTabFocus says that the user has come to the tab, or left it. The focused element stays the active one.
func (h *Handler) SetTabFocus(focused bool) {
	if h.away = !focused; focused {
		h.events.Fire(h.events.Global, "focus")
	}
	if element := h.focused; element != nil && focused {
		h.fireFocus(element, "focus", nil)
		h.fireFocus(element, "focusin", nil)
	} else if element != nil {
		h.commitEdit(element)
		h.fireFocus(element, "blur", nil)
		h.fireFocus(element, "focusout", nil)
	}
	if !focused {
		h.events.Fire(h.events.Global, "blur")
	}
}

// OptionNamed returns the option of a select element with a label, or else a value, if the user can choose it.
func OptionNamed(sel *dom.Node, name string) *dom.Node {
	if sel.Tag() != "select" {
		return nil
	}
	options, _ := choices(sel)
	i := slices.IndexFunc(options, func(n *dom.Node) bool { return strings.TrimSpace(forms.OptionLabel(n)) == name })
	if i < 0 {
		i = slices.IndexFunc(options, func(n *dom.Node) bool { return n.HasAttr("value") && n.Attr("value") == name })
	}
	if i < 0 {
		return nil
	}
	return options[i]
}

// Choose picks an option from a select element's open list, which ends with a click of its own.
// Departure: a list box gives the same events, where Chromium's gives a click on the option.
func (h *Handler) Choose(sel, option *dom.Node) {
	h.choose(sel, option)
	r := h.realm
	h.events.Dispatch(sel, events.Init{Class: "PointerEvent", Type: "click", Bubbles: true, Cancelable: true, Composed: true, Fields: events.Fields{
		"view": h.events.Global.Object(), "button": r.Int(noButton), "pointerId": r.Int(-1),
	}})
}
