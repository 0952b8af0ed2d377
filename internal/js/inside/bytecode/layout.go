// Package bytecode lets other code run a stretch of a script in goja's place. It reads goja's
// instructions, variables and arrays without running any script, and puts goja where the stretch ended.
// It also runs the common cases of hot code itself, in quick.go.
//
// All of that rests on what the instructions mean, which no type shows. So [Open] gives
// nothing for any goja but the one that this was written for, which then runs everything itself.
package bytecode

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// Each of these mirrors the start of one of goja's private types.
//
//nolint:unused // a mirror needs all its fields to have goja's layout
type (
	vm struct {
		r            *goja.Runtime
		prg          *Program
		pc           int
		stack        []goja.Value
		sp, sb, args int
		stash        *Scope
		privEnv      unsafe.Pointer
		callStack    []context
		iterStack    []iteration
		refStack     []reference
		tryStack     []struct {
			exception                        unsafe.Pointer
			callStackLen, iterLen, refLen    uint32
			sp                               int32
			stash, privEnv                   unsafe.Pointer
			catchPos, finallyPos, finallyRet int32
		}
		newTarget, result goja.Value
		maxCallStackSize  int
		stashAllocs       int
		interrupted       uint32
	}
	context struct {
		prg               *Program
		stash             *Scope
		privEnv           unsafe.Pointer
		newTarget, result goja.Value
		pc, sb, args      int
	}
	iteration struct {
		val            goja.Value
		f, iter, aiter unsafe.Pointer
	}
	enumerated struct {
		name, value goja.Value
		enumerable  int
	}
	reference = mirror.Interface
	// A Program is the code of a function or of a script.
	Program struct {
		code     []mirror.Interface
		funcName unistring.String
		src      *file.File
	}
	// A Scope holds the variables of a block that closures can see.
	Scope struct {
		values, extraArgs []goja.Value
		names             map[unistring.String]uint32
		obj               *goja.Object
		outer             unsafe.Pointer
	}
	baseObject struct {
		class                           string
		val, prototype                  *goja.Object
		extensible                      bool
		values                          map[unistring.String]goja.Value
		propNames                       []unistring.String
		lastSortedPropLen, idxPropCount int
		symValues, privateElements      unsafe.Pointer
	}
	property struct {
		value                                        goja.Value
		writable, configurable, enumerable, accessor bool
		getterFunc, setterFunc                       *goja.Object
	}
	// An Array is one whose elements goja keeps in a slice.
	Array struct {
		baseObject
		values                   []goja.Value
		length                   uint32
		objCount, propValueCount int
		lengthProp               property
	}
	typedArray struct {
		baseObject
		viewedArrayBuf           *buffer
		defaultCtor              *goja.Object
		length, offset, elemSize int
		typedArray               mirror.Interface
	}
	buffer struct {
		baseObject
		detached bool
		data     []byte
	}
	function struct {
		baseObject
		lenProp property
		stash   *Scope
		privEnv unsafe.Pointer
		prg     *Program
		src     string
	}
	arrow struct {
		function
		strict    bool
		funcObj   *goja.Object
		newTarget goja.Value
	}
)

// A layout has the type words by which values and objects are told apart.
type layout struct {
	integer, float, boolean, undefined, null, ascii, property unsafe.Pointer
	plain, templated, templatedArray, array, typed            unsafe.Pointer
	function, arrow, method                                   unsafe.Pointer
	elements                                                  [elementTypes]unsafe.Pointer
	// vm is the offset of the runtime's.
	vm uintptr
}

// A VM is one runtime's interpreter.
type VM struct {
	// Callers has the built-ins that call their first argument, and never let a script see it.
	Callers map[*goja.Object]bool

	layout
	vm       *vm
	yes, no  goja.Value
	names    map[unistring.String]*detail
	resolved *detail // of the latest step that pushed a reference
	spare    []int64 // boxes for integers
}

var measured = sync.OnceValue(func() (l *layout) {
	if mirror.Original() || mirror.Certain() {
		_ = mirror.Check(func() { l = measure() }) // with no layout, goja runs everything
	}
	return l
})

// Open returns rt's interpreter, or nil for another version of goja.
func Open(rt *goja.Runtime) *VM {
	l := measured()
	if l == nil {
		return nil
	}
	return &VM{layout: *l, vm: *(**vm)(unsafe.Add(unsafe.Pointer(rt), l.vm)), yes: rt.ToValue(true), no: rt.ToValue(false), names: map[unistring.String]*detail{}}
}

const samples = `var declared; [[], function () {}, () => {}, {m() {}}.m, Array.prototype, ...[Int8Array, Uint8Array, Uint8ClampedArray,
	Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array].map(T => new T)]`

// measure panics unless goja's types are as the mirrors have them.
func measure() *layout {
	rt := goja.New()
	list, err := rt.RunString(samples)
	var objects []*goja.Object
	if err != nil || rt.ExportTo(list, &objects) != nil {
		panic("its samples do not run")
	}
	array, functions, typed := objects[0], objects[1:4], objects[5:]
	mirror.Require[Array](mirror.Implementation(array).Type())
	mirror.Require[typedArray](mirror.Implementation(typed[0]).Type())
	for _, f := range functions {
		mirror.Require[function](mirror.Implementation(f).Type())
	}
	requireArrow(mirror.Implementation(functions[1]).Type())
	runtimeType := reflect.TypeFor[goja.Runtime]()
	vmType := mirror.Field(runtimeType, "vm").Type.Elem()
	mirror.RequireWhole[enumerated](mirror.Field(mirror.Field(vmType, "iterStack").Type.Elem(), "f").Type.Out(0))
	l := &layout{
		vm:      mirror.Offset[*vm](runtimeType, "vm"),
		integer: words(rt.ToValue(1)).Type, float: words(rt.ToValue(0.5)).Type, boolean: words(rt.ToValue(true)).Type,
		undefined: words(goja.Undefined()).Type, null: words(goja.Null()).Type, ascii: words(goja.StringFromUTF16([]uint16{'a'})).Type,
		property: words(baseOf(rt.GlobalObject()).values["declared"]).Type,
		plain:    self(rt.NewObject()).Type, templated: self(rt.GlobalObject()).Type, templatedArray: self(objects[4]).Type,
		array: self(array).Type, typed: self(typed[0]).Type,
		function: self(functions[0]).Type, arrow: self(functions[1]).Type, method: self(functions[2]).Type,
	}
	for i := range l.elements {
		l.elements[i] = (*typedArray)(self(typed[i]).Data).typedArray.Type
	}
	return l
}

// requireArrow goes by offsets and size, since goja's type is nested in another way than its mirror.
func requireArrow(theirs reflect.Type) {
	var a arrow
	if theirs.Size() != unsafe.Sizeof(a) || mirror.Offset[*goja.Object](theirs, "funcObj") != unsafe.Offsetof(a.funcObj) ||
		mirror.Offset[goja.Value](theirs, "newTarget") != unsafe.Offsetof(a.newTarget) {
		panic("its arrows have changed")
	}
}

func words(v goja.Value) mirror.Interface { return *(*mirror.Interface)(unsafe.Pointer(&v)) }

func wordsAt(v *goja.Value) *mirror.Interface { return (*mirror.Interface)(unsafe.Pointer(v)) }

func self(o *goja.Object) *mirror.Interface { return (*mirror.Interface)(unsafe.Pointer(o)) }

// baseOf is for an object whose type is in the layout.
func baseOf(o *goja.Object) *baseObject { return (*baseObject)(self(o).Data) }
