package idl

import "github.com/dop251/goja"

// NewFunction returns a function that belongs to no interface. A nil result is undefined.
func (r *Realm) NewFunction(name string, length int, call func(Call) Value) *Object {
	return r.Engine.Function(name, length, func(fc goja.FunctionCall) Value {
		return orUndefined(call(Call{Realm: r, This: fc.This, Args: fc.Arguments}))
	})
}

// RangeError is [Input.TypeError] for a value of the right type.
func (in Input) RangeError(message string) *Object {
	return in.realm.RangeError(in.site.prefix() + message)
}

// An AsyncIterator is what "for await" drives. Each method returns a promise of a result.
type AsyncIterator interface {
	Next() *Object
	Return(value Value) *Object
}

// AsyncIterable gives the interface a values method, which is also its Symbol.asyncIterator.
//
// https://webidl.spec.whatwg.org/#js-asynchronous-iterable
func (m Members[T]) AsyncIterable(begin func(T, Call) AsyncIterator) {
	r := m.realm
	var prototype *Object
	m.Method("values", 0, func(self T, c Call) Value {
		if prototype == nil {
			prototype = r.asyncIteratorPrototype(m.name + " AsyncIterator")
		}
		o := r.Runtime.CreateObject(prototype)
		r.Engine.Attach(o, begin(self, c))
		return o
	})
	r.Check(m.prototype.DefineDataPropertySymbol(goja.SymAsyncIterator, m.prototype.Get("values"), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (r *Realm) asyncIteratorPrototype(tag string) *Object {
	generators := r.Engine.Library("", "return (async function* () {}).prototype").(*Object).Prototype()
	prototype := r.Runtime.CreateObject(generators.Prototype())
	r.tag(prototype, tag)
	step := r.NewFunction("", 0, func(c Call) Value {
		iterator, ok := r.Engine.Attached(c.Args[0]).(AsyncIterator)
		switch {
		case !ok:
			return r.Engine.Rejected(r.TypeError("Illegal invocation"))
		case len(c.Args) == 1:
			return iterator.Next()
		}
		return iterator.Return(c.Args[1])
	})
	// goja's "for await" loses its place on the stack if a native next calls a script, so these are scripts.
	r.Engine.Internal("prototype, step", `Object.assign(prototype, {
		next() { return step(this); },
		return(value) { return step(this, value); },
	})`, prototype, step)
	return prototype
}
