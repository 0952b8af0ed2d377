package markup

import (
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Inner returns the HTML of n's children, as innerHTML does.
//
// https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments
func Inner(n *dom.Node) string {
	var b strings.Builder
	if !isVoid(n) {
		writeChildren(&b, n)
	}
	return b.String()
}

// Outer returns the HTML of n itself, as outerHTML does.
func Outer(n *dom.Node) string {
	var b strings.Builder
	writeNode(&b, n)
	return b.String()
}

func writeChildren(b *strings.Builder, n *dom.Node) {
	for c := range contentOf(n).Children() {
		writeNode(b, c)
	}
}

func write(b *strings.Builder, parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}

func writeNode(b *strings.Builder, n *dom.Node) {
	switch n.Type() {
	case dom.ElementNode:
		writeStartTag(b, n)
		if !isVoid(n) {
			writeChildren(b, n)
			write(b, "</", n.QualifiedName(), ">")
		}
	case dom.TextNode, dom.CDATASectionNode:
		if holdsRawText(n.Parent()) {
			write(b, n.Data())
		} else {
			writeEscaped(b, n.Data(), "&<>\u00a0")
		}
	case dom.CommentNode:
		write(b, "<!--", n.Data(), "-->")
	case dom.ProcessingInstructionNode:
		write(b, "<?", n.LocalName(), " ", n.Data(), "?>")
	case dom.DoctypeNode:
		write(b, "<!DOCTYPE ", n.LocalName(), ">")
	default:
		writeChildren(b, n)
	}
}

// StartTag returns an element's start tag.
func StartTag(element *dom.Node) string {
	var b strings.Builder
	writeStartTag(&b, element)
	return b.String()
}

func writeStartTag(b *strings.Builder, element *dom.Node) {
	write(b, "<", element.QualifiedName())
	host.PlaceStyle(element)
	attributes := element.Attributes()
	if is := host.IsValue(element); is != "" && !element.HasAttr("is") {
		attributes = append([]dom.Attribute{{Name: "is", Value: is}}, attributes...)
	}
	for _, a := range attributes {
		write(b, " ", a.QualifiedName(), `="`)
		writeEscaped(b, a.Value, "&<>\"\u00a0")
		write(b, `"`)
	}
	write(b, ">")
}

var entities = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\u00a0': "&nbsp;"}

func writeEscaped(b *strings.Builder, s, special string) {
	for at := strings.IndexAny(s, special); at >= 0; at = strings.IndexAny(s, special) {
		r, size := utf8.DecodeRuneInString(s[at:])
		write(b, s[:at], entities[r])
		s = s[at+size:]
	}
	b.WriteString(s)
}

func isVoid(n *dom.Node) bool {
	switch n.Tag() {
	case "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input",
		"keygen", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

func holdsRawText(n *dom.Node) bool {
	switch n.Tag() {
	case "iframe", "noembed", "noframes", "noscript", "plaintext", "script", "style", "xmp":
		return true
	}
	return false
}
