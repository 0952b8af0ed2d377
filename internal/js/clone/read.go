package clone

import (
	"bytes"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

type reader struct {
	*js.Engine
	hooks  Hooks
	memory map[*record]*goja.Object
}

// Read makes the value anew in e. It also returns the objects that were transferred, in order.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#structureddeserializewithtransfer
func (d *Data) Read(e *js.Engine, hooks Hooks) (v goja.Value, transferred []*goja.Object) {
	if d.root.record == nil && len(d.transferred) == 0 {
		return d.root.primitive, nil
	}
	r := &reader{Engine: e, hooks: hooks, memory: map[*record]*goja.Object{}}
	for _, record := range d.transferred {
		transferred = append(transferred, r.object(record))
	}
	return r.read(d.root), transferred
}

func (r *reader) read(v value) goja.Value {
	if v.record == nil {
		return v.primitive
	}
	return r.object(v.record)
}

func (r *reader) object(from *record) *goja.Object {
	if o := r.memory[from]; o != nil {
		return o
	}
	o := r.create(from)
	r.memory[from] = o
	if from.class == class.Set {
		for _, item := range from.contents {
			r.Invoke(o.Get("add"), o, r.read(item))
		}
		return o
	}
	enumerable := goja.ToFlag(from.class != class.Error)
	for i := 0; i < len(from.contents); i += 2 {
		key, v := r.read(from.contents[i]), r.read(from.contents[i+1])
		if from.class == class.Map {
			r.Invoke(o.Get("set"), o, key, v)
		} else {
			_ = o.DefineDataProperty(key.String(), v, goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable) // o is new, so it cannot refuse
		}
	}
	return o
}

func (r *reader) create(from *record) *goja.Object {
	rt := r.Runtime()
	switch from.class {
	case class.Other:
		return r.hooks.Deserialize(from.platform)
	case class.Object:
		return rt.NewObject()
	case class.ArrayBuffer:
		if from.memory != nil {
			return from.memory.In(r.Engine)
		}
		return rt.ToValue(rt.NewArrayBuffer(bytes.Clone(from.bytes))).(*goja.Object)
	}
	parts := make([]goja.Value, len(from.parts))
	for i, part := range from.parts {
		parts[i] = r.read(part)
	}
	o, err := rt.New(rt.Get(from.constructor), parts...)
	if err != nil {
		panic(err) // a script has replaced the constructor with one that throws
	}
	return o
}
