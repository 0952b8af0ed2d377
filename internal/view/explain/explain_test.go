package explain_test

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

const prelude = `<div><button>Go</button></div><script>const div = document.querySelector('div'), button = div.firstChild;
function work(ms) { const until = Date.now() + ms; while (Date.now() < until) {} }
`

func inPage(script string, actions ...string) program.Config {
	return program.Config{File: "page.html", Source: prelude + script + "</script>", HasSource: true, Actions: actions}
}

func onNode(host program.Host) program.Config {
	return program.Config{File: "main.js", Host: host, HasSource: true, Source: `
		setTimeout(() => { Promise.resolve().then(() => {}); process.nextTick(function a() {}) });
		setTimeout(function b() {});
		require('fs').stat('.', () => {});`}
}

func run(t *testing.T, config program.Config, add func(trace.Event)) {
	t.Helper()
	if _, err := program.Run(config, program.Output{Trace: add}); err != nil {
		t.Fatal(err)
	}
}

func account(t *testing.T, config program.Config, options explain.Options) string {
	t.Helper()
	var text strings.Builder
	printer := explain.NewPrinter(&text, options)
	run(t, config, printer.Add)
	printer.Close()
	return text.String()
}

func TestSentencesGiveTheRule(t *testing.T) {
	const listeners = `button.onclick = div.onclick = function hit() { queueMicrotask(() => {}) };`
	for name, c := range map[string]struct {
		config program.Config
		want   []string // in this order
	}{
		"a real click": {inPage(listeners, "click button"), []string{
			"The user releases the mouse button on button", "The browser fires click at button", "at its target, button",
			"the queued microtask runs before the event goes any further", "bubbles up to div, so the click listener hit() runs",
		}},
		"a scripted click": {inPage(listeners + "button.click()"), []string{
			"no microtask can run between the listeners", "caller is still on the stack", "Microtasks still wait",
			"The script has ended and the stack is empty, so the 2 queued microtasks run",
		}},
		"await": {inPage(`async function load() { await null } load()`), []string{
			"runs in load()", "the rest of load() is queued", "load() resumes after its await on line 3",
		}},
		"nested microtasks": {inPage(`setTimeout(() => {}); queueMicrotask(() => queueMicrotask(function inner() {}))`), []string{
			"it will run in this same one", "callback inner() runs ahead of the waiting tasks",
		}},
		"a late timer": {inPage(`setTimeout(function late() {}, 10); work(110)`), []string{
			"sets a timer for 10 ms", "waits for the running task", "A frame is dropped: a task", "That is a long task", "late() runs 100 ms after it was due",
		}},
		"the clamp":   {inPage(`(function again(n) { if (n) setTimeout(again, 0, n - 1) })(7)`), []string{"asks for 0 ms but gets 4 ms"}},
		"an interval": {inPage(`let n = 2; const id = setInterval(() => --n || clearInterval(id), 10)`), []string{"set again before its callback runs"}},
		"frames": {inPage(`requestAnimationFrame(() => requestAnimationFrame(() => { div.style.width = '9px'; div.offsetWidth }))`), []string{
			"neither a task nor a microtask", "waits for the next one", "so it will show the change",
			"reads offsetWidth after a change, so layout cannot wait", "reaches the screen",
		}},
		"a busy page": {inPage(`setTimeout(work, 50, 300)`, "click button"), []string{"The thread is busy", "The thread is free at last"}},
		"Node": {onNode(program.Node), []string{
			"before the loop takes its first turn", "Node makes that 1 ms", "pool takes up", "enters the timers phase",
			"a() runs ahead of the waiting microtasks", "The tick queue is empty", "b() is next in the timers phase's queue", "emits exit",
		}},
		"Node 10": {onNode(program.Node10), []string{"waits for the end of this whole batch", "b() runs although ticks or microtasks wait"}},
		"errors":  {inPage(`Promise.reject(new Error('no')); missing()`), []string{"but the loop goes on", "still had no handler"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := history.New(0)
			run(t, c.config, h.Append)
			var all []string
			for cursor := h.First(); cursor <= h.Last(); cursor++ {
				sentence := explain.Sentence(h, cursor).String()
				if !strings.HasSuffix(sentence, ".") || strings.Contains(sentence, "  ") || strings.HasPrefix(sentence, "the ") {
					t.Errorf("%+v has the sentence %q", h.Event(cursor), sentence)
				}
				if all = append(all, sentence); len(c.want) > 0 && strings.Contains(sentence, c.want[0]) {
					c.want = c.want[1:]
				}
			}
			if len(c.want) > 0 {
				t.Errorf("no %q in its place among\n%s", c.want[0], strings.Join(slices.Compact(all), "\n"))
			}
		})
	}
}

