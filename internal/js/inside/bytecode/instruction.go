package bytecode

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// An Op is what an instruction does. Several of goja's may share one.
type Op uint8

// The operations. Those from Add to StrictlyUnequal take two operands.
const (
	Unknown Op = iota

	Constant // Value
	Pop
	Duplicate // the operand N below the top
	Overwrite // the operand N below the top, with the top
	LoadCallee
	BoxThis
	NewArguments
	NewArrow
	SaveResult
	ClearResult

	LoadSlot  // N, as [Instruction.Slot] has it
	StoreSlot // N
	Load      // Variable
	Store     // Variable
	LoadFunction
	Resolve // Variable, for the LoadResolved and StoreResolved that follow
	LoadResolved
	StoreResolved

	EnterFunction // Parameters, Slots, Variables
	EnterBlock    // Slots, Variables
	LeaveBlock    // Slots
	CopyScope

	Jump // by N
	JumpIfTrue
	JumpIfFalse
	JumpIfDefined
	Call // with N arguments
	Return
	Pause // an await or a yield

	GetElement
	SetElement
	GetProperty // Name
	SetProperty
	DefineProperty
	Enumerate
	NewArray // for N elements
	AppendElement

	Not
	ToNumber
	Negate
	Increment
	Decrement
	Complement

	Add
	Subtract
	Multiply
	Divide
	Remainder
	Power
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftUnsigned
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Equal
	Unequal
	StrictlyEqual
	StrictlyUnequal
)

// An Instruction is one of goja's, decoded.
type Instruction struct {
	Op Op
	N  int
	Variable
	Value goja.Value
	// Pops is set for a store that drops its value, and for a jump that drops its condition even if it is taken.
	// Keeps is set for a read that leaves its operands.
	Pops, Keeps bool
	// Lexical is set if it is an error for the variable to have no value yet.
	Lexical bool

	Parameters, Slots, Variables int
	// Scoped is set for a function or a block that has a scope.
	Scoped bool
	// ArgumentsInScope is set for a function whose arguments are not in slots.
	ArgumentsInScope bool
}

// Slot returns the index of a LoadSlot's or a StoreSlot's variable, in a call with so many arguments.
func (in Instruction) Slot(arguments int) int {
	switch {
	case in.N <= 0:
		return -in.N
	case in.ArgumentsInScope:
		return in.N
	}
	return arguments + in.N
}

// meanings is by the name of goja's type, less a leading underscore and the suffixes that [Program.At] reads.
var meanings = map[string]Op{
	"loadVal": Constant, "loadUndef": Constant, "pop": Pop, "dup": Duplicate, "dupN": Duplicate, "rdupN": Overwrite,
	"loadCallee": LoadCallee, "boxThis": BoxThis, "createArgsMapped": NewArguments, "createArgsUnmapped": NewArguments,
	"newArrowFunc": NewArrow, "saveResult": SaveResult, "clearResult": ClearResult,
	"loadStack": LoadSlot, "loadStack1": LoadSlot, "storeStack": StoreSlot, "storeStack1": StoreSlot, "initStack": StoreSlot, "initStack1": StoreSlot,
	"loadStash": Load, "storeStash": Store, "initStash": Store, "loadDynamic": Load, "loadDynamicCallee": LoadFunction,
	"resolveVar1": Resolve, "getValue": LoadResolved, "putValue": StoreResolved, "initValue": StoreResolved,
	"enterFunc": EnterFunction, "enterFuncStashless": EnterFunction, "enterBlock": EnterBlock, "enterFuncBody": EnterBlock,
	"leaveBlock": LeaveBlock, "copyStash": CopyScope,
	"jump": Jump, "jeq": JumpIfTrue, "jne": JumpIfFalse, "jdef": JumpIfDefined, "call": Call, "ret": Return, "yieldMarker": Pause,
	"getElem": GetElement, "getElemKeepKey": GetElement, "setElem": SetElement,
	"getProp": GetProperty, "getPropCallee": GetProperty, "setProp": SetProperty, "putProp": DefineProperty,
	"enumerate": Enumerate, "newArray": NewArray, "pushArrayItem": AppendElement,
	"not": Not, "toNumber": ToNumber, "plus": ToNumber, "neg": Negate, "inc": Increment, "dec": Decrement, "bnot": Complement,
	"add": Add, "sub": Subtract, "mul": Multiply, "div": Divide, "mod": Remainder, "exp": Power,
	"and": And, "or": Or, "xor": Xor, "sal": ShiftLeft, "sar": ShiftRight, "shr": ShiftUnsigned,
	"op_lt": Less, "op_lte": LessOrEqual, "op_gt": Greater, "op_gte": GreaterOrEqual,
	"op_eq": Equal, "op_neq": Unequal, "op_strict_eq": StrictlyEqual, "op_strict_neq": StrictlyUnequal,
}

// At decodes an instruction. Past the end, it is Unknown.
func (p *Program) At(pc int) (in Instruction) {
	if pc >= len(p.code) {
		return in
	}
	v := reflect.Indirect(reflect.ValueOf(p.original(pc)))
	name := strings.TrimPrefix(v.Type().Name(), "_")
	name, in.Pops = strings.CutSuffix(name, "P")
	name, in.Lexical = strings.CutSuffix(strings.TrimSuffix(name, "Strict"), "Lex")
	in.Op, in.Keeps = meanings[name], name == "getElemKeepKey" || name == "getPropCallee"
	switch {
	case in.Op == Unknown, in.Op == Pause:
	case v.CanInt():
		in.N, in.ArgumentsInScope = int(v.Int()), strings.HasSuffix(name, "Stack1")
	case v.CanUint():
		in.N = int(v.Uint())
		in.Level, in.Index = in.N>>24, in.N&indexMask
	case v.Kind() == reflect.String:
		in.Name = unistring.String(v.String())
	default:
		in.readFields(name, v)
	}
	return in
}

func (in *Instruction) readFields(name string, v reflect.Value) {
	number := func(field string) int { return int(mirror.Named(v, field).Uint()) }
	flag := func(field string) bool { return mirror.Named(v, field).Bool() }
	switch name {
	case "loadVal":
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		in.Value = *mirror.At[goja.Value](copied, "v")
	case "loadUndef":
		in.Value = goja.Undefined()
	case "loadDynamic", "loadDynamicCallee":
		in.Name = unistring.String(mirror.Named(v, "name").String())
	case "enterFuncStashless":
		in.Parameters, in.Slots = number("args"), number("stackSize")
	case "leaveBlock":
		in.Slots, in.Scoped = number("stackSize"), flag("popStash")
	case "enterFunc", "enterBlock", "enterFuncBody":
		in.Slots, in.Variables = number("stackSize"), number("stashSize")
		if in.Scoped = in.Variables > 0 || name == "enterFunc"; name == "enterFunc" {
			in.Parameters, in.ArgumentsInScope = number("numArgs"), flag("argsToStash")
		}
		// A scope that eval can add to is the only one in which a search by name finds anything.
		if name != "enterBlock" && flag("extensible") || name == "enterFuncBody" && flag("adjustStack") {
			in.Op = Unknown
		}
	}
}
