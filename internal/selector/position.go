package selector

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/domhost"
)

// Above this many siblings, counting them for each one in turn costs more than remembering.
const manySiblings = 32

type indexKey struct {
	element         *dom.Node
	fromEnd, ofType bool
}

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
	if version := domhost.TreeVersion(element.Document()); m.indexes == nil || m.version != version {
		m.indexes, m.version = map[indexKey]int{}, version
	}
	key := indexKey{element, p.fromEnd, p.ofType}
	if index, ok := m.indexes[key]; ok {
		return index
	}
	n, onward := element.Parent().FirstElementChild(), (*dom.Node).NextElementSibling
	if p.fromEnd {
		n, onward = element.Parent().LastElementChild(), (*dom.Node).PreviousElementSibling
	}
	for counts := map[[2]string]int{}; n != nil; n = onward(n) {
		counts[p.group(n)]++
		m.indexes[indexKey{n, p.fromEnd, p.ofType}] = counts[p.group(n)]
	}
	return m.indexes[key]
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
