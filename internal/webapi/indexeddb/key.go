package indexeddb

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
)

// A key orders records. The zero value is no key, and comes before them all.
//
// https://w3c.github.io/IndexedDB/#key-construct
type key struct {
	kind   keyKind
	number float64
	units  []uint16 // of a string, or the bytes of a buffer
	items  []key
}

// A keyKind is a type of key. Each sorts after those before it.
type keyKind uint8

const (
	noKey keyKind = iota
	numberKey
	dateKey
	stringKey
	binaryKey
	arrayKey
	lastKey // comes after them all
)

func (k key) valid() bool { return k.kind != noKey }

func (k key) compare(other key) int {
	return cmp.Or(cmp.Compare(k.kind, other.kind), cmp.Compare(k.number, other.number),
		slices.Compare(k.units, other.units), slices.CompareFunc(k.items, other.items, key.compare))
}

// deepestKey is Chromium's limit on arrays within arrays.
const deepestKey = 2000

// keyOf returns no key for a value that cannot be one. outer is the arrays that v is in.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
func keyOf(r *idl.Realm, v idl.Value, outer ...*idl.Object) (k key) {
	o, isObject := v.(*idl.Object)
	switch text, isString := v.(goja.String); {
	case isString:
		k.kind = stringKey
		for i := range text.Length() {
			k.units = append(k.units, text.CharAt(i))
		}
	case v != nil && goja.IsNumber(v):
		k = key{kind: numberKey, number: v.ToFloat()}
	case !isObject:
	case class.Of(o) == class.Date:
		k = key{kind: dateKey, number: r.Engine.Internal("date", "return Date.prototype.getTime.call(date)", o).ToFloat()}
	case isArray(o):
		if slices.Contains(outer, o) || len(outer) > deepestKey {
			return key{}
		}
		k.kind, outer = arrayKey, append(outer, o)
		for i := range o.Get("length").ToInteger() {
			item := keyOf(r, o.Get(strconv.FormatInt(i, 10)), outer...)
			if !item.valid() {
				return key{}
			}
			k.items = append(k.items, item)
		}
	default:
		if data, ok := encoding.Bytes(r, o); ok {
			k.kind = binaryKey
			for _, b := range data {
				k.units = append(k.units, uint16(b))
			}
		}
	}
	if math.IsNaN(k.number) {
		return key{}
	}
	return k
}

func isArray(v idl.Value) bool {
	o, ok := v.(*idl.Object)
	return ok && o.ClassName() == "Array"
}

func keyArgument(c idl.Call, index int) key {
	k := keyOf(c.Realm, c.Arg(index).Value)
	if !k.valid() {
		panic(c.Exception("DataError", "The parameter is not a valid key."))
	}
	return k
}

// https://w3c.github.io/IndexedDB/#convert-a-key-to-a-value
func (k key) value(r *idl.Realm) idl.Value {
	switch k.kind {
	case numberKey:
		return r.Float(k.number)
	case dateKey:
		return r.Engine.Internal("time", "return new Date(time)", r.Float(k.number))
	case stringKey:
		return goja.StringFromUTF16(k.units)
	case binaryKey:
		data := make([]byte, len(k.units))
		for i, unit := range k.units {
			data[i] = byte(unit)
		}
		return encoding.ArrayBuffer(r, data)
	case arrayKey:
		return idl.Array(r, k.items, func(item key) idl.Value { return item.value(r) })
	}
	return idl.Undefined()
}

// A keyRange with no key for a bound goes on without end on that side.
//
// https://w3c.github.io/IndexedDB/#range-construct
type keyRange struct {
	lower, upper         key
	lowerOpen, upperOpen bool
}

func only(k key) keyRange { return keyRange{lower: k, upper: k} }

func (kr keyRange) includes(k key) bool {
	above, below := k.compare(kr.lower), kr.upper.compare(k)
	return (above > 0 || above == 0 && !kr.lowerOpen) && (!kr.upper.valid() || below > 0 || below == 0 && !kr.upperOpen)
}

// rangeOf converts a key or a range. Null and undefined are everything, unless one is required.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
func rangeOf(c idl.Call, in idl.Input, required bool) keyRange {
	if kr, ok := idl.Unwrap[keyRange](c.Realm, in.Value); ok || in.Nullish() && !required {
		return kr
	}
	if in.Nullish() {
		panic(c.Exception("DataError", "No key or key range specified."))
	}
	k := keyOf(c.Realm, in.Value)
	if !k.valid() {
		panic(c.Exception("DataError", "The parameter is not a valid key."))
	}
	return only(k)
}

func describeKeyRange(i *idl.Interface) {
	r, m := i.Realm(), idl.On[keyRange](i)
	m.Attribute("lower", func(kr keyRange) idl.Value { return kr.lower.value(r) }, nil)
	m.Attribute("upper", func(kr keyRange) idl.Value { return kr.upper.value(r) }, nil)
	m.Bool("lowerOpen", func(kr keyRange) bool { return kr.lowerOpen }, nil)
	m.Bool("upperOpen", func(kr keyRange) bool { return kr.upperOpen }, nil)
	m.Method("includes", 1, func(kr keyRange, c idl.Call) idl.Value { return c.Bool(kr.includes(keyArgument(c, 0))) })
	static := func(name string, argc int, build func(idl.Call) keyRange) {
		i.Static().Function(name, argc, func(c idl.Call) idl.Value { return c.Wrap("IDBKeyRange", build(c)) })
	}
	static("only", 1, func(c idl.Call) keyRange { return only(keyArgument(c, 0)) })
	static("lowerBound", 1, func(c idl.Call) keyRange { return keyRange{keyArgument(c, 0), key{}, c.Arg(1).Bool(), true} })
	static("upperBound", 1, func(c idl.Call) keyRange { return keyRange{key{}, keyArgument(c, 0), true, c.Arg(1).Bool()} })
	static("bound", 2, func(c idl.Call) keyRange {
		kr := keyRange{keyArgument(c, 0), keyArgument(c, 1), c.Arg(2).Bool(), c.Arg(3).Bool()}
		switch order := kr.lower.compare(kr.upper); {
		case order > 0:
			panic(c.Exception("DataError", "The lower key is greater than the upper key."))
		case order == 0 && (kr.lowerOpen || kr.upperOpen):
			panic(c.Exception("DataError", "The lower key and upper key are equal and one of the bounds is open."))
		}
		return kr
	})
}
