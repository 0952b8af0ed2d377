package cssom

import (
	"fmt"
	"slices"

	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/trace"
)

// A ruleList is the CSSRuleList of a sheet, or of a rule in it.
type ruleList struct {
	idl.Wrapper
	*CSSOM
	sheet    *sheet
	owner    *rule // nil for the sheet's own
	rules    *[]*css.Rule
	wrappers map[*css.Rule]*rule
}

// A rule is a CSSRule of any kind.
type rule struct {
	idl.Wrapper
	*css.Rule
	in       *ruleList
	children ruleList
	style    declaration
}

// ruleInterfaces gives each kind of rule its interface, that one's parent, and its number in CSSRule.type.
var ruleInterfaces = [...]struct {
	name, parent string
	number       int
}{
	css.StyleRule:          {"CSSStyleRule", "CSSGroupingRule", 1},
	css.NestedDeclarations: {"CSSNestedDeclarations", "CSSRule", 0},
	css.MediaRule:          {"CSSMediaRule", "CSSConditionRule", 4},
	css.SupportsRule:       {"CSSSupportsRule", "CSSConditionRule", 12},
	css.LayerBlock:         {"CSSLayerBlockRule", "CSSGroupingRule", 0},
	css.LayerStatement:     {"CSSLayerStatementRule", "CSSRule", 0},
	css.ImportRule:         {"CSSImportRule", "CSSRule", 3},
	css.KeyframesRule:      {"CSSKeyframesRule", "CSSRule", 7},
	css.KeyframeRule:       {"CSSKeyframeRule", "CSSRule", 8},
	css.StartingStyleRule:  {"CSSStartingStyleRule", "CSSGroupingRule", 0},
	css.ContainerRule:      {"CSSContainerRule", "CSSConditionRule", 0},
	css.PropertyRule:       {"CSSPropertyRule", "CSSRule", 0},
}

func (l *ruleList) wrap() idl.Value { return l.realm.Wrap("CSSRuleList", l) }

func (l *ruleList) wrapRule(r *css.Rule) idl.Value {
	if l.wrappers[r] == nil {
		made := &rule{Rule: r, in: l}
		made.children = ruleList{CSSOM: l.CSSOM, sheet: l.sheet, owner: made, rules: &r.Rules}
		made.style = declaration{CSSOM: l.CSSOM, rule: made}
		if l.wrappers == nil {
			l.wrappers = map[*css.Rule]*rule{}
		}
		l.wrappers[r] = made
	}
	return l.wrappers[r].wrap()
}

func (r *rule) wrap() idl.Value {
	if r == nil {
		return nil
	}
	return r.in.realm.Wrap(ruleInterfaces[r.Kind].name, r)
}

func (r *rule) changed() { r.children.changed() }

func (l *ruleList) changed() {
	for r := l.owner; r != nil; r = r.in.owner {
		r.Revision++
	}
	l.sheet.changed()
}

// within returns the selectors of the nearest style rule that holds the list.
func (l *ruleList) within() selector.List {
	for r := l.owner; r != nil; r = r.in.owner {
		if r.Kind == css.StyleRule {
			return r.Selectors
		}
	}
	return nil
}

func (l *ruleList) parse(text string) *css.Rule {
	var parent *css.Rule
	if l.owner != nil {
		parent = l.owner.Rule
	}
	return l.engine.ParseOptions(text, trace.Position{}).ParseRule(text, parent, l.within())
}

func requireIndex(c idl.Call, index, greatest int) {
	if index < 0 || index > greatest {
		panic(c.Exception("IndexSizeError", fmt.Sprintf("The index provided (%d) is larger than the maximum index (%d).", index, greatest)))
	}
}

// https://drafts.csswg.org/cssom/#insert-a-css-rule
func (l *ruleList) insert(c idl.Call, text string, index int) {
	requireIndex(c, index, len(*l.rules))
	switch parsed := l.parse(text); {
	case parsed == nil:
		panic(c.Exception("SyntaxError", "Failed to parse the rule '"+text+"'."))
	case parsed.Kind == css.ImportRule:
		panic(c.Exception("NotSupportedError", "frameloop does not load an @import that a script inserts."))
	default:
		*l.rules = slices.Insert(*l.rules, index, parsed)
		l.changed()
	}
}

func (l *ruleList) remove(c idl.Call, index int) {
	requireIndex(c, index, len(*l.rules)-1)
	delete(l.wrappers, (*l.rules)[index])
	*l.rules = slices.Delete(*l.rules, index, index+1)
	l.changed()
}

// groupMembers adds what sheets and grouping rules have in common.
func groupMembers[T any](m idl.Members[T], list func(T) *ruleList) {
	m.Attribute("cssRules", func(owner T) idl.Value { return list(owner).wrap() }, nil)
	m.Action("deleteRule", 1, func(owner T, c idl.Call) { list(owner).remove(c, c.Arg(0).Uint()) })
	m.Method("insertRule", 1, func(owner T, c idl.Call) idl.Value {
		text, index := c.Arg(0).String(), c.Arg(1).Uint()
		list(owner).insert(c, text, index)
		return c.Int(index)
	})
}

