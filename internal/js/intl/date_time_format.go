package intl

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/intl/cldr"
)

// https://tc39.es/ecma402/#datetimeformat-objects
type dateTimeFormat struct {
	locale
	zone                 zone
	calendar, hourCycle  string
	dateStyle, timeStyle string
	widths               map[string]string // of the fields that were asked for
	fractionalDigits     int
	date, time           cldr.Layout // either may be empty
	thinSpaces           bool        // Node keeps those of the data, where Chromium has plain ones
	bound                *goja.Object
}

// fieldWidths returns the values that a field's option may have, after "", in the order of the tables in package cldr.
func fieldWidths(field string) []string {
	switch field {
	case "weekday", "era", "dayPeriod":
		return []string{"", "long", "short", "narrow"}
	case "month":
		return []string{"", "numeric", "2-digit", "long", "short", "narrow"}
	case "timeZoneName":
		return append([]string{""}, zoneStyles[:]...)
	}
	return []string{"", "numeric", "2-digit"}
}

var dateFields = [...]string{"weekday", "era", "year", "month", "day", "dayPeriod", "hour", "minute", "second"}

// newDateTimeFormat takes which part of a date ("date", "time" or "any") the options have to ask for,
// and which to show ("date", "time" or "all") if they do not.
//
// https://tc39.es/ecma402/#sec-createdatetimeformat
func (in *Intl) newDateTimeFormat(locales, given goja.Value, required, defaults string) *dateTimeFormat {
	l, o := in.resolve("DateTimeFormat", locales, given)
	f := &dateTimeFormat{locale: l, calendar: o.only(l, "ca", "calendar", "gregory"), widths: map[string]string{}, thinSpaces: in.node}
	o.numberingSystem(l)
	hour12, cycle := o.flag("hour12"), o.choice("hourCycle", "", "h11", "h12", "h23", "h24")
	if hour12 != "" {
		f.hourCycle = either(hour12 == "true", "h12", "h23")
	} else {
		f.hourCycle = cmp.Or(l.keyword("hc", cycle), either(l.language == "zh", "h23", "h12"))
	}
	name, known := o.choice("timeZone", "UTC"), false
	if f.zone, known = findZone(name); !known {
		panic(in.rangeError("Invalid time zone specified: %s", name))
	}
	for _, field := range dateFields {
		f.widths[field] = o.choice(field, "", fieldWidths(field)[1:]...)
	}
	f.fractionalDigits = o.number("fractionalSecondDigits", 1, 3, 0)
	f.widths["fractionalSecond"] = either(f.fractionalDigits > 0, "numeric", "")
	f.widths["timeZoneName"] = o.choice("timeZoneName", "", zoneStyles[:]...)
	o.oneOf("formatMatcher", "best fit", "basic")
	f.dateStyle, f.timeStyle = o.choice("dateStyle", "", "full", "long", "medium", "short"), o.choice("timeStyle", "", "full", "long", "medium", "short")
	switch {
	case f.dateStyle+f.timeStyle == "":
		f.addDefaults(required, defaults)
		f.chooseLayouts()
	case f.asks(dateFields[:]...) || f.asks("fractionalSecond", "timeZoneName"):
		panic(in.typeError("Invalid option : option"))
	case required == "date" && f.timeStyle != "":
		panic(in.typeError("Invalid option : timeStyle"))
	case required == "time" && f.dateStyle != "":
		panic(in.typeError("Invalid option : dateStyle"))
	default:
		f.date, f.time = l.data().Dates().DateStyles[f.dateStyle], l.data().Dates().TimeStyles[f.timeStyle][either(f.twelveHours(), 0, 1)]
	}
	return f
}

func (f *dateTimeFormat) twelveHours() bool { return f.hourCycle == "h11" || f.hourCycle == "h12" }

func (f *dateTimeFormat) asks(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return f.widths[field] != "" })
}

func (f *dateTimeFormat) asksTime() bool {
	return f.asks("dayPeriod", "hour", "minute", "second", "fractionalSecond")
}

func (f *dateTimeFormat) addDefaults(required, defaults string) {
	if required != "time" && f.asks("weekday", "year", "month", "day") || required != "date" && f.asksTime() {
		return
	}
	if defaults != "time" {
		f.widths["year"], f.widths["month"], f.widths["day"] = "numeric", "numeric", "numeric"
	}
	if defaults != "date" {
		f.widths["hour"], f.widths["minute"], f.widths["second"] = "numeric", "numeric", "numeric"
	}
}