func TestTheStateFollowsARealRun(t *testing.T) {
	h := history.New(0)
	run(t, inPage(`function inner() { console.log('here') }
div.onclick = function outer() { div.title = 'new'; inner() };
setTimeout(function first() { Promise.resolve().then(function second() { button.click() }) }, 30)`), h.Append)
	state := h.State(h.State(h.Last()).Console[0].Cursor)

	var stack, causes, unpainted []string
	for call := range state.Main().Stack() {
		stack = append(stack, call.Name+"@"+call.Pos.String()[len("page.html:"):][:1])
	}
	for _, job := range h.Causes(state.Main().Innermost(trace.Microtask).ID, 9) {
		causes = append(causes, explain.Label(job).String())
	}
	for _, n := range state.DOM.All() {
		if state.DOM.Unpainted(n) {
			unpainted = append(unpainted, n.Name)
		}
	}
	dispatch, _ := state.Main().Dispatch()
	for got, want := range map[string]string{
		strings.Join(stack, " "):     "inner@3 outer@4 second@5",
		strings.Join(causes, ", "):   "setTimeout 30 ms · first, script page.html, parse",
		strings.Join(unpainted, " "): "div",
		dispatch.Type + " " + explain.PhaseName(dispatch.Phase).String() + " " + dispatch.CurrentTarget.Label: "click bubble div",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if end := h.State(h.Last()); state.Main().Stage() != history.StageMicrotasks || end.DOM.Dirty() || end.Picture == nil || end.Main().StackDepth() > 0 {
		t.Errorf("stage %d; at the end %+v", state.Main().Stage(), end)
	}
}

func TestColumnsLineUpWithChinese(t *testing.T) {
	text := account(t, inPage("console.log('abc');\nconsole.log('你好，世界 🎉');\nsetTimeout(function 稍后() {})"), explain.Options{Width: 100})
	var cells runewidth.Condition
	columns := map[int]int{}
	for line := range strings.Lines(text) {
		if before, _, ok := strings.Cut(line, "page.html:"); ok {
			columns[cells.StringWidth(before)]++
		}
		if cells.StringWidth(line) > 100 {
			t.Errorf("too wide: %s", line)
		}
	}
	if len(columns) != 1 || !strings.Contains(text, "> 你好，世界 🎉") {
		t.Errorf("the source starts in columns %v:\n%s", columns, text)
	}
}

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	config := inPage("const bad = '\x1b]0;x\x07\u009b2J\\r\u202e'; console.log(bad); div.id = div.textContent = bad;\n" +
		"div.textContent = 'other'; const f = { [bad]() {} }[bad]; setTimeout(f); div.addEventListener(bad, f);\n" +
		"div.dispatchEvent(new Event(bad)); Promise.reject(bad); throw new Error(bad)")
	config.File = "\x1b[5m.html"
	options := explain.Options{Detail: explain.Statements}
	plain := account(t, config, options)
	if strings.ContainsAny(plain, "\x1b\x07\u009b\r\u202e") || !strings.Contains(plain, `> \x1b]0;x\a\u009b2J\r\u202e`) {
		t.Errorf("%q", plain)
	}
	options.Color = true
	colored := account(t, config, options)
	bare := regexp.MustCompile(`\x1b\[\d+m`).ReplaceAllString(colored, "")
	if colored == plain || !slices.Equal(strings.Fields(bare), strings.Fields(plain)) {
		t.Errorf("colour changes more than the colour:\n%s", colored)
	}
}

func TestAFloodIsFoldedAndKeepsItsOutput(t *testing.T) {
	text := account(t, inPage(`setTimeout(() => queueMicrotask(function after() {}));
		(async () => { for (let i = 0; i < 9000; i++) await i; console.log('done') })()`), explain.Options{})
	if strings.Count(text, "microtask: await") > 5000 || !regexp.MustCompile(`(?s)are left out.*> done.*microtask: queueMicrotask · after`).MatchString(text) {
		t.Errorf("the account ends with\n%s", text[len(text)-3000:])
	}
}

func TestTheAccountStreams(t *testing.T) {
	var text strings.Builder
	printer := explain.NewPrinter(&text, explain.Options{})
	run(t, inPage(`(async () => { for (let i = 0; i < 3000; i++) console.log('line', await i) })()`), printer.Add)
	early := strings.Count(text.String(), "> line")
	printer.Close()
	if all := strings.Count(text.String(), "> line"); early < 2900 || all != 3000 {
		t.Errorf("%d lines before Close and %d after it", early, all)
	}
}

func BenchmarkMicrotaskFlood(b *testing.B) {
	config := inPage(`let left = 100000; (function again() { if (left--) Promise.resolve().then(again) })()`)
	for b.Loop() {
		printer := explain.NewPrinter(io.Discard, explain.Options{})
		if _, err := program.Run(config, program.Output{Trace: printer.Add, Level: trace.NoStatements}); err != nil {
			b.Fatal(err)
		}
		printer.Close()
	}
}
