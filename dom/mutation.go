package dom

// AppendChild moves node, or the children of a fragment, to the end of n's children.
func (n *Node) AppendChild(node *Node) error { return n.InsertBefore(node, nil) }

// InsertBefore moves node, or the children of a fragment, to just before child.
// A nil child means the end.
//
// https://dom.spec.whatwg.org/#concept-node-pre-insert
func (n *Node) InsertBefore(node, child *Node) error {
	if err := n.prepareInsertion(node, child, nil); err != nil {
		return err
	}
	if child == node {
		child = node.next
	}
	var one [1]*Node
	nodes := n.take(node, one[:0])
	n.insert(nodes, child)
	if len(nodes) > 0 {
		n.finishInsertion(nodes, nil, nodes[0].previous, child)
	}
	return nil
}

// ReplaceChild puts node, or the children of a fragment, in the place of child.
//
// https://dom.spec.whatwg.org/#concept-node-replace
func (n *Node) ReplaceChild(node, child *Node) error {
	if child.parent == n {
		child.leave()
	}
	if err := n.prepareInsertion(node, child, child); err != nil {
		return err
	}
	next := child.next
	if next == node {
		next = node.next
	}
	var one [1]*Node
	nodes := n.take(node, one[:0])
	var removed []*Node
	if child.parent != nil {
		removed = []*Node{child}
		n.unlink(child)
	}
	previous := n.last
	if next != nil {
		previous = next.previous
	}
	n.insert(nodes, next)
	n.finishInsertion(nodes, removed, previous, next)
	return nil
}

// ReplaceChildren makes node, or the children of a fragment, the only children of n.
// A nil node leaves it empty.
//
// https://dom.spec.whatwg.org/#concept-node-replace-all
func (n *Node) ReplaceChildren(node *Node) error {
	var one [1]*Node
	nodes := one[:0]
	for c := n.first; c != nil && !c.leave(); {
		c = c.next
	}
	if node != nil {
		if err := n.prepareInsertion(node, nil, nil); err != nil {
			return err
		}
		nodes = n.take(node, nodes)
	}
	removed := n.unlinkAll(nil)
	n.insert(nodes, nil)
	if len(nodes)+len(removed) > 0 {
		n.finishInsertion(nodes, removed, nil, nil)
	}
	return nil
}

// RemoveChild removes child, which must be a child of n.
//
// https://dom.spec.whatwg.org/#concept-node-pre-remove
func (n *Node) RemoveChild(child *Node) error {
	if child.parent != n || child.leave() && child.parent != n {
		return notFoundError("The node to be removed is not a child of this node.")
	}
	child.remove()
	return nil
}

// Remove takes n from its parent, if it has one.
//
// https://dom.spec.whatwg.org/#concept-node-remove
func (n *Node) Remove() {
	n.leave()
	n.remove()
}

// leave lets the focus go from a node that is about to move, and reports whether it was there.
func (n *Node) leave() bool {
	focused := n.hasFocusWithin()
	if focused {
		n.doc.watchers().Leaving.Notify(n)
	}
	return focused
}

// prepareInsertion checks twice if a script may have run in between.
func (n *Node) prepareInsertion(node, child, replaced *Node) error {
	if err := n.checkInsertion(node, child, replaced); err != nil || !node.leave() {
		return err
	}
	return n.checkInsertion(node, child, replaced)
}

func (n *Node) remove() {
	if parent := n.parent; parent != nil {
		previous, next := n.previous, n.next
		parent.unlink(n)
		parent.announce(nil, []*Node{n}, previous, next)
		parent.doc.watchers().ChildrenChanged.Notify(parent)
	}
}

// take frees node, or the children of a fragment, for insertion into n, and appends them to nodes.
func (n *Node) take(node *Node, nodes []*Node) []*Node {
	if node.kind != FragmentNode {
		node.remove()
		return append(nodes, node)
	}
	if nodes = node.unlinkAll(nodes); len(nodes) > 0 {
		node.announce(nil, nodes, nil, nil)
		node.doc.watchers().ChildrenChanged.Notify(node)
	}
	return nodes
}

// https://dom.spec.whatwg.org/#concept-node-insert
func (n *Node) insert(nodes []*Node, child *Node) {
	for _, node := range nodes {
		n.doc.adopt(node)
		n.link(node, child)
	}
}

