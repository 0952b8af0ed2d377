package js_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
)

// To keep variables' names, goja compiles each scope as it would for an eval. Prints runs a script that way too.
func TestKeepingNamesChangesNoScope(t *testing.T) {
	for text, want := range map[string]string{
		`function f(n) { switch (n) { case 1: const a = 5; return () => a + n; case 2: let b = 1; break; default: function g() {} } return () => n }
		 log(f(1)()); log(f(2)()); log(f(3)())`: "6|2|3",
		`let s = 0; out: for (let i = 0; i < 4; i++) switch (i) { case 0: let a = 1; continue; case 1: class B {} s += 2; case 2: s++; break; default: break out } log(s)`: "4",
		`function* g() { switch (yield) { case 1: const a = yield 2; return a } } const it = g(); it.next(); it.next(1); log(it.next(7).value)`:                            "7",
		`switch (1) { case 1: let a = 2; log(eval('a')) }`: "2",
		`function f(a, b = 2, c = () => a + b, { d } = { d: 1 }, ...e) { var a; return c() + d + e.length } log(f(1)); log(f(1, 2, () => 9, { d: 0 }, 5))`: "4|10",
		`function f(a, b) { a = 3; arguments[1] = 4; return arguments[0] + b + arguments.length } log(f(1, 2, 3)); log(f.length)`:                          "10|2",
		`class A { static n = 1; #p = () => this; static { let m = 2; A.n += m } same() { return this.#p() === this } }
		 class B extends A { constructor(...r) { const go = () => super(); go(); this.r = r } } log(new B(1).same()); log(B.n)`: "true|3",
		`const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i); for (const k in { a: 1 }) fs.push(() => k); log(fs.map(f => f()))`: "0,1,a",
		`function f() { try { throw { a: 1 } } catch ({ a }) { let b = a; try { return b } finally { let c = 2; log(c) } } } log(f())`:   "2|1",
		`log((function self(n) { self = 0; with ({ m: 2 }) { let k = m; return n ? self(n - 1) * k : 1 } })(3))`:                         "8",
	} {
		jstest.Prints(t, text, want)
	}
}
