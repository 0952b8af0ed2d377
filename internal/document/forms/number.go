package forms

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja/ftoa"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
)

const millisecondsInDay = 24 * 60 * 60 * 1000

func isDateLike(controlType string) bool {
	switch controlType {
	case "date", "month", "week", "time", "datetime-local":
		return true
	}
	return false
}

// IsNumeric reports whether n is an input whose value stands for a number, a date or a time.
func IsNumeric(n *dom.Node) bool {
	t := Type(n)
	return t == "number" || t == "range" || isDateLike(t)
}

// ParseFloat parses one of HTML's valid floating-point numbers.
func ParseFloat(text string) (float64, bool) {
	if strings.Trim(text, "0123456789+-.eE") != "" || strings.HasPrefix(text, "+") || strings.HasSuffix(text, ".") {
		return 0, false
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil
}

// FormatFloat writes a number as JavaScript does.
func FormatFloat(f float64) string { return string(ftoa.FToStr(f, ftoa.ModeStandard, 0, nil)) }

// parse gives the number that text stands for in an input of some type.
func parse(controlType, text string) (float64, bool) {
	switch controlType {
	case "date":
		t, ok := parseTime(text, time.DateOnly)
		return float64(t.UnixMilli()), ok
	case "month":
		t, ok := parseTime(text, "2006-01")
		return float64((t.Year()-1970)*12 + int(t.Month()) - 1), ok
	case "time":
		t, ok := parseTime("1970-01-01 "+text, "2006-01-02 15:04", time.DateTime)
		return float64(t.UnixMilli()), ok && text[2] == ':'
	case "datetime-local":
		t, ok := parseTime(strings.Replace(text, "T", " ", 1), "2006-01-02 15:04", time.DateTime)
		return float64(t.UnixMilli()), ok
	case "week":
		var year, week int
		_, err := fmt.Sscanf(text, "%4d-W%2d", &year, &week)
		t := time.Date(year, time.January, 4+7*(week-1), 0, 0, 0, 0, time.UTC) // the 4th is always in week 1
		monday := float64(t.AddDate(0, 0, -(int(t.Weekday())+6)%7).UnixMilli())
		return monday, err == nil && format(controlType, monday) == text
	}
	return ParseFloat(text)
}

func parseTime(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func format(controlType string, number float64) string {
	t, clock := time.UnixMilli(int64(number)).UTC(), "15:04"
	if t.Nanosecond() != 0 {
		clock += ":05.000"
	} else if t.Second() != 0 {
		clock += ":05"
	}
	switch controlType {
	case "date":
		return t.Format(time.DateOnly)
	case "month":
		return time.Date(1970, time.Month(number+1), 1, 0, 0, 0, 0, time.UTC).Format("2006-01")
	case "week":
		year, week := t.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	case "time":
		return t.Format(clock)
	case "datetime-local":
		return t.Format("2006-01-02T" + clock)
	}
	return FormatFloat(number)
}

// Number returns a numeric input's value as a number, or NaN.
func Number(n *dom.Node) float64 {
	if number, ok := parse(Type(n), Value(n)); ok && IsNumeric(n) {
		return number
	}
	return math.NaN()
}

// SetNumber sets a numeric input's value. NaN empties it.
func SetNumber(n *dom.Node, number float64) {
	if math.IsNaN(number) {
		SetValue(n, "")
	} else {
		SetValue(n, format(Type(n), number))
	}
}

// A Range is the values that a numeric input allows.
type Range struct {
	Min, Max float64
	// Step is 0 if any value will do. Steps count from Base.
	Step, Base float64
}

// RangeOf reads a numeric input's min, max and step attributes.
func RangeOf(n *dom.Node) Range {
	t := Type(n)
	attribute := func(name string, absent float64) float64 {
		if number, ok := parse(t, n.Attr(name)); ok {
			return number
		}
		return absent
	}
	r := Range{Min: attribute("min", math.Inf(-1)), Max: attribute("max", math.Inf(1)), Base: attribute("min", attribute("value", 0))}
	step, scale := 1.0, 1.0
	switch t {
	case "range":
		r.Min = attribute("min", 0)
		r.Max = max(r.Min, attribute("max", 100))
	case "date":
		scale = millisecondsInDay
	case "week":
		scale, r.Base = 7*millisecondsInDay, attribute("min", attribute("value", -3*millisecondsInDay))
	case "time", "datetime-local":
		step, scale = 60, 1000
	}
	if given, ok := ParseFloat(n.Attr("step")); ok && given > 0 {
		step = given
	}
	if webtext.Lower(n.Attr("step")) != "any" {
		r.Step = step * scale
	}
	return r
}

// steps says how many steps from the base a number is, without binary noise.
func (r Range) steps(number float64) float64 { return tidy((number - r.Base) / r.Step) }

// at returns the allowed value that is nearest to a whole number of steps.
func (r Range) at(steps float64) float64 {
	steps = max(min(steps, math.Floor(r.steps(r.Max))), math.Ceil(r.steps(r.Min)))
	return tidy(r.Base + steps*r.Step)
}

// tidy rounds to 15 digits, so that 0.1 + 0.2 is 0.3, as in decimal arithmetic.
func tidy(f float64) float64 {
	f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'g', 15, 64), 64)
	return f
}

func sanitizeRange(n *dom.Node, value string) string {
	r := RangeOf(n)
	number, ok := ParseFloat(value)
	if !ok {
		number = (r.Min + r.Max) / 2
	}
	if r.Step != 0 {
		number = r.at(math.Floor(r.steps(number) + 0.5))
	}
	return FormatFloat(max(r.Min, min(number, r.Max)))
}

// Stepped returns a numeric input's value, count steps up or down, as text.
// It reports false if there is nowhere to go.
//
// https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup
func Stepped(n *dom.Node, count int) (string, bool) {
	r, before := RangeOf(n), Number(n)
	if r.Step == 0 {
		r.Step = 1
	}
	from := before
	if math.IsNaN(from) {
		from = 0
	}
	steps := math.Floor(r.steps(from))
	if count < 0 {
		steps = math.Ceil(r.steps(from))
	}
	after := r.at(steps + float64(count))
	backwards := count > 0 && after < before || count < 0 && after > before
	return format(Type(n), after), r.Min <= r.Max && after != before && !backwards
}