// chooseLayouts finds the options' place in the tables, which list every combination of them.
func (f *dateTimeFormat) chooseLayouts() {
	data, at := f.data().Dates(), 0
	flag := func(set bool) { at = 2*at + either(set, 1, 0) }
	widths := func(fields ...string) {
		for _, field := range fields {
			at = at*len(fieldWidths(field)) + slices.Index(fieldWidths(field), f.widths[field])
		}
	}
	hasDate := f.asks("era", "year", "month", "day") || f.asks("weekday") && !f.asksTime()
	if hasDate {
		widths("weekday")
		flag(f.asks("era"))
		widths("year", "month", "day")
		f.date, at = data.Dates.At(at), 0
	}
	if !f.asksTime() {
		f.time.Pattern = either(f.asks("timeZoneName"), "{timeZoneName:}", "")
		f.time.AcrossDays = f.time.Pattern
		return
	}
	flag(f.asks("weekday") && !hasDate)
	flag(!f.twelveHours())
	flag(f.asks("dayPeriod"))
	widths("hour", "minute", "second")
	flag(f.asks("fractionalSecond"))
	flag(f.asks("timeZoneName"))
	if f.time = data.Times.At(at); f.hourCycle == "h24" && f.language == "zh" { // Chinese pads an hour only for h23
		f.time.Pattern = strings.Replace(f.time.Pattern, "{hour:2-digit}", "{hour:}", 1)
	}
}

func (f *dateTimeFormat) pattern() string {
	if f.date.Pattern == "" || f.time.Pattern == "" {
		return f.date.Pattern + f.time.Pattern
	}
	return strings.Replace(f.date.WithTime, "{0}", f.time.Pattern, 1)
}

// As in V8, the widths are those of the pattern, which need not be those that were asked for.
func (f *dateTimeFormat) resolvedOptions() record {
	all := record{{"locale", f.String()}, {"calendar", f.calendar}, {"numberingSystem", latinDigits}, {"timeZone", f.zone.id}}
	used := map[string]string{}
	for token := range tokens(f.pattern()) {
		used[token.field] = f.widthOf(token)
	}
	if used["hour"] != "" {
		all = append(all, property{"hourCycle", f.hourCycle}, property{"hour12", f.twelveHours()})
	}
	if f.dateStyle+f.timeStyle != "" {
		return append(all, property{"dateStyle", f.dateStyle}, property{"timeStyle", f.timeStyle})
	}
	for _, field := range dateFields {
		all = append(all, property{field, used[field]})
	}
	return append(all, property{"fractionalSecondDigits", either[any](f.fractionalDigits > 0, f.fractionalDigits, nil)}, property{"timeZoneName", used["timeZoneName"]})
}

func (in *Intl) instant(v goja.Value) time.Time {
	const latest = 8.64e15
	if goja.IsUndefined(v) {
		return in.now()
	}
	ms := v.ToFloat()
	if !(math.Abs(ms) <= latest) {
		panic(in.rangeError("Invalid time value"))
	}
	return time.UnixMilli(int64(ms))
}

func (in *Intl) defineDateTimeFormat(namespace *goja.Object) {
	k := newService(in, namespace, "DateTimeFormat", func(locales, given goja.Value) *dateTimeFormat {
		return in.newDateTimeFormat(locales, given, "any", "date")
	}).callable()
	k.bound("format", 1, func(f *dateTimeFormat) **goja.Object { return &f.bound }, func(f *dateTimeFormat, c call) any {
		return f.text(in.instant(c.Argument(0)))
	})
	k.method("formatToParts", 1, func(f *dateTimeFormat, c call) any { return f.format(in.instant(c.Argument(0))) })
	ends := func(c call) (start, end time.Time) {
		if goja.IsUndefined(c.Argument(0)) || goja.IsUndefined(c.Argument(1)) {
			panic(in.typeError("startDate and endDate are required"))
		}
		return in.instant(c.Argument(0)), in.instant(c.Argument(1))
	}
	k.method("formatRange", 2, func(f *dateTimeFormat, c call) any {
		start, end := ends(c)
		return cmp.Or(f.formatRange(start, end).String(), f.text(start))
	})
	k.method("formatRangeToParts", 2, func(f *dateTimeFormat, c call) any {
		start, end := ends(c)
		all := f.formatRange(start, end)
		return either(all == nil, f.format(start).from(shared), all)
	})
}
