package dom

import (
	"slices"

	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// Clone returns a copy of the node, with its descendants if deep is set.
func (n *Node) Clone(deep bool) *Node { return n.doc.Import(n, deep) }

// Import is like [Node.Clone], but the copy belongs to d.
//
// https://dom.spec.whatwg.org/#concept-node-clone
func (d *Document) Import(n *Node, deep bool) *Node {
	clone := d.copyOf(n)
	if shadow := n.ShadowRoot(); shadow != nil && shadow.ShadowOptions().Clonable {
		clone.attachShadow(shadow.ShadowOptions()).appendCopies(shadow)
	}
	if deep {
		if content := n.TemplateContent(); content != nil {
			clone.TemplateContent().appendCopies(content)
		}
		clone.appendCopies(n)
	}
	return clone
}

func (n *Node) appendCopies(from *Node) {
	for c := from.first; c != nil; c = c.next {
		n.link(n.doc.Import(c, true), nil)
	}
}

func (d *Document) copyOf(n *Node) *Node {
	switch n.kind {
	case ElementNode:
		clone := d.CreateElementNS(n.Namespace(), n.Prefix(), n.name)
		clone.attrs, seam.OfNode(n).StyleUnplaced = slices.Clone(n.attrs), false
		d.watchers().Cloned.Notify(n, clone)
		return clone
	case AttributeNode:
		return d.CreateAttr(Attribute{n.Namespace(), n.Prefix(), n.name, n.Data()})
	case DoctypeNode:
		return d.CreateDoctype(n.name, n.rare.publicID, n.rare.systemID)
	case DocumentNode:
		clone := d.NewRelated(n.doc.contentType)
		clone.Quirks = n.doc.Quirks
		return clone.Node
	}
	clone := d.newData(n.kind, n.data)
	clone.name = n.name
	return clone
}
