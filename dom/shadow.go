package dom

import "github.com/frameloop/frameloop/internal/base/webtext"

// ShadowOptions are the settings of a shadow root. The zero value is an open root.
type ShadowOptions struct {
	Closed         bool
	DelegatesFocus bool
	Clonable       bool
}

type shadowData struct {
	options ShadowOptions
	slots   map[string]*Node // the first slot of each name; nil when out of date
}

// AttachShadow gives the element a shadow root and returns it.
//
// https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
func (n *Node) AttachShadow(options ShadowOptions) (*Node, error) {
	switch n.Tag() {
	case "article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
		"header", "main", "nav", "p", "section", "span":
	default:
		if !webtext.IsCustomElementName(n.Tag()) {
			return nil, &Error{"NotSupportedError", "This element cannot host a shadow tree."}
		}
	}
	if n.ShadowRoot() != nil {
		return nil, &Error{"NotSupportedError", "The element already hosts a shadow tree."}
	}
	return n.attachShadow(options), nil
}

func (n *Node) attachShadow(options ShadowOptions) *Node {
	root := n.doc.CreateFragment()
	root.rare = &rareData{host: n, shadowData: &shadowData{options: options}}
	root.connected, root.inShadow = n.connected, true
	n.ensureRare().shadow = root
	n.gainWeight(1)
	n.doc.watchers().Distribution.Notify(n)
	return root
}

// ShadowRoot returns the element's shadow root, open or closed, or nil.
func (n *Node) ShadowRoot() *Node {
	if n.rare == nil {
		return nil
	}
	return n.rare.shadow
}

// Host returns the element that a shadow root is attached to. It is nil for any other node.
func (n *Node) Host() *Node {
	if n.rare == nil || n.rare.shadowData == nil {
		return nil
	}
	return n.rare.host
}

// ShadowOptions returns the settings of a shadow root.
func (n *Node) ShadowOptions() ShadowOptions {
	if n.Host() == nil {
		return ShadowOptions{}
	}
	return n.rare.shadowData.options
}

// InShadowTree reports whether the node's [Node.Root] is a shadow root.
func (n *Node) InShadowTree() bool { return n.inShadow }

// ComposedParent returns the parent, or the host of a shadow root.
func (n *Node) ComposedParent() *Node {
	if n.parent != nil {
		return n.parent
	}
	return n.Host()
}

// FollowingComposed is like [Node.Following], but visits a shadow tree just after its host.
//
// https://dom.spec.whatwg.org/#concept-shadow-including-tree-order
func (n *Node) FollowingComposed(root *Node) *Node {
	if shadow := n.ShadowRoot(); shadow != nil {
		return shadow
	}
	if n.first != nil {
		return n.first
	}
	for ; n != root && n != nil; n = n.ComposedParent() {
		if n.next != nil {
			return n.next
		}
		if host := n.Host(); host != nil && host.first != nil {
			return host.first
		}
	}
	return nil
}

func (n *Node) isSlot() bool { return n.inShadow && n.Tag() == "slot" }

// AssignedSlot returns the slot element that shows n, be it in a closed tree, or nil.
//
// https://dom.spec.whatwg.org/#find-a-slot
func (n *Node) AssignedSlot() *Node {
	if n.parent == nil || n.parent.ShadowRoot() == nil || !n.IsElement() && !n.IsText() {
		return nil
	}
	root := n.parent.ShadowRoot()
	data := root.rare.shadowData
	if data.slots == nil {
		data.slots = map[string]*Node{}
		for d := range root.Descendants() {
			if d.isSlot() && data.slots[d.Attr("name")] == nil {
				data.slots[d.Attr("name")] = d
			}
		}
	}
	return data.slots[n.Attr("slot")]
}

// AssignedNodes returns the children of the shadow host that a slot element shows.
func (n *Node) AssignedNodes() []*Node {
	var nodes []*Node
	for c := n.firstAssigned(); c != nil; c = n.assignedFrom(c.next) {
		nodes = append(nodes, c)
	}
	return nodes
}

func (n *Node) firstAssigned() *Node {
	if !n.isSlot() {
		return nil
	}
	return n.assignedFrom(n.Root().Host().first)
}

func (n *Node) assignedFrom(c *Node) *Node {
	for c != nil && c.AssignedSlot() != n {
		c = c.next
	}
	return c
}

// forgetSlots is called on a shadow root whose slots have changed. It returns the host.
func (n *Node) forgetSlots() *Node {
	n.rare.shadowData.slots = nil
	return n.rare.host
}

// redistribute follows a change to n's children, which took slot elements along if slots is set.
func (n *Node) redistribute(slots bool) {
	if slots {
		n.doc.watchers().Distribution.Notify(n.Root().forgetSlots())
	}
	if n.ShadowRoot() != nil {
		n.doc.watchers().Distribution.Notify(n)
	}
}

// FlatParent returns the parent in the flat tree, which is the tree that is rendered: there a
// host's children are those of its shadow root, and a slot's are the nodes assigned to it. A node
// that the flat tree leaves out has no parent in it.
//
// https://drafts.csswg.org/css-scoping/#flat-tree
func (n *Node) FlatParent() *Node {
	switch p := n.parent; {
	case p == nil:
		return nil
	case p.ShadowRoot() != nil:
		return n.AssignedSlot()
	case p.Host() != nil:
		return p.Host()
	case p.firstAssigned() != nil:
		return nil
	default:
		return p
	}
}

// FlatFirstChild returns the first child in the flat tree, or nil.
func (n *Node) FlatFirstChild() *Node {
	if shadow := n.ShadowRoot(); shadow != nil {
		return shadow.first
	}
	if assigned := n.firstAssigned(); assigned != nil {
		return assigned
	}
	return n.first
}

// FlatNextSibling returns the next sibling in the flat tree, or nil.
func (n *Node) FlatNextSibling() *Node {
	if slot := n.AssignedSlot(); slot != nil {
		return slot.assignedFrom(n.next)
	}
	return n.next
}
