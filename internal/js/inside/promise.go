package inside

import (
	_ "unsafe" // for go:linkname

	"github.com/dop251/goja"
)

// No compiler checks these signatures. A test compares them with the source of the goja in go.mod,
// they are never called in one that goes by another version, and proof.go tries each in one that may be a replacement.

//go:linkname newPromise github.com/dop251/goja.(*Runtime).newPromise
func newPromise(rt *goja.Runtime, prototype *goja.Object) *goja.Promise

//go:linkname newPromiseCapability github.com/dop251/goja.(*Runtime).newPromiseCapability
func newPromiseCapability(rt *goja.Runtime, constructor *goja.Object) *capability

//go:linkname speciesConstructor github.com/dop251/goja.(*Runtime).speciesConstructorObj
func speciesConstructor(rt *goja.Runtime, o, fallback *goja.Object) *goja.Object

//go:linkname performPromiseThen github.com/dop251/goja.(*Runtime).performPromiseThen
func performPromiseThen(rt *goja.Runtime, p *goja.Promise, onFulfilled, onRejected goja.Value, result *capability) goja.Value

//go:linkname fulfillPromise github.com/dop251/goja.(*Promise).fulfill
func fulfillPromise(p *goja.Promise, value goja.Value) goja.Value

//go:linkname rejectPromise github.com/dop251/goja.(*Promise).reject
func rejectPromise(p *goja.Promise, reason goja.Value) goja.Value

//go:linkname createResolvingFunctions github.com/dop251/goja.(*Promise).createResolvingFunctions
func createResolvingFunctions(p *goja.Promise) (resolve, reject *goja.Object)

// Promises makes promises without their two resolving functions, where no script could see them.
// In goja those are most of a promise's cost. All the promises from Then share one pair, which
// settles the promise of the job that is running, so every job must go through [Promises.Run].
type Promises struct {
	Runtime
	constructor, prototype *goja.Object
	resolve, reject        *goja.Object
	running                func()
}

// Promises must be called before any script has run.
func (r Runtime) Promises() *Promises {
	rt := r.vm.r
	ps := &Promises{Runtime: r, constructor: rt.Get("Promise").(*goja.Object)}
	ps.prototype = ps.constructor.Get("prototype").(*goja.Object)
	ps.resolve = rt.ToValue(func(call goja.FunctionCall) goja.Value {
		return ps.resolvePromise(ps.derived(), call.Argument(0))
	}).(*goja.Object)
	ps.reject = rt.ToValue(func(call goja.FunctionCall) goja.Value {
		return rejectPromise(ps.derived(), call.Argument(0))
	}).(*goja.Object)
	return ps
}

// Constructor returns Promise, as it was before any script ran.
func (ps *Promises) Constructor() *goja.Object { return ps.constructor }

// Run runs a job of the microtask queue.
func (ps *Promises) Run(job func()) {
	outer := ps.running
	ps.running = job
	defer func() { ps.running = outer }()
	job()
}

// derived returns the promise that the running job is to settle.
func (ps *Promises) derived() *goja.Promise {
	return ps.Promise(reactionOf(ps.running).capability.promise)
}

func (ps *Promises) resolvePromise(p *goja.Promise, resolution goja.Value) goja.Value {
	if _, mayBeThenable := resolution.(*goja.Object); !mayBeThenable {
		return fulfillPromise(p, resolution)
	}
	resolve, _ := createResolvingFunctions(p)
	call, _ := Native(resolve)
	return (*call)(goja.FunctionCall{Arguments: []goja.Value{resolution}})
}

// Resolve is Promise.resolve. original is goja's, which takes the rare cases.
func (ps *Promises) Resolve(call goja.FunctionCall, original Call) goja.Value {
	if _, isObject := call.Argument(0).(*goja.Object); isObject || call.This != ps.constructor || !ps.layout.shortcuts {
		return original(call)
	}
	p := newPromise(ps.vm.r, ps.prototype)
	fulfillPromise(p, call.Argument(0))
	return ps.vm.r.ToValue(p)
}

// Then is Promise.prototype.then. original is goja's, which reports a wrong receiver.
func (ps *Promises) Then(call goja.FunctionCall, original Call) goja.Value {
	rt, p := ps.vm.r, ps.Promise(call.This)
	if p == nil || !ps.layout.shortcuts {
		return original(call)
	}
	var result *capability
	if species := speciesConstructor(rt, call.This.(*goja.Object), ps.constructor); species == ps.constructor {
		result = &capability{rt.ToValue(newPromise(rt, ps.prototype)).(*goja.Object), ps.resolve, ps.reject}
	} else {
		result = newPromiseCapability(rt, species)
	}
	return performPromiseThen(rt, p, call.Argument(0), call.Argument(1), result)
}
