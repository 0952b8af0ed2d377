package nodes

import (
	"cmp"
	"math"
	"slices"
	"weak"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// What a filter says of a node.
const (
	filterAccept = iota + 1
	filterReject
	filterSkip
)

// A traverser is what TreeWalker and NodeIterator share.
//
// https://dom.spec.whatwg.org/#traversal
type traverser struct {
	realm      *idl.Realm
	root       *dom.Node
	whatToShow int
	filter     *idl.Object
	active     bool
}

type traversal interface{ base() *traverser }

func (t *traverser) base() *traverser { return t }

func newTraverser(c idl.Call) traverser {
	t := traverser{realm: c.Realm, root: c.Arg(0).Node(), whatToShow: math.MaxUint32, filter: c.Arg(2).Object()}
	if !c.Arg(1).Missing() {
		t.whatToShow = c.Arg(1).Uint()
	}
	if t.filter == nil && !c.Arg(2).Nullish() {
		panic(c.TypeError("parameter 3 is not of type 'Object'."))
	}
	return t
}

// https://dom.spec.whatwg.org/#concept-node-filter
func (t *traverser) judge(n *dom.Node) int {
	r := t.realm
	switch {
	case t.active:
		panic(r.Exception("InvalidStateError", "The filter cannot start another step of its own traversal."))
	case t.whatToShow&(1<<(n.Type()-1)) == 0:
		return filterSkip
	case t.filter == nil:
		return filterAccept
	}
	t.active = true
	defer func() { t.active = false }()
	accept, this := idl.Value(t.filter), idl.Undefined()
	if !js.IsFunction(accept) {
		accept, this = r.Input(t.filter).Dict().Get("acceptNode").Function(), t.filter
	}
	return r.Input(r.Engine.Invoke(accept, this, r.Node(n))).Int()
}

func (b *Bindings) defineTraversal() {
	b.realm.Define("NodeFilter", "", func(i *idl.Interface) {
		i.Constant("FILTER_ACCEPT", filterAccept)
		i.Constant("FILTER_REJECT", filterReject)
		i.Constant("FILTER_SKIP", filterSkip)
		i.Constant("SHOW_ALL", math.MaxUint32)
		for bit, name := range webtext.Fields(nodeTypeNames) {
			i.Constant("SHOW_"+name, 1<<bit)
		}
	})
	b.realm.Define("TreeWalker", "", describeTreeWalker)
	b.realm.Define("NodeIterator", "", describeNodeIterator)
}

func describeTraversal(i *idl.Interface) {
	m := idl.On[traversal](i)
	m.Node("root", func(t traversal) *dom.Node { return t.base().root })
	m.Int("whatToShow", func(t traversal) int { return t.base().whatToShow }, nil)
	m.Attribute("filter", func(t traversal) idl.Value { return t.base().filter }, nil)
}

type treeWalker struct {
	traverser
	current *dom.Node
}

func createTreeWalker(_ *dom.Node, c idl.Call) idl.Value {
	t := newTraverser(c)
	return c.Wrap("TreeWalker", &treeWalker{t, t.root})
}

// A heading is one way of going through the tree.
type heading struct{ child, sibling func(*dom.Node) *dom.Node }

// https://dom.spec.whatwg.org/#interface-treewalker
func describeTreeWalker(i *idl.Interface) {
	describeTraversal(i)
	m := idl.On[*treeWalker](i)
	m.Attribute("currentNode", func(w *treeWalker) idl.Value { return w.realm.Node(w.current) },
		func(w *treeWalker, v idl.Input) { w.current = v.Node() })
	move := func(name string, find func(*treeWalker) *dom.Node) {
		m.Method(name, 0, func(w *treeWalker, c idl.Call) idl.Value {
			found := find(w)
			w.current = cmp.Or(found, w.current)
			return c.Node(found)
		})
	}
	forward := heading{(*dom.Node).FirstChild, (*dom.Node).NextSibling}
	backward := heading{(*dom.Node).LastChild, (*dom.Node).PreviousSibling}
	move("parentNode", (*treeWalker).parent)
	move("firstChild", func(w *treeWalker) *dom.Node { return w.among(w.current.FirstChild(), forward) })
	move("lastChild", func(w *treeWalker) *dom.Node { return w.among(w.current.LastChild(), backward) })
	move("nextSibling", func(w *treeWalker) *dom.Node { return w.sibling(forward) })
	move("previousSibling", func(w *treeWalker) *dom.Node { return w.sibling(backward) })
	move("nextNode", (*treeWalker).next)
	move("previousNode", (*treeWalker).previous)
}

func (w *treeWalker) parent() *dom.Node {
	for n := w.current; n != w.root; {
		if n = n.Parent(); n == nil || w.judge(n) == filterAccept {
			return n
		}
	}
	return nil
}

// among returns the first accepted node from n on among its siblings, looking inside skipped ones.
func (w *treeWalker) among(n *dom.Node, h heading) *dom.Node {
	for ; n != nil; n = h.sibling(n) {
		switch w.judge(n) {
		case filterAccept:
			return n
		case filterSkip:
			if inside := w.among(h.child(n), h); inside != nil {
				return inside
			}
		}
	}
	return nil
}

// https://dom.spec.whatwg.org/#concept-traverse-siblings
func (w *treeWalker) sibling(h heading) *dom.Node {
	for n := w.current; n != w.root; {
		if found := w.among(h.sibling(n), h); found != nil {
			return found
		}
		if n = n.Parent(); n == nil || n == w.root || w.judge(n) == filterAccept {
			break
		}
	}
	return nil
}

func (w *treeWalker) next() *dom.Node {
	for n := w.current.Following(w.root); n != nil; {
		switch w.judge(n) {
		case filterAccept:
			return n
		case filterReject:
			n = n.FollowingSubtree(w.root)
		default:
			n = n.Following(w.root)
		}
	}
	return nil
}

func (w *treeWalker) previous() *dom.Node {
	for n := w.current; n != w.root; {
		sibling := n.PreviousSibling()
		if sibling == nil {
			if n = n.Parent(); n == nil || w.judge(n) == filterAccept {
				return n
			}
			continue
		}
		n = sibling
		verdict := w.judge(n)
		for verdict != filterReject && n.LastChild() != nil {
			n = n.LastChild()
			verdict = w.judge(n)
		}
		if verdict == filterAccept {
			return n
		}
	}
	return nil
}

type nodeIterator struct {
	traverser
	reference *dom.Node
	before    bool
}

func (b *Bindings) createNodeIterator(_ *dom.Node, c idl.Call) idl.Value {
	t := newTraverser(c)
	it := &nodeIterator{t, t.root, true}
	if b.iterators.add(it) {
		host.Watch(b.page.Document, host.Watcher{Related: true, Removing: func(n *dom.Node) {
			b.iterators.each(func(it *nodeIterator) { it.stepAside(n) })
		}})
	}
	return c.Wrap("NodeIterator", it)
}

// https://dom.spec.whatwg.org/#interface-nodeiterator
func describeNodeIterator(i *idl.Interface) {
	describeTraversal(i)
	m := idl.On[*nodeIterator](i)
	m.Node("referenceNode", func(it *nodeIterator) *dom.Node { return it.reference })
	m.Bool("pointerBeforeReferenceNode", func(it *nodeIterator) bool { return it.before }, nil)
	m.Method("nextNode", 0, func(it *nodeIterator, c idl.Call) idl.Value { return c.Node(it.step(false, (*dom.Node).Following)) })
	m.Method("previousNode", 0, func(it *nodeIterator, c idl.Call) idl.Value { return c.Node(it.step(true, (*dom.Node).Preceding)) })
	m.Action("detach", 0, func(*nodeIterator, idl.Call) {}) // the standard has it do nothing
}

// https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
func (it *nodeIterator) step(backward bool, onward func(n, root *dom.Node) *dom.Node) *dom.Node {
	n := it.reference
	if it.before == backward {
		n = onward(n, it.root)
	}
	for ; n != nil; n = onward(n, it.root) {
		if it.judge(n) == filterAccept {
			it.reference, it.before = n, backward
			return n
		}
	}
	return nil
}

// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
func (it *nodeIterator) stepAside(removed *dom.Node) {
	if !removed.Contains(it.reference) || removed.Contains(it.root) {
		return
	}
	if next := removed.FollowingSubtree(it.root); it.before && next != nil {
		it.reference = next
	} else {
		it.reference, it.before = removed.Preceding(nil), false
	}
}

// A weakSet holds objects that follow the tree for as long as a script can reach them. When one is
// collected makes no difference to a run, since by then nothing can observe it.
type weakSet[T any] struct {
	members []weak.Pointer[T]
	used    bool
}

// add reports whether this is the first member ever.
func (s *weakSet[T]) add(member *T) (first bool) {
	if len(s.members) == cap(s.members) {
		s.each(func(*T) {})
		s.members = slices.Grow(s.members, len(s.members))
	}
	s.members = append(s.members, weak.Make(member))
	first, s.used = !s.used, true
	return first
}

// each also forgets the members that are gone.
func (s *weakSet[T]) each(visit func(*T)) {
	s.members = slices.DeleteFunc(s.members, func(p weak.Pointer[T]) bool {
		member := p.Value()
		if member != nil {
			visit(member)
		}
		return member == nil
	})
}
