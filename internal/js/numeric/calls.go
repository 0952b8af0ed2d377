package numeric

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// A callSite is what an op that calls knows. Its a is the callee, and its b is this.
type callSite struct {
	arguments []*register
	// caller is the state while the callee runs, and live the registers that it needs back.
	caller *state
	live   []*register

	// The rest is about the latest callee.
	routine *routine
	builtin string
	method  mathMethod
	price   uint64
}

// A call is one that is under way.
type call struct {
	from   *op
	callee *routine
}

const callWork = 14

// call returns the next op, or nil to exit.
func (u *unit) call(o *op) *op {
	if callee := o.a.Object(); callee == nil || callee != o.object && !u.link(o, callee) {
		return nil
	}
	if o.code == enter {
		return u.enter(o)
	}
	if !u.callBuiltin(o) {
		return nil
	}
	u.spent += o.price
	return o.next
}

func (u *unit) link(o *op, callee *goja.Object) bool {
	u.lookUp(2 * lookupWork)
	if u.linkBuiltin(o, callee) {
		return true
	}
	r := u.routineFor(signature{callee, len(o.arguments), o.b != u.undefined})
	if r != nil {
		o.code, o.object, o.routine = enter, callee, r
	}
	return r != nil
}

func (u *unit) linkBuiltin(o *op, callee *goja.Object) bool {
	name, cost := u.host.Builtin(callee)
	method, count := mathMethods[name], len(o.arguments)
	switch {
	case method.quick != 0 && count == 1:
		o.code = callQuick
	case method.one != nil && count == 1, method.two != nil && (count == 2 || count > 2 && (name == "max" || name == "min")):
		o.code, method.work = callMath, method.work+8
	case name == "random", name == "push" && count == 1:
		o.code, method.work = callBuiltin, 5
		u.act(o.caller.routine)
	default:
		return false
	}
	o.object, o.builtin, o.method, o.price = callee, name, method, charge(method.work, cost)
	return true
}

func (u *unit) callBuiltin(o *op) bool {
	if o.code != callBuiltin {
		return o.callMath()
	}
	if o.builtin == "random" {
		o.to.N = u.meter.Random()
		return true
	}
	this := o.b.Object()
	if this == nil {
		return false
	}
	array := u.vm.Array(this)
	if array == nil || !u.put(array, array.Len(), o.arguments[0]) {
		return false
	}
	o.to.N = float64(array.Len())
	return true
}

func (o *op) callMath() bool {
	result, fits := number(o.arguments[0])
	if o.method.one != nil {
		result = o.method.one(result)
	}
	for _, argument := range o.arguments[1:] {
		n, ok := number(argument)
		result, fits = o.method.two(result, n), fits && ok
	}
	if fits {
		o.to.SetNumber(result)
	}
	return fits
}

func (u *unit) enter(o *op) *op {
	r, depth := o.routine, len(u.calls)+1
	if depth >= u.room {
		return nil
	}
	if r.running > 0 && !u.impure && u.recall(o, depth) {
		return o.next
	}
	u.spent, u.depth = u.spent+charge(callWork, 0), max(u.depth, depth)
	u.calls = append(u.calls, call{o, r})
	u.save(o.live...)
	if len(r.parameters) == 1 && len(o.arguments) == 1 {
		r.parameters[0].Set(&o.arguments[0].Value)
	} else { // an argument may be in another's register
		u.save(o.arguments...)
		if r.hasThis {
			u.save(o.b)
		}
		u.restore(r.parameters)
	}
	r.running++
	return r.first
}

func (u *unit) leave(o *op) *op {
	var result bytecode.Value
	result.Set(&o.a.Value)
	if len(u.asked) > 0 {
		u.remember(&result)
	}
	from := u.popCall().from
	from.to.Set(&result)
	return from.next
}

// popCall ends the innermost call, and gives its caller its registers back.
func (u *unit) popCall() call {
	c := u.calls[len(u.calls)-1]
	u.calls = u.calls[:len(u.calls)-1]
	c.callee.running--
	u.restore(c.from.live)
	return c
}

func (m *Machine) save(registers ...*register) {
	for _, r := range registers {
		if m.top == len(m.saved) {
			m.saved = append(m.saved, bytecode.Value{})
		}
		m.saved[m.top].Set(&r.Value)
		m.top++
	}
}

func (m *Machine) restore(registers []*register) {
	m.top -= len(registers)
	for i, r := range registers {
		r.Set(&m.saved[m.top+i])
	}
}
