package nodes

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://html.spec.whatwg.org/multipage/dom.html#the-document-object
func (b *Bindings) describeHTMLDocument(m members) {
	b.describePageState(m)
	m.Node("head", func(n *dom.Node) *dom.Node { return n.Document().Head() })
	m.settable("body", func(n *dom.Node) idl.Value { return b.realm.Node(n.Document().Body()) }, setBody)
	m.text("title", func(n *dom.Node) string {
		if title := titleOf(n); title != nil {
			return strings.Join(webtext.Fields(title.ChildText()), " ")
		}
		return ""
	}, setTitle)
	m.Method("getElementsByName", 1, func(n *dom.Node, c idl.Call) idl.Value {
		name := c.Arg(0).String()
		return c.Wrap("NodeList", b.descendants(n, byAttributes, func(e *dom.Node) bool { return e.HasAttr("name") && htmlName(e) == name }))
	})
	collection := func(name string, test func(*dom.Node) bool) {
		m.Attribute(name, func(n *dom.Node) idl.Value { return b.search(n, name, byAttributes, test) }, nil)
	}
	collection("forms", func(e *dom.Node) bool { return e.Tag() == "form" })
	collection("images", func(e *dom.Node) bool { return e.Tag() == "img" })
	collection("scripts", func(e *dom.Node) bool { return e.Tag() == "script" })
	collection("embeds", func(e *dom.Node) bool { return e.Tag() == "embed" })
	collection("anchors", func(e *dom.Node) bool { return e.Tag() == "a" && e.HasAttr("name") })
	collection("links", func(e *dom.Node) bool { return (e.Tag() == "a" || e.Tag() == "area") && e.HasAttr("href") })
}

// describePageState adds what is only true of the page's own document.
func (b *Bindings) describePageState(m members) {
	r := b.realm
	attribute := func(name string, ofPage func() idl.Value, ofOthers idl.Value) {
		m.Attribute(name, func(n *dom.Node) idl.Value {
			if n == b.page.Document.Node {
				return ofPage()
			}
			return ofOthers
		}, nil)
	}
	attribute("defaultView", func() idl.Value { return r.Global.Object() }, nil)
	attribute("currentScript", func() idl.Value { return r.Node(b.page.CurrentScript()) }, nil)
	attribute("readyState", func() idl.Value { return r.String(b.page.ReadyState()) }, r.String("complete"))
	attribute("visibilityState", func() idl.Value {
		if b.page.Hidden != nil && b.page.Hidden() {
			return r.String("hidden")
		}
		return r.String("visible")
	}, r.String("hidden"))
	attribute("hidden", func() idl.Value { return r.Bool(b.page.Hidden != nil && b.page.Hidden()) }, r.Bool(true))
	m.String("referrer", func(*dom.Node) string { return "" }, nil)
}

func setBody(n *dom.Node, v idl.Input) error {
	doc, body := n.Document(), idl.AsOptional[*dom.Node](v, "HTMLElement")
	switch {
	case body.Tag() != "body" && body.Tag() != "frameset", doc.DocumentElement() == nil:
		return refusal("HierarchyRequestError", "The new body must be a body or frameset element, under a root element.")
	case body == doc.Body():
		return nil
	case doc.Body() != nil:
		return doc.DocumentElement().ReplaceChild(body, doc.Body())
	}
	return doc.DocumentElement().AppendChild(body)
}

func titleOf(doc *dom.Node) *dom.Node {
	for n := range doc.Descendants() {
		if n.Tag() == "title" {
			return n
		}
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/dom.html#document.title
func setTitle(n *dom.Node, v idl.Input) error {
	doc, text := n.Document(), v.String()
	title := titleOf(n)
	if title == nil {
		if doc.Head() == nil {
			return nil
		}
		title = doc.CreateElement("title")
		if err := doc.Head().AppendChild(title); err != nil {
			return err
		}
	}
	return title.SetTextContent(text)
}
