package idl

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/webtext"
)

// Value is any JavaScript value.
type Value = goja.Value

// Object is a JavaScript object.
type Object = goja.Object

// Null returns null.
func Null() Value { return goja.Null() }

// Undefined returns undefined.
func Undefined() Value { return goja.Undefined() }

// OrNull returns v, or null if v is nil or a nil *Object.
func OrNull(v Value) Value {
	if v == nil || v == Value((*Object)(nil)) {
		return goja.Null()
	}
	return v
}

func orUndefined(v Value) Value {
	if v == nil {
		return goja.Undefined()
	}
	return OrNull(v)
}

// String returns s as a JavaScript value.
func (r *Realm) String(s string) Value {
	if webtext.HasSurrogate(s) {
		return goja.StringFromUTF16(webtext.Units(s))
	}
	return r.Runtime.ToValue(s)
}

// StringOrNull returns s if ok, and null if not.
func (r *Realm) StringOrNull(s string, ok bool) Value {
	if !ok {
		return goja.Null()
	}
	return r.String(s)
}

// Bool returns b as a JavaScript value.
func (r *Realm) Bool(b bool) Value { return r.Runtime.ToValue(b) }

// Int returns n as a JavaScript value.
func (r *Realm) Int(n int) Value { return r.Runtime.ToValue(n) }

// Float returns f as a JavaScript value.
func (r *Realm) Float(f float64) Value { return r.Runtime.ToValue(f) }

// Timestamp returns a reading of the clock as a DOMHighResTimeStamp.
func (r *Realm) Timestamp(t time.Duration) Value {
	return r.Float(float64(t-r.TimeOrigin) / float64(time.Millisecond))
}

// Array returns a new array of the items, each converted.
func Array[V any](r *Realm, items []V, convert func(V) Value) *Object {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = OrNull(convert(item))
	}
	return r.Runtime.NewArray(values...)
}

// FrozenArray is [Array] for an attribute whose array scripts must not change.
func FrozenArray[V any](r *Realm, items []V, convert func(V) Value) *Object {
	array := Array(r, items, convert)
	r.Engine.Internal("array", "Object.freeze(array)", array)
	return array
}

// A Field is a property of a plain object.
type Field struct {
	Name  string
	Value Value
}

// Record returns a plain object with the given properties.
func (r *Realm) Record(fields ...Field) *Object {
	o := r.Runtime.NewObject()
	for _, f := range fields {
		r.Check(o.DefineDataProperty(f.Name, OrNull(f.Value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	return o
}

func (r *Realm) rejecting(call func(goja.FunctionCall) Value) func(goja.FunctionCall) Value {
	return func(fc goja.FunctionCall) (result Value) {
		if thrown := r.Engine.Try(func() { result = call(fc) }); thrown != nil {
			return r.Engine.Rejected(thrown.Value)
		}
		return result
	}
}
