package nodeapi

import (
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

// https://nodejs.org/api/timers.html
type timers struct {
	timeoutPrototype, immediatePrototype *goja.Object
	// numbered holds the timers that a script has turned into numbers.
	numbered map[int64]Timer
	lastID   int64
}

type timeout struct {
	Timer
	id int64
}

const maxDelay = math.MaxInt32 // milliseconds

func (a *API) installTimers(global *goja.Object) {
	define := func(name string, length int, call func(goja.FunctionCall) goja.Value) *goja.Object {
		fn := a.engine.Function(name, length, call)
		_ = global.Set(name, fn)
		return fn
	}
	define("setTimeout", 2, func(call goja.FunctionCall) goja.Value { return a.setTimer(call, "setTimeout") })
	define("setInterval", 2, func(call goja.FunctionCall) goja.Value { return a.setTimer(call, "setInterval") })
	define("setImmediate", 1, a.setImmediate)
	define("clearTimeout", 1, a.clearTimer)
	define("clearInterval", 1, a.clearTimer)
	define("clearImmediate", 1, func(call goja.FunctionCall) goja.Value {
		if _, isTimer := a.engine.Attached(call.Argument(0)).(*timeout); !isTimer {
			if immediate, ok := a.engine.Attached(call.Argument(0)).(Handle); ok {
				immediate.Cancel()
			}
		}
		return goja.Undefined()
	})
}

// job returns a job that calls a script's function with the arguments from the nth on.
func (a *API) job(via string, call goja.FunctionCall, this goja.Value, n int) Job {
	fn, args := a.callback(call.Argument(0)), slices.Clone(call.Arguments[min(n, len(call.Arguments)):])
	return Job{Via: via, Callback: fn, Context: a.engine.Continuation(), Run: func() { a.engine.Invoke(fn, this, args...) }}
}

func (a *API) setTimer(call goja.FunctionCall, via string) goja.Value {
	if a.timeoutPrototype == nil {
		a.timeoutPrototype = a.newTimeoutPrototype()
	}
	o := a.rt.CreateObject(a.timeoutPrototype)
	a.engine.HintAtTimer(via, call.Argument(0))
	job, asked := a.job(via, call, o, 2), call.Argument(1).ToFloat()
	if asked > maxDelay {
		a.write("warn", "TimeoutOverflowWarning: "+call.Argument(1).String()+" does not fit into a 32-bit signed integer, so the delay is 1 ms.")
	}
	if !(asked >= 0 && asked <= maxDelay) {
		asked = 0
	}
	delay := time.Duration(asked * float64(time.Millisecond))
	a.engine.Attach(o, &timeout{Timer: a.loop.SetTimer(job, delay, max(delay, time.Millisecond), via == "setInterval")})
	return o
}

func (a *API) setImmediate(call goja.FunctionCall) goja.Value {
	if a.immediatePrototype == nil {
		a.immediatePrototype = a.newHandlePrototype("Immediate")
	}
	o := a.rt.CreateObject(a.immediatePrototype)
	a.engine.Attach(o, a.loop.SetImmediate(a.job("setImmediate", call, o, 1)))
	return o
}

func (a *API) clearTimer(call goja.FunctionCall) goja.Value {
	v := call.Argument(0)
	if t, ok := a.engine.Attached(v).(*timeout); ok {
		t.Cancel()
		delete(a.numbered, t.id)
	} else if (goja.IsNumber(v) || goja.IsString(v)) && a.numbered[v.ToInteger()] != nil {
		a.numbered[v.ToInteger()].Cancel()
		delete(a.numbered, v.ToInteger())
	}
	return goja.Undefined()
}

// method returns a function that checks its receiver. A nil result returns the receiver.
func method[T any](a *API, name string, act func(T) goja.Value) *goja.Object {
	return a.engine.Function(name, 0, func(call goja.FunctionCall) goja.Value {
		self, ok := a.engine.Attached(call.This).(T)
		if !ok {
			panic(a.rt.NewTypeError("Illegal invocation"))
		}
		if result := act(self); result != nil {
			return result
		}
		return call.This
	})
}

func (a *API) newHandlePrototype(class string) *goja.Object {
	prototype := a.rt.NewObject()
	constructor := a.engine.Function(class, 0, func(goja.FunctionCall) goja.Value { panic(a.rt.NewTypeError("Illegal constructor")) })
	js.Define(constructor, "prototype", prototype)
	js.Define(prototype, "constructor", constructor)
	js.Define(prototype, "ref", method(a, "ref", func(h Handle) goja.Value { h.SetRef(true); return nil }))
	js.Define(prototype, "unref", method(a, "unref", func(h Handle) goja.Value { h.SetRef(false); return nil }))
	js.Define(prototype, "hasRef", method(a, "hasRef", func(h Handle) goja.Value { return a.rt.ToValue(h.HasRef()) }))
	dispose := method(a, "[Symbol.dispose]", func(h Handle) goja.Value { h.Cancel(); return nil })
	_ = prototype.DefineDataPropertySymbol(a.engine.DisposeSymbol(), dispose, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return prototype
}

func (a *API) newTimeoutPrototype() *goja.Object {
	prototype := a.newHandlePrototype("Timeout")
	js.Define(prototype, "refresh", method(a, "refresh", func(t *timeout) goja.Value { t.Refresh(); return nil }))
	js.Define(prototype, "close", method(a, "close", func(t *timeout) goja.Value { t.Cancel(); return nil }))
	a.numbered = map[int64]Timer{}
	_ = prototype.DefineDataPropertySymbol(goja.SymToPrimitive, method(a, "[Symbol.toPrimitive]", func(t *timeout) goja.Value {
		if t.id == 0 {
			a.lastID++
			t.id, a.numbered[a.lastID] = a.lastID, t.Timer
		}
		return a.rt.ToValue(t.id)
	}), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return prototype
}
