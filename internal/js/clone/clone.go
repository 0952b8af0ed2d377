// Package clone is the structured clone algorithm. A value is written in one
// engine, and can be read in another.
//
// https://html.spec.whatwg.org/multipage/structured-data.html
package clone

import (
	"bytes"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/shared"
)

// Hooks let platform objects through. Any may be nil. The Go value that stands
// for an object on the way is the hooks' own business.
type Hooks struct {
	// Serialize copies a serializable object, such as a Blob, or reports false.
	Serialize func(*goja.Object) (any, bool)
	// Transfer returns a function that detaches a transferable object, such as a
	// MessagePort, or nil if it is not one. The function is called only if all goes well.
	Transfer func(*goja.Object) func() any
	// Deserialize makes an object from what Serialize or Transfer gave.
	Deserialize func(any) *goja.Object
}

// Plain is attached to a proxy of the host's, to have it copied and printed as an ordinary object.
type Plain struct{}

// An Error is the message of a DataCloneError.
type Error string

func (e Error) Error() string { return string(e) }

// Data is a value on its way between engines. If anything was transferred, read it only once.
type Data struct {
	root        value
	transferred []*record
}

// A value is a primitive, which belongs to no engine, or else a record.
type value struct {
	primitive goja.Value
	record    *record
}

// A record is a serialized object.
type record struct {
	class class.Class
	// constructor and parts make the object anew.
	constructor string
	parts       []value
	// contents are keys and values by turns, or a Set's values. They are added
	// once the object exists, since they may lead back to it.
	contents []value
	bytes    []byte
	memory   *shared.Memory
	platform any
}

// maxDepth keeps a long linked list from exhausting Go's stack.
const maxDepth = 10_000

type writer struct {
	*js.Engine
	hooks  Hooks
	memory map[*goja.Object]*record
	depth  int
}

// Write serializes v, and detaches the objects in transfer. The error is an
// [Error]. An exception from a getter is thrown on.
//
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
func Write(e *js.Engine, v goja.Value, transfer []goja.Value, hooks Hooks) (*Data, error) {
	w, data := &writer{Engine: e, hooks: hooks}, &Data{}
	if _, isObject := v.(*goja.Object); isObject || len(transfer) > 0 {
		w.memory = map[*goja.Object]*record{}
	}
	var detachers []func()
	for _, item := range transfer {
		r, detach, err := w.reserve(item)
		if err != nil {
			return nil, err
		}
		data.transferred, detachers = append(data.transferred, r), append(detachers, detach)
	}
	var err error
	if data.root, err = w.write(v); err != nil {
		return nil, err
	}
	for _, detach := range detachers {
		detach()
	}
	return data, nil
}

// reserve makes the record of an object that is to be transferred.
func (w *writer) reserve(item goja.Value) (*record, func(), error) {
	o, _ := item.(*goja.Object)
	r := &record{}
	var detach func()
	switch {
	case o == nil, shared.Of(w.Engine, o) != nil:
	case w.memory[o] != nil:
		return nil, nil, Error("The transfer list holds the same object twice.")
	case class.Of(o) == class.ArrayBuffer:
		buffer := o.Export().(goja.ArrayBuffer)
		if buffer.Detached() {
			return nil, nil, Error("An ArrayBuffer is already detached.")
		}
		r.class, detach = class.ArrayBuffer, func() {
			r.bytes = buffer.Bytes()
			buffer.Detach()
		}
	case w.hooks.Transfer != nil:
		if take := w.hooks.Transfer(o); take != nil {
			detach = func() { r.platform = take() }
		}
	}
	if detach == nil {
		return nil, nil, Error("A value in the transfer list does not have a transferable type.")
	}
	w.memory[o] = r
	return r, detach, nil
}

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal
func (w *writer) write(v goja.Value) (value, error) {
	if symbol, ok := v.(*goja.Symbol); ok {
		return value{}, Error("Symbol(" + symbol.String() + ") could not be cloned.")
	}
	o, ok := v.(*goja.Object)
	if !ok {
		return value{primitive: v}, nil
	}
	if r := w.memory[o]; r != nil {
		return value{record: r}, nil
	}
	if w.depth++; w.depth > maxDepth {
		panic(w.NewError("RangeError", "Maximum call stack size exceeded"))
	}
	w.Work(10)
	r := &record{class: class.Of(o)}
	w.memory[o] = r
	err := w.fill(r, o)
	w.depth--
	return value{record: r}, err
}

