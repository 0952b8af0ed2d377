package nodes

import (
	"cmp"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

func (b *Bindings) describeRangeContents(m idl.Members[*liveRange]) {
	mutator := func(name string, argc int, call func(*liveRange, idl.Call) *dom.Node) {
		m.Method(name, argc, func(r *liveRange, c idl.Call) (result idl.Value) {
			b.withReactions(func() {
				if n := call(r, c); n != nil {
					result = b.wrap(n)
				}
			})
			return result
		})
	}
	mutator("cloneContents", 0, func(r *liveRange, _ idl.Call) *dom.Node { return b.contents(*r, false) })
	mutator("extractContents", 0, func(r *liveRange, _ idl.Call) *dom.Node { return b.extract(r) })
	mutator("deleteContents", 0, func(r *liveRange, _ idl.Call) *dom.Node {
		for n := range b.extract(r).Children() {
			n.Remove()
		}
		return nil
	})
	mutator("insertNode", 1, func(r *liveRange, c idl.Call) *dom.Node {
		c.Check(b.insertAt(r, c.Arg(0).Node()))
		return nil
	})
	mutator("surroundContents", 1, func(r *liveRange, c idl.Call) *dom.Node {
		c.Check(b.surround(r, c.Arg(0).Node()))
		return nil
	})
	mutator("createContextualFragment", 1, func(r *liveRange, c idl.Call) *dom.Node {
		source := c.Arg(0).String()
		fragment := b.parseFragment(bodyUnlessElement(containerOf(r.start)), source)
		for n := range fragment.Descendants() {
			if markup.IsScript(n) {
				markup.ScriptOf(n).AlreadyStarted = false
			}
		}
		return fragment
	})
	m.Method("toString", 0, func(r *liveRange, c idl.Call) idl.Value { return c.String(r.text()) })
}

// containerOf looks past a text node to its parent.
func containerOf(p point) *dom.Node {
	if p.node.IsText() {
		return cmp.Or(p.node.Parent(), p.node)
	}
	return p.node
}

// nodeAt returns the first node in tree order that begins at p or after it.
func nodeAt(p point) *dom.Node { return cmp.Or(p.child(), p.node.FollowingSubtree(nil)) }

func (r *liveRange) text() string {
	part := func(n *dom.Node, from, to int) string {
		if !n.IsText() {
			return ""
		}
		return webtext.Substring(n.Data(), from, to)
	}
	if r.start.node == r.end.node && r.start.node.IsCharacterData() {
		return part(r.start.node, r.start.offset, r.end.offset)
	}
	var text strings.Builder
	text.WriteString(part(r.start.node, r.start.offset, nodeLength(r.start.node)))
	for n, stop := nodeAt(r.start), nodeAt(r.end); n != stop; n = n.Following(nil) {
		if n.IsText() && n != r.end.node {
			text.WriteString(n.Data())
		}
	}
	return text.String() + part(r.end.node, 0, r.end.offset)
}

// https://dom.spec.whatwg.org/#concept-range-extract
func (b *Bindings) extract(r *liveRange) *dom.Node {
	whole, collapsed := *r, r.start
	if ancestor := r.commonAncestor(); ancestor != r.start.node {
		collapsed = after(childTowards(ancestor, r.start.node))
	}
	r.start, r.end = collapsed, collapsed
	return b.contents(whole, true)
}

// contents returns a fragment with a copy of what is in the range, or, if take is set, the nodes
// themselves. A node that is only partly inside is always copied.
func (b *Bindings) contents(r liveRange, take bool) *dom.Node {
	fragment := r.start.node.Document().CreateFragment()
	if ancestor := r.commonAncestor(); r.start == r.end {
		return fragment
	} else if ancestor.IsCharacterData() {
		b.realm.Check(fragment.AppendChild(b.partOf(ancestor, r, take)))
	} else {
		b.appendContents(fragment, ancestor, r, take)
	}
	return fragment
}

func (b *Bindings) partOf(n *dom.Node, r liveRange, take bool) *dom.Node {
	clone := n.Clone(false)
	if !n.IsCharacterData() {
		b.appendContents(clone, n, r, take)
		return clone
	}
	clone.SetData(webtext.Substring(n.Data(), r.start.offset, r.end.offset))
	if take {
		b.realm.Check(n.ReplaceData(r.start.offset, r.end.offset-r.start.offset, ""))
	}
	return clone
}

// appendContents handles the children of ancestor, which contains both ends of r.
func (b *Bindings) appendContents(into, ancestor *dom.Node, r liveRange, take bool) {
	add := func(n *dom.Node) { b.realm.Check(into.AppendChild(n)) }
	n, stop := r.start.child(), r.end.child()
	if r.end.node != ancestor {
		stop = childTowards(ancestor, r.end.node)
	}
	if r.start.node != ancestor {
		first := childTowards(ancestor, r.start.node)
		n = first.NextSibling()
		add(b.partOf(first, liveRange{r.start, point{first, nodeLength(first)}}, take))
	}
	for n != stop && n != nil {
		whole := n
		if n = n.NextSibling(); !take {
			whole = whole.Clone(true)
		}
		add(whole)
	}
	if r.end.node != ancestor {
		add(b.partOf(stop, liveRange{point{stop, 0}, r.end}, take))
	}
}

// https://dom.spec.whatwg.org/#concept-range-insert
func (b *Bindings) insertAt(r *liveRange, node *dom.Node) error {
	parent, next := containerOf(r.start), r.start.child()
	if parent.IsCharacterData() || node.Contains(r.start.node) {
		return refusal("HierarchyRequestError", "The node cannot be inserted at the start of the range.")
	}
	if r.start.node.IsText() {
		next = b.splitText(r.start.node, r.start.offset)
	}
	if next == node {
		next = node.NextSibling()
	}
	if err := parent.InsertBefore(node, next); err != nil || r.start != r.end {
		return err
	}
	if r.end = (point{parent, parent.ChildCount()}); next != nil && next.Parent() == parent {
		r.end = before(next)
	}
	return nil
}

// https://dom.spec.whatwg.org/#dom-range-surroundcontents
func (b *Bindings) surround(r *liveRange, wrapper *dom.Node) error {
	if containerOf(r.start) != containerOf(r.end) {
		return refusal("InvalidStateError", "The range holds only part of a node that is not text.")
	}
	if !wrapper.IsElement() {
		return refusal("InvalidNodeTypeError", "Only an element can surround a range.")
	}
	fragment := b.extract(r)
	b.realm.Check(wrapper.ReplaceChildren(nil))
	b.realm.Check(b.insertAt(r, wrapper))
	b.realm.Check(wrapper.AppendChild(fragment))
	if wrapper.Parent() != nil {
		r.start, r.end = before(wrapper), after(wrapper)
	}
	return nil
}
