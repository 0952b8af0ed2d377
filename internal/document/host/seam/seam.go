// Package seam is the part of nodes and documents that package dom shares with the engine, and
// hides from everyone else. The engine reaches it through package domhost.
//
// dom imports this package, so its types are generic in the node, N.
package seam

// Node is what the engine keeps on a node.
type Node struct {
	Common [CommonSlots]any
	Rare   *[SlotCount - CommonSlots]any
	State  State
	// StyleUnplaced says that the last attribute is a style that came from element.style, and that nobody has read.
	StyleUnplaced bool
}

// The first few slots are in use on most nodes, so they are stored in the node itself.
const (
	CommonSlots = 4
	SlotCount   = 13
)

// State is a set of facts about an element; domhost names them.
type State uint8

// FocusWithin is the one state that the tree itself looks at.
const FocusWithin State = 1

// Document is what the engine keeps on a document.
type Document[N any] struct {
	// Watchers is one of the Family's two.
	Watchers *Watchers[N]
	Family   *Family[N]
}

// A Family is what related documents share, so that nodes can move between them.
type Family[N any] struct {
	// First hears of the document that began the family, and Related of all the others.
	First, Related Watchers[N]
	// These count the changes to children and to attributes.
	TreeVersion, AttributeVersion uint64
	// Zero is no bound.
	MaxNodes, MaxDepth int
}

// InNode is for a node to embed. Go promotes its method, which only this package can call.
type InNode struct{ data Node }

func (h *InNode) node() *Node { return &h.data }

// OfNode returns the engine's part of a node.
func OfNode(n interface{ node() *Node }) *Node { return n.node() }

// InDocument is [InNode] for a document.
type InDocument[N any] struct{ data Document[N] }

func (h *InDocument[N]) document() *Document[N] { return &h.data }

// OfDocument returns the engine's part of a document.
func OfDocument[N any](d interface{ document() *Document[N] }) *Document[N] { return d.document() }
