package selector

import (
	"github.com/frameloop/frameloop/internal/document/host"
)

// A Feature is something about an element that a selector looks at.
type Feature struct {
	Kind  FeatureKind
	Name  string     // of an ID or class as written; of a tag or attribute in lower case
	State host.State // for Kind State
}

// FeatureKind says what a [Feature] is.
type FeatureKind uint8

// The kinds of feature. Those up to ID are ever better keys.
const (
	Universal FeatureKind = iota
	Tag
	Attribute
	Class
	ID
	// State is one of the element's host.State bits.
	State
	// Position is the element's place counting from its first sibling, or what its earlier siblings are.
	Position
	// PositionFromEnd is its place counting from the last.
	PositionFromEnd
	// Last is whether it is the last element among them, which is all that :last-child asks of that place.
	Last
	// Children is what the element holds: :empty and :has().
	Children
)

// Key returns the rarest feature that every match has, for filing rules in a hash table.
func (c *Complex) Key() Feature {
	if c.slotted != nil {
		return Feature{}
	}
	var best Feature
	for _, s := range c.compounds[len(c.compounds)-1].parts {
		if f := s.key(); f.Kind > best.Kind {
			best = f
		}
	}
	return best
}

func (s *simple) key() Feature {
	switch s.kind {
	case typeKind:
		return Feature{Kind: Tag, Name: s.lower}
	case attributeKind:
		return Feature{Kind: Attribute, Name: s.lower}
	case classKind:
		return Feature{Kind: Class, Name: s.name}
	case idKind:
		return Feature{Kind: ID, Name: s.name}
	}
	return Feature{}
}

// Reach says which elements may start or stop matching when a feature of one element changes.
type Reach uint8

// The reaches, which combine.
const (
	// Self is that element.
	Self Reach = 1 << iota
	// Descendants is everything below it.
	Descendants
	// Siblings is its later siblings, and everything below them.
	Siblings
	// Anywhere is any element of the tree, as with :has().
	Anywhere
)

// Dependencies calls visit for each feature whose change can alter what the selector matches.
// Tags are left out, since they never change. When a parent gains or loses a child, Position
// changes for the later children, PositionFromEnd for the earlier ones, and Children for the parent.
func (c *Complex) Dependencies(visit func(Feature, Reach)) { c.dependencies(Self, visit) }

func (c *Complex) dependencies(subject Reach, visit func(Feature, Reach)) {
	reach := subject
	if c.slotted != nil {
		c.slotted.dependencies(subject, visit)
		reach = Anywhere
	}
	for i := len(c.compounds) - 1; i >= 0; i-- {
		for j := range c.compounds[i].parts {
			c.compounds[i].parts[j].dependencies(reach, visit)
		}
		switch c.compounds[i].combinator {
		case '+', '~':
			visit(Feature{Kind: Position}, reach)
			reach = reach&Anywhere | Siblings
		default:
			reach = reach&Anywhere | Descendants
		}
	}
}

func (l List) dependencies(reach Reach, visit func(Feature, Reach)) {
	for _, c := range l {
		c.dependencies(reach, visit)
	}
}

func (s *simple) dependencies(reach Reach, visit func(Feature, Reach)) {
	switch s.kind {
	case idKind, classKind, attributeKind:
		visit(s.key(), reach)
	case isKind, notKind, hostKind:
		s.list.dependencies(reach, visit)
	case hostContextKind:
		s.list.dependencies(reach|Descendants, visit)
	case hasKind:
		visit(Feature{Kind: Children}, Anywhere)
		s.list.dependencies(Anywhere, visit)
	case nthKind:
		visit(s.positionFeature(), reach)
		s.list.dependencies(Anywhere, visit)
	case langKind, dirKind:
		visit(Feature{Kind: Attribute, Name: s.name}, reach|Descendants)
	case pseudoKind:
		s.pseudo.dependencies(reach, visit)
	}
}

func (p *pseudoClass) dependencies(reach Reach, visit func(Feature, Reach)) {
	if p.state != 0 {
		visit(Feature{Kind: State, State: p.state}, reach|p.stateReach)
	}
	if p.children {
		visit(Feature{Kind: Children}, reach)
	}
	for _, name := range p.attributes {
		visit(Feature{Kind: Attribute, Name: name}, reach|p.reach)
	}
}
