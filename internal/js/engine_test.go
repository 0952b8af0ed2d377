package js

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A host is the least that runs a script: log, queueMicrotask and now.
type host struct {
	*Engine
	lines  []string
	events []trace.Event
}

func newHost(t testing.TB, level trace.Level, limits limit.Limits) *host {
	t.Helper()
	h, clock := &host{}, clock.NewClock(1)
	record := tracer.New(clock, level, func(e trace.Event) { h.events = append(h.events, e) })
	var err error
	if h.Engine, err = New(Config{Clock: clock, Tracer: record, Limits: limits}); err != nil {
		t.Fatal(err)
	}
	for name, fn := range map[string]func(goja.FunctionCall) goja.Value{
		"log": func(call goja.FunctionCall) goja.Value {
			h.lines = append(h.lines, call.Argument(0).String())
			return nil
		},
		"queueMicrotask": func(call goja.FunctionCall) goja.Value { h.QueueCallback(call.Argument(0)); return nil },
		"now":            func(goja.FunctionCall) goja.Value { return h.rt.ToValue(h.ReadClock().Seconds() * 1000) },
	} {
		Define(h.rt.GlobalObject(), name, h.Function(name, 1, fn))
	}
	return h
}

func (h *host) runFile(name, text string) error {
	return h.Enter(func() {
		if _, err := h.RunScript(Source{Text: text, Pos: trace.Position{File: name}}); err != nil {
			err.Throw()
		}
		h.Checkpoint()
	})
}

func (h *host) script(text string) error { return h.runFile("a.js", text) }

