package frametest_test

import (
	"strings"
	"testing"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/trace"
)

func TestAPageThatIsNotRunWholeFailsOnce(t *testing.T) {
	for html, want := range map[string]string{
		`<button>go</button><script src="ap.js"></script>`:                                "there is no file ap.js",
		`<button onclick="import('./lazy.js').catch(() => {})">go</button>`:               "there is no file lazy.js",
		`<button>go</button><div id="banner" style="position: fixed; inset: 0"></div>`:    "covered by div#banner",
		`<button>go</button><script type="text/babel">render(<App />)</script>`:           "text/babel",
		`<button>go</button><embed src="data:text/html,<script>console.log(1)</script>">`: "embed was never loaded",
	} {
		got := failuresOf(func(t frametest.T) {
			page := frametest.OpenHTML(t, html, nil)
			page.Click("button")
			page.Settle()
		})
		if !strings.Contains(got, want) || strings.Count(got, "not run whole") != 1 {
			t.Errorf("%s: want one failure with %q, got:\n%s", html, want, got)
		}
	}
}

func TestAGapThatIsMeantPasses(t *testing.T) {
	options := &browser.Options{Mocks: map[string]string{"/ap.js": ":404"}}
	page := frametest.OpenHTML(t, `<script src="ap.js" onerror="console.log('failed')"></script>
		<button disabled onclick="console.log('clicked')">go</button>`, options)
	page.Allow(trace.DisabledElement)
	page.Click("button")
	page.WantConsole("failed")
}
