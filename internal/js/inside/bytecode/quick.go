package bytecode

import (
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
	"github.com/frameloop/frameloop/internal/js/meter"
)

// An executable has the shape of goja's own interface for instructions, so each can stand for the other.
type executable interface{ exec(*vm) }

func (p *Program) executables() []executable { return *(*[]executable)(unsafe.Pointer(&p.code)) }

// A Quick program has a step for each of goja's instructions. A step does the common case of its instruction,
// on goja's own stack, and leaves any other case to the instruction. So goja can take over anywhere.
type Quick struct {
	first   entrance
	steps   []step
	program *Program
	*VM
	probes Probes
	gates  map[int]Gate
}

// Probes describes the probe whose instructions start at pc, and returns how many they are, or 0 if there is none.
type Probes func(p *Program, pc int) (length int, probe Probe)

// A Probe is what a step does in place of one's instructions. They run after all if there is no statement, or if it does not pass.
type Probe struct {
	Statement *meter.Statement
	Cost      time.Duration
	Meter     *meter.Meter
	// MostDepth is the height of the call stack up to which it may pass.
	MostDepth int
	// Pass, if set, is called in place of [meter.Meter.Pass]. It must run no script.
	Pass func() bool
}

// An entrance is an instruction of ours, in the place of one of goja's. It leads to the steps.
// Package inside looks through it when it words an error, by its name and its first field.
type entrance struct {
	original executable
	quick    *Quick
}

func (e *entrance) exec(vm *vm) { e.quick.run(vm) }

// entranceAt goes by the tables of methods, since goja's instructions have that of goja's interface.
func (p *Program) entranceAt(pc int) *entrance {
	ours := executable((*entrance)(nil))
	if found := p.code[pc]; found.Type == (*mirror.Interface)(unsafe.Pointer(&ours)).Type {
		return (*entrance)(found.Data)
	}
	return nil
}

// original returns goja's own instruction.
func (p *Program) original(pc int) executable {
	if e := p.entranceAt(pc); e != nil {
		return e.original
	}
	return p.executables()[pc]
}

// Quicken has steps run a program from now on, whenever it starts, resumes or comes to the probe at pc, which may have a gate.
// The program must be one runtime's alone.
func (m *VM) Quicken(p *Program, pc int, gate Gate, probes Probes) {
	if p.entranceAt(0) == nil {
		q := &Quick{VM: m, program: p, steps: make([]step, len(p.code)+1), probes: probes, gates: map[int]Gate{}}
		q.first = entrance{p.original(0), q}
		p.executables()[0] = &q.first
	}
	q := p.entranceAt(0).quick
	if q.steps[pc] = (step{}); gate.Enter != nil {
		q.gates[pc] = gate
	}
	q.enterAt(pc)
}

func (q *Quick) enterAt(pc int) {
	q.program.executables()[pc] = &entrance{q.program.original(pc), q}
}

// A Gate hands a program over to other code. The zero value never does.
type Gate struct {
	// Rest is the times that the gate is yet to be passed by.
	Rest int64
	// Enter reports whether it moved goja on, and the next Rest.
	Enter func() (moved bool, rest int)
}

// run does what goja's own loop would, until that must stop or a program has no steps.
func (q *Quick) run(vm *vm) {
	const room = 8
	for {
		if len(vm.stack)-vm.sp < room/2 { // goja trims it after each call from the host
			vm.stack = append(vm.stack, make([]goja.Value, room)...)
		}
		switch s := q.stride(vm); {
		case vm.sp >= len(vm.stack): // the next round makes room
		case s.kind == call && q.call(vm, int(s.n)):
		case s.kind == leave:
			leaveCall(vm)
		case vm.pc == len(q.program.code):
			return
		case s.kind == unread:
			*s = q.read(vm.pc)
		case s.kind == probe && s.Rest < 0:
			gate := &s.Gate
			moved, rest := gate.Enter()
			if gate.Rest = int64(rest); !moved {
				gate.Rest++ // for the stride that now passes it
			}
		default:
			pc := vm.pc
			if q.program.original(pc).exec(vm); s.op == Pause && q.program.entranceAt(pc+1) == nil {
				q.enterAt(pc + 1)
			}
		}
		if vm.pc < 0 || atomic.LoadUint32(&vm.interrupted) != 0 {
			return
		}
		if vm.prg != q.program {
			first := vm.prg.entranceAt(0)
			if first == nil {
				return
			}
			q = first.quick
		}
	}
}