func (w *writer) fill(r *record, o *goja.Object) (err error) {
	rt := w.Runtime()
	if _, plain := w.Attached(o).(Plain); plain {
		r.class = class.Object
		return w.properties(r, o)
	}
	if w.hooks.Serialize != nil && w.Attached(o) != nil {
		if platform, ok := w.hooks.Serialize(o); ok {
			*r = record{platform: platform}
			return nil
		}
	}
	var parts, contents []goja.Value
	switch r.class {
	case class.Object:
		if w.Attached(o) != nil || o == rt.GlobalObject() {
			return w.refusal(o)
		}
		return w.properties(r, o)
	case class.Array:
		r.constructor, r.parts = "Array", []value{{primitive: o.Get("length")}}
		return w.properties(r, o)
	case class.Boxed:
		r.constructor, parts = "Object", []goja.Value{w.Reflect("unbox", o)}
	case class.Date:
		r.constructor, parts = "Date", []goja.Value{w.Reflect("time", o)}
	case class.RegExp:
		r.constructor, parts = "RegExp", w.List(w.Reflect("pattern", o))
	case class.Map:
		r.constructor, contents = "Map", w.List(w.Reflect("mapEntries", o))
	case class.Set:
		r.constructor, contents = "Set", w.List(w.Reflect("setValues", o))
	case class.ArrayBuffer:
		buffer := o.Export().(goja.ArrayBuffer)
		if buffer.Detached() {
			return Error("An ArrayBuffer is detached and could not be cloned.")
		}
		if r.memory = shared.Of(w.Engine, o); r.memory == nil {
			r.bytes = bytes.Clone(buffer.Bytes())
		}
	case class.TypedArray:
		r.constructor = w.Reflect("typedArrayName", o).String()
		parts = []goja.Value{o.Get("buffer"), o.Get("byteOffset"), o.Get("length")}
	case class.DataView:
		r.constructor, parts = "DataView", []goja.Value{o.Get("buffer"), o.Get("byteOffset"), o.Get("byteLength")}
	case class.Error:
		r.constructor, contents = w.errorContents(o)
	default:
		return w.refusal(o)
	}
	if r.parts, err = w.writeAll(parts); err == nil {
		r.contents, err = w.writeAll(contents)
	}
	return err
}

func (w *writer) errorContents(o *goja.Object) (constructor string, contents []goja.Value) {
	constructor = "Error"
	standard := []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}
	if name := o.Get("name"); name != nil && slices.Contains(standard, name.String()) {
		constructor = name.String()
	}
	w.FormatStack(o)
	for _, key := range []string{"stack", "message", "cause"} {
		if p, _ := w.OwnProperty(o, w.Runtime().ToValue(key)); p.Value != nil {
			if key == "message" {
				p.Value = w.Runtime().ToValue(p.Value.String())
			}
			contents = append(contents, p.Key, p.Value)
		}
	}
	return constructor, contents
}

func (w *writer) writeAll(list []goja.Value) (values []value, err error) {
	values = make([]value, len(list))
	for i := 0; i < len(list) && err == nil; i++ {
		values[i], err = w.write(list[i])
	}
	return values, err
}

func (w *writer) properties(r *record, o *goja.Object) error {
	for _, key := range o.Keys() {
		property := o.Get(key)
		if property == nil { // an earlier getter deleted it
			continue
		}
		v, err := w.write(property)
		if err != nil {
			return err
		}
		r.contents = append(r.contents, value{primitive: w.Runtime().ToValue(key)}, v)
	}
	return nil
}

func (w *writer) refusal(o *goja.Object) error {
	name := "#<Object>"
	switch class.Of(o) {
	case class.Function:
		name = w.Reflect("source", o).String()
	case class.Proxy:
	default:
		if tag := o.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
			name = "#<" + tag.String() + ">"
		}
	}
	return Error(name + " could not be cloned.")
}
