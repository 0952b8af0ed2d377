package performance

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
type observer struct {
	idl.Wrapper
	callback idl.Value
	kinds    []string
	style    string // the option that observe was first given: "entryTypes" or "type"
	buffer   []*entry
}

const (
	longTask     = 50 * time.Millisecond
	maxLongTasks = 200 // that are kept for an observer that comes later
)

// ReportIfLong is called at the end of each task, with the time at which it began.
//
// https://w3c.github.io/longtasks/#report-long-tasks
func (t *Timeline) ReportIfLong(start time.Duration) {
	duration := t.realm.Clock.Now() - start
	if duration <= longTask || !t.inWindow() {
		return
	}
	e := &entry{
		class: "PerformanceLongTaskTiming", kind: "longtask", name: "self",
		start: t.milliseconds(start), duration: float64(duration.Milliseconds()),
	}
	if len(t.longTasks) < maxLongTasks {
		t.longTasks = append(t.longTasks, e)
	}
	t.announce(e)
}

// ReportCall tells observers of a call that Node's timerify has timed.
func (t *Timeline) ReportCall(name string, start, duration float64, args idl.Value) {
	t.announce(&entry{class: "PerformanceMeasure", kind: "function", name: name, start: start, duration: duration, detail: args})
}

func (t *Timeline) supportedKinds() []string {
	if t.inWindow() {
		return []string{"longtask", "mark", "measure"}
	}
	return []string{"mark", "measure"}
}

// https://w3c.github.io/performance-timeline/#queue-a-performanceentry
func (t *Timeline) announce(e *entry) {
	for _, o := range t.observers {
		if slices.Contains(o.kinds, e.kind) {
			t.give(o, e)
		}
	}
}

func (t *Timeline) give(o *observer, e *entry) {
	o.buffer = append(o.buffer, e)
	if t.queued {
		return
	}
	t.queued = true
	t.realm.QueueTask(trace.DOMManipulation, "PerformanceObserver", func() {
		t.queued = false
		for _, o := range slices.Clone(t.observers) {
			if entries := o.take(); len(entries) > 0 {
				r := t.realm
				r.Callback("PerformanceObserver", o.callback, o.Object(),
					r.Wrap("PerformanceObserverEntryList", entries), o.Object(), r.Record())
			}
		}
	})
}

func (o *observer) take() (entries []*entry) {
	entries, o.buffer = o.buffer, nil
	return entries
}

func (t *Timeline) describeObserver(i *idl.Interface) {
	r, m := t.realm, idl.On[*observer](i)
	m.Constructor(1, func(c idl.Call) *observer { return &observer{callback: c.Arg(0).Function()} })
	i.Static().Value("supportedEntryTypes", func() idl.Value { return idl.FrozenArray(r, t.supportedKinds(), r.String) })
	m.Action("observe", 0, t.observe)
	m.Method("takeRecords", 0, func(o *observer, _ idl.Call) idl.Value { return entryArray(r, o.take()) })
	m.Action("disconnect", 0, func(o *observer, _ idl.Call) {
		o.kinds, o.buffer = nil, nil
		t.observers = slices.DeleteFunc(t.observers, func(other *observer) bool { return other == o })
	})
}

func (t *Timeline) observe(o *observer, c idl.Call) {
	options := c.Arg(0).Dict()
	buffered, several, one := options.Get("buffered").Bool(), options.Get("entryTypes"), options.Get("type")
	if several.Missing() == one.Missing() {
		panic(c.TypeError("An observe() call must include either entryTypes or type."))
	}
	style := "type"
	if one.Missing() {
		style = "entryTypes"
	}
	if o.style = cmp.Or(o.style, style); o.style != style {
		panic(c.Exception("InvalidModificationError", "This observer has already been given "+o.style+"."))
	}
	if !slices.Contains(t.observers, o) {
		t.observers = append(t.observers, o)
	}
	if one.Missing() {
		o.kinds = idl.Sequence(several, idl.Input.String)
		return
	}
	kind := one.String()
	o.kinds = append(o.kinds, kind)
	for _, e := range slices.Concat(t.entries, t.longTasks) {
		if buffered && e.kind == kind {
			t.give(o, e)
		}
	}
}
