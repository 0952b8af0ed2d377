package browser_test

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/trace"
)

const (
	button = `<button id=b onclick="console.log('clicked')">go</button>`
	spacer = `<div style="height: 2000px"></div>`
	cover  = `<div id=cover style="position: fixed; inset: 0" onclick="console.log('cover')"></div>`
)

func later(code string) string { return "<script>setTimeout(() => { " + code + " }, 700)</script>" }

// act runs a page and its actions to the end.
func act(t *testing.T, html string, actions ...string) (printed string, gaps []trace.Gap, err error) {
	t.Helper()
	var output strings.Builder
	page, err := browser.OpenSource("page.html", "<!doctype html>"+html, browser.Options{Stdout: &output})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	err = page.Do(actions...)
	return strings.TrimSpace(output.String()), page.Gaps(), err
}

func TestAClickReachesItsElement(t *testing.T) {
	for name, html := range map[string]string{
		"below the fold":       spacer + button,
		"with smooth scroll":   `<style>html { scroll-behavior: smooth }</style>` + spacer + button + spacer,
		"far to the right":     `<div style="margin-left: 3000px">` + button + `</div>`,
		"in nested scrollers":  spacer + `<div style="height: 200px; overflow: auto">` + spacer + `<div style="height: 90px; overflow: auto">` + spacer + button,
		"in a fixed scroller":  `<div style="position: fixed; top: 0; height: 100px; overflow: auto">` + spacer + button,
		"under a fixed banner": `<div style="height: 550px"></div>` + button + spacer + `<div style="position: fixed; inset: auto 0 0; height: 90px"></div>`,
		"taller than the view": `<div id=b style="height: 5000px" onclick="console.log('clicked')"></div>`,
		"that comes late":      `<p id=p></p>` + later("p.innerHTML = `"+button+"`"),
		"shown late":           `<p id=p hidden>` + spacer + button + `</p>` + later("p.hidden = false"),
		"enabled late":         `<fieldset id=f disabled>` + button + `</fieldset>` + later("f.disabled = false"),
		"uncovered late":       button + cover + later("cover.remove()"),
		"made by a long task":  `<p id=p></p><script>setTimeout(() => { while (performance.now() < 12000); p.innerHTML = ` + "`" + button + "`" + ` }, 50)</script>`,
		"on the move":          `<style>@keyframes go { to { margin-left: 700px } } #b { animation: go 400ms linear }</style>` + button,
		"through its child":    `<button id=b onclick="console.log('clicked')"><b>go</b></button>`,
		"through its button":   `<button onclick="console.log('clicked')"><b id=b style="pointer-events: none">go</b></button>`,
		"through its label":    `<label><input id=b type=checkbox onchange="console.log('clicked')"><i style="position: absolute; inset: 0"></i></label>`,
		"with no box":          `<div id=b style="display: contents" onclick="console.log('clicked')"><p>go</p></div>`,
		"a table's row":        `<table><tr id=b onclick="console.log('clicked')"><td>a<td>a</table>`,
		"around floats":        spacer + `<div id=b onclick="console.log('clicked')"><p style="float: left">go</div>`,
		"wrapped":              `<p style="width: 200px; line-height: 60px"><i style="margin-left: 170px"></i><a id=b onclick="console.log('clicked')">aa bb</a>`,
		"under a clear layer":  button + `<div style="position: fixed; inset: 0; pointer-events: none"></div>`,
		"with a shadow tree":   `<p id=b onclick="console.log('clicked')"></p><script>b.attachShadow({ mode: 'closed' }).innerHTML = '<p>go'</script>`,
		"an empty body":        `<body id=b><script>document.onclick = () => console.log('clicked')</script>`,
		"that acts on a press": `<button id=b onpointerdown="console.log('clicked'); this.remove()">go</button>`,
	} {
		if printed, gaps, err := act(t, html, "click #b"); printed != "clicked" || len(gaps) > 0 || err != nil {
			t.Errorf("%s: printed %q, with gaps %v and error %v", name, printed, gaps, err)
		}
	}
}

