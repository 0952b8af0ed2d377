package js

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/variables"
	"github.com/frameloop/frameloop/trace"
)

// A follower tells the trace of promises and paused functions. An engine has one only if somebody reads its trace.
//
// goja has no hook for a promise that settles. So each promise in the trace gets one more reaction,
// whose job [Engine.announce] takes out of the queue again.
type follower struct {
	*Engine
	usualThen *goja.Object
	// recent has the latest statement at each depth of the call stack, outermost first, even if its function has returned.
	recent []visit
	// direct is set while the user's code, or the host, is itself settling a promise. It is the function that does so.
	direct string

	adoptions map[trace.ID]*followed // by the job that will call the thenable's then
	adopting  *followed              // whose job is running
	adopter   *followed              // the latest
	combining *followed              // the promise of the Promise.all that is being called
	grabbed   *origin                // the latest
	pausing   *pause                 // that the trace has yet to be told of
	thenAt    int                    // one more than the depth of the call stack while then runs, and otherwise 0
	executor  bool                   // the next function to be called is one
}

// byHost stands for the function that settles a promise, where no script called one.
const byHost = "host"

type visit struct {
	depth int
	site  *rewrite.Site
}

// followed is a promise that the trace knows of.
type followed struct {
	id     trace.PromiseID
	via    string
	pos    trace.Position
	object *goja.Object // nil while the Promise.all that makes it is running

	// Of a promise that was resolved with a thenable.
	thenable   goja.Value
	resolvedAt trace.Position
}

func (p *followed) ID() trace.PromiseID {
	if p == nil {
		return 0
	}
	return p.id
}

// followPromises wraps each way of making a promise. It changes nothing that a script can see.
func (e *Engine) followPromises() {
	f := &follower{Engine: e, adoptions: map[trace.ID]*followed{}}
	e.follower = f
	constructor := e.promises.Constructor()
	method := func(name string) *goja.Object { return constructor.Get(name).(*goja.Object) }
	inside.AroundNew(constructor, f.construct)
	f.usualThen = method("prototype").Get("then").(*goja.Object)
	inside.Around(f.usualThen, f.then)
	inside.Around(method("withResolvers"), f.withResolvers)
	for _, name := range []string{"resolve", "reject", "try"} {
		inside.Around(method(name), func(call goja.FunctionCall, original inside.Call) goja.Value {
			result := original(call)
			if f.calledByUser() {
				f.introduce(result, "Promise."+name, "", e.Here())
			}
			return result
		})
	}
	for _, name := range []string{"all", "allSettled", "any", "race"} {
		inside.Around(method(name), func(call goja.FunctionCall, original inside.Call) goja.Value {
			return f.combine("Promise."+name, func() goja.Value { return original(call) })
		})
	}
	generator := e.Internal("", "return (function* () {})()").(*goja.Object)
	inside.AroundGenerators(generator.Prototype().Prototype(), f.resumeGenerator)
}

func (f *follower) calledByUser() bool {
	for frame := range f.vm.Frames {
		return frame.IsUsers()
	}
	return false
}

// known returns nil for any value but a promise of the trace's.
func (f *follower) known(v goja.Value) *followed {
	if f.vm.Promise(v) == nil {
		return nil
	}
	p, _ := f.vm.Tagged(v.(*goja.Object)).(*followed)
	return p
}

// introduce tells the trace of a promise, unless it knows. It returns nil for any other value.
func (f *follower) introduce(v goja.Value, via, name string, pos trace.Position) *followed {
	if p := f.known(v); p != nil || f.vm.Promise(v) == nil {
		return p
	}
	p := &followed{id: f.tracer.NewPromiseID(), via: via, pos: pos}
	f.attach(p, v.(*goja.Object))
	f.tracer.Emit(trace.Event{Kind: trace.Promised, Via: via, Name: name, Pos: pos, Detail: f.standing(p)})
	return p
}

func (f *follower) attach(p *followed, object *goja.Object) {
	p.object = object
	f.vm.Tag(object, p)
	if promise := f.vm.Promise(object); promise.State() == goja.PromiseStatePending {
		f.vm.Watch(promise, p)
	}
}