// finishInsertion makes the calls that wait until every node is in place. Scripts may run here.
func (n *Node) finishInsertion(added, removed []*Node, previous, next *Node) {
	n.announce(added, removed, previous, next)
	ws := n.doc.watchers()
	ws.ChildrenChanged.Notify(n)
	if !n.connected || len(ws.Connected) == 0 {
		return
	}
	// A script can change the tree, so the elements are listed first.
	elements := make([]*Node, 0, 8)
	for _, node := range added {
		for d := node; d != nil; d = d.FollowingComposed(node) {
			if d.kind == ElementNode {
				elements = append(elements, d)
			}
		}
	}
	for _, element := range elements {
		if element.connected {
			element.doc.watchers().Connected.Notify(element)
		}
	}
}

// announce lends watchers a copy of the nodes, which lets the callers' slices stay on the stack.
func (n *Node) announce(added, removed []*Node, previous, next *Node) {
	hooks := n.doc.watchers().ChildList
	if len(hooks) == 0 {
		return
	}
	both := append(append(n.doc.family.scratch[:0], added...), removed...)
	hooks.Notify(childListChange{Parent: n, Added: both[:len(added)], Removed: both[len(added):], Previous: previous, Next: next})
	clear(n.doc.family.scratch[:])
}

func (n *Node) link(node, next *Node) {
	node.parent, node.next = n, next
	if next == nil {
		node.previous, n.last = n.last, node
	} else {
		node.previous, next.previous = next.previous, node
	}
	if node.previous == nil {
		n.first = node
	} else {
		node.previous.next = node
	}
	n.children++
	n.gainWeight(node.weight)
	n.doc.family.TreeVersion++
	slots := node.setPlace(n.connected, n.inShadow)
	n.doc.watchers().Inserted.Notify(node)
	n.redistribute(slots)
}

func (n *Node) unlink(node *Node) {
	n.doc.watchers().Removing.Notify(node)
	if node.previous == nil {
		n.first = node.next
	} else {
		node.previous.next = node.next
	}
	if node.next == nil {
		n.last = node.previous
	} else {
		node.next.previous = node.previous
	}
	node.parent, node.previous, node.next = nil, nil, nil
	n.children--
	n.gainWeight(-node.weight)
	n.doc.family.TreeVersion++
	slots := node.setPlace(false, false)
	n.doc.watchers().Removed.Notify(node, n)
	n.redistribute(slots)
}

func (n *Node) unlinkAll(removed []*Node) []*Node {
	for n.first != nil {
		removed = append(removed, n.first)
		n.unlink(n.first)
	}
	return removed
}

// setPlace records, throughout n's subtree, whether it is now in a document and in a shadow tree.
// It reports whether a slot element has entered or left a shadow tree.
func (n *Node) setPlace(connected, inShadow bool) (slots bool) {
	if n.connected == connected && n.inShadow == inShadow {
		return false
	}
	wasIndexed, indexed := n.connected && !n.inShadow, connected && !inShadow
	shadowChanged := n.inShadow != inShadow
	for d := n; d != nil; d = d.Following(n) {
		d.connected, d.inShadow = connected, inShadow
		switch {
		case d.kind != ElementNode:
			continue
		case indexed:
			d.doc.addID(d.ID(), d)
		case wasIndexed:
			d.doc.removeID(d.ID())
		}
		slots = slots || shadowChanged && d.Tag() == "slot"
		if shadow := d.ShadowRoot(); shadow != nil {
			shadow.setPlace(connected, true)
		}
	}
	return slots
}

// Adopt takes node from its parent and makes d its document. The two documents must be related.
//
// https://dom.spec.whatwg.org/#dom-document-adoptnode
func (d *Document) Adopt(node *Node) error {
	switch {
	case node.kind == DocumentNode:
		return &Error{"NotSupportedError", "A document cannot be adopted."}
	case node.Host() != nil:
		return hierarchyError("A shadow root cannot be adopted.")
	case node.doc.family != d.family:
		return errUnrelated()
	}
	if owner := node.OwnerElement(); owner != nil {
		owner.RemoveAttrNS(node.rare.namespace, node.name)
	}
	node.Remove()
	d.adopt(node)
	return nil
}

// https://dom.spec.whatwg.org/#concept-node-adopt
func (d *Document) adopt(node *Node) {
	old := node.doc
	if old == d {
		return
	}
	for n := node; n != nil; n = n.FollowingComposed(node) {
		n.doc = d
		if n.rare != nil {
			for _, attr := range n.rare.attrNodes {
				attr.doc = d
			}
			if n.rare.content != nil {
				d.templateDocument().adopt(n.rare.content)
			}
		}
		d.watchers().Adopted.Notify(n, old.Node)
	}
}
