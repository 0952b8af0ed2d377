package intl

import "slices"

// digitOptions says how many digits a number keeps. Limits that do not apply are unset.
type digitOptions struct {
	minInteger                     int
	minFraction, maxFraction       int
	minSignificant, maxSignificant int
	increment                      int
	mode, priority, trailingZeros  string
}

// https://tc39.es/ecma402/#sec-setnfdigitoptions
func (o options) digits(leastFraction, mostFraction int, compact bool) digitOptions {
	d := digitOptions{minInteger: o.number("minimumIntegerDigits", 1, 21, 1), minFraction: unset, maxFraction: unset, minSignificant: unset, maxSignificant: unset}
	minFraction, maxFraction := o.get("minimumFractionDigits"), o.get("maximumFractionDigits")
	minSignificant, maxSignificant := o.get("minimumSignificantDigits"), o.get("maximumSignificantDigits")
	d.increment = o.number("roundingIncrement", 1, 5000, 1)
	if !slices.Contains([]int{1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, d.increment) {
		panic(o.rangeError("roundingIncrement value is out of range."))
	}
	d.mode = o.oneOf("roundingMode", "halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven")
	d.priority = o.oneOf("roundingPriority", "auto", "morePrecision", "lessPrecision")
	d.trailingZeros = o.oneOf("trailingZeroDisplay", "auto", "stripIfInteger")
	if d.increment != 1 {
		mostFraction = leastFraction
	}
	significant, both := minSignificant != nil || maxSignificant != nil, d.priority != "auto"
	if significant || both {
		d.minSignificant = o.within("minimumSignificantDigits", minSignificant, 1, 21, 1)
		d.maxSignificant = o.within("maximumSignificantDigits", maxSignificant, d.minSignificant, 21, 21)
	}
	switch {
	case significant && !both:
	case compact && !both && minFraction == nil && maxFraction == nil:
		d.minFraction, d.maxFraction, d.minSignificant, d.maxSignificant, d.priority = 0, 0, 1, 2, "morePrecision"
	default:
		d.minFraction = o.within("minimumFractionDigits", minFraction, 0, 100, unset)
		d.maxFraction = o.within("maximumFractionDigits", maxFraction, max(d.minFraction, 0), 100, max(mostFraction, d.minFraction))
		if d.minFraction == unset {
			d.minFraction = min(leastFraction, d.maxFraction)
		}
	}
	switch {
	case d.increment == 1:
	case d.maxSignificant != unset:
		panic(o.typeError("RoundingType is not fractionDigits"))
	case d.minFraction != d.maxFraction:
		panic(o.rangeError("maximumFractionDigits value is out of range."))
	}
	return d
}

// round also returns how many digits the result must show after its point.
//
// https://tc39.es/ecma402/#sec-formatnumberstring
func (d digitOptions) round(x decimal) (rounded decimal, leastFraction int) {
	bySignificance := d.maxSignificant != unset
	if d.priority != "auto" {
		bySignificance = (x.point-d.maxSignificant <= -d.maxFraction) == (d.priority == "morePrecision")
	}
	if bySignificance {
		rounded = x.rounded(x.point-d.maxSignificant, 1, d.mode)
		leastFraction = d.minSignificant - rounded.point
	} else {
		rounded, leastFraction = x.rounded(-d.maxFraction, d.increment, d.mode), d.minFraction
	}
	if d.trailingZeros == "stripIfInteger" && len(rounded.digits) <= rounded.point {
		leastFraction = 0
	}
	return rounded, leastFraction
}

func (d digitOptions) counts() record {
	given := func(n int) any { return either[any](n == unset, nil, n) }
	return record{
		{"minimumIntegerDigits", d.minInteger},
		{"minimumFractionDigits", given(d.minFraction)}, {"maximumFractionDigits", given(d.maxFraction)},
		{"minimumSignificantDigits", given(d.minSignificant)}, {"maximumSignificantDigits", given(d.maxSignificant)},
	}
}

func (d digitOptions) rounding() record {
	return record{{"roundingIncrement", d.increment}, {"roundingMode", d.mode}, {"roundingPriority", d.priority}, {"trailingZeroDisplay", d.trailingZeros}}
}
