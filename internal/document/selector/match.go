package selector

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

// A Matcher tests elements against selectors. The zero value suits a document's style sheets.
// Using one Matcher for many elements saves counting their siblings again.
type Matcher struct {
	// Scope is what :scope matches. Nil means the root element.
	Scope *dom.Node
	// Host is what :host matches: the host of the shadow tree that the selectors come from.
	Host *dom.Node
	// Watched says that the owner calls [Matcher.Recount], so that siblings need no counting again after an append.
	Watched bool

	anchor   *dom.Node
	censuses map[censusKey]*census
	// During a search nothing changes, so what the earlier siblings of an element gave is kept.
	searching bool
	earlier   map[earlierKey]outcome
}

// NewQuery returns the matcher for a query that a script makes on n.
func NewQuery(n *dom.Node) *Matcher {
	m := &Matcher{}
	if n.Type() != dom.DocumentNode {
		m.Scope = n
	}
	if n.InShadowTree() {
		m.Host = n.Root().Host()
	}
	return m
}

// Match reports whether the element is the selector's subject, or owns its pseudo-element.
func (m *Matcher) Match(c *Complex, element *dom.Node) bool {
	if c.slotted != nil {
		if !m.matchAny(c.slotted, element) || element.ParentElement() != m.Host {
			return false
		}
		if element = element.AssignedSlot(); element == nil {
			return false
		}
	}
	return m.matchChain(c.compounds, element) == matched
}

func (m *Matcher) matchAny(l List, element *dom.Node) bool {
	for _, c := range l {
		if c.pseudoElement == "" && c.slotted == nil && m.matchChain(c.compounds, element) == matched {
			return true
		}
	}
	return false
}

// An outcome also says which other candidates are sure to fail, which keeps backtracking from
// taking exponential time.
type outcome uint8

const (
	matched outcome = iota
	failsHere
	failsForSiblings
	failsForAncestors
)

// matchChain matches from right to left.
func (m *Matcher) matchChain(chain []compound, element *dom.Node) outcome {
	last, rest := &chain[len(chain)-1], chain[:len(chain)-1]
	if !m.matchCompound(last, element) {
		return failsHere
	}
	if len(rest) == 0 {
		return matched
	}
	switch sibling := last.combinator == '+' || last.combinator == '~'; {
	case sibling && (element == m.Host || element.PreviousElementSibling() == nil):
		return failsForSiblings
	case last.combinator == '+':
		return m.matchChain(rest, element.PreviousElementSibling())
	case sibling:
		return m.matchEarlier(rest, element)
	}
	for a := m.parent(element); a != nil; a = m.parent(a) {
		if o := m.matchChain(rest, a); o == matched || o == failsForAncestors {
			return o
		} else if last.combinator == '>' {
			return failsForSiblings
		}
	}
	return failsForAncestors
}

type earlierKey struct {
	chain   *compound
	element *dom.Node
}

// matchEarlier tries each of the element's earlier siblings.
func (m *Matcher) matchEarlier(chain []compound, element *dom.Node) outcome {
	last := &chain[len(chain)-1]
	remember := m.searching && m.anchor == nil && element.Parent().ChildCount() > manySiblings
	result := failsHere
	for s := element.PreviousElementSibling(); s != nil && result == failsHere; s = s.PreviousElementSibling() {
		if result = m.matchChain(chain, s); result == failsHere && remember {
			if known, ok := m.earlier[earlierKey{last, s}]; ok {
				result = known
			}
		}
	}
	if result == failsHere {
		result = failsForSiblings
	}
	if remember {
		if m.earlier == nil {
			m.earlier = map[earlierKey]outcome{}
		}
		m.earlier[earlierKey{last, element}] = result
	}
	return result
}

// parent treats the host as the top of a shadow tree.
func (m *Matcher) parent(element *dom.Node) *dom.Node {
	switch p := element.Parent(); {
	case p == nil || element == m.Host:
		return nil
	case p.IsElement():
		return p
	case p.Host() == m.Host:
		return m.Host
	}
	return nil
}

func (m *Matcher) matchCompound(c *compound, element *dom.Node) bool {
	// From inside its shadow tree, the host has no features but being the host.
	if element == m.Host && !slices.ContainsFunc(c.parts, simple.canMatchHost) {
		return false
	}
	for i := range c.parts {
		if !m.matchSimple(&c.parts[i], element) {
			return false
		}
	}
	return true
}

func (s simple) canMatchHost() bool {
	return s.kind == hostKind || s.kind == hostContextKind || s.kind == isKind || s.kind == anchorKind
}

