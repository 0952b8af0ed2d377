package intl

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// https://tc39.es/ecma402/#relativetimeformat-objects
type relativeTimeFormat struct {
	locale
	style, numeric string
}

func (f *relativeTimeFormat) resolvedOptions() record {
	return record{{"locale", f.String()}, {"style", f.style}, {"numeric", f.numeric}, {"numberingSystem", latinDigits}}
}

// plainNumbers returns the format that a locale has with no options.
func (l locale) plainNumbers() *numberFormat {
	return &numberFormat{locale: l, digitOptions: options{}.digits(0, 3, false), grouping: "auto"}
}

func (in *Intl) defineRelativeTimeFormat(namespace *goja.Object) {
	newService(in, namespace, "RelativeTimeFormat", func(locales, given goja.Value) *relativeTimeFormat {
		l, o := in.resolve("RelativeTimeFormat", locales, given)
		o.numberingSystem(l)
		return &relativeTimeFormat{l, o.width("style", "long"), o.oneOf("numeric", "always", "auto")}
	}).formats("format", 2, func(f *relativeTimeFormat, c call) parts {
		n, given := c.Argument(0).ToFloat(), in.text(c.Argument(1))
		if math.IsNaN(n) || math.IsInf(n, 0) {
			panic(in.rangeError("Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()"))
		}
		unit := strings.TrimSuffix(given, "s")
		forms, ok := f.data().Phrases().Relative[f.style][unit]
		if !ok {
			panic(in.rangeError("Invalid unit argument for format() '%s'", given))
		}
		if whole := math.Round(n); f.numeric == "auto" && math.Abs(n-whole) < 0.005 && forms.Words[int(whole)] != "" {
			return literal(forms.Words[int(whole)])
		}
		w := f.plainNumbers().write(decimalOf(math.Abs(n)))
		before, after, _ := strings.Cut(either(math.Signbit(n), forms.Past, forms.Future)[w.plural], "{0}")
		return slices.Concat(literal(before), w.digits.of(unit), literal(after))
	})
}

// https://tc39.es/ecma402/#listformat-objects
type listFormat struct {
	locale
	kind, style string
}

func (f *listFormat) resolvedOptions() record {
	return record{{"locale", f.String()}, {"type", f.kind}, {"style", f.style}}
}

func (in *Intl) defineListFormat(namespace *goja.Object) {
	newService(in, namespace, "ListFormat", func(locales, given goja.Value) *listFormat {
		l, o := in.resolve("ListFormat", locales, given)
		return &listFormat{l, o.oneOf("type", "conjunction", "disjunction", "unit"), o.width("style", "long")}
	}).formats("format", 1, func(f *listFormat, c call) parts {
		if goja.IsUndefined(c.Argument(0)) {
			return nil
		}
		var items []parts
		for _, item := range in.List(c.Argument(0)) {
			if !goja.IsString(item) {
				panic(in.typeError("Iterable yielded %s which is not a string", item.String()))
			}
			items = append(items, piece("element", item.String()))
		}
		return f.join(items)
	})
}

func (f *listFormat) join(items []parts) (all parts) {
	joints := f.data().Phrases().Lists[f.kind][f.style]
	for i, item := range items {
		switch {
		case i == 0:
		case len(items) == 2:
			all = append(all, literal(joints[0])...)
		default:
			all = append(all, literal(either(i < len(items)-1, joints[1], joints[2]))...)
		}
		all = append(all, item...)
	}
	return all
}
