package numeric

import (
	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// compile replaces a stub with the code that starts there. It reports false if goja has to go on.
func (u *unit) compile(o *op) bool {
	if probe, ok := u.probeAt(o.state.program, o.state.pc); ok && probe.Cold || u.ops > maxOps {
		return false
	}
	c := &compiler{unit: u, state: *o.state.clone(), tail: &o.next}
	if o.jumped {
		c.join()
	}
	for c.tail != nil {
		if !c.instruction(c.program.At(c.pc)) {
			c.end(op{code: exit}, 0)
		}
	}
	o.code, *o.from = pass, o.next
	return true
}

// instruction compiles one, and moves on. It reports false, with nothing changed, for one that goja has to run.
func (c *compiler) instruction(in bytecode.Instruction) bool {
	switch in.Op {
	case bytecode.Unknown:
		return false
	case bytecode.Constant:
		if probe, ok := c.probeAt(c.program, c.pc); ok {
			c.probe(probe)
			return true
		}
		if value := c.constant(in.Value); value.Is(bytecode.Undefined) {
			c.push(c.undefined) // by which a call is known to have no this
		} else {
			c.push(value)
		}
	case bytecode.Jump:
		c.jump(in.N)
		return true
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfDefined:
		return c.branch(in)
	case bytecode.Return:
		if c.routine == c.entry {
			return false
		}
		c.end(op{code: leave, a: c.operand(0)}, 1)
	case bytecode.Call:
		c.call(in.N)
	default:
		if !c.shuffle(in) && !c.variable(in) && !c.block(in) && !c.member(in) && !c.operator(in) {
			return false
		}
	}
	c.pc++
	return true
}

func (c *compiler) probe(p probe) {
	switch {
	case c.forked && p.Cost > 0:
		c.join()
	case p.Cold:
		c.emit(op{code: pass}, 1)
		c.postpone(c.tail, c.state)
		c.tail = nil
	default:
		c.owed += p.Cost
		c.push(c.undefined)
		if c.pc += p.length; p.Tell != nil {
			c.emit(op{code: tell, site: &site{tell: p.Tell}}, 2)
		}
	}
}

func (c *compiler) jump(by int) {
	if c.pc += by; by != 1 {
		c.join()
	}
}

func (c *compiler) branch(in bytecode.Instruction) bool {
	condition, jumpsIf := c.operand(0), in.Op != bytecode.JumpIfFalse
	code, holds := ifTruthy, truthy(condition)
	if in.Op == bytecode.JumpIfDefined {
		code, holds = ifDefined, !condition.Is(bytecode.Undefined)
	}
	follow := func(s *state, jumps bool) {
		if in.Pops || !jumps {
			s.pop(1)
		}
		if s.pc++; jumps {
			s.pc += in.N - 1
		}
	}
	if condition.constant {
		follow(&c.state, holds == jumpsIf)
		// A condition that is kept is best left a constant, for the jump that will test it next.
		if c.forked = c.forked && holds == jumpsIf && !in.Pops; holds == jumpsIf && in.Pops {
			c.join()
		}
		return true
	}
	test := c.emit(op{code: code, a: condition}, 1)
	for _, outcome := range []bool{true, false} {
		way, s := &test.next, c.clone()
		if !outcome {
			way = &test.otherwise
		}
		follow(s, outcome == jumpsIf)
		c.postpone(way, *s)
		(*way).jumped = outcome == jumpsIf
	}
	c.tail = nil
	return true
}

// shuffle compiles the instructions that only move values about.
func (c *compiler) shuffle(in bytecode.Instruction) bool {
	switch in.Op {
	case bytecode.Pop:
		c.pop(1)
	case bytecode.Duplicate:
		c.push(c.operand(in.N))
	case bytecode.Overwrite:
		c.refer(c.slot(c.height-1-in.N), c.operand(0))
	case bytecode.SaveResult:
		c.refer(c.result, c.operand(0))
		c.pop(1)
	case bytecode.ClearResult:
		c.refer(c.result, c.undefined)
	case bytecode.LoadCallee:
		if c.function == nil {
			return false
		}
		c.push(c.constant(c.function))
	case bytecode.NewArguments: // which every function has when variables are traced
		if c.function == nil || bytecode.MayUseArguments(c.function) {
			return false
		}
		c.push(c.undefined)
	case bytecode.BoxThis:
		if c.value(c.slot(0)) == c.undefined {
			c.refer(c.slot(0), c.constant(c.vm.Global()))
		} else {
			c.emit(op{code: needObject, a: c.value(c.slot(0))}, 1)
		}
	default:
		return false
	}
	return true
}

// variable compiles the instructions that read and write variables.
func (c *compiler) variable(in bytecode.Instruction) bool {
	var home *register
	writes := in.Op == bytecode.StoreSlot || in.Op == bytecode.Store || in.Op == bytecode.StoreResolved
	switch in.Op {
	case bytecode.LoadSlot, bytecode.StoreSlot:
		home = c.slot(in.Slot(c.arguments))
	case bytecode.Load, bytecode.LoadFunction, bytecode.Store, bytecode.Resolve:
		home = c.find(in.Variable, writes || in.Op == bytecode.Resolve)
	case bytecode.LoadResolved, bytecode.StoreResolved:
		if len(c.targets) > 0 {
			home = c.targets[len(c.targets)-1].variable
		}
	}
	switch {
	case home == nil, c.value(home) == c.hole && (in.Lexical || home == c.slot(0)):
		return false
	case in.Op == bytecode.Resolve:
		c.targets = append(c.targets, target{c.pc, home})
	case writes:
		if c.store(home); in.Pops {
			c.pop(1)
		}
		if in.Op == bytecode.StoreResolved {
			c.targets = c.targets[:len(c.targets)-1]
		}
	case c.value(home) == c.hole:
		c.push(c.undefined)
	default:
		if in.Op == bytecode.LoadFunction {
			c.push(c.undefined)
		}
		c.push(c.value(home))
	}
	return true
}

func (c *compiler) find(v bytecode.Variable, write bool) *register {
	switch {
	case v.Name != "":
	case v.Level < len(c.scopes):
		return c.scopes[len(c.scopes)-1-v.Level].variables[v.Index]
	default:
		v.Level += c.left - len(c.scopes)
	}
	return c.outer(c.routine, v, write)
}

// block compiles the instructions that begin and end blocks.
func (c *compiler) block(in bytecode.Instruction) bool {
	switch in.Op {
	case bytecode.EnterBlock:
		for range in.Slots {
			c.push(c.hole)
		}
		if in.Scoped {
			for _, variable := range c.enterScope(c.pc, in.Variables) {
				c.refer(variable, c.hole)
			}
		}
	case bytecode.LeaveBlock:
		if c.pop(in.Slots); in.Scoped {
			c.leaveScope()
		}
	case bytecode.CopyScope:
		// Compiled code makes no closures, so only a scope of goja's can have been seen by one.
		return len(c.scopes) > 0 || c.copyScope()
	default:
		return false
	}
	return true
}

func (c *compiler) copyScope() bool {
	values := make([]*register, c.scope.Size(c.left))
	for i := range values {
		if values[i] = c.find(bytecode.Variable{Index: i}, false); values[i] == nil {
			return false
		}
	}
	for i, variable := range c.enterScope(c.pc, len(values)) {
		c.refer(variable, values[i])
	}
	c.scopes[0].copied, c.left = true, c.left+1
	return true
}

// member compiles the instructions that reach into objects.
func (c *compiler) member(in bytecode.Instruction) bool {
	taken := func(operands int) int {
		if in.Keeps {
			return 0
		}
		return operands
	}
	switch in.Op {
	case bytecode.GetElement:
		c.look(c.routine)
		c.produce(op{code: getElement, a: c.operand(1), b: c.operand(0), site: &site{}}, 5, taken(2))
	case bytecode.GetProperty:
		if !in.Keeps { // no run replaces a method
			c.look(c.routine)
		} else if method := c.pin(c.operand(0), in.Name); method != nil {
			c.push(c.constant(method))
			return true
		}
		o := op{code: getProperty, a: c.operand(0), site: &site{name: in.Name}}
		if in.Name == "length" {
			o.code = getLength
		}
		c.produce(o, 1, taken(1))
	case bytecode.SetElement:
		c.assign(op{code: setElement, a: c.operand(2), b: c.operand(1), to: c.operand(0), site: &site{}}, 3, in.Pops)
	case bytecode.SetProperty:
		c.assign(op{code: setProperty, a: c.operand(1), to: c.operand(0), site: &site{name: in.Name}}, 2, in.Pops)
	case bytecode.NewArray:
		if in.N != 2 {
			return false
		}
		c.push(c.constant(c.pair))
	case bytecode.AppendElement:
		return c.unpair()
	default:
		return false
	}
	return true
}

// assign emits an op that writes its "to" into an object.
func (c *compiler) assign(o op, operands int, pops bool) {
	c.emit(o, 5)
	c.act(c.routine)
	if c.pop(operands); !pops {
		c.push(o.to)
	}
}

// unpair compiles the rest of [value, probe][0], by which the trace sees a function return.
func (c *compiler) unpair() bool {
	probe, ok := c.probeAt(c.program, c.pc+1)
	rest := c.pc + 1 + probe.length
	if !ok || probe.Cold || c.program.At(rest).Op != bytecode.AppendElement || c.program.At(rest+2).Op != bytecode.GetElement {
		return false
	}
	value := c.operand(0)
	c.pop(2)
	c.push(value)
	c.pc = rest + 2
	return true
}

func (c *compiler) operator(in bytecode.Instruction) bool {
	at, operator := c.operand, in.Op
	arithmetic := func(o op, operands int) {
		o.code = arithmeticOps[o.operator].code
		c.produce(o, arithmeticOps[o.operator].work, operands)
	}
	switch operator {
	case bytecode.Not:
		if value := c.operand(0); value.constant {
			c.pop(1)
			c.push(map[bool]*register{true: c.no, false: c.yes}[truthy(value)])
			return true
		}
		c.fork(op{code: ifTruthy, a: at(0)}, 1, true)
	case bytecode.Increment:
		arithmetic(op{operator: bytecode.Add, a: at(0), b: c.one}, 1)
	case bytecode.Decrement:
		arithmetic(op{operator: bytecode.Subtract, a: at(0), b: c.one}, 1)
	case bytecode.ToNumber:
		if next := c.program.At(c.pc + 1).Op; next == bytecode.Increment || next == bytecode.Decrement {
			return true // which converts too
		}
		arithmetic(op{operator: bytecode.Multiply, a: at(0), b: c.one}, 1)
	case bytecode.Negate:
		arithmetic(op{operator: bytecode.Multiply, a: at(0), b: c.constant(c.rt.ToValue(-1))}, 1)
	case bytecode.Complement:
		arithmetic(op{operator: bytecode.Xor, a: at(0), b: c.constant(c.rt.ToValue(-1))}, 1)
	case bytecode.Less:
		c.fork(op{code: ifLess, a: at(1), b: at(0)}, 2, false)
	case bytecode.Greater:
		c.fork(op{code: ifLess, a: at(0), b: at(1)}, 2, false)
	case bytecode.LessOrEqual:
		c.fork(op{code: ifAtMost, a: at(1), b: at(0)}, 2, false)
	case bytecode.GreaterOrEqual:
		c.fork(op{code: ifAtMost, a: at(0), b: at(1)}, 2, false)
	case bytecode.Equal, bytecode.Unequal:
		c.fork(op{code: ifEqual, operator: bytecode.Equal, a: at(1), b: at(0)}, 2, operator == bytecode.Unequal)
	case bytecode.StrictlyEqual, bytecode.StrictlyUnequal:
		c.fork(op{code: ifEqual, operator: bytecode.StrictlyEqual, a: at(1), b: at(0)}, 2, operator == bytecode.StrictlyUnequal)
	default:
		if operator < bytecode.Add {
			return false
		}
		arithmetic(op{operator: operator, a: at(1), b: at(0)}, 2)
	}
	return true
}

// call compiles one with this, the callee and so many arguments on the stack.
func (c *compiler) call(arguments int) {
	s := &site{}
	for i := range arguments {
		s.arguments = append(s.arguments, c.operand(arguments-1-i))
	}
	o := op{code: link, a: c.operand(arguments), b: c.operand(arguments + 1), site: s, state: c.clone()}
	c.pop(arguments + 2)
	s.caller = c.clone()
	if o.a.constant && c.linkBuiltin(&o, o.a.Object()) {
		c.produce(o, 1, 0)
		return
	}
	// The callee may change any variable, and use any register that is not saved.
	c.settle(func(a alias) bool { return !a.source.constant })
	if s.caller = c.clone(); c.routine != c.entry {
		s.live = c.live()
	}
	c.produce(o, 1, 0)
}
