package inside

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// tryClosures panics unless a reaction's job can be told by its name, and starts with
// the reaction. It compares addresses, and follows none.
func (r Runtime) tryClosures() {
	promise, resolve, _ := r.vm.r.NewPromise()
	object := r.vm.r.ToValue(promise).(*goja.Object)
	then, _ := goja.AssertFunction(object.Get("then"))
	must(then(object))
	address := mirror.Named(reflect.ValueOf(promise).Elem(), "fulfillReactions").Index(0).UnsafePointer()
	_ = resolve(nil)
	if job := r.takeJob(); !isReaction(job) || (*closure[uintptr])(closureOf(job)).first != uintptr(address) {
		panic("a promise job's closure has changed")
	}
}

// A trial is a runtime of its own, on which each reach into goja is tried once.
// The claims share it and one script, to keep the start quick.
type trial struct {
	Runtime
	rt *goja.Runtime
	// cases is what trialScript returns.
	cases *goja.Object
}

const trialScript = `function holder() { return class { field } }
({
	outer(f) { return (function inner() { return f(5) })() },
	async waits(p) { await p },
	adopts(p) { (async () => p)() },
	chains(p, f) { p.then(n => n + 1).then().then(n => { throw n }).catch(n => p).then(f) },
	*yields() { yield },
	takesOne(generator) { generator.next() },
	scoped(f) { { let set = 7; f(); let unset; () => { 'use strict'; eval() } } },
	constructs(f) { function C() { f() }; new C; C() },
	subclass() { class P extends Promise {}; return P.resolve().then() instanceof P },
	linked() { return new (holder())().field },
	objects() { const map = new Map([[1, 2]]), set = new Set([1, 2]), buffer = new ArrayBuffer(3)
		return [{}, [1, 2, 3, 4], this.outer.bind(), new TypeError('made'), new Date(0), /a/y, map, set, new WeakMap, map.entries(),
			set.values(), this.waits(), Object(1), buffer, new Int8Array(buffer), new DataView(buffer), new Proxy({}, {})] },
	mistakes(o) { for (const f of [() => o.a, () => o[0], () => o.b = 1, () => o[1] = 1, () => { const {a} = o },
		() => o(), () => new o, () => { v; let v }, () => [...o]]) try { f() } catch {} },
})`

