package bytecode

import (
	"slices"

	"github.com/dop251/goja"
)

// File returns the name of the program's file.
func (p *Program) File() string {
	if p.src == nil {
		return ""
	}
	return p.src.Name()
}

// A Frame is the running call.
type Frame struct {
	Program *Program
	PC      int
	Scope   *Scope
	// Slots has this, the arguments, the local variables and the operands. A variable with no value yet is nil.
	Slots     []goja.Value
	Arguments int
}

// Frame returns the running call, whose slots may be written.
func (m *VM) Frame() Frame {
	vm := m.vm
	return Frame{vm.prg, vm.pc, vm.stash, vm.stack[vm.sb:vm.sp], vm.args}
}

// Goto makes the running call go on at pc, with so many slots, which it returns.
func (m *VM) Goto(pc, slots int) []goja.Value {
	vm := m.vm
	vm.pc, vm.sp = pc, vm.sb+slots
	if lack := vm.sp - len(vm.stack); lack > 0 {
		vm.stack = slices.Grow(vm.stack, lack)[:vm.sp]
	}
	return vm.stack[vm.sb:vm.sp]
}

// Execute has goja run one instruction of the running call: one that starts a call,
// enters or leaves a scope, or finds a variable to assign to.
func (m *VM) Execute(pc int) {
	m.vm.pc = pc
	m.vm.prg.original(pc).exec(m.vm)
}

// Variables returns those of the innermost scope, which may be written.
func (m *VM) Variables() []goja.Value { return m.vm.stash.values }
