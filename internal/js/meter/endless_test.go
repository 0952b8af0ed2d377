package meter_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// TestOnlyWhatNeedNeverEndIsEndless runs at the default limit, of which each call of toil does a thousandth.
func TestOnlyWhatNeedNeverEndIsEndless(t *testing.T) {
	const finishes, loop, chain, calls, long = "", "an endless loop", "an endless chain", "a recursion", "a task that takes too long"
	for script, want := range map[string]string{
		`for (let i = 0; i < 3000; i++) toil()`:                                                                       finishes,
		`for (var i = 3000; i >= 0; i -= 1) toil()`:                                                                   finishes,
		`let i = 0; while (i < 3000) { toil(); i++ }`:                                                                 finishes,
		`let i = 0; do toil(); while (++i < 3000)`:                                                                    finishes,
		`for (const x of Array(3000)) toil()`:                                                                         finishes,
		`Array(3000).fill().forEach(() => toil())`:                                                                    finishes,
		`for (let i = 0; i < 3000; i++) { let n = 3; while (n) { n >>= 1; toil() } }`:                                 finishes,
		`for (let i = 0; i < 3000; i++) toil(); let n = 9; while (n) { n >>= 1; toil() }`:                             finishes,
		`(async () => { for (let i = 0; i < 3000; i++) { toil(); await 0 } })()`:                                      finishes,
		`for (let i = 0; i < 3000; i++) { let n = 99; while (n) n--; if (i % 2) toil() }`:                             finishes,
		`let n = 3000; while (n--) toil()`:                                                                            finishes,
		`for (let i = 0; ; ) { toil(); if (++i >= 3000) break }`:                                                      finishes,
		`let found = 0, n = 0; while (found < 300) { toil(); if (++n % 10 == 0) found++ }`:                            finishes,
		`const all = []; for (let n = 0; all.length < 300; n++) { toil(); if (n % 10) continue; all.push(n) }`:        finishes,
		`let found = 0; for (let n = 0; true; n++) { toil(); if (n % 10 == 0) { found++ } if (found === 300) break }`: finishes,
		`const all = []; while (all.length < 9) { toil(); if (all.length < 5) all.push(0) }`:                          loop,
		`let i = 0; while (i != 10) { toil(); i += 3 }`:                                                               loop,
		`for (let i = 0; ; i += 3) { toil(); if (i == 10) break }`:                                                    loop,
		`for (let i = 0; ; i++) { toil(); if (i < 0) break }`:                                                         loop,
		`let all = []; while (all.length < 9) { toil(); all = []; all.push(0) }`:                                      loop,
		`while (true) toil()`:                                                                loop,
		`while (true) {}`:                                                                    loop,
		`let done; while (!done);`:                                                           loop,
		`for (let i = 0; i < 9; i--) toil()`:                                                 loop,
		`for (let i = 0, j = 0; i < 9; j++) toil()`:                                          loop,
		`for (let i = 0; i < Infinity; i++) toil()`:                                          loop,
		`for (let i = 0, n = 9; i < n; i++) { n++; toil() }`:                                 loop,
		`for (var i = 0; i < 9; i++) for (var i = 0; i < 3; i++) toil()`:                     loop,
		`function f() { for (i = 0; i < 3; i++) toil() } for (var i = 0; i < 9; i++) f()`:    loop,
		`let i = 0; while (i < 9) { toil(); if (i == 5) continue; i++ }`:                     loop,
		`for (let i = 0; i < 9; i++) while (true) toil()`:                                    loop,
		`for (;;) for (let i = 0; i < 9; i++) toil()`:                                        loop,
		`eval('while (true) toil()')`:                                                        loop,
		`(function again() { for (let i = 0; i < 2; i++) toil(); queueMicrotask(again) })()`: chain,
		`(async () => { while (true) { toil(); await 0 } })()`:                               chain,
		`const f = n => n ? f(n - 1) + f(n - 1) : toil(); f(99)`:                             calls,
		`const fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(100)`:                     calls,
		`for (let i = 0; i < 1e9; i++) toil()`:                                               long,
	} {
		h := jstest.New(t, trace.OutputOnly, limit.Limits{})
		js.Define(h.Runtime().GlobalObject(), "toil", h.Function("toil", 0, func(goja.FunctionCall) goja.Value {
			h.Work(limit.Defaults().Statements / 1000)
			return goja.Undefined()
		}))
		err := h.Script(script)
		if stop, stopped := errors.AsType[*limit.Error](err); (err == nil) != (want == finishes) || err != nil && (!stopped || !strings.HasPrefix(stop.Cause, want)) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestALoweredLimitIsExact(t *testing.T) {
	limits := limit.Limits{Statements: 50_000}
	if err := jstest.New(t, trace.OutputOnly, limits).Script(`for (let i = 0; i < 49000; i++);`); err != nil {
		t.Error(err)
	}
	if jstest.New(t, trace.OutputOnly, limits).Script(`for (let i = 0; i < 51000; i++);`) == nil {
		t.Error("a loop passed the limit")
	}
}

func TestWaitsAreSkippedAroundCompiledCode(t *testing.T) {
	for _, wait := range []string{
		`while (now() < 3000) for (let i = 0; i < 1000; i++) Math.sin(i)`,
		`for (;;) { if (now() >= 3000) break; for (let i = 0; i < 1000; i++) Math.sqrt(i) }`,
		`function work(n) { let x = 0; for (let i = 0; i < n; i++) x += Math.sqrt(i); return x } while (now() < 3000) work(1000)`,
	} {
		h := jstest.New(t, trace.NoStatements, limit.Limits{})
		if err := h.Script(wait); err != nil || h.Clock().Now().Milliseconds() != 3000 || !hasSkipped(h) {
			t.Errorf("%s ended at %v: %v", wait, h.Clock().Now(), err)
		}
	}
}
