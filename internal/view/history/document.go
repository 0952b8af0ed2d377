package history

import (
	"iter"
	"slices"

	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// A Document is the DOM tree at one cursor.
type Document struct {
	// Root is the document node, or 0 if there is none.
	Root trace.NodeID

	nodes      *btree.Map[trace.NodeID, *Node] // copies on write; a stored node never changes
	changedAt  Cursor
	renderedAt Cursor
}

// A Node is a node of a [Document]. A link that leads nowhere is 0.
type Node struct {
	ID                                            trace.NodeID
	Parent, FirstChild, LastChild, Previous, Next trace.NodeID
	// Name is an element's local name, or "#text", "#comment", "#doctype" or "#document".
	Name       string
	Data       string
	Attributes []trace.Attribute
	// Changed is when the node was inserted, changed, or lost a child.
	Changed Cursor
}

// Attribute returns the value of an attribute, or "".
func (n *Node) Attribute(name string) string {
	if i := n.attributeIndex(name); i >= 0 {
		return n.Attributes[i].Value
	}
	return ""
}

func (n *Node) attributeIndex(name string) int {
	return slices.IndexFunc(n.Attributes, func(a trace.Attribute) bool { return a.Name == name })
}

func newDocument() Document {
	return Document{nodes: btree.NewMap[trace.NodeID, *Node](treeDegree), changedAt: Never, renderedAt: Never}
}

func (d *Document) clone() Document {
	c := *d
	c.nodes = d.nodes.Copy()
	return c
}

// Len returns the number of nodes.
func (d *Document) Len() int { return d.nodes.Len() }

// Node returns a node, or nil if it is not in the document.
func (d *Document) Node(id trace.NodeID) *Node {
	n, _ := d.nodes.Get(id)
	return n
}

// Version differs between two cursors if the tree or its marks do.
func (d *Document) Version() Cursor { return max(d.changedAt, d.renderedAt) }

// Edited returns the step that last changed the tree.
func (d *Document) Edited() Cursor { return d.changedAt }

// Dirty reports whether the document has changed since the last frame.
func (d *Document) Dirty() bool { return d.changedAt > d.renderedAt }

// Unpainted reports whether a node has changed since the last frame.
func (d *Document) Unpainted(n *Node) bool { return n.Changed > d.renderedAt }

// All yields each node's depth and the node, in tree order. Stopping early costs nothing.
func (d *Document) All() iter.Seq2[int, *Node] { return d.Subtree(d.Root) }

// Subtree is All for a node and its descendants. The node itself has depth 0.
func (d *Document) Subtree(root trace.NodeID) iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) { d.walk(d.Node(root), 0, yield) }
}

func (d *Document) walk(n *Node, depth int, yield func(int, *Node) bool) bool {
	if n == nil || !yield(depth, n) {
		return false
	}
	for child := d.Node(n.FirstChild); child != nil; child = d.Node(child.Next) {
		if !d.walk(child, depth+1, yield) {
			return false
		}
	}
	return true
}

// apply makes a change, and returns the number of nodes that came or went.
func (d *Document) apply(at Cursor, c trace.Change) (count int) {
	switch c.Type {
	case trace.NodeInserted:
		if c.Tree == nil || c.Parent != 0 && d.Node(c.Parent) == nil {
			return 0
		}
		count = d.remove(at, c.Tree.ID) + d.insert(at, c)
	case trace.NodeRemoved:
		count = d.remove(at, c.Node)
	default:
		d.edit(c.Node, func(n *Node) { n.change(at, c) })
	}
	d.changedAt = at
	return count
}

func (n *Node) change(at Cursor, c trace.Change) {
	n.Changed = at
	if c.Type == trace.DataChanged {
		n.Data = c.Value
		return
	}
	n.Attributes = slices.Clone(n.Attributes)
	switch i := n.attributeIndex(c.Name); {
	case c.Type == trace.AttributeSet && i < 0:
		n.Attributes = append(n.Attributes, trace.Attribute{Name: c.Name, Value: c.Value})
	case c.Type == trace.AttributeSet:
		n.Attributes[i].Value = c.Value
	case i >= 0:
		n.Attributes = slices.Delete(n.Attributes, i, i+1)
	}
}

// edit replaces a node, if there is one, by a changed copy.
func (d *Document) edit(id trace.NodeID, change func(*Node)) {
	if n := d.Node(id); n != nil {
		changed := *n
		change(&changed)
		d.nodes.Set(id, &changed)
	}
}

func (d *Document) insert(at Cursor, c trace.Change) int {
	var previous, next trace.NodeID
	if before := d.Node(c.Before); before != nil {
		previous, next = before.Previous, before.ID
	} else if parent := d.Node(c.Parent); parent != nil {
		previous = parent.LastChild
	} else {
		d.Root = c.Tree.ID
	}
	count := d.store(c.Tree, Node{Parent: c.Parent, Previous: previous, Next: next, Changed: at})
	d.link(c.Parent, previous, c.Tree.ID)
	d.link(c.Parent, c.Tree.ID, next)
	return count
}

// store adds a subtree whose root has the links that n has.
func (d *Document) store(tree *trace.Node, n Node) int {
	n.ID, n.Name, n.Data, n.Attributes = tree.ID, tree.Name, tree.Data, tree.Attributes
	d.nodes.Set(n.ID, &n)
	count := 1
	for i := range tree.Children {
		child := Node{Parent: n.ID, Previous: n.LastChild, Changed: n.Changed}
		if i+1 < len(tree.Children) {
			child.Next = tree.Children[i+1].ID
		}
		n.FirstChild, n.LastChild = tree.Children[0].ID, tree.Children[i].ID
		count += d.store(&tree.Children[i], child)
	}
	return count
}

// link makes two children neighbours. Either may be 0, for an end of the list.
func (d *Document) link(parent, previous, next trace.NodeID) {
	if previous == 0 {
		d.edit(parent, func(n *Node) { n.FirstChild = next })
	} else {
		d.edit(previous, func(n *Node) { n.Next = next })
	}
	if next == 0 {
		d.edit(parent, func(n *Node) { n.LastChild = previous })
	} else {
		d.edit(next, func(n *Node) { n.Previous = previous })
	}
}

func (d *Document) remove(at Cursor, id trace.NodeID) int {
	n := d.Node(id)
	if n == nil {
		return 0
	}
	d.link(n.Parent, n.Previous, n.Next)
	d.edit(n.Parent, func(parent *Node) { parent.Changed = at })
	count := 0
	for _, gone := range d.Subtree(id) {
		d.nodes.Delete(gone.ID)
		count++
	}
	return count
}
