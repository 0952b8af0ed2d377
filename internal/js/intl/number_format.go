package intl

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/intl/cldr"
)

// https://tc39.es/ecma402/#numberformat-objects
type numberFormat struct {
	locale
	digitOptions
	style                                   string
	currency, currencyDisplay, currencySign string
	unit, unitDisplay                       string
	notation, compactDisplay                string
	grouping, signDisplay                   string // no grouping is ""
	bound                                   *goja.Object
}

func (in *Intl) newNumberFormat(locales, given goja.Value) *numberFormat {
	l, o := in.resolve("NumberFormat", locales, given)
	o.numberingSystem(l)
	f := &numberFormat{locale: l, style: o.oneOf("style", "decimal", "percent", "currency", "unit")}
	f.readCurrency(o)
	f.readUnit(o)
	f.notation = o.oneOf("notation", "standard", "scientific", "engineering", "compact")
	least, most, compact := 0, either(f.style == "percent", 0, 3), f.notation == "compact"
	if f.style == "currency" && f.notation == "standard" {
		least, most = f.money().Digits, f.money().Digits
	}
	f.digitOptions = o.digits(least, most, compact)
	f.compactDisplay, f.grouping = either(compact, o.oneOf("compactDisplay", "short", "long"), ""), either(compact, "min2", "auto")
	switch v := o.get("useGrouping"); {
	case v == nil:
	case !v.ToBoolean():
		f.grouping = ""
	case v.Export() == true:
		f.grouping = "always"
	case slices.Contains([]string{"min2", "auto", "always"}, v.String()):
		f.grouping = v.String()
	case v.String() != "true" && v.String() != "false":
		panic(o.outOfRange("useGrouping", v.String()))
	}
	f.signDisplay = o.oneOf("signDisplay", "auto", "never", "always", "exceptZero", "negative")
	return f
}

