package idl

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/lazy"
)

// Iterable gives an [Members.Indexed] interface an array's entries, keys, values and forEach.
//
// https://webidl.spec.whatwg.org/#js-iterable
func (m Members[T]) Iterable() {
	for _, name := range []string{"entries", "keys", "values", "forEach"} {
		m.prototype.Define(name, func() lazy.Property { return operation(m.realm.arrayPrototype.Get(name).(*Object)) })
	}
}

// Pairs makes the interface iterable over keys and values, as FormData is. pair
// returns the one at an index, and false past the end: iteration sees changes.
func (m Members[T]) Pairs(pair func(self T, index int) (key, value Value, ok bool)) {
	r := m.realm
	prototype := r.iteratorPrototype(m.name + " Iterator")
	iterate := func(name string, pick func(key, value Value) Value) {
		m.Method(name, 0, func(self T, _ Call) Value {
			index, o := 0, r.Runtime.CreateObject(prototype)
			r.Engine.Attach(o, iterator(func() (Value, bool) {
				key, value, ok := pair(self, index)
				if !ok {
					return goja.Undefined(), false
				}
				index++
				return pick(key, value), true
			}))
			return o
		})
	}
	iterate("entries", func(key, value Value) Value { return r.Runtime.NewArray(key, value) })
	iterate("keys", func(key, _ Value) Value { return key })
	iterate("values", func(_, value Value) Value { return value })
	m.Action("forEach", 1, func(self T, c Call) {
		callback, this := c.Arg(0).Function(), c.Arg(1).Value
		for index := 0; ; index++ {
			key, value, ok := pair(self, index)
			if !ok {
				return
			}
			r.Engine.Invoke(callback, this, value, key, c.This)
		}
	})
	m.iterateWith(m.prototype.Get("entries"))
}

// SetLike is [Members.Pairs] for an interface that iterates as a Set does.
func (m Members[T]) SetLike(item func(self T, index int) (Value, bool)) {
	m.Pairs(func(self T, index int) (key, value Value, ok bool) {
		value, ok = item(self, index)
		return value, value, ok
	})
	m.iterateWith(m.prototype.Get("values"))
}

func (i *Interface) iterateWith(method Value) {
	i.realm.Check(i.prototype.DefineDataPropertySymbol(goja.SymIterator, method, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// An iterator gives the next item, or false at the end.
type iterator func() (Value, bool)

func (r *Realm) iteratorPrototype(tag string) *Object {
	array := r.Runtime.NewArray()
	sample := r.Engine.Invoke(array.GetSymbol(goja.SymIterator), array).ToObject(r.Runtime)
	prototype := r.Runtime.CreateObject(sample.Prototype().Prototype())
	r.tag(prototype, tag)
	r.Check(prototype.Set("next", r.Engine.Function("next", 0, func(fc goja.FunctionCall) Value {
		next, ok := r.Engine.Attached(fc.This).(iterator)
		if !ok {
			panic(r.TypeError("Illegal invocation"))
		}
		value, more := next()
		return r.Record(Field{"value", value}, Field{"done", r.Bool(!more)})
	})))
	return prototype
}
