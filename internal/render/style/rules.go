package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/render/css"
)

// A rule is one selector of a style rule, with its place in the cascade.
type rule struct {
	selector    *selector.Complex
	block       *css.Block
	layer       *layer
	specificity selector.Specificity
	order       int
	pseudo      Pseudo
	starting    bool // it is inside @starting-style
	queries     []*css.ContainerQuery
}

// A context is where a rule comes from, seen from the element that it matches. The later ones win.
type context uint8

const (
	fromBrowser context = iota
	fromAttributes
	fromShadowTree // :host
	fromSlotTree   // ::slotted()
	fromOwnTree
)

type match struct {
	*rule
	context context
}

func compareMatches(a, b match) int {
	return cmp.Or(cmp.Compare(a.context, b.context), cmp.Compare(a.layer.rank, b.layer.rank),
		cmp.Compare(a.specificity, b.specificity), cmp.Compare(a.order, b.order))
}

// A layer is a cascade layer. The rules in no layer are in the root one.
//
// https://drafts.csswg.org/css-cascade-5/#layer-ordering
type layer struct {
	name     string
	children []*layer
	rank     int
}

// child returns the layer with a dotted name, which it declares if need be. Each "" is a new one.
func (l *layer) child(path string) *layer {
	for name := range strings.SplitSeq(path, ".") {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(l.children, func(child *layer) bool { return child.name == name })
		if i < 0 || name == "" {
			i, l.children = len(l.children), append(l.children, &layer{name: name})
		}
		l = l.children[i]
	}
	return l
}

// number ranks the layers from first on, each after its children, and returns the next free rank.
func (l *layer) number(first int) int {
	for _, child := range l.children {
		first = child.number(first)
	}
	l.rank = first
	return first + 1
}

// A ruleSet holds the rules that apply now, filed by something that an element needs in order to match.
type ruleSet struct {
	byKey         selector.FeatureMap[[]*rule]
	all           []*rule
	keyframes     map[string]*css.Rule
	registrations map[string]*css.Registration
	registry      *registry             // made from those when first needed
	queries       []*css.ContainerQuery // around the rule that is being added
	byAttribute   bool
	hasStarting   bool
	quirks        bool
}

func newRuleSet(sheets [][]*css.Rule, viewport css.Viewport, quirks bool) *ruleSet {
	s := &ruleSet{keyframes: map[string]*css.Rule{}, registrations: map[string]*css.Registration{}, quirks: quirks}
	root := &layer{}
	for _, rules := range sheets {
		s.add(rules, root, false, viewport)
	}
	root.number(0)
	return s
}

func (s *ruleSet) add(rules []*css.Rule, in *layer, starting bool, viewport css.Viewport) {
	for _, r := range rules {
		inner, applies := in, true
		switch r.Kind {
		case css.StyleRule, css.NestedDeclarations:
			s.addSelectors(r, in, starting)
		case css.MediaRule:
			applies = r.Media.Matches(viewport)
		case css.SupportsRule:
			applies = r.Holds
		case css.ImportRule:
			if applies = r.Holds && r.Media.Matches(viewport); applies && r.Layer != nil {
				inner = in.child(*r.Layer)
			}
		case css.LayerBlock, css.LayerStatement:
			for name := range strings.SplitSeq(r.Prelude, ",") {
				inner = in.child(name)
			}
		case css.PropertyRule:
			s.registrations[r.Registration.Name] = r.Registration
		case css.ContainerRule:
			outer := s.queries
			s.queries, applies = append(slices.Clip(outer), r.Query), false
			s.add(r.Rules, in, starting, viewport)
			s.queries = outer
		case css.KeyframesRule:
			s.keyframes[r.Prelude], applies = r, false
		}
		if applies {
			s.add(r.Rules, inner, starting || r.Kind == css.StartingStyleRule, viewport)
		}
	}
}

func (s *ruleSet) addSelectors(r *css.Rule, in *layer, starting bool) {
	for _, c := range r.Selectors {
		pseudo, known := PseudoNamed(c.PseudoElement())
		if !known || len(r.Block.Declarations) == 0 {
			continue
		}
		added := &rule{c, r.Block, in, c.Specificity(), len(s.all), pseudo, starting, s.queries}
		key := fold(c.Key(), s.quirks)
		s.byKey.Set(key, append(s.byKey.Get(key), added))
		s.all = append(s.all, added)
		s.byAttribute, s.hasStarting = s.byAttribute || key.Kind == selector.Attribute, s.hasStarting || starting
	}
}

// fold makes classes and IDs ignore case, as they do in quirks mode.
func fold(f selector.Feature, quirks bool) selector.Feature {
	if quirks {
		f.Name = webtext.Lower(f.Name)
	}
	return f
}

// eachKey calls visit with each feature of the element that can be a selector's key.
func eachKey(element *dom.Node, quirks, attributes bool, visit func(selector.Feature)) {
	visit(selector.Feature{})
	visit(selector.Feature{Kind: selector.Tag, Name: webtext.Lower(element.LocalName())})
	for _, a := range element.Attributes() {
		switch a.Name {
		case "id":
			visit(fold(selector.Feature{Kind: selector.ID, Name: a.Value}, quirks))
		case "class":
			for _, class := range element.Classes() {
				visit(fold(selector.Feature{Kind: selector.Class, Name: class}, quirks))
			}
		}
		if attributes {
			visit(selector.Feature{Kind: selector.Attribute, Name: webtext.Lower(a.Name)})
		}
	}
}

// collect appends the rules that match the element or one of its pseudo-elements.
func (s *ruleSet) collect(matched []match, m *selector.Matcher, element *dom.Node, from context) []match {
	if len(s.all) == 0 {
		return matched
	}
	eachKey(element, s.quirks, s.byAttribute, func(key selector.Feature) {
		for _, r := range s.byKey.Get(key) {
			if r.selector.Slotted() == (from == fromSlotTree) && m.Match(r.selector, element) {
				matched = append(matched, match{r, from})
			}
		}
	})
	return matched
}

// match returns all that applies to the element, in the order of the cascade.
// The slice is valid until the next call.
func (e *Engine) match(element *dom.Node) []match {
	m := &e.matcher
	m.Host = nil
	matched := e.matchBuffer[:0]
	for _, r := range e.browserRules(element) {
		if m.Match(r.selector, element) {
			matched = append(matched, match{r, fromBrowser})
		}
	}
	if hints := presentationalHints(element); hints != nil {
		matched = append(matched, match{&rule{block: hints, layer: &layer{}}, fromAttributes})
	}
	collect := func(root *dom.Node, from context) {
		m.Host = root.Host()
		matched = e.rulesOf(root).collect(matched, m, element, from)
	}
	if shadow := element.ShadowRoot(); shadow != nil {
		collect(shadow, fromShadowTree)
	}
	if slot := element.AssignedSlot(); slot != nil {
		collect(slot.Root(), fromSlotTree)
	}
	collect(e.rootOf(element), fromOwnTree)
	matched = slices.DeleteFunc(matched, func(m match) bool { return !e.inContainers(m.rule, element) })
	slices.SortFunc(matched, compareMatches)
	e.matchBuffer = matched
	return matched
}

// rootOf returns the root of a connected node's tree, without climbing to it in the usual case.
func (e *Engine) rootOf(n *dom.Node) *dom.Node {
	if n.InShadowTree() {
		return n.Root()
	}
	return e.doc.Node
}
