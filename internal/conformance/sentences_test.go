package conformance

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// longestAccount leaves out the end of a long run, since some claims look through all of a trace.
const longestAccount = 6000

// awkward has programs on which a sentence that is nearly always true would be false.
func awkward() map[string]program.Config {
	on := func(host program.Host, file, source string, actions ...string) program.Config {
		return program.Config{Host: host, File: file, Source: source, HasSource: true, Actions: actions}
	}
	return map[string]program.Config{
		"frames": on(program.Browser, "a.html", `<p style="height: 2000px">a</p><script>const p = document.querySelector('p');
			onscroll = () => requestAnimationFrame(() => { p.title = 1; Promise.resolve().then(() => requestAnimationFrame(() => {})) });
			new ResizeObserver(() => { p.id = 'a'; requestAnimationFrame(() => {}) }).observe(p)</script>`, "scroll p 50"),
		"timers": on(program.Browser, "a.js", `setTimeout(() => {}, 100); setTimeout(() => {}, 104); let n = 2;
			const id = setInterval(() => --n || clearInterval(id), 10); for (const end = Date.now() + 60; Date.now() < end;);`),
		"late input": on(program.Browser, "a.html", `<p onclick="0">a</p><script>
			setTimeout(() => { for (const end = Date.now() + 300; Date.now() < end;); throw 1 }, 50)</script>`, "click p"),
		"exit": on(program.Node, "a.js", `let n = 2; const id = setInterval(() => --n || clearInterval(id), 10);
			process.on('exit', () => { setTimeout(() => {}, 5); setImmediate(() => {}); process.nextTick(() => {}); Promise.resolve().then(() => {}) })`),
		"promises": on(program.Browser, "a.mjs", `const later = (ms, fails) => new Promise((ok, no) => setTimeout(fails ? no : ok, ms, ms));
			await Promise.race([later(1), later(2)]); await Promise.all([later(1), later(2)]);
			try { await Promise.all([later(1, true), later(2)]) } catch {}
			await later(1).then(() => later(1, true)).then(() => {}).catch(() => { throw 1 }).finally(() => {}).catch(() => {});
			await (async () => later(1))(); await { then: (ok) => ok(1) }; await import('data:text/javascript,await 0').catch(() => {})`),
		"nested calls": on(program.Browser, "a.js", `customElements.define('a-b', class extends HTMLElement { connectedCallback() { queueMicrotask(() => {}) } });
			onerror = () => true; setTimeout(() => { document.body.append(document.createElement('a-b')); throw 1 })`),
	}
}

func TestEverySentenceIsTrue(t *testing.T) {
	claims := claims()
	var tried sync.Map
	t.Cleanup(func() {
		for _, id := range slices.Sorted(maps.Keys(claims)) {
			if _, ok := tried.Load(id); !ok && !testing.Short() && !strings.Contains(runFlag(), "/") {
				t.Errorf("no program has the sentence %s, so its claim is never tried", id)
			}
		}
	})
	try := func(t *testing.T, config program.Config) {
		var events []trace.Event
		record(t, config, trace.Everything, func(e trace.Event) { events = append(events, e) })
		a := newAccount(events, config.IsNode())
		// explain tells of a trace that has no statements, and must be as right about it.
		for _, statements := range []bool{true, false} {
			h, told := history.New(0), []moment{}
			for _, m := range a.moments[:min(len(events), longestAccount)] {
				if statements || m.Kind != trace.Statement && m.Kind != trace.Call && m.Kind != trace.Return {
					h.Append(m.Event)
					told = append(told, m)
				}
			}
			failed := map[string]bool{}
			for c, m := range told {
				sentence := explain.Sentence(h, history.Cursor(c))
				for _, part := range partsOf(sentence) {
					tried.Store(part.ID, true)
					if m.args = argsOf(part); !failed[part.ID] && !holds(claims[part.ID], m) {
						failed[part.ID] = true
						t.Errorf("%s is false of event %d (with statements: %v): %s", part.ID, m.at, statements, sentence)
					}
				}
			}
		}
	}
	eachQuickCase(t, func(t *testing.T, c recordedCase) { try(t, c.config) })
	for name, config := range awkward() {
		t.Run(name, func(t *testing.T) { try(t, config) })
	}
}

func runFlag() string { return flag.Lookup("test.run").Value.String() }

// holds takes nil for a sentence that only repeats its event. No sentence may name line 0.
func holds(c claim, m moment) bool { return m.args["line"] != "0" && (c == nil || c(m)) }

// partsOf returns the sentences that a message is made of, and the phrases in them.
func partsOf(m words.Message) []words.Message {
	parts := []words.Message{m}
	for _, arg := range m.Args {
		for _, phrase := range arg.Phrases {
			parts = slices.Concat(parts, partsOf(phrase))
		}
	}
	return parts
}

func argsOf(m words.Message) map[string]string {
	args := map[string]string{}
	for _, arg := range m.Args {
		args[arg.Name] = arg.Text
	}
	return args
}
