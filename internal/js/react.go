package js

import "github.com/dop251/goja"

// React calls fulfilled or rejected in a microtask, when a promise settles. Scripts cannot see it
// or intercept it, and the trace puts it down to the API named by via. Either function may be nil.
//
// https://webidl.spec.whatwg.org/#dfn-perform-steps-once-promise-is-settled
func (e *Engine) React(promise *goja.Object, via string, fulfilled, rejected func(goja.Value)) {
	native := func(steps func(goja.Value)) goja.Value {
		return e.rt.ToValue(func(call goja.FunctionCall) goja.Value {
			if steps != nil {
				e.report(e.Try(func() { steps(call.Argument(0)) }))
			}
			return goja.Undefined()
		})
	}
	if e.tracer.On() {
		e.rt.SetAsyncContextTracker(hostLabeller{labeller{e}, via})
		defer e.rt.SetAsyncContextTracker(labeller{e})
	}
	e.promises.React(promise, native(fulfilled), native(rejected))
	e.announce()
}

// A hostLabeller notes that a reaction is a step inside an API, and no code of the user's.
type hostLabeller struct {
	labeller
	via string
}

func (l hostLabeller) Grab() any { return &origin{via: l.via, continuation: l.continuation} }

// AsPromise returns v if it is a promise, and otherwise a new one that is resolved with v.
func (e *Engine) AsPromise(v goja.Value) *goja.Object {
	if e.promises.Is(v) {
		return v.(*goja.Object)
	}
	return e.Resolved(v)
}

// MarkHandled keeps a promise that has been rejected from being reported.
func (e *Engine) MarkHandled(promise *goja.Object) {
	if r, ok := e.Attached(promise).(*Rejection); ok {
		r.Handled = true
	}
}