func (m *Matcher) matchSimple(s *simple, element *dom.Node) bool {
	switch s.kind {
	case typeKind:
		return element.LocalName() == s.nameFor(element)
	case noNamespaceKind:
		return element.Namespace() == ""
	case idKind:
		return s.isName(element.ID(), element)
	case classKind:
		return slices.ContainsFunc(element.Classes(), func(class string) bool { return s.isName(class, element) })
	case attributeKind:
		return s.matchAttribute(element)
	case pseudoKind:
		return s.pseudo.match(element)
	case nthKind:
		return m.matchPosition(s, element)
	case isKind:
		return m.matchAny(s.list, element)
	case notKind:
		return !m.matchAny(s.list, element)
	case hasKind:
		return slices.ContainsFunc(s.list, func(c *Complex) bool { return m.has(c, element) })
	case hostKind, hostContextKind:
		return element == m.Host && matchHost(s, element)
	case scopeKind:
		return element == m.Scope || m.Scope == nil && isRoot(element)
	case anchorKind:
		return element == m.anchor
	case langKind:
		return hasDashPrefix(inherited(element, "lang"), s.value)
	default:
		return s.value == "rtl" == (inherited(element, "dir") == "rtl") && (s.value == "rtl" || s.value == "ltr")
	}
}

func isHTML(element *dom.Node) bool { return element.Tag() != "" && element.Document().IsHTML() }

func (s *simple) nameFor(element *dom.Node) string {
	if s.name != s.lower && !isHTML(element) {
		return s.name
	}
	return s.lower
}

// isName compares an ID or a class, which ignores case in quirks mode.
func (s *simple) isName(name string, element *dom.Node) bool {
	return name == s.name || len(name) == len(s.name) && element.Document().Quirks && webtext.Lower(name) == s.lower
}

func (s *simple) matchAttribute(element *dom.Node) bool {
	name := s.nameFor(element)
	for _, a := range element.Attributes() {
		if a.Name != name || a.Namespace != "" && !s.anyNamespace {
			continue
		}
		got, want := a.Value, s.value
		if s.foldCase == caseFolded || s.foldCase == caseFoldedInHTML && isHTML(element) {
			got, want = webtext.Lower(got), webtext.Lower(want)
		}
		if compareValue(s.operator, got, want) {
			return true
		}
	}
	return false
}

func compareValue(operator byte, got, want string) bool {
	switch operator {
	case '=':
		return got == want
	case '~':
		return slices.Contains(webtext.Fields(got), want)
	case '|':
		return hasDashPrefix(got, want)
	case '^':
		return want != "" && strings.HasPrefix(got, want)
	case '$':
		return want != "" && strings.HasSuffix(got, want)
	case '*':
		return want != "" && strings.Contains(got, want)
	}
	return true
}

func hasDashPrefix(s, prefix string) bool {
	rest, ok := strings.CutPrefix(s, prefix)
	return ok && (rest == "" || rest[0] == '-')
}

// inherited returns, in lower case, an attribute of the element or of the nearest ancestor that has it.
func inherited(element *dom.Node, name string) string {
	for n := element; n != nil; n = n.ComposedParent() {
		if value, ok := n.LookupAttr(name); ok {
			return webtext.Lower(value)
		}
	}
	return ""
}

// matchHost tests the argument of :host() or :host-context(), which sees the host from outside.
func matchHost(s *simple, host *dom.Node) bool {
	var outside Matcher
	for n := host; n != nil; n = n.ComposedParent() {
		if s.list == nil || n.IsElement() && outside.matchAny(s.list, n) {
			return true
		}
		if s.kind == hostKind {
			break
		}
	}
	return false
}

// has tries the elements that a relative selector could lead to from the anchor.
//
// https://drafts.csswg.org/selectors-4/#relational
func (m *Matcher) has(c *Complex, anchor *dom.Node) bool {
	outer := m.anchor
	m.anchor = anchor
	defer func() { m.anchor = outer }()

	lead, oneStep := c.compounds[1].combinator, len(c.compounds) == 2
	start := anchor.FirstElementChild()
	if lead == '+' || lead == '~' {
		start = anchor.NextElementSibling()
	}
	for top := start; top != nil; top = top.NextElementSibling() {
		for n := top; n != nil; n = n.Following(top) {
			if n.IsElement() && m.matchChain(c.compounds, n) == matched {
				return true
			}
			if oneStep && lead != ' ' {
				break
			}
		}
		if oneStep && lead == '+' {
			break
		}
	}
	return false
}