func (o *CSSOM) installRules() {
	r := o.realm
	r.Define("CSSRuleList", "", func(i *idl.Interface) {
		indexed(idl.On[*ruleList](i), func(l *ruleList) []*css.Rule { return *l.rules }, (*ruleList).wrapRule)
	})
	r.Define("CSSRule", "", o.describeRule)
	r.Define("CSSGroupingRule", "CSSRule", func(i *idl.Interface) {
		groupMembers(idl.On[*rule](i), func(r *rule) *ruleList { return &r.children })
	})
	r.Define("CSSConditionRule", "CSSGroupingRule", func(i *idl.Interface) {
		idl.On[*rule](i).String("conditionText", func(r *rule) string { return r.Prelude + r.Media.String() }, nil)
	})
	for kind, named := range ruleInterfaces {
		r.Define(named.name, named.parent, func(i *idl.Interface) { describeKind(idl.On[*rule](i), css.RuleKind(kind)) })
	}
}

func (o *CSSOM) describeRule(i *idl.Interface) {
	m := idl.On[*rule](i)
	for kind, name := range [...]string{
		css.StyleRule: "STYLE_RULE", css.ImportRule: "IMPORT_RULE", css.MediaRule: "MEDIA_RULE",
		css.SupportsRule: "SUPPORTS_RULE", css.KeyframesRule: "KEYFRAMES_RULE", css.KeyframeRule: "KEYFRAME_RULE",
	} {
		if name != "" {
			i.Constant(name, ruleInterfaces[kind].number)
		}
	}
	m.Int("type", func(r *rule) int { return ruleInterfaces[r.Kind].number }, nil)
	m.String("cssText", (*rule).String, nil)
	m.Attribute("parentRule", func(r *rule) idl.Value { return r.in.owner.wrap() }, nil)
	m.Attribute("parentStyleSheet", func(r *rule) idl.Value { return o.wrapSheet(r.in.sheet.Sheet) }, nil)
}

func describeKind(m idl.Members[*rule], kind css.RuleKind) {
	prelude := func(r *rule) string { return r.Prelude }
	if kind == css.StyleRule || kind == css.NestedDeclarations || kind == css.KeyframeRule {
		m.Attribute("style", func(r *rule) idl.Value { return r.style.wrap() },
			func(r *rule, text idl.Input) { r.style.setText(text.NullAsEmpty()) })
	}
	if kind == css.PropertyRule {
		describePropertyRule(m)
	}
	if kind == css.MediaRule || kind == css.ImportRule {
		mediaAttribute(m, func(r *rule) mediaList { return mediaList{&r.Media, r.changed} })
	}
	switch kind {
	case css.StyleRule:
		m.String("selectorText", (*rule).SelectorText, func(r *rule, text string) {
			if selectors, err := css.ParseSelectors(text, r.in.within()); err == nil {
				r.Selectors = selectors
				r.changed()
			}
		})
	case css.KeyframeRule:
		m.String("keyText", (*rule).SelectorText, func(r *rule, text string) {
			offsets := css.ParseOffsets(text)
			if offsets == nil {
				panic(m.Realm().Exception("SyntaxError", "The key '"+text+"' is invalid and cannot be parsed"))
			}
			r.Offsets = offsets
			r.changed()
		})
	case css.ImportRule:
		m.String("href", prelude, nil)
	case css.LayerBlock:
		m.String("name", prelude, nil)
	case css.KeyframesRule:
		m.String("name", prelude, func(r *rule, name string) {
			r.Prelude = name
			r.changed()
		})
		describeKeyframes(m)
	}
}

// https://drafts.csswg.org/css-animations/#interface-csskeyframesrule
func describeKeyframes(m idl.Members[*rule]) {
	find := func(r *rule, c idl.Call) int {
		offsets := css.ParseOffsets(c.Arg(0).String())
		for i, keyframe := range slices.Backward(r.Rules) {
			if slices.Equal(keyframe.Offsets, offsets) {
				return i
			}
		}
		return -1
	}
	m.Attribute("cssRules", func(r *rule) idl.Value { return r.children.wrap() }, nil)
	m.Indexed(func(r *rule) int { return len(r.Rules) }, func(r *rule, i int) idl.Value { return r.children.wrapRule(r.Rules[i]) })
	m.Action("appendRule", 1, func(r *rule, c idl.Call) {
		if parsed := r.children.parse(c.Arg(0).String()); parsed != nil {
			r.Rules = append(r.Rules, parsed)
			r.changed()
		}
	})
	m.Action("deleteRule", 1, func(r *rule, c idl.Call) {
		if i := find(r, c); i >= 0 {
			r.children.remove(c, i)
		}
	})
	m.Method("findRule", 1, func(r *rule, c idl.Call) idl.Value {
		if i := find(r, c); i >= 0 {
			return r.children.wrapRule(r.Rules[i])
		}
		return idl.Null()
	})
}
