// Package selector parses CSS selectors and matches them against elements.
//
// https://drafts.csswg.org/selectors-4/
package selector

import "github.com/frameloop/frameloop/dom"

// A List is selectors separated by commas. It matches what any of them matches.
type List []*Complex

// A Complex is one selector: compounds joined by combinators.
type Complex struct {
	compounds     []compound // from left to right
	pseudoElement string
	slotted       List // the argument of ::slotted
	specificity   Specificity
	text          string
}

type compound struct {
	combinator byte // joins it to the compound on its left: ' ', '>', '+' or '~'
	parts      []simple
}

type simple struct {
	kind        kind
	name, lower string // lower is how HTML elements spell the name

	operator     byte // of an attribute selector: '=', '~', '|', '^', '$', '*', or 0 for presence
	value        string
	foldCase     caseRule
	anyNamespace bool

	position position
	list     List
	pseudo   *pseudoClass
}

type kind uint8

const (
	typeKind kind = iota
	noNamespaceKind
	idKind
	classKind
	attributeKind
	pseudoKind
	nthKind
	isKind
	notKind
	hasKind
	hostKind
	hostContextKind
	scopeKind
	anchorKind // the element that a :has() is asked about
	langKind
	dirKind
)

type caseRule uint8

const (
	caseExact caseRule = iota
	caseFolded
	caseFoldedInHTML
)

// position is the An+B of a structural pseudo-class, and how siblings are counted for it.
type position struct {
	a, b            int
	fromEnd, ofType bool
}

// Specificity orders selectors in the cascade: the greater wins.
//
// https://drafts.csswg.org/selectors-4/#specificity-rules
type Specificity uint64

const (
	typeWeight  Specificity = 1
	classWeight Specificity = 1 << 20
	idWeight    Specificity = 1 << 40
)

// Specificity returns the selector's weight in the cascade.
func (c *Complex) Specificity() Specificity { return c.specificity }

// PseudoElement returns the name of the pseudo-element that the selector ends in, such as "before",
// or "". [Matcher.Match] tests the element that the pseudo-element belongs to.
func (c *Complex) PseudoElement() string { return c.pseudoElement }

// Slotted reports whether the selector has ::slotted(), so its subjects are children of a shadow host.
func (c *Complex) Slotted() bool { return c.slotted != nil }

// String returns the selector as it was written.
func (c *Complex) String() string { return c.text }

func (l List) specificity() Specificity {
	var greatest Specificity
	for _, c := range l {
		greatest = max(greatest, c.specificity)
	}
	return greatest
}

// Match reports whether the element matches, as element.matches does.
func (l List) Match(element *dom.Node) bool { return NewQuery(element).matchAny(l, element) }

// Closest returns the nearest of the element and its ancestors that matches, or nil.
func (l List) Closest(element *dom.Node) *dom.Node {
	m := NewQuery(element)
	for element != nil && !m.matchAny(l, element) {
		element = element.ParentElement()
	}
	return element
}

// First returns the first match below root in tree order, or nil.
func (l List) First(root *dom.Node) *dom.Node {
	if found, _ := l.Search(root, true); len(found) > 0 {
		return found[0]
	}
	return nil
}

// All returns the matches below root in tree order.
func (l List) All(root *dom.Node) []*dom.Node {
	found, _ := l.Search(root, false)
	return found
}

// Search is First or All, and also says how many nodes it looked at.
func (l List) Search(root *dom.Node, firstOnly bool) (found []*dom.Node, visited int) {
	m := NewQuery(root)
	m.searching = true
	if element, ok := l.onlyCandidate(root); ok {
		if element != root && root.Contains(element) && m.matchAny(l, element) {
			found = append(found, element)
		}
		return found, 1
	}
	for n := range root.Descendants() {
		if visited++; n.IsElement() && m.matchAny(l, n) {
			if found = append(found, n); firstOnly {
				break
			}
		}
	}
	return found, visited
}

// onlyCandidate uses the document's index of IDs, where that settles which element could match.
func (l List) onlyCandidate(root *dom.Node) (element *dom.Node, ok bool) {
	doc := root.Document()
	if len(l) != 1 || root.Root() != doc.Node {
		return nil, false
	}
	key := l[0].Key()
	// In quirks mode a selector's ID ignores case, and the index does not.
	if key.Kind != ID || doc.Quirks || doc.CountID(key.Name) > 1 {
		return nil, false
	}
	return doc.ElementByID(key.Name), true
}
