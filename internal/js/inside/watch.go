package inside

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// This file lets a trace follow promises and paused functions, of which goja tells nobody.

// watchLayout is where goja keeps what only a trace needs.
type watchLayout struct {
	onFulfilled, onRejected, runnerPromise, runnerFunction uintptr
}

func measureWatch() watchLayout {
	promise := reflect.TypeFor[goja.Promise]()
	reactionType := mirror.Field(promise, "fulfillReactions").Type.Elem().Elem()
	if reactionType.Size() != unsafe.Sizeof(reaction{}) {
		panic("a promise's reaction has gained a field")
	}
	runnerType := mirror.Field(reactionType, "asyncRunner").Type.Elem()
	return watchLayout{
		onFulfilled:    mirror.Offset[[]*reaction](promise, "fulfillReactions"),
		onRejected:     mirror.Offset[[]*reaction](promise, "rejectReactions"),
		runnerPromise:  mirror.Offset[*capability](runnerType, "promiseCap"),
		runnerFunction: mirror.Offset[*goja.Object](runnerType, "f"),
	}
}

func reactionsAt(p *goja.Promise, offset uintptr) *[]*reaction {
	return (*[]*reaction)(unsafe.Add(unsafe.Pointer(p), offset))
}

// Promise returns nil for a value that is not a promise.
func (r Runtime) Promise(v goja.Value) *goja.Promise {
	if o, ok := v.(*goja.Object); ok && o != nil && self(o).Type == r.layout.promise {
		return (*goja.Promise)(self(o).Data)
	}
	return nil
}

// Watch makes a pending promise queue one more job when it settles, ahead of its others, with
// note as its [Reaction.Context]. The job does nothing, and the promise does not count as handled.
func (r Runtime) Watch(p *goja.Promise, note any) {
	watcher := &reaction{asyncCtx: note}
	for _, offset := range []uintptr{r.layout.onFulfilled, r.layout.onRejected} {
		list := reactionsAt(p, offset)
		*list = append([]*reaction{watcher}, *list...)
	}
}

// An adoption is what the job that calls a thenable's then has captured, in the order that [Runtime.tryAdoption] proves.
type adoption struct {
	promise       *goja.Promise
	runtime, then unsafe.Pointer
	thenable      goja.Value
}

// Adoption describes a job that is no [Reaction]: the promise was resolved with the thenable.
func (r Runtime) Adoption(job func()) (promise *goja.Object, thenable goja.Value) {
	a := &(*closure[adoption])(closureOf(job)).first
	return r.vm.r.ToValue(a.promise).(*goja.Object), a.thenable
}

// tryAdoption compares addresses, and follows none.
func (r Runtime) tryAdoption() {
	outer, resolve, _ := r.vm.r.NewPromise()
	inner, _, _ := r.vm.r.NewPromise()
	thenable := r.vm.r.ToValue(inner).(*goja.Object)
	_ = resolve(thenable)
	words := (*closure[[5]uintptr])(closureOf(r.takeJob())).first
	if words[0] != uintptr(unsafe.Pointer(outer)) || words[4] != uintptr(unsafe.Pointer(thenable)) {
		panic("an adoption's closure has changed")
	}
}

// Operand is for goja's AsyncContextTracker.Grab, when an await is adding the reaction. It returns what
// is awaited, which is still on goja's stack just above its top, or nil if a script has run over it since.
func (r Runtime) Operand() goja.Value {
	left := r.vm.stack[r.vm.sp:]
	for i, v := range left {
		if t := reflect.TypeOf(v); i > 0 && t != nil && t.Kind() == reflect.Pointer && t.Elem().Name() == "yieldMarker" {
			return left[i-1]
		}
	}
	return nil
}

// An AsyncCall is a call of an async function that is paused.
type AsyncCall struct {
	Function, Promise *goja.Object
	Await             Frame
}

// AsyncCall finds the call whose await added the reaction that has a note. That
// reaction is still with awaited, which may be nil, or else it is among the jobs.
func (r Runtime) AsyncCall(note any, awaited *goja.Promise, jobs []func()) (AsyncCall, bool) {
	var candidates []*reaction
	if awaited != nil {
		list := *reactionsAt(awaited, r.layout.onFulfilled)
		candidates = append(candidates, list[max(0, len(list)-1):]...)
	}
	for _, job := range jobs {
		if isReaction(job) {
			candidates = append(candidates, reactionOf(job))
		}
	}
	for _, c := range candidates {
		if runner := unsafe.Pointer(c.asyncRunner); c.asyncCtx == note && runner != nil {
			return AsyncCall{
				Function: *(**goja.Object)(unsafe.Add(runner, r.layout.runnerFunction)),
				Promise:  (*(**capability)(unsafe.Add(runner, r.layout.runnerPromise))).promise,
				Await:    frameAt(c.asyncRunner.gen.ctx.prg, c.asyncRunner.gen.ctx.pc-1),
			}, true
		}
	}
	return AsyncCall{}, false
}

