// Package numeric runs hot code that works on numbers, some thirty times faster than goja.
//
// A loop's body or a function that has run often gets a gate. From there goja's instructions are compiled, as
// they are first reached, to ops on unboxed registers (compile.go, state.go), which run.go runs.
// At anything else, such as a string, a call of console.log or a mistake, the run exits: it puts
// goja where goja would have been, with the calls that were under way (exit.go). The next gate starts
// another run. So no script runs during one, and none can tell, since the probes cost the same time.
package numeric

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
	"github.com/frameloop/frameloop/internal/js/meter"
)

// A Host is the engine whose scripts are compiled.
type Host interface {
	// Probe describes the probe table[n].
	Probe(table *goja.Object, n int) Probe
	// Passing describes it for the steps of a quickened program.
	Passing(table *goja.Object, n int) bytecode.Probe
	// Builtin returns the name of a method of Math or of arrays, and the time that a call takes. Any other has no name.
	Builtin(fn *goja.Object) (name string, cost time.Duration)
	// Room returns how many more calls the stack can take, or 0 if goja has to run each statement for now.
	Room() int
}

// A Probe is what compiled code has to do for one.
type Probe struct {
	Cost time.Duration
	// Cold is set if goja has to run it, at least for now.
	Cold bool
	// Tell, if set, is called whenever it is passed.
	Tell func()
}

// A Run is what compiled code did between a gate and an exit.
type Run struct {
	Cost time.Duration
	// Work is the real time that it took, by a count. A sum is 1.
	Work int
	// Long is set if it used up its fuel, and Idle if it also changed nothing.
	Long, Idle bool
}

const (
	// fuel is the work after which a run exits, so that time passes and limits are applied.
	fuel = 1 << 20

	// Short runs, and runs that mostly find properties, are slower than goja. A gate that loses more than its credit rests.
	// Against what it saves stand compiling, each run, and each call that it exits inside.
	compileWork, exitWork              = 2000, 300
	firstCredit, mostCredit, firstRest = 8000, 1 << 17, 1 << 10
)

// Terms say what a gate is worth: plain work saves speedUp times itself, and a run costs runWork. A new gate is passed by wait times.
type Terms struct{ speedUp, runWork, wait int }

// Gates are worth more where each statement that goja runs is an event.
var (
	Untraced = Terms{speedUp: 3, runWork: 600, wait: 2000}
	Traced   = Terms{speedUp: 4, runWork: 200}
)

// A Machine runs the compiled code of one runtime.
type Machine struct {
	Terms
	vm    *bytecode.VM
	rt    *goja.Runtime
	host  Host
	meter *meter.Meter // for Math.random
	// pair stands in a register for the array of an expression [value, probe][0], which only an exit makes.
	pair *goja.Object

	// The rest belongs to the latest run.
	epoch       int
	spent       uint64 // the sum of the charges
	calls       []call
	saved       []bytecode.Value // callers' registers, up to top
	top         int
	room, depth int
	unsaved     int          // the work that goja would have done as quickly
	exited      int          // the calls under way at the exit
	bare        *goja.Object // a prototype that is known to have no elements
}

// New returns a machine for a runtime.
func New(rt *goja.Runtime, vm *bytecode.VM, host Host, m *meter.Meter, terms Terms) *Machine {
	return &Machine{Terms: terms, vm: vm, rt: rt, host: host, meter: m, pair: rt.NewObject()}
}

// A probe's instructions are the table, the index and the read. Where variables
// are traced, the index may be the first arm of a conditional that always takes it.
const shortProbe, longProbe = 3, 7

type probe struct {
	Probe
	length int
}

// Quicken is for the program of the probe that is running. If ran is set, the probe
// becomes a gate, and ran is told of each run, once goja has been moved on.
func (m *Machine) Quicken(ran func(Run)) {
	frame := m.vm.Frame()
	for _, length := range []int{shortProbe, longProbe} {
		pc := frame.PC + 1 - length
		if _, _, found := findProbe(frame.Program, max(pc, 0)); pc < 0 || found != length {
			continue
		}
		way := bytecode.Gate{Rest: int64(m.wait)}
		if ran != nil {
			way.Enter = (&gate{Machine: m, ran: ran, credit: firstCredit, nextRest: firstRest}).enter
		}
		m.vm.Quicken(frame.Program, pc, way, m.passing)
	}
}

// passing is a [bytecode.Probes].
func (m *Machine) passing(p *bytecode.Program, pc int) (int, bytecode.Probe) {
	table, n, length := findProbe(p, pc)
	if length == 0 || p.At(pc+length).Op != bytecode.Pop {
		return length, bytecode.Probe{}
	}
	return length + 1, m.host.Passing(table, n)
}

func (m *Machine) probeAt(p *bytecode.Program, pc int) (probe, bool) {
	table, n, length := findProbe(p, pc)
	if length == 0 {
		return probe{}, false
	}
	return probe{m.host.Probe(table, n), length}, true
}

// findProbe gives a length of 0 unless the instructions at pc read table[n].
func findProbe(p *bytecode.Program, pc int) (table *goja.Object, n, length int) {
	table, ok := p.At(pc).Value.(*goja.Object)
	if !ok {
		return nil, 0, 0
	}
	index, length := p.At(pc+1).Value, shortProbe
	if p.At(pc+2).Op == bytecode.JumpIfFalse {
		index, length = p.At(pc+3).Value, longProbe
	}
	if index == nil || !goja.IsNumber(index) || p.At(pc+length-1).Op != bytecode.GetElement {
		return nil, 0, 0
	}
	return table, int(index.ToInteger()), length
}

// A gate is a statement at which runs start.
type gate struct {
	*Machine
	ran  func(Run)
	unit *unit
	// credit is the time that its runs have saved, as work.
	credit, nextRest int
}

// enter reports whether it moved goja on, and how often goja is then to pass undisturbed.
func (g *gate) enter() (moved bool, rest int) {
	if g.room = g.host.Room(); g.room <= 0 {
		return false, rest
	}
	frame := g.vm.Frame()
	if g.unit == nil || !g.unit.load(frame) {
		g.unit, g.credit = newUnit(g.Machine, frame), g.credit-compileWork
	}
	run := g.unit.run()
	if g.credit = min(g.credit+g.speedUp*(run.Work-g.unsaved)-g.runWork-exitWork*g.exited, mostCredit); g.credit < 0 {
		// What was compiled may rest on what is no longer so, such as a variable that had no value.
		g.unit, g.credit, rest, g.nextRest = nil, firstCredit, g.nextRest, min(8*g.nextRest, 1<<30)
	}
	if run.Cost == 0 { // the gate's own probe is cold
		return false, rest
	}
	g.ran(run)
	return true, rest
}
