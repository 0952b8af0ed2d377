package js

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/trace"
)

// A Promise is a promise that the host settles. Settling it queues its
// reactions, which run at the next checkpoint.
type Promise struct {
	// Object is the promise as scripts see it.
	Object *goja.Object

	engine          *Engine
	resolve, reject func(any) error
}

// NewPromise returns a pending promise.
func (e *Engine) NewPromise() *Promise {
	p, resolve, reject := e.rt.NewPromise()
	object := e.rt.ToValue(p).(*goja.Object)
	if e.follower != nil {
		e.follower.madeByHost(object)
	}
	return &Promise{Object: object, engine: e, resolve: resolve, reject: reject}
}

// Resolve resolves the promise, unless it has been already. A nil value is undefined.
func (p *Promise) Resolve(value goja.Value) { p.settle(p.resolve, value) }

// Reject rejects the promise, unless it has been resolved.
func (p *Promise) Reject(reason goja.Value) { p.settle(p.reject, reason) }

func (p *Promise) settle(with func(any) error, value goja.Value) {
	if value == nil {
		value = goja.Undefined()
	}
	p.engine.announce()
	if err := with(value); err != nil {
		panic(err) // a stop inside a "then" getter
	}
	if f := p.engine.follower; f != nil {
		f.announceAs(byHost)
	}
}

// Resolved returns a new promise that is resolved with value.
func (e *Engine) Resolved(value goja.Value) *goja.Object {
	p := e.NewPromise()
	p.Resolve(value)
	return p.Object
}

// Rejected returns a new promise that is rejected with reason.
func (e *Engine) Rejected(reason goja.Value) *goja.Object {
	p := e.NewPromise()
	p.Reject(reason)
	return p.Object
}

// Await calls fulfilled or rejected in the microtask where "await value" would resume.
func (e *Engine) Await(value goja.Value, fulfilled, rejected func(goja.Value)) {
	native := func(f func(goja.Value)) goja.Value {
		return e.rt.ToValue(func(call goja.FunctionCall) goja.Value {
			e.report(e.Try(func() { f(call.Argument(0)) }))
			return goja.Undefined()
		})
	}
	e.Invoke(e.builtin("await"), nil, value, native(fulfilled), native(rejected))
	e.announce()
}

// A Rejection is a promise that was rejected when it had no handler.
type Rejection struct {
	Promise *goja.Object
	Reason  goja.Value
	// Pos is the statement that rejected it.
	Pos trace.Position
	// Continuation is that of the code that rejected it.
	Continuation any
	// Handled reports that it has been given a handler since.
	Handled bool
	// Reported is for the host to set, once it has told the user. From then on,
	// a new handler calls [Engine.OnRejectionHandled].
	Reported bool
}

// https://tc39.es/ecma262/#sec-host-promise-rejection-tracker
func (e *Engine) trackRejection(p *goja.Promise, operation goja.PromiseRejectionOperation) {
	promise := e.rt.ToValue(p).(*goja.Object)
	if operation == goja.PromiseRejectionReject {
		r := &Rejection{Promise: promise, Reason: p.Result(), Pos: e.lastPosition(), Continuation: e.continuation}
		e.Attach(promise, r)
		e.rejections = append(e.rejections, r)
	} else if r, ok := e.Attached(promise).(*Rejection); ok {
		r.Handled = true
		if r.Reported && e.OnRejectionHandled != nil {
			e.OnRejectionHandled(r)
		}
	}
}

// TakeRejections returns, in order, the rejections since the last call that are still unhandled.
func (e *Engine) TakeRejections() []*Rejection {
	var unhandled []*Rejection
	for _, r := range e.rejections {
		if !r.Handled {
			unhandled = append(unhandled, r)
		}
	}
	e.rejections = nil
	return unhandled
}

// RejectionError describes a rejection's reason, for reporting.
func (e *Engine) RejectionError(r *Rejection) *Error {
	err := e.ErrorOf(r.Reason)
	err.Pos = cmp.Or(err.Pos, r.Pos)
	return err
}
