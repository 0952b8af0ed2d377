package dom

import "fmt"

// checkInsertion says why node cannot go into n before child. replaced, if not nil, makes way for it.
//
// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
func (n *Node) checkInsertion(node, child, replaced *Node) error {
	if n.kind != ElementNode && n.kind != FragmentNode && n.kind != DocumentNode {
		return hierarchyError("This kind of node cannot have children.")
	}
	top, depth := n, 0
	for a := n; a != nil; a = a.container() {
		if a == node {
			return hierarchyError("The new child contains the parent.")
		}
		top, depth = a, depth+1
	}
	switch {
	case child != nil && child.parent != n:
		return notFoundError("The reference node is not a child of this node.")
	case node.kind == DocumentNode, node.kind == AttributeNode,
		node.kind == DoctypeNode && n.kind != DocumentNode,
		node.IsText() && n.kind == DocumentNode:
		return hierarchyError(fmt.Sprintf("A '%s' node cannot go inside a '%s' node.", node.NodeName(), n.NodeName()))
	case node.doc.family != n.doc.family:
		return errUnrelated()
	}
	if n.kind == DocumentNode {
		if err := n.checkDocumentChild(node, child, replaced); err != nil {
			return err
		}
	}
	return n.doc.family.checkLimits(top, depth, node)
}

// checkDocumentChild keeps a document to one doctype followed by one element.
func (n *Node) checkDocumentChild(node, child, replaced *Node) error {
	kind := node.kind
	if kind == FragmentNode {
		for c := node.first; c != nil; c = c.next {
			if c.IsText() || c.kind == ElementNode && kind == ElementNode {
				return hierarchyError("A document can hold only one element, and no text.")
			}
			if c.kind == ElementNode {
				kind = ElementNode
			}
		}
	}
	if kind != ElementNode && kind != DoctypeNode {
		return nil
	}
	after := false
	for c := n.first; c != nil; c = c.next {
		after = after || c == child
		switch {
		case c == replaced:
		case c.kind == kind:
			return hierarchyError("A document can hold only one element and one doctype.")
		case c.kind == DoctypeNode && after, c.kind == ElementNode && !after:
			return hierarchyError("The doctype must come before the element.")
		}
	}
	return nil
}

func errUnrelated() error {
	return &Error{"WrongDocumentError", "The node belongs to another page."}
}

// container is the parent, or the host of a shadow root or of a template's contents.
func (n *Node) container() *Node {
	if n.kind == FragmentNode && n.rare != nil {
		return n.rare.host
	}
	return n.parent
}
