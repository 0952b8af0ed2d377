package idl

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/lazy"
)

// An Interface is a class that scripts see, such as Node. Until a script or a
// wrapper needs it, it is only a name and a list of functions that describe it.
//
// https://webidl.spec.whatwg.org/#js-interfaces
type Interface struct {
	realm        *Realm
	name, parent string
	defined      bool
	parts        []func(*Interface)
	*objects     // nil until then
}

type objects struct {
	lineage     []*Interface // from the root interface down to this one
	prototype   lazy.Object
	object      lazy.Object
	argc        int
	construct   func(c Call, newTarget *Object) *Object
	unforgeable []ownAccessor
	legacy      *legacyObject
}

type ownAccessor struct {
	name   string
	getter *Object
}

// An instance is what hangs on a wrapper.
type instance struct {
	of    *Interface
	value any
}

// Define declares an interface, and a global of the same name. parent is ""
// for a root. describe may be nil, and runs when the interface is first needed.
func (r *Realm) Define(name, parent string, describe func(*Interface)) {
	i := r.named(name)
	i.parent, i.defined = parent, true
	if describe != nil {
		i.parts = append([]func(*Interface){describe}, i.parts...)
	}
	r.Alias(name, name)
}

// Alias makes a global that is another name for an interface.
func (r *Realm) Alias(alias, name string) {
	r.Global.object.Define(alias, func() lazy.Property {
		return lazy.Property{Value: r.Constructor(name), Writable: true, Configurable: true}
	})
}

// Extend adds members to interfaces, as a partial interface or a mixin does. It
// may come before or after Define, and does nothing for a name that is never defined.
func (r *Realm) Extend(describe func(*Interface), names ...string) {
	for _, name := range names {
		if i := r.named(name); i.objects != nil {
			describe(i)
		} else {
			i.parts = append(i.parts, describe)
		}
	}
}

// Defines reports whether the realm has the interface.
func (r *Realm) Defines(name string) bool {
	i := r.interfaces[name]
	return i != nil && i.defined
}

// Prototype returns an interface's prototype object.
func (r *Realm) Prototype(name string) *Object { return r.built(name).prototype.Object }

// Constructor returns an interface's function object.
func (r *Realm) Constructor(name string) *Object { return r.built(name).object.Object }

func (r *Realm) named(name string) *Interface {
	i := r.interfaces[name]
	if i == nil {
		i = &Interface{realm: r, name: name}
		r.interfaces[name] = i
	}
	return i
}

func (r *Realm) built(name string) *Interface {
	i := r.interfaces[name]
	if i == nil || !i.defined {
		panic("idl: no interface is called " + name)
	}
	if i.objects == nil {
		i.build()
	}
	return i
}

func (i *Interface) build() {
	r := i.realm
	i.objects = new(objects)
	inherited, superclass := r.objectPrototype, r.functionPrototype
	if i.parent != "" {
		parent := r.built(i.parent)
		inherited, superclass = parent.prototype.Object, parent.object.Object
		i.lineage, i.legacy = parent.lineage, parent.legacy
	}
	i.lineage = append(i.lineage[:len(i.lineage):len(i.lineage)], i)
	i.prototype = r.lazy.NewObject(inherited)
	i.object = r.lazy.NewConstructor(superclass, i.callWithoutNew, i.callWithNew)

	i.object.Define("length", func() lazy.Property { return lazy.Property{Value: r.Int(i.argc), Configurable: true} })
	i.object.Define("name", func() lazy.Property { return lazy.Property{Value: r.String(i.name), Configurable: true} })
	i.object.Define("prototype", func() lazy.Property { return lazy.Property{Value: i.prototype.Object} })
	for _, describe := range i.parts {
		describe(i)
	}
	i.parts = nil
	i.prototype.Define("constructor", func() lazy.Property {
		return lazy.Property{Value: i.object.Object, Writable: true, Configurable: true}
	})
	r.tag(i.prototype.Object, i.name)
}

func (r *Realm) tag(o *Object, name string) {
	r.Check(o.DefineDataPropertySymbol(goja.SymToStringTag, r.String(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (i *Interface) callWithoutNew(goja.FunctionCall) Value {
	if i.construct == nil {
		panic(i.realm.TypeError("Illegal constructor"))
	}
	panic(i.realm.TypeError("Failed to construct '%s': Please use the 'new' operator, "+
		"this DOM object constructor cannot be called as a function.", i.name))
}

// constructionWork is about how many statements run in the real time that a new instance takes.
const constructionWork = 8

func (i *Interface) callWithNew(args []Value, newTarget *Object) *Object {
	c := Call{Realm: i.realm, Args: args, site: &site{kind: constructing, owner: i.name}}
	if i.construct == nil {
		panic(c.TypeError("Illegal constructor"))
	}
	c.require(i.argc)
	c.Engine.Work(constructionWork)
	if newTarget == nil {
		newTarget = i.object.Object
	}
	return i.construct(c, newTarget)
}

// Name returns the interface's name, for a mixin that serves several.
func (i *Interface) Name() string { return i.name }

// Realm returns the realm that the interface belongs to.
func (i *Interface) Realm() *Realm { return i.realm }

// Static is where the members of the function object go, such as AbortSignal.timeout.
func (i *Interface) Static() Namespace { return Namespace{i.realm, i.name, i.object} }

// Constant defines a number on both the function object and the prototype.
func (i *Interface) Constant(name string, value int) {
	build := func() lazy.Property { return lazy.Property{Value: i.realm.Int(value), Enumerable: true} }
	i.object.Define(name, build)
	i.prototype.Define(name, build)
}

// ConstructWith sets a constructor that finds or makes the object itself, as
// HTMLElement's does. Most interfaces use [Members.Constructor].
func (i *Interface) ConstructWith(argc int, construct func(c Call, newTarget *Object) *Object) {
	i.argc, i.construct = argc, construct
}

func (i *Interface) inherits(ancestor *Interface) bool {
	if ancestor.objects == nil {
		return false
	}
	depth := len(ancestor.lineage)
	return depth <= len(i.lineage) && i.lineage[depth-1] == ancestor
}

// prototypeFor returns the prototype of the class that new was applied to.
func (i *Interface) prototypeFor(newTarget *Object) *Object {
	if newTarget != i.object.Object {
		if own, ok := newTarget.Get("prototype").(*Object); ok {
			return own
		}
	}
	return i.prototype.Object
}
