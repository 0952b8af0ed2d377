package controls

import (
	"fmt"
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://html.spec.whatwg.org/multipage/input.html#htmlinputelement
func (b *bindings) describeInput(m members) {
	r := b.realm
	m.Bool("checked", forms.Checked, forms.SetChecked)
	m.Bool("indeterminate", forms.Indeterminate, forms.SetIndeterminate)
	m.Node("list", func(n *dom.Node) *dom.Node {
		if list := n.Root().ElementByID(n.Attr("list")); list.Tag() == "datalist" {
			return list
		}
		return nil
	})
	m.Attribute("valueAsNumber", func(n *dom.Node) idl.Value { return r.Float(forms.Number(n)) }, func(n *dom.Node, v idl.Input) {
		number := v.Number()
		if math.IsInf(number, 0) {
			panic(v.TypeError("The value provided is infinite."))
		}
		b.requireThat(forms.IsNumeric(n), n, "numbers")
		forms.SetNumber(n, number)
	})
	step := func(name string, direction int) {
		m.Action(name, 0, func(n *dom.Node, c idl.Call) {
			b.requireThat(forms.IsNumeric(n) && forms.RangeOf(n).Step != 0, n, "steps")
			if value, moved := forms.Stepped(n, direction*c.Arg(0).IntOr(1)); moved {
				forms.SetValue(n, value)
			}
		})
	}
	step("stepUp", 1)
	step("stepDown", -1)
}

func (b *bindings) requireThat(supported bool, n *dom.Node, feature string) {
	if !supported {
		panic(b.realm.Exception("InvalidStateError",
			fmt.Sprintf("The input element's type ('%s') does not support %s.", forms.Type(n), feature)))
	}
}

// https://html.spec.whatwg.org/multipage/form-elements.html#htmltextareaelement
func (b *bindings) describeTextArea(m members) {
	m.String("defaultValue", (*dom.Node).ChildText, b.setText)
	m.Int("textLength", func(n *dom.Node) int { return webtext.Length(forms.Value(n)) }, nil)
}

// Scripts may not see the selection in fields whose text can differ from their value.
func showsSelection(n *dom.Node) bool {
	return forms.IsTextField(n) && forms.Type(n) != "email" && forms.Type(n) != "number"
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
func (b *bindings) describeTextField(m members) {
	r := b.realm
	m.Attribute("value", func(n *dom.Node) idl.Value { return r.String(forms.Value(n)) },
		func(n *dom.Node, v idl.Input) { forms.SetValue(n, v.NullAsEmpty()) })

	change := func(n *dom.Node, edit func(*forms.Selection)) {
		b.requireThat(showsSelection(n), n, "selection")
		selection := forms.SelectionOf(n)
		edit(&selection)
		b.input.Select(n, selection)
	}
	part := func(name string, get func(forms.Selection) idl.Value, set func(*forms.Selection, idl.Input)) {
		m.Attribute(name, func(n *dom.Node) idl.Value {
			if !showsSelection(n) {
				return nil
			}
			return get(forms.SelectionOf(n))
		}, func(n *dom.Node, v idl.Input) { change(n, func(s *forms.Selection) { set(s, v) }) })
	}
	part("selectionStart", func(s forms.Selection) idl.Value { return r.Int(s.Start) }, func(s *forms.Selection, v idl.Input) {
		s.Start = v.Uint()
		s.End = max(s.Start, s.End)
	})
	part("selectionEnd", func(s forms.Selection) idl.Value { return r.Int(s.End) },
		func(s *forms.Selection, v idl.Input) { s.End = v.Uint() })
	part("selectionDirection", func(s forms.Selection) idl.Value {
		if s.Backward {
			return r.String("backward")
		}
		return r.String("forward")
	}, func(s *forms.Selection, v idl.Input) { s.Backward = v.String() == "backward" })

	m.Action("setSelectionRange", 2, func(n *dom.Node, c idl.Call) {
		change(n, func(s *forms.Selection) {
			s.Start, s.End, s.Backward = c.Arg(0).Uint(), c.Arg(1).Uint(), c.Arg(2).String() == "backward"
		})
	})
	m.Action("setRangeText", 1, func(n *dom.Node, c idl.Call) {
		change(n, func(s *forms.Selection) { setRangeText(n, s, c) })
	})
	m.Action("select", 0, func(n *dom.Node, _ idl.Call) {
		if forms.IsTextField(n) {
			b.input.Select(n, forms.Selection{End: webtext.Length(forms.Text(n))})
			b.input.Focus(n, true) // not in the standard, but Chromium does
		}
	})
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-textarea/input-setrangetext
func setRangeText(n *dom.Node, selection *forms.Selection, c idl.Call) {
	replacement, start, end := c.Arg(0).String(), selection.Start, selection.End
	if len(c.Args) > 1 {
		start, end = c.Arg(1).Uint(), c.Arg(2).Uint()
	}
	mode := c.Arg(3).Enum("SelectionMode", "preserve", "select", "start", "end")
	if start > end {
		panic(c.Exception("IndexSizeError", "The start is larger than the end."))
	}
	text := forms.Value(n)
	length := webtext.Length(text)
	start, end = min(start, length), min(end, length)
	forms.SetValue(n, webtext.Splice(text, start, end, replacement))

	newEnd := start + webtext.Length(replacement)
	preserved := func(offset, ifInside int) int {
		switch {
		case offset > end:
			return offset + newEnd - end
		case offset > start:
			return ifInside
		}
		return offset
	}
	switch mode {
	case "select":
		*selection = forms.Between(start, newEnd)
	case "start":
		*selection = forms.Caret(start)
	case "end":
		*selection = forms.Caret(newEnd)
	default:
		*selection = forms.Between(preserved(selection.Start, start), preserved(selection.End, newEnd))
	}
}
