package idl

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// Indexed gives instances the properties 0, 1, 2…, a length and an iterator.
// item is only asked for an index in range.
func (m Members[T]) Indexed(length func(T) int, item func(T, int) Value) {
	l := m.ownLegacy()
	l.length = func(self any) int { return length(self.(T)) }
	l.item = func(self any, index int) Value { return item(self.(T), index) }
	m.Int("length", length, nil)
	m.iterateWith(m.realm.arrayPrototype.GetSymbol(goja.SymIterator))
}

// IndexedSetter lets scripts assign to any index.
func (m Members[T]) IndexedSetter(set func(T, int, Input)) {
	m.ownLegacy().setItem = func(self any, index int, v Input) { set(self.(T), index, v) }
}

// Named describes properties whose names come from an object's content.
type Named[T any] struct {
	Names func(T) []string
	// Get returns nil for a name that is not supported.
	Get func(T, string) Value
	// Set and Delete are nil if the properties are read-only.
	Set    func(T, string, Input)
	Delete func(T, string)
	// Enumerable lists the names in Object.keys.
	Enumerable bool
	// Override lets a name hide a member of the prototype.
	Override bool
}

// Named gives instances named properties.
func (m Members[T]) Named(n Named[T]) {
	named := &Named[any]{
		Names:      func(self any) []string { return n.Names(self.(T)) },
		Get:        func(self any, name string) Value { return n.Get(self.(T), name) },
		Enumerable: n.Enumerable, Override: n.Override,
	}
	if n.Set != nil {
		named.Set = func(self any, name string, v Input) { n.Set(self.(T), name, v) }
	}
	if n.Delete != nil {
		named.Delete = func(self any, name string) { n.Delete(self.(T), name) }
	}
	m.ownLegacy().named = named
}

// A legacyObject is the behaviour of an interface with indexed or named
// properties. Each instance is a proxy, whose target holds its ordinary properties.
//
// https://webidl.spec.whatwg.org/#js-legacy-platform-objects
type legacyObject struct {
	owner   *Interface
	length  func(any) int
	item    func(any, int) Value
	setItem func(any, int, Input)
	named   *Named[any]
	traps   *goja.ProxyTrapConfig
}

func (i *Interface) ownLegacy() *legacyObject {
	var own legacyObject
	if i.legacy != nil {
		own = *i.legacy
	}
	own.owner, own.traps = i, nil
	i.legacy = &own
	return i.legacy
}

func (l *legacyObject) proxy(target *Object) *Object {
	if l.traps == nil {
		l.traps = &goja.ProxyTrapConfig{OwnKeys: l.ownKeys, PreventExtensions: func(*Object) bool { return false }}
		if l.named != nil {
			l.trapNames()
		}
		if l.item != nil {
			l.trapIndices()
		}
	}
	rt := l.owner.realm.Runtime
	return rt.ToValue(rt.NewProxy(target, l.traps)).(*Object)
}

func (l *legacyObject) self(target *Object) any { return l.owner.realm.instanceOf(target).value }

func (l *legacyObject) input(name string, v Value) Input {
	return Input{Value: orUndefined(v), realm: l.owner.realm, site: &site{setting, l.owner.name, name}}
}

func (l *legacyObject) at(target *Object, index int) Value {
	if self := l.self(target); index >= 0 && index < l.length(self) {
		return OrNull(l.item(self, index))
	}
	return nil
}

func (l *legacyObject) trapIndices() {
	t := l.traps
	t.HasIdx = func(target *Object, index int) bool { return l.at(target, index) != nil }
	t.GetIdx = func(target *Object, index int, _ Value) Value { return orUndefined(l.at(target, index)) }
	t.DeletePropertyIdx = func(target *Object, index int) bool { return l.at(target, index) == nil }
	t.GetOwnPropertyDescriptorIdx = func(target *Object, index int) goja.PropertyDescriptor {
		return dataDescriptor(l.at(target, index), l.setItem != nil, true)
	}
	t.SetIdx = func(target *Object, index int, v, _ Value) bool {
		if l.setItem == nil || index < 0 {
			return false
		}
		l.setItem(l.self(target), index, l.input(strconv.Itoa(index), v))
		return true
	}
	t.DefinePropertyIdx = func(target *Object, index int, d goja.PropertyDescriptor) bool {
		return d.IsData() && t.SetIdx(target, index, d.Value, nil)
	}
}

