package numeric_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// prelude has what the generated loops use. mix folds any value into a checksum, so that no wrong one goes unseen.
const prelude = `var v = 1; let l = 2.5, calls = 0; g = -3; const K = 7;
const list = [3, 1.5, , -0, true, null, 8], out = [], grid = [[1, 2], [3, 4], [5]], frozen = Object.freeze([1, 2]), box = {n: 1, m() { return this.n + 1 }}, kept = [];
const bytes = new Uint8Array(9), clamped = new Uint8ClampedArray(9), ints = new Int32Array(new ArrayBuffer(44), 8), floats = new Float32Array(9), shorts = new Int16Array(9);
const bits = new Float64Array(1), halves = new Int32Array(bits.buffer); let sum = 0;
function mix(x) { bits[0] = x; sum = (Math.imul(sum, 31) + (x !== x ? 1 : x === undefined ? 2 : x === true ? 3 : x === null ? 4 : bits[0] !== bits[0] ? 5 : halves[0] ^ halves[1])) | 0 }
const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2);
function counted(n) { calls++; return n < 2 ? n : counted(n - 1) + counted(n - 2) }
function scaled(n) { return n < 1 ? l : scaled(n - 1) + scaled(n - 2) }
function listed(n) { return n < 1 ? list[0] : listed(n - 1) + listed(n - 2) }
function gcd(a, b) { return b ? gcd(b, a % b) : a }
function isPrime(n) { for (let d = 2; d * d <= n; d++) if (n % d === 0) return false; return n > 1 }
function noisy(n) { var u; if (n % 97 === 0) { u = n; log(n + ' at ' + now()) } return u }
function deep(n, k) { const mine = n * 2; return n > 0 ? deep(n - 1, k) + mine : noisy(k) }
function closing(n, m) { let t = n; if (n % 89 === 0) kept.push(() => t + m); t++; return t }
function optional(a, b = 4) { return a + b }
function self() { 'use strict'; return this === undefined }
const named = function again(n) { return n > 0 ? again(n - 1) + 1 : 0 };
const counter = () => { let n = 0; return () => ++n }, first = counter(), second = counter();
`

