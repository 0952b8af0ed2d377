package events

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// https://dom.spec.whatwg.org/#interface-eventtarget
func (ev *Events) describeEventTarget(i *idl.Interface) {
	m := idl.On[dom.Target](i)
	m.Constructor(0, func(idl.Call) dom.Target { return new(Target) })
	m.Action("addEventListener", 2, ev.addEventListener)
	m.Action("removeEventListener", 2, ev.removeEventListener)
	m.Method("dispatchEvent", 1, ev.dispatchEvent)
}

// A scriptListener is a listener that a script added: a function, or an object with handleEvent.
type scriptListener struct {
	dom.Listener
	events   *Events
	callback *idl.Object
	function goja.Callable // nil if callback is not one
	bare     bool          // it gets a message's data in place of the event, as one from Node's on does
}

func (ev *Events) addEventListener(target dom.Target, c idl.Call) {
	l := &scriptListener{events: ev}
	l.Type, l.callback, l.Handler = c.Arg(0).String(), callbackArgument(c), l
	l.Capture, l.Passive = captureOption(c.Arg(2)), ev.passiveByDefault(target, l.Type)
	var signal *Signal
	if c.Arg(2).Object() != nil {
		options := c.Arg(2).Dict()
		l.Once, l.Passive = options.Get("once").Bool(), options.Get("passive").BoolOr(l.Passive)
		if given := options.Get("signal"); !given.Missing() {
			signal = asSignal(given)
		}
	}
	if l.callback == nil || signal.Aborted() || dom.FindListener(target, l.Type, l.callback, l.Capture) != nil {
		return
	}
	l.Key = l.callback
	l.function, _ = goja.AssertFunction(l.callback)
	ev.listened[l.Type] = true
	target.AddEventListener(&l.Listener)
	signal.OnAbort(func() { target.RemoveEventListener(&l.Listener) })
}

func (ev *Events) removeEventListener(target dom.Target, c idl.Call) {
	if l := dom.FindListener(target, c.Arg(0).String(), callbackArgument(c), captureOption(c.Arg(2))); l != nil {
		target.RemoveEventListener(l)
	}
}

func callbackArgument(c idl.Call) *idl.Object {
	callback := c.Arg(1)
	if callback.Object() == nil && !callback.Nullish() {
		panic(c.TypeError("parameter 2 is not of type 'Object'."))
	}
	return callback.Object()
}

func captureOption(options idl.Input) bool {
	if options.Object() != nil {
		return options.Dict().Get("capture").Bool()
	}
	return options.Bool()
}

// Listeners for the whole page may not hold up scrolling unless they ask to.
//
// https://dom.spec.whatwg.org/#default-passive-value
func (ev *Events) passiveByDefault(target dom.Target, eventType string) bool {
	switch eventType {
	case "touchstart", "touchmove", "wheel", "mousewheel":
	default:
		return false
	}
	if n, ok := target.(*dom.Node); ok {
		doc := n.Document()
		return n == doc.Node || n == doc.DocumentElement() || n == doc.Body()
	}
	return target == ev.Global
}

func (ev *Events) dispatchEvent(target dom.Target, c idl.Call) idl.Value {
	e := idl.As[*Event](c.Arg(0), "Event")
	switch {
	case e.Dispatching():
		panic(c.Exception("InvalidStateError", "The event is already being dispatched."))
	case e.uninitialized:
		panic(c.Exception("InvalidStateError", "The event provided is uninitialized."))
	}
	e.Trusted = false
	return c.Bool(ev.dispatch(target, e, dom.DispatchOptions{}))
}

// HandleEvent calls the script.
func (l *scriptListener) HandleEvent(event *dom.Event) {
	ev, e := l.events, event.Data.(*Event)
	engine := ev.Realm.Engine
	ev.runListener(e, l.callback, func() (err *js.Error) {
		args := ev.arguments(e)
		if l.bare && e.class == "MessageEvent" {
			args = []idl.Value{args[0].(*idl.Object).Get("data")}
		}
		if l.function != nil {
			_, err = engine.CallPrepared(l.function, ev.wrapTarget(e.CurrentTarget()), args...)
			return err
		}
		return engine.Try(func() {
			method := l.callback.Get("handleEvent")
			if !js.IsFunction(method) {
				panic(ev.Realm.TypeError("The listener's handleEvent is not a function"))
			}
			engine.Invoke(method, l.callback, args...)
		})
	})
}

// runListener runs call as a listener of e. Whether microtasks follow it is up
// to [idl.Realm.Run]: they do for a real click, and do not for el.click(),
// whose caller is still on the stack.
//
// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
func (ev *Events) runListener(e *Event, callback idl.Value, call func() *js.Error) {
	span := ev.Realm.Span(trace.Listener, e.Type, callback)
	if span != nil {
		span.Detail = trace.Delivery{CurrentTarget: ev.traceTarget(e.CurrentTarget()), Phase: int(e.Phase())}
	}
	outer := ev.current
	if n, ok := e.CurrentTarget().(*dom.Node); !ok || !n.InShadowTree() {
		ev.current = e
	}
	ev.Realm.Run(span, call)
	ev.current = outer
}

// arguments returns a listener's arguments, wrapping the event only once somebody hears it.
func (ev *Events) arguments(e *Event) []idl.Value {
	if e.asArgument[0] == nil {
		e.asArgument[0] = ev.Realm.Wrap(e.class, e)
	}
	return e.asArgument[:]
}
