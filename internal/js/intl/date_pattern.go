package intl

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A token is a field of a pattern, and the literal text before it. The last may have no field.
type token struct{ before, field, width, source string }

func tokens(pattern string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for chunk := range strings.SplitSeq(pattern, "}") {
			var t token
			t.before, chunk, _ = strings.Cut(chunk, "{")
			t.field, t.width, _ = strings.Cut(strings.TrimRight(chunk, "<>"), ":")
			t.source = either(strings.HasSuffix(chunk, "<"), fromStart, either(strings.HasSuffix(chunk, ">"), fromEnd, ""))
			if !yield(t) {
				return
			}
		}
	}
}

func (f *dateTimeFormat) widthOf(t token) string {
	if t.field == "weekday" && f.date.Pattern == "" { // the table of times has just one of its widths
		return f.widths[t.field]
	}
	return cmp.Or(t.width, f.widths[t.field])
}

// field returns the text of one field of a time that is in the format's zone.
func (f *dateTimeFormat) field(t time.Time, name, width string) string {
	words, n := f.data().Dates().Words[name][width], 0
	switch name {
	case "timeZoneName":
		return f.zone.name(f.data(), t, width)
	case "fractionalSecond":
		return fmt.Sprintf("%09d", t.Nanosecond())[:f.fractionalDigits]
	case "era":
		return words[either(t.Year() > 0, 1, 0)]
	case "weekday":
		return words[t.Weekday()]
	case "half":
		return words[t.Hour()/12]
	case "dayPeriod":
		noon := t.Hour() == 12 && (t.Minute() == 0 || !f.asks("minute")) && (t.Second() == 0 || !f.asks("second"))
		return words[either(noon, 24, t.Hour())]
	case "year":
		n = max(t.Year(), 1-t.Year())
	case "month":
		if n = int(t.Month()); words != nil {
			return words[n-1]
		}
	case "day":
		n = t.Day()
	case "hour":
		span := either(f.twelveHours(), 12, 24)
		if n = t.Hour() % span; n == 0 && (f.hourCycle == "h12" || f.hourCycle == "h24") {
			n = span
		}
	case "minute":
		n = t.Minute()
	case "second":
		n = t.Second()
	}
	if width == "2-digit" {
		return fmt.Sprintf("%02d", n%100)
	}
	return strconv.Itoa(n)
}

func plainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u202f", " "), "\u2009", " ")
}

func (f *dateTimeFormat) literal(text string) parts {
	return literal(either(f.thinSpaces, text, plainSpaces(text)))
}

// fill writes a pattern. Only one for a range uses end.
func (f *dateTimeFormat) fill(pattern string, start, end time.Time) (all parts) {
	for t := range tokens(pattern) {
		if all = append(all, f.literal(t.before)...); t.field != "" {
			text := f.field(either(t.source == fromEnd, end, start).In(f.zone.Location), t.field, f.widthOf(t))
			all = append(all, part{kind: either(t.field == "half", "dayPeriod", t.field), text: text, source: t.source})
		}
	}
	return all
}

func (f *dateTimeFormat) format(t time.Time) parts { return f.fill(f.pattern(), t, t) }

// text has a plain space before AM and PM, even on Node.
func (f *dateTimeFormat) text(t time.Time) string { return plainSpaces(f.format(t).String()) }

// formatRange returns nil if the ends look the same.
//
// https://tc39.es/ecma402/#sec-partitiondatetimerangepattern
func (f *dateTimeFormat) formatRange(start, end time.Time) parts {
	differs, finest := firstDifference(start.In(f.zone.Location), end.In(f.zone.Location)), 0
	for t := range tokens(f.pattern()) {
		finest = max(finest, slices.Index(rangeFields[:], cmp.Or(map[string]string{"weekday": "day", "dayPeriod": "hour"}[t.field], t.field)))
	}
	const half, minute = 3, 5
	var pattern string
	switch {
	case differs > finest:
		return nil
	case differs < half && f.time.Pattern == "":
		pattern = f.date.Ranges[differs]
	case differs < half:
		return f.withDate(differs).bothInFull(start, end)
	case differs > minute:
		pattern = f.time.Ranges[minute-half]
	default:
		pattern = f.time.Ranges[differs-half]
	}
	if differs >= half && f.date.Pattern != "" {
		pattern = strings.Replace(f.date.WithTimes, "{0}", pattern, 1)
	}
	all := f.fill(pattern, start, end)
	for i := range all { // a literal belongs to an end only if it lies within that end
		if inside := i > 0 && i+1 < len(all) && all[i-1].source == all[i+1].source; all[i].source == "" {
			all[i].source = shared
			if inside && all[i].kind == "literal" {
				all[i].source = all[i-1].source
			}
		}
	}
	return all
}

var rangeFields = [...]string{"year", "month", "day", "half", "hour", "minute", "second", "fractionalSecond"}

// firstDifference returns the position in rangeFields of the largest field in which two times differ, or their count.
func firstDifference(start, end time.Time) (at int) {
	fieldsOf := func(t time.Time) []int {
		return []int{t.Year(), int(t.Month()), t.Day(), t.Hour() / 12, t.Hour(), t.Minute(), t.Second(), t.Nanosecond()}
	}
	for a, b := fieldsOf(start), fieldsOf(end); at < len(a) && a[at] == b[at]; {
		at++
	}
	return at
}

// withDate returns the format with the fields that tell two days apart, from the one in which they differ.
func (f *dateTimeFormat) withDate(differs int) *dateTimeFormat {
	if f.dateStyle != "" {
		return f
	}
	full := *f
	full.widths = maps.Clone(f.widths)
	for _, field := range rangeFields[either(f.asks("weekday", "year", "month", "day"), differs, 0):3] {
		full.widths[field] = cmp.Or(f.widths[field], "numeric")
	}
	full.chooseLayouts()
	full.time = either(f.timeStyle == "", full.time, f.time)
	return &full
}

func (f *dateTimeFormat) bothInFull(start, end time.Time) parts {
	pattern := strings.Replace(f.date.AcrossDays, "{0}", f.time.AcrossDays, 1)
	return slices.Concat(f.fill(pattern, start, start).from(fromStart), f.literal(f.data().Dates().RangeSign).from(shared), f.fill(pattern, end, end).from(fromEnd))
}
