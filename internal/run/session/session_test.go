package session_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/run/session"
)

// A client knows nothing of the session's types: it writes JSON and reads JSON.
type client struct {
	t       testing.TB
	session session.Session
	id      int
	// partials has the replies that came before the last one to the latest request.
	partials []reply
}

type reply map[string]any

// get follows a path such as "lines.0.text".
func (r reply) get(path string) any {
	var value any = map[string]any(r)
	for key := range strings.SplitSeq(path, ".") {
		switch within := value.(type) {
		case map[string]any:
			value = within[key]
		case []any:
			if value = nil; key == "length" {
				value = len(within)
			} else if i, _ := strconv.Atoi(key); i < len(within) {
				value = within[i]
			}
		default:
			return nil
		}
	}
	return value
}

func (r reply) number(path string) float64 { return r.get(path).(float64) }

func connect(t testing.TB) *client {
	c := &client{t: t}
	t.Cleanup(c.session.Close)
	return c
}

func (c *client) raw(message string) reply {
	c.t.Helper()
	var all []reply
	c.session.Handle(session.ParseRequest([]byte(message)), func(sent session.Reply) {
		var r reply
		if err := json.Unmarshal(sent.JSON(), &r); err != nil {
			c.t.Error(err)
		}
		all = append(all, r)
	})
	last := len(all) - 1
	if slices.IndexFunc(all, func(r reply) bool { return r["more"] != true }) != last {
		c.t.Fatalf("%s should end with its only reply that has no more: %v", message, all)
	}
	c.partials = all[:last]
	return all[last]
}

func (c *client) try(op string, program int, fields string) reply {
	c.t.Helper()
	c.id++
	r := c.raw(fmt.Sprintf(`{"version":1,"id":%d,"op":%q,"program":%d%s}`, c.id, op, program, strings.TrimSuffix(","+fields, ",")))
	c.want(r, "id", c.id)
	return r
}

func (c *client) ask(op string, program int, fields string) reply {
	c.t.Helper()
	r := c.try(op, program, fields)
	if r["error"] != nil {
		c.t.Fatalf("%s %s: %v", op, fields, r["error"])
	}
	return r
}

func config(file, source string, more ...string) string {
	quoted, _ := json.Marshal(source)
	return fmt.Sprintf(`"config":{%s}`, strings.Join(append(more, fmt.Sprintf(`"file":%q,"source":%s`, file, quoted)), ","))
}

func (c *client) open(fields string) int {
	c.t.Helper()
	c.ask("open", 0, fields)
	return c.id
}

// want takes paths, each followed by its value.
func (c *client) want(r reply, pairs ...any) {
	c.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := r.get(pair[0].(string)); fmt.Sprint(got) != fmt.Sprint(pair[1]) {
			c.t.Errorf("%s is %v, want %v, in %.600s", pair[0], got, pair[1], fmt.Sprint(r))
		}
	}
}

func (c *client) wantIn(r reply, path, part string) {
	c.t.Helper()
	if got := fmt.Sprint(r.get(path)); !strings.Contains(got, part) {
		c.t.Errorf("%s is %s, which lacks %q", path, got, part)
	}
}

const save = `<body style="margin: 0"><div id="save" style="width: 40px; height: 20px; background: red"></div><p id="status"></p><script>
save.onclick = () => {
  document.querySelector('p').textContent = 'Saving…';
  save.style.background = 'blue';
  setTimeout(() => console.log('saved'), 500);
};
</script>`

func TestATestDrivesAPage(t *testing.T) {
	c := connect(t)
	p := c.open(config("save.html", save, `"width":200,"height":100`))
	c.ask("advance", p, `"to":"load"`)
	c.want(c.ask("query", p, `"what":"text","selector":"p"`), "text", "")
	before := c.ask("input", p, `"actions":["click #save"]`).number("status.events") - 1
	c.want(c.ask("query", p, `"what":"text","selector":"p"`), "text", "Saving…", "status.idle", false)
	c.want(c.ask("query", p, `"what":"pixel","x":5,"y":5`), "pixel", "[255 0 0 255]")
	c.ask("advance", p, `"to":"frame"`)
	c.want(c.ask("query", p, `"what":"pixel","x":5,"y":5`), "pixel", "[0 0 255 255]")
	c.want(c.ask("query", p, fmt.Sprint(`"what":"pixel","x":5,"y":5,"cursor":`, before)), "pixel", "[255 0 0 255]")
	c.want(c.ask("query", p, `"what":"box","selector":"#save"`), "box", "map[height:20 width:40 x:0 y:0]")
	c.ask("advance", p, `"by":400`)
	c.want(c.ask("query", p, `"what":"console"`), "lines", "[]")
	c.wantIn(c.ask("query", p, `"what":"steps"`), "text", "yet to run")
	c.want(c.ask("advance", p, `"to":"idle"`), "status.idle", true, "status.exit", 0)
	c.want(c.ask("query", p, `"what":"console"`), "lines.length", 1, "lines.0.text", "saved", "lines.0.level", "log")
	c.want(c.ask("query", p, fmt.Sprint(`"what":"console","cursor":`, before)), "lines", "[]")
	c.want(c.ask("query", p, `"what":"frames"`), "frames.painted", 2, "frames.dropped", 0)
	c.want(c.ask("query", p, `"what":"findings"`), "findings", "[]")
	c.want(c.ask("query", p, `"what":"gaps"`), "gaps", "[]")
	c.want(c.ask("evaluate", p, `"script":"JSON.stringify([innerWidth, '好'])"`), "text", `[200,"好"]`)

	encoded := c.ask("query", p, `"what":"picture"`).get("png").(string)
	if size, err := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))); err != nil || size.Width != 200 {
		t.Errorf("the picture is %+v, %v", size, err)
	}
	c.ask("close", p, "")
	c.wantIn(c.try("advance", p, `"by":1`), "error.text", "no program 1 is open")
}

