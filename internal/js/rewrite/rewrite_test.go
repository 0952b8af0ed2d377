package rewrite_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dop251/goja/ast"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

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
		jstest.Prints(t, text, want)
	}
}

func TestEvalProbesChangeNothing(t *testing.T) {
	for code, want := range map[string]string{
		`(function f(a) { 'use strict'; for (;;) { return x => a ?? x } }).toString()`:                      "function f(a) { 'use strict'; for (;;) { return x => a ?? x } }",
		`(function () { 'use strict'; return this })()`:                                                     "undefined",
		`class A extends Object.assign(Object) { m() { return 1 } } new A().m()`:                            "1",
		`let a; const f = x => y => a = x + y; f(1)(2); ({ class: 1, while() { return a } }).while()`:       "3",
		`let n = 0; do n++; while (n < 3); for (const x of [1, 2]) { n += x } switch (n) { case 6: n++ } n`: "7",
		`({ while(a, b = 2) { return a + b }, for() {} }).while(1)`:                                         "3",
		`function f() { f() } try { f() } catch (e) { e.name }`:                                             "RangeError",
	} {
		jstest.Prints(t, "log(eval(`"+code+"`))", want)
	}
}

func TestAHugeExpressionIsRefused(t *testing.T) {
	sum := "1" + strings.Repeat("+1", 100_000)
	for _, text := range []string{sum, "eval('" + sum + "')", "Function('" + sum + "')"} {
		err := jstest.New(t, trace.OutputOnly, limit.Limits{}).Script("\n" + text)
		if stop, ok := errors.AsType[*limit.Error](err); !ok || stop.Pos.Line != 2 || !strings.Contains(stop.Cause, "huge expression") {
			t.Errorf("%.20s gives %.200v", text, err)
		}
	}
}

// A newer goja may parse syntax that the walk has never seen.
func TestUnknownSyntaxIsRefused(t *testing.T) {
	for _, unknown := range []ast.Statement{&ast.BadStatement{From: 1}, &ast.ExpressionStatement{Expression: &ast.BadExpression{From: 1}}} {
		u, _ := syntax.ParseClassic(syntax.Source{Text: "0"}, "", "")
		u.Tree.Body[0] = unknown
		r := rewrite.New(u, nil, false)
		if r.Script(inside.EvalContext{}); r.Refusal == nil {
			t.Errorf("%#v was let through", unknown)
		}
	}
}