func (f *follower) standing(p *followed) trace.Promise {
	promise, state := f.vm.Promise(p.object), trace.PromiseFulfilled
	switch {
	case promise == nil || promise.State() == goja.PromiseStatePending:
		return trace.Promise{ID: p.id, State: trace.PromisePending}
	case promise.State() == goja.PromiseStateRejected:
		state = trace.PromiseRejected
	}
	return trace.Promise{ID: p.id, State: state, Result: variables.Preview(f.vm, promise.Result())}
}

// construct is new Promise. It calls the executor itself, since only then is there a promise to tell of first.
func (f *follower) construct(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
	executor, callable := goja.AssertFunction(goja.FunctionCall{Arguments: args}.Argument(0))
	if !callable || !f.calledByUser() {
		return original(args, newTarget)
	}
	var resolve, reject goja.Value
	promise := original([]goja.Value{f.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		resolve, reject = call.Argument(0), call.Argument(1)
		return goja.Undefined()
	})}, newTarget)
	f.announce()
	f.introduce(promise, trace.ViaNewPromise, "", f.Here())
	f.followResolvers(resolve, reject)

	f.executor = inside.Definition(args[0].(*goja.Object)).IsUsers()
	_, err := executor(goja.Undefined(), resolve, reject)
	f.executor = false
	if thrown, ok := err.(*goja.Exception); ok { //nolint:errorlint // as in Engine.returned
		call, _ := inside.Native(reject.(*goja.Object))
		(*call)(goja.FunctionCall{Arguments: []goja.Value{thrown.Value()}})
	} else if err != nil {
		panic(err)
	}
	return promise
}

func (f *follower) withResolvers(call goja.FunctionCall, original inside.Call) goja.Value {
	result := original(call).(*goja.Object)
	if call.This == f.promises.Constructor() && f.calledByUser() {
		f.introduce(result.Get("promise"), "Promise.withResolvers", "", f.Here())
		f.followResolvers(result.Get("resolve"), result.Get("reject"))
	}
	return result
}

func (f *follower) followResolvers(resolve, reject goja.Value) {
	follow := func(function goja.Value, name string) {
		inside.Around(function.(*goja.Object), func(call goja.FunctionCall, original inside.Call) goja.Value {
			f.announce()
			result := original(call)
			f.announceAs(name)
			return result
		})
	}
	follow(resolve, "resolve")
	follow(reject, "reject")
}

// announceAs is announce for just after a call that settles a promise.
func (f *follower) announceAs(via string) {
	f.direct = via
	f.announce()
	f.direct = ""
}

// madeByHost tells of a promise that an API is about to give to the user's code.
func (f *follower) madeByHost(promise *goja.Object) {
	if callee, _ := f.vm.NativeCall(); callee != nil && f.calledByUser() {
		if name, _ := f.Describe(callee); name != "" {
			f.announce()
			f.introduce(promise, name, "", f.Here())
		}
	}
}

// then sees catch, finally, Promise.all and the rest too, since they all call it.
func (f *follower) then(call goja.FunctionCall, original inside.Call) goja.Value {
	f.announce()
	outer := f.thenAt
	f.thenAt = f.vm.Depth() + 1
	defer func() { f.thenAt = outer }()
	result := original(call)
	o, source := f.grabbed, f.known(call.This)
	var dependent *followed
	switch {
	case o == nil || f.vm.Promise(call.This) == nil:
		return result
	case f.adopting != nil && f.adopting.thenable == call.This && f.vm.Depth() == 0:
		dependent, o.pos = f.adopting, f.adopting.resolvedAt
	case !f.calledByUser():
		if source == nil {
			return result
		}
	case f.combining != nil && o.via == f.combining.via:
		source, dependent = f.introduce(call.This, "", "", o.pos), f.combining
	default:
		source = f.introduce(call.This, "", "", o.pos)
		dependent = f.introduce(result, cmp.Or(o.via, "then"), "", o.pos)
	}
	o.reaction = trace.Reaction{On: source.ID(), For: dependent.ID()}
	name, _ := f.Describe(o.fulfilled)
	if IsNullish(o.fulfilled) {
		name, _ = f.Describe(o.rejected)
	}
	f.tracer.Emit(trace.Event{Kind: trace.Subscribe, Via: cmp.Or(o.via, "then"), Name: name, Pos: o.pos, Detail: o.reaction})
	return result
}