// grammar has the ways to fill each kind of place. Those that goja has to run are among them.
var grammar = map[string][]string{
	"VAR": {"a", "b", "a", "b", "v", "l", "g"},
	"ATOM": {"VAR", "VAR", "i", "i", "i", "K", "1", "2", "3", "0.5", "-1", "0", "-0", "1e9", "4294967297", "9007199254740991", "1e300", "NaN", "Infinity",
		"true", "null", "undefined", "Math.PI", "list.length", "bytes.length", "box.n", "Math.random()", "first()", "second()", "self()", "box.m()", "globalThis.v"},
	"BINARY": {"+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"},
	"TEST":   {"<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||"},
	"ONE":    strings.Fields("abs sqrt cbrt floor ceil trunc round sin cos tan asin acos atan sinh cosh tanh exp expm1 log log1p log2 log10 fround sign clz32"),
	"TWO":    strings.Fields("max min imul pow atan2 hypot"),
	"ARRAY":  strings.Fields("list list bytes clamped ints floats shorts frozen grid[i%3]"),
	"EXPR": {"ATOM", "ATOM", "ATOM", "ATOM", "ATOM", "ATOM", "ATOM", "(EXPR BINARY EXPR)", "(EXPR BINARY EXPR)", "(i BINARY EXPR)", "(EXPR TEST EXPR)", "(COND ? EXPR : EXPR)",
		"(- EXPR)", "(+ EXPR)", "~ EXPR", "! EXPR", "VAR++", "(--VAR)", "(VAR = EXPR)", "((EXPR) ** (i % 9))", "Math.ONE(EXPR)", "Math.ONE(i / 4 - 60)", "Math.TWO(EXPR, EXPR)",
		"Math.max(ATOM, ATOM, ATOM)", "ARRAY[i % 11]", "ARRAY[EXPR]", "ARRAY[i % 7]++", "fib(i % 9)", "counted(i % 5)", "scaled(i % 6)", "listed(i % 6)", "gcd(i, 360)", "isPrime(i)",
		"noisy(i)", "deep(i % 4, i)", "closing(i, ATOM)", "closing(i)", "optional(EXPR)", "optional(i, EXPR, 1)", "named(i % 3)"},
	"COND": {"i % 2", "i % 3 === 0", "i > 400", "EXPR", "EXPR TEST EXPR"},
	"RARE": {"i % 131 === 130", "i === 555"},
	"STEP": {"VAR = EXPR;", "VAR BINARY= EXPR;", "mix(EXPR);", "mix(EXPR);", "mix(EXPR);", "VAR++;", "ARRAY[i % 10] = EXPR;", "ARRAY[i % 8] BINARY= EXPR;", "out.push(EXPR);", "box.n BINARY= EXPR;",
		"if (COND) { STEP } else { STEP }", "if (COND) continue;", "if (i > 650 && COND) break;", "{ const c = EXPR; let d; STEP mix(c); mix(d) }", "{ var w; mix(w); w = EXPR }",
		"for (let j = 0; j < 3; j++) { mix(j); STEP }", "for (let j = 0; j < 2; j++) { if (RARE) kept.push(() => j); mix(optional(j)) }", "{ let c = EXPR; if (RARE) kept.push(() => c); c++ }",
		"switch (i % 4) { case 0: STEP case 1: STEP break; default: STEP }", "{ let n = i % 3; while (n--) mix(n) }", "if (RARE) log([EXPR, now()]);", "if (RARE) kept.push(() => i);",
		"if (RARE) VAR = '5';", "if (RARE) list.length = 2;", "try { if (RARE) null.x; STEP } catch (e) { log(e.message) }", "{ if (i === 690) mix(late); let late = 1 }",
		"if (i === 680) K = 1;", "mix(grid[i > 670 ? 5 : 1][0]);", "if (RARE) Array.prototype[2] = 6;", "if (RARE) Math.abs = Math.sign;", ";"},
	"BODY": {"STEP", "STEP STEP", "STEP STEP STEP mix(VAR);"},
	"LOOP": {"for (let i = 0; i < 700; i++) { BODY }", "for (var i = 0; i < 700; ++i) { BODY }", "let i = 0; while (i++ < 700) { BODY }", "let i = 0; do { BODY } while (++i < 700);",
		"outer: for (let k = 0; k < 140; k++) for (let i = k * 5; i < k * 5 + 6; i++) { if (i % 7 === 6) continue outer; BODY }"},
	"PROGRAM": {"let a = 1, b; LOOP", "var a = 0.25, b = 3; LOOP", "(function (a, b) { LOOP; mix(a) })(1)", "(function (a) { 'use strict'; let b = 2; kept.push(() => a + b); LOOP })(1, 2)",
		"(async () => { let a = 1, b = 2; await 0; LOOP; mix(b) })().catch(e => log(e.stack))", "function f(a) { var b; LOOP; return a } mix(f(1)); mix(f(2, 3))",
		"function* f(a, b) { yield; LOOP; yield a } for (const x of f(1, 2)) mix(x)"},
}

var place = regexp.MustCompile(`\b(VAR|ATOM|BINARY|TEST|ONE|TWO|ARRAY|EXPR|COND|RARE|STEP|BODY|LOOP|PROGRAM)\b`)

func generate(random *rand.Rand, grammar map[string][]string, text string, depth int) string {
	return place.ReplaceAllStringFunc(text, func(kind string) string {
		ways := grammar[kind]
		if depth > 6 && (kind == "EXPR" || kind == "STEP") {
			ways = ways[:2]
		}
		return generate(random, grammar, ways[random.IntN(len(ways))], depth+1)
	})
}

// outcome runs a script, and returns all that it did, with the times at which alarms rang meanwhile.
func outcome(t *testing.T, script string, level trace.Level, slowdown float64, interpreted bool) (all string, compiled bool) {
	t.Helper()
	c := clock.NewClock(slowdown)
	h := jstest.NewWith(t, level, js.Config{Clock: c, Interpreted: interpreted})
	var ring func()
	ring = func() {
		h.Lines = append(h.Lines, "alarm "+c.Now().String())
		c.At(c.Now()+7*time.Microsecond, ring)
	}
	c.At(0, ring)
	err := h.Enter(func() {
		result, thrown := h.RunScript(js.Source{Text: prelude + script, Pos: trace.Position{File: "a.js"}})
		if thrown != nil {
			h.Lines = append(h.Lines, thrown.Error(), thrown.Pos.String())
		} else {
			h.Lines = append(h.Lines, result.String())
		}
		h.Checkpoint()
	})
	if err == nil {
		err = h.Script(`log([sum, v, l, g, calls, list, out, grid, box.n, bytes, clamped, ints, floats, shorts, kept.map(f => f()), first(), Math.random()].join(' '))`)
	}
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return strings.Join(h.Lines, "\n") + "\n" + c.Now().String(), slices.ContainsFunc(h.Events, func(e trace.Event) bool { return e.Name == "compiled" })
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	at = max(at-40, 0)
	return fmt.Sprintf(" got …%.120q\nwant …%.120q", got[at:], want[at:])
}

