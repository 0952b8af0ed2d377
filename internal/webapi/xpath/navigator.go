package xpath

import (
	"cmp"

	"github.com/antchfx/xpath"

	"github.com/frameloop/frameloop/dom"
)

// A navigator is the library's way around the tree. It is at a node, or at one of an element's attributes.
type navigator struct {
	node      *dom.Node
	attribute int // counts from 1; 0 is the node itself
}

func navigatorAt(n *dom.Node) *navigator {
	if owner := n.OwnerElement(); n.Type() == dom.AttributeNode && owner != nil {
		for i, a := range owner.Attributes() {
			if a.Namespace == n.Namespace() && a.Name == n.LocalName() {
				return &navigator{owner, i + 1}
			}
		}
	}
	return &navigator{node: n}
}

func (at *navigator) target() *dom.Node {
	if at.attribute == 0 {
		return at.node
	}
	return at.node.AttrNode(at.NamespaceURL(), at.LocalName())
}

// compare gives the order of the document.
func (at navigator) compare(other navigator) int {
	switch {
	case at.node == other.node:
		return cmp.Compare(at.attribute, other.attribute)
	case at.node.Precedes(other.node):
		return -1
	}
	return 1
}

// name returns the node's or the attribute's, and the latter's value.
func (at *navigator) name() dom.Attribute {
	if at.attribute > 0 {
		return at.node.Attributes()[at.attribute-1]
	}
	return dom.Attribute{Namespace: at.node.Namespace(), Prefix: at.node.Prefix(), Name: at.node.LocalName()}
}

func (at *navigator) LocalName() string    { return at.name().Name }
func (at *navigator) Prefix() string       { return at.name().Prefix }
func (at *navigator) NamespaceURL() string { return at.name().Namespace }

// Identity tells nodes apart, so that the library need not work out a path to each.
func (at *navigator) Identity() uint64 { return uint64(at.node.Serial())<<20 | uint64(at.attribute) }

func (at *navigator) NodeType() xpath.NodeType {
	switch n := at.node; {
	case at.attribute > 0:
		return xpath.AttributeNode
	case n.IsElement():
		return xpath.ElementNode
	case n.IsText():
		return xpath.TextNode
	case n.IsCharacterData():
		return xpath.CommentNode
	}
	return xpath.RootNode
}

func (at *navigator) Value() string {
	switch {
	case at.attribute > 0:
		return at.name().Value
	case at.node.Type() == dom.DocumentNode && at.node.FirstElementChild() != nil:
		return at.node.FirstElementChild().TextContent()
	}
	return at.node.TextContent()
}

func (at *navigator) Copy() xpath.NodeNavigator { return &navigator{at.node, at.attribute} }

func (at *navigator) MoveTo(other xpath.NodeNavigator) bool {
	*at = *other.(*navigator)
	return true
}

func (at *navigator) MoveToRoot() { *at = navigator{node: at.node.Root()} }

// move goes to n, or past it by step if it is a doctype, which XPath does not have.
func (at *navigator) move(n *dom.Node, step func(*dom.Node) *dom.Node) bool {
	if n != nil && n.Type() == dom.DoctypeNode {
		n = step(n)
	}
	if n == nil || at.attribute > 0 {
		return false
	}
	at.node = n
	return true
}

func (at *navigator) MoveToParent() bool {
	if at.attribute > 0 {
		at.attribute = 0
		return true
	}
	return at.move(at.node.Parent(), nil)
}

func (at *navigator) MoveToNextAttribute() bool {
	if !at.node.IsElement() || at.attribute >= len(at.node.Attributes()) {
		return false
	}
	at.attribute++
	return true
}

func (at *navigator) MoveToChild() bool {
	return at.move(at.node.FirstChild(), (*dom.Node).NextSibling)
}
func (at *navigator) MoveToNext() bool {
	return at.move(at.node.NextSibling(), (*dom.Node).NextSibling)
}

func (at *navigator) MoveToPrevious() bool {
	return at.move(at.node.PreviousSibling(), (*dom.Node).PreviousSibling)
}

func (at *navigator) MoveToFirst() bool {
	return at.node.PreviousSibling() != nil && at.move(at.node.Parent().FirstChild(), (*dom.Node).NextSibling)
}
