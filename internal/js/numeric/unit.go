package numeric

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// A register holds a variable, an operand or a constant. Ops point straight at theirs.
type register struct {
	bytecode.Value
	constant bool
}

// A unit is all that has been compiled from one gate.
type unit struct {
	*Machine
	entry    *routine
	routines map[signature]*routine
	ops      int

	// hole is the value of a variable that has none yet. It is known as code is compiled, and no op reads it.
	hole, undefined, yes, no, one *register
	// holes tells which of the gate's slots had no value.
	holes []bool

	outers   []*outer
	byCell   map[bytecode.Cell]*outer
	searches []search
	pins     []pin

	// acts is set if the code may change an object, or draw a random number.
	acts    bool
	stalled stall
	memo
}

// A routine is a function, or the rest of the call that the gate is in. It has one set
// of registers, which each of its calls saves, since the callee may be the routine itself.
type routine struct {
	signature
	program *bytecode.Program
	scope   *bytecode.Scope
	// arguments is the number that have slots.
	arguments int
	slots     []*register
	blocks    map[int][]*register // the variables of scopes, by the instruction that enters each
	result    *register
	labels    map[label]**op
	first     *op
	// parameters is where a call puts its arguments, and then this.
	parameters []*register
	running    int
}

// A signature is what a routine is compiled for. The gate's has no function.
type signature struct {
	function *goja.Object
	passed   int
	hasThis  bool
}

// An outer is a variable that outlives the run. It is in a register meanwhile.
type outer struct {
	register
	cell bytecode.Cell
	// shared is set if a function that is called reads it.
	written, shared bool
	pinned          bool // so it is not to be written
}

// A search is how a routine comes by an outer. Each run repeats it, since the gate may be in another call.
type search struct {
	from     *routine
	variable bytecode.Variable
	found    *outer
}

// A pin is a method of Math that the code takes for granted. Each run checks it first.
type pin struct {
	owner          *outer
	name           unistring.String
	object, method *goja.Object
}

func newUnit(m *Machine, frame bytecode.Frame) *unit {
	u := &unit{Machine: m, routines: map[signature]*routine{}, byCell: map[bytecode.Cell]*outer{}}
	u.hole, u.undefined, u.one = u.constant(goja.Undefined()), u.constant(goja.Undefined()), u.constant(m.rt.ToValue(1))
	u.yes, u.no = u.constant(m.rt.ToValue(true)), u.constant(m.rt.ToValue(false))
	u.entry = newRoutine(signature{}, frame.Program, frame.Scope)
	u.entry.arguments = frame.Arguments
	start := state{routine: u.entry, pc: frame.PC, height: len(frame.Slots)}
	for i, value := range frame.Slots {
		if u.holes = append(u.holes, value == nil); value == nil {
			start.aliases = append(start.aliases, alias{u.entry.slot(i), u.hole})
		}
	}
	u.load(frame)
	u.postpone(&u.entry.first, start)
	return u
}

func newRoutine(s signature, program *bytecode.Program, scope *bytecode.Scope) *routine {
	return &routine{
		signature: s, program: program, scope: scope,
		blocks: map[int][]*register{}, labels: map[label]**op{}, result: &register{Value: bytecode.Of(bytecode.Undefined)},
	}
}

func (r *routine) slot(i int) *register {
	for len(r.slots) <= i {
		r.slots = append(r.slots, &register{})
	}
	return r.slots[i]
}

func (u *unit) constant(v goja.Value) *register {
	r := &register{constant: true}
	u.vm.Unbox(&r.Value, v)
	return r
}

// load fills the registers for a run. It reports false if the code was compiled for other circumstances.
func (u *unit) load(frame bytecode.Frame) bool {
	if len(frame.Slots) != len(u.holes) || frame.Arguments != u.entry.arguments {
		return false
	}
	for i, value := range frame.Slots {
		if u.holes[i] != (value == nil) {
			return false
		} else if value != nil {
			u.vm.Unbox(&u.entry.slot(i).Value, value)
		}
	}
	if result := *u.vm.Result(); result != nil {
		u.vm.Unbox(&u.entry.result.Value, result)
	}
	u.entry.scope = frame.Scope
	moved := false
	for _, s := range u.searches {
		cell, value, writable := u.vm.Find(s.from.scope, s.variable)
		if value == nil || s.found.written && !writable {
			return false
		}
		moved = moved || cell != s.found.cell
		s.found.cell = cell
		u.vm.Unbox(&s.found.Value, value)
	}
	for _, p := range u.pins {
		if p.owner.Object() != p.object {
			return false
		} else if method, _ := u.vm.Get(p.object, p.name); method != p.method {
			return false
		}
	}
	return !moved || u.relocate()
}

