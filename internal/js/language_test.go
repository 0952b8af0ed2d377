package js_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func readFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAsyncGeneratorTicks(t *testing.T) {
	for _, level := range []trace.Level{trace.OutputOnly, trace.Everything} {
		h := jstest.New(t, level, limit.Limits{})
		if err := h.Script(readFile(t, "testdata/ticks.js")); err != nil {
			t.Fatal(err)
		}
		got := strings.ReplaceAll(strings.Join(h.Lines, "|"), "|test", "\ntest") + "\n"
		if diff := cmp.Diff(strings.Split(readFile(t, "testdata/ticks.txt"), "\n"), strings.Split(got, "\n")); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestAsyncGeneratorsIgnoreAScriptsOwnPromise(t *testing.T) {
	jstest.Prints(t, `class Promise {}; (async () => { for await (const n of (async function* () { yield 1; yield 2 })()) log(n) })()`, "1|2")
}

func TestBuiltins(t *testing.T) {
	for text, want := range map[string]string{
		`const o = {}; log(new WeakRef(o).deref() === o); log(typeof GoError); log((1234567.891).toLocaleString())`:                 "true|undefined|1,234,567.891",
		"function make() { const o = {name: 'O'}; Error.captureStackTrace(o, make); return o }\nlog(make().stack)":                  "O\n    at a.js:2:9",
		`const f = Function('a', 'b', 'return a + b'); log(f(1, 2)); log(f.name); try { Function('(') } catch (e) { log(e.name) }`:  "3|anonymous|SyntaxError",
		`(function () { let n = 0; log(eval('for (;;) if (++n > 2) break; while (n < 5) n++; n')) })(); log((0, eval)('1; var x'))`: "5|1",
		`new (async () => {}).constructor('return await 1')().then(log)`:                                                            "1",
	} {
		jstest.Prints(t, text, want)
	}
}

func TestATagGetsTheSameStringsAtEveryCall(t *testing.T) {
	const tag = "const tag = (strings) => strings, make = () => tag`a${1}b`;"
	for text, want := range map[string]string{
		"log(new WeakMap([[make(), 1]]).get(make())); log(new Set([make(), make(), tag`a${1}b`]).size)": "1|2",
		"log(Object.isFrozen(make())); log(make().raw.join())":                                          "true|a,b",
		"const o = { n: 1, f(s, a, b) { return this.n + a + b } }; log(o.f`${2}${3}`)":                  "6",
		"try { missing`${log('ran')}` } catch (e) { log(e.name) }":                                      "ReferenceError",
	} {
		jstest.Prints(t, tag+text, want)
	}
}

// The second engine gets the first one's compiled code.
func TestEnginesShareNothingThroughTheirCode(t *testing.T) {
	const text = "const strings = (s => s)`a`; log(strings instanceof Array); log(/a/d.exec('a') instanceof Array); /(b)/.test('b'); log(RegExp.$1);" +
		`function f(n) { switch (n) { case 1: let a = n; return eval('a') } } log(f(1));
		let sum = 0; for (let i = 0; i < 5000; i++) sum += i; log(sum);
		(async function* () { yield 2 })().next().then(r => log(r.value))`
	for range 3 {
		jstest.Prints(t, text, "true|true|b|1|12497500|2")
	}
}

func TestATrapMayKeepItsArguments(t *testing.T) {
	const spy = `const calls = [], handler = {
		apply(f, self, args) { calls.push(args); return this === handler }, construct(f, args) { calls.push(args); return {} } };`
	for text, want := range map[string]string{
		`const f = new Proxy(function () {}, handler); log(f(1, 2)); f(3, 4); new f(5, 6); new f(7); log(calls.join(' '))`: "true|1,2 3,4 5,6 7",
		`const { proxy } = Proxy.revocable(() => {}, handler); proxy('a'); proxy('b'); log(calls.join(' '))`:               "a b",
		`const f = new Proxy(() => 1, {}); log(f()); log(f.length)`:                                                        "1|0",
		`const f = new Proxy(() => 1, { get: (f, key) => { throw key } }); try { f.missing } catch (key) { log(key) }`:     "missing",
	} {
		jstest.Prints(t, spy+text, want)
	}
}

func TestPromiseAnySaysWhyItRejects(t *testing.T) {
	for list, want := range map[string]string{
		`[]`:                                     "AggregateError: All promises were rejected ",
		`[Promise.reject(1), Promise.reject(2)]`: "AggregateError: All promises were rejected 1,2",
		`(function* () { yield Promise.reject(1).then(null, String).then((n) => { throw n + 1 }) })()`: "AggregateError: All promises were rejected 11",
		`(function* () { throw new Error() })()`:                                                       "Error undefined",
	} {
		jstest.Prints(t, "Promise.any("+list+").catch((e) => log(e + ' ' + e.errors))", want)
	}
}

func TestDatesIgnoreTheMachinesZone(t *testing.T) {
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("CST", 8*60*60)
	jstest.Prints(t, `log(Date()); log(new Date().toLocaleString()); log(new Date(0).getTimezoneOffset())
		for (const d of [[1970, 0, 1, 1], ['1970-01-01T01:00'], ['1970/01/01 01:00'], ['Jan 1, 1970 02:00 GMT+0100'], ['1970-01-01T02:00+01:00']]) log(new Date(...d).getHours())
		log(Date.parse('1970-01-01')); log(Date.parse('Jan 1, 1970'))`,
		"Thu Jan 01 2026 00:00:00 GMT+0000 (Coordinated Universal Time)|1/1/2026, 12:00:00 AM|0|1|1|1|1|1|0|0")
}

func TestGuards(t *testing.T) {
	for _, text := range []string{
		`'x'.repeat(2 ** 32)`, `''.padEnd(2 ** 32)`, `new ArrayBuffer(2 ** 40)`,
		`const e = new Error; e.message = e; String(e)`, `const a = []; a.push(a); a.flat(Infinity)`, `JSON.parse('['.repeat(5e6))`,
	} {
		jstest.Prints(t, "try { "+text+" } catch (e) { log(e.name) }", "RangeError")
		h := jstest.New(t, trace.OutputOnly, limit.Limits{})
		thrown, _ := errors.AsType[*js.Error](h.Script(text))
		if _, ok := errors.AsType[*limit.Error](h.Enter(func() { h.StopIfLimit(thrown) })); !ok {
			t.Errorf("%s, uncaught, is not a limit", text)
		}
	}
	for _, text := range []string{
		`Array(1e9).fill(0)`, `Array.from({length: 1e9})`, `new Float64Array(1e9)`,
		`eval('while (true);')`, `(0, eval)('for (;;);')`, `Function('do {} while (1)')()`, `(function f(a = f()) {})()`,
	} {
		var stop *limit.Error
		if err := jstest.New(t, trace.OutputOnly, limit.Limits{Statements: 5000}).Script(text); !errors.As(err, &stop) || stop.Pos.File != "a.js" {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestWording(t *testing.T) {
	for text, want := range map[string]string{
		`o.none.x`:                              "Cannot read properties of null (reading 'x')",
		`o.missing[0]()`:                        "Cannot read properties of undefined (reading '0')",
		`o.none['a' + 1]`:                       "Cannot read properties of null (reading 'a1')",
		`o.none.名 = 1`:                          "Cannot set properties of null (setting '名')",
		`o.missing[2] = 1`:                      "Cannot set properties of undefined (setting '2')",
		`o.list.map(x => x)` + "\n.go()":        "o.list.map(...).go is not a function",
		`if (o) o(...o.list)`:                   "o is not a function",
		`(1, 2)()`:                              "(intermediate value) is not a function",
		`new o.list()`:                          "o.list is not a constructor",
		`const {a} = o.none`:                    "Cannot destructure property 'a' of 'o.none' as it is null.",
		`log(early); let early`:                 "Cannot access 'early' before initialization",
		`(() => early)(); let early`:            "Cannot access 'early' before initialization",
		`throw new TypeError('Not a function')`: "Not a function",
	} {
		jstest.Prints(t, "const o = {none: null, list: []}; try { "+text+" } catch (e) { log(e.message) }", want)
	}
	jstest.Prints(t, "function 稍后() { log(new Error().stack) } 稍后()", "Error\n    at 稍后 (a.js:1:21)\n    at a.js:1:44")
}

func TestWatchdogInterrupts(t *testing.T) {
	h := jstest.New(t, trace.OutputOnly, limit.Limits{})
	_ = h.Runtime().Set("interrupt", func() { h.Interrupt("a cause", "--flag") })
	if err := h.Script("\ninterrupt(); log(1)"); err == nil || !strings.HasPrefix(err.Error(), "a.js:2:1: stopped by a cause") || h.Lines != nil {
		t.Error(err, h.Lines)
	}
}

func TestTypeScript(t *testing.T) {
	h := jstest.New(t, trace.Everything, limit.Limits{})
	err := h.RunFile("a.ts", "interface A {\n  n: number\n}\nenum E { X = 2 }\nconst a: A = { n: E.X }; log(a.n as number)\n   missing<A>()")
	var thrown *js.Error
	if !errors.As(err, &thrown) || thrown.Pos.Line != 6 || !strings.HasPrefix(thrown.Excerpt, "    missing<A>()") || h.Lines[0] != "2" {
		t.Errorf("got %v after %q", err, h.Lines)
	}
	if err := h.RunFile("b.ts", "let a: number\nlet b: = 1"); err == nil || !strings.HasPrefix(err.Error(), "b.ts:2:8: SyntaxError") {
		t.Error(err)
	}
}

// FuzzRewrite checks that no text breaks the rewriter, as a script or as a module, and that tracing changes nothing.
func FuzzRewrite(f *testing.F) {
	f.Add(`async function* g() { try { yield* [await 1] } catch ({a}) { return a } }; g().next().then(log)`)
	f.Add("a: for (let i = 0; i < 2; i++) switch (i) { case 0: continue a; default: log(`${i}`) }")
	f.Add(`export default class extends Object { static { log(import.meta?.stack) } }; import {a as b} from 'main'; await import('x')`)
	f.Add(`function* g([a = eval('while(0);')] = []) { try { yield* [a] } finally { return } } do log(...g()); while (0)`)
	f.Fuzz(func(t *testing.T, text string) {
		var runs []string
		for _, level := range []trace.Level{trace.OutputOnly, trace.Everything} {
			h := jstest.New(t, level, limit.Limits{Statements: 5000, Microtasks: 1000})
			failed := h.Script(text) != nil
			if err := h.RunModules(map[string]string{"main": text}); err != nil || failed {
				h.Lines = append(h.Lines, "failed")
			}
			runs = append(runs, strings.Join(append(h.Lines, h.Clock().Now().String()), "|"))
		}
		if runs[0] != runs[1] {
			t.Errorf("without tracing: %s\nwith tracing: %s", runs[0], runs[1])
		}
	})
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		jstest.New(b, trace.OutputOnly, limit.Limits{})
	}
}

func TestNewTargetBelongsToOneCall(t *testing.T) {
	for text, want := range map[string]string{
		`function f() { return new.target } function G() { log(f()); log(new.target.name); log(new f === f) } new G`:                                                    "undefined|G|true",
		`const o = { m() { 'use strict'; return () => new.target } }; new class { constructor() { log(o.m()()) } }`:                                                     "undefined",
		`function P() { if (!new.target) return new P; this.made = 1 } new class { constructor() { log(P().made) } }`:                                                   "1",
		`async function a() { log(new.target) } function* g() { log(new.target) } new function () { a(); g().next() }`:                                                  "undefined|undefined",
		`class A { constructor() { log(new.target.name) } } class B extends A { constructor() { super(); log(new.target.name) } } new B; Reflect.construct(A, [], Map)`: "B|B|Map",
		`function f() { return new.target } let n = 0; new function () { for (let i = 0; i < 5000; i++) if (f()) n++ }; log(n)`:                                         "0",
	} {
		jstest.Prints(t, text, want)
	}
}
