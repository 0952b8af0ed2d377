package input

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// dialogs is the state of the page's dialog and details elements.
type dialogs struct {
	shown   []shownDialog
	toggles map[*dom.Node]*toggle // those that are queued
}

type shownDialog struct{ node, focusedBefore *dom.Node }

// A toggle is a queued toggle event.
type toggle struct{ wasOpen bool }

func (h *Handler) topModal() *dom.Node {
	for _, d := range slices.Backward(h.shown) {
		if forms.Modal(d.node) {
			return d.node
		}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/interaction.html#inert
func (h *Handler) inert(n *dom.Node) bool {
	modal := h.topModal()
	return closest(n, func(n *dom.Node) bool { return n == modal || n.HasAttr("inert") }) != modal
}

// ShowDialog opens a dialog and moves the focus into it. A modal one makes the rest of the page inert.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#dom-dialog-showmodal
func (h *Handler) ShowDialog(dialog *dom.Node, modal bool) error {
	switch {
	case dialog.HasAttr("open") && modal == forms.Modal(dialog):
		return nil
	case dialog.HasAttr("open"):
		return &dom.Error{Name: "InvalidStateError", Message: "The dialog is already open in the other way."}
	case modal && !dialog.IsConnected():
		return &dom.Error{Name: "InvalidStateError", Message: "The element is not in a Document."}
	}
	if !h.events.Dispatch(dialog, h.toggleInit("beforetoggle", false, true)) || dialog.HasAttr("open") {
		return nil
	}
	h.queueToggle(dialog, false, true)
	h.hidePopoversOutside(dialog)
	dialog.SetAttr("open", "")
	h.shown = append(h.shown, shownDialog{dialog, h.focused})
	forms.SetModal(dialog, modal)
	h.Focus(cmp.Or(h.focusDelegate(dialog), dialog), true)
	return nil
}

// CloseDialog closes a dialog. result, unless it is nil, becomes its returnValue.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#close-the-dialog
func (h *Handler) CloseDialog(dialog *dom.Node, result *string) {
	if !dialog.HasAttr("open") {
		return
	}
	if h.events.Dispatch(dialog, h.toggleInit("beforetoggle", true, false)); !dialog.HasAttr("open") {
		return
	}
	var refocus *dom.Node
	for _, d := range h.shown {
		if d.node == dialog && (forms.Modal(dialog) || holds(dialog, h.focused)) {
			refocus = d.focusedBefore
		}
	}
	h.queueToggle(dialog, true, false)
	dialog.RemoveAttr("open")
	if result != nil {
		forms.SetReturnValue(dialog, *result)
	}
	if refocus != nil {
		h.Focus(refocus, false)
	}
	h.fireAtFrame(dialog, events.Init{Type: "close"})
}

// RequestClose fires cancel at an open dialog and, unless that is canceled, closes it.
func (h *Handler) RequestClose(dialog *dom.Node, result *string) {
	h.once("cancel", dialog, func() {
		if dialog.HasAttr("open") && h.events.Dispatch(dialog, events.Init{Type: "cancel", Cancelable: true}) {
			h.CloseDialog(dialog, result)
		}
	})
}

// forgetDialogs stops showing the dialogs that match.
func (h *Handler) forgetDialogs(match func(*dom.Node) bool) {
	h.shown = slices.DeleteFunc(h.shown, func(d shownDialog) bool {
		if !match(d.node) {
			return false
		}
		forms.SetModal(d.node, false)
		return true
	})
}

func toggleDetails(summary *dom.Node) {
	switch details := summary.Parent(); {
	case !isSummary(summary):
	case details.HasAttr("open"):
		details.RemoveAttr("open")
	default:
		details.SetAttr("open", "")
	}
}

func (h *Handler) attributeChanged(c host.AttributeChange) {
	if c.Name == "popover" && (c.Removed || c.Old != c.New) {
		h.forgetPopovers(func(popover *dom.Node) bool { return popover == c.Element })
	}
	if c.Name != "open" || c.Added == c.Removed {
		return
	}
	switch n := c.Element; {
	case n.Tag() == "dialog" && c.Removed:
		h.forgetDialogs(func(dialog *dom.Node) bool { return dialog == n })
	case n.Tag() == "details":
		h.queueToggle(n, c.Removed, c.Added)
		if c.Added && n.Attr("name") != "" {
			closeOthers(n)
		}
	}
}

// Of the details elements that share a name, only one is open.
func closeOthers(details *dom.Node) {
	for _, other := range slices.Collect(details.Root().Descendants()) {
		if other != details && other.Tag() == "details" && other.Attr("name") == details.Attr("name") {
			other.RemoveAttr("open")
		}
	}
}

// queueToggle replaces the element's queued event, if it has one, with one that spans both changes.
//
// https://html.spec.whatwg.org/multipage/interactive-elements.html#queue-a-details-toggle-event-task
func (h *Handler) queueToggle(n *dom.Node, wasOpen, open bool) {
	this := &toggle{wasOpen}
	if earlier := h.toggles[n]; earlier != nil {
		this.wasOpen = earlier.wasOpen
	}
	h.toggles[n] = this
	h.realm.QueueTask(trace.DOMManipulation, "toggle", func() {
		if h.toggles[n] == this {
			delete(h.toggles, n)
			h.events.Dispatch(n, h.toggleInit("toggle", this.wasOpen, open))
		}
	})
}

func (h *Handler) toggleInit(eventType string, wasOpen, open bool) events.Init {
	state := func(open bool) string {
		if open {
			return "open"
		}
		return "closed"
	}
	return events.Init{
		Class: "ToggleEvent", Type: eventType, Cancelable: eventType == "beforetoggle" && open,
		Fields: events.Fields{"oldState": h.realm.String(state(wasOpen)), "newState": h.realm.String(state(open))},
	}
}
