package inside

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// This file reads an object's contents straight from goja's memory, so it runs no getter, trap or other script.

type (
	baseObject struct {
		class          string
		val, prototype *goja.Object
		extensible     bool
		values         map[unistring.String]goja.Value
		propNames      []unistring.String
	}
	valueProperty struct {
		value                                        goja.Value
		writable, configurable, enumerable, accessor bool
	}
	mapEntry struct {
		key, value         goja.Value
		iterPrev, iterNext unsafe.Pointer
	}
)

// measurePeek returns the type of a property that is not plain data.
func measurePeek(rt *goja.Runtime, base reflect.Type) unsafe.Pointer {
	mirror.Require[baseObject](base)
	o := rt.NewObject()
	_ = o.DefineDataProperty("a", goja.Null(), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	property := (*baseObject)(self(o).Data).values["a"]
	mirror.Require[valueProperty](reflect.TypeOf(property).Elem())
	mirror.Require[mapEntry](mirror.Field(mirror.Field(base, "symValues").Type.Elem(), "iterFirst").Type.Elem())
	return bits(property).Type
}

func bits(v goja.Value) mirror.Interface { return *(*mirror.Interface)(unsafe.Pointer(&v)) }

// Identical reports whether two values are one in memory. Equal values need not be. Go's == panics on some of goja's strings.
func Identical(a, b goja.Value) bool { return bits(a) == bits(b) }

// A Slot is a property, an element or an entry.
type Slot struct {
	// Name is a property's, and Key a Map's. An element has neither, and goes by Index.
	Name  unistring.String
	Key   goja.Value
	Index int
	// Value is nil for an accessor.
	Value goja.Value
}

// base returns nil for an object that keeps no properties of its own.
func (r Runtime) base(o *goja.Object) *baseObject {
	if r.privateFields(o) == nil {
		return nil
	}
	return (*baseObject)(self(o).Data)
}

// unwrap takes a property as goja stores it.
func (r Runtime) unwrap(stored goja.Value) (value goja.Value, enumerable bool) {
	if bits(stored).Type != r.layout.property {
		if t := reflect.TypeOf(stored); t.Kind() == reflect.Pointer && t.Elem().Name() == "mappedProperty" { // of a sloppy function's arguments
			return **mirror.At[*goja.Value](reflect.ValueOf(stored).Elem(), "v"), true
		}
		return stored, true
	}
	p := (*valueProperty)(bits(stored).Data)
	if p.accessor {
		return nil, p.enumerable
	}
	return p.value, p.enumerable
}

// Own returns o's own property, which is nil for an accessor. It reports false for one that is missing, or has yet to be built.
func (r Runtime) Own(o *goja.Object, name unistring.String) (goja.Value, bool) {
	if base := r.base(o); base != nil && base.values[name] != nil {
		value, _ := r.unwrap(base.values[name])
		return value, true
	}
	return nil, false
}

// OwnNames returns the names of o's properties, not to be changed. An object whose properties are built on first use has none until it gains one.
func (r Runtime) OwnNames(o *goja.Object) []unistring.String { return r.base(o).propNames }

// AllNames returns the names of the global object's properties, built or not. It builds none.
func (r Runtime) AllNames(global *goja.Object) map[unistring.String]bool {
	names := map[unistring.String]bool{}
	for name := range mirror.Named(mirror.Named(mirror.Implementation(global), "tmpl").Elem(), "props").Seq() {
		names[unistring.String(name.String())] = true
	}
	for name := range r.base(global).values {
		names[name] = true
	}
	return names
}

// builtIn is Own for a property that is data if the host defined it, so that building it runs nothing.
func (r Runtime) builtIn(o *goja.Object, name unistring.String) goja.Value {
	base := r.base(o)
	if base == nil {
		return nil
	}
	if _, built := base.values[name]; !built {
		if template := mirror.Named(mirror.Implementation(o), "tmpl"); template.IsValid() &&
			mirror.Named(template.Elem(), "props").MapIndex(reflect.ValueOf(name)).IsValid() {
			return o.Get(name.String())
		}
	}
	value, _ := r.Own(o, name)
	return value
}

// FunctionName returns the name that a function has as its own.
func (r Runtime) FunctionName(function *goja.Object) string {
	if name, ok := r.builtIn(function, "name").(goja.String); ok {
		return name.String()
	}
	return ""
}

// ClassName returns the name of the nearest constructor among o's prototypes.
func (r Runtime) ClassName(o *goja.Object) string {
	if class.Of(o) == class.Proxy {
		target := *mirror.At[*goja.Object](mirror.Implementation(o), "target")
		if r.Attached(o) == nil || target == nil {
			return "Proxy"
		}
		o = target // the host's, such as a NodeList, which scripts do not know to be one
	}
	for p := o.Prototype(); p != nil && class.Of(p) != class.Proxy; p = p.Prototype() {
		if constructor, ok := r.builtIn(p, "constructor").(*goja.Object); ok && r.FunctionName(constructor) != "" {
			return r.FunctionName(constructor)
		}
	}
	return "Object"
}

// Slots appends the first of the slots of o, whose class is c, up to most of them. total is the number that it has.
func (r Runtime) Slots(slots []Slot, o *goja.Object, c class.Class, most int) (_ []Slot, total int) {
	switch c {
	case class.Array:
		return r.elements(slots, o, most), Size(o)
	case class.TypedArray:
		for i := range min(Size(o), most) {
			slots = append(slots, Slot{Index: i, Value: o.Get(strconv.Itoa(i))}) // an index never reaches a prototype
		}
		return slots, Size(o)
	case class.Map, class.Set:
		return entries(slots, o, c == class.Map, most), Size(o)
	case class.Promise:
		return r.promiseSlots(slots, r.Promise(o))
	case class.Date:
		time := float64(mirror.Named(mirror.Implementation(o), "msec").Int())
		if time == math.MinInt64 {
			time = math.NaN()
		}
		return append(slots, Slot{Name: "[[DateValue]]", Value: r.vm.r.ToValue(time)}), 1
	case class.Error:
		if message, ok := r.Own(o, "message"); ok {
			slots, total = r.properties(append(slots, Slot{Name: "message", Value: message}), o, most, "message")
			return slots, total + 1
		}
	case class.Proxy:
		return slots, 0
	}
	return r.properties(slots, o, most, "")
}

func (r Runtime) promiseSlots(slots []Slot, p *goja.Promise) (_ []Slot, total int) {
	slots = append(slots, Slot{Name: "[[PromiseState]]", Value: r.vm.r.ToValue([]string{"pending", "fulfilled", "rejected"}[p.State()])})
	if p.State() == goja.PromiseStatePending {
		return slots, 1
	}
	return append(slots, Slot{Name: "[[PromiseResult]]", Value: p.Result()}), 2
}

// properties gives the enumerable ones. It gives none of an object that builds its own on first use, such as Math.
func (r Runtime) properties(slots []Slot, o *goja.Object, most int, except unistring.String) (_ []Slot, total int) {
	base := r.base(o)
	if base == nil || self(o).Type != r.layout.plain && strings.HasPrefix(mirror.Implementation(o).Type().Name(), "templated") {
		return slots, 0
	}
	for i, name := range base.propNames {
		if total == most {
			return slots, total + len(base.propNames) - i
		}
		if stored := base.values[name]; stored != nil && (name != except || name == "") {
			if value, enumerable := r.unwrap(stored); enumerable {
				slots, total = append(slots, Slot{Name: name, Index: -1, Value: value}), total+1
			}
		}
	}
	return slots, total
}

func (r Runtime) elements(slots []Slot, o *goja.Object, most int) []Slot {
	add := func(index int, stored goja.Value) {
		if stored != nil {
			value, _ := r.unwrap(stored)
			slots = append(slots, Slot{Index: index, Value: value})
		}
	}
	switch v := mirror.Implementation(o); v.Type().Name() {
	case "arrayObject":
		values := *mirror.At[[]goja.Value](v, "values")
		for i, stored := range values[:min(len(values), most)] {
			add(i, stored)
		}
	case "sparseArrayObject":
		items := mirror.Named(v, "items")
		for i := range min(items.Len(), most) {
			add(int(mirror.Named(items.Index(i), "idx").Uint()), *mirror.At[goja.Value](items.Index(i), "value"))
		}
	}
	return slots
}

func entries(slots []Slot, o *goja.Object, keyed bool, most int) []Slot {
	entry := (*mapEntry)(mirror.Named(mirror.Named(mirror.Implementation(o), "m").Elem(), "iterFirst").UnsafePointer())
	for i := 0; entry != nil && i < most; i, entry = i+1, (*mapEntry)(entry.iterNext) {
		if keyed {
			slots = append(slots, Slot{Key: entry.key, Value: entry.value})
		} else {
			slots = append(slots, Slot{Index: i, Value: entry.key})
		}
	}
	return slots
}

func (t *trial) readsSlots() bool {
	for _, v := range t.list("objects") {
		o := v.(*goja.Object)
		slots, total := t.Slots(nil, o, class.Of(o), 2)
		switch class.Of(o) {
		case class.Array, class.Set:
			if len(slots) != 2 || Number(slots[1].Value) != 2 || total < 2 {
				return false
			}
		case class.Error:
			if t.ClassName(o) != "TypeError" || slots[0].Value.String() != "made" {
				return false
			}
		}
	}
	return true
}
