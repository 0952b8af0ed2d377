package input

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

type editing struct {
	edited      *dom.Node // the control that owes a change event
	valueBefore string
	selected    *dom.Node // the field whose text was last selected
	// selectionChanged holds the fields whose selectionchange event is queued.
	selectionChanged []*dom.Node
}

func (h *Handler) inputInit(eventType, inputType, data string) events.Init {
	r := h.realm
	return events.Init{
		Class: "InputEvent", Type: eventType, Bubbles: true, Cancelable: eventType == "beforeinput", Composed: true,
		Fields: events.Fields{"inputType": r.String(inputType), "data": r.StringOrNull(data, data != "")},
	}
}

func (h *Handler) beforeInput(field *dom.Node, inputType, data string) bool {
	return h.events.Dispatch(field, h.inputInit("beforeinput", inputType, data))
}

// insertText types text over a field's selection.
//
// https://w3c.github.io/input-events/#event-type-beforeinput
func (h *Handler) insertText(field *dom.Node, text string) {
	if isEditingHost(field) {
		h.typeInHost(field, text)
		return
	}
	inputType, data := "insertText", text
	if text == "\n" {
		inputType, data = "insertLineBreak", ""
	}
	if !forms.IsTextField(field) || !h.beforeInput(field, inputType, data) || !forms.Editable(field) {
		return
	}
	if !h.textInput(field, text) || field != h.focused {
		return
	}
	selection := forms.SelectionOf(field)
	if text = fitting(field, text, selection); text == "" {
		return
	}
	if data != "" {
		data = text
	}
	h.edit(field, selection, text, h.inputInit("input", inputType, data))
}

// fitting returns as much of text as the field takes in place of the selection.
func fitting(field *dom.Node, text string, replaced forms.Selection) string {
	if forms.Type(field) == "number" {
		return strings.Map(func(c rune) rune {
			if !strings.ContainsRune("0123456789+-.eE", c) {
				return -1
			}
			return c
		}, text)
	}
	if field.Tag() == "input" {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	room := forms.LengthLimit(field, "maxlength")
	if room < 0 {
		return text
	}
	room -= webtext.Length(forms.Text(field)) - (replaced.End - replaced.Start)
	for i, c := range text {
		if room -= utf16.RuneLen(c); room < 0 {
			return text[:i]
		}
	}
	return text
}

func (h *Handler) edit(field *dom.Node, replaced forms.Selection, text string, input events.Init) {
	h.beginEdit(field)
	forms.Edit(field, replaced.Start, replaced.End, text)
	h.queueSelectionChange(field)
	h.events.Dispatch(field, input)
}

func (h *Handler) beginEdit(control *dom.Node) {
	if h.edited != control {
		h.edited, h.valueBefore = control, forms.Value(control)
	}
}

// commitEdit fires change, if the user has been editing the control and its value now differs.
func (h *Handler) commitEdit(control *dom.Node) {
	if h.edited != control {
		return
	}
	if h.edited = nil; forms.Value(control) != h.valueBefore {
		h.fireChange(control)
	}
}

// editKey moves the caret or deletes. It returns false for a key that does neither.
func (h *Handler) editKey(field *dom.Node, name string) bool {
	if !forms.IsTextField(field) {
		return h.editableKey(field, name)
	}
	switch {
	case name == "a" && (h.last.Ctrl || h.last.Meta):
		h.Select(field, forms.Selection{End: webtext.Length(forms.Text(field))})
	case name == "Backspace":
		h.deleteTowards(field, "ArrowLeft", "deleteContentBackward")
	case name == "Delete":
		h.deleteTowards(field, "ArrowRight", "deleteContentForward")
	default:
		return h.moveCaret(field, name)
	}
	return true
}

func (h *Handler) deleteTowards(field *dom.Node, arrow, inputType string) {
	if !h.beforeInput(field, inputType, "") || !forms.Editable(field) {
		return
	}
	doomed := forms.SelectionOf(field)
	if doomed.Start == doomed.End {
		other, _ := caretAfter(forms.Text(field), doomed.Start, arrow)
		doomed = forms.Between(doomed.Start, other)
	}
	if doomed.Start != doomed.End {
		h.edit(field, doomed, "", h.inputInit("input", inputType, ""))
	}
}

func (h *Handler) moveCaret(field *dom.Node, name string) bool {
	selection := forms.SelectionOf(field)
	anchor, caret := selection.Ends()
	caret, moves := caretAfter(forms.Text(field), caret, name)
	switch {
	case !moves:
		return false
	case h.last.Shift:
		selection = forms.Between(anchor, caret)
	case selection.Start != selection.End && name == "ArrowLeft":
		selection = forms.Caret(selection.Start)
	case selection.Start != selection.End && name == "ArrowRight":
		selection = forms.Caret(selection.End)
	default:
		selection = forms.Caret(caret)
	}
	h.selectByUser(field, selection)
	return true
}

// caretAfter returns where a key takes the caret, or false if it is not a key that moves it.
//
// Departure: this goes by characters and by lines of the value; Chromium by graphemes and by lines on the screen.
func caretAfter(text string, caret int, name string) (int, bool) {
	units := webtext.Units(text)
	lineStart := func(i int) int {
		for i > 0 && units[i-1] != '\n' {
			i--
		}
		return i
	}
	lineEnd := func(i int) int {
		for i < len(units) && units[i] != '\n' {
			i++
		}
		return i
	}
	start, end := lineStart(caret), lineEnd(caret)
	switch {
	case name == "ArrowLeft":
		caret = max(caret-1, 0)
	case name == "ArrowRight":
		caret = min(caret+1, len(units))
	case name == "Home", name == "ArrowUp" && start == 0:
		caret = start
	case name == "End", name == "ArrowDown" && end == len(units):
		caret = end
	case name == "ArrowUp":
		caret = min(lineStart(start-1)+caret-start, start-1)
	case name == "ArrowDown":
		caret = min(end+1+caret-start, lineEnd(end+1))
	default:
		return 0, false
	}
	switch inPair := caret > 0 && caret < len(units) && units[caret]&0xFC00 == 0xDC00; {
	case inPair && name == "ArrowRight":
		caret++
	case inPair:
		caret--
	}
	return caret, true
}

func (h *Handler) selectByUser(field *dom.Node, selection forms.Selection) {
	if selection.Start != selection.End {
		h.Select(field, selection)
	} else if forms.SetSelection(field, selection) {
		h.queueSelectionChange(field)
	}
}

// Select sets a text field's selection. If that changes it, select fires with
// the next frame, and selectionchange in a task.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#set-the-selection-range
func (h *Handler) Select(field *dom.Node, selection forms.Selection) {
	if selection.Start != selection.End {
		h.selected = field
	}
	if forms.SetSelection(field, selection) {
		h.fireAtFrame(field, events.Init{Type: "select", Bubbles: true})
		h.queueSelectionChange(field)
	}
}

// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
func (h *Handler) queueSelectionChange(field *dom.Node) {
	if slices.Contains(h.selectionChanged, field) {
		return
	}
	h.selectionChanged = append(h.selectionChanged, field)
	h.realm.QueueTask(trace.DOMManipulation, "selectionchange", func() {
		h.selectionChanged = h.selectionChanged[1:]
		h.events.Dispatch(field, events.Init{Type: "selectionchange", Bubbles: true})
	})
}