func TestWhatWentWrongCanBeAskedFor(t *testing.T) {
	c := connect(t)
	p := c.open(`"config":{"file":"a.html","files":{"a.html":"<script src=gone.js></script><script>for (const end = Date.now() + 80; Date.now() < end;); oops()</script>"}}`)
	c.want(c.ask("advance", p, `"to":"idle"`), "status.exit", 1)
	c.wantIn(c.ask("query", p, `"what":"errors"`), "lines.0.text", "oops is not defined")
	c.want(c.ask("query", p, `"what":"gaps"`), "gaps.0.kind", "missing-file")
	c.want(c.ask("query", p, `"what":"findings"`), "findings.0.kind", "long-task")
	c.wantIn(c.try("evaluate", p, `"script":"null.x"`), "error.text", "TypeError")
	c.want(c.ask("evaluate", p, `"script":"1 + 1"`), "text", "2")
}

func TestFilesComeFromMemoryOrFromTheMachine(t *testing.T) {
	c := connect(t)
	p := c.open(`"config":{"file":"site/a.html","latency":250,"bytes":{"site/data.bin":"AP8="},"files":{
		"./site/a.html":"<script type=module src=lib/b.js></script>",
		"/site/lib/b.js":"const t = Date.now(), r = await fetch('data.bin'); console.log(new Uint8Array(await r.arrayBuffer()).join(), Date.now() - t >= 250)"}}`)
	c.ask("advance", p, `"to":"idle"`)
	c.want(c.ask("query", p, `"what":"console"`), "lines.0.text", "0,255 true")

	file := filepath.Join(t.TempDir(), "a.js")
	if err := os.WriteFile(file, []byte("process.nextTick(console.log, 'tick'); setTimeout(() => process.exitCode = 4, 50)"), 0o600); err != nil {
		t.Fatal(err)
	}
	p = c.open(fmt.Sprintf(`"config":{"file":%q,"host":"node"}`, file))
	c.want(c.ask("advance", p, `"to":"load"`), "status.idle", false, "status.exit", 0)
	c.want(c.ask("query", p, `"what":"console"`), "lines.0.text", "tick")
	c.wantIn(c.try("advance", p, `"to":"frame"`), "error.text", "needs a page")
	c.want(c.ask("advance", p, `"by":"1s"`), "status.idle", true, "status.exit", 4)
	c.wantIn(c.try("open", 0, fmt.Sprintf(`"config":{"file":%q,"files":{}}`, file)), "error.text", "cannot read")
}

func TestProgramsShareNothing(t *testing.T) {
	c := connect(t)
	const ticking = "var n = 0; setInterval(() => n++, 100)"
	a, b := c.open(config("a.js", ticking)), c.open(config("a.js", ticking))
	runaway := c.open(config("c.js", "console.log('before');\nfor (;;);", `"limits":{"statements":1000}`))
	c.ask("advance", a, `"by":550`)
	c.want(c.try("advance", runaway, `"to":"idle"`), "error.limit", true, "error.line", 2, "error.flag", "--max-statements", "error.fatal", nil, "status.exit", 3)
	c.ask("advance", b, `"by":250`)
	c.want(c.ask("evaluate", a, `"script":"n"`), "text", "5")
	c.want(c.ask("evaluate", b, `"script":"n"`), "text", "2")
	c.want(c.ask("query", runaway, `"what":"console"`), "lines.0.text", "before")
	c.wantIn(c.ask("view", runaway, ""), "view.sentence", "endless loop")
	c.wantIn(c.try("advance", a, `"to":"idle"`), "error.text", "has not settled")
}

