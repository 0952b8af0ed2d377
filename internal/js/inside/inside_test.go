package inside

import (
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

type fixture struct {
	Runtime
	t  *testing.T
	rt *goja.Runtime
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	rt := goja.New()
	r, err := Open(rt)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{r, t, rt}
}

// bothWays runs a test with the shortcuts, and without them, as beside another goja.
func bothWays(t *testing.T, test func(*testing.T, fixture)) {
	for _, shortcuts := range []bool{true, false} {
		t.Run(fmt.Sprint("shortcuts=", shortcuts), func(t *testing.T) {
			f := newFixture(t)
			l := *f.layout
			l.shortcuts, f.layout = shortcuts, &l
			test(t, f)
		})
	}
}

func (f fixture) run(script string) goja.Value {
	f.t.Helper()
	v, err := f.rt.RunScript("a.js", script)
	if err != nil {
		f.t.Fatal(err)
	}
	return v
}

func (f fixture) object(expression string) *goja.Object {
	f.t.Helper()
	return f.run("(" + expression + ")").(*goja.Object)
}

func TestTheProofFailsWhenGojaDiffers(t *testing.T) {
	for want, spoil := range map[string]func(*layout, *goja.Runtime){
		"its compiled code has changed": func(l *layout, _ *goja.Runtime) { l.loadVal = reflect.TypeFor[int]() },
		"its promise functions have changed": func(_ *layout, rt *goja.Runtime) {
			must(rt.RunString(`Promise.prototype.catch = function (f) { return this.then(null, f).then() }`))
		},
		"its objects have changed": func(_ *layout, rt *goja.Runtime) { must(rt.RunString(`WeakMap = Map`)) },
	} {
		rt := goja.New()
		l := measure(rt)
		spoil(l, rt)
		if err := mirror.Check(l.open(rt).try); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheProofHolds(t *testing.T) {
	bothWays(t, func(t *testing.T, f fixture) {
		if err := mirror.Check(f.try); err != nil {
			t.Error(err)
		}
	})
}

func TestJobsWaitAndAreDescribed(t *testing.T) {
	f := newFixture(t)
	f.run(`var ran = false
		Promise.resolve().then(() => { ran = true }); Promise.reject().then(() => {})
		Promise.resolve({ then() {} }); (async function waits() { await 0 })()`)
	var got []string
	for _, job := range *f.Jobs {
		r, ok := f.Reaction(job)
		got = append(got, fmt.Sprint(ok, r.Rejected, r.Handled, " ", r.Await.Function))
	}
	if want := []string{"true false true ", "true true false ", "false false false ", "true false true waits"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if f.run("ran").ToBoolean() {
		t.Error("goja ran a job")
	}
	if _, ok := f.Reaction(func() {}); ok {
		t.Error("a job of the host's, which captures nothing, was read as a reaction")
	}
}

func TestPromisesKeepGojasOrder(t *testing.T) {
	const script = `var log = []; const note = v => { log.push(String(v)) }
		Promise.resolve(1).then(n => n + 1).then().then(note)
		Promise.resolve().then(() => Promise.resolve('adopted')).then(note)
		Promise.resolve().then(() => { throw 'thrown' }).then(note).catch(note)
		const own = Promise.resolve().then(() => own); own.catch(e => note(e.name))
		class P extends Promise {}; P.resolve('sub').then(v => v).then(note)`
	bare := goja.New()
	must(bare.RunString(script))
	want := bare.Get("log").String()
	bothWays(t, func(t *testing.T, f fixture) {
		promises := f.Promises()
		Around(f.object("Promise.resolve"), promises.Resolve)
		Around(f.object("Promise.prototype.then"), promises.Then)
		f.run(script)
		for i := 0; i < len(*f.Jobs); i++ {
			promises.Run((*f.Jobs)[i])
		}
		if got := f.run("log").String(); got != want || strings.Count(got, ",") != 4 {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAttach(t *testing.T) {
	bothWays(t, func(t *testing.T, f fixture) {
		for _, text := range []string{`{}`, `new class { #a = 1 }`, `[]`, `() => {}`, `new Error`, `Promise.resolve()`, `new Proxy({}, {})`, `globalThis`} {
			o := f.object(text)
			name := o.ClassName()
			if f.Attached(o) != nil || !f.Attach(o, "first") || !f.Attach(o, &text) {
				t.Errorf("%s had a value, or took none", text)
			}
			runtime.GC()
			if f.Attached(o) != &text || o.ClassName() != name || f.Attached(f.rt.CreateObject(o)) != nil {
				t.Errorf("%s has %v and the class %q", text, f.Attached(o), o.ClassName())
			}
		}
		if dynamic := f.rt.NewDynamicArray(nil); f.Attach(dynamic, 1) || f.Attached(dynamic) != nil {
			t.Error("a dynamic object took a value")
		}
	})
}

func TestAttachedIgnoresWhatFollowsAClassName(t *testing.T) {
	f := newFixture(t)
	o := f.rt.NewObject()
	neighbours := plainClass + strings.Repeat("\xff\xfe", 16)
	*mirror.At[string](mirror.Implementation(o), "class") = neighbours[:len(plainClass)]
	if got := f.Attached(o); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestFrames(t *testing.T) {
	const script = `function a() { [1].forEach(function b() { look('x') }) } a()`
	f := newFixture(t)
	var got []string
	_ = f.rt.Set("look", func(goja.FunctionCall) goja.Value {
		for frame := range f.Frames {
			got = append(got, frame.Function+script[frame.Offset:][:2])
		}
		_, args := f.NativeCall()
		got = append(got, args[0].String())
		return nil
	})
	if f.run(script); !slices.Equal(got, []string{"b('", "a(f", "()", "x"}) || f.Depth() != 0 {
		t.Errorf("got %q, and a depth of %d", got, f.Depth())
	}
}

func TestDefinition(t *testing.T) {
	f := newFixture(t)
	if got := Definition(f.object(`0, function named() {}.bind().bind()`)); got.Function != "named" || got.Offset != 4 {
		t.Errorf("got %+v", got)
	}
	if got := Definition(f.object(`Math.max`)); got.File != nil {
		t.Errorf("a native function is at %+v", got)
	}
}

func TestLinkLeavesOtherLiterals(t *testing.T) {
	f := newFixture(t)
	tree := must(goja.Parse("", `[5n, 5n, 'five', 5.5]`))
	first := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrayLiteral).Value[0].(*ast.NumberLiteral)
	compiled := must(goja.CompileAST(tree, false))
	compiled = f.Link(compiled, map[*big.Int]goja.Value{first.Value.(*big.Int): f.rt.ToValue("linked")})
	if got := must(f.rt.RunProgram(compiled)).String(); got != "linked,5,five,5.5" {
		t.Error(got)
	}
}

func TestLookingRunsNoScript(t *testing.T) {
	f := newFixture(t)
	for text, want := range map[string]struct {
		class class.Class
		size  int
		name  string
	}{
		`{ get name() { throw 1 }, get length() { throw 1 } }`:         {class.Object, 2, ""},
		`{ name: 'own', [Symbol.toStringTag]: 'Map' }`:                 {class.Object, 1, "own"},
		`Object.setPrototypeOf(new Set('abc'), Array.prototype)`:       {class.Set, 3, ""},
		`Object.assign([], { 1e6: 1 })`:                                {class.Array, 1e6 + 1, ""},
		`new Proxy([1], { get() { throw 1 }, ownKeys() { throw 1 }})`:  {class.Proxy, 0, ""},
		`Object.defineProperty(new Error, 'name', { value: 'fixed' })`: {class.Error, 1, "fixed"},
	} {
		if o := f.object(text); class.Of(o) != want.class || Size(o) != want.size || OwnString(o, "name") != want.name {
			t.Errorf("%s: class %d, size %d, name %q", text, class.Of(o), Size(o), OwnString(o, "name"))
		}
	}
}

func TestBookmark(t *testing.T) {
	f := newFixture(t)
	rewind, _ := Bookmark(f.object(`it = new Set('abc').values(), it.next(), it`))
	f.run(`[...it]`)
	if rewind(); f.run(`[...it]`).String() != "b,c" {
		t.Error("the iterator was not put back")
	}
}

func TestIsTooLong(t *testing.T) {
	f := newFixture(t)
	if IsTooLong(f.object(`new RangeError('other')`)) || !IsTooLong(f.object(`(() => { try { 'ab'.repeat(2 ** 52) } catch (e) { return e } })()`)) {
		t.Error("goja's refusal is not told from other errors")
	}
}

// BenchmarkProof measures what a process pays once, less goja's own first-time costs.
func BenchmarkProof(b *testing.B) {
	for _, known := range []bool{true, false} {
		b.Run(fmt.Sprint("knownSource=", known), func(b *testing.B) {
			for b.Loop() {
				must(prove(known))
			}
		})
	}
}
