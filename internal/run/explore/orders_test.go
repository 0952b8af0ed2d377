package explore_test

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// site returns a script that has some files beside it, and log for console.log.
func site(t *testing.T, host program.Host, source string, actions ...string) program.Config {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.js":   "const log = console.log;\n" + source,
		"a.txt":     "a",
		"lib.mjs":   "export default 1",
		"dot.svg":   `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>`,
		"echo.js":   "onmessage = (e) => postMessage(e.data)",
		"talker.js": "console.log('worker')",
		"search.js": "onmessage = async ({ data }) => { await fetch('a.txt?' + data); postMessage(data) }",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return program.Config{File: filepath.Join(dir, "main.js"), Host: host, Actions: actions}
}

func search(t *testing.T, config program.Config, options explore.Options) explore.Result {
	t.Helper()
	result, err := explore.Orders(config, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantOrders checks that a search is complete, that it lists just the given outputs, and that each replays.
func wantOrders(t *testing.T, config program.Config, options explore.Options, want string) {
	t.Helper()
	result := search(t, config, options)
	var got []string
	for _, order := range result.Orders {
		got = append(got, strings.Join(order.Lines, " "))
		var printed strings.Builder
		config.Schedule = order.Schedule
		if _, err := program.Run(config, program.Output{Stdout: &printed}); err != nil || strings.Join(strings.Fields(printed.String()), " ") != got[len(got)-1] {
			t.Errorf("%s replays as %q (%v), not %q", order.Schedule, printed.String(), err, order.Lines)
		}
	}
	slices.Sort(got)
	if got := strings.Join(got, ", "); got != want || !result.Complete {
		t.Errorf("got %q in %d runs %q, want %q", got, result.Runs, result.Incomplete, want)
	}
	t.Log(result.Runs, "runs")
}

const (
	field  = "const input = document.body.appendChild(document.createElement('input')); input.focus();"
	button = "const b = document.body.appendChild(document.createElement('button')); b.append('go');"
)

func TestThePagesOrders(t *testing.T) {
	for name, c := range map[string]struct {
		source, want string
		actions      []string
	}{
		"a response against a time-out": {
			source: "Promise.race([fetch('a.txt').then(() => 'ok'), new Promise((r) => setTimeout(r, 5000, 'slow'))]).then(log)", want: "ok, slow",
		},
		"an abort before the response or its body": {
			source: `const c = new AbortController(); setTimeout(() => c.abort(), 3000);
				fetch('a.txt', c).then((r) => (log('head'), r.text())).then(log, (e) => log(e.name))`,
			want: "AbortError, head AbortError, head a",
		},
		"XMLHttpRequest's time-out": {
			source: "const x = new XMLHttpRequest(); x.open('GET', 'a.txt'); x.timeout = 900; x.onload = x.ontimeout = (e) => log(e.type); x.send()",
			want:   "load, timeout",
		},
		"a dynamic import": {source: "import('./lib.mjs').then(() => log('lib')); setTimeout(log, 400, 'timer')", want: "lib timer, timer lib"},
		"an image": {
			source: "const i = new Image(); i.onload = i.onerror = () => log('image'); i.src = 'dot.svg'; setTimeout(log, 400, 'timer')",
			want:   "image timer, timer image",
		},
		"two responses with a timer between": {
			source: "for (const n of [1, 2]) fetch('a.txt?' + n).then(() => log(n)); setTimeout(log, 500, 't')",
			want:   "1 2 t, 1 t 2, 2 1 t, 2 t 1, t 1 2, t 2 1",
		},
		"a timer that a response sets": {
			source: "fetch('a.txt').then(() => (log('r'), setTimeout(log, 150, 'x'))); setTimeout(log, 200, 'a'); setTimeout(log, 280, 'b')",
			want:   "a b r x, a r b x, r a b x, r a x b, r x a b",
		},
		"a response after a later click": {
			source: button + "let n = 0; b.onclick = () => n++ ? log('close') : fetch('a.txt').then(() => log('show'))",
			want:   "close show, show close", actions: []string{"click button", "wait 2s", "click button"},
		},
		"a response's timer after a later click": {
			source: button + "let n = 0; b.onclick = () => n++ ? log('close') : fetch('a.txt').then(() => (log('got'), setTimeout(log, 99, 'show')))",
			want:   "close got show, got close show, got show close", actions: []string{"click button", "wait 2s", "click button"},
		},
		"the user waits for what a late response shows": {
			source: button + "b.hidden = true; b.onclick = () => log('c'); fetch('a.txt').then(() => b.hidden = false); setTimeout(log, 30000, 't')",
			want:   "c t, t c", actions: []string{"click button"},
		},
		"a response on either side of keyup": {
			source: field + "input.oninput = () => fetch('a.txt').then(() => log('r')); input.onkeyup = () => log('up')",
			want:   "r up, up r", actions: []string{"type a"},
		},
		"a response on either side of the space bar's click": {
			source: button + "b.focus(); b.onkeydown = () => { fetch('a.txt').then(() => log('r')) }; b.onclick = () => log('c'); setTimeout(log, 900, 't')",
			want:   "c r t, c t r, r c t", actions: []string{"press Space"},
		},
		"a debounced search": {
			source: field + `let timer; input.oninput = () => { const q = input.value; clearTimeout(timer);
				timer = setTimeout(() => fetch('a.txt?' + q).then(() => log(q)), 300) }`,
			want: "ab abc, abc ab", actions: []string{"type ab", "wait 1s", "type c"},
		},
		"a debounce as long as the gap between keys": {
			source: field + "let timer; input.oninput = () => { clearTimeout(timer); timer = setTimeout(log, 45, input.value) }",
			want:   "a ab, ab", actions: []string{"type ab"},
		},
		"a search that ignores stale answers": {
			source: field + `let shown; input.oninput = async () => { const q = input.value; await fetch('a.txt?' + q); if (q === input.value) shown = q;
				if (shown && q === 'ab') log(shown) }`,
			want: "ab", actions: []string{"type ab"},
		},
		"a worker against input": {
			source: button + "const w = new Worker('echo.js'); w.onmessage = (e) => log(e.data); w.postMessage(1); w.postMessage(2); b.onclick = () => log('c')",
			want:   "1 2 c, 1 c 2, c 1 2", actions: []string{"click button"},
		},
		"a worker's own output": {
			source: "new Worker('talker.js'); setTimeout(log, 200, 'a'); setTimeout(log, 400, 'b')", want: "a b worker, a worker b, worker a b",
		},
		"a worker's own requests": {
			source: "const w = new Worker('search.js'); w.onmessage = (e) => log(e.data); w.postMessage(1); setTimeout(() => w.postMessage(2), 500)",
			want:   "1 2, 2 1",
		},
		"lateness adds up": {
			source: "const step = (n) => n ? setTimeout(step, 10, n - 1) : log('chain'); step(5); setTimeout(log, 85, 'a'); setTimeout(log, 120, 'b')",
			want:   "a chain b, chain a b",
		},
		"an interval keeps to its beat": {
			source: "let n = 0; const id = setInterval(() => ++n === 5 && (log('beat'), clearInterval(id)), 10); setTimeout(log, 85, 'a')", want: "beat a",
		},
		"timers with one cause are late together": {
			source: "fetch('a.txt').then(() => { setTimeout(log, 21, 'b'); setTimeout(log, 20, 'a'); setTimeout(log, 21, 'c') })", want: "a b c",
		},
		"a timer that an early frame sets": {
			source: "requestAnimationFrame(() => (log('f'), setTimeout(log, 0, 'a'))); setTimeout(log, 2, 'b')", want: "b f a, f a b, f b a",
		},
		"timers that an early frame sets, on a page that has rested": {
			source: `setTimeout(() => { setTimeout(log, 3, 'b');
				requestAnimationFrame(() => (log('f'), setTimeout(() => setTimeout(log, 1, 'a'), 1))) }, 104.7)`,
			want: "b f a, f a b, f b a",
		},
		"a frame is no earlier than the long task before it": {
			source: `requestAnimationFrame(() => (log('f'), setTimeout(log, 0, 'a'))); setTimeout(log, 2, 'b');
				for (const end = Date.now() + 5; Date.now() < end;);`,
			want: "b f a, f b a",
		},
		"a timer never passes an older one that is no longer": {
			source: "setTimeout(() => setTimeout(log, 10, 'a'), 1); setTimeout(() => setTimeout(log, 10, 'b'), 2)", want: "a b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantOrders(t, site(t, program.Browser, c.source, c.actions...), explore.Options{}, c.want)
		})
	}
}

func TestNodesOrders(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"a read against a long timer": {"fs.readFile('a.txt', () => log('r')); setTimeout(log, 5000, 't')", "r t, t r"},
		"a read, a timer and an immediate": {
			"fs.stat('a.txt', () => log('r')); setTimeout(log, 0, 't'); setImmediate(log, 'i')", "i r t, i t r, r i t, t i r, t r i",
		},
		"a read against a write": {
			"fs.writeFile('a.txt', 'b', () => {}); fs.readFile('a.txt', 'utf8', (_, text) => log(text || 'empty'))", "a, b, empty",
		},
		"an immediate between two timers":  {"setTimeout(() => (log('a'), setImmediate(log, 'i')), 5); setTimeout(log, 5, 'b')", "a b i, a i b"},
		"a slow loop finds two timers due": {"setTimeout(() => (log('a'), setImmediate(log, 'i')), 5); setTimeout(log, 12, 'b')", "a b i, a i b"},
		"lateness adds up": {
			"const step = (n) => n ? setTimeout(step, 10, n - 1) : log('chain'); step(5); setTimeout(log, 85, 'a'); setTimeout(log, 120, 'b')",
			"a chain b, chain a b",
		},
		"a timer that a read sets": {
			"log('go'); fs.stat('.', () => (log('r'), setTimeout(log, 150, 'x'))); setTimeout(log, 200, 'a'); setTimeout(log, 280, 'b')",
			"go a b r x, go a r b x, go r a b x, go r a x b, go r x a b",
		},
		"a result joins the poll phase of a late one": {
			"fs.stat('.', () => (log(1), fs.stat('.', () => log(2)))); fs.stat('.', () => (log(3), setImmediate(log, 4)))",
			"1 2 3 4, 1 3 2 4, 1 3 4 2, 3 1 4 2, 3 4 1 2",
		},
		"timers of one length": {"for (let i = 0; i < 9; i++) setTimeout(log, 0, i)", "0 1 2 3 4 5 6 7 8"},
		"timers far apart":     {"setTimeout(log, 10, 'b'); setTimeout(log, 0, 'a')", "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			wantOrders(t, site(t, program.Node, "const fs = require('fs');"+c.source), explore.Options{}, c.want)
		})
	}
}

