package input

import (
	"cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// keyTarget is asked again for each event, since a listener may move the focus.
func (h *Handler) keyTarget() *dom.Node {
	return cmp.Or(h.focused, h.doc.Body(), h.doc.DocumentElement(), h.doc.Node)
}

func (h *Handler) fireKey(eventType string, k key, repeat bool) bool {
	r, fields := h.realm, h.uiFields()
	fields["key"], fields["code"], fields["keyCode"] = r.String(k.name), r.String(k.code), r.Int(k.keyCode)
	fields["location"], fields["repeat"] = r.Int(k.location), r.Bool(repeat)
	if eventType == "keypress" {
		fields["charCode"] = r.Int(int(k.character()))
		fields["keyCode"] = fields["charCode"]
	}
	return h.events.Dispatch(h.keyTarget(), events.Init{
		Class: "KeyboardEvent", Type: eventType, Bubbles: true, Cancelable: true, Composed: true, Fields: fields,
	})
}

// noteModifier makes a modifier key count from its own keydown to its keyup.
func (h *Handler) noteModifier(k key, down bool) {
	switch k.name {
	case "Shift":
		h.last.Shift = down
	case "Control":
		h.last.Ctrl = down
	case "Alt":
		h.last.Alt = down
	case "Meta":
		h.last.Meta = down
	}
}

// https://w3c.github.io/uievents/#events-keyboard-event-order
func (h *Handler) keyDown(k key) {
	repeat := h.heldKey == k.name
	h.heldKey, h.byKeyboard = k.name, true
	h.noteModifier(k, true)
	if !h.fireKey("keydown", k, repeat) || h.keyDownAction(k.name) {
		return
	}
	if shortcut := h.last.Ctrl || h.last.Alt || h.last.Meta; shortcut || k.character() == 0 {
		return
	}
	if h.fireKey("keypress", k, repeat) {
		h.keyPressAction(k.name)
	}
}

func (h *Handler) keyUp(k key) {
	h.heldKey = ""
	h.noteModifier(k, false)
	proceed := h.fireKey("keyup", k, false)
	if k.name != " " {
		return
	}
	held := h.spaceTarget
	h.spaceTarget = nil
	h.active.move(host.Active, nil)
	if proceed && held != nil && (forms.Type(held) != "radio" || !forms.Checked(held)) {
		h.simulateClick(held, true, nil)
	}
}

// keyDownAction returns true if it used the key up, so that no keypress follows.
func (h *Handler) keyDownAction(name string) bool {
	target := h.keyTarget()
	switch {
	case name == "Tab" && !h.last.Ctrl && !h.last.Alt && !h.last.Meta:
		h.tab(h.last.Shift)
	case name == "Escape" && h.closeTopPopover():
	case name == "Escape" && h.topModal() != nil:
		h.RequestClose(h.topModal(), nil)
	case name == "Enter" && isLink(target):
		h.simulateClick(target, true, nil)
	case name == " " && pressedBySpace(target):
		h.spaceTarget = target
		h.active.move(host.Active, target)
		return false
	default:
		return h.adjustControl(target, name) || h.editKey(target, name) || h.scrollKey(target, name)
	}
	return true
}

func pressedBySpace(n *dom.Node) bool {
	return forms.IsButton(n) || forms.IsCheckable(n) || isSummary(n)
}

func (h *Handler) keyPressAction(name string) {
	target := h.keyTarget()
	switch {
	case name == "Enter" && (forms.IsButton(target) || isSummary(target)):
		h.simulateClick(target, true, nil)
	case name == "Enter" && target.Tag() == "textarea":
		h.insertText(target, "\n")
	case name == "Enter" && target.Tag() == "input":
		if !forms.IsTextField(target) || h.beforeInput(target, "insertLineBreak", "") {
			h.commitEdit(target)
			h.submitImplicitly(target)
		}
	case forms.IsTextField(target), isEditingHost(target):
		h.insertText(target, name)
	case target.Tag() == "select":
		h.chooseByLetter(target, name)
	case name == " " && !pressedBySpace(target) && h.last.Shift:
		h.scrollKey(target, "PageUp")
	case name == " " && !pressedBySpace(target):
		h.scrollKey(target, "PageDown")
	}
}

// Departure: Chromium animates these scrolls, and sizes a page by the box that scrolls.
func (h *Handler) scrollKey(target *dom.Node, name string) bool {
	const line, pageShare, allTheWay = 40, 0.875, 1e9
	var dx, dy float64
	switch name {
	case "ArrowLeft", "ArrowRight":
		dx = line
	case "ArrowUp", "ArrowDown":
		dy = line
	case "PageUp", "PageDown":
		_, _, _, height := h.page.Rect(h.doc.Node)
		dy = pageShare * height
	case "Home", "End":
		dy = allTheWay
	default:
		return false
	}
	if name == "ArrowLeft" || name == "ArrowUp" || name == "PageUp" || name == "Home" {
		dx, dy = -dx, -dy
	}
	h.page.Scroll(cmp.Or(h.focused, h.tabStart, target), dx, dy)
	return true
}
