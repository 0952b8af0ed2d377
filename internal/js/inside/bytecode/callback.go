package bytecode

import (
	"unsafe"

	"github.com/dop251/goja"
)

// Most of what goja spends on a function goes to the map for its name and length. An arrow that is written as the first
// argument of a built-in such as then or setTimeout is never seen by a script, so all that one instruction makes can share a map.

// A callback is an arrow and its object, in one allocation.
type callback struct {
	object goja.Object
	arrow
}

// isFirstArgument reports whether the value that the instruction at pc makes goes straight to a call, as its first argument.
func (p *Program) isFirstArgument(pc int) bool {
	for above, next := 0, pc+1; ; next++ {
		switch in := p.At(next); {
		case in.Op == Call:
			return in.N == above+1
		case in.Op == Constant, in.Op == LoadSlot, in.Op == Load, in.Op == NewArrow:
			above++
		case in.Op >= Add && above >= 2:
			above--
		case in.Op != GetProperty || in.Keeps || above == 0:
			return false
		}
	}
}

// newCallback returns nil unless the callee, on top of the stack, is one of [VM.Callers].
func (q *Quick) newCallback(vm *vm, s *step, callee goja.Value, pc, sp int) goja.Value {
	o, _ := callee.(*goja.Object)
	if o == nil || o != s.caller && !q.Callers[o] {
		return nil
	}
	if s.caller = o; s.model == nil {
		vm.sp = sp
		q.Execute(pc)
		s.model = (*arrow)(self(vm.stack[sp].(*goja.Object)).Data)
		s.model.stash, s.model.privEnv, s.model.funcObj, s.model.newTarget = nil, nil, nil, nil // which it would keep alive
	}
	c := &callback{*s.model.val, *s.model}
	c.val, self(&c.object).Data = &c.object, unsafe.Pointer(&c.arrow)
	c.stash, c.privEnv, c.newTarget = vm.stash, vm.privEnv, vm.newTarget
	if vm.sb > 0 {
		c.funcObj, _ = vm.stack[vm.sb-1].(*goja.Object)
		if c.funcObj != nil && self(c.funcObj).Type == q.arrow {
			c.funcObj = (*arrow)(self(c.funcObj).Data).funcObj
		}
	}
	return c.val
}
