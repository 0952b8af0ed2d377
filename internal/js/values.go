package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Attach hangs a Go value on an object, as a private field that no script can
// see. It lives as long as the object. A dynamic object cannot take one; a Proxy can.
func (e *Engine) Attach(o *goja.Object, value any) {
	if !e.vm.Attach(o, value) {
		panic("js: a dynamic object cannot hold a Go value")
	}
}

// Attached returns the Go value that hangs on v, or nil.
func (e *Engine) Attached(v goja.Value) any {
	if o, ok := v.(*goja.Object); ok && o != nil {
		return e.vm.Attached(o)
	}
	return nil
}

// Function returns a native function with the given name and length.
func (e *Engine) Function(name string, length int, call func(goja.FunctionCall) goja.Value) *goja.Object {
	fn := e.rt.ToValue(call).(*goja.Object)
	define(fn, "name", e.rt.ToValue(name), goja.FLAG_FALSE)
	if length != 0 {
		define(fn, "length", e.rt.ToValue(length), goja.FLAG_FALSE)
	}
	return fn
}

// Constructor returns a native function that works only with new. construct
// makes the object itself, and newTarget is never nil. The caller adds the prototype property.
func (e *Engine) Constructor(name string, length int, construct func(args []goja.Value, newTarget *goja.Object) *goja.Object) *goja.Object {
	fn := e.Function(name, length, func(goja.FunctionCall) goja.Value {
		panic(e.rt.NewTypeError("Failed to construct '%s': Please use the 'new' operator.", name))
	})
	_, slot := inside.Native(fn)
	*slot = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if newTarget == nil {
			newTarget = fn
		}
		return construct(args, newTarget)
	}
	return fn
}

// Define gives o a property as built-ins have them: writable, configurable and not enumerable.
func Define(o *goja.Object, name string, value goja.Value) { define(o, name, value, goja.FLAG_TRUE) }

func define(o *goja.Object, name string, value goja.Value, writable goja.Flag) {
	// This fails only on an object that a script has frozen, which then stays as the script wanted.
	_ = o.DefineDataProperty(name, value, writable, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// DefineLazy is Define for a value that is made when it is first read.
func (e *Engine) DefineLazy(o *goja.Object, name string, build func() goja.Value) {
	var value goja.Value
	access := e.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > 0 {
			value = call.Arguments[0]
		} else if value == nil {
			value = build()
		}
		Define(o, name, value)
		return value
	})
	_ = o.DefineAccessorProperty(name, access, access, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// NewError returns a new error of one of the language's types, such as "RangeError".
func (e *Engine) NewError(kind, message string) *goja.Object {
	if err, failed := e.rt.New(e.rt.Get(kind), e.rt.ToValue(message)); failed == nil {
		return err
	}
	return e.rt.NewTypeError("%s", message) // a script has replaced the constructor
}

// IsFunction reports whether v can be called.
func IsFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// IsNullish reports whether v is undefined, null, or the nil of a missing property.
func IsNullish(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// HintAtTimer gives advice if a timer's handler is neither a function nor code, as in setTimeout(console.log("x"), 1000).
func (e *Engine) HintAtTimer(via string, handler goja.Value) {
	if !e.hintedAtTimer && !IsFunction(handler) && !goja.IsString(handler) {
		e.hintedAtTimer = true
		e.tracer.Hint(e.Here(), words.Say("hint.timer-not-function").Text("via", via))
	}
}

// IsSymbol reports whether v is a symbol.
func IsSymbol(v goja.Value) bool {
	_, ok := v.(*goja.Symbol)
	return ok
}
