package js

import (
	"fmt"
	"math"
	"runtime/debug"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// Some of goja's built-ins allocate or recurse without bound, which would end the
// whole process. Where V8 refuses too, these guards throw its RangeError, and
// otherwise they stop at a limit. They cannot be complete: the watchdog covers the rest.
const (
	maxStringLength = 1<<29 - 24
	maxBufferBytes  = 1 << 35
	maxDataDepth    = 10_000
	bytesPerElement = 16
)

func (e *Engine) guard(object func(path string) *goja.Object) {
	before := func(path string, check func(goja.FunctionCall)) {
		inside.Around(object(path), func(call goja.FunctionCall, original inside.Call) goja.Value {
			check(call)
			return original(call)
		})
	}
	before("String.prototype.repeat", func(call goja.FunctionCall) {
		if text, ok := call.This.(goja.String); ok {
			e.allocateString(float64(text.Length()) * inside.Number(call.Argument(0)))
		}
	})
	for _, name := range []string{"padStart", "padEnd"} {
		before("String.prototype."+name, func(call goja.FunctionCall) {
			e.allocateString(inside.Number(call.Argument(0)))
		})
	}
	for _, name := range []string{"fill", "join"} {
		before("Array.prototype."+name, func(call goja.FunctionCall) {
			if o, ok := call.This.(*goja.Object); ok && class.Of(o) == class.Array {
				e.allocate(inside.Number(o.Get("length")) * bytesPerElement)
			}
		})
	}
	before("Array.from", func(call goja.FunctionCall) {
		if o, ok := call.Argument(0).(*goja.Object); ok && class.Of(o) != class.Proxy {
			length, _ := e.OwnProperty(o, e.rt.ToValue("length"))
			e.allocate(inside.Number(length.Value) * bytesPerElement)
		}
	})
	before("Array.prototype.flat", func(call goja.FunctionCall) {
		if inside.Number(call.Argument(0)) > maxDataDepth {
			e.checkNesting(call.This, 0)
		}
	})
	before("JSON.parse", func(call goja.FunctionCall) {
		if text, ok := call.Argument(0).(goja.String); ok && text.Length() > maxDataDepth && jsonDepth(text.String()) > maxDataDepth {
			e.refuseRecursion()
		}
	})

	nested := 0 // an error can be its own message
	inside.Around(object("Error.prototype.toString"), func(call goja.FunctionCall, original inside.Call) goja.Value {
		if nested >= 100 {
			e.refuseRecursion()
		}
		nested++
		defer func() { nested-- }()
		return original(call)
	})

	for _, kind := range []struct {
		name  string
		bytes float64
	}{
		{"ArrayBuffer", 1}, {"Int8Array", 1}, {"Uint8Array", 1}, {"Uint8ClampedArray", 1}, {"Int16Array", 2}, {"Uint16Array", 2},
		{"Int32Array", 4}, {"Uint32Array", 4}, {"Float32Array", 4}, {"Float64Array", 8}, {"BigInt64Array", 8}, {"BigUint64Array", 8},
	} {
		e.lazy.Amend(kind.name, func(constructor *goja.Object) {
			e.guardConstructor(constructor, kind.bytes)
			e.prices.TypedArray(constructor)
		})
	}
}

func (e *Engine) guardConstructor(constructor *goja.Object, bytes float64) {
	inside.AroundNew(constructor, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		if len(args) > 0 {
			size := inside.Number(args[0]) * bytes
			if size > maxBufferBytes {
				e.refuse("Array buffer allocation failed", words.Say("engine.huge-buffer"))
			}
			e.allocate(size)
		}
		return original(args, newTarget)
	})
}

func (e *Engine) allocateString(length float64) {
	if length > maxStringLength {
		e.refuse("Invalid string length", words.Say("engine.huge-string").Int("most", maxStringLength))
	}
	e.allocate(length)
}

// allocate stops the run if one allocation alone would pass the process's memory limit.
func (e *Engine) allocate(bytes float64) {
	const small = 16 << 20
	if bytes > small {
		most := debug.SetMemoryLimit(-1) // which only reads it
		if most == math.MaxInt64 {
			most = watchdog.DefaultMegabytes << 20
		}
		if bytes > float64(most) {
			e.StopAtLimit(words.Say("engine.huge-value").Text("megabytes", fmt.Sprintf("%.0f", bytes/(1<<20))), watchdog.MemoryFlag)
		}
	}
	if bytes > 0 {
		e.Work(int(bytes) / 256)
	}
}

// refuse throws a RangeError that stands for a limit if nothing catches it.
func (e *Engine) refuse(message string, cause words.Message) {
	err := e.NewError("RangeError", message)
	e.Attach(err, limit.Stop(cause, "").At(e.lastPosition()))
	panic(err)
}

const stackOverflow = "Maximum call stack size exceeded"

func (e *Engine) refuseRecursion() {
	e.refuse(stackOverflow, words.Say("engine.recursion-in-builtin"))
}

// StopIfLimit stops the run if err is a guard's. A host calls it before it prints an error that nothing handled.
func (e *Engine) StopIfLimit(err *Error) {
	if stop, ok := e.Attached(err.Value).(*limit.Error); ok {
		e.Stop(stop)
	}
	// goja's own guard, against a string that has been doubled too often.
	if o, ok := err.Value.(*goja.Object); ok && inside.IsTooLong(o) {
		e.Stop(limit.Stop(words.Say("engine.huge-string-or-array"), "").At(err.Pos))
	}
}

func (e *Engine) checkNesting(v goja.Value, depth int) {
	array, ok := v.(*goja.Object)
	if !ok || class.Of(array) != class.Array {
		return
	}
	if depth > maxDataDepth {
		e.refuseRecursion()
	}
	for _, index := range array.Keys() {
		e.meter.Count()
		e.checkNesting(array.Get(index), depth+1)
	}
}

func jsonDepth(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
