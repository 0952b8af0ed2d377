package idl

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js"
)

// An Input is a value that a script passed in. Its methods convert it, and
// throw a TypeError that says where the value came from if it does not fit.
// Those that end in Or give their argument when the value is undefined.
//
// https://webidl.spec.whatwg.org/#js-type-mapping
type Input struct {
	Value Value

	realm    *Realm
	site     *site
	position int    // of an argument, from 1
	key      string // of a dictionary member
}

// Input makes an Input of a value that is not an argument, such as a callback's result.
func (r *Realm) Input(v Value) Input { return Input{Value: orUndefined(v), realm: r} }

// TypeError returns an error about this value, to panic with.
func (in Input) TypeError(format string, args ...any) *Object {
	prefix := in.site.prefix()
	if in.key != "" {
		prefix += fmt.Sprintf("Failed to read the '%s' property: ", in.key)
	}
	return in.realm.TypeError("%s%s", prefix, fmt.Sprintf(format, args...))
}

func (in Input) notA(typeName string) *Object {
	if _, foreign := in.realm.Engine.Attached(in.Value).(Foreign); foreign {
		return in.TypeError("frameloop cannot use another frame's object as a '%s'. Use that frame's own document or window.", typeName)
	}
	if in.position > 0 {
		return in.TypeError("parameter %d is not of type '%s'.", in.position, typeName)
	}
	return in.TypeError("Failed to convert value to '%s'.", typeName)
}

// Missing reports whether the value is undefined.
func (in Input) Missing() bool { return goja.IsUndefined(in.Value) }

// Nullish reports whether the value is undefined or null.
func (in Input) Nullish() bool { return js.IsNullish(in.Value) }

// Object returns the value if it is an object, and nil if not.
func (in Input) Object() *Object {
	o, _ := in.Value.(*Object)
	return o
}

// String converts to a DOMString.
func (in Input) String() string {
	v := in.Value
	if o, ok := v.(*Object); ok {
		v = o.ToString()
	}
	if _, ok := v.(*goja.Symbol); ok {
		panic(in.TypeError("Cannot convert a Symbol value to a string"))
	}
	s := v.String()
	if text, ok := v.(goja.String); ok && strings.Contains(s, "\uFFFD") {
		// goja replaces half of a surrogate pair, which a DOMString must keep.
		units := make([]uint16, text.Length())
		for i := range units {
			units[i] = text.CharAt(i)
		}
		return webtext.FromUnits(units)
	}
	return s
}

// StringOr converts to an optional DOMString.
func (in Input) StringOr(absent string) string { return optional(in, absent, Input.String) }

// StringOrEmpty converts to a DOMString, taking null and undefined as "".
func (in Input) StringOrEmpty() string {
	if in.Nullish() {
		return ""
	}
	return in.String()
}

// NullAsEmpty converts to a DOMString, taking null, but not undefined, as "".
func (in Input) NullAsEmpty() string {
	if goja.IsNull(in.Value) {
		return ""
	}
	return in.String()
}

// Enum converts to one of values. An undefined value gives the first.
func (in Input) Enum(typeName string, values ...string) string {
	s := in.StringOr(values[0])
	if !slices.Contains(values, s) {
		panic(in.TypeError("The provided value '%s' is not a valid enum value of type %s.", s, typeName))
	}
	return s
}

// Bool converts to a boolean.
func (in Input) Bool() bool { return in.Value.ToBoolean() }

// BoolOr converts to an optional boolean.
func (in Input) BoolOr(absent bool) bool { return optional(in, absent, Input.Bool) }

// Number converts to an unrestricted double.
func (in Input) Number() float64 { return in.Value.ToNumber().ToFloat() }

// NumberOr converts to an optional unrestricted double.
func (in Input) NumberOr(absent float64) float64 { return optional(in, absent, Input.Number) }

// Float converts to a double, which is finite.
func (in Input) Float() float64 {
	f := in.Number()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		panic(in.TypeError("The provided double value is non-finite."))
	}
	return f
}