func TestAnOutcomeIsMoreThanStandardOutput(t *testing.T) {
	race := func(setUp, timer, frame string) string {
		return setUp + "setTimeout(() => " + timer + "); requestAnimationFrame(() => " + frame + ")"
	}
	for want, c := range map[string]struct {
		host   program.Host
		source string
	}{
		"! 2\n! 1":                {program.Browser, race("", "console.error(1)", "console.error(2)")},
		"! 2\n| 1":                {program.Browser, race("", "log(1)", "console.error(2)")},
		"! Uncaught TypeError":    {program.Browser, race("let data;", "data = {}", "data.x")},
		`+    "1"`:                {program.Browser, race("", "document.body.textContent = 1", "document.body.textContent = 2")},
		`+    <input> value: "1"`: {program.Browser, race(field, "input.value = 1", "input.value = 2")},
		"checked: true":           {program.Browser, race(field+"input.type = 'checkbox';", "input.checked = true", "input.checked = false")},
		`+      "1"`:              {program.Browser, race("const s = document.body.attachShadow({ mode: 'closed' });", "s.textContent = 1", "s.textContent = 2")},
		"status 4":                {program.Node, "setImmediate(() => process.exitCode = 4); setTimeout(() => process.exitCode = 5)"},
	} {
		orders := search(t, site(t, c.host, c.source), explore.Options{}).Orders
		last := orders[len(orders)-1]
		got := strings.Join(slices.Concat(last.Transcript(), last.DOM, []string{"status " + strconv.Itoa(last.Status)}), "\n")
		if len(orders) != 2 || !strings.Contains(got, want) {
			t.Errorf("%s\n%d orders, and the last lacks %q:\n%s", c.source, len(orders), want, got)
		}
	}
}

