package inside

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// A Mistake is a way in which an instruction fails.
type Mistake uint8

// The mistakes that can be told apart. "Nothing" is null or undefined.
const (
	OtherMistake Mistake = iota
	ReadOfNothing
	WriteToNothing
	DestructuringOfNothing
	NotAFunction
	NotAConstructor
	NotInitialized
)

// A Failure is what went wrong in the running instruction, and where.
type Failure struct {
	Mistake Mistake
	Frame
	// Key is the property of a read or a write. Null tells which nothing it was.
	Key  string
	Null bool
}

// Failure explains the message of an error that goja is constructing. At
// that moment the failed instruction and its operands can still be seen.
func (r Runtime) Failure(message string) Failure {
	p, pc := r.vm.prg, r.vm.pc
	if p == nil || p.src == nil || pc < 0 || pc >= len(p.code) {
		return Failure{}
	}
	instruction := reflect.ValueOf((*goja.Program)(unsafe.Pointer(p))).Elem().Field(0).Index(pc).Elem()
	does := func(name string) bool {
		return strings.HasPrefix(strings.TrimPrefix(instruction.Type().Name(), "_"), name)
	}
	says := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	failure := func(mistake Mistake, key string, object goja.Value) Failure {
		return Failure{mistake, frameAt(p, pc), key, goja.IsNull(object)}
	}
	read, isRead := strings.CutPrefix(message, "Cannot read property '")
	keyEnd := strings.LastIndex(read, "' of ")
	switch {
	case isRead && keyEnd >= 0 && does("getProp"):
		return failure(ReadOfNothing, read[:keyEnd], r.operand(0))
	case isRead && keyEnd >= 0 && does("getElem"):
		return failure(ReadOfNothing, read[:keyEnd], r.operand(1))
	case says("Cannot convert undefined or null") && does("setProp") && instruction.Kind() == reflect.String:
		return failure(WriteToNothing, unistring.String(instruction.String()).String(), r.operand(1))
	case says("Cannot convert undefined or null") && does("setElem") && (goja.IsString(r.operand(1)) || goja.IsNumber(r.operand(1))):
		return failure(WriteToNothing, r.operand(1).String(), r.operand(2))
	case says("Value is not object coercible") && does("checkObjectCoercible"):
		return failure(DestructuringOfNothing, "", r.operand(0))
	case does("call") && (says("Object has no member") || says("Value is not an object") || says("Not a function")):
		return failure(NotAFunction, "", nil)
	case does("new") && (says("Value is not a constructor") || says("Value is not an object")):
		return failure(NotAConstructor, "", nil)
	case says("Cannot access a variable before") && does("load"):
		return failure(NotInitialized, "", nil)
	}
	return Failure{}
}

// operand returns the value n places below the top of the stack.
func (r Runtime) operand(n int) goja.Value {
	if i := min(r.vm.sp, len(r.vm.stack)) - 1 - n; i >= 0 && r.vm.stack[i] != nil {
		return r.vm.stack[i]
	}
	return goja.Undefined()
}

// IsTooLong reports whether o is goja's refusal of a string or an array that no machine could hold.
func IsTooLong(o *goja.Object) bool {
	return class.Of(o) == class.Error && OwnString(o, "message") == "Invalid array or string length"
}
