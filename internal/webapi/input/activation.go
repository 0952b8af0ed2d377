package input

import (
	"maps"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// Click is el.click(): a click with no press or release, dispatched before it returns.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
func (h *Handler) Click(n *dom.Node) { h.simulateClick(n, false, nil) }

// simulateClick clicks n for a script, a key or a label. cause is the label's own click.
func (h *Handler) simulateClick(n *dom.Node, trusted bool, cause *events.Event) {
	if isDisabledControl(n) {
		return
	}
	fields := events.Fields{"view": h.events.Global.Object()}
	if cause != nil {
		maps.Copy(fields, cause.Fields())
	} else if trusted {
		fields = h.uiFields()
	}
	if fields["pointerId"] == nil {
		fields["pointerId"] = h.realm.Int(-1)
	}
	h.once("click", n, func() {
		h.events.Dispatch(n, events.Init{
			Class: "PointerEvent", Type: "click", Bubbles: true, Cancelable: true, Composed: true,
			Untrusted: !trusted, Fields: fields,
		})
	})
}

func isLink(n *dom.Node) bool { return (n.Tag() == "a" || n.Tag() == "area") && n.HasAttr("href") }

func isSummary(n *dom.Node) bool {
	return n.Tag() == "summary" && n.Parent().Tag() == "details" && forms.FirstChild(n.Parent(), "summary") == n
}

// activation returns what n does about a click, or nil if it leaves that to its ancestors.
//
// https://html.spec.whatwg.org/multipage/interaction.html#activation
func (h *Handler) activation(n *dom.Node, click *events.Event) *dom.Activation {
	switch {
	case forms.IsCheckable(n):
		return h.checkActivation(n)
	case n.Tag() == "button" || n.Tag() == "input":
		if forms.Owner(n) == nil && closest(n, isLink) != nil {
			return nil // the standard would have a button block the link around it, but pages rely on it
		}
		return &dom.Activation{Run: func() { h.activateButton(n) }}
	case isLink(n):
		return &dom.Activation{Run: func() { h.followLink(n) }}
	case n.Tag() == "label":
		return &dom.Activation{Run: func() { h.activateLabel(n, click) }}
	case isSummary(n):
		return &dom.Activation{Run: func() { toggleDetails(n) }}
	}
	return nil
}

// A checkbox or a radio button changes before the listeners run, and changes back if they cancel.
//
// https://html.spec.whatwg.org/multipage/input.html#the-input-element:legacy-pre-activation-behavior
func (h *Handler) checkActivation(n *dom.Node) *dom.Activation {
	wasChecked, wasIndeterminate, radio := forms.Checked(n), forms.Indeterminate(n), forms.Type(n) == "radio"
	var previous *dom.Node
	return &dom.Activation{
		Before: func() {
			if radio {
				previous = forms.CheckedInGroup(n)
			} else {
				forms.SetIndeterminate(n, false)
			}
			forms.SetChecked(n, radio || !wasChecked)
		},
		Canceled: func() {
			forms.SetChecked(n, wasChecked)
			forms.SetIndeterminate(n, wasIndeterminate)
			if previous != nil {
				forms.SetChecked(previous, true)
			}
		},
		Run: func() {
			switch {
			case !forms.IsCheckable(n): // a listener has changed its type
				h.activateButton(n)
			case n.IsConnected() && (!radio || forms.Checked(n) != wasChecked):
				h.fireInput(n)
				h.fireChange(n)
			}
		},
	}
}

func (h *Handler) activateButton(n *dom.Node) {
	switch form := forms.Owner(n); {
	case forms.Disabled(n):
	case form == nil || !forms.IsSubmitButton(n) && forms.Type(n) != "reset":
		h.invokePopover(n)
	case forms.IsSubmitButton(n):
		h.RequestSubmit(form, n)
	case forms.Type(n) == "reset":
		h.Reset(form)
	}
}

func (h *Handler) followLink(n *dom.Node) {
	if isLink(n) && n.Document() == h.doc {
		h.page.Navigate(n.Attr("href"))
	}
}

// https://html.spec.whatwg.org/multipage/forms.html#the-label-element:activation-behaviour
func (h *Handler) activateLabel(label *dom.Node, click *events.Event) {
	control := forms.LabeledControl(label)
	target, _ := click.Target().(*dom.Node)
	inner := closest(target, func(n *dom.Node) bool { return n == label || n == control || isInteractive(n) })
	if control == nil || inner != nil && inner != label && holds(label, inner) {
		return
	}
	h.once("label", label, func() {
		h.Focus(control, true)
		h.simulateClick(control, click.Trusted, click)
	})
}

// https://html.spec.whatwg.org/multipage/dom.html#interactive-content
func isInteractive(n *dom.Node) bool {
	switch n.Tag() {
	case "button", "details", "embed", "iframe", "input", "label", "select", "textarea":
		return true
	}
	return isLink(n)
}
