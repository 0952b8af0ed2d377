package markup

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/limit"
)

// ParseXML fills an empty document. As in browsers, bad XML gives a document that holds a
// parsererror element. An error is a *limit.Error.
func ParseXML(doc *dom.Document, source string) error {
	err := parseXML(doc, source)
	if _, atLimit := errors.AsType[*limit.Error](err); err == nil || atLimit {
		return err
	}
	report := doc.CreateElement("parsererror")
	return errors.Join(report.SetTextContent(err.Error()), doc.ReplaceChildren(nil), doc.AppendChild(report))
}

func parseXML(doc *dom.Document, source string) error {
	decoder := xml.NewDecoder(strings.NewReader(source))
	// The source is text already, whatever encoding it declares.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	for parent := doc.Node; ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			if parent == doc.Node && doc.DocumentElement() != nil {
				return nil
			}
			return errors.New("the document ends too soon")
		}
		switch t := token.(type) {
		case xml.StartElement:
			element := xmlElement(parent, t)
			err, parent = parent.AppendChild(element), element
		case xml.EndElement:
			if t.Name.Local != parent.LocalName() || t.Name.Space != parent.Prefix() {
				return fmt.Errorf("the end tag </%s> does not match the open element", t.Name.Local)
			}
			parent = parent.Parent()
		case xml.CharData:
			if parent != doc.Node || len(bytes.TrimSpace(t)) > 0 {
				err = appendText(parent, string(t))
			}
		case xml.Comment:
			err = parent.AppendChild(doc.CreateComment(string(t)))
		case xml.ProcInst:
			if t.Target != "xml" {
				err = parent.AppendChild(doc.CreateProcessingInstruction(t.Target, string(t.Inst)))
			}
		}
		if err != nil {
			return err
		}
	}
}

func xmlElement(parent *dom.Node, tag xml.StartElement) *dom.Node {
	namespaceOf := func(prefix string) string {
		for _, a := range tag.Attr {
			if a.Name == (xml.Name{Space: "xmlns", Local: prefix}) || prefix == "" && a.Name == (xml.Name{Local: "xmlns"}) {
				return a.Value
			}
		}
		if prefix == "xml" {
			return XMLNamespace
		}
		for n := parent; n != nil; n = n.Parent() {
			if namespace, ok := n.LookupAttrNS(XMLNSNamespace, cmp.Or(prefix, "xmlns")); ok {
				return namespace
			}
		}
		return ""
	}
	element := parent.Document().CreateElementNS(namespaceOf(tag.Name.Space), tag.Name.Space, tag.Name.Local)
	for _, a := range tag.Attr {
		attr := dom.Attribute{Prefix: a.Name.Space, Name: a.Name.Local, Value: a.Value}
		if cmp.Or(attr.Prefix, attr.Name) == "xmlns" {
			attr.Namespace = XMLNSNamespace
		} else if attr.Prefix != "" {
			attr.Namespace = namespaceOf(attr.Prefix)
		}
		element.SetAttrNS(attr)
	}
	return element
}

// XML returns n as XML.
//
// Departure: it declares the default namespace where that changes, but invents no prefixes.
//
// https://w3c.github.io/DOM-Parsing/#xml-serialization
func XML(n *dom.Node) string {
	var b strings.Builder
	writeXML(&b, n, "")
	return b.String()
}

func writeXML(b *strings.Builder, n *dom.Node, namespace string) {
	switch n.Type() {
	case dom.ElementNode:
		writeXMLElement(b, n, namespace)
	case dom.TextNode:
		writeEscaped(b, n.Data(), "&<>")
	case dom.CDATASectionNode:
		write(b, "<![CDATA[", n.Data(), "]]>")
	case dom.DocumentNode, dom.FragmentNode:
		for c := range n.Children() {
			writeXML(b, c, namespace)
		}
	default:
		writeNode(b, n)
	}
}

func writeXMLElement(b *strings.Builder, n *dom.Node, namespace string) {
	attribute := func(name, value string) {
		write(b, " ", name, `="`)
		writeEscaped(b, value, `&<>"`)
		write(b, `"`)
	}
	write(b, "<", n.QualifiedName())
	if declared, ok := n.LookupAttrNS(XMLNSNamespace, "xmlns"); ok {
		namespace = declared
	} else if n.Prefix() == "" && n.Namespace() != namespace && !n.HasAttr("xmlns") {
		namespace = n.Namespace()
		attribute("xmlns", namespace)
	}
	for _, a := range n.Attributes() {
		attribute(a.QualifiedName(), a.Value)
	}
	switch empty := contentOf(n).FirstChild() == nil; {
	case empty && isVoid(n):
		write(b, " />")
	case empty && n.Tag() == "":
		write(b, "/>")
	default:
		write(b, ">")
		for c := range contentOf(n).Children() {
			writeXML(b, c, namespace)
		}
		write(b, "</", n.QualifiedName(), ">")
	}
}
