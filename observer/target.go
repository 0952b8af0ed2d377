package observer

import (
	"slices"
	"weak"

	"github.com/frameloop/frameloop/dom"
)

// A target is an observed element. Once it is out of the document and nothing is left
// to report of it, being observed no longer keeps it alive.
type target struct {
	held    *dom.Node
	let     weak.Pointer[dom.Node]
	dropped bool // it is no longer observed
}

// node returns nil if the element is gone for good.
func (t *target) node() *dom.Node {
	if t.held != nil || t.dropped {
		return t.held
	}
	return t.let.Value()
}

// settle says that the element, n, has nothing to report for now.
func (t *target) settle(n *dom.Node) {
	if t.held = n; !n.IsConnected() {
		t.held, t.let = nil, weak.Make(n)
	}
}

// observations are the targets of one observer, in the order that they were observed.
type observations[T any] struct {
	list     []*observation[T]
	bySerial map[int]*observation[T]
}

type observation[T any] struct {
	target
	serial int
	state  T
}

func (s *observations[T]) find(n *dom.Node) *observation[T] { return s.bySerial[n.Serial()] }

func (s *observations[T]) add(n *dom.Node, state T) {
	if s.bySerial == nil {
		s.bySerial = map[int]*observation[T]{}
	}
	o := &observation[T]{target{held: n}, n.Serial(), state}
	s.list, s.bySerial[o.serial] = append(s.list, o), o
}

func (s *observations[T]) remove(o *observation[T]) {
	if o != nil && !o.dropped {
		o.target = target{dropped: true}
		delete(s.bySerial, o.serial)
	}
}

func (s *observations[T]) removeAll() {
	for _, o := range s.list {
		s.remove(o)
	}
	s.list = nil
}

// each visits those that are still observed, and forgets the rest.
func (s *observations[T]) each(visit func(*observation[T], *dom.Node)) {
	s.list = slices.DeleteFunc(s.list, func(o *observation[T]) bool {
		n := o.node()
		if n == nil {
			s.remove(o)
			return true
		}
		visit(o, n)
		return false
	})
}

// A roster lists the observers that have targets, in the order that they were made.
type roster[O interface{ place() int }] struct {
	made   int
	active []O
}

func (r *roster[O]) next() int {
	r.made++
	return r.made
}

func (r *roster[O]) enlist(o O) {
	if i, found := slices.BinarySearchFunc(r.active, o, func(a, b O) int { return a.place() - b.place() }); !found {
		r.active = slices.Insert(r.active, i, o)
	}
}
