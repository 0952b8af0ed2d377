package events

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// An Event is the Go side of an event of any class.
type Event struct {
	dom.Event
	idl.Wrapper

	class         string
	fields        Fields
	time          time.Duration
	uninitialized bool // made by createEvent, and waiting for initEvent
	asArgument    [1]idl.Value
}

func (ev *Events) newEvent(class string) *Event {
	e := &Event{class: cmp.Or(class, "Event"), time: ev.Realm.Clock.Now()}
	e.Data = e
	return e
}

// Fields returns the attributes that were given values. The caller must not change them.
func (e *Event) Fields() Fields { return e.fields }

func (e *Event) set(name string, value idl.Value) {
	if e.fields == nil {
		e.fields = Fields{}
	}
	e.fields[name] = value
}

func (e *Event) number(name string) float64 {
	if v := e.fields[name]; v != nil {
		return v.ToFloat()
	}
	return 0
}

func (e *Event) isMouse() bool {
	switch e.class {
	case "MouseEvent", "PointerEvent", "WheelEvent", "DragEvent":
		return true
	}
	return false
}

// https://dom.spec.whatwg.org/#interface-event
func describeEvent(ev *Events, m idl.Members[*Event]) {
	r := ev.Realm
	for phase, name := range []string{"NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"} {
		m.Constant(name, phase)
	}
	target := func(e *Event) idl.Value { return ev.wrapTarget(e.Target()) }
	m.Unforgeable("isTrusted", func(e *Event) idl.Value { return r.Bool(e.Trusted) })
	m.String("type", func(e *Event) string { return e.Type }, nil)
	m.Attribute("target", target, nil)
	m.Attribute("currentTarget", func(e *Event) idl.Value { return ev.wrapTarget(e.CurrentTarget()) }, nil)
	m.Int("eventPhase", func(e *Event) int { return int(e.Phase()) }, nil)
	m.Bool("bubbles", func(e *Event) bool { return e.Bubbles }, nil)
	m.Bool("cancelable", func(e *Event) bool { return e.Cancelable }, nil)
	m.Bool("defaultPrevented", (*Event).DefaultPrevented, nil)
	m.Bool("composed", func(e *Event) bool { return e.Composed }, nil)
	m.Attribute("timeStamp", func(e *Event) idl.Value { return r.Timestamp(e.time) }, nil)
	m.Method("composedPath", 0, func(e *Event, _ idl.Call) idl.Value { return idl.Array(r, e.ComposedPath(), ev.wrapTarget) })
	m.Action("preventDefault", 0, func(e *Event, _ idl.Call) { e.PreventDefault() })
	m.Action("stopPropagation", 0, func(e *Event, _ idl.Call) { e.StopPropagation() })
	m.Action("stopImmediatePropagation", 0, func(e *Event, _ idl.Call) { e.StopImmediatePropagation() })

	// Older names for the same things.
	m.Attribute("srcElement", target, nil)
	m.Bool("returnValue", func(e *Event) bool { return !e.DefaultPrevented() }, func(e *Event, proceed bool) {
		if !proceed {
			e.PreventDefault()
		}
	})
	m.Bool("cancelBubble", (*Event).PropagationStopped, func(e *Event, stop bool) {
		if stop {
			e.StopPropagation()
		}
	})
}
