package selector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

// maxNesting bounds the functions within functions, and so the recursion.
const maxNesting = 64

// Parse parses a selector list. Its error is a *dom.Error named SyntaxError.
func Parse(text string) (List, error) { return ParseNested(text, nil) }

// ParseNested parses the selectors of a rule that is nested in a rule whose selectors are parent.
//
// https://drafts.csswg.org/css-nesting-1/#nest-selector
func ParseNested(text string, parent List) (List, error) {
	p := parser{scanner: scanner{text: preprocess(text)}, parent: parent}
	list, ok := p.list(p.topLevel)
	if !ok || !p.done() {
		return nil, &dom.Error{Name: "SyntaxError", Message: fmt.Sprintf("'%s' is not a valid selector.", text)}
	}
	return list, nil
}

// https://drafts.csswg.org/css-syntax-3/#input-preprocessing
func preprocess(text string) string {
	if !strings.ContainsAny(text, "\r\f\x00") {
		return text
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\x00", "\uFFFD").Replace(text)
}

type parser struct {
	scanner
	parent    List
	nesting   int
	inHas     bool
	sawParent bool // the current selector has an &
}

func (p *parser) list(item func() *Complex) (list List, ok bool) {
	for more := true; more; more = p.eat(',') {
		c := item()
		if c == nil {
			return nil, false
		}
		list = append(list, c)
	}
	return list, true
}

// forgivingList drops the selectors that it cannot parse.
func (p *parser) forgivingList() (list List) {
	for more := true; more; more = p.eat(',') {
		start := p.at
		if c := p.absolute(); c != nil {
			list = append(list, c)
		} else {
			p.at = start
			p.skipArgument()
		}
	}
	return list
}

func (p *parser) topLevel() *Complex {
	if p.parent == nil {
		return p.absolute()
	}
	p.sawParent = false
	c := p.relative()
	if c != nil && (!p.sawParent || c.compounds[0].combinator != ' ') {
		c.prepend(simple{kind: isKind, list: p.parent})
		c.specificity += p.parent.specificity()
	}
	return c
}

func (c *Complex) prepend(s simple) {
	c.compounds = slices.Insert(c.compounds, 0, compound{combinator: ' ', parts: []simple{s}})
}

func (p *parser) absolute() *Complex {
	if c := p.relative(); c != nil && c.compounds[0].combinator == ' ' {
		return c
	}
	return nil
}

func (p *parser) anchored() *Complex {
	c := p.relative()
	if c != nil {
		c.prepend(simple{kind: anchorKind})
	}
	return c
}

// relative parses a selector that may start with a combinator. It stops at a comma or bracket.
func (p *parser) relative() *Complex {
	c := &Complex{}
	p.space()
	start := p.at
	for {
		combinator := byte(' ')
		if b := p.peek(0); b == '>' || b == '+' || b == '~' {
			combinator = b
			p.at++
			p.space()
		}
		c.compounds = append(c.compounds, compound{combinator: combinator})
		if !p.compound(c) {
			return nil
		}
		c.text = p.text[start:p.at]
		spaced := p.space()
		switch b := p.peek(0); {
		case b == 0 || b == ',' || b == ')':
			return c
		case c.pseudoElement != "" || c.slotted != nil, !spaced && b != '>' && b != '+' && b != '~':
			return nil
		}
	}
}

func (c *Complex) add(s simple, weight Specificity) {
	last := &c.compounds[len(c.compounds)-1]
	last.parts = append(last.parts, s)
	c.specificity += weight
}

func (p *parser) compound(c *Complex) bool {
	start := p.at
	for ok := p.typeSelector(c); ok; {
		p.comments()
		b := p.peek(0)
		if strings.IndexByte("#.[:&", b) < 0 {
			return p.at > start
		}
		if b != ':' && (c.pseudoElement != "" || c.slotted != nil) {
			return false
		}
		p.at++
		switch b {
		case '#':
			ok = p.named(c, idKind, idWeight)
		case '.':
			ok = p.named(c, classKind, classWeight)
		case '[':
			ok = p.attribute(c)
		case ':':
			ok = p.pseudo(c)
		case '&':
			p.parentSelector(c)
		}
	}
	return false
}

func (p *parser) parentSelector(c *Complex) {
	p.sawParent = true
	if p.parent == nil {
		c.add(simple{kind: scopeKind}, 0)
	} else {
		c.add(simple{kind: isKind, list: p.parent}, p.parent.specificity())
	}
}

func (p *parser) named(c *Complex, k kind, weight Specificity) bool {
	name := p.identifier()
	c.add(simple{kind: k, name: name, lower: webtext.Lower(name)}, weight)
	return name != ""
}

// typeSelector parses one if there is one. No namespace prefix is ever declared, so only *| and |
// can come before it.
func (p *parser) typeSelector(c *Complex) bool {
	prefixed := true
	switch {
	case p.peek(0) == '*' && p.peek(1) == '|':
		p.at += 2
	case p.eat('|'):
		c.add(simple{kind: noNamespaceKind}, 0)
	default:
		prefixed = false
	}
	if p.eat('*') {
		return true
	}
	name := p.identifier()
	if name != "" {
		c.add(simple{kind: typeKind, name: name, lower: webtext.Lower(name)}, typeWeight)
	}
	return name != "" || !prefixed
}

// https://drafts.csswg.org/selectors-4/#attribute-selectors
func (p *parser) attribute(c *Complex) bool {
	s := simple{kind: attributeKind}
	p.space()
	if s.anyNamespace = p.eat('*'); !p.eat('|') && s.anyNamespace {
		return false
	}
	if s.name = p.identifier(); s.name == "" {
		return false
	}
	s.lower = webtext.Lower(s.name)
	p.space()
	if b := p.peek(0); b != ']' && b != 0 && !p.attributeValue(&s) {
		return false
	}
	c.add(s, classWeight)
	return p.closes(']')
}

func (p *parser) attributeValue(s *simple) (ok bool) {
	s.operator = p.peek(0)
	if strings.IndexByte("~|^$*", s.operator) >= 0 {
		p.at++
	}
	if !p.eat('=') {
		return false
	}
	p.space()
	s.value, ok = p.word()
	p.space()
	switch {
	case p.keyword("i"):
		s.foldCase = caseFolded
	case !p.keyword("s") && slices.Contains(webtext.Fields(caseInsensitiveAttributes), s.lower):
		s.foldCase = caseFoldedInHTML
	}
	return ok
}

// https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
const caseInsensitiveAttributes = `accept accept-charset align alink axis bgcolor charset checked clear
	codetype color compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang
	language link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope
	scrolling selected shape target text type valign valuetype vlink`

func (p *parser) pseudo(c *Complex) bool {
	double := p.eat(':')
	name := webtext.Lower(p.identifier())
	legacy := name == "before" || name == "after" || name == "first-line" || name == "first-letter"
	if double || legacy {
		return p.nesting == 0 && c.pseudoElement == "" && p.pseudoElement(c, name)
	}
	if c.pseudoElement != "" || c.slotted != nil {
		return false
	}
	if p.eat('(') {
		return p.arguments(func() bool { return p.function(c, name) })
	}
	return c.addPseudoClass(name)
}

func (p *parser) arguments(parse func() bool) bool {
	p.nesting++
	defer func() { p.nesting-- }()
	p.space()
	return p.nesting <= maxNesting && parse() && p.closes(')')
}

func (p *parser) pseudoElement(c *Complex, name string) bool {
	c.specificity += typeWeight
	if name == "slotted" {
		return c.slotted == nil && p.eat('(') && p.arguments(func() bool {
			c.slotted = p.compoundArgument()
			c.specificity += c.slotted.specificity()
			return c.slotted != nil
		})
	}
	c.pseudoElement = name
	switch name {
	case "before", "after", "first-line", "first-letter", "marker", "placeholder", "selection",
		"backdrop", "file-selector-button", "details-content":
		return true
	}
	return strings.HasPrefix(name, "-webkit-")
}

func (p *parser) compoundArgument() List {
	if c := p.absolute(); c != nil && len(c.compounds) == 1 {
		return List{c}
	}
	return nil
}

func (c *Complex) addPseudoClass(name string) bool {
	edge, counted, _ := strings.Cut(name, "-")
	first := position{b: 1, fromEnd: edge == "last", ofType: counted == "of-type"}
	switch name {
	case "only-child", "only-of-type":
		c.add(simple{kind: nthKind, position: position{b: 1, fromEnd: true, ofType: first.ofType}}, 0)
		fallthrough
	case "first-child", "last-child", "first-of-type", "last-of-type":
		c.add(simple{kind: nthKind, position: first}, classWeight)
	case "scope":
		c.add(simple{kind: scopeKind}, classWeight)
	case "host":
		c.add(simple{kind: hostKind}, classWeight)
	default:
		pseudo := lookupPseudoClass(name)
		c.add(simple{kind: pseudoKind, pseudo: pseudo}, classWeight)
		return pseudo != nil
	}
	return true
}

// function parses the arguments of a functional pseudo-class.
func (p *parser) function(c *Complex, name string) bool {
	var s simple
	ok, weight := true, Specificity(0)
	switch name {
	case "where":
		c.add(simple{kind: isKind, list: p.forgivingList()}, 0)
		return true
	case "is":
		s = simple{kind: isKind, list: p.forgivingList()}
	case "not":
		s.kind = notKind
		s.list, ok = p.list(p.absolute)
	case "has":
		if p.inHas {
			return false
		}
		s.kind, p.inHas = hasKind, true
		s.list, ok = p.list(p.anchored)
		p.inHas = false
	case "host", "host-context":
		s = simple{kind: hostKind, list: p.compoundArgument()}
		if name == "host-context" {
			s.kind = hostContextKind
		}
		ok, weight = s.list != nil, classWeight
	case "state":
		var state string
		state, ok = p.word()
		s, weight = simple{kind: pseudoKind, pseudo: customStateClass(state)}, classWeight
	case "lang", "dir":
		s = simple{kind: langKind, name: name}
		if name == "dir" {
			s.kind = dirKind
		}
		s.value, ok = p.word()
		s.value, weight = webtext.Lower(s.value), classWeight
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		s, ok = p.nth(name)
		weight = classWeight
	default:
		return false
	}
	c.add(s, weight+s.list.specificity())
	return ok
}

func (p *parser) nth(name string) (s simple, ok bool) {
	s = simple{kind: nthKind, position: position{
		fromEnd: strings.Contains(name, "last"), ofType: strings.HasSuffix(name, "type"),
	}}
	s.position.a, s.position.b, ok = p.anPlusB()
	if ok && p.space() && !s.position.ofType && p.keyword("of") {
		s.list, ok = p.list(p.absolute)
	}
	return s, ok
}
