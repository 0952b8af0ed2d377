package bytecode

import (
	"math"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// A step is an instruction, or a few that often come together, in the form that [Quick.stride] runs.
type step struct {
	kind stepKind
	op   Op // of an arithmetic or a comparison
	// pops is 1 if the step drops its value.
	pops uint8
	// level is how many scopes out a variable is. For a slot, it is -1 if n is counted from the last argument.
	// For a function's start, it is the number of parameters.
	level int8
	n     int32
	value goja.Value
	*detail
}

// detail is kept apart so that two steps fit in a line of the processor's cache.
type detail struct {
	Probe
	Gate
	name      unistring.String
	reference reference
	cell      Cell // the reference's
	// A step that makes callbacks keeps the first, and the latest built-in that took one.
	model  *arrow
	caller *goja.Object
}

type stepKind uint8

// The kinds are far apart, so that a switch on them takes no jump to a computed address, which Spectre's guards make slow.
const (
	unread stepKind = iota * 7
	gojas           // it has no common case of ours
	probe
	constant
	pop
	duplicate
	bury
	loadArgument
	loadSlot
	storeSlot
	storeLexical
	loadVariable
	storeVariable
	loadGlobal
	resolveGlobal
	loadResolved
	storeResolved
	jump
	jumpIfTrue
	jumpIfFalse
	jumpUnlessCase
	not
	compareStrictly
	compare
	calculate
	getProperty
	getMethod
	setProperty
	defineProperty
	getElement
	enumerate
	newCallback
	call
	enter
	leave
)

// stepKinds has the operations that always take the same kind of step.
var stepKinds = [StrictlyUnequal + 1]stepKind{
	Constant: constant, Pop: pop, Duplicate: duplicate, Overwrite: bury, Jump: jump, JumpIfTrue: jumpIfTrue, JumpIfFalse: jumpIfFalse, Call: call, Return: leave,
	LoadResolved: loadResolved, StoreResolved: storeResolved,
	GetProperty: getProperty, SetProperty: setProperty, DefineProperty: defineProperty, Enumerate: enumerate, Not: not,
	ToNumber: calculate, Increment: calculate, Decrement: calculate, Add: calculate, Subtract: calculate, Remainder: calculate, And: calculate, Or: calculate,
	Less: compare, LessOrEqual: compare, Greater: compare, GreaterOrEqual: compare, Equal: compare, Unequal: compare,
	StrictlyEqual: compareStrictly, StrictlyUnequal: compareStrictly,
}

// read makes the step for the instruction that goja has come to.
func (q *Quick) read(pc int) step {
	p := q.program
	in := p.At(pc)
	s := step{kind: max(stepKinds[in.Op], gojas), op: in.Op, n: int32(in.N), value: in.Value}
	if in.Pops {
		s.pops = 1
	}
	switch in.Op {
	case Constant:
		if _, isTable := in.Value.(*goja.Object); isTable {
			return q.readProbe(pc)
		}
	case Duplicate:
		if in.N == 0 && p.At(pc+1).Op == Constant && p.At(pc+2).Op == StrictlyEqual && p.At(pc+3).dropsAndJumps() {
			s.kind, s.value, s.n = jumpUnlessCase, p.At(pc+1).Value, int32(3+p.At(pc+3).N)
		}
	case LoadSlot, StoreSlot:
		s.kind, s.n, s.level = slotKind(in), int32(in.Slot(0)), int8(in.Slot(0)-in.Slot(1))
	case Load, Store, Resolve:
		if in.Name != "" {
			return q.readGlobal(pc, in)
		}
		if s.level, s.n = int8(in.Level), int32(in.Index); s.level >= 0 && in.Op == Load {
			s.kind = loadVariable
		} else if s.level >= 0 {
			s.kind = storeVariable
		}
	case GetProperty, SetProperty, DefineProperty:
		if s.detail = q.named(in.Name); in.Keeps {
			s.kind = getMethod
		}
	case GetElement:
		if !in.Keeps {
			s.kind = getElement
		}
	case NewArrow:
		if p.isFirstArgument(pc) {
			s.kind, s.detail = newCallback, &detail{}
		}
	case EnterFunction:
		if !in.Scoped && in.Parameters <= math.MaxInt8 {
			s.kind, s.level, s.n = enter, int8(in.Parameters), int32(in.Slots)
		}
	}
	if (s.kind == compare || s.kind == compareStrictly) && p.At(pc+1).dropsAndJumps() {
		s.pops, s.n = 1, int32(1+p.At(pc+1).N)
	}
	return s
}

func (in Instruction) dropsAndJumps() bool { return in.Op == JumpIfFalse && in.Pops }

func slotKind(in Instruction) stepKind {
	switch {
	case in.Op == LoadSlot && in.N < 0:
		return loadArgument
	case in.Op == LoadSlot:
		return loadSlot
	case in.Lexical:
		return storeLexical
	}
	return storeSlot
}

// named returns the detail that all steps with a property's name share.
func (m *VM) named(name unistring.String) *detail {
	if m.names[name] == nil {
		m.names[name] = &detail{name: name}
	}
	return m.names[name]
}

func (q *Quick) readProbe(pc int) step {
	length, p := q.probes(q.program, pc)
	gate, gated := q.gates[pc]
	if !gated {
		if gate.Rest = math.MaxInt64; p.Statement == nil {
			return step{kind: constant, value: q.program.At(pc).Value}
		}
	}
	return step{kind: probe, n: int32(length), detail: &detail{Probe: p, Gate: gate}}
}

// readGlobal makes the step for a variable that goja looks for by name. Only a global let, const or class has one, since it stays in its place.
func (q *Quick) readGlobal(pc int, in Instruction) step {
	vm := q.vm
	global := globalScope(vm.stash)
	if global == nil {
		return step{kind: gojas}
	}
	index, declared := global.names[in.Name]
	if !declared || index&varFlag != 0 {
		return step{kind: gojas}
	}
	if in.Op == Load {
		return step{kind: loadGlobal, n: int32(index & indexMask)}
	}
	if index&constantFlag != 0 {
		return step{kind: gojas}
	}
	q.Execute(pc) // which only pushes a reference
	last := len(vm.refStack) - 1
	s := step{kind: resolveGlobal, detail: &detail{reference: vm.refStack[last], cell: Cell{scope: global, index: int(index & indexMask)}}}
	vm.pc, vm.refStack = pc, vm.refStack[:last]
	return s
}

// resolvedVariable returns the one that the latest reference leads to, if a step pushed that and it has a value.
func (m *VM) resolvedVariable(vm *vm) *goja.Value {
	d := m.resolved
	if d == nil || d.reference != vm.refStack[len(vm.refStack)-1] || d.cell.scope.values[d.cell.index] == nil {
		return nil
	}
	return &d.cell.scope.values[d.cell.index]
}

// globalScope returns the outermost scope, or nil if a search by name could end before it.
func globalScope(s *Scope) *Scope {
	for ; s != nil && s.obj == nil; s = (*Scope)(s.outer) {
		if s.outer == nil {
			return s
		}
		if len(s.names) > 0 {
			break
		}
	}
	return nil
}
