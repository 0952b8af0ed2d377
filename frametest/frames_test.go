package frametest_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/node"
	"github.com/frameloop/frameloop/route"
)

// transcript is a T that keeps what is not fatal.
type transcript struct {
	*testing.T
	text string
}

func (c *transcript) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestWhatCountsAsPainted(t *testing.T) {
	for html, painted := range map[string]bool{
		`<p>Hello world`: true, `<p>Hel<b>lo</b> <i>world`: true, `<p style="width:1px">Hello world`: true,
		`<p style="text-shadow:1px 1px red">Hel<b>lo world`: true, `<input value="Hello world">`: true,
		`<p>Hel<p>lo world`: false, `<p hidden>Hello world`: false, `<p style="opacity:0">Hello world`: false,
		`<p style="color:transparent">Hello world`: false, `<p style="margin-top:2000px">Hello world`: false,
		`<p style="height:0;overflow:hidden">Hello world`: false, `<p id=p>Hello world</p><script>p.remove()</script>`: false,
	} {
		c := &transcript{T: t}
		page := frametest.OpenHTML(c, html, nil)
		page.NextFrame()
		if page.SoFar().WantPainted("Hello world"); (c.text == "") != painted {
			t.Errorf("%s: want painted %t: %s", html, painted, c.text)
		}
	}
}

func TestWhatCountsAsALayoutShift(t *testing.T) {
	const html = `<!doctype html><nav style="position:sticky;top:0">Menu</nav><div id=gap></div><p id=p>Text</p><div id=end style="height:3000px"></div>`
	for change, shifts := range map[string]bool{
		`gap.style.height = '20px'`: true, `gap.style.height = '2000px'`: true, `p.style.paddingLeft = '2px'`: true,
		`p.style.translate = '0 20px'`: false, `scrollTo(0, 30)`: false, `p.append(' and more')`: false, `p.remove()`: false,
		`gap.style.height = '20px'; p.offsetTop; gap.style.height = ''`: false,
	} {
		c := &transcript{T: t}
		page := frametest.OpenHTML(c, html, nil)
		page.NextFrame()
		page.Eval(change)
		page.NextFrame()
		after := page.Mark()
		page.NextFrame()
		if page.Since(after).WantNoLayoutShift(); c.text != "" {
			t.Errorf("%s: a shift counts after its frame: %s", change, c.text)
		}
		if page.SoFar().WantNoLayoutShift(); strings.Contains(c.text, "p#p moved") != shifts || !shifts && c.text != "" {
			t.Errorf("%s: want a shift %t: %s", change, shifts, c.text)
		}
	}
}

func TestALongTaskCountsInItsOwnSpan(t *testing.T) {
	c := &transcript{T: t}
	page := frametest.OpenHTML(c, `<button onclick="this.append('!'); for (const end = Date.now() + 80; Date.now() < end;);">Go</button>`, nil)
	page.Settle()
	before := page.Mark()
	page.Click(frametest.ByRole("button", "go"))
	page.Settle()
	page.Between(frametest.Mark{}, before).WantNoLongTask()
	if page.Between(frametest.Mark{}, before).WantNoDroppedFrame(); c.text != "" {
		t.Fatal(c.text)
	}
	page.Since(before).WantNoLongTask()
	if page.Since(before).WantNoDroppedFrame(); !strings.Contains(c.text, "long-task") || !strings.Contains(c.text, "dropped-frames") {
		t.Errorf("got %s", c.text)
	}
}

func TestEveryOrderMovesAFrameThatOnlyTheTestSees(t *testing.T) {
	const html = `<p id=p></p><script>onload = () => setTimeout(() => { p.textContent = 'flash'; setTimeout(() => p.textContent = 'done') }, 200)</script>`
	test := func(options *browser.Options) func(frametest.T) {
		return func(t frametest.T) {
			page := frametest.OpenHTML(t, html, options)
			page.Settle()
			page.SoFar().WantNeverPainted("flash")
		}
	}
	test(nil)(t)
	c := &transcript{T: t}
	frametest.AllOrders(c, nil, test(nil))
	_, rest, found := strings.Cut(c.text, "With the schedule ")
	if !found {
		t.Fatalf("no order painted the flash: %s", c.text)
	}
	replay := &transcript{T: t}
	if test(&browser.Options{Schedule: strings.Fields(rest)[0]})(replay); !strings.Contains(replay.text, `"flash" was painted`) {
		t.Errorf("the replay gave %q", replay.text)
	}
}

func TestAFormIsFilledByItsLabels(t *testing.T) {
	page := frametest.OpenHTML(t, `<label>Go to <input value=old></label><label><input type=checkbox>Agree</label><label>Size <select><option>S<option>L</select></label>
		<button onclick="fetch('/save').then(r => r.text()).then(text => out.value = text)">Save</button><output id=out></output>`, nil)
	page.Route(route.Route{URL: "/save", Response: route.Response{Body: "Saved", Delay: time.Second}})
	page.Fill(frametest.ByLabel("go to"), "new")
	page.SetChecked(frametest.ByRole("checkbox", "Agree"), true)
	page.Select(frametest.ByLabel("Size"), "L")
	page.Drag(frametest.ByLabel("Go to "), frametest.ByText("Agree"))
	page.Click(frametest.ByText("save"))
	page.WaitFor(func() bool { return page.Text(frametest.ByRole("status", "")) == "Saved" })
	var size string
	page.EvaluateOn("select", &size, "async (select, mark) => { await new Promise(r => setTimeout(r, 500)); return select.value + mark }", "!")
	if name := page.Element("input"); *name.Value != "new" || !page.Element("role=checkbox").Checked || size != "L!" || *page.Element("select").Value != "L" {
		t.Errorf("got %+v and %q", name, size)
	}
}

func TestANodeServerTakesRequestsOneAfterAnother(t *testing.T) {
	const server = `let n = 0; require('http').createServer((q, r) => setTimeout(() => r.setHeader('X-N', ++n).end(q.method + q.url), 30)).listen(3000)`
	page := frametest.OpenNode(t, "server.js", &node.Options{FS: fstest.MapFS{"server.js": {Data: []byte(server)}}})
	page.Do("request /a")
	if r := page.Request("POST /b {}"); r.Status != 200 || string(r.Body) != "POST/b" || r.Headers["x-n"] != "2" || r.Time < 30*time.Millisecond {
		t.Errorf("got %+v", r)
	}
}

func TestASearchGrowsNoFasterThanAModuleGraph(t *testing.T) {
	runsWith := func(imports int) int32 {
		files, main := fstest.MapFS{"index.html": {Data: []byte(`<script type=module src=main.js></script><script>setTimeout(() => console.log("timer"), 50)</script>`)}}, ""
		for i := range imports {
			files[fmt.Sprintf("%d.js", i)], main = &fstest.MapFile{}, main+fmt.Sprintf("import './%d.js';", i)
		}
		files["main.js"] = &fstest.MapFile{Data: []byte(main + "console.log('main')")}
		var runs, late atomic.Int32
		frametest.AllOrders(t, nil, func(t frametest.T) {
			page := frametest.Open(t, "index.html", &browser.Options{FS: files})
			page.Settle()
			if runs.Add(1); page.Console()[0] == "timer" {
				late.Add(1)
			}
		})
		if late.Load() == 0 {
			t.Errorf("with %d imports, the graph never came late", imports)
		}
		return runs.Load()
	}
	if one, many := runsWith(1), runsWith(8); many > 8*one {
		t.Errorf("one import takes %d runs, and eight take %d", one, many)
	}
}
