package js

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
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
	method := func(owner, name string, length int) {
		Define(object(owner), name, e.Function(name, length, func(call goja.FunctionCall) goja.Value {
			return e.Invoke(e.builtin("missing").Get(name), call.This, call.Arguments...)
		}))
	}
	_ = global.Delete("GoError")
	e.prices = prices.Install(e.meter, e.lazy, object)
	e.functionToString = object("Function.prototype.toString")
	method("Array", "fromAsync", 1)
	method("Number.prototype", "toLocaleString", 0)
	for _, name := range []string{"WeakRef", "FinalizationRegistry"} {
		e.DefineLazy(global, name, func() goja.Value { return e.builtin("missing").Get(name) })
	}
	date := object("Date")
	e.DefineLazy(global, "Date", func() goja.Value { return e.inUTC(date) })

	errorType := object("Error")
	_ = errorType.Set("stackTraceLimit", defaultStackLimit)
	Define(errorType, "captureStackTrace", e.Function("captureStackTrace", 2, e.captureStackTrace))
	Define(errorType, "isError", e.Function("isError", 1, func(call goja.FunctionCall) goja.Value {
		o, ok := call.Argument(0).(*goja.Object)
		return e.rt.ToValue(ok && class.Of(o) == class.Error)
	}))

	inside.Around(object("Promise.resolve"), e.promises.Resolve)
	inside.Around(object("Promise.prototype.then"), e.promises.Then)
	e.reword(object("TypeError"))
	e.reword(object("ReferenceError"))
	e.probeConstructor(object("Function"), "function")
	inside.Around(object("eval"), func(call goja.FunctionCall, eval inside.Call) goja.Value {
		call.Arguments = []goja.Value{e.Invoke(e.evalProber(), nil, call.Argument(0))}
		return eval(call)
	})
	e.guard(object)
}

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

// inUTC makes local time UTC for date, the Date constructor. goja takes the
// zone from time.Local, which belongs to the whole process.
func (e *Engine) inUTC(date *goja.Object) *goja.Object {
	call, construct := inside.Native(date)
	original, parts := *construct, e.Invoke(e.builtin("date"), nil, date).(*goja.Object)
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if len(args) > 1 || len(args) == 1 && goja.IsString(args[0]) {
			args = []goja.Value{e.Invoke(parts.Get("timeOf"), nil, args...)}
		}
		return original(args, newTarget)
	}
	*call = func(goja.FunctionCall) goja.Value { return e.Invoke(parts.Get("toString"), original(nil, date)) }
	return date
}
