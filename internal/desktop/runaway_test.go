package desktop

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/setup"
)

func TestTheWindowSurvivesRunaways(t *testing.T) {
	if testing.Short() {
		t.Skip("runaways take seconds to reach their limits")
	}
	limits := limit.Limits{Statements: 300_000, Microtasks: 20_000, Pending: 20_000, Tasks: 20_000, Nodes: 5_000, Depth: 200}
	for name, source := range map[string]string{
		"loop":       "while (true) {}",
		"microtasks": "(function again() { Promise.resolve().then(again) })()",
		"observer":   "new MutationObserver(() => document.body.id += 1).observe(document.body, {attributes: true}); document.body.id = 1",
		"timers":     "(function twice() { setTimeout(twice); setTimeout(twice) })()",
		"growth":     "for (;;) document.body.append(document.createElement('p'))",
		"depth":      "for (let p = document.body; ; ) p = p.appendChild(document.createElement('div'))",
		"memory":     "for (const all = []; ; ) all.push(new Uint8Array(1 << 24).fill(1))",
		"hang":       "for (const n = 7n ** 300000n; ; ) n * n",
		"recursion":  "(function down() { down() })()",
		"cycle":      "const e = new Error(); e.message = e; String(e)",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source = "console.log('before');\n" + source
			f := start(t, program.Config{File: write(t, "a.js", source), Options: setup.Options{Limits: limits}, Watchdog: watchdog.Limits{Megabytes: 400, Busy: 2 * time.Second}}, t.TempDir())
			updates := 0
			f.until(func() bool {
				if updates++; updates%64 == 0 {
					f.draw()
				}
				return f.player.Finished()
			})
			f.expect("console pane", "!goroutine")
			if f.stdout.String() != "before\n" || f.stderr.Len() == 0 || f.doc.Buffer.Text() != source {
				t.Errorf("printed %q and %q", &f.stdout, &f.stderr)
			}
		})
	}
}

func TestStopEndsAProgramThatHangsInABuiltIn(t *testing.T) {
	t.Parallel()
	file := write(t, "a.js", "console.log('before');\n/(a+)+(?=b)\\1/.test('a'.repeat(60))")
	f := start(t, program.Config{File: file, Watchdog: watchdog.Limits{Busy: time.Hour}}, t.TempDir())
	f.until(func() bool { return f.stdout.Len() > 0 && f.player.Stalled() })
	f.expect("sentence", "Stop ends it")
	f.click("stop")
	f.expect("console pane", "before", "Stop button")
}
