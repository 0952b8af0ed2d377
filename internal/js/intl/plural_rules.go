package intl

import (
	"slices"

	"github.com/dop251/goja"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// https://tc39.es/ecma402/#pluralrules-objects
type pluralRules struct {
	locale
	digitOptions
	kind string
}

func (in *Intl) definePluralRules(namespace *goja.Object) {
	k := newService(in, namespace, "PluralRules", func(locales, given goja.Value) *pluralRules {
		l, o := in.resolve("PluralRules", locales, given)
		l.script, l.region = "", "" // the rules are the language's
		return &pluralRules{locale: l, kind: o.oneOf("type", "cardinal", "ordinal"), digitOptions: o.digits(0, 3, false)}
	})
	k.method("select", 1, func(p *pluralRules, c call) any { return p.category(decimalOf(c.Argument(0).ToFloat())) })
	k.method("selectRange", 2, func(_ *pluralRules, c call) any {
		if goja.IsUndefined(c.Argument(0)) || goja.IsUndefined(c.Argument(1)) {
			panic(in.typeError("Invalid start or end : undefined"))
		}
		if decimalOf(c.Argument(0).ToFloat()).nan || decimalOf(c.Argument(1).ToFloat()).nan {
			panic(in.rangeError("Invalid start or end : NaN"))
		}
		return "other" // for every range, in both languages
	})
}

func (p *pluralRules) category(x decimal) string {
	if x.nan || x.infinite {
		return "other"
	}
	rounded, leastFraction := p.round(x)
	whole, fraction := rounded.split(1, leastFraction)
	digits := []byte(whole + fraction)
	for i := range digits {
		digits[i] -= '0'
	}
	form := either(p.kind == "ordinal", plural.Ordinal, plural.Cardinal).MatchDigits(language.Make(p.language), digits, len(whole), len(fraction))
	return [...]string{plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}[form]
}

func (p *pluralRules) resolvedOptions() record {
	categories := []string{"other"}
	if p.language == "en" {
		categories = either(p.kind == "ordinal", []string{"one", "two", "few", "other"}, []string{"one", "other"})
	}
	return slices.Concat(record{{"locale", p.String()}, {"type", p.kind}}, p.counts(), record{{"pluralCategories", categories}}, p.rounding())
}
