// Package lazy makes ordinary JavaScript objects whose properties are built on
// first use. A page has thousands of members and touches a few dozen.
//
// goja does this for its own built-ins but keeps the means private, so the
// types in layout.go mirror goja's. The first [Open] compares and tries them.
package lazy

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// self is the settable field in which an object keeps its implementation.
func self(o *goja.Object) reflect.Value {
	field := reflect.ValueOf(o).Elem().Field(0)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

func templatedOf(o *goja.Object) *templated { return (*templated)(self(o).Elem().UnsafePointer()) }

// A Maker makes the lazy objects of one runtime.
type Maker struct {
	// Global is the runtime's global object.
	Global Object

	rt    *goja.Runtime
	types gojaTypes
}

// Open returns rt's Maker. Call it once.
func Open(rt *goja.Runtime) (*Maker, error) {
	types, err := proven()
	if err != nil {
		return nil, err
	}
	return types.open(rt), nil
}

func (types gojaTypes) open(rt *goja.Runtime) *Maker {
	m := &Maker{rt: rt, types: types}
	m.Global = m.adoptGlobal()
	return m
}

// An Object is a JavaScript object that takes lazy properties.
type Object struct {
	*goja.Object
	inner *templated
	maker *Maker
}

// adoptGlobal lets the global object take lazy properties.
func (m *Maker) adoptGlobal() Object {
	inner := templatedOf(m.rt.GlobalObject())
	own := *inner.tmpl // goja shares the original between runtimes
	own.props = make(map[string]func(*goja.Runtime) goja.Value, 512)
	maps.Copy(own.props, inner.tmpl.props)
	own.propNames = append(make([]string, 0, 512), own.propNames...)
	inner.tmpl = &own
	return Object{m.rt.GlobalObject(), inner, m}
}

// Amend calls change when one of goja's own globals is built, which must not have happened yet.
func (m *Maker) Amend(global string, change func(*goja.Object)) {
	factories := m.Global.inner.tmpl.props
	build := factories[global]
	factories[global] = func(rt *goja.Runtime) goja.Value {
		built := build(rt)
		change(valueOf(built))
		return built
	}
}

// AmendMembers calls change for each wanted method of one of goja's own objects: when it is built, or now if it has been.
func (m *Maker) AmendMembers(o *goja.Object, wanted func(name string) bool, change func(name string, method *goja.Object)) {
	if !strings.HasPrefix(self(o).Elem().Type().Elem().Name(), "templated") {
		for _, name := range o.GetOwnPropertyNames() {
			if wanted(name) {
				change(name, o.Get(name).(*goja.Object))
			}
		}
		return
	}
	inner := templatedOf(o)
	own := *inner.tmpl // goja shares the original between runtimes
	own.props = maps.Clone(own.props)
	for name, build := range inner.tmpl.props {
		switch {
		case !wanted(name):
		case inner.values[name] != nil:
			change(name, o.Get(name).(*goja.Object))
		default:
			own.props[name] = func(rt *goja.Runtime) goja.Value {
				built := build(rt)
				change(name, valueOf(built))
				return built
			}
		}
	}
	inner.tmpl = &own
}

// valueOf returns the object in a data property that goja built.
func valueOf(built goja.Value) *goja.Object {
	return (*mirror.At[goja.Value](reflect.ValueOf(built).Elem(), "value")).(*goja.Object)
}

// NewObject returns an empty object.
func (m *Maker) NewObject(prototype *goja.Object) Object {
	return m.newOf(m.types.object, "Object", prototype)
}

// NewConstructor returns a function that tells a call from a construction.
// newTarget is nil when new is applied to the function itself.
func (m *Maker) NewConstructor(prototype *goja.Object, call func(goja.FunctionCall) goja.Value,
	construct func(args []goja.Value, newTarget *goja.Object) *goja.Object,
) Object {
	o := m.newOf(m.types.function, "Function", prototype)
	function := (*templatedFunc)(unsafe.Pointer(o.inner))
	function.f, function.construct = call, construct
	return o
}

func (m *Maker) newOf(t reflect.Type, class string, prototype *goja.Object) Object {
	o, implementation := m.rt.CreateObject(nil), reflect.New(t)
	inner := (*templated)(implementation.UnsafePointer())
	*inner = templated{
		class: class, val: o, prototype: prototype, protoMaterialised: true, extensible: true,
		values: map[string]goja.Value{},
		tmpl:   &template{props: map[string]func(*goja.Runtime) goja.Value{}},
	}
	self(o).Set(implementation)
	return Object{o, inner, m}
}

// A Property is a data property if Value is set, and an accessor otherwise.
type Property struct {
	Value                              goja.Value
	Getter, Setter                     *goja.Object
	Writable, Enumerable, Configurable bool
}

// Define adds or replaces a property, whose name must be ASCII and not an
// index. build is called at most once, at a time and in an order that it must not depend on.
func (o Object) Define(name string, build func() Property) {
	maker := o.maker // so that the closure holds one word, not all of o
	o.define(name, func(*goja.Runtime) goja.Value { return maker.property(build()) })
}

// DefineEach is a cheaper [Object.Define] for a family of properties. build gets a name's index.
func (o Object) DefineEach(names []string, build func(index int) Property) {
	if t := o.inner.tmpl; len(names) > len(t.props) { // growing once beats doubling several times
		const others = 16
		grown := make(map[string]func(*goja.Runtime) goja.Value, len(t.props)+len(names)+others)
		maps.Copy(grown, t.props)
		t.props, t.propNames = grown, slices.Grow(t.propNames, len(names)+others)
	}
	value := func(index int) goja.Value { return o.maker.property(build(index)) }
	for index, name := range names {
		o.define(name, func(*goja.Runtime) goja.Value { return value(index) })
	}
}

func (o Object) define(name string, factory func(*goja.Runtime) goja.Value) {
	t := o.inner.tmpl
	_, built := o.inner.values[name]
	before := len(t.props)
	t.props[name] = factory
	switch {
	case built:
		delete(o.inner.values, name)
	case len(t.props) == before:
	case o.inner.propNames != nil:
		o.inner.propNames = append(o.inner.propNames, name)
	default:
		t.propNames = append(t.propNames, name)
	}
}

func (m *Maker) property(p Property) goja.Value {
	if p.Value != nil && p.Writable && p.Enumerable && p.Configurable {
		return p.Value
	}
	boxed := reflect.New(m.types.property)
	*(*property)(boxed.UnsafePointer()) = property{
		value: p.Value, writable: p.Writable, configurable: p.Configurable, enumerable: p.Enumerable,
		accessor: p.Value == nil, getterFunc: p.Getter, setterFunc: p.Setter,
	}
	return boxed.Interface().(goja.Value)
}
