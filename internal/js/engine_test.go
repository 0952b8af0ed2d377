package js_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func TestTrace(t *testing.T) {
	h := jstest.New(t, trace.Everything, limit.Limits{})
	err := h.Script(`async function f() {
  await 0
  throw 1
}
function done() {}
f()
  .catch(done)`)
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[trace.Kind]string{
		trace.Enqueue: "queue", trace.Start: "start", trace.End: "end", trace.Call: "call", trace.Return: "return", trace.Statement: "line",
		trace.Promised: "promise", trace.Subscribe: "subscribe", trace.Settle: "settle", trace.Pause: "pause", trace.Resume: "resume",
	}
	var got []string
	for _, e := range h.Events {
		if e.Kind == trace.End || e.Kind == trace.Return {
			e.Pos.Line = 0
		}
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(kinds[e.Kind], " ", e.Via, " ", e.Name, " ", e.Pos.Line)), " "))
	}
	want := []string{
		"start a.js 0", "line 6", "call f 1", "line 2", "return f 0", "promise async f 2", "pause await f 2", "queue await f 2",
		"promise catch 7", "subscribe catch done 7", "end a.js 0",
		"start 0", "start await f 2", "resume await f 2", "call f 2", "line 3", "settle 3", "queue catch done 7", "return f 0", "end await f 0",
		"start catch done 7", "call done 5", "return done 0", "settle 7", "end catch done 0", "end 0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMicrotaskLabels(t *testing.T) {
	h := jstest.New(t, trace.NoStatements, limit.Limits{})
	if err := h.Script(`new Promise(r => r(Promise.resolve())).catch(log).then(function last() {}); queueMicrotask(now)`); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range h.Events {
		if e.Kind == trace.Enqueue {
			got = append(got, strings.TrimSpace(e.Via+" "+e.Name))
		}
	}
	if diff := cmp.Diff([]string{"thenable", "queueMicrotask now", "resolve", "pass-through", "then last"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"log(1)\ntry { while (true) {} } finally { log(2) }":                                             "endless loop",
		"log(1)\nfor (const x of {[Symbol.iterator]: () => ({next: () => ({}), return() { log(2) }})});": "endless loop",
		"log(1)\nfunction f() { Promise.resolve().then(f) } f()":                                         "endless chain of microtasks",
		"log(1);\n(async () => { for (;;) await 0 })()":                                                  "endless chain of microtasks",
	} {
		h := jstest.New(t, trace.OutputOnly, limit.Limits{Statements: 10_000, Microtasks: 1000})
		var stop *limit.Error
		if err := h.Script(text); !errors.As(err, &stop) || !strings.Contains(stop.Cause, want) || stop.Pos.Line != 2 {
			t.Errorf("%s: %v", text, err)
		}
		if err := h.Script(`queueMicrotask(() => log(3))`); err != nil || strings.Join(h.Lines, "") != "13" {
			t.Errorf("%s: afterwards %v, %q", text, err, h.Lines)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"log('你好', “x”)":        "SyntaxError: Invalid or unexpected token “ (U+201C): type a plain \" instead\n    at a.js:1:11\n\n    log('你好', “x”)\n                ^",
		"log(1)；":               "type a plain ; instead\n    at a.js:1:7",
		"\r\n\r\nnull.x":        "at a.js:3:6",
		"let a; let a":          "has already been declared\n    at a.js:1:12",
		"import x from 'y'":     "Cannot use import statement outside a module",
		"await f()":             "await is only valid",
		"@sealed class A {}":    "Decorators need a .ts file",
		"const a = <b>c</b>":    "JSX",
		"/[(]/v":                "/[(]/v: Invalid character in character class",
		"#!/bin/node\nthrow 42": "42\n    at a.js:2:1",
	} {
		var err *js.Error
		if !errors.As(jstest.New(t, trace.OutputOnly, limit.Limits{}).Script(text), &err) {
			t.Errorf("%.40s: no error", text)
		} else if !strings.Contains(err.Report(), want) {
			t.Errorf("%.40s:\n%s\nwant %s", text, err.Report(), want)
		}
	}
}

func TestCompileFunction(t *testing.T) {
	h := jstest.New(t, trace.Everything, limit.Limits{})
	scope := h.Runtime().NewObject()
	js.Define(scope, "id", h.Runtime().ToValue("box"))
	fn, err := h.CompileFunction(js.Source{Text: "log(id + event); missing", Pos: trace.Position{File: "a.html", Line: 1, Column: 20}}, "onclick", []string{"event"}, scope)
	if err != nil {
		t.Fatal(err)
	}
	_, err = h.Call(fn, nil, h.Runtime().ToValue(1))
	if err == nil || err.Error() != "a.html:1:37: ReferenceError: missing is not defined" || h.Lines[0] != "box1" {
		t.Errorf("got %v after %q", err, h.Lines)
	}
	if _, err := h.CompileFunction(js.Source{Text: "}); (function() {"}, "f", nil); err == nil {
		t.Error("a body that closes its function was accepted")
	}
}

func TestAttach(t *testing.T) {
	h := jstest.New(t, trace.OutputOnly, limit.Limits{})
	js.Define(h.Runtime().GlobalObject(), "Base", h.Constructor("Base", 0, func(_ []goja.Value, target *goja.Object) *goja.Object {
		prototype, _ := target.Get("prototype").(*goja.Object)
		o := h.Runtime().CreateObject(prototype)
		h.Attach(o, 42)
		return o
	}))
	err := h.Script(`Base.prototype = {}; class A extends Base { #x = 1; x() { return this.#x } }
		var a = new A, heir = Object.create(a); log(a.x() + Reflect.ownKeys(a).length); try { Base() } catch (e) { log(e.name) }`)
	if err != nil || strings.Join(h.Lines, "|") != "1|TypeError" {
		t.Fatal(err, h.Lines)
	}
	if h.Attached(h.Runtime().Get("a")) != 42 || h.Attached(h.Runtime().Get("heir")) != nil || h.Attached(h.Runtime().Get("A")) != nil {
		t.Error("the value is not on its own object alone")
	}
}

func TestRejections(t *testing.T) {
	h := jstest.New(t, trace.OutputOnly, limit.Limits{})
	h.OnRejectionHandled = func(r *js.Rejection) { h.Lines = append(h.Lines, r.Reason.String()) }
	if err := h.Script("Promise.reject('a').catch(() => {})\nvar late = Promise.reject('b')"); err != nil {
		t.Fatal(err)
	}
	unhandled := h.TakeRejections()
	if len(unhandled) != 1 || unhandled[0].Pos.Line != 2 {
		t.Fatalf("unhandled: %+v", unhandled)
	}
	unhandled[0].Reported = true
	if err := h.Script(`late.catch(() => {})`); err != nil || strings.Join(h.Lines, "") != "b" {
		t.Error(err, h.Lines)
	}
}

// BenchmarkMicrotasks compares the engine with goja alone, which it should stay within 1.3 times of.
func BenchmarkMicrotasks(b *testing.B) {
	compareWithGoja(b, `(async () => { let sum = 0; for (let i = 0; i < 100000; i++) sum += await 1 })()`)
}

func compareWithGoja(b *testing.B, script string) {
	b.Run("engine", func(b *testing.B) {
		for b.Loop() {
			if err := jstest.New(b, trace.OutputOnly, limit.Limits{}).Script(script); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("goja", func(b *testing.B) {
		for b.Loop() {
			if _, err := goja.New().RunString(script); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// BenchmarkStatements shows what the probes add to a tight loop.
func BenchmarkStatements(b *testing.B) {
	compareWithGoja(b, `(() => { let s = 0; for (let i = 0; i < 1e6; i++) { const a = i * 2; if (a % 3 == 0) s += a; else s -= 1 } })()`)
}
