package inside

import (
	"strings"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// Call is what a native function does when it is called.
type Call = func(goja.FunctionCall) goja.Value

// Construct is what it does after "new".
type Construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object

// Native returns the behaviours of a native function, to read or replace.
func Native(fn *goja.Object) (*Call, *Construct) {
	v := mirror.Implementation(fn)
	return mirror.At[Call](v, "f"), mirror.At[Construct](v, "construct")
}

// Around changes what a call of a native function does, and keeps the function's identity.
func Around(fn *goja.Object, wrapper func(call goja.FunctionCall, original Call) goja.Value) {
	call, _ := Native(fn)
	original := *call
	*call = func(c goja.FunctionCall) goja.Value { return wrapper(c, original) }
}

// AroundNew is [Around] for what "new" does.
func AroundNew(fn *goja.Object, wrapper func(args []goja.Value, newTarget *goja.Object, original Construct) *goja.Object) {
	_, construct := Native(fn)
	original := *construct
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		return wrapper(args, newTarget, original)
	}
}

// Definition returns where a function is written. File is nil for a native one.
func Definition(o *goja.Object) Frame {
	v := mirror.Implementation(o)
	if v.Type().Name() == "boundFuncObject" {
		return Definition(*mirror.At[*goja.Object](v, "wrapped"))
	}
	if !mirror.Named(v, "prg").IsValid() {
		return Frame{}
	}
	f := frameAt((*program)(unsafe.Pointer(*mirror.At[*goja.Program](v, "prg"))), 0)
	if f.File != nil {
		// A function's text is a slice of its file's, so their addresses give its offset.
		whole, part := f.File.Source(), mirror.Named(v, "src").String()
		at := uintptr(unsafe.Pointer(unsafe.StringData(part))) - uintptr(unsafe.Pointer(unsafe.StringData(whole)))
		if at < uintptr(len(whole)) && strings.HasPrefix(whole[at:], part) {
			f.Offset = int(at)
		}
	}
	return f
}
