package nodes

import (
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

func setData(n *dom.Node, v idl.Input) error {
	n.SetData(v.NullAsEmpty())
	return nil
}

// https://dom.spec.whatwg.org/#interface-characterdata
func describeCharacterData(m members) {
	m.text("data", (*dom.Node).Data, setData)
	m.Int("length", nodeLength, nil)
	m.Method("substringData", 2, func(n *dom.Node, c idl.Call) idl.Value {
		offset, count := c.Arg(0).Uint(), c.Arg(1).Uint()
		c.Check(checkOffset(n, offset))
		return c.String(webtext.Substring(n.Data(), offset, min(offset+count, nodeLength(n))))
	})
	m.command("appendData", 1, func(n *dom.Node, c idl.Call) error {
		data := c.Arg(0).String()
		return n.ReplaceData(nodeLength(n), 0, data)
	})
	m.command("insertData", 2, func(n *dom.Node, c idl.Call) error {
		return n.ReplaceData(c.Arg(0).Uint(), 0, c.Arg(1).String())
	})
	m.command("deleteData", 2, func(n *dom.Node, c idl.Call) error {
		return n.ReplaceData(c.Arg(0).Uint(), c.Arg(1).Uint(), "")
	})
	m.command("replaceData", 3, func(n *dom.Node, c idl.Call) error {
		return n.ReplaceData(c.Arg(0).Uint(), c.Arg(1).Uint(), c.Arg(2).String())
	})
}

// https://dom.spec.whatwg.org/#concept-node-length
func nodeLength(n *dom.Node) int {
	if n.IsCharacterData() {
		return webtext.Length(n.Data())
	}
	return n.ChildCount()
}

func checkOffset(n *dom.Node, offset int) error {
	if length := nodeLength(n); offset > length {
		return refusal("IndexSizeError", "The offset %d is greater than the node's length (%d).", offset, length)
	}
	return nil
}

// https://dom.spec.whatwg.org/#interface-text
func (b *Bindings) describeText(m members) {
	m.constructs(func(c idl.Call) *dom.Node { return b.page.Document.CreateText(c.Arg(0).StringOr("")) })
	m.Node("assignedSlot", openAssignedSlot)
	m.mutator("splitText", 1, func(n *dom.Node, c idl.Call) idl.Value {
		offset := c.Arg(0).Uint()
		c.Check(checkOffset(n, offset))
		return c.Node(b.splitText(n, offset))
	})
	m.String("wholeText", func(n *dom.Node) string {
		for n.PreviousSibling().IsText() {
			n = n.PreviousSibling()
		}
		var whole strings.Builder
		for ; n.IsText(); n = n.NextSibling() {
			whole.WriteString(n.Data())
		}
		return whole.String()
	}, nil)
}

// https://dom.spec.whatwg.org/#concept-text-split
func (b *Bindings) splitText(n *dom.Node, offset int) *dom.Node {
	length := nodeLength(n)
	tail := n.Clone(false)
	tail.SetData(webtext.Substring(n.Data(), offset, length))
	parent := n.Parent()
	if parent != nil {
		b.rangesSplitting(n, tail, offset)
	}
	// Chromium cuts before it inserts, which is the other way round from the standard.
	b.realm.Check(n.ReplaceData(offset, length-offset, ""))
	if parent != nil && n.Parent() == parent {
		b.realm.Check(parent.InsertBefore(tail, n.NextSibling()))
		b.rangesSplit(n)
	}
	return tail
}

func (b *Bindings) describeComment(m members) {
	m.constructs(func(c idl.Call) *dom.Node { return b.page.Document.CreateComment(c.Arg(0).StringOr("")) })
}

func describeProcessingInstruction(m members) { m.String("target", (*dom.Node).LocalName, nil) }

// https://dom.spec.whatwg.org/#interface-documenttype
func describeDocumentType(m members) {
	m.String("name", (*dom.Node).LocalName, nil)
	m.String("publicId", func(n *dom.Node) string { id, _ := n.DoctypeIDs(); return id }, nil)
	m.String("systemId", func(n *dom.Node) string { _, id := n.DoctypeIDs(); return id }, nil)
}
