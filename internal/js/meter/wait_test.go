package meter_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/jstest"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func hasSkipped(h *jstest.Host) bool {
	return slices.ContainsFunc(h.Events, func(e trace.Event) bool { return e.Name == "busy-wait" })
}

func TestBusyWaitsEndQuickly(t *testing.T) {
	for _, wait := range []string{
		`while (now() < 3000) {}`,
		`for (let n = 0; now() < 3000; n++);`,
		`let t; do { t = now() } while (t < 3000)`,
		`var t; while ((t = now()) < 3000);`,
		`do { var t = now(), left = 3000 - t } while (left > 0)`,
		`for (;;) if (Date.now() - start >= 3000) break`,
		`for (var i = 0; i < 1e9; i++) { if (new Date().getTime() - start >= 3000) { break } }`,
		`function sleep(ms) { const from = new Date(); while (true) { const at = new Date(); if (at - from >= ms) return } } sleep(1000); sleep(2000)`,
		`const end = new Date(start + 3000); while (new Date() < end);`,
		`while (new Date().getSeconds() !== 3);`,
		`while (new Date().getSeconds() % 10 != 3);`,
		`let done = false; while (!done) if (now() >= 3000) done = true`,
		`let stop = false, spins = 0; while (!stop && now() < 3000) spins += 1`,
		`const over = () => now() >= 3000; while (!over());`,
		`const watch = { left() { return Math.max(3000 - now(), 0) } }; while (watch.left() > 0);`,
		`while (now() < 3000) Math.sqrt(Math.random())`,
		`while (now() < 3000) { const x = Math.random() * 2; JSON.stringify(start) }`,
		`let sum = 0, i = 0; while (now() < 3000) sum += Math.sqrt(i++)`,
		`while (now() < 3000) for (let i = 0; i < 100; i++) Math.sin(i)`,
		`function work(n) { let x = 0; for (let i = 0; i < n; i++) x += Math.sqrt(i); return x } while (now() < 3000) work(1000)`,
		`let next = 500, t; do { t = now(); if (t > next) { log(t); next += 500 } } while (t < 3000)`,
		`const from = BigInt(start); while (BigInt(Date.now()) - from < 3000n);`,
		`Function('while (now() < 3000);')()`,
		`(async () => { await 0; a: while (now() < 3000); })()`,
	} {
		h := jstest.New(t, trace.NoStatements, limit.Limits{Statements: 1_000_000})
		if err := h.Script("const start = Date.now();" + wait); err != nil {
			t.Errorf("%s: %v", wait, err)
		} else if now := h.Clock().Now(); now < 3*time.Second || now > 3*time.Second+20*time.Microsecond || !hasSkipped(h) {
			t.Errorf("%s took %v", wait, now)
		}
	}
}

