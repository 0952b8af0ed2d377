package input

import (
	"cmp"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// An Editor is the document's selection, and changes contenteditable there.
type Editor interface {
	Place(n *dom.Node, offset int, extend bool)
	In(host *dom.Node) bool
	Enter(host *dom.Node)
	SelectAll(host *dom.Node)
	Move(host *dom.Node, key string, extend bool) bool
	Edit(host *dom.Node, inputType, text string) (changed bool)
}

// isEditingHost reports whether typing at n goes to contenteditable.
func isEditingHost(n *dom.Node) bool { return n != nil && forms.EditingHost(n) == n }

// placeCaret follows a press.
//
// Departure: a drag or a double click selects nothing outside a text field.
func (h *Handler) placeCaret(target *dom.Node) {
	if h.page.Editor == nil || target == nil || !target.IsConnected() {
		return
	}
	host := forms.EditingHost(target)
	if host == nil && (closest(target, isInteractive) != nil || !h.page.Selectable(target)) {
		return
	}
	node, offset := h.page.CaretIn(target, h.x, h.y)
	if h.events.Dispatch(node, events.Init{Type: "selectstart", Bubbles: true, Cancelable: true}) && node.IsConnected() {
		h.page.Editor.Place(node, offset, h.last.Shift)
	}
}

// enterEditable gives the caret to an editing host that has been focused other than by a press.
func (h *Handler) enterEditable(n *dom.Node) {
	if h.page.Editor != nil && isEditingHost(n) && (h.buttons == 0 || !holds(n, h.pressed)) {
		h.page.Editor.Enter(n)
	}
}

// editableKey returns false for a key that neither moves the caret nor deletes.
func (h *Handler) editableKey(host *dom.Node, name string) bool {
	switch editor := h.page.Editor; {
	case editor == nil || !isEditingHost(host) || !editor.In(host):
		return false
	case name == "a" && (h.last.Ctrl || h.last.Meta):
		editor.SelectAll(host)
	case name == "Backspace":
		h.editHost(host, "deleteContentBackward", "")
	case name == "Delete":
		h.editHost(host, "deleteContentForward", "")
	default:
		return editor.Move(host, name, h.last.Shift)
	}
	return true
}

func (h *Handler) typeInHost(host *dom.Node, text string) {
	switch {
	case text != "\n" && text != "Enter":
		h.editHost(host, "insertText", text)
	case h.last.Shift || host.Attr("contenteditable") == "plaintext-only":
		h.editHost(host, "insertLineBreak", "")
	default:
		h.editHost(host, "insertParagraph", "")
	}
}

func (h *Handler) editHost(host *dom.Node, inputType, data string) {
	if h.page.Editor == nil || !h.beforeInput(host, inputType, data) {
		return
	}
	if strings.HasPrefix(inputType, "insert") && !h.textInput(host, cmp.Or(data, "\n")) {
		return
	}
	if isEditingHost(host) && h.page.Editor.In(host) && h.page.Editor.Edit(host, inputType, data) {
		h.events.Dispatch(host, h.inputInit("input", inputType, data))
	}
}

func (h *Handler) textInput(target *dom.Node, text string) bool {
	return h.events.Dispatch(target, events.Init{
		Class: "TextEvent", Type: "textInput", Bubbles: true, Cancelable: true, Composed: true,
		Fields: events.Fields{"data": h.realm.String(text), "view": h.events.Global.Object()},
	})
}
