package dom

import "slices"

// An attribute becomes a node only when someone asks for one. While the node has an owner, the
// value lives in the owner's list alone.

// CreateAttr makes an attribute node that belongs to no element.
func (d *Document) CreateAttr(a Attribute) *Node {
	n := d.newData(AttributeNode, a.Value)
	n.name, n.rare = a.Name, &rareData{namespace: a.Namespace, prefix: a.Prefix}
	return n
}

// OwnerElement returns the element that an attribute node belongs to, or nil.
func (n *Node) OwnerElement() *Node {
	if n.kind != AttributeNode {
		return nil
	}
	return n.rare.host
}

// AttrNode returns the node for one of the element's attributes, or nil if it has no such attribute.
func (n *Node) AttrNode(namespace, name string) *Node {
	i := n.attrIndex(namespace, name)
	if i < 0 {
		return nil
	}
	if j := n.attrNodeIndex(namespace, name); j >= 0 {
		return n.rare.attrNodes[j]
	}
	attr := n.doc.CreateAttr(n.attrs[i])
	n.ownAttrNode(attr)
	return attr
}

// SetAttrNode gives attr to the element, and returns the attribute node that it replaces, or nil.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-set
func (n *Node) SetAttrNode(attr *Node) (*Node, error) {
	if owner := attr.OwnerElement(); owner == n {
		return attr, nil
	} else if owner != nil {
		return nil, &Error{"InUseAttributeError", "The attribute belongs to another element."}
	}
	a := Attribute{Namespace: attr.Namespace(), Prefix: attr.Prefix(), Name: attr.name, Value: attr.data}
	old := n.AttrNode(a.Namespace, a.Name)
	if old != nil {
		n.releaseAttrNode(a.Namespace, a.Name)
		n.attrs[n.attrIndex(a.Namespace, a.Name)].Prefix = a.Prefix
	}
	n.ownAttrNode(attr)
	n.SetAttrNS(a)
	return old, nil
}

func (n *Node) ownAttrNode(attr *Node) {
	attr.rare.host, attr.doc = n, n.doc
	n.ensureRare().attrNodes = append(n.ensureRare().attrNodes, attr)
}

func (n *Node) releaseAttrNode(namespace, name string) {
	if i := n.attrNodeIndex(namespace, name); i >= 0 {
		attr := n.rare.attrNodes[i]
		attr.data, attr.rare.host = attr.Data(), nil
		n.rare.attrNodes = slices.Delete(n.rare.attrNodes, i, i+1)
	}
}

func (n *Node) attrNodeIndex(namespace, name string) int {
	if n.rare == nil {
		return -1
	}
	return slices.IndexFunc(n.rare.attrNodes, func(a *Node) bool {
		return a.name == name && a.rare.namespace == namespace
	})
}