const longTask = `<body style="height: 100px" onpointerdown="console.log('down', performance.now())"><script>
setTimeout(() => { requestAnimationFrame(() => {}); for (const end = Date.now() + 3000; Date.now() < end;); console.log('done') }, 50)</script>`

func TestAPermitHoldsALongTaskWhichStillTakesInput(t *testing.T) {
	c := connect(t)
	p := c.open(config("a.html", longTask) + `,"statements":true`)
	if reached := c.ask("advance", p, `"permit":{"until":1000}`).number("status.reached"); reached <= 1000 || reached > 1100 {
		t.Fatalf("allowed a second, it ran to %v ms", reached)
	}
	at := c.ask("input", p, `"inputs":[{"type":"pointer-down","x":20,"y":20}]`).number("accepted.0")
	if at <= 1000 || at > 1100 {
		t.Errorf("input for a time that had passed should come at once, during the task, and came at %v ms", at)
	}
	c.want(c.ask("advance", p, `"permit":{"until":60000}`), "status.idle", true, "status.inputs", 1)
	printed := c.ask("query", p, `"what":"console"`)
	c.want(printed, "lines.0.text", "done", "lines.length", 2)

	replay := c.open(config("a.html", longTask, fmt.Sprintf(`"inputs":[{"time":%v,"type":"pointer-down","x":20,"y":20}]`, at)) + `,"statements":true`)
	c.ask("advance", replay, `"permit":{"until":60000}`)
	c.want(c.ask("query", replay, `"what":"console"`), "lines", printed["lines"])
}

func TestAHeldProgramCanBeDriven(t *testing.T) {
	c := connect(t)
	p := c.open(config("a.html", longTask) + `,"statements":true`)
	c.ask("advance", p, `"permit":{"until":1000}`)
	c.want(c.ask("query", p, `"what":"console"`), "lines", "[]")
	c.want(c.ask("evaluate", p, `"script":"void setTimeout(console.log, 9, 'later'), performance.now() > 3000"`), "text", "true")
	c.want(c.ask("advance", p, `"permit":{"until":60000}`), "status.idle", true)
	c.want(c.ask("query", p, `"what":"console"`), "lines.0.text", "done", "lines.1.text", "later")
}

