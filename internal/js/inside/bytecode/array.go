package bytecode

import (
	"math"
	"slices"
	"unsafe"

	"github.com/dop251/goja"
)

// Array returns o if it is an array with no element that has attributes, and otherwise nil.
func (m *VM) Array(o *goja.Object) *Array {
	if self(o).Type != m.array {
		return nil
	}
	if a := (*Array)(self(o).Data); a.propValueCount == 0 {
		return a
	}
	return nil
}

// Len is the array's length.
func (a *Array) Len() int { return int(a.length) }

// Prototype returns the array's.
func (a *Array) Prototype() *goja.Object { return a.prototype }

// At returns an element, or nil for a hole.
func (a *Array) At(i int) goja.Value {
	if uint(i) < uint(len(a.values)) {
		return a.values[i]
	}
	return nil
}

// IsPlainElement reports whether v, which [Array.At] returned, is a value and no hole.
func (m *VM) IsPlainElement(v goja.Value) bool { return v != nil && words(v).Type != m.property }

// Replace writes over an element that is there.
func (a *Array) Replace(i int, v goja.Value) { a.values[i] = v }

// Insert fills a hole, or adds an element at the end. It reports false if goja has to.
// The array's prototypes must have no elements.
func (a *Array) Insert(i int, v goja.Value) bool {
	switch {
	case !a.extensible || !a.lengthProp.writable || i > len(a.values) || i >= math.MaxInt32:
		return false
	case i == len(a.values):
		a.values, a.length = append(a.values, v), max(a.length, uint32(i)+1)
	default:
		a.values[i] = v
	}
	a.objCount++
	return true
}

// HasNoElements reports whether a hole can find nothing in a prototype, or in those behind it.
func (m *VM) HasNoElements(prototype *goja.Object) bool {
	for o := prototype; o != nil; o = o.Prototype() {
		if !m.isOrdinary(o) || baseOf(o).idxPropCount > 0 {
			return false
		}
		for _, name := range baseOf(o).propNames[baseOf(o).lastSortedPropLen:] {
			if name != "" && '0' <= name[0] && name[0] <= '9' {
				return false
			}
		}
	}
	return true
}

// Queue returns o if it is an array whose elements can all be moved with no script the wiser, and otherwise nil.
func (m *VM) Queue(o *goja.Object) *Array {
	a := m.Array(o)
	if a == nil || !a.extensible || !a.lengthProp.writable || a.Len() != len(a.values) || !m.HasNoElements(a.prototype) {
		return nil
	}
	return a
}

// Shift takes the first element of a queue that has one, and moves no other.
func (a *Array) Shift() goja.Value {
	first := a.values[0]
	a.values[0], a.values, a.length = nil, a.values[1:], a.length-1
	if first == nil {
		return goja.Undefined()
	}
	a.objCount--
	return first
}

// Room is the storage that a queue had when it was last unshifted, with free places before its elements.
type Room struct{ all []goja.Value }

// Unshift puts elements before those of a queue that has some. It moves those only when room runs out.
func (a *Array) Unshift(room *Room, elements []goja.Value) {
	free := cap(room.all) - cap(a.values)
	if free < len(elements) || &room.all[free] != &a.values[0] {
		free = len(elements) + len(a.values)/2
		room.all = make([]goja.Value, free+len(a.values)+len(a.values)/2)
		copy(room.all[free:], a.values)
	}
	a.values = room.all[free-len(elements) : free+len(a.values)]
	copy(a.values, elements)
	a.length, a.objCount = uint32(len(a.values)), a.objCount+len(elements)
}

// The types of a typed array's elements, in the order of the samples.
const (
	int8s = iota
	uint8s
	clampedUint8s
	int16s
	uint16s
	int32s
	uint32s
	float32s
	float64s
	elementTypes
)

// Numbers is the elements of a typed array. It holds until a script runs.
type Numbers struct {
	Len   int
	first unsafe.Pointer
	kind  int
}

// Numbers reports false unless o is a typed array of numbers.
func (m *VM) Numbers(o *goja.Object) (Numbers, bool) {
	if self(o).Type != m.typed {
		return Numbers{}, false
	}
	t := (*typedArray)(self(o).Data)
	kind := slices.Index(m.elements[:], t.typedArray.Type)
	if kind < 0 || t.viewedArrayBuf.detached || t.length == 0 {
		return Numbers{}, false
	}
	return Numbers{t.length, unsafe.Pointer(&t.viewedArrayBuf.data[t.offset*t.elemSize]), kind}, true
}

// HasOwnLength reports whether reading a typed array's length would find anything but the built-in getter.
func (m *VM) HasOwnLength(typed *goja.Object) bool {
	for o := typed; o != nil && (o == typed || m.isOrdinary(o)); o = o.Prototype() {
		if found := baseOf(o).values["length"]; found != nil {
			p := m.described(found)
			if p == nil || p.getterFunc == nil {
				return true
			}
			code, _, _ := m.Function(p.getterFunc)
			return code != nil
		}
	}
	return true
}

func element[T any](n *Numbers, i int) *T { return &unsafe.Slice((*T)(n.first), n.Len)[i] }

// At returns an element that is in range.
func (n *Numbers) At(i int) float64 {
	switch n.kind {
	case int8s:
		return float64(*element[int8](n, i))
	case uint8s, clampedUint8s:
		return float64(*element[uint8](n, i))
	case int16s:
		return float64(*element[int16](n, i))
	case uint16s:
		return float64(*element[uint16](n, i))
	case int32s:
		return float64(*element[int32](n, i))
	case uint32s:
		return float64(*element[uint32](n, i))
	case float32s:
		return float64(*element[float32](n, i))
	}
	return *element[float64](n, i)
}

// Set writes an element that is in range.
func (n *Numbers) Set(i int, v float64) {
	switch n.kind {
	case int8s, uint8s:
		*element[int8](n, i) = int8(Int32(v))
	case clampedUint8s:
		*element[uint8](n, i) = uint8(Int32(math.RoundToEven(min(max(v, 0), math.MaxUint8))))
	case int16s, uint16s:
		*element[int16](n, i) = int16(Int32(v))
	case int32s, uint32s:
		*element[int32](n, i) = Int32(v)
	case float32s:
		*element[float32](n, i) = float32(v)
	default:
		*element[float64](n, i) = v
	}
}
