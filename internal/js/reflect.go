package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// A Property is an own property. Value is nil if it is an accessor.
type Property struct {
	Key, Value                 goja.Value
	Enumerable, Getter, Setter bool
}

// Reflect calls a function of builtins/reflect.js, which looks into objects
// without running their getters or their own methods.
func (e *Engine) Reflect(name string, args ...goja.Value) goja.Value {
	return e.Invoke(e.builtin("reflect").Get(name), nil, args...)
}

// OwnProperties returns o's own properties in order, symbols last. With named, it leaves out array indices.
func (e *Engine) OwnProperties(o *goja.Object, named bool) []Property {
	keys := e.List(e.Reflect("keys", o, e.rt.ToValue(named)))
	properties := make([]Property, 0, len(keys))
	for _, key := range keys {
		if p, ok := e.OwnProperty(o, key); ok {
			properties = append(properties, p)
		}
	}
	return properties
}

// OwnProperty returns one of o's own properties.
func (e *Engine) OwnProperty(o *goja.Object, key goja.Value) (Property, bool) {
	d, ok := e.Reflect("describe", o, key).(*goja.Object)
	if !ok {
		return Property{}, false
	}
	if _, ok := e.Attached(o).(namespace); ok && d.Get("get") != nil {
		return Property{Key: key, Value: o.Get(key.String()), Enumerable: true}, true
	}
	return Property{
		Key: key, Value: d.Get("value"), Enumerable: d.Get("enumerable").ToBoolean(),
		Getter: !IsNullish(d.Get("get")), Setter: !IsNullish(d.Get("set")),
	}, true
}

// List returns the values of an iterable. It throws if v is not one.
func (e *Engine) List(v goja.Value) []goja.Value {
	var list []goja.Value
	e.rt.ForOf(v, func(item goja.Value) bool {
		e.meter.Count()
		list = append(list, item)
		return true
	})
	return list
}

// Array returns a new array of the values.
func (e *Engine) Array(values ...goja.Value) *goja.Object {
	items := make([]any, len(values))
	for i, v := range values {
		items[i] = v
	}
	return e.rt.NewArray(items...)
}

// Remaining returns what a Map's or Set's iterator has yet to give, and leaves it where it was.
func (e *Engine) Remaining(iterator *goja.Object) (values []goja.Value, entries bool) {
	rewind, entries := inside.Bookmark(iterator)
	defer rewind()
	return e.List(iterator), entries
}
