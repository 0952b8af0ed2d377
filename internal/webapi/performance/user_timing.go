package performance

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://w3c.github.io/user-timing/#extensions-performance-interface
func describeUserTiming(m idl.Members[*Timeline]) {
	m.Method("mark", 1, func(t *Timeline, c idl.Call) idl.Value {
		e := t.newMark(c)
		t.marks[e.name] = e.start
		return t.record(e)
	})
	m.Method("measure", 1, func(t *Timeline, c idl.Call) idl.Value { return t.record(t.newMeasure(c)) })
	m.Action("clearMarks", 0, func(t *Timeline, c idl.Call) { t.clear("mark", c.Arg(0)) })
	m.Action("clearMeasures", 0, func(t *Timeline, c idl.Call) { t.clear("measure", c.Arg(0)) })
}

func (t *Timeline) record(e *entry) idl.Value {
	t.entries = append(t.entries, e)
	t.announce(e)
	return t.realm.Wrap(e.class, e)
}

func (t *Timeline) clear(kind string, which idl.Input) {
	name := which.String()
	t.entries = slices.DeleteFunc(t.entries, func(e *entry) bool {
		cleared := e.kind == kind && (which.Missing() || e.name == name)
		if cleared && kind == "mark" {
			delete(t.marks, e.name)
		}
		return cleared
	})
}

func (t *Timeline) describeMark(i *idl.Interface) {
	idl.On[*entry](i).Constructor(1, t.newMark)
	describeDetail(i)
}

func describeDetail(i *idl.Interface) {
	idl.On[*entry](i).Attribute("detail", func(e *entry) idl.Value { return e.detail }, nil)
}

// https://w3c.github.io/user-timing/#the-performancemark-constructor
func (t *Timeline) newMark(c idl.Call) *entry {
	e, options := &entry{class: "PerformanceMark", kind: "mark", name: c.Arg(0).String()}, c.Arg(1).Dict()
	if t.isMilestone(e.name) {
		panic(c.Exception("SyntaxError", "'"+e.name+"' is part of the PerformanceTiming interface, and cannot be used as a mark name."))
	}
	e.detail = copyOf(c, options.Get("detail"))
	if start := options.Get("startTime"); start.Missing() {
		e.start = t.now()
	} else {
		e.start = timestamp(start)
	}
	return e
}

func timestamp(in idl.Input) float64 {
	value := in.Float()
	if value < 0 {
		panic(in.TypeError("A timestamp cannot be negative."))
	}
	return value
}

func copyOf(c idl.Call, detail idl.Input) idl.Value {
	if detail.Nullish() {
		return nil
	}
	data, err := clone.Write(c.Engine, detail.Value, nil, clone.Hooks{})
	if err != nil {
		panic(c.Exception("DataCloneError", err.Error()))
	}
	value, _ := data.Read(c.Engine, clone.Hooks{})
	return value
}

// https://w3c.github.io/user-timing/#measure-method
func (t *Timeline) newMeasure(c idl.Call) *entry {
	e := &entry{class: "PerformanceMeasure", kind: "measure", name: c.Arg(0).String()}
	var options idl.Dict
	if c.Arg(1).Object() != nil {
		options = c.Arg(1).Dict()
	}
	detail, duration, end, start := options.Get("detail"), options.Get("duration"), options.Get("end"), options.Get("start")
	switch {
	case detail.Missing() && duration.Missing() && end.Missing() && start.Missing():
	case !c.Arg(2).Missing(), start.Missing() && end.Missing(), !start.Missing() && !end.Missing() && !duration.Missing():
		panic(c.TypeError("The options must give a start or an end, at most two of start, end and duration, and no end mark."))
	}
	if !c.Arg(2).Missing() {
		end = c.Input(c.String(c.Arg(2).String()))
	}
	if c.Arg(1).Object() == nil && !c.Arg(1).Nullish() {
		start = c.Input(c.String(c.Arg(1).String()))
	}
	e.detail = copyOf(c, detail)
	if !start.Missing() {
		e.start = t.timeOf(c, start)
	}
	switch {
	case !duration.Missing():
		if e.duration = timestamp(duration); start.Missing() {
			e.start = t.timeOf(c, end) - e.duration
		}
	case !end.Missing():
		e.duration = t.timeOf(c, end) - e.start
	default:
		e.duration = t.now() - e.start
	}
	return e
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
func (t *Timeline) timeOf(c idl.Call, mark idl.Input) float64 {
	if goja.IsNumber(mark.Value) {
		return timestamp(mark)
	}
	name := mark.String()
	if t.isMilestone(name) {
		at, reached := t.milestone(name)
		if !reached {
			panic(c.Exception("InvalidAccessError", "'"+name+"' has not happened."))
		}
		return at
	}
	at, ok := t.marks[name]
	if !ok {
		panic(c.Exception("SyntaxError", "The mark '"+name+"' does not exist."))
	}
	return at
}