// visible returns a named property, unless an ordinary one hides it.
func (l *legacyObject) visible(target *Object, name string) Value {
	r := l.owner.realm
	if !l.named.Override && r.reflect("has", target, r.String(name)).ToBoolean() {
		return nil
	}
	return l.named.Get(l.self(target), name)
}

func (l *legacyObject) trapNames() {
	r, t, named := l.owner.realm, l.traps, l.named
	t.Has = func(target *Object, name string) bool {
		return r.reflect("has", target, r.String(name)).ToBoolean() || named.Get(l.self(target), name) != nil
	}
	// The target stands in as the receiver: it wraps the same value.
	t.Get = func(target *Object, name string, _ Value) Value {
		if !named.Override {
			if v := target.Get(name); v != nil {
				return v
			}
		}
		if v := named.Get(l.self(target), name); v != nil {
			return v
		}
		return orUndefined(target.Get(name))
	}
	t.GetOwnPropertyDescriptor = func(target *Object, name string) goja.PropertyDescriptor {
		if v := l.visible(target, name); v != nil {
			return dataDescriptor(v, named.Set != nil, named.Enumerable)
		}
		return r.ownDescriptor(target, name)
	}
	t.DefineProperty = func(target *Object, name string, d goja.PropertyDescriptor) bool {
		switch {
		case named.Set != nil:
			return d.IsData() && t.Set(target, name, d.Value, nil)
		case l.visible(target, name) != nil:
			return false
		case d.IsAccessor():
			return target.DefineAccessorProperty(name, d.Getter, d.Setter, d.Configurable, d.Enumerable) == nil
		}
		return target.DefineDataProperty(name, d.Value, d.Writable, d.Configurable, d.Enumerable) == nil
	}
	t.DeleteProperty = func(target *Object, name string) bool {
		if l.visible(target, name) == nil {
			return target.Delete(name) == nil
		}
		if named.Delete != nil {
			named.Delete(l.self(target), name)
		}
		return named.Delete != nil
	}
	if named.Set != nil {
		t.Set = func(target *Object, name string, v, _ Value) bool {
			named.Set(l.self(target), name, l.input(name, v))
			return true
		}
	}
}

func (l *legacyObject) ownKeys(target *Object) *Object {
	r, self := l.owner.realm, l.self(target)
	var names []string
	if l.item != nil {
		for index := range l.length(self) {
			names = append(names, strconv.Itoa(index))
		}
	}
	if l.named != nil {
		names = append(names, slices.DeleteFunc(slices.Clone(l.named.Names(self)),
			func(name string) bool { return l.visible(target, name) == nil })...)
	}
	var keys []any
	seen := map[string]bool{}
	for _, name := range append(names, target.GetOwnPropertyNames()...) {
		if !seen[name] {
			seen[name], keys = true, append(keys, name)
		}
	}
	for _, symbol := range target.Symbols() {
		keys = append(keys, symbol)
	}
	return r.Runtime.NewArray(keys...)
}

// dataDescriptor describes a property that holds v, or none if v is nil.
func dataDescriptor(v Value, writable, enumerable bool) goja.PropertyDescriptor {
	if v == nil {
		return goja.PropertyDescriptor{}
	}
	return goja.PropertyDescriptor{
		Value: v, Writable: goja.ToFlag(writable), Enumerable: goja.ToFlag(enumerable), Configurable: goja.FLAG_TRUE,
	}
}

func (r *Realm) ownDescriptor(o *Object, name string) (d goja.PropertyDescriptor) {
	found, ok := r.reflect("getOwnPropertyDescriptor", o, r.String(name)).(*Object)
	if !ok {
		return d
	}
	flag := func(name string) goja.Flag { return goja.ToFlag(found.Get(name).ToBoolean()) }
	d.Enumerable, d.Configurable = flag("enumerable"), flag("configurable")
	if d.Value = found.Get("value"); d.Value != nil {
		d.Writable = flag("writable")
	} else {
		d.Getter, d.Setter = found.Get("get"), found.Get("set")
	}
	return d
}
