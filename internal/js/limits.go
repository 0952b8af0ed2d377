package js

import (
	"errors"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Spend lets the time pass that a native function's work costs.
func (e *Engine) Spend(cost time.Duration) { e.meter.Spend(cost) }

// ReadClock returns the time for a script that asks for it. performance.now
// and the like must use it, or a busy-wait on them is not noticed.
func (e *Engine) ReadClock() time.Duration { return e.meter.ReadClock() }

// Work counts slow native work as so many statements towards the limit, at no
// virtual cost, so that an endless loop around it is still stopped in good time.
func (e *Engine) Work(statements int) { e.meter.Work(statements) }

// InCountingLoop reports whether the innermost running loop has a bound of its own.
func (e *Engine) InCountingLoop() bool { return e.meter.InCountingLoop() }

// CountTick charges for a process.nextTick callback, which can starve the loop as a microtask can.
func (e *Engine) CountTick() { e.meter.CountTick() }

// ResetBudget tells the limits that the event loop has control again. Checkpoint calls it.
func (e *Engine) ResetBudget() {
	e.meter.EndTask()
	if e.variables != nil {
		e.variables.EndTask()
	}
}

// WatchGrowth stops the run if m keeps growing, task after task, for longer than the watchdog allows.
func (e *Engine) WatchGrowth(m watchdog.Measure) { e.meter.WatchGrowth(m) }

// Stop ends everything that is running, at once: no catch or finally block
// runs, and the microtasks are dropped. It does not return; Enter returns reason.
func (e *Engine) Stop(reason error) {
	if e.stop == nil {
		e.stop = reason
	}
	if e.Outer != nil && e.Outer.stop == nil {
		e.Outer.stop = reason
		e.Outer.rt.Interrupt(reason)
	}
	// The flag keeps goja from running an iterator's return method on the way out.
	e.rt.Interrupt(reason)
	panic(&goja.InterruptedError{})
}

// StopAtLimit is Stop with a [limit.Error] at the running statement.
func (e *Engine) StopAtLimit(cause trace.Message, flag string) {
	e.Stop(limit.Stop(cause, flag).At(e.lastPosition()))
}

// stopped tidies up after a stop, and returns its reason. Any other panic goes on.
func (e *Engine) stopped(problem any) error {
	reason := e.stop
	var overflow *goja.StackOverflowError
	var interrupt *goja.InterruptedError
	switch err, _ := problem.(error); {
	case reason != nil && err != nil:
	case errors.As(err, &overflow):
		reason = limit.Stop(words.Say("engine.endless-recursion"), "").At(e.lastPosition())
	case errors.As(err, &interrupt) && interrupt.Value() != nil:
		stop, byWatchdog := interrupt.Value().(limit.Error)
		if !byWatchdog { // another engine is stopping, further out on Go's stack
			panic(problem)
		}
		cause := stop.Reason()
		if e.meter.Jobs() > e.limits.Microtasks/100 { // on a slow machine the watchdog is the first to see a flood
			cause = words.Say("engine.amid-microtasks").Phrase("cause", cause).Int("jobs", e.meter.Jobs())
		}
		reason = limit.Stop(cause, stop.Flag).At(e.lastPosition())
	default:
		panic(problem)
	}
	e.rt.ClearInterrupt()
	e.stop, e.calls = nil, 0
	e.unwind(0)
	e.dropMicrotasks()
	e.meter.Forget()
	return reason
}

// metered is the engine as its meter sees it.
type metered struct{ *Engine }

func (e metered) Depth() int { return e.vm.Depth() }

func (e metered) Position() trace.Position { return e.lastPosition() }

func (e metered) Loops(yield func(*meter.Loop) bool) {
	for f := range e.vm.Frames {
		loops, known := e.loops[f.File]
		if !known && f.File != nil && f.File.Name() == inside.EvalFile && !yield(nil) {
			return
		}
		for _, l := range loops {
			if l.From <= f.Offset && f.Offset < l.To && !yield(l) {
				return
			}
		}
	}
}

func (e *Engine) noteLoops(f *file.File, loops []*meter.Loop) {
	if e.loops == nil {
		e.loops = map[*file.File][]*meter.Loop{}
	}
	if len(loops) > 0 {
		e.loops[f] = loops
	}
}

func (e metered) Rehearse(closure goja.Value) (goja.Value, bool) {
	result, err := e.Call(closure, nil)
	return result, err == nil
}

func (e metered) Advance(closure goja.Value, rounds int) {
	e.Invoke(closure, nil, e.rt.ToValue(rounds))
}

func (e metered) NoteSkipping() {
	if e.tracer.On() {
		e.tracer.Note("busy-wait", e.lastPosition(), words.Say("engine.busy-wait"))
	}
}

// watched is the engine as the watchdog sees it, from another goroutine.
type watched struct{ *Engine }

func (w watched) Interrupt(stop limit.Error) { w.rt.Interrupt(stop) }

// StuckAt reads what the engine writes, with no lock: the engine is stuck, and the process is about to end.
func (w watched) StuckAt() trace.Position { return w.lastStatement() }
