package numeric

import (
	"math"
	"math/bits"
	"slices"

	"github.com/dop251/goja"
)

// A snapshot is one call's values in goja's form.
type snapshot struct {
	*state
	slots  []goja.Value
	scopes [][]goja.Value
	callee *routine // that it is calling, if any
}

// exit puts goja in a state, inside the calls that are under way.
func (u *unit) exit(s *state) {
	for _, o := range u.outers {
		if o.written {
			u.vm.Store(o.cell, u.vm.Box(&o.Value))
		}
	}
	if len(u.calls) == 0 && len(s.scopes) == 0 {
		u.reenter(s, nil)
		u.writeSlots(s, u.vm.Goto(s.pc, s.height))
		*u.vm.Result() = u.box(s, u.entry.result)
		return
	}
	// The registers hold the innermost call, and goja needs the outermost first.
	frames := []snapshot{u.snapshot(s, nil)}
	for len(u.calls) > 0 {
		c := u.popCall()
		frames = append(frames, u.snapshot(c.from.caller, c.callee))
	}
	u.asked = u.asked[:0]
	*u.vm.Result() = u.box(frames[len(frames)-1].state, u.entry.result)
	for _, frame := range slices.Backward(frames) {
		u.reenter(frame.state, frame.scopes)
		copy(u.vm.Goto(frame.pc, frame.height), frame.slots)
		if frame.callee != nil {
			u.startCall(frame)
		}
	}
}

func (u *unit) box(s *state, home *register) goja.Value {
	switch value := s.value(home); {
	case value == u.hole:
		return nil
	case value.Object() == u.pair:
		return u.rt.NewArray()
	default:
		return u.vm.Box(&value.Value)
	}
}

func (u *unit) writeSlots(s *state, slots []goja.Value) {
	for i := range slots {
		slots[i] = u.box(s, s.slot(i))
	}
}

func (u *unit) snapshot(s *state, callee *routine) snapshot {
	frame := snapshot{state: s, slots: make([]goja.Value, s.height), callee: callee}
	u.writeSlots(s, frame.slots)
	for _, scope := range s.scopes {
		values := make([]goja.Value, len(scope.variables))
		for i, variable := range scope.variables {
			values[i] = u.box(s, variable)
		}
		frame.scopes = append(frame.scopes, values)
	}
	return frame
}

// reenter has goja run the instructions by which the running call came by its scopes and its targets.
func (u *unit) reenter(s *state, scopes [][]goja.Value) {
	if s.routine != u.entry {
		u.vm.Execute(0)
	}
	for _, pc := range s.leaves {
		u.vm.Execute(pc)
	}
	for i, scope := range s.scopes {
		if scope.pc != 0 || s.routine == u.entry {
			u.vm.Goto(scope.pc, s.height)
			u.vm.Execute(scope.pc)
		}
		copy(u.vm.Variables(), scopes[i])
	}
	for _, t := range s.targets {
		u.vm.Execute(t.pc)
	}
}

// startCall has goja call the function that a frame is calling. The arguments come later, with the callee's slots.
func (u *unit) startCall(frame snapshot) {
	operands := u.vm.Goto(frame.pc, frame.height+2+frame.callee.passed)[frame.height:]
	for i := range operands {
		operands[i] = goja.Undefined()
	}
	operands[1] = frame.callee.function
	u.vm.Execute(frame.pc)
}

// fingerprint sums up the variables of a state in the gate's call.
func (u *unit) fingerprint(s *state) uint64 {
	sum := uint64(1)
	add := func(r *register) {
		if sum = bits.RotateLeft64(sum*0x9e3779b97f4a7c15, 23) + math.Float64bits(r.N); math.IsNaN(r.N) {
			sum += uint64(r.Kind)
		}
	}
	for _, r := range s.live() {
		add(r)
	}
	for _, o := range u.outers {
		add(&o.register)
	}
	return sum
}
