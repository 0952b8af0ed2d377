package input

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

type focus struct {
	focused     *dom.Node
	within      mark
	tabStart    *dom.Node // where Tab starts from while nothing has the focus
	byKeyboard  bool      // the last input was a key, so the focus ring shows
	autofocus   []*dom.Node
	autofocused bool
	tabbedTo    *dom.Node // the element that Tab is moving the focus to
	unfocused   *dom.Node // the element that a change of attribute, now under way, takes the focus from
	fixUpQueued bool
}

// Focused returns the element that has the focus, or nil.
func (h *Handler) Focused() *dom.Node { return h.focused }

// TabIndex returns an element's tabIndex.
//
// https://html.spec.whatwg.org/multipage/interaction.html#dom-tabindex
func TabIndex(n *dom.Node) int {
	if index, ok := ownTabIndex(n); ok {
		return index
	}
	if n.Tag() == "a" || focusableByNature(n) {
		return 0
	}
	return -1
}

func ownTabIndex(n *dom.Node) (int, bool) {
	text, ok := n.LookupAttr("tabindex")
	if !ok {
		return 0, false
	}
	index, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	return int(index), err == nil
}

func focusableByNature(n *dom.Node) bool {
	switch n.Tag() {
	case "button", "select", "textarea", "iframe":
		return true
	case "input":
		return forms.Type(n) != "hidden"
	}
	editable, ok := n.LookupAttr("contenteditable")
	return isLink(n) || isSummary(n) || ok && webtext.Lower(editable) != "false"
}

// https://html.spec.whatwg.org/multipage/interaction.html#focusable-area
func (h *Handler) focusable(n *dom.Node) bool {
	if !n.IsElement() || !n.IsConnected() || n.Document() != h.doc {
		return false
	}
	_, indexed := ownTabIndex(n)
	return (indexed || focusableByNature(n) || n.Tag() == "dialog") && !isDisabledControl(n) && !h.inert(n) && h.page.Rendered(n)
}

