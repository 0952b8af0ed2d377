package intl

import (
	"math"
	"math/big"
	"slices"

	"github.com/dop251/goja"
)

var durationUnits = [...]string{"year", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond", "nanosecond"}

// Positions in durationUnits.
const (
	hours = iota + 4
	minutes
	seconds
)

// https://tc39.es/ecma402/#durationformat-objects
type durationFormat struct {
	locale
	style            string
	units            [len(durationUnits)]struct{ style, display string }
	fractionalDigits int
}

func isNumeric(style string) bool { return style == "numeric" || style == "2-digit" }

// https://tc39.es/ecma402/#sec-getdurationunitoptions
func (in *Intl) newDurationFormat(locales, given goja.Value) *durationFormat {
	l, o := in.resolve("DurationFormat", locales, given)
	o.numberingSystem(l)
	f, previous := &durationFormat{locale: l, style: o.oneOf("style", "short", "long", "narrow", "digital")}, ""
	for i, unit := range durationUnits {
		styles, onClock := []string{"long", "short", "narrow", "numeric", "2-digit"}, i >= hours && i <= seconds
		style, display := o.choice(unit+"s", "", styles[:either(i < hours, 3, either(onClock, 5, 4))]...), "always"
		if style == "" {
			style = either(isNumeric(previous) || f.style == "digital" && i >= hours, "numeric", either(f.style == "digital", "short", f.style))
			display = either(onClock && style == "numeric", "always", "auto")
		}
		if isNumeric(previous) && !isNumeric(style) {
			panic(o.outOfRange(unit+"s", style))
		}
		if isNumeric(previous) && onClock {
			style = "2-digit"
		}
		f.units[i].style = style
		f.units[i].display = o.choice(unit+"sDisplay", either(i > seconds && style == "numeric", "auto", display), "auto", "always")
		previous = style
	}
	f.fractionalDigits = o.number("fractionalDigits", 0, 9, unset)
	return f
}

func (f *durationFormat) resolvedOptions() record {
	all := record{{"locale", f.String()}, {"numberingSystem", latinDigits}, {"style", f.style}}
	for i, unit := range durationUnits {
		all = append(all, property{unit + "s", f.units[i].style}, property{unit + "sDisplay", f.units[i].display})
	}
	return append(all, property{"fractionalDigits", either[any](f.fractionalDigits == unset, nil, f.fractionalDigits)})
}

func (in *Intl) defineDurationFormat(namespace *goja.Object) {
	newService(in, namespace, "DurationFormat", in.newDurationFormat).formats("format", 1, func(f *durationFormat, c call) parts {
		var amounts [len(durationUnits)]float64
		o, given := in.options("DurationFormat", c.Argument(0)), false
		for i, unit := range durationUnits {
			if v := o.get(unit + "s"); v != nil {
				amounts[i], given = v.ToFloat(), true
			}
			if math.Mod(amounts[i], 1) != 0 {
				panic(in.rangeError("Number not integer for %ss", unit))
			}
		}
		switch {
		case !given:
			panic(in.typeError("Invalid duration"))
		case slices.Min(amounts[:]) < 0 && slices.Max(amounts[:]) > 0:
			panic(in.rangeError("Invalid duration: its signs are mixed"))
		}
		return f.format(amounts[:])
	})
}

// https://tc39.es/ecma402/#sec-partitiondurationformatpattern
func (f *durationFormat) format(amounts []float64) parts {
	var items []parts
	negative, onClock := slices.Min(amounts) < 0, false
	for i, unit := range f.units {
		n, x := f.plainNumbers(), decimalOf(amounts[i])
		last := i >= seconds && i+1 < len(amounts) && f.units[i+1].style == "numeric"
		if last { // the smaller units are its fraction
			x, n.mode = withFraction(amounts[i:]), "trunc"
			n.minFraction, n.maxFraction = max(f.fractionalDigits, 0), either(f.fractionalDigits == unset, 9, f.fractionalDigits)
		}
		between := i == minutes && onClock && (f.units[seconds].display == "always" || !withFraction(amounts[seconds:]).isZero())
		if !x.isZero() || unit.display == "always" || between {
			x.negative = negative && len(items) == 0
			if isNumeric(unit.style) {
				n.grouping, n.minInteger = "", either(unit.style == "2-digit", 2, 1)
			} else {
				n.style, n.unit, n.unitDisplay = "unit", durationUnits[i], unit.style
			}
			if item := n.format(x).of(durationUnits[i]); onClock {
				items[len(items)-1] = slices.Concat(items[len(items)-1], literal(":"), item)
			} else {
				items, onClock = append(items, item), isNumeric(unit.style)
			}
		}
		if last {
			break
		}
	}
	return (&listFormat{f.locale, "unit", either(f.style == "digital", "short", f.style)}).join(items)
}

// withFraction adds up amounts, each of a unit that is a thousandth of the one before.
func withFraction(amounts []float64) decimal {
	total := new(big.Int)
	for _, amount := range amounts {
		whole, _ := big.NewFloat(amount).Int(nil)
		total.Add(total.Mul(total, big.NewInt(1000)), whole)
	}
	d, _ := parseDecimal(total.String())
	return d.shifted(-3 * (len(amounts) - 1))
}