func TestAnActionNamesWhatWasInTheWay(t *testing.T) {
	const animated = `<script>(function frame() { requestAnimationFrame(frame) })()</script>`
	for _, c := range []struct {
		html, action    string
		kind            trace.GapKind
		detail, printed string
	}{
		{button + cover, "click #b", trace.CoveredElement, "div#cover", "cover"},
		{spacer + button + cover + animated, "click #b", trace.CoveredElement, "div#cover", "cover"},
		{button + cover, "hover #b", trace.CoveredElement, "div#cover", ""},
		{button + `<dialog id=d></dialog><script>d.showModal()</script>`, "click #b", trace.CoveredElement, "dialog#d", ""},
		{`<style>#cover { display: none } #b:hover + #cover { display: block }</style>` + button + cover, "click #b", trace.CoveredElement, "div#cover", ""},
		{`<nav hidden><p>` + button, "click #b", trace.HiddenElement, "nav", ""},
		{`<p style="visibility: hidden">` + button, "click #b", trace.HiddenElement, "", ""},
		{`<p id=b></p>`, "scroll #b 10", trace.HiddenElement, "", ""},
		{`<p style="position: fixed; left: -500px">` + button, "click #b", trace.OffscreenElement, "", ""},
		{`<p style="height: 0; overflow: hidden">` + button, "click #b", trace.OffscreenElement, "", ""},
		{`<style>#b { pointer-events: none }</style><p>` + button, "click #b", trace.InertElement, "p", ""},
		{`<main><p inert>` + button, "click #b", trace.InertElement, "main", ""},
		{`<button disabled><b id=b>go</b></button>`, "click #b", trace.DisabledElement, "button", ""},
		{`<svg><g><tspan id=b /></g></svg>`, "click #b", trace.UnplacedElement, "svg", ""},
		{`<p onmousedown="b.style.marginLeft = '300px'">` + button, "click #b", trace.LostClick, "p", ""},
		{`<p onmousedown="b.remove()">` + button, "click #b", trace.LostClick, "", ""},
		{`<input>`, "type a", trace.NoTextField, "", ""},
		{`<input readonly autofocus>`, "type a", trace.NoTextField, "", ""},
	} {
		printed, gaps, err := act(t, c.html, c.action)
		if err != nil || len(gaps) != 1 || gaps[0].Kind != c.kind || gaps[0].Detail != c.detail || gaps[0].Minor || !strings.HasPrefix(printed, c.printed) {
			t.Errorf("%s: printed %q, with gaps %v and error %v; want %s, %q", c.html, printed, gaps, err, c.kind, c.detail)
		}
	}
	if _, gaps, err := act(t, animated, "click #b"); err == nil || len(gaps) != 1 || gaps[0].Kind != trace.NoElement {
		t.Errorf("an element that never comes: gaps %v, error %v", gaps, err)
	}
}

func TestAMenuThatOpensAtThePressLosesNoClick(t *testing.T) {
	const menu = `<button id=b aria-haspopup=menu
		onpointerdown="this.setAttribute('aria-expanded', true); document.body.style.pointerEvents = 'none'; console.log('open')">go</button>`
	if printed, gaps, err := act(t, menu, "click #b"); err != nil || len(gaps) != 0 || !strings.HasPrefix(printed, "open") {
		t.Errorf("printed %q, with gaps %v and error %v", printed, gaps, err)
	}
}

func TestTypingWaitsForAFieldOrAListener(t *testing.T) {
	for _, html := range []string{
		`<input id=i oninput="console.log(this.value)">` + later("i.focus()"),
		`<script>onkeydown = (e) => console.log(e.key)</script>`,
	} {
		if printed, gaps, err := act(t, html, "type a"); printed != "a" || len(gaps) > 0 || err != nil {
			t.Errorf("%s: printed %q, with gaps %v and error %v", html, printed, gaps, err)
		}
	}
}

func TestARunThatEndsDuringAWaitSaysWhatFor(t *testing.T) {
	page, err := browser.OpenSource("page.html", button+cover+later(""), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := page.Plan("click #b"); err != nil {
		t.Fatal(err)
	}
	err = page.RunUntil(500 * time.Millisecond)
	if gaps := page.CutOff(); err != nil || len(gaps) != 2 || gaps[0].Kind != trace.CutOff || gaps[1].Detail != "div#cover" {
		t.Errorf("gaps %v, error %v", gaps, err)
	}
}
