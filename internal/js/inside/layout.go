package inside

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// Each of these mirrors the start of one of goja's private types.
type (
	vm struct {
		r              *goja.Runtime
		prg            *program
		pc             int
		stack          []goja.Value
		sp, sb, args   int
		stash, privEnv unsafe.Pointer
		callStack      []context
	}
	context struct {
		prg               *program
		stash, privEnv    unsafe.Pointer
		newTarget, result goja.Value
		pc, sb, args      int
	}
	program struct {
		code     []mirror.Interface
		funcName unistring.String
		src      *file.File
		srcMap   []struct{ pc, srcPos int }
	}
	stackFrame struct {
		prg      *program
		funcName string
		pc       int
	}
	reaction struct {
		capability  *capability
		typ         int
		handler     unsafe.Pointer
		asyncRunner *runner
		asyncCtx    any
	}
	capability struct{ promise, resolveObj, rejectObj *goja.Object }
	// A runner is an async function's call. It starts with its generator, which starts with its context.
	runner struct {
		gen struct{ ctx context }
	}
)

// A layout says where goja keeps the fields that no mirror reaches.
type layout struct {
	vm, jobQueue, privateElements, result uintptr
	// padding is a byte of an ordinary object that goja does not use.
	padding uintptr

	plain, promise unsafe.Pointer // the types of an ordinary object and of a promise
	base, loadVal  reflect.Type

	watchLayout
	property   unsafe.Pointer // the type of one that is not plain data
	completion uintptr
	samples    samples

	// shortcuts allows what is only quicker, and rests on more of goja than its types can show.
	shortcuts bool
}

// measure panics unless goja's types are as the mirrors have them. It reads nothing through a mirror.
func measure(rt *goja.Runtime) *layout {
	runtimeType, promiseType := reflect.TypeFor[goja.Runtime](), reflect.TypeFor[goja.Promise]()
	mirror.Require[struct{ self mirror.Interface }](reflect.TypeFor[goja.Object]())
	mirror.Require[stackFrame](reflect.TypeFor[goja.StackFrame]())
	mirror.Offset[[]*reaction](promiseType, "fulfillReactions")

	object := rt.NewObject()
	promise, _, _ := rt.NewPromise()
	l := &layout{
		vm:       mirror.Offset[*vm](runtimeType, "vm"),
		jobQueue: mirror.Offset[[]func()](runtimeType, "jobQueue"),
		result:   mirror.Offset[goja.Value](promiseType, "result"),
		plain:    self(object).Type,
		promise:  self(rt.ToValue(promise).(*goja.Object)).Type,
		base:     mirror.Implementation(object).Type(),
		loadVal:  reflect.ValueOf(goja.MustCompile("", "1n", false)).Elem().Field(0).Index(0).Elem().Type(),
	}
	mirror.Require[struct{ class string }](l.base)
	mirror.RequireWhole[struct{ v goja.Value }](l.loadVal)
	l.privateElements = mirror.Offset[map[unsafe.Pointer]unsafe.Pointer](l.base, "privateElements")
	l.completion, l.samples = measureEval(), takeSamples()
	l.padding = paddingIn(l.base)
	l.watchLayout, l.property = measureWatch(), measurePeek(rt, l.base)
	measureScope()
	l.shortcuts = mirror.Original() && l.padding != 0
	return l
}

// paddingIn returns the offset of a byte that lies between two fields of t, or else 0.
func paddingIn(t reflect.Type) uintptr {
	var end uintptr
	for f := range t.Fields() {
		if f.Offset > end {
			return end
		}
		end = f.Offset + f.Type.Size()
	}
	return 0
}

func self(o *goja.Object) *mirror.Interface { return (*mirror.Interface)(unsafe.Pointer(o)) }
