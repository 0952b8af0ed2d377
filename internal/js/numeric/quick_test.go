package numeric_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/trace"
)

// objects has one of each kind that a step must either get right or leave to goja.
const objects = `let text = '', lexical = 2; var declared = 1; implied = 3;
const show = x => typeof x === 'object' || typeof x === 'function' ? (x === null ? 'null' : typeof x) : Object.is(x, -0) ? '-0' : typeof x + String(x);
function note(x) { text = text.slice(-50) + show(x); for (const c of show(x)) mix(c.charCodeAt(0)) }
class Base { get p() { calls++; return 1 } set p(x) { note(x) } m(x) { return this.q ?? x } }
function Old(q) { this.q = q } Old.prototype.r = 'inherited';
const things = [{p: 1, q: 2}, {q: 'é', 2: 1, 1: 0, p: null}, {名: 1, '': 2, p: 3}, new Base, new Old(3), Object.create(null), Object.create({p: 5}, {q: {value: 1}}),
	Object.freeze({p: 1}), Object.seal({q: 1}), {get p() { return calls++ }, q: 0}, new Proxy({}, {get: (_, k) => k === 'p' ? calls++ : undefined}), [4, , 6], function () {}, Object.create(Math),
	Object.defineProperty({q: 1}, 'p', {value: 2, writable: true}), {valueOf() { return calls++ % 3 }}, 'str', 7];
function pair(x, y) { return y === undefined ? x : y }
function many(x) { return arguments.length + (arguments[1] === x) }
function early(x) { if (x) return late; let late = 1; return late }
function strict(o, x) { 'use strict'; o.p = x; return o.q = x }
function hidden(x) { if (x % 200 === 199) eval('var l = 9'); return l++ }
function within(o) { with (o) return l }
class Derived extends Base { #own = 2; constructor(n) { super(); [n].forEach(x => [0].some(() => this.q = super.m(x) + this.#own + new.target.name)) } }
const lender = n => n % 2 ? [n] : {map(f) { const marked = f.mark; f.mark = n; return marked }};
const arrow = (x, ...rest) => rest[0] ?? x;
`

var objectGrammar = map[string][]string{
	"VAR":    {"a", "b", "declared", "lexical", "implied"},
	"ARRAY":  {"things[i % 18]", "things[i % 18]", "things[i % 5]", "things[0]", "({p: ATOM, q: i, p: 2})", "({__proto__: things[i % 12], q: 1})", "({get p() { return 1 }, p: i})"},
	"ATOM":   {"VAR", "i", "K", "0", "-0", "1", "255", "-1", "2147483648", "9007199254740992", "-9007199254740992", "0.5", "NaN", "''", "'1'", "'é'", "1n", "null", "undefined", "true", "false", "ARRAY"},
	"BINARY": {"+", "-", "%", "&", "|"},
	"TEST":   {"<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||"},
	"ONE":    {"p", "q", "r", "m", "length", "toString", "absent"},
	"EXPR": {"ATOM", "ATOM", "ATOM", "(EXPR BINARY EXPR)", "(EXPR TEST EXPR)", "(EXPR TEST EXPR ? EXPR : EXPR)", "!EXPR", "VAR++", "(--VAR)", "(VAR = EXPR)", "ARRAY.ONE", "ARRAY.ONE", "(EXPR).ONE", "(EXPR)?.ONE",
		"(ARRAY.ONE = EXPR)", "ARRAY.m(EXPR)", "list[EXPR]", "list[i % 9 - 1]", "pair(EXPR)", "pair(i, EXPR, 3)", "many(i, EXPR)", "early(RARE)", "strict(ARRAY, EXPR)", "hidden(i)", "within(i % 2 ? {l: i} : {})",
		"arrow(EXPR)", "new Old(EXPR).q", "[1, 2].map(x => x + i)[1]", "[i].reduce((s, x) => s + x + K, K - 1)", "lender(i).map(() => i)", "new Derived(i).q",
		"(delete ARRAY.ONE)", "typeof EXPR"},
	"RARE": {"i % 131 === 130", "i === 555"},
	"STEP": {"note(EXPR);", "note(EXPR);", "note(EXPR);", "ARRAY.ONE = EXPR;", "for (const k in ARRAY) note(k);", "{ const o = ARRAY; for (const k in o) { note(k); delete o.q; o.r = 1 } }",
		"{ const o = ARRAY; for (var k in o) { for (const j in o) note(k + j); if (i % 2) break } }", "for (const k in EXPR) note(k);",
		"switch (EXPR) { case 0: STEP case '1': STEP break; case null: case NaN: note(1); default: STEP }", "if (EXPR) { STEP } else { STEP }", "{ let c; note(c); c = EXPR; note(c) }",
		"{ if (RARE) late = 1; let late }", "{ var w; note(w); w = EXPR }", "if (RARE) K = 1;", "if (RARE) Object.prototype.r = i;", "if (RARE) log([text, now()]);"},
	"BODY":    {strings.Repeat("try { STEP } catch (e) { note(e.stack) } try { note(EXPR TEST EXPR); note(EXPR BINARY EXPR) } catch (e) { note(e.message) }", 3)},
	"LOOP":    grammar["LOOP"],
	"PROGRAM": grammar["PROGRAM"],
}

// TestQuickeningChangesNothing is [TestCompilingChangesNothing] for code that works on objects and strings.
func TestQuickeningChangesNothing(t *testing.T) {
	for seed := range programs() / 8 {
		script := generate(rand.New(rand.NewPCG(uint64(seed), 1)), objectGrammar, "PROGRAM", 0)
		level := []trace.Level{trace.OutputOnly, trace.NoStatements, trace.OutputOnly, trace.WithVariables}[seed%4]
		want, _ := outcome(t, objects+script, trace.OutputOnly, 1, true)
		if got, _ := outcome(t, objects+script, level, 1, false); got != want {
			t.Errorf("seed %d: %s\n%s", seed, script, firstDifference(got, want))
		}
	}
}

func TestACallbackThatAScriptCanSeeHasItsOwnProperties(t *testing.T) {
	for _, use := range []string{
		`holder.map(() => i)`, `[1].map(seen = () => i)`, `[1].map((() => i).bind(seen = () => i))`, `[1].map(function () { seen = this }, () => i)`,
		`((_, f) => seen = f)([].map, () => i)`, `[1].map((() => i) && (seen = () => i))`, `[1].map((() => i).valueOf.call(seen = () => i))`,
	} {
		jstest.Prints(t, `let seen, marked = 0;
			for (let i = 0; i < 400; i++) { const holder = i < 200 ? [1] : {map(f) { seen = f }}; seen = {}; `+use+`; if (seen.mark) marked++; seen.mark = true }
			log(marked)`, "0")
	}
}
