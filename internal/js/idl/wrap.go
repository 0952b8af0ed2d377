package idl

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
)

// A Wrapper is embedded in a Go type whose values keep one identity in scripts.
type Wrapper struct{ object *Object }

// Object returns the value's wrapper, or nil if scripts have not seen it yet.
func (w *Wrapper) Object() *Object { return w.object }

func (w *Wrapper) wrapper() *Wrapper { return w }

type wrapped interface{ wrapper() *Wrapper }

// Wrap returns an instance of the named interface that stands for value. If
// value embeds a [Wrapper], that is the same object every time; otherwise a new one.
func (r *Realm) Wrap(name string, value any) *Object {
	if w, ok := value.(wrapped); ok && w.wrapper().object != nil {
		return w.wrapper().object
	}
	i := r.built(name)
	return i.instantiate(i.prototype.Object, value)
}

func (i *Interface) instantiate(prototype *Object, value any) *Object {
	o := i.realm.Runtime.CreateObject(prototype)
	self := i.bind(o, value)
	if i.legacy != nil {
		o = i.legacy.proxy(o)
		i.realm.Engine.Attach(o, self)
	}
	if w, ok := value.(wrapped); ok {
		w.wrapper().object = o
	}
	return o
}

func (i *Interface) bind(o *Object, value any) *instance {
	self := &instance{i, value}
	i.realm.Engine.Attach(o, self)
	for _, ancestor := range i.lineage {
		for _, a := range ancestor.unforgeable {
			i.realm.Check(o.DefineAccessorProperty(a.name, a.getter, nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
		}
	}
	return self
}

// BindGlobal makes the global object an instance of the named interface.
func (r *Realm) BindGlobal(name string, value any) {
	i, global := r.built(name), r.Global.Object()
	r.Check(global.SetPrototype(i.prototype.Object))
	r.Check(global.DeleteSymbol(goja.SymToStringTag))
	i.bind(global, value)
	r.Global.name = name
	if w, ok := value.(wrapped); ok {
		w.wrapper().object = global
	}
}

func (r *Realm) instanceOf(v Value) *instance {
	self, _ := r.Engine.Attached(v).(*instance)
	return self
}

// Unwrap returns the Go value behind v, if v is a wrapper of a T.
func Unwrap[T any](r *Realm, v Value) (value T, ok bool) {
	if self := r.instanceOf(v); self != nil {
		value, ok = self.value.(T)
	}
	return value, ok
}

// Implements reports whether v is an instance of the named interface, whatever
// a script has done to its prototype.
func (r *Realm) Implements(v Value, name string) bool {
	self, i := r.instanceOf(v), r.interfaces[name]
	return self != nil && i != nil && self.of.inherits(i)
}

// InterfaceOf returns the name of v's interface, or "" if v is not a wrapper.
func (r *Realm) InterfaceOf(v Value) string {
	if self := r.instanceOf(v); self != nil {
		return self.of.name
	}
	return ""
}

// Node returns a node's wrapper, or null for nil.
func (r *Realm) Node(n *dom.Node) Value {
	if n == nil {
		return goja.Null()
	}
	return r.WrapNode(n)
}

// Foreign is attached to an object that stands for one of another realm.
type Foreign struct{}
