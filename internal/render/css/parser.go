package css

import (
	"net/url"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Options adjusts parsing. The zero value is ready.
type Options struct {
	// Quirks allows the lengths without a unit, and the colours without a #, of a page with no doctype.
	Quirks bool
	// Base is the URL that url() is relative to, if that is not the document's.
	Base string
	// Skipped hears of each thing that will have no effect, with its offset in the text. It may be nil.
	Skipped func(offset int, message words.Message)
	// Unsimulated hears the names of those that a browser may well know. It may be nil.
	Unsimulated func(offset int, name string)
}

type parser struct {
	Options
	source string
}

func (o Options) open(text string) (*parser, []token) {
	tokens := tokenize(text)
	if base, err := url.Parse(o.Base); o.Base != "" && err == nil {
		anyToken(tokens, func(t *token) bool {
			if t.kind == lexer.URLToken {
				if resolved, err := base.Parse(t.text); err == nil {
					t.text = resolved.String()
				}
			}
			return false
		})
	}
	return &parser{o, text}, tokens
}

// ParseSheet parses the rules of a style sheet.
//
// https://drafts.csswg.org/css-syntax/#parse-stylesheet
func (o Options) ParseSheet(text string) []*Rule {
	p, tokens := o.open(text)
	return p.rules(tokens, nil, true)
}

// ParseRule parses one rule that is to go inside parent, which is nil for a sheet.
// within is the selectors of the nearest style rule around it. It returns nil unless text is one valid rule.
func (o Options) ParseRule(text string, parent *Rule, within selector.List) *Rule {
	p, tokens := o.open(text)
	if len(tokens) == 0 || ruleLength(tokens, tokens[0].kind == lexer.AtKeywordToken) < len(tokens) {
		return nil
	}
	var rules []*Rule
	if parent != nil && parent.Kind == KeyframesRule {
		rules = p.keyframes(tokens)
	} else {
		rules = p.rules(tokens, within, parent == nil)
	}
	if len(rules) != 1 {
		return nil
	}
	return rules[0]
}

// ParseBlock parses declarations, such as those of a style attribute.
func (o Options) ParseBlock(text string) *Block {
	p, tokens := o.open(text)
	return p.block(tokens)
}

func (p *parser) block(tokens []token) *Block {
	var declarations []Declaration
	for _, part := range split(tokens, ";") {
		declarations = p.declaration(declarations, part)
	}
	return newBlock(declarations)
}

// skip takes the ID of a message, and the name that some of them mention.
func (p *parser) skip(tokens []token, id, name string) {
	if p.Skipped == nil && p.Unsimulated == nil || len(tokens) == 0 {
		return
	}
	text := []rune(strings.Join(webtext.Fields(textOf(p.source, tokens)), " "))
	if len(text) > 60 {
		text = append(text[:60], '…')
	}
	if p.Skipped != nil {
		p.Skipped(tokens[0].start, words.Say(id).Text("css", string(text)).Text("name", name))
	}
	feature := string(text)
	switch id {
	case "css.property", "css.not-rendered":
		feature = tokens[0].text
	case "css.at-rule":
		feature = "@" + tokens[0].text
	case "css.pseudo-element":
		feature = "::" + name
	case "css.value", "css.selector":
	default:
		return
	}
	ofAnotherEngine := strings.Contains(feature, "-moz-") || strings.Contains(feature, "-ms-") || strings.HasPrefix(feature, "-o-")
	if p.Unsimulated != nil && !ofAnotherEngine {
		p.Unsimulated(tokens[0].start, feature)
	}
}

// ruleLength counts the tokens up to the end of the first block, or of the first semicolon if that ends a rule.
func ruleLength(tokens []token, semicolon bool) int {
	for i := range tokens {
		if tokens[i].is("{") || semicolon && tokens[i].is(";") {
			return i + 1
		}
	}
	return len(tokens)
}

// rules parses a list of rules. Inside a style rule, whose selectors are
// within, declarations may stand among them.
//
// https://drafts.csswg.org/css-syntax/#consume-block-contents
func (p *parser) rules(tokens []token, within selector.List, top bool) (rules []*Rule) {
	var declarations []Declaration
	flush := func() {
		if len(declarations) > 0 {
			rules = append(rules, &Rule{Kind: NestedDeclarations, Selectors: within, Block: newBlock(declarations)})
			declarations = nil
		}
	}
	for len(tokens) > 0 {
		at := tokens[0].kind == lexer.AtKeywordToken
		n := ruleLength(tokens, at || within != nil)
		item, last := tokens[:n], &tokens[n-1]
		if last.is(";") && (at || within != nil) {
			item = item[:n-1]
		}
		var rule *Rule
		switch {
		case tokens[0].kind == lexer.CDOToken || tokens[0].kind == lexer.CDCToken:
			n = 1
		case at:
			rule = p.atRule(item, within, top)
		case within != nil && (!last.is("{") || strings.HasPrefix(tokens[0].keyword(), "--")):
			declarations = p.declaration(declarations, item)
		default:
			rule = p.styleRule(item, within)
		}
		if tokens = tokens[n:]; rule != nil {
			flush()
			rules = append(rules, rule)
			top = top && (rule.Kind == ImportRule || rule.Kind == LayerStatement)
		}
	}
	flush()
	return rules
}

var renderedPseudoElements = [...]string{"before", "after", "marker", "backdrop", "placeholder", "-webkit-input-placeholder"}

func (p *parser) styleRule(tokens []token, within selector.List) *Rule {
	prelude, body := tokens[:len(tokens)-1], &tokens[len(tokens)-1]
	if !body.is("{") {
		p.skip(tokens, "css.no-block", "")
		return nil
	}
	selectors, err := ParseSelectors(textOf(p.source, prelude), within)
	if err != nil {
		p.skip(tokens[:max(1, len(prelude))], "css.selector", "")
		return nil
	}
	for _, c := range selectors {
		if name := c.PseudoElement(); name != "" && !slices.Contains(renderedPseudoElements[:], name) {
			p.skip(prelude, "css.pseudo-element", name)
			break
		}
	}
	rule := &Rule{Kind: StyleRule, Selectors: selectors, Block: &Block{}, Rules: p.rules(body.children, selectors, false)}
	if len(rule.Rules) > 0 && rule.Rules[0].Kind == NestedDeclarations {
		rule.Block, rule.Rules = rule.Rules[0].Block, rule.Rules[1:]
	}
	return rule
}

// ParseSelectors parses the selectors of a rule. within is those of the rule that it is nested in, or nil.
func ParseSelectors(text string, within selector.List) (selector.List, error) {
	if within == nil {
		return selector.Parse(text)
	}
	return selector.ParseNested(text, within)
}

func (p *parser) atRule(tokens []token, within selector.List, top bool) *Rule {
	name, prelude := webtext.Lower(tokens[0].text), tokens[1:]
	var body []token
	hasBody := tokens[len(tokens)-1].is("{")
	if hasBody {
		prelude, body = prelude[:len(prelude)-1], tokens[len(tokens)-1].children
	}
	head, text := tokens[:len(prelude)+1], textOf(p.source, prelude)
	switch name {
	case "charset":
		return nil
	case "import":
		if top && !hasBody && len(prelude) > 0 && (prelude[0].kind == lexer.StringToken || prelude[0].kind == lexer.URLToken) {
			return p.importRule(prelude)
		}
	case "media":
		if hasBody {
			return &Rule{Kind: MediaRule, Media: newMedia(prelude), Rules: p.rules(body, within, false)}
		}
	case "supports":
		if holds, valid := supports(p.source, prelude); valid && hasBody {
			return &Rule{Kind: SupportsRule, Prelude: text, Holds: holds, Rules: p.rules(body, within, false)}
		}
	case "container":
		if query := containerQuery(prelude); query != nil && hasBody {
			return &Rule{Kind: ContainerRule, Prelude: text, Query: query, Rules: p.rules(body, within, false)}
		}
		p.skip(head, "css.at-rule", text)
		return nil
	case "property":
		if r := p.registration(text, body); r != nil {
			return &Rule{Kind: PropertyRule, Registration: r}
		}
	case "starting-style":
		if hasBody && text == "" {
			return &Rule{Kind: StartingStyleRule, Rules: p.rules(body, within, false)}
		}
	case "layer":
		if hasBody && len(split(prelude, ",")) == 1 {
			return &Rule{Kind: LayerBlock, Prelude: text, Rules: p.rules(body, within, false)}
		} else if !hasBody && text != "" {
			return &Rule{Kind: LayerStatement, Prelude: text}
		}
	case "keyframes", "-webkit-keyframes":
		if v := syntaxOf("<name> | <string>").parse(prelude); v != nil && hasBody && prelude[0].keyword() != "none" {
			return &Rule{Kind: KeyframesRule, Prelude: v.Text, Rules: p.keyframes(body)}
		}
	default:
		p.skip(head, "css.at-rule", name)
		return nil
	}
	p.skip(head, "css.malformed", "")
	return nil
}

// https://drafts.csswg.org/css-cascade-5/#at-import
func (p *parser) importRule(prelude []token) *Rule {
	rule := &Rule{Kind: ImportRule, Prelude: prelude[0].text, Holds: true}
	rest := prelude[1:]
	if len(rest) > 0 && (rest[0].keyword() == "layer" || rest[0].isFunction("layer")) {
		name := textOf(p.source, rest[0].children)
		rule.Layer, rest = &name, rest[1:]
	}
	if len(rest) > 0 && rest[0].isFunction("supports") {
		rule.Holds, rest = Supports("("+textOf(p.source, rest[0].children)+")"), rest[1:]
	}
	rule.Media = newMedia(rest)
	return rule
}

// https://drafts.csswg.org/css-animations/#keyframes
func (p *parser) keyframes(tokens []token) (rules []*Rule) {
	for len(tokens) > 0 {
		n := ruleLength(tokens, false)
		offsets := ParseOffsets(textOf(p.source, tokens[:n-1]))
		if offsets == nil || !tokens[n-1].is("{") {
			p.skip(tokens[:n], "css.keyframe", "")
		} else {
			block := p.block(tokens[n-1].children)
			block.Declarations = slices.DeleteFunc(block.Declarations, func(d Declaration) bool { return d.Important })
			rules = append(rules, &Rule{Kind: KeyframeRule, Offsets: offsets, Block: block})
		}
		tokens = tokens[n:]
	}
	return rules
}

// ParseOffsets parses the selector of a keyframe. It returns nil if text is not one.
func ParseOffsets(text string) (offsets []float64) {
	v := syntaxOf("[ from | to | <percentage+> ] #").parse(tokenize(text))
	if v == nil {
		return nil
	}
	for _, part := range v.Commas() {
		offset := part.Resolve(1)
		if part.Is("to") {
			offset = 1
		} else if offset > 1 {
			return nil
		}
		offsets = append(offsets, offset)
	}
	return offsets
}

// https://drafts.csswg.org/css-syntax/#consume-declaration
func (p *parser) declaration(declarations []Declaration, tokens []token) []Declaration {
	if len(tokens) < 2 || tokens[0].kind != lexer.IdentToken || !tokens[1].is(":") {
		p.skip(tokens, "css.declaration", "")
		return declarations
	}
	property, value := Lookup(tokens[0].text), tokens[2:]
	if property == nil {
		p.skip(tokens, "css.property", "")
		return declarations
	}
	n, before := len(value), len(declarations)
	important := n >= 2 && value[n-2].is("!") && value[n-1].keyword() == "important"
	if important {
		value = value[:n-2]
	}
	declarations = p.value(declarations, property, value)
	for i := before; i < len(declarations); i++ {
		declarations[i].Important = important
	}
	switch {
	case len(declarations) == before:
		p.skip(tokens, "css.value", "")
	case property.Inert:
		p.skip(tokens, "css.not-rendered", "")
	case p.Unsimulated != nil && anyToken(value, isContainerUnit):
		p.Unsimulated(tokens[0].start, "cqw, cqh")
	}
	return declarations
}

// Parse parses text as a property's value, and appends a declaration for each
// longhand that it sets. It appends none if the text is not valid.
func (o Options) Parse(declarations []Declaration, property *Property, text string) []Declaration {
	if v := property.parseSimple(text); v != nil {
		return append(declarations, Declaration{Property: property, Value: v})
	}
	p, tokens := o.open(text)
	return p.value(declarations, property, tokens)
}

func (p *parser) value(declarations []Declaration, property *Property, tokens []token) []Declaration {
	parsed := property.parseTokens(declarations, p.source, tokens)
	if p.Quirks && len(parsed) == len(declarations) {
		return property.parseTokens(declarations, p.source, mendQuirks(property.Name, p.source, tokens))
	}
	return parsed
}