func isCurrencyCode(code string) bool {
	return len(code) == 3 && strings.Trim(strings.ToUpper(code), "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func (f *numberFormat) readCurrency(o options) {
	code := o.get("currency")
	switch {
	case code == nil && f.style == "currency":
		panic(o.typeError("Currency code is required with currency style."))
	case code != nil && !isCurrencyCode(code.String()):
		panic(o.rangeError("Invalid currency code : %s", code.String()))
	}
	display, sign := o.oneOf("currencyDisplay", "symbol", "code", "narrowSymbol", "name"), o.oneOf("currencySign", "standard", "accounting")
	if f.style == "currency" {
		f.currency, f.currencyDisplay, f.currencySign = strings.ToUpper(code.String()), display, sign
	}
}

func (f *numberFormat) readUnit(o options) {
	unit := o.choice("unit", "")
	if unit == "" && f.style == "unit" {
		panic(o.typeError("Unit is required with unit style."))
	}
	if unit != "" {
		top, bottom, divided := strings.Cut(unit, "-per-")
		if known := f.data().Numbers().Units["long"].Per; known[top] == "" || divided && known[bottom] == "" {
			panic(o.rangeError("Invalid unit argument for Intl.NumberFormat() '%s'", unit))
		}
	}
	if display := o.width("unitDisplay", "short"); f.style == "unit" {
		f.unit, f.unitDisplay = unit, display
	}
}

func (f *numberFormat) money() cldr.Currency {
	if known, ok := f.data().Numbers().Currencies[f.currency]; ok {
		return known
	}
	return cldr.Currency{Digits: 2, Symbol: f.currency, Narrow: f.currency, Names: cldr.Plural{f.currency, f.currency}}
}

func (f *numberFormat) resolvedOptions() record {
	return slices.Concat(record{
		{"locale", f.String()}, {"numberingSystem", latinDigits}, {"style", f.style},
		{"currency", f.currency}, {"currencyDisplay", f.currencyDisplay}, {"currencySign", f.currencySign},
		{"unit", f.unit}, {"unitDisplay", f.unitDisplay},
	}, f.counts(), record{
		{"useGrouping", either[any](f.grouping == "", false, f.grouping)},
		{"notation", f.notation}, {"compactDisplay", f.compactDisplay}, {"signDisplay", f.signDisplay},
	}, f.rounding())
}

func (in *Intl) defineNumberFormat(namespace *goja.Object) {
	k := newService(in, namespace, "NumberFormat", in.newNumberFormat).callable()
	k.bound("format", 1, func(f *numberFormat) **goja.Object { return &f.bound }, func(f *numberFormat, c call) any {
		return f.format(mathematicalValue(c.Argument(0))).String()
	})
	k.method("formatToParts", 1, func(f *numberFormat, c call) any { return f.format(mathematicalValue(c.Argument(0))) })
	k.formats("formatRange", 2, func(f *numberFormat, c call) parts {
		if goja.IsUndefined(c.Argument(0)) || goja.IsUndefined(c.Argument(1)) {
			panic(in.typeError("Invalid start or end : undefined"))
		}
		start, end := mathematicalValue(c.Argument(0)), mathematicalValue(c.Argument(1))
		if start.nan || end.nan {
			panic(in.rangeError("Invalid start or end : NaN"))
		}
		return f.formatRange(start, end)
	})
}

// A written number is in layers. A range may share the outer two between its ends.
type written struct {
	digits         parts // with an exponent or a compact suffix
	prefix, suffix parts // signs and symbols
	plural         int   // an index of a [cldr.Plural]
}

func (w written) whole() parts { return slices.Concat(w.prefix, w.digits, w.suffix) }

func (f *numberFormat) format(x decimal) parts {
	w := f.write(x)
	return f.named(w.whole(), w.plural)
}

// scale returns the power of ten that the notation takes out of x, and the compact suffix for it.
func (f *numberFormat) scale(x decimal) (power int, suffix string) {
	magnitude := x.point - 1
	switch f.notation {
	case "scientific":
		return magnitude, ""
	case "engineering":
		return magnitude - (magnitude%3+3)%3, ""
	case "compact":
		forms := f.data().Numbers().Compact[either(f.style == "currency" && f.currencyDisplay != "name", "short", f.compactDisplay)]
		form := forms[min(max(magnitude, 0), len(forms)-1)]
		return form.Power, form.Suffix
	}
	return 0, ""
}

// https://tc39.es/ecma402/#sec-partitionnumberpattern
func (f *numberFormat) write(x decimal) written {
	w := written{plural: 1}
	switch {
	case x.nan:
		w.digits = piece("nan", "NaN")
	case x.infinite:
		w.digits = piece("infinity", "∞")
	default:
		x = x.shifted(either(f.style == "percent", 2, 0))
		power, _ := f.scale(x)
		rounded, _ := f.round(x.shifted(-power))
		power, suffix := f.scale(either(rounded.isZero(), x, rounded.shifted(power))) // rounding may have added a digit
		rounded, leastFraction := f.round(x.shifted(-power))
		whole, fraction := rounded.split(f.minInteger, leastFraction)
		if x, w.digits = rounded, f.grouped(whole); fraction != "" {
			w.digits = slices.Concat(w.digits, piece("decimal", "."), piece("fraction", fraction))
		} else if power == 0 && x.digits == "1" && x.point == 1 {
			w.plural = 0
		}
		if w.digits = append(w.digits, padded("compact", suffix)...); f.notation == "scientific" || f.notation == "engineering" {
			w.digits = slices.Concat(w.digits, piece("exponentSeparator", "E"),
				piece("exponentMinusSign", either(power < 0, "-", "")), piece("exponentInteger", strconv.Itoa(max(power, -power))))
		}
	}
	w.prefix, w.suffix = f.affixes(x)
	if last := len(w.digits) - 1; f.style == "currency" && f.currencyDisplay != "name" && w.digits[last].kind == "compact" {
		w.digits, w.suffix = w.digits[:last], slices.Concat(w.digits[last:], w.suffix) // it is part of the currency's pattern
	}
	return w
}

func (f *numberFormat) grouped(whole string) (ps parts) {
	if f.grouping == "" || f.grouping == "min2" && len(whole) < 5 {
		return piece("integer", whole)
	}
	for size := (len(whole)-1)%3 + 1; whole != ""; whole, size = whole[size:], 3 {
		ps = append(ps, part{kind: "group", text: ","}, part{kind: "integer", text: whole[:size]})
	}
	return ps[1:]
}

func (f *numberFormat) affixes(x decimal) (prefix, suffix parts) {
	switch zero := x.isZero() || x.nan; {
	case f.signDisplay == "never", zero && (f.signDisplay == "exceptZero" || f.signDisplay == "negative"):
	case x.negative && f.currencySign == "accounting" && f.currencyDisplay != "name":
		prefix, suffix = literal("("), literal(")")
	case x.negative:
		prefix = piece("minusSign", "-")
	case f.signDisplay == "always" || f.signDisplay == "exceptZero":
		prefix = piece("plusSign", "+")
	}
	switch {
	case f.style == "percent" && f.notation != "compact":
		suffix = piece("percentSign", "%")
	case f.style == "currency" && f.currencyDisplay != "name":
		symbol := map[string]string{"code": f.currency, "symbol": f.money().Symbol, "narrowSymbol": f.money().Narrow}[f.currencyDisplay]
		prefix = append(prefix, piece("currency", symbol)...)
		if last, _ := utf8.DecodeLastRuneInString(symbol); !unicode.IsSymbol(last) && !x.nan && !x.infinite {
			prefix = append(prefix, literal("\u00a0")...)
		}
	}
	return prefix, suffix
}

// named adds the name of the unit or the currency, if there is one.
func (f *numberFormat) named(number parts, plural int) parts {
	switch {
	case f.currencyDisplay == "name":
		return slices.Concat(number, literal(f.data().Numbers().CurrencyGap), piece("currency", f.money().Names[plural]))
	case f.style == "percent" && f.notation == "compact":
		return append(number, piece("unit", "%")...)
	case f.style != "unit":
		return number
	}
	units := f.data().Numbers().Units[f.unitDisplay]
	pattern := units.Patterns[f.unit][plural]
	if top, bottom, _ := strings.Cut(f.unit, "-per-"); pattern == "" {
		pattern = strings.Replace(units.Per[bottom], "{0}", units.Patterns[top][plural], 1)
	}
	before, after, _ := strings.Cut(pattern, "{0}")
	return slices.Concat(padded("unit", before), number, padded("unit", after))
}

// https://tc39.es/ecma402/#sec-partitionnumberrangepattern
func (f *numberFormat) formatRange(start, end decimal) parts {
	a, b := f.write(start), f.write(end)
	if a.whole().String() == b.whole().String() {
		return f.named(append(piece("approximatelySign", "~"), a.whole()...), a.plural).from(shared)
	}
	var prefix, suffix parts
	// ICU writes signs and symbols once if they are the same, and longer than one character.
	if slices.Equal(a.prefix, b.prefix) && slices.Equal(a.suffix, b.suffix) && utf8.RuneCountInString(a.prefix.String()+a.suffix.String()) > 1 {
		prefix, suffix, a.prefix, a.suffix, b.prefix, b.suffix = a.prefix, a.suffix, nil, nil, nil, nil
	}
	sign := f.data().Numbers().RangeSign
	if len(a.prefix)+len(a.suffix) > 0 || !unicode.IsDigit(rune(a.digits[len(a.digits)-1].text[0])) || strings.Contains(a.digits.String(), "E") {
		sign = " " + sign + " "
	}
	all := f.named(slices.Concat(prefix, a.whole().from(fromStart), literal(sign), b.whole().from(fromEnd), suffix), 1)
	for i := range all {
		all[i].source = either(all[i].source == "", shared, all[i].source)
	}
	return all
}
