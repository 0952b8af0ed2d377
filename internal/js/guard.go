package js

import (
	"github.com/dop251/goja"
)

// Some of goja's built-ins allocate or recurse without bound, which would end the
// whole process. These guards throw a RangeError first. They cannot be complete:
// docs/compatibility/language.md lists what is left.
const (
	maxStringLength = 1<<29 - 24 // V8's
	maxBufferBytes  = 1 << 30
	maxFilledLength = 50_000_000
	maxDataDepth    = 10_000
)

func (e *Engine) guard(object func(path string) *goja.Object) {
	before := func(path string, check func(goja.FunctionCall)) {
		e.around(object(path), func(call goja.FunctionCall, original native) goja.Value {
			check(call)
			return original(call)
		})
	}
	before("String.prototype.repeat", func(call goja.FunctionCall) {
		if text, ok := call.This.(goja.String); ok {
			e.allocate(float64(text.Length())*number(call.Argument(0)), maxStringLength, "Invalid string length")
		}
	})
	for _, name := range []string{"padStart", "padEnd"} {
		before("String.prototype."+name, func(call goja.FunctionCall) {
			e.allocate(number(call.Argument(0)), maxStringLength, "Invalid string length")
		})
	}
	for _, name := range []string{"fill", "join"} {
		before("Array.prototype."+name, func(call goja.FunctionCall) {
			if o, ok := call.This.(*goja.Object); ok && ClassOf(o) == ClassArray {
				e.allocate(number(o.Get("length")), maxFilledLength, "Invalid array length")
			}
		})
	}
	before("Array.from", func(call goja.FunctionCall) {
		if o, ok := call.Argument(0).(*goja.Object); ok && ClassOf(o) != ClassProxy {
			length, _ := e.OwnProperty(o, e.rt.ToValue("length"))
			e.allocate(number(length.Value), maxFilledLength, "Invalid array length")
		}
	})
	before("Array.prototype.flat", func(call goja.FunctionCall) {
		if number(call.Argument(0)) > maxDataDepth {
			e.checkNesting(call.This, 0)
		}
	})
	before("JSON.parse", func(call goja.FunctionCall) {
		if text, ok := call.Argument(0).(goja.String); ok && text.Length() > maxDataDepth && jsonDepth(text.String()) > maxDataDepth {
			panic(e.stackOverflow())
		}
	})

	nested := 0 // an error can be its own message
	e.around(object("Error.prototype.toString"), func(call goja.FunctionCall, original native) goja.Value {
		if nested >= 100 {
			panic(e.stackOverflow())
		}
		nested++
		defer func() { nested-- }()
		return original(call)
	})

	for _, kind := range []struct {
		name  string
		bytes float64
	}{{"ArrayBuffer", 1}, {"Uint8Array", 1}, {"Int32Array", 4}, {"Uint32Array", 4}, {"Float32Array", 4}, {"Float64Array", 8}} {
		e.guardConstructor(object, kind.name, kind.bytes)
	}
}

func (e *Engine) guardConstructor(object func(string) *goja.Object, name string, bytes float64) {
	_, construct := e.vm.Native(object(name))
	original := *construct
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if len(args) > 0 {
			e.allocate(number(args[0])*bytes, maxBufferBytes, "Array buffer allocation failed")
		}
		return original(args, newTarget)
	}
}

// number is v if it is one, and otherwise 0. Converting it could run a script.
func number(v goja.Value) float64 {
	if v == nil || !goja.IsNumber(v) {
		return 0
	}
	return v.ToFloat()
}

func (e *Engine) allocate(size, most float64, refusal string) {
	if size > most {
		panic(e.NewError("RangeError", refusal))
	}
	if size > 0 {
		e.Work(int(size) / 64)
	}
}

func (e *Engine) stackOverflow() *goja.Object {
	return e.NewError("RangeError", "Maximum call stack size exceeded")
}

func (e *Engine) checkNesting(v goja.Value, depth int) {
	array, ok := v.(*goja.Object)
	if !ok || ClassOf(array) != ClassArray {
		return
	}
	if depth > maxDataDepth {
		panic(e.stackOverflow())
	}
	for _, index := range array.Keys() {
		e.count()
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
