package nodes

import (
	"cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://dom.spec.whatwg.org/#concept-range-bp
type point struct {
	node   *dom.Node
	offset int
}

func before(n *dom.Node) point { return point{n.Parent(), n.Index()} }
func after(n *dom.Node) point  { return point{n.Parent(), n.Index() + 1} }

// compare returns -1, 0 or 1 as p is before, at or after q, which is in the same tree.
func (p point) compare(q point) int {
	switch {
	case p.node == q.node:
		return cmp.Compare(p.offset, q.offset)
	case q.node.Precedes(p.node):
		return -q.compare(p)
	case p.node.Contains(q.node) && childTowards(p.node, q.node).Index() < p.offset:
		return 1
	}
	return -1
}

// childTowards returns the child of ancestor that contains n.
func childTowards(ancestor, n *dom.Node) *dom.Node {
	for n.Parent() != ancestor {
		n = n.Parent()
	}
	return n
}

// child returns the node just after the point, or nil.
func (p point) child() *dom.Node {
	n := p.node.FirstChild()
	for i := 0; i < p.offset && n != nil; i++ {
		n = n.NextSibling()
	}
	return n
}

// A liveRange moves with the tree.
//
// https://dom.spec.whatwg.org/#interface-range
type liveRange struct{ start, end point }

func (b *Bindings) newRange(n *dom.Node) *liveRange {
	r := &liveRange{point{n, 0}, point{n, 0}}
	if b.ranges.add(r) {
		host.Watch(b.page.Document, host.Watcher{
			Related: true, Inserted: b.rangesInserted, Removing: b.rangesRemoving, Data: b.rangesEdited,
		})
	}
	return r
}

func (b *Bindings) eachPoint(visit func(*point)) {
	b.ranges.each(func(r *liveRange) {
		visit(&r.start)
		visit(&r.end)
	})
}

func (b *Bindings) rangesInserted(n *dom.Node) {
	b.eachPoint(func(p *point) {
		if p.node == n.Parent() && p.offset > n.Index() {
			p.offset++
		}
	})
}

func (b *Bindings) rangesRemoving(n *dom.Node) {
	b.eachPoint(func(p *point) {
		if n.Contains(p.node) {
			*p = before(n)
		} else if p.node == n.Parent() && p.offset > n.Index() {
			p.offset--
		}
	})
}

func (b *Bindings) rangesEdited(c host.DataChange) {
	b.eachPoint(func(p *point) {
		switch {
		case p.node != c.Node || p.offset <= c.Offset:
		case p.offset <= c.Offset+c.Count:
			p.offset = c.Offset
		default:
			p.offset += webtext.Length(c.Inserted) - c.Count
		}
	})
}

// rangesSplitting follows the text past offset to tail.
func (b *Bindings) rangesSplitting(head, tail *dom.Node, offset int) {
	b.eachPoint(func(p *point) {
		if p.node == head && p.offset > offset {
			*p = point{tail, p.offset - offset}
		}
	})
}

// rangesSplit keeps a point that was after head after all of its text.
func (b *Bindings) rangesSplit(head *dom.Node) {
	b.eachPoint(func(p *point) {
		if p.node == head.Parent() && *p == after(head) {
			p.offset++
		}
	})
}

// rangesMerged follows tail's text to the given offset of head.
func (b *Bindings) rangesMerged(head, tail *dom.Node, offset int) {
	b.eachPoint(func(p *point) {
		if p.node == tail {
			*p = point{head, offset + p.offset}
		} else if p.node == tail.Parent() && *p == before(tail) {
			*p = point{head, offset}
		}
	})
}

func (r *liveRange) setStart(p point) {
	if r.start = p; p.node.Root() != r.end.node.Root() || p.compare(r.end) > 0 {
		r.end = p
	}
}

func (r *liveRange) setEnd(p point) {
	if r.end = p; p.node.Root() != r.start.node.Root() || p.compare(r.start) < 0 {
		r.start = p
	}
}

func (r *liveRange) commonAncestor() *dom.Node {
	n := r.start.node
	for !n.Contains(r.end.node) {
		n = n.Parent()
	}
	return n
}

func checkedPoint(c idl.Call, n *dom.Node, offset int) point {
	if n.Type() == dom.DoctypeNode {
		c.Check(refusal("InvalidNodeTypeError", "A range cannot be inside a doctype."))
	}
	c.Check(checkOffset(n, offset))
	return point{n, offset}
}

func childArgument(c idl.Call) *dom.Node {
	n := c.Arg(0).Node()
	if n.Parent() == nil {
		c.Check(refusal("InvalidNodeTypeError", "The node has no parent."))
	}
	return n
}

func (b *Bindings) describeRange(i *idl.Interface) {
	m := idl.On[*liveRange](i)
	m.Constructor(0, func(idl.Call) *liveRange { return b.newRange(b.page.Document.Node) })
	m.Node("startContainer", func(r *liveRange) *dom.Node { return r.start.node })
	m.Int("startOffset", func(r *liveRange) int { return r.start.offset }, nil)
	m.Node("endContainer", func(r *liveRange) *dom.Node { return r.end.node })
	m.Int("endOffset", func(r *liveRange) int { return r.end.offset }, nil)
	m.Bool("collapsed", func(r *liveRange) bool { return r.start == r.end }, nil)
	m.Node("commonAncestorContainer", (*liveRange).commonAncestor)
	action := func(name string, argc int, change func(*liveRange, idl.Call)) {
		m.Action(name, argc, func(r *liveRange, c idl.Call) { b.selection.following(r, func() { change(r, c) }) })
	}
	setters := func(name string, set func(*liveRange, point)) {
		action(name, 2, func(r *liveRange, c idl.Call) { set(r, checkedPoint(c, c.Arg(0).Node(), c.Arg(1).Uint())) })
		action(name+"Before", 1, func(r *liveRange, c idl.Call) { set(r, before(childArgument(c))) })
		action(name+"After", 1, func(r *liveRange, c idl.Call) { set(r, after(childArgument(c))) })
	}
	setters("setStart", (*liveRange).setStart)
	setters("setEnd", (*liveRange).setEnd)
	action("collapse", 0, func(r *liveRange, c idl.Call) {
		if c.Arg(0).Bool() {
			r.end = r.start
		}
		r.start = r.end
	})
	action("selectNode", 1, func(r *liveRange, c idl.Call) {
		n := childArgument(c)
		r.start, r.end = before(n), after(n)
	})
	action("selectNodeContents", 1, func(r *liveRange, c idl.Call) {
		n := c.Arg(0).Node()
		r.start, r.end = checkedPoint(c, n, 0), point{n, nodeLength(n)}
	})
	m.Method("cloneRange", 0, func(r *liveRange, c idl.Call) idl.Value {
		clone := b.newRange(r.start.node)
		*clone = *r
		return c.Wrap("Range", clone)
	})
	m.Action("detach", 0, func(*liveRange, idl.Call) {}) // the standard has it do nothing
	describeRangeComparison(m)
	b.describeRangeContents(m)
}

func describeRangeComparison(m idl.Members[*liveRange]) {
	for how, name := range []string{"START_TO_START", "START_TO_END", "END_TO_END", "END_TO_START"} {
		m.Constant(name, how)
	}
	checkTree := func(r *liveRange, c idl.Call, n *dom.Node) {
		if n.Root() != r.start.node.Root() {
			c.Check(refusal("WrongDocumentError", "The range is in another tree."))
		}
	}
	place := func(r *liveRange, c idl.Call) int {
		checkTree(r, c, c.Arg(0).Node())
		p := checkedPoint(c, c.Arg(0).Node(), c.Arg(1).Uint())
		return min(p.compare(r.start), 0) + max(p.compare(r.end), 0)
	}
	m.Method("compareBoundaryPoints", 2, func(r *liveRange, c idl.Call) idl.Value {
		how, other := c.Arg(0).Uint(), idl.As[*liveRange](c.Arg(1), "Range")
		if how > 3 {
			c.Check(refusal("NotSupportedError", "%d is not a way of comparing.", how))
		}
		checkTree(r, c, other.start.node)
		own, others := [...]point{r.start, r.end, r.end, r.start}, [...]point{other.start, other.end}
		return c.Int(own[how].compare(others[how/2]))
	})
	m.Method("comparePoint", 2, func(r *liveRange, c idl.Call) idl.Value { return c.Int(place(r, c)) })
	m.Method("isPointInRange", 2, func(r *liveRange, c idl.Call) idl.Value {
		return c.Bool(c.Arg(0).Node().Root() == r.start.node.Root() && place(r, c) == 0)
	})
	m.Method("intersectsNode", 1, func(r *liveRange, c idl.Call) idl.Value {
		n := c.Arg(0).Node()
		return c.Bool(n.Root() == r.start.node.Root() &&
			(n.Parent() == nil || before(n).compare(r.end) < 0 && after(n).compare(r.start) > 0))
	})
}

// A Range is what other bindings see of one.
type Range interface {
	// Parts visits each text node that the range touches, with the stretch that is inside, and each outermost element that it holds.
	Parts(visit func(n *dom.Node, from, to int))
}

func (r *liveRange) Parts(visit func(n *dom.Node, from, to int)) {
	n := r.start.node
	if !n.IsText() {
		n = nodeAt(r.start)
	}
	var whole *dom.Node
	for stop := nodeAt(r.end); n != stop && n != nil; n = n.Following(nil) {
		switch {
		case n.IsText():
			from, to := 0, nodeLength(n)
			if n == r.start.node {
				from = r.start.offset
			}
			if n == r.end.node {
				to = r.end.offset
			}
			visit(n, from, to)
		case n.IsElement() && !n.Contains(r.end.node) && (whole == nil || !whole.Contains(n)):
			whole = n
			visit(n, 0, 0)
		}
	}
}
