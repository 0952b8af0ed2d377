package idl

import (
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// Callback calls a function that a script handed to the API named by via. It
// reports what the function throws, and then, if no script is left on the
// stack, runs the microtasks. The result is nil after an exception.
//
// https://webidl.spec.whatwg.org/#invoke-a-callback-function
func (r *Realm) Callback(via string, fn, this Value, args ...Value) (result Value) {
	r.Run(r.Span(trace.Callback, via, fn), func() (err *js.Error) {
		if result, err = r.Engine.Call(fn, this, args...); err != nil {
			result = nil
		}
		return err
	})
	return result
}

// Span returns the span for a call of fn, or nil if nobody reads the trace.
func (r *Realm) Span(work trace.Work, via string, fn Value) *trace.Event {
	if !r.Tracer.On() {
		return nil
	}
	name, pos := r.Engine.Describe(fn)
	return &trace.Event{Work: work, Via: via, Name: name, Pos: pos}
}

// Run is [Realm.Callback] for a caller that makes the call itself, such as a
// script's top level. span may be nil.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
func (r *Realm) Run(span *trace.Event, call func() *js.Error) {
	if r.ScriptsOff {
		return
	}
	r.runAndReport(span, call)
	if r.running == 0 && r.Engine.StackEmpty() {
		r.Checkpoint()
	}
}

// The callback counts as running while its exception is reported, so that, as
// in Chromium, the error event's listeners come before its microtasks.
func (r *Realm) runAndReport(span *trace.Event, call func() *js.Error) {
	r.running++
	defer func() { r.running-- }()
	if span != nil {
		r.Engine.Sync()
		r.Tracer.Start(*span)
	}
	r.Clock.Spend(clock.CostCallback)
	if err := call(); err != nil {
		r.Uncaught(err)
	}
	if span != nil {
		r.Engine.Sync()
		r.Tracer.End()
	}
}
