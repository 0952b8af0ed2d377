package inside

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/mirror"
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
	NotIterable
	NotACallback
	NotAResolver
	NotSearchable
	ClassWithoutNew
)

// A Use is what a value was wanted for, that could not be iterated or destructured.
type Use uint8

// A pattern is InPattern unless it is known to be a loop's, or inside another.
const (
	InBuiltin Use = iota
	InLoop
	InAsyncLoop
	InArray
	InCall
	InPattern
	InLoopPattern
	InNestedPattern
)

// A Failure is what went wrong in the running instruction, and where.
type Failure struct {
	Mistake Mistake
	Frame
	// Value is what the instruction was given, and Null tells which nothing that was.
	Value goja.Value
	Null  bool
	// Key is the property of a read or a write, or the first of a pattern.
	Key string
	Use Use
}

// Failure explains the message of an error that goja is constructing. At
// that moment the failed instruction and its operands can still be seen.
func (r Runtime) Failure(message string) Failure {
	says := func(prefix string) bool { return strings.HasPrefix(message, prefix) }
	p, pc := r.vm.prg, r.vm.pc
	if callee, args := r.NativeCall(); callee != nil {
		return builtinFailure(callee, goja.FunctionCall{Arguments: args}.Argument(0), message)
	}
	if p == nil || p.src == nil {
		return Failure{}
	}
	instruction := p.instruction(pc)
	name := nameOf(instruction)
	does := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	failure := func(mistake Mistake, key string, value goja.Value) Failure {
		return Failure{Mistake: mistake, Frame: frameAt(p, pc), Value: value, Null: goja.IsNull(value), Key: key}
	}
	if value, use := r.iterated(name); value != nil && (says(notIterable) || goja.IsUndefined(value) || goja.IsNull(value)) {
		f := failure(NotIterable, "", value)
		f.Use = use
		return f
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
	case says("Value is not object coercible") && (does("checkObjectCoercible") || does("createDestructSrc")):
		key, hasDefault := p.firstKey(pc)
		if hasDefault {
			return failure(ReadOfNothing, key, r.operand(0))
		}
		f := failure(DestructuringOfNothing, key, r.operand(0))
		f.Use = p.patternAt(pc)
		return f
	case does("call") && (says("Object has no member") || says(notAnObject) || says("Not a function")):
		return failure(NotAFunction, "", nil)
	case name == "call" && says("Class constructor cannot"):
		return failure(ClassWithoutNew, "", r.operand(int(instruction.Uint())))
	case name == "op_in" && says(notAnObject) && goja.IsString(r.operand(1)):
		return failure(NotSearchable, r.operand(1).String(), r.operand(0))
	case name == "new" && isConstructor(r.operand(int(instruction.Uint()))):
		return builtinFailure(r.operand(int(instruction.Uint())), r.firstOf(int(instruction.Uint())), message)
	case does("new") && (says("Value is not a constructor") || says(notAnObject)):
		return failure(NotAConstructor, "", nil)
	case says("Cannot access a variable before") && (does("load") || does("store")):
		return failure(NotInitialized, "", nil)
	}
	return Failure{}
}

const notIterable, notAnObject = "object is not iterable", "Value is not an object"

func isConstructor(v goja.Value) bool {
	_, ok := goja.AssertConstructor(v)
	return ok
}

// firstOf returns the first of the given number of arguments on the stack.
func (r Runtime) firstOf(count int) goja.Value {
	if count == 0 {
		return goja.Undefined()
	}
	return r.operand(count - 1)
}

// builtinFailure is for a built-in that refuses its first argument.
func builtinFailure(callee, first goja.Value, message string) Failure {
	fn, ok := callee.(*goja.Object)
	if !ok {
		return Failure{}
	}
	_, callable := goja.AssertFunction(first)
	notCallable := !callable && (strings.HasPrefix(message, notAnObject) || strings.HasPrefix(message, "Value is not callable"))
	switch OwnString(fn, "name") {
	case "all", "allSettled", "any", "race", "from", "fromEntries", "groupBy", "Map", "Set", "WeakMap", "WeakSet":
		if message == notIterable || message == "Cannot convert undefined or null to object" && (goja.IsUndefined(first) || goja.IsNull(first)) {
			return Failure{Mistake: NotIterable, Value: first}
		}
	case "forEach", "map", "flatMap", "filter", "reduce", "reduceRight", "some", "every", "find", "findIndex", "findLast", "findLastIndex":
		if notCallable {
			return Failure{Mistake: NotACallback, Value: first}
		}
	case "Promise":
		if notCallable {
			return Failure{Mistake: NotAResolver, Value: first}
		}
	}
	return Failure{}
}

// iterated returns the value that the running instruction iterates, if it is one that does.
func (r Runtime) iterated(instruction string) (goja.Value, Use) {
	switch instruction {
	case "iterateP":
		return r.operand(0), InLoop
	case "iterateAsyncP":
		return r.operand(0), InAsyncLoop
	case "iterate":
		return r.operand(0), r.vm.prg.patternAt(r.vm.pc)
	case "pushArraySpread":
		return r.operand(0), InArray
	case "pushSpread":
		return r.operand(-1), InCall // it has been popped already
	}
	return nil, InBuiltin
}

// patternAt tells where the value comes from, for the pattern whose code starts at pc.
func (p *program) patternAt(pc int) Use {
	switch nameOf(p.instruction(pc - 1)) {
	case "enumGet":
		return InLoopPattern
	case "getKey", "iterGetNextOrUndef":
		return InNestedPattern
	}
	return InPattern
}

// firstKey returns the first property that the object pattern at pc reads, or "" if it has none or that is computed.
func (p *program) firstKey(pc int) (key string, hasDefault bool) {
	if nameOf(p.instruction(pc+1)) != "dup" {
		return "", false
	}
	// A few instructions may come between to find the target.
	for i := pc + 2; i < pc+6; i++ {
		switch instruction := p.instruction(i); nameOf(instruction) {
		case "loadVal":
			if nameOf(p.instruction(i+1)) == "toPropertyKey" {
				copied := reflect.New(instruction.Type()).Elem()
				copied.Set(instruction)
				key = (*mirror.At[goja.Value](copied, "v")).String()
			}
		case "getProp":
			key = unistring.String(instruction.String()).String()
			fallthrough
		case "getKey":
			return key, key != "" && nameOf(p.instruction(i+1)) == "jdef"
		}
	}
	return key, false
}

// operand returns the value n places below the top of the stack.
func (r Runtime) operand(n int) goja.Value {
	if i := min(r.vm.sp, len(r.vm.stack)) - 1 - n; i >= 0 && i < len(r.vm.stack) && r.vm.stack[i] != nil {
		return r.vm.stack[i]
	}
	return goja.Undefined()
}

// IsTooLong reports whether o is goja's refusal of a string or an array that no machine could hold.
func IsTooLong(o *goja.Object) bool {
	return class.Of(o) == class.Error && OwnString(o, "message") == "Invalid array or string length"
}
