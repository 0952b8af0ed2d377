package bytecode

import "github.com/dop251/goja"

// call starts a call of an ordinary function or a method, whose this, callee and arguments are on the stack. It reports false for any other callee.
func (m *VM) call(vm *vm, arguments int) bool {
	head := vm.stack[vm.sp-arguments-2:][:2]
	o, ok := head[1].(*goja.Object)
	depth := len(vm.callStack)
	if !ok || self(o).Type != m.function && self(o).Type != m.method || depth == cap(vm.callStack) || depth > vm.maxCallStackSize {
		return false
	}
	vm.callStack = vm.callStack[:depth+1]
	caller := &vm.callStack[depth]
	caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result = vm.prg, vm.stash, vm.privEnv, vm.newTarget, vm.result
	caller.pc, caller.sb, caller.args = vm.pc, vm.sb, vm.args

	f := (*function)(self(o).Data)
	vm.prg, vm.stash, vm.privEnv, vm.pc, vm.args = f.prg, f.stash, f.privEnv, 0, arguments
	head[0], head[1] = head[1], head[0]
	return true
}

// enterCall makes the slots of a function that has no scope, and returns the top of the stack, which must have room.
func enterCall(vm *vm, stack []goja.Value, sp, parameters, locals int) int {
	for vm.sb = sp - vm.args - 1; vm.args < parameters; vm.args++ {
		stack[sp] = goja.Undefined()
		sp++
	}
	for range locals {
		stack[sp] = nil
		sp++
	}
	return sp
}

// leaveCall returns the value on top of the stack.
func leaveCall(vm *vm) {
	vm.stack[vm.sb-1], vm.sp = vm.stack[vm.sp-1], vm.sb
	depth := len(vm.callStack) - 1
	caller := &vm.callStack[depth]
	vm.prg, vm.stash, vm.privEnv, vm.newTarget, vm.result = caller.prg, caller.stash, caller.privEnv, caller.newTarget, caller.result
	vm.pc, vm.sb, vm.args = caller.pc+1, caller.sb, caller.args
	*caller, vm.callStack = context{}, vm.callStack[:depth]
}
