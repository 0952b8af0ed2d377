package nodes

import (
	"errors"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://dom.spec.whatwg.org/#interface-document
func (b *Bindings) describeDocument(m members) {
	m.ConstructWith(0, func(c idl.Call, newTarget *idl.Object) *idl.Object {
		n := b.page.Document.NewRelated("application/xml").Node
		wrapperSlot.Set(n, c.Wrap("Document", n))
		return b.wrapAs(n, newTarget)
	})
	describeGetElementByID(m)
	m.Attribute("implementation", SameObject("implementation", func(n *dom.Node) idl.Value {
		return b.realm.Wrap("DOMImplementation", implementation{n.Document()})
	}), nil)
	for _, name := range []string{"URL", "documentURI"} {
		m.String(name, func(n *dom.Node) string { return b.documentURL(n.Document()) }, nil)
	}
	for _, name := range []string{"characterSet", "charset", "inputEncoding"} {
		m.String(name, func(*dom.Node) string { return "UTF-8" }, nil)
	}
	m.String("contentType", func(n *dom.Node) string { return n.Document().ContentType() }, nil)
	m.String("compatMode", func(n *dom.Node) string {
		if n.Document().Quirks {
			return "BackCompat"
		}
		return "CSS1Compat"
	}, nil)
	m.Node("documentElement", (*dom.Node).FirstElementChild)
	m.Node("doctype", func(n *dom.Node) *dom.Node {
		for n = n.FirstChild(); n != nil && n.Type() != dom.DoctypeNode; {
			n = n.NextSibling()
		}
		return n
	})
	m.mutator("importNode", 1, func(n *dom.Node, c idl.Call) idl.Value {
		node, deep := c.Arg(0).Node(), c.Arg(1).Bool()
		if c.Arg(1).Object() != nil {
			deep = !c.Arg(1).Dict().Get("selfOnly").Bool()
		}
		if node.Type() == dom.DocumentNode || node.Host() != nil {
			c.Check(refusal("NotSupportedError", "A document or a shadow root cannot be imported."))
		}
		return c.Node(n.Document().Import(node, deep))
	})
	m.mutator("adoptNode", 1, func(n *dom.Node, c idl.Call) idl.Value {
		node := c.Arg(0).Node()
		c.Check(n.Document().Adopt(node))
		return c.Node(node)
	})
	m.Method("createRange", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Wrap("Range", b.newRange(n)) })
	m.Method("createTreeWalker", 1, createTreeWalker)
	m.Method("createNodeIterator", 1, b.createNodeIterator)
}

func (b *Bindings) describeFactories(m members) {
	factory := func(name string, argc int, create func(*dom.Document, idl.Call) *dom.Node) {
		m.Method(name, argc, func(n *dom.Node, c idl.Call) idl.Value { return b.wrap(create(n.Document(), c)) })
	}
	factory("createElement", 1, func(doc *dom.Document, c idl.Call) *dom.Node {
		name := dom.Attribute{Name: plainName(doc, c, isElementName)}
		if doc.IsHTML() || doc.ContentType() == "application/xhtml+xml" {
			name.Namespace = dom.HTMLNamespace
		}
		return b.createElement(doc, name, c.Arg(1))
	})
	factory("createElementNS", 2, func(doc *dom.Document, c idl.Call) *dom.Node {
		return b.createElement(doc, extractName(c, isElementName), c.Arg(2))
	})
	factory("createAttribute", 1, func(doc *dom.Document, c idl.Call) *dom.Node {
		return doc.CreateAttr(dom.Attribute{Name: plainName(doc, c, isAttributeName)})
	})
	factory("createAttributeNS", 2, func(doc *dom.Document, c idl.Call) *dom.Node {
		return doc.CreateAttr(extractName(c, isAttributeName))
	})
	factory("createDocumentFragment", 0, func(doc *dom.Document, _ idl.Call) *dom.Node { return doc.CreateFragment() })
	factory("createTextNode", 1, func(doc *dom.Document, c idl.Call) *dom.Node { return doc.CreateText(c.Arg(0).String()) })
	factory("createComment", 1, func(doc *dom.Document, c idl.Call) *dom.Node { return doc.CreateComment(c.Arg(0).String()) })
	factory("createCDATASection", 1, func(doc *dom.Document, c idl.Call) *dom.Node {
		if doc.IsHTML() {
			c.Check(refusal("NotSupportedError", "An HTML document cannot have CDATA sections."))
		}
		return doc.CreateCDATASection(dataWithout(c, 0, "]]>"))
	})
	factory("createProcessingInstruction", 2, func(doc *dom.Document, c idl.Call) *dom.Node {
		target := c.Arg(0).String()
		c.Check(checkName(target, isXMLName))
		return doc.CreateProcessingInstruction(target, dataWithout(c, 1, "?>"))
	})
}