// IsWritten tells a function that has a text from one that only a rewritten tree has.
func IsWritten(function *goja.Object) bool { return sourceOf(function) != "" }

func sourceOf(function *goja.Object) string {
	if src := mirror.Named(mirror.Implementation(function), "src"); src.Kind() == reflect.String {
		return src.String()
	}
	return ""
}

// AroundGenerators has each way of resuming a generator go through wrapper. prototype is the one that all generators share.
func AroundGenerators(prototype *goja.Object, wrapper func(generator *goja.Object, resume func())) {
	for _, name := range []string{"next", "return", "throw"} {
		Around(prototype.Get(name).(*goja.Object), func(call goja.FunctionCall, original Call) (result goja.Value) {
			generator, ok := call.This.(*goja.Object)
			if !ok {
				return original(call)
			}
			wrapper(generator, func() { result = original(call) })
			return result
		})
	}
	// A for-of loop has a way of its own.
	type next = func(goja.Value) (goja.Value, bool)
	shortcut := mirror.At[func(*goja.Object) next](mirror.Implementation(prototype.Get("next").(*goja.Object)), "getNextResult")
	original := *shortcut
	*shortcut = func(generator *goja.Object) next {
		resume := original(generator)
		if resume == nil {
			return nil
		}
		return func(sent goja.Value) (value goja.Value, more bool) {
			wrapper(generator, func() { value, more = resume(sent) })
			return value, more
		}
	}
}

// Yielded returns the yield that a generator is paused at, and false for any other object or state.
func Yielded(generator *goja.Object) (Frame, bool) {
	const atYield, atYieldWithResult = 3, 4
	v := mirror.Implementation(generator)
	if v.Type().Name() != "generatorObject" {
		return Frame{}, false
	}
	if state := mirror.Named(v, "state").Uint(); state != atYield && state != atYieldWithResult {
		return Frame{}, false
	}
	suspended := (*context)(mirror.Named(v, "gen").Addr().UnsafePointer()) // as in a runner
	return frameAt(suspended.prg, suspended.pc-1), true
}

// tagKey is only an address.
var tagKey byte

// Tag hangs a value on a promise, a generator or a function, beside what [Runtime.Attach] does.
func (r Runtime) Tag(o *goja.Object, value any) {
	fields := r.privateFields(o)
	if *fields == nil {
		*fields = map[*byte]*attachment{}
	}
	(*fields)[&tagKey] = &attachment{value: value}
}

// Tagged returns what Tag hung on o, or nil.
func (r Runtime) Tagged(o *goja.Object) any {
	if fields := r.privateFields(o); fields != nil && (*fields)[&tagKey] != nil {
		return (*fields)[&tagKey].value
	}
	return nil
}

func (t *trial) watchesPromises() bool {
	*t.Jobs = nil
	var operand goja.Value
	t.rt.SetAsyncContextTracker(grabber{grab: func() { operand = t.Operand() }})
	defer t.rt.SetAsyncContextTracker(nil)
	promise, resolve, _ := t.rt.NewPromise()
	object := t.rt.ToValue(promise).(*goja.Object)
	returned := t.call("waits", object)
	if call, _ := t.AsyncCall(marker{}, promise, nil); operand != object || call.Function != t.cases.Get("waits") || call.Promise != returned {
		return false
	}
	t.Watch(promise, t)
	t.Tag(object, t)
	_ = resolve(nil)
	first, _ := t.Reaction(t.takeJob())
	t.takeJob()

	generator, resumes := t.call("yields").(*goja.Object), 0
	AroundGenerators(generator.Prototype().Prototype(), func(_ *goja.Object, resume func()) { resumes++; resume() })
	_, early := Yielded(generator)
	t.call("takesOne", generator)
	at, paused := Yielded(generator)
	return first.Context == t && t.Tagged(object) == t && !early && paused && at.Function == "yields" && resumes == 1
}

// A grabber is a marker that also tells of each reaction.
type grabber struct {
	marker
	grab func()
}

func (g grabber) Grab() any {
	g.grab()
	return g.marker
}
