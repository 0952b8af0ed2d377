package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

// A pause is an await that the trace has yet to be told of.
type pause struct {
	origin  *origin
	awaited *goja.Object // nil if the operand was no thenable
}

// grabs is for when goja adds a reaction, which only then and await do. The trace is told
// of an await at the next announce, when the reaction is there to lead to the function.
func (f *follower) grabs(o *origin) {
	if f.thenAt == f.vm.Depth()+1 {
		f.grabbed = o
		return
	}
	operand, p := f.vm.Operand(), &pause{origin: o}
	f.adopter = nil
	f.announceAs(byHost)
	if f.adopter != nil && (f.adopter.thenable == operand || f.vm.Promise(operand) == nil) {
		p.awaited = f.adopter.object // await has made a promise of its own, to follow the operand
	} else if f.vm.Promise(operand) != nil && operand != f.builtins["awaited"] {
		p.awaited = operand.(*goja.Object)
	}
	f.pausing = p
}

// tellPause comes before the jobs that have not been announced, which are given.
func (f *follower) tellPause(jobs []func()) {
	o, awaited := f.pausing.origin, f.pausing.awaited
	f.pausing = nil
	call, found := f.vm.AsyncCall(o, f.vm.Promise(awaited), jobs)
	if !found || !isUsersAwait(call.Await) {
		if o.reaction.On = f.known(awaited).ID(); o.reaction.On != 0 {
			f.tracer.Emit(trace.Event{Kind: trace.Subscribe, Via: "await", Pos: o.pos, Detail: o.reaction})
		}
		return
	}
	o.pause = &trace.Event{Kind: trace.Pause, Via: "await", Name: call.Await.Function, Pos: syntax.Position(call.Await.File, call.Await.Offset)}
	if awaited != nil && inside.OwnString(awaited, "pausesAt") != "" { // an async generator's gate
		o.pause.Via, awaited = inside.OwnString(awaited, "pausesAt"), nil
	}
	o.reaction = trace.Reaction{
		On: f.introduce(awaited, "", "", o.pause.Pos).ID(), Pause: f.tracer.NewPauseID(), TopLevel: f.vm.Tagged(call.Function) == moduleBody{},
	}
	if !o.reaction.TopLevel && inside.IsWritten(call.Function) { // or else no script holds its promise
		o.reaction.For = f.introduce(call.Promise, trace.ViaAsync, o.pause.Name, o.pause.Pos).ID()
	}
	o.pause.Detail = o.reaction
	f.tracer.Emit(*o.pause)
}

// moduleBody is the tag of the function that a module is wrapped in.
type moduleBody struct{}

// isUsersAwait goes for a yield too. It is false for the pause that the rewriter puts before a module's first statement, at the very start of its file.
func isUsersAwait(at inside.Frame) bool { return at.IsUsers() && at.Offset > 0 }

func (f *follower) resumed(pause *trace.Event) {
	event := *pause
	event.Kind = trace.Resume
	f.tracer.Emit(event)
}

// returnedByAsync names the promise of an async function that has ended without an await, and so has not been seen.
func (f *follower) returnedByAsync(call goja.FunctionCall) goja.Value {
	if f.pausing != nil {
		f.announce()
	}
	f.introduce(call.Argument(0), trace.ViaAsync, call.Argument(1).String(), f.Here())
	f.announce()
	return call.Argument(0)
}

// resumeGenerator goes around each run of a generator's body.
func (f *follower) resumeGenerator(generator *goja.Object, resume func()) {
	if pause, _ := f.vm.Tagged(generator).(*trace.Event); pause != nil && pause.Kind != 0 {
		f.announce()
		f.resumed(pause)
		pause.Kind = 0
	}
	resume()
	if at, paused := inside.Yielded(generator); paused && isUsersAwait(at) {
		f.announce()
		pause := &trace.Event{
			Kind: trace.Pause, Via: "yield", Name: at.Function, Pos: syntax.Position(at.File, at.Offset), Detail: trace.Reaction{Pause: f.tracer.NewPauseID()},
		}
		f.vm.Tag(generator, pause)
		f.tracer.Emit(*pause)
	}
}