// prints runs a script at each level of tracing, which must change neither the output nor the time.
func prints(t *testing.T, text, want string) {
	t.Helper()
	var times []time.Duration
	for _, level := range []trace.Level{trace.OutputOnly, trace.NoStatements, trace.Everything} {
		h := newHost(t, level, limit.Limits{})
		if err := h.script(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got := strings.Join(h.lines, "|"); got != want {
			t.Fatalf("%s\nlevel %d printed %s\nwant %s", text, level, got, want)
		}
		times = append(times, h.clock.Now())
	}
	if times[0] != times[1] || times[0] != times[2] {
		t.Errorf("%s: tracing changed the time: %v", text, times)
	}
}

func TestProbesChangeNothing(t *testing.T) {
	for text, want := range map[string]string{
		`Promise.resolve().then(() => log(2)); queueMicrotask(() => log(3)); (async () => { await 0; log(4) })(); log(1)`: "1|2|3|4",
		`a: for (let i = 0; i < 2; i++) b: for (;;) { log(i); continue a }`:                                               "0|1",
		`function f() { 'use strict'; return this } log(f()); log(f)`:                                                     "undefined|function f() { 'use strict'; return this }",
		`with (new Proxy({}, {has(_, k) { if (k != 'log') throw k }})) { log(1); (() => log(2))() }`:                      "1|2",
		`class A { static x = (() => 1)(); y = () => 2; static { log(A.x) } constructor() { return } } log(new A().y())`:  "1|2",
		`function* g() { log(yield); yield* [1]; return 2 } const i = g(); i.next(); log(i.next(5).value)`:                "5|1",
		`if (true) function f() { return 1 } log(f()); switch (1) { case 1: log(2); default: log(3) }`:                    "1|2|3",
		`function f() { f() } try { f() } catch (e) { log(e) }`:                                                           "RangeError: Maximum call stack size exceeded",
		"function f() { return new Error('x') }\nlog(f().stack); log(null?.a.stack)":                                      "Error: x\n    at f (a.js:1:23)\n    at a.js:2:6|undefined",
	} {
		prints(t, text, want)
	}
}

func TestTrace(t *testing.T) {
	h := newHost(t, trace.Everything, limit.Limits{})
	err := h.script(`async function f() {
  await 0
  throw 1
}
function done() {}
f()
  .catch(done)`)
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[trace.Kind]string{trace.Enqueue: "queue", trace.Start: "start", trace.End: "end", trace.Call: "call", trace.Return: "return", trace.Statement: "line"}
	var got []string
	for _, e := range h.events {
		if e.Kind == trace.End || e.Kind == trace.Return {
			e.Pos.Line = 0
		}
		got = append(got, strings.Join(strings.Fields(fmt.Sprint(kinds[e.Kind], " ", e.Via, " ", e.Name, " ", e.Pos.Line)), " "))
	}
	want := []string{
		"start a.js 0", "line 6", "call f 1", "line 2", "return f 0", "queue await f 2", "end a.js 0",
		"start 0", "start await f 2", "call f 2", "line 3", "queue catch done 7", "return f 0", "end await f 0",
		"start catch done 7", "call done 5", "return done 0", "end catch done 0", "end 0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMicrotaskLabels(t *testing.T) {
	h := newHost(t, trace.NoStatements, limit.Limits{})
	if err := h.script(`new Promise(r => r(Promise.resolve())).catch(log).then(function last() {}); queueMicrotask(now)`); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range h.events {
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
		h := newHost(t, trace.OutputOnly, limit.Limits{Statements: 10_000, Microtasks: 1000})
		var stop *limit.Error
		if err := h.script(text); !errors.As(err, &stop) || !strings.Contains(stop.Cause, want) || stop.Pos.Line != 2 {
			t.Errorf("%s: %v", text, err)
		}
		if err := h.script(`queueMicrotask(() => log(3))`); err != nil || strings.Join(h.lines, "") != "13" {
			t.Errorf("%s: afterwards %v, %q", text, err, h.lines)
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
		"@sealed class A {}":    "Decorators are not supported",
		"const a = <b>c</b>":    "JSX",
		"/a/v":                  "d and v are not supported",
		"#!/bin/node\nthrow 42": "42\n    at a.js:2:1",
	} {
		var err *Error
		if !errors.As(newHost(t, trace.OutputOnly, limit.Limits{}).script(text), &err) {
			t.Errorf("%.40s: no error", text)
		} else if !strings.Contains(err.Report(), want) {
			t.Errorf("%.40s:\n%s\nwant %s", text, err.Report(), want)
		}
	}
}

func TestCompileFunction(t *testing.T) {
	h := newHost(t, trace.Everything, limit.Limits{})
	scope := h.rt.NewObject()
	Define(scope, "id", h.rt.ToValue("box"))
	fn, err := h.CompileFunction(Source{Text: "log(id + event); missing", Pos: trace.Position{File: "a.html", Line: 1, Column: 20}}, "onclick", []string{"event"}, scope)
	if err != nil {
		t.Fatal(err)
	}
	_, err = h.Call(fn, nil, h.rt.ToValue(1))
	if err == nil || err.Error() != "a.html:1:37: ReferenceError: missing is not defined" || h.lines[0] != "box1" {
		t.Errorf("got %v after %q", err, h.lines)
	}
	if _, err := h.CompileFunction(Source{Text: "}); (function() {"}, "f", nil); err == nil {
		t.Error("a body that closes its function was accepted")
	}
}

func TestAttach(t *testing.T) {
	h := newHost(t, trace.OutputOnly, limit.Limits{})
	Define(h.rt.GlobalObject(), "Base", h.Constructor("Base", 0, func(_ []goja.Value, target *goja.Object) *goja.Object {
		prototype, _ := target.Get("prototype").(*goja.Object)
		o := h.rt.CreateObject(prototype)
		h.Attach(o, 42)
		return o
	}))
	err := h.script(`Base.prototype = {}; class A extends Base { #x = 1; x() { return this.#x } }
		var a = new A, heir = Object.create(a); log(a.x() + Reflect.ownKeys(a).length); try { Base() } catch (e) { log(e.name) }`)
	if err != nil || strings.Join(h.lines, "|") != "1|TypeError" {
		t.Fatal(err, h.lines)
	}
	if h.Attached(h.rt.Get("a")) != 42 || h.Attached(h.rt.Get("heir")) != nil || h.Attached(h.rt.Get("A")) != nil {
		t.Error("the value is not on its own object alone")
	}
}

func TestRejections(t *testing.T) {
	h := newHost(t, trace.OutputOnly, limit.Limits{})
	h.OnRejectionHandled = func(r *Rejection) { h.lines = append(h.lines, r.Reason.String()) }
	if err := h.script("Promise.reject('a').catch(() => {})\nvar late = Promise.reject('b')"); err != nil {
		t.Fatal(err)
	}
	unhandled := h.TakeRejections()
	if len(unhandled) != 1 || unhandled[0].Pos.Line != 2 {
		t.Fatalf("unhandled: %+v", unhandled)
	}
	unhandled[0].Reported = true
	if err := h.script(`late.catch(() => {})`); err != nil || strings.Join(h.lines, "") != "b" {
		t.Error(err, h.lines)
	}
}

// BenchmarkMicrotasks compares the engine with goja alone, which it should stay within 1.3 times of.
func BenchmarkMicrotasks(b *testing.B) {
	compareWithGoja(b, `(async () => { let sum = 0; for (let i = 0; i < 100000; i++) sum += await 1 })()`)
}

func compareWithGoja(b *testing.B, script string) {
	b.Run("engine", func(b *testing.B) {
		for b.Loop() {
			if err := newHost(b, trace.OutputOnly, limit.Limits{}).script(script); err != nil {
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
