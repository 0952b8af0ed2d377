package css

import (
	"strings"

	"github.com/frameloop/frameloop/internal/document/selector"
)

// RuleKind says what a [Rule] is.
type RuleKind uint8

// The kinds of rule, with the fields that each one uses.
const (
	StyleRule          RuleKind = iota // Selectors, Block, and the nested Rules
	NestedDeclarations                 // Selectors and Block: declarations that follow a nested rule
	MediaRule                          // Media and Rules
	SupportsRule                       // Prelude, Holds and Rules
	LayerBlock                         // Prelude, which is the name, and Rules
	LayerStatement                     // Prelude, a list of names
	ImportRule                         // Prelude, which is the URL, Media, Holds, and the Rules once they are loaded
	KeyframesRule                      // Prelude, which is the name, and Rules
	KeyframeRule                       // Offsets and Block
	StartingStyleRule                  // Rules
	ContainerRule                      // Prelude, Query and Rules
	PropertyRule                       // Registration
)

// A Rule is a style rule or an at-rule.
type Rule struct {
	Kind         RuleKind
	Prelude      string
	Selectors    selector.List
	Block        *Block
	Rules        []*Rule
	Media        Media
	Holds        bool      // the @supports condition is true, or there is none
	Offsets      []float64 // from 0 to 1
	Query        *ContainerQuery
	Registration *Registration
	// Revision counts the changes that scripts have made inside the rule.
	Revision int
	// Layer is the name of the layer that an import goes into, "" for an anonymous one. It is nil for none.
	Layer *string
}

// SelectorText returns a style rule's selectors, or a keyframe's offsets.
func (r *Rule) SelectorText() string {
	var parts []string
	for _, c := range r.Selectors {
		parts = append(parts, spacedSelector(c.String()))
	}
	for _, offset := range r.Offsets {
		parts = append(parts, NewNumber(offset*100, "%").String())
	}
	return strings.Join(parts, ", ")
}

// spacedSelector puts one space around each combinator that is not inside parentheses.
func spacedSelector(text string) string {
	var b strings.Builder
	afterCombinator := false
	for i, t := range tokenize(text) {
		combinator := t.is(">") || t.is("+") || t.is("~")
		if i > 0 && (t.spaced || combinator || afterCombinator) {
			b.WriteByte(' ')
		}
		b.WriteString(text[t.start:t.end])
		afterCombinator = combinator
	}
	return b.String()
}

// String returns the rule as CSS text.
//
// https://drafts.csswg.org/cssom/#serialize-a-css-rule
func (r *Rule) String() string {
	words := func(parts ...string) string {
		var kept []string
		for _, part := range parts {
			if part != "" {
				kept = append(kept, part)
			}
		}
		return strings.Join(kept, " ")
	}
	body := "\n"
	for _, child := range r.Rules {
		body += "  " + child.String() + "\n"
	}
	switch r.Kind {
	case NestedDeclarations:
		return r.Block.String()
	case MediaRule:
		return words("@media", r.Media.String(), "{"+body+"}")
	case SupportsRule:
		return words("@supports", r.Prelude, "{"+body+"}")
	case ContainerRule:
		return words("@container", r.Prelude, "{"+body+"}")
	case PropertyRule:
		return r.Registration.String()
	case LayerBlock:
		return words("@layer", r.Prelude, "{"+body+"}")
	case StartingStyleRule:
		return "@starting-style {" + body + "}"
	case LayerStatement:
		return "@layer " + r.Prelude + ";"
	case ImportRule:
		return words("@import", (&Value{Kind: URL, Text: r.Prelude}).String(), r.Media.String()) + ";"
	case KeyframesRule:
		return "@keyframes " + Escape(r.Prelude) + " { " + body + "}"
	}
	declarations := r.Block.String()
	if len(r.Rules) == 0 {
		return words(r.SelectorText(), "{", declarations, "}")
	}
	if declarations != "" {
		body = "\n  " + declarations + body
	}
	return r.SelectorText() + " {" + body + "}"
}
