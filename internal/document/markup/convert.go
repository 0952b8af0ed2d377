package markup

import (
	"errors"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// The namespaces of attributes in foreign content.
const (
	XLinkNamespace = "http://www.w3.org/1999/xlink"
	XMLNamespace   = "http://www.w3.org/XML/1998/namespace"
	XMLNSNamespace = "http://www.w3.org/2000/xmlns/"
)

// ParseFragment parses source as the content of the context element, as innerHTML does. Its
// scripts are marked as already started. An error is a *limit.Error.
//
// https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm
func ParseFragment(context *dom.Node, source string) (*dom.Node, error) {
	name := context.LocalName()
	parsedContext := &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name))}
	switch context.Namespace() {
	case dom.SVGNamespace:
		parsedContext.Namespace = "svg"
	case dom.MathMLNamespace:
		parsedContext.Namespace = "math"
	}
	nodes, err := html.ParseFragment(strings.NewReader(source), parsedContext)
	if err != nil {
		return nil, nestingError()
	}
	fragment := contentOf(context).Document().CreateFragment()
	for _, from := range nodes {
		if err := appendTree(fragment, from); err != nil {
			return nil, err
		}
	}
	return fragment, nil
}

func appendTree(parent *dom.Node, from *html.Node) error {
	node := convert(parent.Document(), from)
	if node.IsElement() {
		copyAttributes(node, from)
	}
	if IsScript(node) {
		ScriptOf(node).AlreadyStarted = true
	}
	err := parent.AppendChild(node)
	for c := from.FirstChild; c != nil && err == nil; c = c.NextSibling {
		err = appendTree(contentOf(node), c)
	}
	return err
}

// nestingError explains the one way in which parsing a string fails.
//
// Departure: Chromium makes siblings of the elements that are nested too deeply.
func nestingError() error {
	return limit.Stop(words.Say("runaway.markup-depth"), "")
}

// limitOnly drops a refusal by the tree, as a parser does when a script has filled the place.
func limitOnly(err error) error {
	if _, refused := errors.AsType[*dom.Error](err); refused {
		return nil
	}
	return err
}

// contentOf returns the node that holds n's children in markup.
func contentOf(n *dom.Node) *dom.Node {
	if content := n.TemplateContent(); content != nil {
		return content
	}
	return n
}

// convert makes a node like from, without attributes or children.
func convert(doc *dom.Document, from *html.Node) *dom.Node {
	switch {
	case from.Type == html.TextNode:
		return doc.CreateText(from.Data)
	case from.Type == html.CommentNode:
		return doc.CreateComment(from.Data)
	case from.Type == html.DoctypeNode:
		return doc.CreateDoctype(from.Data, attribute(from, "public"), attribute(from, "system"))
	case from.Namespace == "svg":
		return doc.CreateElementNS(dom.SVGNamespace, "", from.Data)
	case from.Namespace == "math":
		return doc.CreateElementNS(dom.MathMLNamespace, "", from.Data)
	}
	return doc.CreateElement(from.Data)
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func copyAttributes(element *dom.Node, from *html.Node) {
	for _, a := range from.Attr {
		attr := dom.Attribute{Prefix: a.Namespace, Name: a.Key, Value: a.Val}
		switch {
		case a.Namespace == "xlink":
			attr.Namespace = XLinkNamespace
		case a.Namespace == "xml":
			attr.Namespace = XMLNamespace
		case a.Namespace == "xmlns", a.Key == "xmlns" && from.Namespace != "":
			attr.Namespace = XMLNSNamespace
		}
		if _, repeated := element.LookupAttrNS(attr.Namespace, attr.Name); !repeated {
			element.SetAttrNS(attr)
		}
	}
}

// isQuirks knows the doctypes of HTML 2 to 4, but not those of long-gone editors.
//
// https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
func isQuirks(root *html.Node) bool {
	for n := range root.ChildNodes() {
		if n.Type != html.DoctypeNode {
			continue
		}
		public := webtext.Lower(attribute(n, "public"))
		version, isHTML := strings.CutPrefix(public, "-//w3c//dtd html ")
		loose := strings.Contains(version, "transitional") || strings.Contains(version, "frameset")
		return n.Data != "html" || strings.HasPrefix(public, "-//ietf//") ||
			isHTML && strings.HasPrefix(version, "3") ||
			isHTML && loose && (strings.HasPrefix(version, "4.0 ") || attribute(n, "system") == "")
	}
	return true
}
