package browser_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

func TestWindowsReachEachOther(t *testing.T) {
	const blank = "<body><script>const w = document.body.appendChild(document.createElement('iframe')).contentWindow;"
	for html, want := range map[string]string{
		blank + "w.eval('var o = {a: [1, 2]}'); console.log(JSON.stringify(w.o), w.Array === Array)</script>": `{"a":[1,2]} false`,
		blank + "w.eval('(async () => 7)')().then(console.log)</script>":                                      "7",
		blank + "localStorage.a = 'kept'; console.log(w.localStorage.a)</script>":                             "kept",
		blank + "w.document.body.appendChild(document.createElement('p'))</script>":                           "another frame's object",
		`<iframe sandbox=allow-scripts srcdoc="<script>parent.document</script>"></iframe>`:                   "SecurityError",
	} {
		page, output := opened(t, "page.html", html, browser.Options{})
		if must(t, page.Advance(time.Second)); !strings.Contains(output.String(), want) {
			t.Errorf("%s printed %q, want %q", html, output, want)
		}
	}
}

func TestARemovedFrameComesToRest(t *testing.T) {
	page, output := opened(t, "page.html", `<iframe onload="this.remove()" srcdoc="<script>setInterval(console.log, 50, 1)</script>"></iframe>`, browser.Options{})
	if must(t, page.Advance(time.Second)); output.Len() > 0 || page.Remaining() != "" {
		t.Errorf("printed %q, with %q left", output, page.Remaining())
	}
}

func TestALimitInAFrameEndsThePage(t *testing.T) {
	page, _ := opened(t, "page.html", `<iframe srcdoc="<script>for (;;) {}</script>"></iframe>`, browser.Options{Limits: limit.Limits{Statements: 10_000}})
	if _, stopped := errors.AsType[*limit.Error](page.Load()); !stopped {
		t.Error("the page ran on")
	}
}

func TestOnlyTheCompositorsAnimationsOutliveALongTask(t *testing.T) {
	for keyframes, goesOn := range map[string]bool{
		"{transform: ['none', 'scale(2)']}": true, "{opacity: [1, 0]}": true,
		"{left: [0, '99px']}": false, "{left: [0, '99px'], opacity: [1, 0]}": false,
	} {
		pictures := 0
		page, _ := opened(t, "page.html", "<p id=p>a</p><script>"+spin+"p.animate("+keyframes+", 1000); setTimeout(spin, 100, 200)</script>", browser.Options{
			Trace: func(e trace.Event) {
				if e.Kind == trace.Painted && e.Name == trace.ByCompositor {
					pictures++
				}
			},
		})
		must(t, page.Advance(time.Second))
		if dropped := page.Frames().Dropped; dropped < 10 || goesOn && pictures != dropped || !goesOn && pictures != 0 {
			t.Errorf("%s: %d pictures for %d dropped frames", keyframes, pictures, dropped)
		}
	}
}

func TestWhatIsNotSimulatedIsListedOnce(t *testing.T) {
	page, _ := opened(t, "page.html", `<style>a { column-count: 2 } b { column-count: 3; -moz-appearance: none }</style>
<video></video><video></video>
<script>'WebAssembly' in window; window.WebAssembly; window.mine
if ('serviceWorker' in navigator) navigator.serviceWorker.register('a.js'); ({}).share
document.body.requestFullscreen?.()
document.createElement('canvas').getContext('webgl')</script>`, browser.Options{})
	must(t, page.Advance(time.Second))
	gaps := page.Gaps()
	for line, name := range []string{"column-count", "video", "WebAssembly", "Navigator.serviceWorker", "Element.requestFullscreen", `getContext("webgl")`} {
		if !slices.ContainsFunc(gaps, func(g trace.Gap) bool { return g.Subject == name && g.Minor && int(g.Pos.Line) == line+1 }) || len(gaps) != 6 {
			t.Errorf("no %s among %v", name, gaps)
		}
	}
}
