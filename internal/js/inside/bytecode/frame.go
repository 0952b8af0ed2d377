package bytecode

import (
	"slices"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// An executable has the shape of goja's own interface for instructions, so each can stand for the other.
type executable interface{ exec(*vm) }

func (p *Program) executables() []executable { return *(*[]executable)(unsafe.Pointer(&p.code)) }

// A gate is an instruction of ours, in the place of one of goja's.
type gate struct {
	original executable
	divert   func() bool
}

func (g *gate) exec(vm *vm) {
	if !g.divert() {
		g.original.exec(vm)
	}
}

// Divert has goja call divert whenever it comes to an instruction. If that reports true,
// it has moved goja on. Otherwise the instruction runs. The program must be one runtime's alone.
func (p *Program) Divert(pc int, divert func() bool) {
	code := p.executables()
	code[pc] = &gate{code[pc], divert}
}

// A skip is another of ours, for so many of goja's that together leave the stack as it was.
type skip struct {
	original executable
	length   int
	instead  func() bool
}

func (s *skip) exec(vm *vm) {
	if s.instead() {
		vm.pc += s.length
	} else {
		s.original.exec(vm)
	}
}

// Skip has goja call instead whenever it comes to an instruction, and pass over length of them if that reports true.
func (p *Program) Skip(pc, length int, instead func() bool) {
	code := p.executables()
	code[pc] = &skip{code[pc], length, instead}
}

// original returns goja's own instruction.
func (p *Program) original(pc int) executable {
	found := p.executables()[pc]
	if sameType(found, (*gate)(nil)) {
		found = found.(*gate).original
	}
	if sameType(found, (*skip)(nil)) {
		found = found.(*skip).original
	}
	return found
}

// sameType goes by the tables of methods, since goja's instructions have that of goja's interface.
func sameType(a, b executable) bool {
	return (*mirror.Interface)(unsafe.Pointer(&a)).Type == (*mirror.Interface)(unsafe.Pointer(&b)).Type
}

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
