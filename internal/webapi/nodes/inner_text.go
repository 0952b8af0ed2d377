package nodes

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/forms"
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
	t, skipped := renderedText{style: b.page.ComputedValue}, false
	for n := element; n.IsElement(); n = n.FlatParent() {
		parent := n.FlatParent()
		if t.style(n, "display") == "none" || isUnslotted(n) || isReplaced(parent) || parent.Tag() == "select" {
			return element.TextContent()
		}
		skipped = skipped || t.hidesContent(n) || isFolded(n)
	}
	if !skipped {
		t.children(element)
	}
	return t.out.String()
}

// isUnslotted reports whether a shadow tree stands in for n, and has no slot for it.
func isUnslotted(n *dom.Node) bool {
	return n.Parent().IsElement() && n.Parent().ShadowRoot() != nil && n.AssignedSlot() == nil
}

// isFolded reports whether n is in the part of a details element that is closed.
func isFolded(n *dom.Node) bool {
	details := n.Parent()
	return details.Tag() == "details" && !details.HasAttr("open") && n != forms.FirstChild(details, "summary")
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

func (t *renderedText) hidesContent(e *dom.Node) bool {
	return t.style(e, "content-visibility") == "hidden" || webtext.Lower(e.Attr("hidden")) == "until-found"
}

func (t *renderedText) children(element *dom.Node) {
	if isReplaced(element) {
		return
	}
	if element.Tag() == "select" {
		for _, option := range forms.Options(element) {
			t.requireBreaks(1)
			t.text(option.TextContent(), "normal", "none")
			t.requireBreaks(1)
		}
		return
	}
	for c := range element.Children() {
		switch {
		case isUnslotted(c), isFolded(c):
		case c.IsElement():
			t.element(c)
		case c.IsText() && showsText(element) && t.style(element, "visibility") == "visible":
			t.text(c.Data(), t.style(element, "white-space"), t.style(element, "text-transform"))
		}
	}
}

// showsText reports whether the text directly inside an element is drawn.
func showsText(e *dom.Node) bool {
	if e.Namespace() == dom.SVGNamespace {
		return slices.Contains([]string{"text", "tspan", "textPath", "foreignObject"}, e.LocalName())
	}
	return true
}

func (t *renderedText) element(e *dom.Node) {
	display, breaks := t.style(e, "display"), 0
	switch {
	case display == "none", e.Tag() == "noscript", t.hidesContent(e):
		return
	case t.style(e, "visibility") != "visible":
		t.children(e)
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
	case e.Namespace() == dom.SVGNamespace && e.LocalName() == "text",
		display != "contents" && display != "table-cell" && !strings.HasPrefix(display, "inline"):
		breaks = 1
	}
	t.requireBreaks(breaks)
	if strings.HasPrefix(display, "inline-") { // a word outside, and lines of its own inside
		t.endWord()
		t.midLine = false
		t.children(e)
		t.space, t.midLine = false, true
	} else {
		t.children(e)
	}
	t.requireBreaks(breaks)
	if display == "table-cell" && t.cellFollows(e) {
		t.separate("\t")
	}
}

func (t *renderedText) cellFollows(cell *dom.Node) bool {
	for next := cell.NextElementSibling(); next != nil; next = next.NextElementSibling() {
		if t.style(next, "display") == "table-cell" {
			return true
		}
	}
	return false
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
			if transform == "capitalize" && !t.midWord() {
				r = unicode.ToTitle(r)
			}
			t.out.WriteRune(r)
			t.midLine = true
		}
	}
}

func (t *renderedText) midWord() bool {
	last, _ := utf8.DecodeLastRuneInString(t.out.String())
	return unicode.In(last, unicode.Letter, unicode.Number, unicode.Mark) || strings.ContainsRune("'’_", last)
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
