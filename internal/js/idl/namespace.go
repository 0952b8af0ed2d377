package idl

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/lazy"
)

// A Namespace is an object whose members ignore their receiver: the global
// object, the static side of an interface, or an object such as CSS.
type Namespace struct {
	realm  *Realm
	name   string
	object lazy.Object
}

// NewNamespace returns an empty namespace.
func (r *Realm) NewNamespace(name string) Namespace {
	n := Namespace{r, name, r.lazy.NewObject(r.objectPrototype)}
	r.tag(n.Object(), name)
	return n
}

// Object returns the object that scripts see.
func (n Namespace) Object() *Object { return n.object.Object }

// Function defines a function that requires argc arguments. A nil result is undefined.
func (n Namespace) Function(name string, argc int, call func(Call) Value) {
	n.object.Define(name, func() lazy.Property {
		return operation(n.realm.Engine.Function(name, argc, n.checked(name, argc, call)))
	})
}

// Scheduler is [Namespace.Function] for one that takes a callback first, and never lets a script see it again.
func (n Namespace) Scheduler(name string, call func(Call) Value) {
	n.object.Define(name, func() lazy.Property {
		fn := n.realm.Engine.Function(name, 1, n.checked(name, 1, call))
		n.realm.Engine.OnlyCalls(fn)
		return operation(fn)
	})
}

// Action defines a function that returns nothing.
func (n Namespace) Action(name string, argc int, call func(Call)) {
	n.Function(name, argc, func(c Call) Value {
		call(c)
		return nil
	})
}

// Async defines a function that returns a promise, and rejects instead of throwing.
func (n Namespace) Async(name string, argc int, call func(Call) Value) {
	n.object.Define(name, func() lazy.Property {
		return operation(n.realm.Engine.Function(name, argc, n.realm.rejecting(n.checked(name, argc, call))))
	})
}

func (n Namespace) checked(name string, argc int, call func(Call) Value) func(goja.FunctionCall) Value {
	where := &site{executing, n.name, name}
	return func(fc goja.FunctionCall) Value {
		c := Call{n.realm, fc.This, fc.Arguments, where}
		c.require(argc)
		return orUndefined(call(c))
	}
}

// Value defines a plain property, whose value is made when it is first read.
func (n Namespace) Value(name string, build func() Value) {
	n.object.Define(name, func() lazy.Property {
		return lazy.Property{Value: OrNull(build()), Writable: true, Enumerable: true, Configurable: true}
	})
}

// Attribute defines an accessor. It is read-only if set is nil. A nil result is null.
func (n Namespace) Attribute(name string, get func() Value, set func(Input)) {
	n.object.Define(name, func() lazy.Property { return n.accessor(name, get, set) })
}

// Attributes defines a large family of accessors at little cost. accessors gets a name's index.
func (n Namespace) Attributes(names []string, accessors func(index int) (get func() Value, set func(Input))) {
	n.object.DefineEach(names, func(index int) lazy.Property {
		get, set := accessors(index)
		return n.accessor(names[index], get, set)
	})
}

func (n Namespace) accessor(name string, get func() Value, set func(Input)) lazy.Property {
	p := lazy.Property{Getter: n.getter(name, get), Enumerable: true, Configurable: true}
	if set != nil {
		where := &site{setting, n.name, name}
		p.Setter = n.realm.Engine.Function("set "+name, 1, func(fc goja.FunctionCall) Value {
			set(Input{Value: fc.Argument(0), realm: n.realm, site: where})
			return goja.Undefined()
		})
	}
	return p
}

func (n Namespace) getter(name string, get func() Value) *Object {
	return n.realm.Engine.Function("get "+name, 0, func(goja.FunctionCall) Value { return OrNull(get()) })
}

// Unforgeable defines a read-only accessor that scripts cannot redefine, such as document.
func (n Namespace) Unforgeable(name string, get func() Value) {
	n.object.Define(name, func() lazy.Property { return lazy.Property{Getter: n.getter(name, get), Enumerable: true} })
}

// Replaceable defines an accessor that turns into a plain property when a
// script assigns to it, so that "var innerWidth = 1" works.
//
// https://webidl.spec.whatwg.org/#Replaceable
func (n Namespace) Replaceable(name string, get func() Value) {
	n.Attribute(name, get, func(v Input) {
		n.realm.Check(n.Object().DefineDataProperty(name, v.Value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	})
}
