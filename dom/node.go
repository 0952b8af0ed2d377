package dom

import (
	"iter"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// A NodeType says what kind of node a [Node] is. The values are those of nodeType.
type NodeType uint8

// The kinds of node. A shadow root is a fragment that has a host.
const (
	ElementNode               NodeType = 1
	AttributeNode             NodeType = 2
	TextNode                  NodeType = 3
	CDATASectionNode          NodeType = 4
	ProcessingInstructionNode NodeType = 7
	CommentNode               NodeType = 8
	DocumentNode              NodeType = 9
	DoctypeNode               NodeType = 10
	FragmentNode              NodeType = 11
)

// A Node is any node of a tree. A method that is meant for one kind of node gives the zero value
// on the others.
type Node struct {
	EventTarget
	nodeSeam //nolint:unused // seam.OfNode calls its promoted method

	parent, first, last, previous, next *Node

	doc    *Document
	name   string // local name, target or doctype name
	data   string
	attrs  []Attribute
	rare   *rareData
	serial int

	children int32
	weight   int32 // nodes in this subtree, with shadow trees and template contents

	kind      NodeType
	html      bool // an element in the HTML namespace
	connected bool
	inShadow  bool
}

// rareData holds what most nodes lack, to keep Node small.
type rareData struct {
	namespace, prefix  string
	publicID, systemID string
	classes            []string // nil until asked for
	attrNodes          []*Node
	host               *Node // of a shadow root or template contents; the owner of an attribute
	content            *Node
	shadow             *Node
	shadowData         *shadowData // on the shadow root itself
}

func (n *Node) ensureRare() *rareData {
	if n.rare == nil {
		n.rare = &rareData{}
	}
	return n.rare
}

// Serial identifies the node among related documents, and is its NodeID in a trace. It counts up
// from 1 in order of creation.
func (n *Node) Serial() int { return n.serial }

// Type returns the kind of node.
func (n *Node) Type() NodeType { return n.kind }

// IsElement reports whether n is an element. n may be nil.
func (n *Node) IsElement() bool { return n != nil && n.kind == ElementNode }

// IsText reports whether n is a text node or a CDATA section. n may be nil.
func (n *Node) IsText() bool { return n != nil && (n.kind == TextNode || n.kind == CDATASectionNode) }

// IsCharacterData reports whether n is text, a comment or a processing instruction.
func (n *Node) IsCharacterData() bool {
	return n.IsText() || n.kind == CommentNode || n.kind == ProcessingInstructionNode
}

// Document returns the node's document. For a document's own node, that is the document itself.
func (n *Node) Document() *Document { return n.doc }

// IsConnected reports whether the node is in a document, be it through a shadow tree.
func (n *Node) IsConnected() bool { return n.connected }

// Parent returns the parent, or nil.
func (n *Node) Parent() *Node { return n.parent }

// FirstChild returns the first child, or nil.
func (n *Node) FirstChild() *Node { return n.first }

// LastChild returns the last child, or nil.
func (n *Node) LastChild() *Node { return n.last }

// PreviousSibling returns the sibling before n, or nil.
func (n *Node) PreviousSibling() *Node { return n.previous }

// NextSibling returns the sibling after n, or nil.
func (n *Node) NextSibling() *Node { return n.next }

// ChildCount returns the number of children, in constant time.
func (n *Node) ChildCount() int { return int(n.children) }

// ParentElement returns the parent if it is an element, or nil.
func (n *Node) ParentElement() *Node {
	if n.parent.IsElement() {
		return n.parent
	}
	return nil
}

// FirstElementChild returns the first child that is an element, or nil.
func (n *Node) FirstElementChild() *Node { return elementFrom(n.first) }

// LastElementChild returns the last child that is an element, or nil.
func (n *Node) LastElementChild() *Node { return elementBackFrom(n.last) }

// NextElementSibling returns the nearest element after n among its siblings, or nil.
func (n *Node) NextElementSibling() *Node { return elementFrom(n.next) }

// PreviousElementSibling returns the nearest element before n among its siblings, or nil.
func (n *Node) PreviousElementSibling() *Node { return elementBackFrom(n.previous) }

func elementFrom(n *Node) *Node {
	for n != nil && n.kind != ElementNode {
		n = n.next
	}
	return n
}

func elementBackFrom(n *Node) *Node {
	for n != nil && n.kind != ElementNode {
		n = n.previous
	}
	return n
}

// Root returns the topmost ancestor, or n itself. It stops at a shadow root.
func (n *Node) Root() *Node {
	if n.connected && !n.inShadow {
		return n.doc.Node
	}
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// Contains reports whether other is n or one of its descendants.
func (n *Node) Contains(other *Node) bool {
	for ; other != nil; other = other.parent {
		if other == n {
			return true
		}
	}
	return false
}

// Index returns the number of siblings before n.
func (n *Node) Index() int {
	if n.parent != nil && n.next == nil {
		return int(n.parent.children) - 1
	}
	i := 0
	for s := n.previous; s != nil; s = s.previous {
		i++
	}
	return i
}

// Following returns the node after n in tree order, or nil at the end of root's subtree.
// A nil root means the whole tree.
func (n *Node) Following(root *Node) *Node {
	if n.first != nil {
		return n.first
	}
	return n.FollowingSubtree(root)
}

// FollowingSubtree is like [Node.Following], but skips the descendants of n.
func (n *Node) FollowingSubtree(root *Node) *Node {
	for ; n != root && n != nil; n = n.parent {
		if n.next != nil {
			return n.next
		}
	}
	return nil
}

// Preceding returns the node before n in tree order, or nil if n is root.
func (n *Node) Preceding(root *Node) *Node {
	if n == root {
		return nil
	}
	if n.previous == nil {
		return n.parent
	}
	n = n.previous
	for n.last != nil {
		n = n.last
	}
	return n
}

// Precedes reports whether n comes before other in tree order. Both must be in one tree.
func (n *Node) Precedes(other *Node) bool {
	a, b := n, other
	depthA, depthB := a.depth(), b.depth()
	for d := depthA; d > depthB; d-- {
		a = a.parent
	}
	for d := depthB; d > depthA; d-- {
		b = b.parent
	}
	if a == b {
		return depthA < depthB
	}
	for a.parent != b.parent {
		a, b = a.parent, b.parent
	}
	// Searching both ways at once makes the cost follow the distance between the two.
	for ahead, behind := a.next, a.previous; ahead != nil; ahead, behind = ahead.next, behind.previous {
		if ahead == b || behind == nil {
			return true
		}
		if behind == b {
			return false
		}
	}
	return false
}

func (n *Node) depth() int {
	d := 0
	for p := n.parent; p != nil; p = p.parent {
		d++
	}
	return d
}

// Children yields the children in order. The loop's body may remove the child it was given.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for c := n.first; c != nil; {
			next := c.next
			if !yield(c) {
				return
			}
			c = next
		}
	}
}

// Descendants yields the nodes below n in tree order. It enters neither shadow trees nor template
// contents. The tree must not change meanwhile.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.first; d != nil && yield(d); {
			d = d.Following(n)
		}
	}
}

// NodeName returns the standard's nodeName, such as "DIV" or "#text".
func (n *Node) NodeName() string {
	switch n.kind {
	case ElementNode:
		if n.html && n.doc.IsHTML() {
			return webtext.Upper(n.QualifiedName())
		}
	case TextNode:
		return "#text"
	case CDATASectionNode:
		return "#cdata-section"
	case CommentNode:
		return "#comment"
	case DocumentNode:
		return "#document"
	case FragmentNode:
		return "#document-fragment"
	}
	return n.QualifiedName()
}

// String describes the node for people, as in "div#menu.open" or "#text".
func (n *Node) String() string {
	if n.kind != ElementNode {
		return n.NodeName()
	}
	var b strings.Builder
	b.WriteString(n.QualifiedName())
	if id := n.ID(); id != "" {
		b.WriteString("#" + id)
	}
	for _, class := range n.Classes() {
		b.WriteString("." + class)
	}
	return b.String()
}
