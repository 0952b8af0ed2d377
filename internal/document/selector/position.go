package selector

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Above this many siblings, counting them for each one in turn costs more than remembering.
const manySiblings = 32

type censusKey struct {
	parent          *dom.Node
	fromEnd, ofType bool
}

// A census holds the places of a parent's children, as far as they have been counted.
type census struct {
	indexes map[*dom.Node]int
	totals  map[[2]string]int // of each group
	last    *dom.Node
	version uint64 // of the tree, when the count began
}

func (s *simple) positionFeature() Feature {
	switch {
	case !s.position.fromEnd:
		return Feature{Kind: Position}
	case s.position == position{b: 1, fromEnd: true} && s.list == nil:
		return Feature{Kind: Last}
	}
	return Feature{Kind: PositionFromEnd}
}

// Recount tells a Watched matcher that an element has been removed, or inserted before another node.
func (m *Matcher) Recount() { clear(m.censuses) }

// https://drafts.csswg.org/selectors-4/#child-index
func (m *Matcher) matchPosition(s *simple, element *dom.Node) bool {
	if s.list != nil && !m.matchAny(s.list, element) {
		return false
	}
	p := s.position
	offset := m.index(s, element) - p.b
	if p.a == 0 {
		return offset == 0
	}
	return offset%p.a == 0 && offset/p.a >= 0
}

// index returns the element's place, from 1, among the siblings that s counts. Past the last place
// that can match, it may stop counting.
func (m *Matcher) index(s *simple, element *dom.Node) int {
	p := s.position
	bounded := p.a <= 0
	if parent := element.Parent(); s.list == nil && (!bounded || p.b > manySiblings) &&
		parent != nil && parent.ChildCount() > manySiblings {
		return m.rememberedIndex(p, element)
	}
	index := 1
	for n := p.back(element); n != nil && (!bounded || index <= p.b); n = p.back(n) {
		if p.group(n) == p.group(element) && (s.list == nil || m.matchAny(s.list, n)) {
			index++
		}
	}
	return index
}

func (m *Matcher) rememberedIndex(p position, element *dom.Node) int {
	c := m.census(censusKey{element.Parent(), p.fromEnd, p.ofType})
	for c.indexes[element] == 0 {
		c.last = p.onward(element.Parent(), c.last)
		c.totals[p.group(c.last)]++
		c.indexes[c.last] = c.totals[p.group(c.last)]
	}
	return c.indexes[element]
}

func (m *Matcher) census(key censusKey) *census {
	c, version := m.censuses[key], host.TreeVersion(key.parent.Document())
	if c != nil && (c.version == version || m.Watched && !key.fromEnd) {
		return c
	}
	if m.censuses == nil {
		m.censuses = map[censusKey]*census{}
	}
	c = &census{indexes: map[*dom.Node]int{}, totals: map[[2]string]int{}, version: version}
	m.censuses[key] = c
	return c
}

// onward returns the child that is counted after n, or first if n is nil.
func (p position) onward(parent, n *dom.Node) *dom.Node {
	switch {
	case n == nil && p.fromEnd:
		return parent.LastElementChild()
	case n == nil:
		return parent.FirstElementChild()
	case p.fromEnd:
		return n.PreviousElementSibling()
	}
	return n.NextElementSibling()
}

// back steps towards the end that counting starts from.
func (p position) back(n *dom.Node) *dom.Node {
	if p.fromEnd {
		return n.NextElementSibling()
	}
	return n.PreviousElementSibling()
}

// group is equal for siblings that are counted together.
func (p position) group(n *dom.Node) [2]string {
	if p.ofType {
		return [2]string{n.Namespace(), n.LocalName()}
	}
	return [2]string{}
}