// FloatOr converts to an optional double.
func (in Input) FloatOr(absent float64) float64 { return optional(in, absent, Input.Float) }

// Int converts to a long, which wraps around at 32 bits. Undefined gives 0.
func (in Input) Int() int { return int(int32(in.low32())) }

// IntOr converts to an optional long.
func (in Input) IntOr(absent int) int { return optional(in, absent, Input.Int) }

// Uint converts to an unsigned long, so -1 gives 4294967295.
func (in Input) Uint() int { return int(in.low32()) }

func (in Input) low32() uint32 {
	f := in.Number()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return uint32(int64(math.Mod(f, 1<<32)))
}

// Count converts to an [EnforceRange] unsigned long long.
func (in Input) Count() int64 {
	f := math.Trunc(in.Number())
	if !(f >= 0 && f < 1<<53) {
		panic(in.TypeError("Value is outside the 'unsigned long long' value range."))
	}
	return int64(f)
}

func optional[V any](in Input, absent V, convert func(Input) V) V {
	if in.Missing() {
		return absent
	}
	return convert(in)
}

// As converts to an instance of the named interface, and returns what it wraps.
func As[T any](in Input, name string) T {
	value, ok := Unwrap[T](in.realm, in.Value)
	if !ok || !in.realm.Implements(in.Value, name) {
		panic(in.notA(name))
	}
	return value
}

// AsOptional is [As], but gives the zero value for null and undefined.
func AsOptional[T any](in Input, name string) (value T) {
	if in.Nullish() {
		return value
	}
	return As[T](in, name)
}

// Node converts to a Node.
func (in Input) Node() *dom.Node {
	n, ok := Unwrap[*dom.Node](in.realm, in.Value)
	if !ok {
		panic(in.notA("Node"))
	}
	return n
}

// NodeOrNil converts to a nullable Node.
func (in Input) NodeOrNil() *dom.Node {
	if in.Nullish() {
		return nil
	}
	return in.Node()
}

// Element converts to an Element.
func (in Input) Element() *dom.Node { return As[*dom.Node](in, "Element") }

// Function converts to a callback function.
func (in Input) Function() *Object {
	if !js.IsFunction(in.Value) {
		panic(in.notA("Function"))
	}
	return in.Object()
}

// Sequence converts an iterable object, item by item.
func Sequence[V any](in Input, convert func(Input) V) []V {
	if !in.Iterable() {
		panic(in.TypeError("The provided value cannot be converted to a sequence."))
	}
	var items []V
	in.realm.Runtime.ForOf(in.Value, func(v Value) bool {
		items = append(items, convert(Input{Value: v, realm: in.realm, site: in.site, key: in.key}))
		return true
	})
	return items
}

// Iterable reports whether the value is an object that can be a sequence.
func (in Input) Iterable() bool {
	o := in.Object()
	return o != nil && !js.IsNullish(o.GetSymbol(goja.SymIterator))
}

// A Dict is a dictionary. The zero value is empty.
type Dict struct {
	object *Object
	realm  *Realm
	site   *site
}

// Dict converts to a dictionary. Null and undefined are empty ones.
func (in Input) Dict() Dict {
	o := in.Object()
	if o == nil && !in.Nullish() {
		panic(in.TypeError("The provided value is not of type 'object'."))
	}
	return Dict{o, in.realm, in.site}
}

// Get reads a member. Scripts can see the order of reads: the standard's is
// alphabetical, with inherited members first.
func (d Dict) Get(key string) Input {
	in := Input{Value: goja.Undefined(), realm: d.realm, site: d.site, key: key}
	if d.object != nil {
		in.Value = orUndefined(d.object.Get(key))
	}
	return in
}

// Require reads a member that must be present.
func (d Dict) Require(key string) Input {
	in := d.Get(key)
	if in.Missing() {
		panic(in.TypeError("Required member is undefined."))
	}
	return in
}
