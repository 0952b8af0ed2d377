package nodes

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute
func (b *Bindings) describeInnerText(m members) {
	m.text("innerText", b.reading(b.innerText), func(n *dom.Node, v idl.Input) error {
		return n.ReplaceChildren(b.textWithBreaks(n.Document(), v.NullAsEmpty()))
	})
	m.text("outerText", b.innerText, func(n *dom.Node, v idl.Input) error {
		fragment := b.textWithBreaks(n.Document(), v.NullAsEmpty())
		if n.Parent() == nil {
			return refusal("NoModificationAllowedError", "The element has no parent.")
		}
		return n.Parent().ReplaceChild(fragment, n)
	})
}

// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-fragment
func (b *Bindings) textWithBreaks(doc *dom.Document, text string) *dom.Node {
	fragment := doc.CreateFragment()
	for i, line := range strings.Split(webtext.NormalizeNewlines(text), "\n") {
		if i > 0 {
			b.realm.Check(fragment.AppendChild(doc.CreateElement("br")))
		}
		if line != "" {
			b.realm.Check(fragment.AppendChild(doc.CreateText(line)))
		}
	}
	return fragment
}

func (b *Bindings) innerText(element *dom.Node) string {
	if !element.IsConnected() || element.Document() != b.page.Document {
		return element.TextContent()
	}
	for n := element; n.IsElement(); n = n.FlatParent() {
		if b.page.ComputedValue(n, "display") == "none" {
			return element.TextContent()
		}
	}
	t := renderedText{style: b.page.ComputedValue}
	t.children(element)
	return t.out.String()
}

// renderedText collects text as it is laid out. Spaces and line breaks wait until more text
// follows, since they collapse, and count for nothing at either end.
//
// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps
type renderedText struct {
	style          func(element *dom.Node, property string) string
	out            strings.Builder
	breaks         int
	space, midLine bool
}

func (t *renderedText) children(element *dom.Node) {
	for c := range element.Children() {
		if c.IsElement() {
			t.element(c)
		} else if c.IsText() && t.style(element, "visibility") == "visible" {
			t.text(c.Data(), t.style(element, "white-space"), t.style(element, "text-transform"))
		}
	}
}

func (t *renderedText) element(e *dom.Node) {
	display, breaks := t.style(e, "display"), 0
	switch {
	case display == "none":
		return
	case strings.HasPrefix(display, "inline") && isReplaced(e):
		t.endWord()
		t.midLine = true
		return
	case e.Tag() == "br":
		t.separate("\n")
		return
	case e.Tag() == "p":
		breaks = 2
	case display != "contents" && display != "table-cell" && !strings.HasPrefix(display, "inline"):
		breaks = 1
	}
	t.requireBreaks(breaks)
	switch {
	case strings.HasPrefix(display, "inline-"): // a word outside, and lines of its own inside
		t.endWord()
		t.midLine = false
		t.children(e)
		t.space, t.midLine = false, true
	case !isReplaced(e):
		t.children(e)
	}
	t.requireBreaks(breaks)
	if display == "table-cell" && e.NextElementSibling() != nil {
		t.separate("\t")
	}
}

// isReplaced reports whether the element takes room on a line, but shows none of its children.
func isReplaced(e *dom.Node) bool {
	switch e.Tag() {
	case "audio", "canvas", "iframe", "img", "input", "meter", "progress", "textarea", "video":
		return true
	}
	return false
}

func (t *renderedText) requireBreaks(count int) {
	if count > 0 {
		t.breaks, t.space, t.midLine = max(t.breaks, count), false, false
	}
}

func (t *renderedText) text(data, whiteSpace, transform string) {
	switch transform {
	case "uppercase":
		data = strings.ToUpper(data)
	case "lowercase":
		data = strings.ToLower(data)
	}
	keepSpaces := whiteSpace == "pre" || whiteSpace == "pre-wrap" || whiteSpace == "break-spaces"
	for _, r := range data {
		switch {
		case r == '\n' && (keepSpaces || whiteSpace == "pre-line"):
			t.separate("\n")
		case webtext.IsSpace(r) && !keepSpaces:
			t.space = t.midLine
		default:
			t.flush()
			t.out.WriteRune(r)
			t.midLine = true
		}
	}
}

func (t *renderedText) separate(separator string) {
	t.space = false
	t.flush()
	t.out.WriteString(separator)
	t.midLine = false
}

func (t *renderedText) endWord() {
	if t.space {
		t.flush()
	}
}

func (t *renderedText) flush() {
	if t.breaks > 0 && t.out.Len() > 0 {
		t.out.WriteString(strings.Repeat("\n", t.breaks))
	}
	if t.space {
		t.out.WriteByte(' ')
	}
	t.breaks, t.space = 0, false
}
