package desktop

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/dialog"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/trace"
)

func openWindow(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	return start(t, program.Config{}, t.TempDir())
}

func (f *fixture) pasteOver(text string) {
	f.clipboard.Text = text
	f.edit()
	f.press("Ctrl+A", "Ctrl+V", "Escape")
	f.draw()
	f.settle()
}

func (f *fixture) lacks(name string) {
	f.t.Helper()
	f.draw()
	if _, ok := f.Find(name); ok {
		f.t.Errorf("the window has a %s", name)
	}
}

func (f *fixture) draftTexts() (texts []string) {
	f.t.Helper()
	f.Update(nil, time.Second)
	drafts, err := f.options.Store.Drafts()
	if err != nil {
		f.t.Fatal(err)
	}
	for _, draft := range drafts {
		texts = append(texts, draft.Text)
	}
	slices.Sort(texts)
	return texts
}

func TestPasteAndRun(t *testing.T) {
	f := openWindow(t)
	f.pasteOver("console.log('first'); setImmediate(() => console.log('later'))")
	f.expect("console pane", "first", "!later")
	f.lacks("lesson")
	f.lacks("page pane")
	f.click("offer")
	f.settle()
	f.expect("console pane", "later")
	f.lacks("offer")

	f.clipboard.Text = "<button>hi</button><script>console.log(document.body.firstChild.nodeName)</script>"
	f.press("Ctrl+V")
	f.settle()
	f.expect("console pane", "BUTTON")
	f.find("page")
}

func TestAnEditedExampleIsWhatItsTextSays(t *testing.T) {
	f := openWindow(t)
	f.find("lesson")
	f.write("i")
	f.press("Ctrl+A")
	f.write("console.log(typeof process)")
	f.lacks("lesson")
	f.click("node")
	f.settle()
	f.expect("console pane", "object")
	f.click("revert")
	f.expect("lesson", "Click the inner box", "!The stack empties")
	f.click("answer")
	f.expect("lesson", "The stack empties")
}

func TestNewAndPastingLoseNothing(t *testing.T) {
	f := openWindow(t)
	f.press("Ctrl+N")
	f.write("one()")
	f.press("Ctrl+N")
	f.write("two()")
	f.pasteOver("three()")
	file := write(t, "a.html", "<p>mine</p>")
	f.Update([]ui.Event{{Kind: ui.FileDrop, Text: file}}, 0)
	f.write("ix")
	f.pasteOver("console.log('four')")
	f.expect("console pane", "four")
	f.press("Ctrl+S")
	f.expect("dialog", "a.js")
	if saved, _ := os.ReadFile(file); string(saved) != "<p>mine</p>" {
		t.Errorf("the page's file now holds %q", saved)
	}
	if got, want := f.draftTexts(), []string{"console.log('four')", "one()", "three()", "two()", "x<p>mine</p>"}; !slices.Equal(got, want) {
		t.Errorf("the drafts are %q, want %q", got, want)
	}

	next := start(t, program.Config{}, f.options.Store.Dir)
	next.expect("lesson", "Click the inner box")
	next.click("drafts")
	next.expect("dialog", "one()", "two()", "three()", "a.html")
}

// The release that had version 1 wrote testdata/version1. Never change those files.
func TestWhatVersion1StoredOpensWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	drafts, err := store.Store{Dir: dir}.Drafts()
	if err != nil || len(drafts) != 4 {
		t.Fatalf("the drafts are %q, %v", drafts, err)
	}
	f := start(t, program.Config{}, dir)
	splits := map[string]float64{"left": 0.4, "right": 0.45, "console": 0.5, "page": 0.55, "timeline": 0.7}
	if f.settle(); f.ui.Theme != ui.Dark() || f.Window().Zoom != 1.2 || !maps.Equal(f.settings.Splits, splits) {
		t.Errorf("the settings are %+v", f.settings)
	}
	f.expect("source pane", "from last time")
	f.expect("console pane", "pasted")
	for _, draft := range drafts {
		if draft.Of != f.doc.ID() {
			f.click("drafts")
			f.click("draft " + draft.Of)
		}
		if f.settle(); f.doc.Buffer.Text() != draft.Text || len(f.player.State().Console) != 1 || f.player.State().Console[0].Kind != trace.Console {
			t.Errorf("the draft of %s opens as %q, and prints %v", draft.Of, f.doc.Buffer.Text(), f.player.State().Console)
		}
	}
	if kept := f.draftTexts(); len(kept) != len(drafts) {
		t.Errorf("only %q are left", kept)
	}
}

// guess puts the lines in an order, and checks it.
func (f *fixture) guess(lines ...string) {
	f.t.Helper()
	f.click("predict")
	quiz := f.dialog.(*dialog.Quiz)
	f.until(func() bool { return quiz.Model != nil })
	left := slices.Clone(quiz.Model.Lines)
	for _, line := range lines {
		i := slices.Index(left, line)
		f.click(fmt.Sprint("unplaced ", i))
		left[i] = ""
	}
	f.click("check")
	f.until(func() bool { return quiz.Model.Verdict != nil })
	f.settle()
}