// combine is Promise.all or one of its kin, whose promise has waiters to name before goja hands it over.
func (f *follower) combine(via string, call func() goja.Value) goja.Value {
	if !f.calledByUser() {
		return call()
	}
	f.announce()
	p, outer := &followed{id: f.tracer.NewPromiseID(), via: via}, f.combining
	f.tracer.Emit(trace.Event{Kind: trace.Promised, Via: via, Detail: f.standing(p)})
	f.combining = p
	defer func() { f.combining = outer }()
	result := call()
	if promise := f.vm.Promise(result); promise != nil {
		if f.attach(p, result.(*goja.Object)); promise.State() != goja.PromiseStatePending {
			f.tracer.Emit(trace.Event{Kind: trace.Settle, Detail: f.standing(p)})
		}
	}
	return result
}

// visit takes note of a statement in the user's code.
func (f *follower) visit(s *rewrite.Site) {
	depth, n := f.vm.Depth(), len(f.recent)
	for n > 0 && f.recent[n-1].depth >= depth {
		n--
	}
	f.recent = append(f.recent[:n], visit{depth, s})
}

// resolvedAt returns the code that has just resolved p, or none if it was the host's.
func (f *follower) resolvedAt(p *followed) trace.Position {
	depth := f.vm.Depth()
	switch p.via {
	case "then", "catch", "finally", trace.ViaAsync, "": // by the last statement of the function that has just ended
		for _, v := range f.recent {
			if v.depth > depth && f.direct == "" && (p.via != "" || v.site.Scope.IsAsync()) {
				return v.site.Position()
			}
		}
		if depth == 0 && p.via != "" {
			return p.pos // its callback is a built-in
		}
	}
	if n := len(f.recent); n > 0 && depth > 0 && f.direct == "" {
		return f.recent[n-1].site.Position()
	}
	return f.Here()
}

// resolver returns "resolve" or "reject" if a script has just called that function.
func (f *follower) resolver() string {
	if f.direct == byHost {
		return ""
	}
	return f.direct
}

func (f *follower) settled(p *followed) {
	pos := f.resolvedAt(p)
	if p.thenable != nil && f.vm.Depth() == 0 {
		pos, p.thenable = p.resolvedAt, nil
	}
	f.tracer.Emit(trace.Event{Kind: trace.Settle, Via: f.resolver(), Pos: pos, Detail: f.standing(p)})
}

// adopts tells of the job that will call a thenable's then.
func (f *follower) adopts(job func(), event trace.Event) trace.ID {
	promise, thenable := f.vm.Adoption(job)
	p := f.known(promise)
	if p == nil {
		if event.Pos = f.resolvedAt(&followed{}); !f.calledByUser() && f.known(thenable) == nil {
			return f.tracer.Enqueue(event)
		}
		p = f.introduce(promise, "", "", event.Pos)
	}
	p.thenable, p.resolvedAt = thenable, f.resolvedAt(p)
	inner := f.introduce(thenable, "", "", p.resolvedAt)
	if inner != nil && !f.hasUsualThen(inner.object) {
		inner = nil
	}
	f.tracer.Emit(trace.Event{
		Kind: trace.Adopt, Via: f.resolver(), Pos: p.resolvedAt, Detail: trace.Promise{ID: p.id, State: trace.PromisePending, Follows: inner.ID()},
	})
	event.Pos, event.Detail = p.resolvedAt, trace.Reaction{On: inner.ID(), For: p.id}
	id := f.tracer.Enqueue(event)
	f.adoptions[id], f.adopter = p, p
	return id
}

// hasUsualThen is false for a promise whose then is a script's, which may take any number of microtasks.
func (f *follower) hasUsualThen(promise *goja.Object) bool {
	_, own := f.vm.Own(promise, "then")
	prototype := promise.Prototype()
	if own || prototype == nil {
		return false
	}
	then, _ := f.vm.Own(prototype, "then")
	return then == f.usualThen
}

// begin is for the start of each microtask.
func (f *follower) begin(id trace.ID) {
	f.recent, f.adopting = f.recent[:0], f.adoptions[id]
	delete(f.adoptions, id)
}
