package nodes

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
)

const nodeTypeNames = `ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY
	PROCESSING_INSTRUCTION COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION`

// The bits of compareDocumentPosition.
const (
	disconnected = 1 << iota
	preceding
	following
	contains
	containedBy
	implementationSpecific
)

// https://dom.spec.whatwg.org/#interface-node
func (b *Bindings) describeNode(m members) {
	for i, name := range webtext.Fields(nodeTypeNames) {
		m.Constant(name+"_NODE", i+1)
	}
	for i, name := range webtext.Fields("DISCONNECTED PRECEDING FOLLOWING CONTAINS CONTAINED_BY IMPLEMENTATION_SPECIFIC") {
		m.Constant("DOCUMENT_POSITION_"+name, 1<<i)
	}
	m.Int("nodeType", func(n *dom.Node) int { return int(n.Type()) }, nil)
	m.String("nodeName", (*dom.Node).NodeName, nil)
	m.String("baseURI", func(n *dom.Node) string { return b.baseURL(n.Document()) }, nil)
	m.Bool("isConnected", (*dom.Node).IsConnected, nil)
	m.Node("ownerDocument", func(n *dom.Node) *dom.Node {
		if n.Type() == dom.DocumentNode {
			return nil
		}
		return n.Document().Node
	})
	m.Node("parentNode", (*dom.Node).Parent)
	m.Node("parentElement", (*dom.Node).ParentElement)
	m.Node("firstChild", (*dom.Node).FirstChild)
	m.Node("lastChild", (*dom.Node).LastChild)
	m.Node("previousSibling", (*dom.Node).PreviousSibling)
	m.Node("nextSibling", (*dom.Node).NextSibling)
	m.Attribute("childNodes", func(n *dom.Node) idl.Value { return b.realm.Wrap("NodeList", childNodesOf(n)) }, nil)
	m.Method("hasChildNodes", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(n.FirstChild() != nil) })
	m.Method("getRootNode", 0, func(n *dom.Node, c idl.Call) idl.Value {
		root := n.Root()
		for composed := c.Arg(0).Dict().Get("composed").Bool(); composed && root.Host() != nil; {
			root = root.Host().Root()
		}
		return c.Node(root)
	})
	b.describeNodeContent(m)
	describeNodeMutation(m)
	describeNodeComparison(m)
	b.describeNamespaceLookup(m)
}

func (b *Bindings) describeNodeContent(m members) {
	m.settable("nodeValue", func(n *dom.Node) idl.Value {
		return b.realm.StringOrNull(n.Data(), n.IsCharacterData() || n.Type() == dom.AttributeNode)
	}, func(n *dom.Node, v idl.Input) error {
		n.SetData(v.StringOrEmpty())
		return nil
	})
	m.settable("textContent", func(n *dom.Node) idl.Value {
		m.b.noteRead(n)
		if n.Type() == dom.DocumentNode || n.Type() == dom.DoctypeNode {
			return nil
		}
		return b.measured(n.TextContent())
	}, func(n *dom.Node, v idl.Input) error {
		text := v.StringOrEmpty()
		// Chromium leaves the tree alone if nothing would change and nobody could tell.
		if only := n.FirstChild(); b.mutations == nil && n.ChildCount() == 1 && only.IsText() && text != "" && only.Data() == text {
			return nil
		}
		return n.SetTextContent(text)
	})
	m.command("normalize", 0, func(n *dom.Node, _ idl.Call) error { return b.normalize(n) })
}

