package clone_test

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/inspect"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/trace"
)

func newEngine(t *testing.T) (*js.Engine, func(string) goja.Value) {
	t.Helper()
	clock := clock.NewClock(1)
	e, err := js.New(js.Config{Clock: clock, Tracer: tracer.New(clock, trace.OutputOnly, func(trace.Event) {})})
	if err != nil {
		t.Fatal(err)
	}
	return e, func(text string) goja.Value {
		v, err := e.RunScript(js.Source{Text: "Error.stackTraceLimit = 0;" + text})
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func TestCloneIntoAnotherEngine(t *testing.T) {
	for text, want := range map[string]string{
		`[1n, , new Date(0), /a/g, Object(1)]`:                              "[ 1n, <1 empty item>, 1970-01-01T00:00:00.000Z, /a/g, [Number: 1] ]",
		`const m = new Map; m.set(m, new Set([m]))`:                         "<ref *1> Map(1) { [Circular *1] => Set(1) { [Circular *1] } }",
		`new class A { x = 1; get y() { return 2 } }`:                       "{ x: 1 }",
		`({get a() { delete this.b; return 1 }, b: 2, ['__proto__']: 3})`:   "{ a: 1, ['__proto__']: 3 }",
		`new Uint16Array([1, 2, 3]).subarray(1)`:                            "Uint16Array(2) [ 2, 3 ]",
		`Object.assign(new RangeError('r', {cause: [1]}), {dropped: true})`: "[RangeError: r] { [cause]: [ 1 ] }",
		`({f() {}})`:            "f() {} could not be cloned.",
		`[Symbol('s')]`:         "Symbol(s) could not be cloned.",
		`Promise.resolve()`:     "#<Promise> could not be cloned.",
		`new Proxy({a: 1}, {})`: "#<Object> could not be cloned.",
	} {
		from, run := newEngine(t)
		to, _ := newEngine(t)
		var got string
		if data, err := clone.Write(from, run(text), nil, clone.Hooks{}); err != nil {
			got = err.Error()
		} else {
			v, _ := data.Read(to, clone.Hooks{})
			got = (&inspect.Printer{Engine: to}).Format(v)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestTransfer(t *testing.T) {
	e, run := newEngine(t)
	buffer, port := run(`var buffer = new Uint8Array([7]).buffer; buffer`), run(`var port = {}; port`)
	hooks := clone.Hooks{
		Transfer:    func(*goja.Object) func() any { return func() any { return "moved" } },
		Deserialize: func(v any) *goja.Object { return e.Array(e.Runtime().ToValue(v)) },
	}
	if _, err := clone.Write(e, run(`() => {}`), []goja.Value{buffer}, hooks); err == nil || run(`buffer.byteLength`).ToInteger() != 1 {
		t.Fatal("a failed write must detach nothing")
	}
	data, err := clone.Write(e, run(`[new Uint8Array(buffer), port]`), []goja.Value{port, buffer}, hooks)
	if err != nil || run(`buffer.byteLength`).ToInteger() != 0 {
		t.Fatal("the buffer was not detached:", err)
	}
	if v, transferred := data.Read(e, hooks); v.String() != "7,moved" || len(transferred) != 2 {
		t.Errorf("read %v, with %v", v, transferred)
	}
}
