package nodes

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// A List is what a NodeList or an HTMLCollection wraps.
type List interface {
	Len() int
	// At is only asked for an index in range.
	At(index int) *dom.Node
}

type staticList []*dom.Node

func (l staticList) Len() int               { return len(l) }
func (l staticList) At(index int) *dom.Node { return l[index] }

// A liveList collects its nodes again when version has moved.
type liveList struct {
	collect func() []*dom.Node
	version func() uint64
	holds   func(*dom.Node) bool // may be nil
	nodes   []*dom.Node
	fresh   uint64 // one more than the version that nodes belongs to
}

// Live returns a list of what collect returns, which may depend on the tree and on attributes.
func Live(doc *dom.Document, collect func() []*dom.Node) List {
	return &liveList{collect: collect, version: func() uint64 { return host.Version(doc) }}
}

func (l *liveList) Len() int {
	fresh := l.version() + 1
	if fresh != l.fresh && (fresh != l.fresh+1 || !l.trim()) {
		l.nodes = l.collect()
	}
	l.fresh = fresh
	return len(l.nodes)
}

// trim drops the nodes at either end that no longer belong. A single change affects one run of
// neighbours, so if it drops any the list is right again. That keeps "while (list.length)" linear.
func (l *liveList) trim() bool {
	length := len(l.nodes)
	for l.holds != nil && len(l.nodes) > 0 {
		if last := len(l.nodes) - 1; !l.holds(l.nodes[0]) {
			l.nodes = l.nodes[1:]
		} else if !l.holds(l.nodes[last]) {
			l.nodes = l.nodes[:last]
		} else {
			break
		}
	}
	return len(l.nodes) < length
}

func (l *liveList) At(index int) *dom.Node { return l.nodes[:l.Len()][index] }

// A criterion is what a search looks at in an element.
type criterion bool

const (
	byName       criterion = false
	byAttributes criterion = true // those that [Bindings.attributeChanged] counts, and the name
)

// descendants returns the live list of the elements below root that pass a test.
func (b *Bindings) descendants(root *dom.Node, by criterion, test func(*dom.Node) bool) List {
	return &liveList{
		version: func() uint64 {
			if by == byName {
				return b.elementChanges
			}
			return b.elementChanges + b.nameChanges
		},
		holds: func(n *dom.Node) bool { return root.Contains(n) && test(n) },
		collect: func() (found []*dom.Node) {
			visited := 0
			for n := range root.Descendants() {
				if visited++; n.IsElement() && test(n) {
					found = append(found, n)
				}
			}
			b.realm.Engine.Work(visited / visitsPerWork)
			return found
		},
	}
}

// maxSearches bounds how many collections one node remembers.
const maxSearches = 64

// search returns an HTMLCollection: the same one for the same key, which spares loops that ask
// again on each turn from searching again.
func (b *Bindings) search(root *dom.Node, key string, by criterion, test func(*dom.Node) bool) idl.Value {
	build := func(*dom.Node) idl.Value { return b.realm.Wrap("HTMLCollection", b.descendants(root, by, test)) }
	if known := extrasOf(root).objects; len(known) >= maxSearches && known[key] == nil {
		return build(root)
	}
	return SameObject(key, build)(root)
}

// A childList is childNodes or children. It remembers the last item asked for, so that a loop over
// it takes linear time.
type childList struct {
	idl.Wrapper
	parent         *dom.Node
	first, last    func(*dom.Node) *dom.Node
	next, previous func(*dom.Node) *dom.Node
	length, index  int
	cursor         *dom.Node
}

func childNodesOf(n *dom.Node) *childList {
	x := extrasOf(n)
	if x.childNodes == nil {
		x.childNodes = &childList{
			parent: n, length: n.ChildCount(),
			first: (*dom.Node).FirstChild, last: (*dom.Node).LastChild,
			next: (*dom.Node).NextSibling, previous: (*dom.Node).PreviousSibling,
		}
	}
	return x.childNodes
}

func childrenOf(n *dom.Node) *childList {
	x := extrasOf(n)
	if x.children == nil {
		x.children = &childList{
			parent: n,
			first:  (*dom.Node).FirstElementChild, last: (*dom.Node).LastElementChild,
			next: (*dom.Node).NextElementSibling, previous: (*dom.Node).PreviousElementSibling,
		}
		for c := n.FirstElementChild(); c != nil; c = c.NextElementSibling() {
			x.children.length++
		}
	}
	return x.children
}

func (b *Bindings) childChanged(parent, child *dom.Node, delta int) {
	if child.IsElement() {
		b.elementChanges++
	}
	if x := extrasSlot.Get(parent); x != nil {
		x.childNodes.grow(delta)
		if child.IsElement() {
			x.children.grow(delta)
		}
	}
}

func (l *childList) grow(delta int) {
	if l != nil {
		l.length, l.cursor = l.length+delta, nil
	}
}

func (l *childList) Len() int { return l.length }

func (l *childList) At(index int) *dom.Node {
	if l.cursor == nil || index < l.index-index {
		l.cursor, l.index = l.first(l.parent), 0
	}
	if l.length-1-index < index-l.index {
		l.cursor, l.index = l.last(l.parent), l.length-1
	}
	for ; l.index < index; l.index++ {
		l.cursor = l.next(l.cursor)
	}
	for ; l.index > index; l.index-- {
		l.cursor = l.previous(l.cursor)
	}
	return l.cursor
}

func (b *Bindings) defineCollections() {
	b.realm.Define("NodeList", "", func(i *idl.Interface) { describeList(i).Iterable() })
	b.realm.Define("HTMLCollection", "", describeHTMLCollection)
	b.realm.Define("NamedNodeMap", "", b.describeNamedNodeMap)
	b.realm.Define("DOMTokenList", "", b.describeTokenList)
	b.realm.Define("DOMStringMap", "", b.describeStringMap)
}

func describeList(i *idl.Interface) idl.Members[List] {
	m := idl.On[List](i)
	indexed(m, List.Len, func(l List, index int) idl.Value { return i.Realm().Node(l.At(index)) })
	return m
}

// indexed adds indexed properties, and the item method that goes with them.
func indexed[T any](m idl.Members[T], length func(T) int, item func(T, int) idl.Value) {
	m.Indexed(length, item)
	m.Method("item", 1, func(self T, c idl.Call) idl.Value {
		if index := c.Arg(0).Uint(); index < length(self) {
			return item(self, index)
		}
		return idl.Null()
	})
}

// https://dom.spec.whatwg.org/#interface-htmlcollection
func describeHTMLCollection(i *idl.Interface) {
	m := describeList(i)
	named := func(l List, name string) idl.Value {
		for index := range l.Len() {
			if e := l.At(index); name != "" && (e.ID() == name || htmlName(e) == name) {
				return i.Realm().Node(e)
			}
		}
		return nil
	}
	m.Method("namedItem", 1, func(l List, c idl.Call) idl.Value { return idl.OrNull(named(l, c.Arg(0).String())) })
	m.Named(idl.Named[List]{Get: named, Names: func(l List) (names []string) {
		for index := range l.Len() {
			names = append(names, l.At(index).ID(), htmlName(l.At(index)))
		}
		return slices.DeleteFunc(names, func(name string) bool { return name == "" })
	}})
}

func htmlName(element *dom.Node) string {
	if element.Tag() == "" {
		return ""
	}
	return element.Attr("name")
}
