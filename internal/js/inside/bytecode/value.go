package bytecode

import (
	"math"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// A Value is a script's value, unboxed. N is NaN for all that is not a number, so
// arithmetic need look at Kind only when its result is NaN. While N is not, the rest means nothing.
type Value struct {
	N    float64
	Kind Kind
	Ref  goja.Value // for an Object or an Other
}

// A Kind tells apart the values whose N is NaN.
type Kind uint8

// The kinds, of which the first four are false.
const (
	NaN Kind = iota
	Undefined
	Null
	False
	True
	Object
	Other // a string, a symbol or a BigInt
)

// Of returns the one value of a kind that needs no Ref.
func Of(kind Kind) Value { return Value{N: math.NaN(), Kind: kind} }

// IsNumber is true of NaN too.
func (v *Value) IsNumber() bool { return !v.isBoxed() || v.Kind == NaN }

func (v *Value) isBoxed() bool { return math.IsNaN(v.N) }

// Is reports whether v is of a kind.
func (v *Value) Is(kind Kind) bool { return v.isBoxed() && v.Kind == kind }

// Object returns v if it is one, and otherwise nil.
func (v *Value) Object() *goja.Object {
	if !v.Is(Object) {
		return nil
	}
	return v.Ref.(*goja.Object)
}

// SetNumber makes v a number.
func (v *Value) SetNumber(n float64) { v.N, v.Kind = n, NaN }

// Set copies a value, and spares the garbage collector's barrier for a number.
func (v *Value) Set(from *Value) {
	if v.N = from.N; from.isBoxed() {
		v.Kind, v.Ref = from.Kind, from.Ref
	}
}

// Unbox sets to from a value that is not nil.
func (m *VM) Unbox(to *Value, from goja.Value) {
	w := words(from)
	switch w.Type {
	case m.integer:
		to.N = float64(*(*int64)(w.Data))
		return
	case m.float:
		to.SetNumber(*(*float64)(w.Data))
		return
	case m.boolean:
		if to.Kind = False; *(*bool)(w.Data) {
			to.Kind = True
		}
	case m.undefined:
		to.Kind = Undefined
	case m.null:
		to.Kind = Null
	default:
		to.Kind, to.Ref = Other, from
		if _, ok := from.(*goja.Object); ok {
			to.Kind = Object
		}
	}
	to.N = math.NaN()
}

// Box returns goja's form of v.
func (m *VM) Box(v *Value) goja.Value {
	if !v.isBoxed() {
		if whole := int64(v.N); math.Abs(v.N) <= 1<<53 && math.Float64bits(float64(whole)) == math.Float64bits(v.N) {
			return m.boxInteger(whole)
		}
		return valueOf(m.float, unsafe.Pointer(new(v.N)))
	}
	switch v.Kind {
	case NaN:
		return goja.NaN()
	case Undefined:
		return goja.Undefined()
	case Null:
		return goja.Null()
	case False:
		return m.no
	case True:
		return m.yes
	}
	return v.Ref
}

// smallIntegers are boxes that all runtimes share.
var smallIntegers = func() (boxes [256]int64) {
	for n := range boxes {
		boxes[n] = int64(n)
	}
	return boxes
}()

// boxInteger allocates boxes by the line of the processor's cache.
func (m *VM) boxInteger(n int64) goja.Value {
	if n >= 0 && n < int64(len(smallIntegers)) {
		return valueOf(m.integer, unsafe.Pointer(&smallIntegers[n]))
	}
	if len(m.spare) == 0 {
		m.spare = make([]int64, 8)
	}
	box := &m.spare[len(m.spare)-1]
	*box, m.spare = n, m.spare[:len(m.spare)-1]
	return valueOf(m.integer, unsafe.Pointer(box))
}

func valueOf(kind, data unsafe.Pointer) goja.Value {
	return *(*goja.Value)(unsafe.Pointer(&mirror.Interface{Type: kind, Data: data}))
}

// Int32 is https://tc39.es/ecma262/#sec-toint32 for a number.
func Int32(n float64) int32 {
	if math.Abs(n) < 1<<62 {
		return int32(int64(n))
	}
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}