// try panics at the first claim that does not hold. Each may rely on those before it.
func (r Runtime) try() {
	t := &trial{Runtime: r, rt: r.vm.r}
	for _, claim := range []struct {
		failure string
		holds   func() bool
	}{
		{"its compiled code has changed", t.linksConstants},
		{"its call stack has changed", t.readsCallStack},
		{"its calls have changed", t.tellsPlainCalls},
		{"its promise jobs have changed", t.describesJobs},
		{"its promise functions have changed", t.chainsPromises},
		{"its awaits or generators have changed", t.watchesPromises},
		{"its objects have changed", t.looksIntoObjects},
		{"its instructions or their errors have changed", t.explainsFailures},
		{"its scopes have changed", t.readsScopes},
		{"its properties have changed", t.readsSlots},
		{"its jumps or its functions have changed", t.patchesCode},
		{"its eval has changed", t.evaluatesInScope},
		{"its regular expressions have changed", t.findsGroups},
	} {
		if !claim.holds() {
			panic(claim.failure)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (t *trial) call(name string, args ...goja.Value) goja.Value {
	fn, _ := goja.AssertFunction(t.cases.Get(name))
	return must(fn(t.cases, args...))
}

// list calls a case that returns an array.
func (t *trial) list(name string) (values []goja.Value) {
	array := t.call(name).(*goja.Object)
	for i := range array.Get("length").ToInteger() {
		values = append(values, array.Get(fmt.Sprint(i)))
	}
	return values
}

func (r Runtime) takeJob() func() {
	if len(*r.Jobs) == 0 {
		panic("its job queue has changed")
	}
	job := (*r.Jobs)[0]
	*r.Jobs = (*r.Jobs)[1:]
	return job
}

// isAt reports whether f is in the named function, where the script has the given text.
func isAt(f Frame, function, text string) bool {
	return f.File != nil && f.Function == function && strings.HasPrefix(trialScript[f.Offset:], text)
}

func (t *trial) tellsPlainCalls() bool {
	var plain []bool
	t.call("constructs", t.rt.ToValue(func(goja.FunctionCall) goja.Value {
		plain = append(plain, t.CallerIsPlainlyCalled())
		return nil
	}))
	return slices.Equal(plain, []bool{false, true})
}

// linksConstants puts a placeholder in a field of a class in a function, and makes t.cases on the way.
func (t *trial) linksConstants() bool {
	tree, placeholder, linked := must(goja.Parse("", trialScript)), new(big.Int), t.rt.NewObject()
	holder := tree.Body[0].(*ast.FunctionDeclaration).Function.Body.List[0].(*ast.ReturnStatement).Argument.(*ast.ClassLiteral)
	holder.Body[0].(*ast.FieldDefinition).Initializer = &ast.NumberLiteral{Idx: 1, Value: placeholder}
	compiled := must(goja.CompileAST(tree, false))
	compiled = t.Link(compiled, map[*big.Int]goja.Value{placeholder: linked})
	t.cases = must(t.rt.RunProgram(compiled)).(*goja.Object)
	return t.call("linked") == linked
}

func (t *trial) readsCallStack() (holds bool) {
	t.call("outer", t.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		frames := slices.Collect(t.Frames)
		captured := t.rt.CaptureCallStack(2, nil)
		callee, args := t.NativeCall()
		holds = len(frames) == 2 && isAt(frames[0], "inner", "(5)") && frames[1].Function == "outer" && t.Depth() == 3 &&
			FrameOf(&captured[1]) == frames[0] && callee != nil && slices.Equal(args, call.Arguments)
		return nil
	}))
	return holds && t.Depth() == 0
}

// A marker is an AsyncContextTracker that marks each reaction with itself.
type marker struct{}

func (m marker) Grab() any { return m }
func (marker) Resumed(any) {}
func (marker) Exited()     {}

func (t *trial) describesJobs() bool {
	t.rt.SetAsyncContextTracker(marker{})
	defer t.rt.SetAsyncContextTracker(nil)
	for _, rejected := range []bool{false, true} {
		promise, settle, reject := t.rt.NewPromise()
		if rejected {
			settle = reject
		}
		t.call("waits", t.rt.ToValue(promise))
		_ = settle(nil)
		t.call("waits", t.rt.ToValue(promise))
		t.call("adopts", t.rt.ToValue(promise))
		for range 2 { // goja queues in one place for a promise that settles, and in another for a settled one
			got, ok := t.Reaction(t.takeJob())
			if !ok || got.Rejected != rejected || !got.Handled || got.Context != (marker{}) || got.Await.Function != "waits" {
				return false
			}
		}
		if _, ok := t.Reaction(t.takeJob()); ok {
			return false
		}
	}
	return len(*t.Jobs) == 0
}

// chainsPromises passes through every function that is reached by go:linkname.
func (t *trial) chainsPromises() bool {
	promises := t.Promises()
	Around(promises.prototype.Get("then").(*goja.Object), promises.Then)
	resolve, _ := Native(promises.constructor.Get("resolve").(*goja.Object))
	first := promises.Resolve(goja.FunctionCall{This: promises.constructor, Arguments: []goja.Value{goja.Null()}}, *resolve)
	t.SetResult(first.Export().(*goja.Promise), t.rt.ToValue(7))
	var result int64
	t.call("chains", first, t.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		result = call.Argument(0).ToInteger()
		return nil
	}))
	const ticksByTheStandard = 7
	for range ticksByTheStandard {
		promises.Run(t.takeJob())
	}
	return result == 7 && len(*t.Jobs) == 0 && t.call("subclass").ToBoolean()
}

func (t *trial) looksIntoObjects() bool {
	of := map[class.Class]*goja.Object{}
	for i, v := range t.list("objects") {
		o, want := v.(*goja.Object), class.Object+class.Class(i)
		if class.Of(o) != want || t.Attached(o) != nil || !t.Attach(o, want) || t.Attached(o) != want {
			return false
		}
		of[want] = o
	}
	frames, fresh := ErrorStack(of[class.Error])
	source, sticky := Pattern(of[class.RegExp])
	_, mapPairs := Bookmark(of[class.MapIterator])
	_, setPairs := Bookmark(of[class.SetIterator])
	return fresh && isAt(FrameOf(&frames[0]), "objects", "new TypeError") && OwnString(of[class.Error], "message") == "made" &&
		source == "a" && sticky && mapPairs && !setPairs && isAt(Definition(of[class.Function]), "outer", "outer(f)") &&
		Size(of[class.Array]) == 4 && Size(of[class.TypedArray]) == 3 && Size(of[class.Set]) == 2 && Size(t.cases) == len(t.cases.Keys())
}

func (t *trial) explainsFailures() bool {
	var got []Failure
	for _, name := range []string{"TypeError", "ReferenceError"} {
		AroundNew(t.rt.Get(name).(*goja.Object), func(args []goja.Value, newTarget *goja.Object, original Construct) *goja.Object {
			failure := t.Failure(args[0].String())
			failure.Frame, failure.Value = Frame{}, nil
			got = append(got, failure)
			return original(args, newTarget)
		})
	}
	t.call("mistakes", goja.Null())
	return slices.Equal(got, []Failure{
		{Mistake: ReadOfNothing, Key: "a", Null: true}, {Mistake: ReadOfNothing, Key: "0", Null: true},
		{Mistake: WriteToNothing, Key: "b", Null: true}, {Mistake: WriteToNothing, Key: "1", Null: true},
		{Mistake: DestructuringOfNothing, Key: "a", Null: true, Use: InPattern}, {Mistake: NotAFunction}, {Mistake: NotAConstructor}, {Mistake: NotInitialized},
		{Mistake: NotIterable, Null: true, Use: InArray},
	})
}