func describeNodeMutation(m members) {
	m.mutator("appendChild", 1, func(n *dom.Node, c idl.Call) idl.Value {
		child := c.Arg(0)
		c.Check(n.AppendChild(child.Node()))
		return child.Value
	})
	m.mutator("insertBefore", 2, func(n *dom.Node, c idl.Call) idl.Value {
		child := c.Arg(0)
		c.Check(n.InsertBefore(child.Node(), c.Arg(1).NodeOrNil()))
		return child.Value
	})
	m.mutator("replaceChild", 2, func(n *dom.Node, c idl.Call) idl.Value {
		old := c.Arg(1)
		c.Check(n.ReplaceChild(c.Arg(0).Node(), old.Node()))
		return old.Value
	})
	m.mutator("removeChild", 1, func(n *dom.Node, c idl.Call) idl.Value {
		child := c.Arg(0)
		c.Check(n.RemoveChild(child.Node()))
		return child.Value
	})
	m.mutator("cloneNode", 0, func(n *dom.Node, c idl.Call) idl.Value {
		if n.Host() != nil {
			c.Check(refusal("NotSupportedError", "A shadow root cannot be cloned."))
		}
		return c.Node(n.Clone(c.Arg(0).Bool()))
	})
}

// https://dom.spec.whatwg.org/#dom-node-normalize
func (b *Bindings) normalize(root *dom.Node) error {
	for n := root.FirstChild(); n != nil; {
		next := n.NextSibling()
		switch {
		case n.Type() != dom.TextNode:
			n = n.Following(root)
		case n.Data() == "":
			next = n.Following(root)
			n.Remove()
			n = next
		case next == nil || next.Type() != dom.TextNode:
			n = n.Following(root)
		default:
			end := webtext.Length(n.Data())
			if next.Data() != "" {
				if err := n.ReplaceData(end, 0, next.Data()); err != nil {
					return err
				}
			}
			b.rangesMerged(n, next, end)
			next.Remove()
		}
	}
	return nil
}

func describeNodeComparison(m members) {
	m.Method("contains", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(n.Contains(c.Arg(0).NodeOrNil())) })
	m.Method("isSameNode", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(n == c.Arg(0).NodeOrNil()) })
	m.Method("isEqualNode", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(equal(n, c.Arg(0).NodeOrNil())) })
	m.Method("compareDocumentPosition", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return c.Int(documentPosition(n, c.Arg(0).Node()))
	})
}

// https://dom.spec.whatwg.org/#concept-node-equals
func equal(a, b *dom.Node) bool {
	if b == nil || a.Type() != b.Type() || a.Namespace() != b.Namespace() || a.LocalName() != b.LocalName() ||
		a.IsElement() && a.Prefix() != b.Prefix() || a.Data() != b.Data() ||
		a.ChildCount() != b.ChildCount() || len(a.Attributes()) != len(b.Attributes()) {
		return false
	}
	publicA, systemA := a.DoctypeIDs()
	if publicB, systemB := b.DoctypeIDs(); publicA != publicB || systemA != systemB {
		return false
	}
	for _, attr := range a.Attributes() {
		if value, ok := b.LookupAttrNS(attr.Namespace, attr.Name); !ok || value != attr.Value {
			return false
		}
	}
	for a, b = a.FirstChild(), b.FirstChild(); a != nil; a, b = a.NextSibling(), b.NextSibling() {
		if !equal(a, b) {
			return false
		}
	}
	return true
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
func documentPosition(n, other *dom.Node) int {
	// An attribute stands where its element does.
	a, b := cmp.Or(n.OwnerElement(), n), cmp.Or(other.OwnerElement(), other)
	order := func(otherFirst bool) int {
		if otherFirst {
			return preceding
		}
		return following
	}
	switch {
	case n == other:
		return 0
	case a.Root() != b.Root():
		return disconnected | implementationSpecific | order(b.Root().Serial() < a.Root().Serial())
	case a == b && a != n && b != other:
		return implementationSpecific | order(attributeIndex(other) < attributeIndex(n))
	case b == other && b.Contains(a):
		return contains | preceding
	case a == n && a.Contains(b):
		return containedBy | following
	}
	return order(b.Precedes(a))
}

func attributeIndex(attr *dom.Node) int {
	return slices.IndexFunc(attr.OwnerElement().Attributes(), func(a dom.Attribute) bool {
		return a.Namespace == attr.Namespace() && a.Name == attr.LocalName()
	})
}
