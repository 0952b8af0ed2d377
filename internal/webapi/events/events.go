// Package events binds EventTarget, Event and its subclasses, the on… handlers
// and AbortSignal, and lets the rest of the browser fire events.
package events

import (
	"image"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// Events fires the events of one realm. Its function fields may be nil.
type Events struct {
	Realm *idl.Realm
	// Global is the window, or a worker's global scope.
	Global *Target

	// Activation returns what a node does when the click e reaches it, or nil.
	Activation func(n *dom.Node, e *Event) *dom.Activation
	// URLOf returns the URL of a script's file, for error events.
	URLOf func(file string) string
	// ScrollOffset returns how far the viewport is scrolled.
	ScrollOffset func() (x, y float64)
	// PaddingOrigin returns the corner of an element's padding box, in the viewport.
	PaddingOrigin func(*dom.Node) (x, y float64)
	// LastBox returns where an element was when last laid out, for the trace. It must not run layout.
	LastBox func(*dom.Node) image.Rectangle

	document       *dom.Document
	listened       map[string]bool // each type that a script has ever listened for
	current        *Event          // window.event
	reportingError bool
	attributeFiles int
}

// A Target is embedded in the Go side of each interface, other than Node, that inherits from EventTarget.
type Target struct {
	dom.EventTarget
	idl.Wrapper
}

// Install defines the interfaces. Unless global is "", it also defines the one
// of that name, and makes the global object an instance of it.
func Install(r *idl.Realm, global string) *Events {
	ev := &Events{Realm: r, Global: new(Target), listened: map[string]bool{}}
	r.Define("EventTarget", "", ev.describeEventTarget)
	r.Define("AbortSignal", "EventTarget", ev.describeAbortSignal)
	r.Define("AbortController", "", ev.describeAbortController)
	ev.defineClasses(commonClasses)
	if global == "" {
		return ev
	}
	r.Define(global, "EventTarget", nil)
	r.BindGlobal(global, ev.Global)
	ev.GlobalHandlers("error", "unhandledrejection", "rejectionhandled", "message", "messageerror")
	return ev
}

// Listened reports whether a script has ever listened for any of these types of event, on any target.
func (ev *Events) Listened(types ...string) bool {
	return slices.ContainsFunc(types, func(eventType string) bool {
		prefixed := dom.PrefixedType(eventType)
		return ev.listened[eventType] || prefixed != "" && ev.listened[prefixed]
	})
}

// Fields gives values to an event's own attributes, such as a MessageEvent's
// data. Those left out have their defaults.
type Fields map[string]idl.Value

// Init describes an event that the browser fires.
type Init struct {
	// Class is the event's interface; "" means Event.
	Class                         string
	Type                          string
	Bubbles, Cancelable, Composed bool
	RelatedTarget                 *dom.Node
	Fields                        Fields

	// ShownTarget and Barrier are as in [dom.DispatchOptions].
	ShownTarget, Barrier *dom.Node
	// Untrusted marks an event that a script asked for, as el.click() does.
	Untrusted bool
}

// Fire fires a plain event that neither bubbles nor can be canceled.
func (ev *Events) Fire(target dom.Target, eventType string) {
	ev.Dispatch(target, Init{Type: eventType})
}

// Dispatch fires an event, and returns false if a listener canceled it.
//
// https://dom.spec.whatwg.org/#concept-event-fire
func (ev *Events) Dispatch(target dom.Target, init Init) bool {
	e := ev.newEvent(init.Class)
	e.Type, e.Bubbles, e.Cancelable, e.Composed = init.Type, init.Bubbles, init.Cancelable, init.Composed
	e.Trusted, e.RelatedTarget, e.fields = !init.Untrusted, nodeOrNil(init.RelatedTarget), init.Fields
	return ev.dispatch(target, e, dom.DispatchOptions{ShownTarget: nodeOrNil(init.ShownTarget), Barrier: nodeOrNil(init.Barrier)})
}

func nodeOrNil(n *dom.Node) dom.Target {
	if n == nil {
		return nil
	}
	return n
}

// dispatchWork is about how many statements run in the real time of one dispatch.
const dispatchWork = 8

func (ev *Events) dispatch(target dom.Target, e *Event, opts dom.DispatchOptions) bool {
	r := ev.Realm
	if e.Type == "click" && e.isMouse() && ev.Activation != nil {
		opts.Activation = func(t dom.Target) *dom.Activation {
			if n, ok := t.(*dom.Node); ok {
				return ev.Activation(n, e)
			}
			return nil
		}
	}
	r.Clock.Spend(clock.CostDispatch)
	r.Engine.Work(dispatchWork)
	if r.Tracer.On() {
		return ev.dispatchTraced(target, e, opts)
	}
	return dom.Dispatch(target, &e.Event, opts)
}

// One move of the mouse fires dozens of events, so the trace leaves out those
// that nobody hears, unless they are clicks or come from a script.
func (ev *Events) dispatchTraced(target dom.Target, e *Event, opts dom.DispatchOptions) bool {
	r, traced := ev.Realm, false
	opts.Started = func(*dom.Event) {
		path := e.ComposedPath()
		if traced = !e.Trusted || e.Type == "click" || heard(path, e.Type); !traced {
			return
		}
		route := trace.Route{Path: make([]trace.Target, len(path)), Bubbles: e.Bubbles, Trusted: e.Trusted}
		for i, t := range path {
			route.Path[i] = ev.traceTarget(t)
		}
		r.Engine.Sync()
		r.Tracer.Start(trace.Event{Work: trace.Dispatch, Via: e.Type, Detail: route})
	}
	notCanceled := dom.Dispatch(target, &e.Event, opts)
	if traced {
		r.Tracer.End()
	}
	return notCanceled
}

func heard(path []dom.Target, eventType string) bool {
	for _, t := range path {
		for range t.EventListeners(eventType) {
			return true
		}
	}
	prefixed := dom.PrefixedType(eventType)
	return prefixed != "" && heard(path, prefixed)
}

func (ev *Events) traceTarget(t dom.Target) trace.Target {
	n, isNode := t.(*dom.Node)
	switch {
	case isNode && n.IsElement() && ev.LastBox != nil:
		return trace.Target{Node: trace.NodeID(n.Serial()), Label: n.String(), Box: ev.LastBox(n)}
	case isNode && n.Type() == dom.DocumentNode:
		return trace.Target{Node: trace.NodeID(n.Serial()), Label: "document"}
	case isNode:
		return trace.Target{Node: trace.NodeID(n.Serial()), Label: n.String()}
	case t == ev.Global && ev.document != nil:
		return trace.Target{Label: "window"}
	}
	return trace.Target{Label: ev.Realm.InterfaceOf(ev.wrapTarget(t))}
}

func (ev *Events) wrapTarget(t dom.Target) idl.Value {
	switch t := t.(type) {
	case *dom.Node:
		return ev.Realm.Node(t)
	case interface{ Object() *idl.Object }:
		return idl.OrNull(t.Object())
	}
	return idl.Null()
}

// ReportError fires the global error event, and reports whether a listener
// handled it. An exception in such a listener fires no second event.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (ev *Events) ReportError(err *js.Error) (handled bool) {
	if ev.reportingError {
		return false
	}
	ev.reportingError = true
	defer func() { ev.reportingError = false }()
	r, url := ev.Realm, err.Pos.File
	if ev.URLOf != nil && url != "" {
		url = ev.URLOf(url)
	}
	return !ev.Dispatch(ev.Global, Init{Class: "ErrorEvent", Type: "error", Cancelable: true, Fields: Fields{
		"message": r.String("Uncaught " + err.Message()), "error": err.Value,
		"filename": r.String(url), "lineno": r.Int(int(err.Pos.Line)), "colno": r.Int(int(err.Pos.Column)),
	}})
}
