// Package performance binds the performance global, its timeline and PerformanceObserver.
package performance

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A Timeline is one realm's performance object.
//
// https://w3c.github.io/performance-timeline/
type Timeline struct {
	events.Target
	realm *idl.Realm

	entries    []*entry
	longTasks  []*entry           // which only observers can see
	marks      map[string]float64 // the time of the latest mark of each name
	milestones map[string]float64
	observers  []*observer
	queued     bool // the observers' task
}

// Install defines the performance global. In a window, it also has the old timing and navigation.
func Install(r *idl.Realm) *Timeline {
	t := &Timeline{realm: r, marks: map[string]float64{}, milestones: map[string]float64{}}
	r.Define("Performance", "EventTarget", t.describe)
	r.Define("PerformanceEntry", "", describeEntry)
	r.Define("PerformanceMark", "PerformanceEntry", t.describeMark)
	r.Define("PerformanceMeasure", "PerformanceEntry", describeDetail)
	r.Define("PerformanceObserver", "", t.describeObserver)
	r.Define("PerformanceObserverEntryList", "", func(i *idl.Interface) {
		describeQueries(idl.On[[]*entry](i), func(entries []*entry) []*entry { return entries })
	})
	if t.inWindow() {
		r.Define("PerformanceLongTaskTiming", "PerformanceEntry", nil)
		r.Extend(t.describeNavigationTiming, "Performance")
	}
	r.Global.Replaceable("performance", func() idl.Value { return r.Wrap("Performance", t) })
	return t
}

func (t *Timeline) inWindow() bool { return t.realm.Defines("Window") }

func (t *Timeline) milliseconds(reading time.Duration) float64 {
	return t.realm.Timestamp(reading).ToFloat()
}

func (t *Timeline) now() float64 { return t.milliseconds(t.realm.Engine.ReadClock()) }

func (t *Timeline) origin() float64 {
	return float64(clock.Epoch().Add(t.realm.TimeOrigin).UnixMicro()) / 1000
}

// https://w3c.github.io/hr-time/#sec-performance
func (t *Timeline) describe(i *idl.Interface) {
	m := idl.On[*Timeline](i)
	// Departure: the time is exact, where Chromium rounds it and adds jitter.
	m.Method("now", 0, func(t *Timeline, c idl.Call) idl.Value { return c.Timestamp(c.Engine.ReadClock()) })
	m.Float("timeOrigin", (*Timeline).origin, nil)
	if t.inWindow() {
		toJSON(m, "timeOrigin", "timing", "navigation")
	} else {
		toJSON(m, "timeOrigin")
	}
	describeQueries(m, func(t *Timeline) []*entry { return t.entries })
	describeUserTiming(m)
}

// toJSON defines the method that copies the named attributes to a plain object.
func toJSON[T any](m idl.Members[T], names ...string) {
	m.Method("toJSON", 0, func(_ T, c idl.Call) idl.Value {
		var fields []idl.Field
		for _, name := range names {
			if value := c.Input(c.This).Dict().Get(name); !value.Missing() {
				fields = append(fields, idl.Field{Name: name, Value: value.Value})
			}
		}
		return c.Record(fields...)
	})
}

// https://w3c.github.io/performance-timeline/#the-performanceentry-interface
type entry struct {
	idl.Wrapper
	class, kind, name string
	start, duration   float64
	detail            idl.Value
}

func describeEntry(i *idl.Interface) {
	m := idl.On[*entry](i)
	m.String("name", func(e *entry) string { return e.name }, nil)
	m.String("entryType", func(e *entry) string { return e.kind }, nil)
	m.Float("startTime", func(e *entry) float64 { return e.start }, nil)
	m.Float("duration", func(e *entry) float64 { return e.duration }, nil)
	toJSON(m, "name", "entryType", "startTime", "duration")
}

func describeQueries[T any](m idl.Members[T], entriesOf func(T) []*entry) {
	query := func(name string, argc int, filter func(idl.Call) func(*entry) bool) {
		m.Method(name, argc, func(self T, c idl.Call) idl.Value {
			wanted := filter(c)
			found := slices.DeleteFunc(slices.Clone(entriesOf(self)), func(e *entry) bool { return !wanted(e) })
			slices.SortStableFunc(found, func(a, b *entry) int { return cmp.Compare(a.start, b.start) })
			return entryArray(c.Realm, found)
		})
	}
	query("getEntries", 0, func(idl.Call) func(*entry) bool { return func(*entry) bool { return true } })
	query("getEntriesByType", 1, func(c idl.Call) func(*entry) bool {
		kind := c.Arg(0).String()
		return func(e *entry) bool { return e.kind == kind }
	})
	query("getEntriesByName", 1, func(c idl.Call) func(*entry) bool {
		name, anyKind, kind := c.Arg(0).String(), c.Arg(1).Missing(), c.Arg(1).String()
		return func(e *entry) bool { return e.name == name && (anyKind || e.kind == kind) }
	})
}

func entryArray(r *idl.Realm, entries []*entry) idl.Value {
	return idl.Array(r, entries, func(e *entry) idl.Value { return r.Wrap(e.class, e) })
}