func TestPredictAndGetItWrong(t *testing.T) {
	f := openWindow(t)
	example, _ := gallery.Find("await")
	f.openExample(example)
	f.settle()
	f.Update(nil, time.Second)
	if f.expect("lesson", "What runs between", "!comes back"); f.stdout.Len() > 0 || len(f.player.State().Console) > 0 {
		t.Errorf("the example started by itself, and printed %q", &f.stdout)
	}
	f.guess("cook: start", "boil", "script end", "another promise", "cook: after await")
	f.expect("dialog", `Output line 4 is "cook: after await"`)
	f.click("check")
	f.expect("lesson", "comes back", "in one queue")
	f.expect("console pane", "script end", "!after await")
	f.find("stage microtasks")
}

func TestPredictWhatAClickPrints(t *testing.T) {
	f := openWindow(t)
	f.guess("click inner", "click outer", "promise inner", "mutate", "promise outer", "mutate", "timeout inner", "timeout outer")
	f.click("check")
	f.expect("console pane", "click inner", "!promise inner")
	f.find("stage microtasks")
}

func TestPlayAnotherOrder(t *testing.T) {
	f := openWindow(t)
	f.pasteOver("// Question: Which is first?\nsetTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('frame'))")
	f.expect("lesson", "Which is first?")
	f.until(func() bool { return len(f.player.History().Races().Outcomes) == 2 })
	f.stepTo(func() bool { return f.model().Sentence().Race != "" })
	f.expect("sentence", "setTimeout", "Another order is possible")
	f.click("orders")
	f.click("play order 1")
	f.settle()
	f.expect("console pane", "frame :2 timer")

	f.guess("frame", "timer")
	f.click("check")
	f.settle()
	f.expect("lesson", "this is a race")
	f.expect("console pane", "frame :2 timer")
}

func TestAProjectorShowsFifteenLinesAndFiveTimers(t *testing.T) {
	for _, delay := range []int{0, 1000} {
		f := start(t, program.Config{}, t.TempDir())
		zoom := ui.Window{Zoom: 1.5}.Scale(1280, 720)
		f.bounds = ui.Rect{W: 1280 / zoom, H: 720 / zoom}
		source := "// Question: In what order do the five timers print, and how long does each of them wait for its turn to come?\n" + strings.Repeat("f();\n", 30)
		for i := range 5 {
			source += fmt.Sprintf("setTimeout(function t%d() {}, %d);\n", i, delay)
		}
		f.pasteOver(source + "f();\nfunction f() {}")
		f.stepTo(f.atLine(37))
		if f.checkText(); zoom != 1.5 {
			t.Errorf("the zoom is held down to %v", zoom)
		}
		for line := 23; line <= 37; line++ {
			f.find(fmt.Sprint("line ", line))
		}
		f.expect("loop pane", ":32", ":33", ":34", ":35", ":36", "!more")
	}
}

func TestAnyPaneCanBeClosed(t *testing.T) {
	f := openWindow(t)
	f.settle()
	for _, place := range f.model().Places() {
		f.click("close " + string(place.ID))
		f.lacks(string(place.ID) + " pane")
	}
	f.click("panes")
	f.click("show loop")
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	next := start(t, program.Config{}, f.options.Store.Dir)
	if loop := next.find("loop pane"); loop.W < next.bounds.W-3*gap {
		t.Errorf("the only pane has %v", loop)
	}
}

func TestGapsAreListed(t *testing.T) {
	f := openSource(t, "a.html", `<script src="gone.js"></script><script type="text/babel">f()</script>`)
	f.until(func() bool { return len(f.player.History().Gaps()) == 2 })
	f.maximized = "details"
	f.click("gaps tab")
	f.expect("details pane", "Gaps 2", "gone.js", "ignored-script")
}

func TestExportAReport(t *testing.T) {
	f := openSource(t, "a.html", `<body style="height: 100vh" onclick="console.log(6 * 7)">`)
	f.click("page")
	f.settle()
	f.click("export")
	f.write("a")
	f.press("Enter", "Enter")
	f.expect("dialog", "a.html")
	f.press("Escape", "Ctrl+E", "Enter")
	f.until(func() bool { return len(f.errands) == 0 })
	dir := filepath.Dir(f.doc.Path)
	if report, err := os.ReadFile(filepath.Join(dir, "a-report.html")); !strings.Contains(string(report), "<pre>42\n") || strings.Contains(string(report), dir) {
		t.Errorf("the report is %.200q, %v", report, err)
	}
	if page, _ := os.ReadFile(f.doc.Path); !strings.HasPrefix(string(page), "<body") {
		t.Error("the report replaced the page")
	}
}
