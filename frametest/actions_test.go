package frametest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/browser"
	"github.com/frameloop/frameloop/frametest"
)

func TestExpectWaitsForWhatIsShown(t *testing.T) {
	page := frametest.OpenHTML(t, `<main><p id=p>Saving<b hidden>Saved</b></p></main>
		<script>setTimeout(() => { p.textContent = 'All\n  "Saved" now' }, 2000)</script>`, nil)
	page.Expect("main p", `All "Saved"`)
	if now := page.Now(); now < 2*time.Second || now > 2100*time.Millisecond {
		t.Errorf("it was met at %v", now)
	}
}

func TestActionsWaitForTheirElements(t *testing.T) {
	page := frametest.OpenHTML(t, `<select id=s></select><p id=card style="width: 50px">card</p><script>
		setTimeout(() => s.append(new Option('Small'), new Option('Large', 'l')), 1000);
		s.onchange = () => console.log(s.value);
		card.onpointerdown = () => setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<p id=bin onpointerup="console.log(id)">bin</p>'), 500);
	</script>`, nil)
	page.Select("#s", "l")
	page.Drag("#card", "#bin")
	page.WantConsole("l", "bin")
}

func TestAHiddenTabWakesOnceASecond(t *testing.T) {
	page := frametest.OpenHTML(t, `<script>
		let ticks = 0, frames = 0;
		setInterval(() => ticks++, 10);
		(function frame() { frames++; requestAnimationFrame(frame) })();
	</script>`, nil)
	page.Hide()
	page.Eval("ticks = frames = 0")
	page.Advance(5 * time.Second)
	page.WantEval("[ticks, frames, document.hasFocus()].join()", "5,0,false")
	page.Show()
	page.Advance(time.Second)
	page.WantEval("ticks > 100 && frames >= 59", "true")
	if dropped := page.Stats().Dropped; dropped > 0 {
		t.Errorf("%d frames count as dropped", dropped)
	}
	if findings := page.Findings(); len(findings) > 0 {
		t.Errorf("throttling gave the findings %v", findings)
	}
}

func TestActionsNameWhatWasInTheWay(t *testing.T) {
	const html = `<p id=p>Hello</p><select id=s><option>A<option disabled>B</select><button disabled>x</button>
		<i id=under>under</i><div id=cover style="position: fixed; inset: 0 0 0 60px"></div>`
	for action, want := range map[string]string{
		"expect #p Bye":       `shows "Hello"`,
		"select #s B":         `it has: "A", "B"`,
		"double-click #under": "covered by",
		"tap button":          "disabled",
		"click #p at 300,5":   "covered by",
		"click 900,10":        "out of view",
		"drag #s to #nowhere": "matches no element",
		"back":                "no entry",
	} {
		page, err := browser.OpenSource("a.html", html, browser.Options{})
		if err != nil {
			t.Fatal(err)
		}
		said := ""
		if err := page.Do(action); err != nil {
			said = err.Error()
		}
		for _, gap := range page.Gaps() {
			said += gap.String()
		}
		if !strings.Contains(said, want) {
			t.Errorf("%s: got %q, want %q in it", action, said, want)
		}
	}
}