// TestSkippingChangesNothing runs loops that read the clock, of which some wait and some work. What
// they print has the time to the nanosecond, the count of spins and the next random number.
func TestSkippingChangesNothing(t *testing.T) {
	const prelude = `let n = 0, m = 0, t = 0, live = 0, last = 0, next = 1, flag = false; const box = {n: 0}, queue = Array(3000).fill(1), start = Date.now();
		const elapsed = () => now(), over = (ms) => now() > ms, clock = { get time() { return now() }, now() { return now() } };
		function tick() { if (now() > next) { log('tick ' + n); next++ } }
		function rare() { if (n % 5000 == 4999) live++ }
		function lucky() { if (Math.random() < 1e-4) live++ }
		function bump() { box.n++ }
		function work() { let x = 0; for (let i = 0; i < 5; i++) x += Math.sqrt(i); return x }
		function late(ms) { if (now() > ms) { log('late'); return true } }
		function pause() { const end = now() + 0.02; while (now() < end); }`
	tests := []string{
		`now() < MS`, `Date.now() - start < MS`, `new Date() - start <= MS`, `elapsed() < MS`, `!over(MS)`, `!late(MS)`, `clock.time < MS`,
		`clock.now() < MS`, `(t = now()) < MS`, `n++ < 9000 && now() < MS`, `m < 20000 && now() < MS`, `now() < MS && !flag`, `now() < MS && queue.pop()`,
		`now() < 1 || now() > 1.1 && now() < MS`, `(t = now()) < 1 || t > 1.1 && t < MS`, `now() % MS < MS - 0.1`, `Math.abs(now() - MS) > 0.05`,
		`(Date.now() - start) % 4 != 3`, `Date.now() === Date.now() && now() < MS`, `now() < MS && Math.random() > 1e-4`,
	}
	bodies := []string{
		``, ``, `n++`, `n++`, `m += 2`, `m++`, `t = now()`, `Math.sqrt(Math.random())`, `last = Math.random()`, `last = n * 2`, `work()`, `tick()`, `rare()`, `lucky()`,
		`bump()`, `box.n++`, `queue.pop()`, `pause()`, `live += Math.sqrt(n)`, `if (n % 7000 == 6999) log(n)`, `if (n > 12345) break`, `if (m === 8000) flag = true`,
		`if (t > next) { log(n); next += 1.5 }`, `if (t < 1) live++`, `if (Math.random() < 1e-4) live++`, `if (Date.now() - start < 2) live++`,
		`live = Math.max(live, t - last); last = t`, `for (let i = 0; i < 3; i++) Math.random()`, `t > 1 && t < 1.1 && live++`,
	}
	forms := []string{`while (TEST) { BODY }`, `do { BODY } while (TEST)`, `for (;; n++) { if (!(TEST)) break; BODY }`, `for (let k = 0; k < 2; k++) while (TEST) { BODY }`}
	random, skips := rand.New(rand.NewPCG(1, 2)), 0
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	const programs = 300
	for range programs {
		test := strings.ReplaceAll(pick(tests), "MS", fmt.Sprint(2+random.IntN(20)/10))
		body := pick(bodies) + ";" + pick(bodies[:random.IntN(len(bodies))+1])
		loop := strings.NewReplacer("TEST", test, "BODY", body).Replace(pick(forms))
		slowdown := []float64{1, 1, 1.7, 4}[random.IntN(4)]
		run := func(everyRound bool) (printed string, skipped bool) {
			h := jstest.NewWith(t, trace.NoStatements, js.Config{Clock: clock.NewClock(slowdown), Limits: limit.Limits{Statements: 600_000}, EveryRound: everyRound})
			if err := h.Script(prelude + loop + `; log([now(), n, m, t, live, last, box.n, queue.length, Math.random()])`); err != nil {
				return "", false
			}
			return strings.Join(h.Lines, "|"), hasSkipped(h)
		}
		want, _ := run(true)
		if want == "" { // it never ends
			continue
		}
		got, skipped := run(false)
		if got != want {
			t.Errorf("%s, %v times slower:\n got %.300s\nwant %.300s", loop, slowdown, got, want)
		}
		if skipped {
			skips++
		}
	}
	if skips < programs/8 {
		t.Errorf("only %d programs were sped up", skips)
	}
}

func TestOvertime(t *testing.T) {
	limits := limit.Limits{Statements: 500_000, Microtasks: 20_000}
	for _, wait := range []string{
		`const box = {}; while (now() < 80) box.n++`,
		`eval('while (now() < 80);')`,
		`(function spin() { if (now() < 80) queueMicrotask(spin) })()`,
		`(async () => { while (now() < 80) await 0 })()`,
	} {
		h := jstest.New(t, trace.NoStatements, limits)
		if err := h.Script(wait); err != nil || h.Clock().Now() < 80*time.Millisecond || h.Clock().Now() > 81*time.Millisecond || !hasSkipped(h) {
			t.Errorf("%s ended at %v: %v", wait, h.Clock().Now(), err)
		}
	}
	for _, endless := range []string{`while (now() > 0);`, `while (Date.now()) Math.random()`, `(function spin() { now(); queueMicrotask(spin) })()`} {
		if _, ok := errors.AsType[*limit.Error](jstest.New(t, trace.OutputOnly, limits).Script(endless)); !ok {
			t.Errorf("%s was not stopped", endless)
		}
	}
}
