package dom

import (
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// Data returns the content of text, a comment or a processing instruction, or an attribute's value.
func (n *Node) Data() string {
	if owner := n.OwnerElement(); owner != nil {
		value, _ := owner.LookupAttrNS(n.rare.namespace, n.name)
		return value
	}
	return n.data
}

// SetData replaces all that [Node.Data] returns. It does nothing to other kinds of node.
func (n *Node) SetData(data string) {
	switch {
	case n.IsCharacterData():
		n.changeData(data, dataChange{Count: webtext.Length(n.data), Inserted: data})
	case n.OwnerElement() != nil:
		n.rare.host.SetAttrNS(Attribute{Namespace: n.rare.namespace, Name: n.name, Value: data})
	case n.kind == AttributeNode:
		n.data = data
	}
}

// ReplaceData replaces part of the data. offset and count are in UTF-16 code units, as in scripts.
//
// https://dom.spec.whatwg.org/#concept-cd-replace
func (n *Node) ReplaceData(offset, count int, data string) error {
	length := webtext.Length(n.data)
	if offset < 0 || count < 0 || offset > length {
		return &Error{"IndexSizeError", fmt.Sprintf("The offset %d is outside the data, whose length is %d.", offset, length)}
	}
	count = min(count, length-offset)
	changed := webtext.Splice(n.data, offset, offset+count, data)
	n.changeData(changed, dataChange{Offset: offset, Count: count, Inserted: data})
	return nil
}

func (n *Node) changeData(data string, change dataChange) {
	change.Node, change.Old, n.data = n, n.data, data
	n.doc.watchers().Data.Notify(change)
	if n.parent != nil {
		n.doc.watchers().ChildrenChanged.Notify(n.parent)
	}
}

// TextContent returns the text below an element, fragment or document, and any other node's data.
func (n *Node) TextContent() string {
	if n.first == nil {
		return n.Data()
	}
	if n.first == n.last && n.first.IsText() {
		return n.first.data
	}
	var b strings.Builder
	for d := range n.Descendants() {
		if d.IsText() {
			b.WriteString(d.data)
		}
	}
	return b.String()
}

// ChildText joins the text of the node's own children: the source of a script or a style element.
func (n *Node) ChildText() string {
	if n.first == n.last && n.first.IsText() {
		return n.first.data
	}
	var b strings.Builder
	for c := n.first; c != nil; c = c.next {
		if c.IsText() {
			b.WriteString(c.data)
		}
	}
	return b.String()
}

// SetTextContent replaces the children of an element or fragment with text, or sets another node's
// data. It fails only at a limit.
func (n *Node) SetTextContent(text string) error {
	if n.kind != ElementNode && n.kind != FragmentNode {
		n.SetData(text)
		return nil
	}
	if text == "" {
		return n.ReplaceChildren(nil)
	}
	return n.ReplaceChildren(n.doc.CreateText(text))
}
