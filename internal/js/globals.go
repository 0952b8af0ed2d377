package js

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/js/prices"
)

// completeGlobals adds what goja lacks, and guards what could end the process.
// What is written in JavaScript is compiled only when it is first used.
func (e *Engine) completeGlobals() {
	global := e.rt.GlobalObject()
	object := func(path string) *goja.Object {
		o := global
		for name := range strings.SplitSeq(path, ".") {
			o = o.Get(name).(*goja.Object)
		}
		return o
	}
	method := func(file, owner, name string, length int) {
		Define(object(owner), name, e.builtinMethod(file, name, length))
	}
	_ = global.Delete("GoError")
	e.addIntl(object)
	e.prices = prices.Install(e.meter, e.lazy, object)
	object("BigInt") // a literal reaches its prototype without it, so its amendments cannot wait
	method("asyncIteration", "Array", "fromAsync", 1)
	if e.node {
		method("missing", "Promise", "try", 1)
	}
	for _, name := range []string{"WeakRef", "FinalizationRegistry"} {
		e.defineBuiltinClass("missing", name)
	}
	e.addDisposal()
	e.lazy.Amend("Date", e.putInUTC)
	e.regExps = e.completeRegExp(object("RegExp"))

	errorType := object("Error")
	_ = errorType.Set("stackTraceLimit", defaultStackLimit)
	Define(errorType, "captureStackTrace", e.Function("captureStackTrace", 2, e.captureStackTrace))
	Define(errorType, "isError", e.Function("isError", 1, func(call goja.FunctionCall) goja.Value {
		o, ok := call.Argument(0).(*goja.Object)
		return e.rt.ToValue(ok && class.Of(o) == class.Error)
	}))

	inside.Around(object("Promise.resolve"), e.promises.Resolve)
	inside.Around(object("Promise.prototype.then"), e.promises.Then)
	e.wordAggregateErrors(object("Promise.any"), object("Promise.prototype.then"))
	e.reword(object("TypeError"))
	e.reword(object("ReferenceError"))
	e.probeConstructor(object("Function"), "function")
	e.rewordJSON(object("JSON.parse"))
	Define(global, "eval", e.evalFunction())
	e.copyTrapArguments(object("Proxy"), object("Proxy.revocable"))
	e.guard(object)
}

// builtinMethod returns a native function for one of those in a file in builtins.
func (e *Engine) builtinMethod(file, name string, length int) *goja.Object {
	return e.Function(name, length, func(call goja.FunctionCall) goja.Value {
		return e.Invoke(e.builtin(file).Get(name), call.This, call.Arguments...)
	})
}

func (e *Engine) defineBuiltinClass(file, name string) {
	e.lazy.Global.Define(name, func() lazy.Property {
		return lazy.Property{Value: e.builtin(file).Get(name), Writable: true, Configurable: true}
	})
}

// https://tc39.es/proposal-explicit-resource-management/
func (e *Engine) addDisposal() {
	for _, name := range []string{"DisposableStack", "AsyncDisposableStack", "SuppressedError"} {
		e.defineBuiltinClass("disposal", name)
	}
	symbols, dispose := e.rt.Get("Symbol").(*goja.Object), goja.NewSymbol("Symbol.dispose")
	e.dispose = dispose
	_ = symbols.DefineDataProperty("dispose", dispose, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	_ = symbols.DefineDataProperty("asyncDispose", goja.NewSymbol("Symbol.asyncDispose"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	iterators := e.rt.Get("Iterator").(*goja.Object).Get("prototype").(*goja.Object)
	_ = iterators.DefineDataPropertySymbol(dispose, e.builtinMethod("disposal", "[Symbol.dispose]", 0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// DisposeSymbol returns Symbol.dispose.
func (e *Engine) DisposeSymbol() *goja.Symbol { return e.dispose }

// https://v8.dev/docs/stack-trace-api
func (e *Engine) captureStackTrace(call goja.FunctionCall) goja.Value {
	frames := e.rt.CaptureCallStack(100, nil)
	if above, ok := call.Argument(1).(*goja.Object); ok {
		definition := inside.Definition(above)
		for i := range frames {
			if f := inside.FrameOf(&frames[i]); f.File != nil && f.File == definition.File && f.Function == definition.Function {
				frames = frames[i+1:]
				break
			}
		}
	}
	e.setStack(call.Argument(0).ToObject(e.rt), frames)
	return goja.Undefined()
}

// putInUTC makes local time UTC for date, the Date constructor. goja takes the
// zone from time.Local, which belongs to the whole process.
func (e *Engine) putInUTC(date *goja.Object) {
	prototype := date.Get("prototype").(*goja.Object)
	native := func(name string) *inside.Call {
		call, _ := inside.Native(prototype.Get(name).(*goja.Object))
		return call
	}
	*native("getDay") = *native("getUTCDay")
	for _, unit := range []string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"} {
		*native("get" + unit), *native("set" + unit) = *native("getUTC" + unit), *native("setUTC" + unit)
	}
	call, construct := inside.Native(date)
	original, parts := *construct, e.Invoke(e.builtin("date"), nil, date).(*goja.Object)
	e.localizeDates(prototype)
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if len(args) > 1 || len(args) == 1 && goja.IsString(args[0]) {
			args = []goja.Value{e.Invoke(parts.Get("timeOf"), nil, args...)}
		}
		return original(args, newTarget)
	}
	*call = func(goja.FunctionCall) goja.Value { return e.Invoke(parts.Get("toString"), original(nil, date)) }
}
