package frametest_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/trace"
)

const boxPage = `<body style="margin: 0">
<div style="width: 100px; height: 50px; background: black">Ready</div><input>
<script>
  const box = document.querySelector('div');
  box.onclick = () => {
    setTimeout(() => console.log('timer'), 100);
    Promise.resolve().then(() => console.log('promise'));
    box.style.width = '200px';
  };
  function work(ms) { const until = Date.now() + ms; while (Date.now() < until) {} }
</script>`

// A recorder is a T that keeps its failures.
type recorder struct {
	strings.Builder
	cleanups []func()
}

func (r *recorder) Helper()                           {}
func (r *recorder) Cleanup(f func())                  { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(r, format, args...) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

func failuresOf(test func(frametest.T)) string {
	r, done := &recorder{}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	for _, f := range r.cleanups {
		f()
	}
	return r.String()
}

func TestWhatIsTruePasses(t *testing.T) {
	page := frametest.OpenHTML(t, boxPage, nil)
	page.Click("div")
	page.WantConsole("promise")
	page.WantPixel(150, 40, color.White)
	page.NextFrame()
	page.WantPixel(150, 40, color.Black)
	page.WantRect("div", frametest.Rect{Width: 200, Height: 50})
	page.Settle()
	page.WantConsole("promise", "timer")
	page.WantFrames(2, 0)
	page.WantText("div", "Ready")

	page.Click("input")
	page.Type("a 中b")
	page.Press("Backspace")
	page.WantEval("document.querySelector('input').value", "a 中")
	page.WantFindings()

	page.Eval("setTimeout(() => { work(60); throw new Error('boom') })")
	page.Settle()
	page.WantError("boom")
	page.WantFindings(trace.LongTask)
}

func TestEachFailureSaysWhatAndShowsWhy(t *testing.T) {
	for _, c := range []struct {
		test func(*frametest.Page)
		want []string
	}{
		{func(p *frametest.Page) { p.WantConsole("timer") }, []string{`line 1 is "promise"`, "microtask checkpoint", "page.html:7"}},
		{func(p *frametest.Page) { p.WantConsole("promise", "timer") }, []string{"line 2 is missing", "yet to run:", "setTimeout 100 ms"}},
		{func(p *frametest.Page) { p.WantText("div", "Done") }, []string{`is "Ready", want "Done"`}},
		{func(p *frametest.Page) { p.WantEval("1 + 1", "3") }, []string{"1 + 1 is 2, want 3"}},
		{func(p *frametest.Page) { p.WantRect("div", frametest.Rect{Width: 100, Height: 50}) }, []string{"Width:200"}},
		{func(p *frametest.Page) { p.WantPixel(150, 40, color.Black) }, []string{"the DOM has changed since the last frame"}},
		{func(p *frametest.Page) { p.WantFrames(9, 0) }, []string{"1 painted and 0 dropped, want 9 and 0"}},
		{func(p *frametest.Page) { p.WantFindings(trace.TimerLate) }, []string{"no timer-late finding"}},
		{func(p *frametest.Page) { p.Eval("work(80)"); p.WantFindings() }, []string{"long-task", "! long task"}},
		{func(p *frametest.Page) { p.WantError("boom") }, []string{"no uncaught error"}},
		{func(p *frametest.Page) { p.Eval("setTimeout(() => missing())"); p.Settle() }, []string{"1 uncaught error", "missing is not defined"}},
		{func(p *frametest.Page) { p.Eval("missing()") }, []string{"missing is not defined"}},
		{func(p *frametest.Page) { p.Click("#none") }, []string{"matches no element"}},
		{func(p *frametest.Page) { p.Pixel(800, 0) }, []string{"outside the viewport"}},
		{func(p *frametest.Page) { p.Eval("setInterval(() => {}, 5000)"); p.Settle() }, []string{"has not settled", "setInterval"}},
	} {
		got := failuresOf(func(t frametest.T) {
			page := frametest.OpenHTML(t, boxPage, nil)
			page.Click("div")
			c.test(page)
		})
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("the failure lacks %q:\n%s", want, got)
			}
		}
	}
}

func TestParallelPagesShareNothing(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			page := frametest.OpenHTML(t, boxPage, &browser.Options{Width: 300 + i})
			page.WantEval("Array.prototype.marks = (Array.prototype.marks ?? 0) + 1", "1")
			page.Click("div")
			page.Settle()
			page.WantEval("innerWidth", fmt.Sprint(300+i))
			page.WantConsole("promise", "timer")
		})
	}
}

func TestAllOrders(t *testing.T) {
	const race = `<script>setTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('frame'))</script>`
	const chain = `<script>setTimeout(() => { console.log('timer'); requestAnimationFrame(() => console.log('frame')) })</script>`
	inOrder := func(html string) func(frametest.T) {
		return func(t frametest.T) {
			page := frametest.OpenHTML(t, html, nil)
			page.Settle()
			page.WantConsole("timer", "frame")
		}
	}
	frametest.AllOrders(t, nil, inOrder(chain))
	for want, test := range map[string]func(frametest.T){
		"the frame came before": func(t frametest.T) { frametest.AllOrders(t, nil, inOrder(race)) },
		"did not cover":         func(t frametest.T) { frametest.AllOrders(t, &frametest.Bounds{MaxRuns: 1}, inOrder(race)) },
		"opened no page":        func(t frametest.T) { frametest.AllOrders(t, nil, func(frametest.T) {}) },
		"opens one page": func(t frametest.T) {
			frametest.AllOrders(t, nil, func(t frametest.T) { inOrder(chain)(t); inOrder(chain)(t) })
		},
	} {
		if got := failuresOf(test); !strings.Contains(got, want) {
			t.Errorf("the failure lacks %q:\n%s", want, got)
		}
	}
}

func BenchmarkOpenClickFrame(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		page := frametest.OpenHTML(t, boxPage, nil)
		page.Click("div")
		page.NextFrame()
		page.Browser().Close()
	}
}

func TestAFileTakesHoverAndScrollAndExplainsThem(t *testing.T) {
	file := filepath.Join(t.TempDir(), "list.html")
	const html = `<div id=list style="height: 50px; overflow: auto" onmouseenter="console.log('entered')"><p style="height: 500px"></div>`
	if err := os.WriteFile(file, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	page := frametest.Open(t, file, nil)
	page.Hover("#list")
	page.WantConsole("entered")
	page.Scroll("#list", 120)
	page.Settle()
	page.WantEval("list.scrollTop", "120")
	if account := page.Explain(); !strings.Contains(account, "mouseenter event on div#list") {
		t.Errorf("the account lacks the event:\n%s", account)
	}
}