// programs is how many a test generates, which PROGRAMS sets.
func programs() int {
	if n, err := strconv.Atoi(os.Getenv("PROGRAMS")); err == nil {
		return n
	}
	return 200
}

// TestCompilingChangesNothing compares values, output, errors and times to the nanosecond.
// Loops this short are compiled only when their statements are traced, and otherwise quickened.
func TestCompilingChangesNothing(t *testing.T) {
	traced, compiled := 0, 0
	for seed := range programs() {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		script, slowdown, level := generate(random, grammar, "PROGRAM", 0), []float64{1, 1.7}[seed%2], trace.OutputOnly
		if seed%3 != 0 {
			level, traced = []trace.Level{trace.Everything, trace.WithVariables}[seed/6%2], traced+1
		}
		want, _ := outcome(t, script, trace.OutputOnly, slowdown, true)
		got, noted := outcome(t, script, level, slowdown, false)
		if got != want {
			t.Errorf("seed %d: %s\n%s", seed, script, firstDifference(got, want))
		}
		if noted {
			compiled++
		}
	}
	if compiled < traced*2/3 {
		t.Errorf("only %d of %d programs were compiled", compiled, traced)
	}
}

// TestLongRuns has the runs that use up their fuel, or the stack, in the middle of calls.
func TestLongRuns(t *testing.T) {
	for _, script := range []string{
		`log(fib(25)); log(counted(25))`,
		`let n = 0; for (let i = 0; i < 30000; i++) if (isPrime(i)) n++; log(n)`,
		`const down = n => { calls++; return down(n + 1) + 1 }; for (let i = 0; i < 2; i++) try { down(0) } catch (e) { log(e.name + calls) }`,
		`const total = n => n ? n + total(n - 1) : 0; for (let n = 0; n < 14000; n += 100) mix(total(n))`,
		`for (let i = 0; i < 200000; i++) { let x = i; if (i % 50000 === 0) kept.push(() => x + i); x += optional(i) }`,
		`const ack = (m, n) => m === 0 ? n + 1 : ack(m - 1, n === 0 ? 1 : ack(m, n - 1)); log(ack(2, 300))`,
	} {
		want, _ := outcome(t, script, trace.OutputOnly, 0.01, true)
		for _, level := range []trace.Level{trace.OutputOnly, trace.Everything, trace.WithVariables} {
			if got, _ := outcome(t, script, level, 0.01, false); got != want {
				t.Errorf("%s\n%s", script, firstDifference(got, want))
			}
		}
	}
}

// TestHeavyCodeIsCompiledHoweverItIsTraced goes by the count of events, of which goja would make one for each statement.
func TestHeavyCodeIsCompiledHoweverItIsTraced(t *testing.T) {
	for _, script := range []string{
		`for (let i = 0; i < 1e5; i++) {}`,
		`for (var i = 0; i < 1e5; i++) { const root = Math.sqrt(i); v += root + Math.random() }`,
		`for (let i = 0; i < 2e4; i++) if (isPrime(i)) out.push(i)`,
		`fib(40)`, `counted(24)`, `named(9000)`,
		`(function () { function local(n) { return n < 2 ? n : local(n > 0 ? n - 1 : 0) + local(n - 2) } local(50) })()`,
		`(async n => { await 0; let t = 0; while (n--) t += optional(n) + box.m() })(1e5)`,
		`function sieve(a) { for (let i = 2; i < a.length; i++) for (let j = 2 * i; j < a.length; j += i) a[j] = 1 } sieve(new Uint8Array(3e4)); sieve(Array(3e4).fill(0))`,
	} {
		for _, level := range []trace.Level{trace.Everything, trace.WithVariables} {
			h := jstest.New(t, level, limit.Limits{})
			if err := h.Script(prelude + script); err != nil || len(h.Events) > 25_000 {
				t.Errorf("%s made %d events at level %d: %v", script, len(h.Events), level, err)
			}
		}
	}
}
