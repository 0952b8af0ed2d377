// Package cldr holds the words and patterns of English and Simplified Chinese, from version 48 of the
// Unicode Common Locale Data Repository (© Unicode, Inc., under the Unicode License v3).
//
// golang.org/x/text has older data, and no way to reach most of these. generate.mjs writes the files.
// Each is read when it is first needed.
package cldr

import (
	"embed"
	"encoding/json"
	"sync"
)

//go:embed *.json
var files embed.FS

// parsed caches the files, which never change, for every engine.
var parsed sync.Map

func load[T any](name string) *T {
	if data, ok := parsed.Load(name); ok {
		return data.(*T)
	}
	data := new(T)
	text, err := files.ReadFile(name + ".json")
	if err == nil {
		err = json.Unmarshal(text, data)
	}
	if err != nil {
		panic(err)
	}
	parsed.Store(name, data)
	return data
}

// A Language is "en" or "zh".
type Language string

// A Plural is a text for one, and a text for any other number.
type Plural [2]string

// Numbers is what a number is written with. In a pattern, {0} stands for the number.
type Numbers struct {
	Currencies map[string]Currency
	// CurrencyGap goes between a number and a currency's name, and RangeSign between two numbers.
	CurrencyGap, RangeSign string
	// Compact has, by width, a short form for each count of digits before the point, less one.
	Compact map[string][]struct {
		Power  int
		Suffix string
	}
	// Units has, by width, the pattern of each unit, and how to divide another by it.
	Units map[string]struct {
		Patterns map[string]Plural
		Per      map[string]string
	}
}

// A Currency is its usual count of digits after the point, its symbols and its name.
type Currency struct {
	Digits         int
	Symbol, Narrow string
	Names          Plural
}

// Numbers returns the language's data for numbers.
func (l Language) Numbers() *Numbers { return load[Numbers]("numbers." + string(l)) }

// Phrases is the data for relative times and lists.
type Phrases struct {
	// Relative goes by width, then by unit. Words are such as "yesterday".
	Relative map[string]map[string]struct {
		Past, Future Plural
		Words        map[int]string
	}
	// Lists has, by type and width, what joins a pair, the early items of a longer list, and its last.
	Lists map[string]map[string][3]string
}

// Phrases returns the language's data for relative times and lists.
func (l Language) Phrases() *Phrases { return load[Phrases]("phrases." + string(l)) }

// Names returns the names of one type of thing, such as "region": by width, then by code.
// The short and narrow ones are there only if they differ from the long.
func (l Language) Names(kind string) map[string]map[string]string {
	return (*load[map[string]map[string]map[string]string]("names." + string(l)))[kind]
}

// Dates is what a date is written with. A pattern has fields such as {month:long}. With no width,
// the options give it. In a range, a field ends in < for the start's and > for the end's.
type Dates struct {
	// Words goes by field, then by width. Of dayPeriod there is one for each hour, and then noon.
	Words     map[string]map[string][]string
	RangeSign string
	// Dates and Times have a layout for each combination of options, in generate.mjs's order.
	Dates, Times Layouts
	DateStyles   map[string]Layout
	TimeStyles   map[string][2]Layout // of 12 hours, and of 24
}

// A Layout is the patterns for some fields of a date, or of a time.
type Layout struct {
	Pattern string
	// Ranges are for ends that differ in year, month or day; or else in half of the day, hour or minute.
	Ranges [3]string
	// WithTime is a date with {0} for a time, and WithTimes for a range of times.
	WithTime, WithTimes string
	// AcrossDays is a time, or a date with {0} for one, at one end of a range that has to give both in full.
	AcrossDays string
}

// Layouts is a list in which many are the same.
type Layouts struct {
	Rows  []Layout
	Index []int
}

// At returns the layout at a position.
func (l Layouts) At(i int) Layout { return l.Rows[l.Index[i]] }

// Dates returns the language's data for dates.
func (l Language) Dates() *Dates { return load[Dates]("dates." + string(l)) }

// ZoneNames returns a zone's short, long, short generic and long generic names, at an offset such
// as "GMT+08:00". Where it has none, the name is empty.
func (l Language) ZoneNames(zone, offset string) [4]string {
	return (*load[map[string]map[string][4]string]("zoneNames." + string(l)))[zone][offset]
}

// Zones maps each identifier of a time zone to its canonical one.
func Zones() map[string]string { return *load[map[string]string]("zones") }
