// Package js runs JavaScript for a host's event loop.
//
// It is goja with the microtask queue taken over, and with a probe before each
// statement. The probes charge virtual time, enforce the limits and write the
// trace. The engine has no loop of its own: a host enters it, calls scripts, and
// says when to run microtasks.
//
// A script's way through is compile.go: package syntax parses it, package rewrite adds
// the probes, and goja compiles it. As it runs, probe.go tells package meter and the
// trace of each statement, and package prices charges for the built-ins. Package numeric takes over the
// code that runs often (hot.go). Package esm, above this one, joins modules into graphs. Only package inside touches goja's private side.
package js

import (
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/base/hoststack"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/js/intl"
	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/js/prices"
	"github.com/frameloop/frameloop/internal/js/variables"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Config is what an engine needs of its thread.
type Config struct {
	Clock  *clock.Clock
	Tracer *tracer.Tracer
	Limits limit.Limits
	// Seed seeds Math.random.
	Seed uint64
	// Node makes the language that of Node 24, where it differs from Chromium's.
	Node bool
	// SlowAwait makes awaiting a promise take three ticks, as it did before 2019.
	SlowAwait bool
	// EveryRound turns off the skipping of busy-waits, for tests to compare with.
	EveryRound bool
	// Interpreted turns off the compiling of hot code, likewise.
	Interpreted bool
}

// An Engine is one realm and its microtask queue. The host sets the hooks that
// it needs before it runs a script.
type Engine struct {
	// Outer, if set, is the engine within whose [Engine.Enter] this one runs, and which stops with it.
	Outer *Engine
	// OnUncaught reports an exception that left a microtask.
	OnUncaught func(*Error)
	// AfterCheckpoint runs at the end of each microtask checkpoint, even an empty one.
	AfterCheckpoint func()
	// OnRejectionHandled is told when a rejection that was marked as reported gets a handler.
	OnRejectionHandled func(*Rejection)
	// OnImport settles the result of import(), for a script at base. If it throws, the result is rejected.
	OnImport func(base string, specifier, options goja.Value, result *Promise)
	// Absent, if set, takes a property's name. If the host lacks such a member, it returns a function to be shown each object that a script asks for it.
	Absent func(name string) func(goja.Value)
	// Accompanied, if set, reports whether another thread could end a loop that does nothing.
	Accompanied func() bool
	// Prepare, if set, gives a source its settings and its source map, before it is translated.
	Prepare func(Source) Source

	rt        *goja.Runtime
	vm        inside.Runtime
	lazy      *lazy.Maker
	clock     *clock.Clock
	tracer    *tracer.Tracer
	limits    limit.Limits
	node      bool
	slowAwait bool
	promises  *inside.Promises
	meter     *meter.Meter
	prices    *prices.Charger
	hot       hot
	bytecode  func() *bytecode.VM // which is nil with another goja
	loops     map[*file.File][]*meter.Loop
	regExps   *regExps
	dispose   *goja.Symbol

	hintedAtTimer bool

	entered bool
	calls   int   // calls from the host that have not returned
	stop    error // why the engine is unwinding

	hostStack hoststack.Gauge

	microtasks
	frames     []frame // the call stack, as the trace has been told it
	rejections []*Rejection
	follower   *follower          // nil unless the trace is read
	variables  *variables.Watcher // nil unless they are read
	builtins   map[string]*goja.Object
	originals  map[string]string // the text of each file that a source map leads to
	scripts    map[*file.File]script
	intl       *intl.Intl
	places     places
}

// New returns an engine with the language's own globals and nothing else.
func New(config Config) (*Engine, error) {
	rt := goja.New()
	vm, err := inside.Open(rt)
	if err != nil {
		return nil, err
	}
	maker, err := lazy.Open(rt)
	if err != nil {
		return nil, err
	}
	e := &Engine{rt: rt, vm: vm, lazy: maker, clock: config.Clock, tracer: config.Tracer, limits: config.Limits.Filled(), node: config.Node, slowAwait: config.SlowAwait}
	e.tracer.Here, e.promises = e.Here, vm.Promises()
	rt.SetMaxCallStackSize(maxDepth + depthMargin)
	e.meter = meter.New(meter.Config{Clock: e.clock, Limits: e.limits, Seed: config.Seed, EveryRound: config.EveryRound, Engine: metered{e}})
	rt.SetRandSource(e.meter.Random)
	rt.SetTimeSource(func() time.Time { return clock.Epoch().Add(e.meter.ReadDate()) })
	rt.SetPromiseRejectionTracker(e.trackRejection)
	if e.tracer.On() {
		rt.SetAsyncContextTracker(labeller{e})
	}
	e.bytecode = sync.OnceValue(func() *bytecode.VM { return bytecode.Open(rt) })
	arrays := rt.NewArray().Prototype()
	e.quickenQueues(arrays)
	if !config.Interpreted && !e.meter.IsStrict() {
		e.compileHotCode(arrays)
	}
	e.completeGlobals()
	if e.tracer.On() {
		e.followPromises()
	}
	if e.tracer.Variables() {
		e.watchVariables()
	}
	return e, nil
}

// Runtime returns the goja runtime. Use it to make values; call scripts through the engine.
func (e *Engine) Runtime() *goja.Runtime { return e.rt }

// Lazy returns the means to make objects whose properties are built on first use.
func (e *Engine) Lazy() *lazy.Maker { return e.lazy }

// Clock returns the clock that the engine spends time on.
func (e *Engine) Clock() *clock.Clock { return e.clock }

// Tracer returns the tracer that the engine writes to.
func (e *Engine) Tracer() *tracer.Tracer { return e.tracer }

// Enter runs host code that may call scripts. It returns the error given to
// [Engine.Stop], or an [*Error] if an exception reached the host uncaught.
// Inside another Enter of the same engine, it only calls host.
func (e *Engine) Enter(host func()) (err error) {
	if e.entered {
		host()
		return nil
	}
	e.entered = true
	defer watchdog.Watch(watched{e})()
	defer func() {
		e.entered = false
		if problem := recover(); problem != nil {
			err = e.stopped(problem)
		}
	}()
	if thrown := e.Try(host); thrown != nil {
		return thrown
	}
	return nil
}

// StackEmpty reports whether no script is running, and no call from the host.
func (e *Engine) StackEmpty() bool { return e.calls == 0 && e.vm.Depth() == 0 }

// Try runs host code that may throw, as goja's methods do, and returns what it threw.
func (e *Engine) Try(host func()) *Error {
	depth := e.vm.Depth()
	thrown := e.rt.Try(host)
	e.unwind(depth + 1)
	if thrown != nil {
		return e.errorFrom(thrown)
	}
	return nil
}

// Call calls fn, with no checkpoint afterwards. The error is what fn threw.
// A nil this is undefined.
func (e *Engine) Call(fn, this goja.Value, args ...goja.Value) (goja.Value, *Error) {
	call, ok := goja.AssertFunction(fn)
	if !ok {
		return goja.Undefined(), e.ErrorOf(e.rt.NewTypeError("The callback is not a function"))
	}
	return e.CallPrepared(call, this, args...)
}

// CallPrepared is Call for a function that is called so often that its [goja.Callable] is worth keeping.
func (e *Engine) CallPrepared(call goja.Callable, this goja.Value, args ...goja.Value) (goja.Value, *Error) {
	depth := e.vm.Depth()
	e.checkDepth(depth + e.calls)
	e.calls++
	result, err := call(this, args...)
	return e.returned(depth, result, err)
}

// Invoke is Call for a native function: it lets an exception go on to the calling script.
func (e *Engine) Invoke(fn, this goja.Value, args ...goja.Value) goja.Value {
	result, err := e.Call(fn, this, args...)
	if err != nil {
		err.Throw()
	}
	return result
}

// returned ends a call from the host.
func (e *Engine) returned(depth int, result goja.Value, err error) (goja.Value, *Error) {
	e.calls--
	e.unwind(depth + 1)
	if e.follower != nil && depth == 0 {
		e.atRest()
	}
	switch thrown := err.(type) { //nolint:errorlint // an Exception unwraps to whatever a script put in it
	case nil:
		if result == nil {
			result = goja.Undefined()
		}
		return result, nil
	case *goja.Exception:
		return goja.Undefined(), e.errorFrom(thrown)
	}
	panic(err) // a stop, on its way to Enter
}

// Describe returns a function's name and where it is written. It runs no script.
func (e *Engine) Describe(fn goja.Value) (name string, pos trace.Position) {
	o, ok := fn.(*goja.Object)
	if !ok {
		return "", pos
	}
	f := inside.Definition(o)
	if f.IsUsers() {
		return f.Function, e.places.of(f)
	}
	return inside.OwnString(o, "name"), pos
}