func plainName(doc *dom.Document, c idl.Call, valid func(string) bool) string {
	name := c.Arg(0).String()
	c.Check(checkName(name, valid))
	if doc.IsHTML() {
		return webtext.Lower(name)
	}
	return name
}

func dataWithout(c idl.Call, argument int, terminator string) string {
	data := c.Arg(argument).String()
	if strings.Contains(data, terminator) {
		c.Check(refusal("InvalidCharacterError", "The data cannot contain '%s'.", terminator))
	}
	return data
}

type implementation struct{ doc *dom.Document }

// https://dom.spec.whatwg.org/#interface-domimplementation
func (b *Bindings) describeImplementation(i *idl.Interface) {
	m := idl.On[implementation](i)
	m.Method("hasFeature", 0, func(_ implementation, c idl.Call) idl.Value { return c.Bool(true) })
	m.Method("createDocumentType", 3, func(self implementation, c idl.Call) idl.Value {
		name := c.Arg(0).String()
		c.Check(checkName(name, func(string) bool { return !strings.ContainsAny(name, webtext.Whitespace+"\x00>") }))
		return c.Node(self.doc.CreateDoctype(name, c.Arg(1).String(), c.Arg(2).String()))
	})
	m.Method("createDocument", 2, func(self implementation, c idl.Call) idl.Value {
		contentType := "application/xml"
		switch c.Arg(0).StringOrEmpty() {
		case dom.HTMLNamespace:
			contentType = "application/xhtml+xml"
		case dom.SVGNamespace:
			contentType = "image/svg+xml"
		}
		doc := self.doc.NewRelated(contentType)
		if doctype := idl.AsOptional[*dom.Node](c.Arg(2), "DocumentType"); doctype != nil {
			c.Check(doc.AppendChild(doctype))
		}
		if c.Arg(1).NullAsEmpty() != "" {
			name := extractName(c, isElementName)
			c.Check(doc.AppendChild(doc.CreateElementNS(name.Namespace, name.Prefix, name.Name)))
		}
		return c.Node(doc.Node)
	})
	m.Method("createHTMLDocument", 0, func(_ implementation, c idl.Call) idl.Value {
		doc := b.parseHTMLDocument("<!doctype html>")
		if !c.Arg(0).Missing() {
			title := doc.CreateElement("title")
			c.Check(errors.Join(title.AppendChild(doc.CreateText(c.Arg(0).String())), doc.Head().AppendChild(title)))
		}
		return c.Node(doc.Node)
	})
}

func (b *Bindings) parseHTMLDocument(source string) *dom.Document {
	doc := b.page.Document.NewRelated("text/html")
	b.realm.Engine.Work(workPerParse + len(source)/parsedPerWork)
	b.realm.Check(markup.NewParser(doc, "", source).Finish())
	return doc
}

type domParser struct{}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#the-domparser-interface
func (b *Bindings) describeDOMParser(i *idl.Interface) {
	m := idl.On[domParser](i)
	m.Constructor(0, func(idl.Call) domParser { return domParser{} })
	m.Method("parseFromString", 2, func(_ domParser, c idl.Call) idl.Value {
		source := c.Arg(0).String()
		contentType := c.Arg(1).Enum("SupportedType",
			"text/html", "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml")
		if contentType == "text/html" {
			return c.Node(b.parseHTMLDocument(source).Node)
		}
		doc := b.page.Document.NewRelated(contentType)
		c.Check(markup.ParseXML(doc, source))
		return c.Node(doc.Node)
	})
}

type xmlSerializer struct{}

func describeXMLSerializer(i *idl.Interface) {
	m := idl.On[xmlSerializer](i)
	m.Constructor(0, func(idl.Call) xmlSerializer { return xmlSerializer{} })
	m.Method("serializeToString", 1, func(_ xmlSerializer, c idl.Call) idl.Value { return c.String(markup.XML(c.Arg(0).Node())) })
}