// focusTarget returns n, or the element that n passes the focus to, or nil if it cannot take it.
func (h *Handler) focusTarget(n *dom.Node) *dom.Node {
	if shadow := n.ShadowRoot(); shadow != nil && shadow.ShadowOptions().DelegatesFocus {
		if host.HasState(n, host.Focus) {
			return h.focused
		}
		return h.focusDelegate(shadow)
	}
	if h.focusable(n) {
		return n
	}
	if n.Tag() == "label" {
		if control := forms.LabeledControl(n); h.focusable(control) {
			return control
		}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/interaction.html#focus-delegate
func (h *Handler) focusDelegate(container *dom.Node) (first *dom.Node) {
	for n := container.FollowingComposed(container); n != nil; n = n.FollowingComposed(container) {
		if wanted := n.HasAttr("autofocus"); (wanted || first == nil) && h.focusable(n) {
			if first = n; wanted {
				break
			}
		}
	}
	return first
}

// Focus gives the focus to an element, if it can take it, and with reveal scrolls it into view.
func (h *Handler) Focus(n *dom.Node, reveal bool) {
	if n = h.focusTarget(n); n == nil {
		return
	}
	if h.moveFocus(n); reveal && h.focused == n {
		h.page.Reveal(n)
	}
}

// Blur takes the focus from an element, if it has it.
func (h *Handler) Blur(n *dom.Node) {
	if host.HasState(n, host.Focus) {
		h.moveFocus(nil)
	}
}

// moveFocus fires change, blur, focusout, focus and focusin. A listener that
// moves the focus elsewhere wins, and ends the sequence.
//
// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
func (h *Handler) moveFocus(next *dom.Node) {
	old := h.focused
	if old == next {
		return
	}
	if old != nil {
		h.setFocused(nil)
		h.commitEdit(old)
		for _, eventType := range []string{"blur", "focusout"} {
			if h.focused != nil {
				next = nil
			}
			h.fireFocus(old, eventType, next)
		}
	}
	if h.focused != nil || !h.focusable(next) {
		return
	}
	h.setFocused(next)
	h.enterEditable(next)
	if next == h.tabbedTo && forms.IsTextField(next) && next.Tag() == "input" {
		h.Select(next, forms.Selection{End: webtext.Length(forms.Text(next))})
	}
	if h.fireFocus(next, "focus", old); h.focused == next {
		h.fireFocus(next, "focusin", old)
	}
}

func (h *Handler) fireFocus(target *dom.Node, eventType string, related *dom.Node) {
	h.events.Dispatch(target, events.Init{
		Class: "FocusEvent", Type: eventType, Bubbles: eventType == "focusin" || eventType == "focusout", Composed: true,
		RelatedTarget: related, Fields: events.Fields{"view": h.events.Global.Object()},
	})
}

func (h *Handler) setFocused(next *dom.Node) {
	for _, n := range h.within {
		host.SetState(n, host.Focus|host.FocusVisible, false)
	}
	h.focused, h.tabStart, h.spaceTarget = next, h.focused, nil
	h.within.move(host.FocusWithin, next)
	if next == nil {
		return
	}
	h.autofocused = true
	host.SetState(next, host.FocusVisible, h.byKeyboard || !h.present || forms.IsTextField(next))
	for n := next; n != nil; n = n.Root().Host() {
		host.SetState(n, host.Focus, true)
	}
}

func (h *Handler) focusByMouse(target *dom.Node) {
	if target == nil {
		return
	}
	// A label passes the focus on at the click, not at the press.
	taker := closest(target, func(n *dom.Node) bool {
		return h.focusable(n) || n.ShadowRoot() != nil && h.focusTarget(n) != nil
	})
	if taker != nil {
		h.Focus(taker, false)
		return
	}
	h.moveFocus(nil)
	h.tabStart = target
}

// focusLeaving blurs the focused element ahead of its removal, while its ancestors can still hear.
func (h *Handler) focusLeaving(*dom.Node) { h.moveFocus(nil) }

func (h *Handler) focusLosing(n *dom.Node) {
	if host.HasState(n, host.FocusWithin) {
		h.setFocused(nil)
	}
	if holds(n, h.tabStart) {
		h.tabStart = n.Preceding(nil)
	}
}

// fixUpFocus takes the focus from an element that has been hidden or disabled.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (h *Handler) fixUpFocus() {
	if h.focused != nil && !h.focusable(h.focused) {
		h.moveFocus(nil)
	}
}

// Restyled is for when a script has forced styles up to date. If they hide the focused element, it is blurred in a task.
func (h *Handler) Restyled() {
	if h.focused == nil || h.fixUpQueued || h.focusable(h.focused) {
		return
	}
	h.fixUpQueued = true
	h.realm.QueueTask(trace.DOMManipulation, "blur", func() {
		h.fixUpFocus()
		h.fixUpQueued = false
	})
}

// Two changes of attribute do not wait for a frame to take the focus away.
func (h *Handler) noteUnfocusing(c host.AttributeChange) {
	if n := c.Element; n == h.focused && (c.Name == "hidden" && !c.Removed || c.Name == "tabindex" && c.Removed && !focusableByNature(n)) {
		h.unfocused = n
	}
}

func (h *Handler) blurIfUnfocused(n *dom.Node) {
	if n == h.unfocused {
		h.unfocused = nil
		h.Blur(n)
	}
}

func (h *Handler) connected(n *dom.Node) {
	if !h.autofocused && n.HasAttr("autofocus") {
		h.autofocus = append(h.autofocus, n)
		h.page.RequestFrame()
	}
}

// https://html.spec.whatwg.org/multipage/interaction.html#flush-autofocus-candidates
func (h *Handler) flushAutofocus() {
	candidates := h.autofocus
	h.autofocus = nil
	if i := slices.IndexFunc(candidates, h.focusable); i >= 0 && !h.autofocused {
		h.Focus(candidates[i], true)
	}
}
