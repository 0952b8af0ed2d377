package forms

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

// hasOwnValue reports whether controls of a type keep a value apart from their attribute.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-value
func hasOwnValue(controlType string) bool {
	switch controlType {
	case "", "hidden", "submit", "image", "reset", "button", "checkbox", "radio", "file",
		"select-one", "select-multiple", "fieldset", "output":
		return false
	}
	return true
}

// Value returns what a control's or an option's value property gives.
func Value(n *dom.Node) string {
	t := Type(n)
	if hasOwnValue(t) {
		return sanitize(n, rawValue(n))
	}
	value, given := n.LookupAttr("value")
	switch {
	case n.Tag() == "select":
		if option := SelectedOption(n); option != nil {
			return Value(option)
		}
		return ""
	case t == "output":
		return n.TextContent()
	case t == "file":
		return ""
	case !given && n.Tag() == "option":
		return OptionText(n)
	case !given && IsCheckable(n):
		return "on"
	}
	return value
}

func rawValue(n *dom.Node) string {
	if s := stateSlot.Get(n); s != nil && s.dirtyValue {
		return s.value
	}
	if n.Tag() == "textarea" {
		return n.ChildText()
	}
	return n.Attr("value")
}

// Text returns the text that the user sees and edits in a text field. It is the
// value, except while the user is halfway through something like "1e".
func Text(n *dom.Node) string {
	if s := stateSlot.Get(n); s != nil && s.edited {
		return s.value
	}
	return Value(n)
}

// PlaceholderShown reports whether n is an empty text field that has a placeholder.
func PlaceholderShown(n *dom.Node) bool {
	return IsTextField(n) && n.HasAttr("placeholder") && Text(n) == ""
}

// SetValue sets the value of an input, a textarea or a select element, as a script does.
func SetValue(n *dom.Node, value string) {
	switch t := Type(n); {
	case n.Tag() == "select":
		var match *dom.Node
		if i := slices.IndexFunc(Options(n), func(o *dom.Node) bool { return Value(o) == value }); i >= 0 {
			match = Options(n)[i]
		}
		Choose(n, match)
	case hasOwnValue(t):
		before, s := Text(n), write(n)
		s.value, s.dirtyValue, s.edited = sanitize(n, value), true, false
		if s.value != before {
			s.selection = Caret(webtext.Length(s.value))
			host.ControlChanged(n)
		}
	case t != "file":
		n.SetAttr("value", value)
	}
}

// Edit replaces a range of a text field's text as the user does, and puts the caret after it.
func Edit(n *dom.Node, start, end int, inserted string) {
	text, s := Text(n), write(n)
	s.value = webtext.Splice(text, start, end, inserted)
	s.dirtyValue, s.edited = true, true
	s.selection = Caret(start + webtext.Length(inserted))
	host.ControlChanged(n)
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
func sanitize(n *dom.Node, value string) string {
	switch t := Type(n); {
	case t == "textarea":
		return webtext.NormalizeNewlines(value)
	case t == "url" || t == "email":
		return strings.Trim(oneLine(value), webtext.Whitespace)
	case t == "color":
		if len(value) != 7 || value[0] != '#' || strings.Trim(value[1:], "0123456789abcdefABCDEF") != "" {
			return "#000000"
		}
		return webtext.Lower(value)
	case t == "range":
		return sanitizeRange(n, value)
	case t == "number" || isDateLike(t):
		if _, ok := parse(t, value); !ok {
			return ""
		}
	}
	return oneLine(value)
}

func oneLine(s string) string { return strings.ReplaceAll(strings.ReplaceAll(s, "\n", ""), "\r", "") }

// A Selection is a range of a text field's text, in UTF-16 code units.
type Selection struct {
	Start, End int
	// Backward reports that the caret is at Start, not at End.
	Backward bool
}

// Caret returns an empty selection.
func Caret(offset int) Selection { return Selection{Start: offset, End: offset} }

// Between returns the selection that begins at anchor and has its caret at focus.
func Between(anchor, focus int) Selection {
	return Selection{min(anchor, focus), max(anchor, focus), focus < anchor}
}

// Ends returns the end that stays put when the selection is extended, and the one with the caret.
func (s Selection) Ends() (anchor, focus int) {
	if s.Backward {
		return s.End, s.Start
	}
	return s.Start, s.End
}

// SelectionOf returns a text field's selection.
func SelectionOf(n *dom.Node) Selection { return read(n).selection.within(n) }

func (s Selection) within(n *dom.Node) Selection {
	s.End = min(s.End, webtext.Length(Text(n)))
	s.Start = min(s.Start, s.End)
	return s
}

// SetSelection sets a text field's selection, and reports whether that changed it.
func SetSelection(n *dom.Node, s Selection) bool {
	if s = s.within(n); s == SelectionOf(n) {
		return false
	}
	write(n).selection = s
	host.ControlChanged(n)
	return true
}
