package input

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
)

// https://html.spec.whatwg.org/multipage/popover.html
type shownPopover struct{ node, invoker, focusedBefore *dom.Node }

// PopoverKind returns "auto", "hint" or "manual", or "" for an element that is no popover.
func PopoverKind(n *dom.Node) string {
	switch kind, given := n.LookupAttr("popover"); {
	case !given:
		return ""
	case kind == "":
		return "auto"
	case webtext.Lower(kind) == "auto", webtext.Lower(kind) == "hint":
		return webtext.Lower(kind)
	}
	return "manual"
}

// SetPopover shows or hides a popover. invoker may be nil.
//
// https://html.spec.whatwg.org/multipage/popover.html#show-popover
func (h *Handler) SetPopover(n *dom.Node, open bool, invoker *dom.Node) error {
	switch {
	case PopoverKind(n) == "":
		return &dom.Error{Name: "NotSupportedError", Message: "Not supported on elements that are not popovers."}
	case open == forms.PopoverOpen(n):
	case !n.IsConnected() || n.Document() != h.doc || forms.Modal(n):
		return &dom.Error{Name: "InvalidStateError", Message: "Invalid on disconnected popover elements and modal dialogs."}
	case open:
		h.once("showPopover", n, func() { h.showPopover(n, invoker) })
	default:
		h.hidePopover(n, true)
	}
	return nil
}

func (h *Handler) showPopover(n, invoker *dom.Node) {
	if !h.events.Dispatch(n, h.toggleInit("beforetoggle", false, true)) {
		return
	}
	if kind := PopoverKind(n); kind != "manual" {
		h.hidePopovers(func(p *dom.Node) bool {
			return !h.nestedIn(p, n) && !h.nestedIn(p, invoker) && (kind == "auto" || PopoverKind(p) == "hint")
		})
	}
	if !n.IsConnected() || PopoverKind(n) == "" {
		return
	}
	h.popovers = append(h.popovers, shownPopover{n, invoker, h.focused})
	forms.SetPopoverOpen(n, true)
	if n.HasAttr("autofocus") {
		h.Focus(n, false)
	} else if inner := h.focusDelegate(n); inner != nil && (inner.HasAttr("autofocus") || n.Tag() == "dialog") {
		h.Focus(inner, false)
	}
	h.queueToggle(n, false, true)
}

// https://html.spec.whatwg.org/multipage/popover.html#hide-popover-algorithm
func (h *Handler) hidePopover(n *dom.Node, refocus bool) {
	h.once("hidePopover", n, func() {
		h.hidePopovers(func(p *dom.Node) bool { return p != n && h.nestedIn(n, p) })
		h.events.Dispatch(n, h.toggleInit("beforetoggle", true, false))
		at := slices.IndexFunc(h.popovers, func(p shownPopover) bool { return p.node == n })
		if at < 0 {
			return
		}
		before := h.popovers[at].focusedBefore
		h.queueToggle(n, true, false)
		h.forgetPopovers(func(p *dom.Node) bool { return p == n })
		if refocus && before != nil && holds(n, h.focused) {
			h.Focus(before, false)
		}
	})
}

// nestedIn reports whether n is inside a popover, or inside one that was opened from there.
func (h *Handler) nestedIn(popover, n *dom.Node) bool {
	for _, p := range slices.Backward(h.popovers) {
		if holds(popover, n) {
			break
		}
		if p.invoker != nil && holds(p.node, n) {
			n = p.invoker
		}
	}
	return holds(popover, n)
}

// hidePopovers hides those that match, topmost first, but none that is manual.
func (h *Handler) hidePopovers(match func(*dom.Node) bool) {
	for _, p := range slices.Backward(slices.Clone(h.popovers)) {
		if forms.PopoverOpen(p.node) && PopoverKind(p.node) != "manual" && match(p.node) {
			h.hidePopover(p.node, false)
		}
	}
}

func (h *Handler) hidePopoversOutside(n *dom.Node) {
	h.hidePopovers(func(p *dom.Node) bool { return !h.nestedIn(p, n) })
}

// https://html.spec.whatwg.org/multipage/popover.html#light-dismiss-open-popovers
func (h *Handler) lightDismiss(clicked *dom.Node) {
	if len(h.popovers) == 0 || clicked == nil {
		return
	}
	if button := closest(clicked, forms.IsButton); button != nil && forms.PopoverOpen(PopoverTarget(button)) {
		clicked = PopoverTarget(button) // the click itself will see to that one
	}
	h.hidePopoversOutside(clicked)
}

// closeTopPopover is for Escape, and reports whether there was one to close.
func (h *Handler) closeTopPopover() bool {
	for _, p := range slices.Backward(h.popovers) {
		if PopoverKind(p.node) != "manual" && !holds(p.node, h.topModal()) {
			h.hidePopover(p.node, true)
			return true
		}
	}
	return false
}

// forgetPopovers hides those that match, with no events.
func (h *Handler) forgetPopovers(match func(*dom.Node) bool) {
	h.popovers = slices.DeleteFunc(h.popovers, func(p shownPopover) bool {
		if !match(p.node) {
			return false
		}
		forms.SetPopoverOpen(p.node, false)
		return true
	})
}

// PopoverTarget returns the element that a button shows and hides, or nil.
func PopoverTarget(button *dom.Node) *dom.Node {
	if id := button.Attr("popovertarget"); id != "" {
		return button.Root().ElementByID(id)
	}
	return forms.PopoverTarget(button)
}

func (h *Handler) invokePopover(button *dom.Node) {
	if n := PopoverTarget(button); n != nil {
		action := webtext.Lower(button.Attr("popovertargetaction"))
		_ = h.SetPopover(n, action == "show" || action != "hide" && !forms.PopoverOpen(n), button) // a click throws nothing
	}
}
