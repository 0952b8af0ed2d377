// Package idl turns Go code into the classes that scripts see, by WebIDL's rules.
//
// A package of bindings declares its interfaces by name. Nothing is built until
// a script needs it, and then only the members that it touches:
//
//	r.Define("Counter", "EventTarget", func(i *idl.Interface) {
//		m := idl.On[*counter](i)
//		m.Constructor(0, func(c idl.Call) *counter { return &counter{n: c.Arg(0).Int()} })
//		m.Int("value", func(k *counter) int { return k.n }, nil)
//		m.Action("add", 1, func(k *counter, c idl.Call) { k.n += c.Arg(0).Int() })
//	})
//
// A binding throws by panicking with a JavaScript value, as goja's own code does:
// panic(c.TypeError(…)), panic(c.Exception(…)) or c.Check(err).
//
// https://webidl.spec.whatwg.org/
package idl

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Host is what bindings need of the window, worker or Node program that they serve.
// The functions may be set after [NewRealm], but before any script runs.
type Host struct {
	Engine *js.Engine
	Clock  *clock.Clock
	Tracer *tracer.Tracer
	Limits limit.Limits
	// TimeOrigin is the clock's reading when performance.now() was 0.
	TimeOrigin time.Duration

	// QueueTask adds a task to one of the loop's queues. via names the API behind it.
	QueueTask func(queue trace.Queue, via string, task func())
	// SetTimer runs a task after a delay, as setTimeout does but with no clamp and no ID.
	SetTimer func(delay time.Duration, via string, task func())
	// Uncaught tells the page and the user of an exception that nothing caught.
	Uncaught func(*js.Error)
	// Checkpoint runs when a callback leaves the stack empty. It defaults to the engine's.
	Checkpoint func()
}

// A Realm is one global object and the interfaces that go with it.
type Realm struct {
	Host
	Runtime *goja.Runtime
	// Global takes the members of the global object.
	Global Namespace
	// WrapNode returns a node's one wrapper. The bindings for nodes set it.
	WrapNode func(*dom.Node) *Object
	// ScriptsOff keeps scripts and callbacks from running, in a frame that is gone or is sandboxed.
	ScriptsOff bool

	lazy       *lazy.Maker
	interfaces map[string]*Interface
	running    int // callbacks and scripts that have not finished

	objectPrototype, functionPrototype, arrayPrototype, reflectObject *Object
}

// NewRealm returns the realm of host's engine. Its only interface is DOMException.
func NewRealm(host Host) *Realm {
	rt, maker := host.Engine.Runtime(), host.Engine.Lazy()
	r := &Realm{
		Host: host, Runtime: rt, lazy: maker, interfaces: make(map[string]*Interface, 256),
		objectPrototype:   rt.NewObject().Prototype(),
		functionPrototype: rt.Get("Function").ToObject(rt).Prototype(),
		arrayPrototype:    rt.NewArray().Prototype(),
	}
	r.Limits = r.Limits.Filled()
	r.Global = Namespace{realm: r, object: maker.Global}
	if r.Checkpoint == nil {
		r.Checkpoint = r.Engine.Checkpoint
	}
	r.Define("DOMException", "", describeDOMException)
	return r
}

// reflect calls a function of Reflect, for what goja's Go API cannot ask of an object.
func (r *Realm) reflect(name string, args ...Value) Value {
	if r.reflectObject == nil {
		r.reflectObject = r.Runtime.Get("Reflect").ToObject(r.Runtime)
	}
	return r.Engine.Invoke(r.reflectObject.Get(name), nil, args...)
}