// relocate reports whether the outers, of which some are in new cells, are still one for each cell.
func (u *unit) relocate() bool {
	clear(u.byCell)
	for _, s := range u.searches {
		cell, _, _ := u.vm.Find(s.from.scope, s.variable)
		if other := u.byCell[cell]; cell != s.found.cell || other != nil && other != s.found {
			return false
		}
		u.byCell[cell] = s.found
	}
	return true
}

// outer returns the register of a variable, or nil if goja has to read or write it.
func (u *unit) outer(from *routine, v bytecode.Variable, write bool) *register {
	cell, value, writable := u.vm.Find(from.scope, v)
	if value == nil || write && !writable {
		return nil
	}
	o := u.byCell[cell]
	if o != nil && o.pinned && write {
		return nil
	} else if o == nil {
		o = &outer{cell: cell}
		u.vm.Unbox(&o.Value, value)
		u.byCell[cell], u.outers = o, append(u.outers, o)
	}
	if s := (search{from, v, o}); !slices.Contains(u.searches, s) {
		u.searches = append(u.searches, s)
	}
	o.written, o.shared = o.written || write, o.shared || from != u.entry
	u.impure = u.impure || o.written && o.shared
	return &o.register
}

// pin returns the method of Math that a register has by a name, if it will for the whole of any run, and otherwise nil.
func (u *unit) pin(owner *register, name unistring.String) *goja.Object {
	i := slices.IndexFunc(u.outers, func(o *outer) bool { return &o.register == owner && !o.written })
	if i < 0 || owner.Object() == nil {
		return nil
	}
	found, _ := u.vm.Get(owner.Object(), name)
	method, _ := found.(*goja.Object)
	if known, _ := u.host.Builtin(method); known == "" || known == "push" {
		return nil
	}
	u.outers[i].pinned, u.pins = true, append(u.pins, pin{u.outers[i], name, owner.Object(), method})
	return method
}

// routineFor returns nil for a function that goja has to call.
func (u *unit) routineFor(s signature) *routine {
	if r, ok := u.routines[s]; ok || u.ops > maxOps {
		return r
	}
	program, scope, arrow := u.vm.Function(s.function)
	if program == nil || program.File() == "" || program.File() == inside.EvalFile {
		return nil
	}
	r, enter := newRoutine(s, program, scope), program.At(0)
	if enter.Op != bytecode.EnterFunction || enter.ArgumentsInScope && s.passed > enter.Parameters {
		r = nil
	} else {
		u.postpone(&r.first, u.prologue(r, enter, arrow))
	}
	u.routines[s] = r
	return r
}

// prologue returns the state in which a function's first instruction leaves it.
func (u *unit) prologue(r *routine, enter bytecode.Instruction, arrow bool) state {
	s := state{routine: r, pc: 1, height: 1}
	know := func(home, value *register) { s.aliases = append(s.aliases, alias{home, value}) }
	var parameters, unset []*register
	if enter.Scoped {
		unset = s.enterScope(0, enter.Variables)
	}
	if enter.ArgumentsInScope {
		parameters, unset = unset[:enter.Parameters], unset[enter.Parameters:]
	} else {
		for r.arguments = max(r.passed, enter.Parameters); s.height <= r.arguments; s.height++ {
			parameters = append(parameters, r.slot(s.height))
		}
	}
	for _, missing := range parameters[r.passed:] {
		know(missing, u.undefined)
	}
	for _, variable := range unset {
		know(variable, u.hole)
	}
	for range enter.Slots {
		know(r.slot(s.height), u.hole)
		s.height++
	}
	r.parameters = slices.Clone(parameters[:r.passed])
	if r.hasThis {
		r.parameters = append(r.parameters, r.slot(0))
	}
	if arrow {
		know(r.slot(0), u.hole)
	} else if !r.hasThis {
		know(r.slot(0), u.undefined)
	}
	return s
}
