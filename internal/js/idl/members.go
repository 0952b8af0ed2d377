package idl

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
)

// Members adds attributes and operations to an interface whose instances wrap
// a T. Each checks its receiver. An attribute with a nil setter is read-only.
type Members[T any] struct{ *Interface }

// On returns the means to add members to i.
func On[T any](i *Interface) Members[T] { return Members[T]{i} }

func (m Members[T]) receiver(this Value) T {
	r := m.realm
	self := r.instanceOf(this)
	if self == nil && js.IsNullish(this) {
		self = r.instanceOf(r.Global.Object())
	}
	if self == nil || !self.of.inherits(m.Interface) {
		panic(r.TypeError("Illegal invocation"))
	}
	return self.value.(T)
}

// Constructor lets scripts make instances, and extend the interface with a class.
// argc is the number of arguments that are required.
func (m Members[T]) Constructor(argc int, construct func(Call) T) {
	m.ConstructWith(argc, func(c Call, newTarget *Object) *Object {
		value := construct(c)
		return m.instantiate(m.prototypeFor(newTarget), value)
	})
}

// Method defines an operation that requires argc arguments. A nil result is undefined.
func (m Members[T]) Method(name string, argc int, call func(T, Call) Value) {
	m.prototype.Define(name, func() lazy.Property {
		return operation(m.realm.Engine.Function(name, argc, m.checked(name, argc, call)))
	})
}

func (m Members[T]) checked(name string, argc int, call func(T, Call) Value) func(goja.FunctionCall) Value {
	where := &site{executing, m.name, name}
	return func(fc goja.FunctionCall) Value {
		self, c := m.receiver(fc.This), Call{m.realm, fc.This, fc.Arguments, where}
		c.require(argc)
		return orUndefined(call(self, c))
	}
}

// Action defines an operation that returns nothing.
func (m Members[T]) Action(name string, argc int, call func(T, Call)) {
	m.Method(name, argc, func(self T, c Call) Value {
		call(self, c)
		return nil
	})
}

// Async defines an operation that returns a promise, and rejects instead of throwing.
func (m Members[T]) Async(name string, argc int, call func(T, Call) Value) {
	m.prototype.Define(name, func() lazy.Property {
		return operation(m.realm.Engine.Function(name, argc, m.realm.rejecting(m.checked(name, argc, call))))
	})
}

// Attribute defines an attribute of any type. A nil result is null.
func (m Members[T]) Attribute(name string, get func(T) Value, set func(T, Input)) {
	m.prototype.Define(name, func() lazy.Property { return m.accessor(name, get, set) })
}

// Attributes defines a large family of attributes at little cost. accessors gets a name's index.
func (m Members[T]) Attributes(names []string, accessors func(index int) (get func(T) Value, set func(T, Input))) {
	m.prototype.DefineEach(names, func(index int) lazy.Property {
		get, set := accessors(index)
		return m.accessor(names[index], get, set)
	})
}

func (m Members[T]) accessor(name string, get func(T) Value, set func(T, Input)) lazy.Property {
	p := lazy.Property{Getter: m.getter(name, get), Enumerable: true, Configurable: true}
	if set != nil {
		p.Setter = m.realm.Engine.Function("set "+name, 1, m.setter(name, set))
	}
	return p
}

func (m Members[T]) getter(name string, get func(T) Value) *Object {
	return m.realm.Engine.Function("get "+name, 0, func(fc goja.FunctionCall) Value {
		return OrNull(get(m.receiver(fc.This)))
	})
}

func (m Members[T]) setter(name string, set func(T, Input)) func(goja.FunctionCall) Value {
	where := &site{setting, m.name, name}
	return func(fc goja.FunctionCall) Value {
		set(m.receiver(fc.This), Input{Value: fc.Argument(0), realm: m.realm, site: where})
		return goja.Undefined()
	}
}

// Unforgeable defines a read-only attribute on each instance, where it cannot be replaced.
func (m Members[T]) Unforgeable(name string, get func(T) Value) {
	m.unforgeable = append(m.unforgeable, ownAccessor{name, m.getter(name, get)})
}

// String defines a DOMString attribute.
func (m Members[T]) String(name string, get func(T) string, set func(T, string)) {
	typed(m, name, get, set, (*Realm).String, Input.String)
}

// Bool defines a boolean attribute.
func (m Members[T]) Bool(name string, get func(T) bool, set func(T, bool)) {
	typed(m, name, get, set, (*Realm).Bool, Input.Bool)
}

// Int defines a long attribute.
func (m Members[T]) Int(name string, get func(T) int, set func(T, int)) {
	typed(m, name, get, set, (*Realm).Int, Input.Int)
}

// Float defines a double attribute, whose setter refuses NaN and the infinities.
func (m Members[T]) Float(name string, get func(T) float64, set func(T, float64)) {
	typed(m, name, get, set, (*Realm).Float, Input.Float)
}

// Node defines a read-only attribute that is a node or null.
func (m Members[T]) Node(name string, get func(T) *dom.Node) {
	typed(m, name, get, nil, (*Realm).Node, nil)
}

func typed[T, V any](m Members[T], name string, get func(T) V, set func(T, V), out func(*Realm, V) Value, in func(Input) V) {
	m.prototype.Define(name, func() lazy.Property {
		var setter func(T, Input)
		if set != nil {
			setter = func(self T, v Input) { set(self, in(v)) }
		}
		return m.accessor(name, func(self T) Value { return out(m.realm, get(self)) }, setter)
	})
}

func operation(f *Object) lazy.Property {
	return lazy.Property{Value: f, Writable: true, Enumerable: true, Configurable: true}
}