func TestOnlyWhatIsChosenVaries(t *testing.T) {
	config := site(t, program.Browser, `setTimeout(log, 0, 't'); requestAnimationFrame(() => log('f'));
		setTimeout(() => { fetch('a.txt').then(() => log('r')); setTimeout(log, 100, 'u') }, 100)`)
	for freedom, want := range map[string]string{"io": "t f r u, t f u r", "frames": "f t r u, t f r u", "tasks": "t f r u"} {
		wantOrders(t, config, explore.Options{Vary: []string{freedom}}, want)
	}
}

func TestRunsThatReachOneStateAreMerged(t *testing.T) {
	// The clock may pass in several ways in each round, and most of them change nothing.
	config := site(t, program.Node, `const round = (n) => n && setTimeout(() => {
		setTimeout(() => setImmediate(round, n - 1), 1); setTimeout(() => {}, 1) }, 50); round(4)`)
	merged, all := search(t, config, explore.Options{}), search(t, config, explore.Options{Unpruned: true})
	if !all.Complete || len(merged.Orders) != len(all.Orders) || merged.Runs*2 > all.Runs {
		t.Errorf("%d orders in %d runs, against %d in %d", len(merged.Orders), merged.Runs, len(all.Orders), all.Runs)
	}
}

func TestASearchEndsByItsWorkOnAnyMachine(t *testing.T) {
	config := site(t, program.Browser, "setInterval(() => document.title++, 1000); (function frame() { requestAnimationFrame(frame) })()")
	options := explore.Options{MaxWork: 10}
	result := search(t, config, options)
	if said := strings.Join(result.Incomplete.In(words.English), "\n"); result.Complete || result.Runs > 20 || !strings.Contains(said, "--max-work") || !strings.Contains(said, "--for") {
		t.Errorf("complete: %v, after %d runs: %s", result.Complete, result.Runs, said)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if again := search(t, config, options); !reflect.DeepEqual(again, result) {
		t.Errorf("on 7 cores, got %+v, want %+v", again, result)
	}
}

func TestACrowdOfTimersEndsTheSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, host := range []program.Host{program.Browser, program.Node} {
		result := search(t, site(t, host, "for (let i = 0; i < 20000; i++) setTimeout(() => {}, 5)"), explore.Options{MaxWork: 60})
		if result.Complete || result.Runs > 3 {
			t.Errorf("on %s, complete: %v, after %d runs", host, result.Complete, result.Runs)
		}
	}
}

func TestALateResponseStillComesToAPageThatNeverRests(t *testing.T) {
	config := site(t, program.Browser, "fetch('a.txt').then(() => log('r')); setTimeout(log, 500, 't'); setInterval(() => {}, 50)")
	if orders := search(t, config, explore.Options{MaxRuns: 2}).Orders; len(orders) != 2 || !slices.Equal(orders[1].Lines, []string{"t", "r"}) {
		t.Errorf("got %+v", orders)
	}
}

func TestALimitInOneOrderIsAnOutcome(t *testing.T) {
	config := site(t, program.Browser, "let ready; setTimeout(() => ready = true); requestAnimationFrame(() => { while (!ready); })")
	config.Limits.Statements = 10_000
	if result := search(t, config, explore.Options{}); result.Complete || len(result.Orders) != 2 || result.Orders[1].Status != program.StatusLimited {
		t.Errorf("got %+v", result)
	}
}