func TestAProgramCanBeClosedAtAnyEvent(t *testing.T) {
	before := runtime.NumGoroutine()
	c := connect(t)
	for events, idle := 1, false; !idle; events++ {
		p := c.open(`"statements":true,"config":{"file":"a.js","files":{
			"a.js":"new Worker('w.js').onmessage = async () => { try { await [1].map(x => x) } finally { console.log('end') } }",
			"w.js":"for (const x of [1, 2]) postMessage(x)"}}`)
		idle = c.ask("advance", p, fmt.Sprintf(`"permit":{"until":1000,"events":%d}`, events)).get("status.idle") == true
		c.ask("close", p, "")
	}
	endless := c.open(config("a.js", "for (;;) console.log(1)", `"limits":{"statements":2000000000}`) + `,"stream":true`)
	c.ask("advance", endless, `"permit":{"until":1000,"events":100}`)
	c.ask("close", endless, "")
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestAViewerStepsByTheViewsMoves(t *testing.T) {
	c := connect(t)
	p := c.open(config("a.js", "setTimeout(() => console.log('b'));\nconsole.log('a')") + `,"statements":true`)
	c.ask("view", p, "")
	last := c.ask("advance", p, `"permit":{"until":1000}`).number("status.events") - 1
	c.want(c.ask("view", p, ""), "view.steps.cursor", last, "view.page.width", 800)
	var printed []any
	for view := c.ask("view", p, `"cursor":0`); view.number("view.steps.cursor") < last; {
		view = c.ask("view", p, fmt.Sprintf(`"show":{"cursor":%v,"jobs":3}`, view.get("view.steps.moves.0.forward")))
		printed = append(printed, c.ask("query", p, fmt.Sprint(`"what":"console","cursor":`, view.get("view.steps.cursor"))).get("lines.length"))
	}
	if got := fmt.Sprint(slices.Compact(printed)); got != "[0 1 2]" {
		t.Errorf("stepping showed %s lines", got)
	}
}

func TestAStreamSendsEveryEventOnce(t *testing.T) {
	c := connect(t)
	p := c.open(config("a.js", "setTimeout(console.log, 20, 'late')") + `,"stream":true`)
	partials := c.partials
	end := c.ask("advance", p, `"permit":{"until":1000}`)
	var kinds []any
	for _, r := range append(partials, c.partials...) {
		if kind := r.get("events.0.kind"); kind != nil {
			kinds = append(kinds, kind)
		}
	}
	if c.want(end, "status.events", len(kinds)); kinds[0] != "begin" || !slices.Contains(kinds, "console") || slices.Contains(kinds, "statement") {
		t.Errorf("the events are %v", kinds)
	}
	c.wantIn(c.try("view", p, ""), "error.text", "streams its events")
}

func TestExploreAndCheck(t *testing.T) {
	c := connect(t)
	race := config("a.js", "setTimeout(console.log, 0, 'timer'); setImmediate(console.log, 'immediate')", `"host":"node"`)
	explored := c.ask("explore", 0, race+`,"search":{"slack":5}`)
	if c.want(explored, "explored.complete", true, "explored.orders.length", 2); len(c.partials) != 2 {
		t.Fatalf("the orders were announced as %v", c.partials)
	}
	c.want(c.partials[1], "found", explored.get("explored.orders.1"))
	c.wantIn(explored, "explored.orders.1.schedule", "5ms")

	usual := fmt.Sprintf(`,"budgets":{"output":"%s\n%s"}`, explored.get("explored.orders.0.lines.0"), explored.get("explored.orders.0.lines.1"))
	c.want(c.ask("check", 0, race+usual), "report.status", 0)
	c.want(c.ask("check", 0, race+usual+`,"search":{}`), "report.status", 1)
	c.want(c.ask("check", 0, config("a.html", longTask)+`,"budgets":{"maxTask":2900}`), "report.status", 1)
	c.want(c.ask("check", 0, config("a.html", longTask)+`,"budgets":{"maxTask":3100}`), "report.status", 0)
}

func TestABadRequestIsRefusedAndTheSessionGoesOn(t *testing.T) {
	c := connect(t)
	p := c.open(config("a.html", save))
	for _, bad := range []struct{ op, fields, want string }{
		{"fly", "", `there is no op "fly": use one of advance, answer,`},
		{"open", "", "open needs config"},
		{"open", `"config":{"file":"a.js","widht":5}`, `unknown field "widht"`},
		{"open", `"config":{"file":"a.txt"}`, "its name must end in"},
		{"open", `"config":{"file":"a.js","files":{"../a.js":""}}`, "not a path within"},
		{"open", config("a.js", "", `"actions":["dance"]`), "dance"},
		{"advance", "", "exactly one of to, by, permit"},
		{"advance", `"to":"frame","by":0`, "exactly one of"},
		{"advance", `"to":"the end"`, "use one of frame, idle, load"},
		{"advance", `"by":-1`, "not a duration"},
		{"input", `"inputs":[{"type":"wink"}]`, "use one of choose-option"},
		{"query", `"what":"text","selector":"#none"`, "matches no element"},
		{"query", `"what":"picture"`, "painted nothing yet"},
		{"query", `"what":"pixel","x":900`, "outside the viewport"},
		{"explore", config("a.js", "", `"schedule":"v2-10ms-0.1"`), "tries every schedule"},
	} {
		c.wantIn(c.try(bad.op, p, bad.fields), "error.text", bad.want)
	}
	c.wantIn(c.raw(`{"version":1,`), "error.text", "cannot be read")
	c.wantIn(c.raw(`{"id":9,"op":"close"}`), "error.text", "speaks version 1")
	c.wantIn(c.raw(`{"version":2,"id":9,"op":"close","new":true}`), "error.text", "speaks version 1")
	c.wantIn(c.raw(`{"version":1,"id":1,"op":"open"}`), "error.text", "already open")
	c.want(c.ask("advance", p, `"to":"idle"`), "status.idle", true)
}

// BenchmarkPlainTest is what a test in JavaScript asks of a warm session.
func BenchmarkPlainTest(b *testing.B) {
	c := connect(b)
	for b.Loop() {
		p := c.open(config("save.html", save))
		c.ask("advance", p, `"to":"load"`)
		c.ask("input", p, `"actions":["click #save"]`)
		c.ask("advance", p, `"to":"frame"`)
		c.ask("close", p, "")
	}
}

func TestAViewOpensAnObject(t *testing.T) {
	c := connect(t)
	c.raw(`{"version":1,"id":1,"op":"open","statements":true,"config":{"file":"a.js","source":"const o = {p: new Promise(() => {})}"}}`)
	c.raw(`{"version":1,"id":2,"op":"advance","program":1,"to":"idle"}`)
	closed := c.raw(`{"version":1,"id":3,"op":"view","program":1}`)
	path, _ := json.Marshal(closed.get("view.variables.rows.1.path"))
	open := c.raw(`{"version":1,"id":4,"op":"view","program":1,"show":{"cursor":9999,"opened":[` + string(path) + `]}}`)
	if closed.get("view.promises.rows.0.state") != "pending" || closed.get("view.variables.rows.length") != 2 || open.get("view.variables.rows.2.name") != "p" {
		t.Errorf("promises %v\nclosed %v\nopen %v", closed.get("view.promises"), closed.get("view.variables"), open.get("view.variables"))
	}
}
