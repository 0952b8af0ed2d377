package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

const eightLines = "click inner\npromise inner\nmutate\nclick outer\npromise outer\nmutate\ntimeout inner\ntimeout outer\n"

func TestAClickOnTheDefaultExample(t *testing.T) {
	t.Parallel()
	f := start(t, program.Config{}, t.TempDir())
	f.settle()
	f.click("page")
	if f.settle(); f.stdout.String() != eightLines {
		t.Fatalf("printed %q", &f.stdout)
	}

	// The click must not have taken the keys away from the player.
	f.press("Home")
	f.stepTo(f.atLine(15))
	f.press("ArrowRight", "ArrowRight")
	f.expect("console pane", "click inner", "!promise inner")
	f.expect("loop pane", "onClick", "then", "observer", "setTimeout")
	f.expect("details pane", "div.outer", "data-clicks=", "not painted", "div.inner")
	f.expect("page pane", "click · ")
	f.find("stage task")

	f.click(fmt.Sprint("job ", f.player.State().Queue(0, trace.Microtasks).First(1)[0].ID))
	f.expect("details pane", "then", "onClick")
	f.stepTo(func() bool { return len(f.player.State().Console) == 2 })
	f.find("stage microtasks")

	f.press("End")
	f.click("copy command")
	if got := f.clipboard.Text; !strings.HasPrefix(got, "frameloop examples bubbling | frameloop run - --viewport 400x240 ") || !strings.Contains(got, "--do 'click ") {
		t.Errorf("copied %q", got)
	}
}

func TestTimersCountDownBeforeTheyQueue(t *testing.T) {
	f := openSource(t, "a.js", "setTimeout(function late() {}, 1000)")
	f.player.SeekTime(600 * time.Millisecond)
	f.expect("loop pane", "Waiting 1", "400", "timers empty")
	f.press("ArrowRight")
	f.settle()
	f.expect("loop pane", "Task queues (macrotasks) 1", "!Waiting 1")
}

func TestScrubbing(t *testing.T) {
	f := openSource(t, "a.js", "for (const t of [100, 200, 300]) setTimeout(() => console.log('at', t), t)")
	bar := f.find("overview")
	f.Update([]ui.Event{{Kind: ui.MouseDown, At: ui.Point{X: bar.X + 1, Y: bar.Center().Y}}, {Kind: ui.MouseMove, At: bar.Center()}, {Kind: ui.MouseUp}}, frame)
	f.expect("console pane", "at 100", "!at 200")
	if got := strings.Count(f.stdout.String(), "\n"); got != 3 {
		t.Errorf("the terminal has %d lines", got)
	}
}

func TestEditRunAndSave(t *testing.T) {
	f := openSource(t, "a.js", "console.log('one')\n")
	f.write("i")
	f.press("Ctrl+End")
	f.write("console.log('第二 r s t'); missing()")
	f.press("Ctrl+Enter")
	f.settle()
	f.expect("console pane", "one", "第二 r s t", "ReferenceError")
	f.expect("source pane", "(edited)", "missing is not defined")
	f.press("Ctrl+S")
	if saved, err := os.ReadFile(f.doc.Path); err != nil || !strings.HasSuffix(string(saved), "missing()") {
		t.Errorf("saved %q, %v", saved, err)
	}
	f.expect("source pane", "!(edited)")
}

func TestASyntaxErrorShowsAtItsLine(t *testing.T) {
	f := openSource(t, "a.html", "<p>\n<script>\nlet = = 1\n</script>")
	if note := marksIn(f.mainFile(), f.model().Source(), &f.ui.Theme).Error; note.Line != 3 || !strings.Contains(note.Text, "SyntaxError") {
		t.Errorf("the note is %+v", note)
	}
}

func TestEditsAreNeverLost(t *testing.T) {
	f := openSource(t, "a.js", "console.log('disk 1')")
	change := func(text string) {
		if err := os.WriteFile(f.doc.Path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		f.Update(nil, time.Second)
		f.settle()
	}
	change("console.log('disk two')")
	f.expect("console pane", "disk two")

	f.write("i/* mine */")
	change("console.log('disk three')")
	f.expect("source pane", "mine", "changed on disk")

	path := f.doc.Path
	f.press("Escape")
	f.write("e")
	f.click("example await")
	f.expect("source pane", "cook", "!mine")
	f.Update([]ui.Event{{Kind: ui.FileDrop, Text: path}}, 0)
	f.expect("source pane", "mine")

	// The first window is never closed, as in a crash.
	next := start(t, program.Config{File: path}, f.options.Store.Dir)
	next.expect("source pane", "mine", "from last time")
	next.click("revert")
	next.expect("source pane", "disk three", "!mine")
}

func TestOpenAndSaveAsDialogs(t *testing.T) {
	f := openSource(t, "a.js", "console.log('a')")
	other := filepath.Join(filepath.Dir(f.doc.Path), "乙.js")
	if err := os.WriteFile(other, []byte("console.log('b')"), 0o600); err != nil {
		t.Fatal(err)
	}
	f.press("Ctrl+O")
	f.write("nothing.js")
	f.press("Enter")
	f.expect("dialog", "nothing.js", "乙.js")
	f.click("file 乙.js")
	f.settle()
	f.expect("console pane", "b")

	f.press("Ctrl+Shift+S")
	f.write("a")
	f.press("Enter")
	f.expect("dialog", "a.js exists already")
	f.press("Enter")
	if saved, _ := os.ReadFile(f.doc.Path); f.doc.Name != "a.js" || string(saved) != "console.log('b')" {
		t.Errorf("%s holds %q", f.doc.Name, saved)
	}
}

func TestThePageTakesKeysAndTheWheel(t *testing.T) {
	f := openSource(t, "a.html", `<input style="width: 100%; height: 2000px"><script>
		for (const type of ['keydown', 'keyup', 'input', 'wheel', 'mouseover'])
			addEventListener(type, e => console.log(type, e.key ?? e.data ?? e.deltaY ?? ''), true);
	</script>`)
	f.click("page")
	f.write("r")
	f.Update([]ui.Event{{Kind: ui.KeyUp, Key: "R"}, {Kind: ui.TextInput, Text: "你好"}}, 0)
	f.press("ArrowLeft")
	f.Update([]ui.Event{{Kind: ui.Wheel, At: f.find("page").Center(), Scroll: ui.Point{Y: 1}}}, 0)
	f.settle()
	for _, line := range []string{"mouseover", "keydown r\ninput r\nkeyup r\n", "input 你好\n", "keydown ArrowLeft\nkeyup ArrowLeft\nwheel 100\n"} {
		if !strings.Contains(f.stdout.String(), line) {
			t.Errorf("%q is not among %q", line, &f.stdout)
		}
	}
}

func TestHostSwitch(t *testing.T) {
	t.Parallel()
	f := openLesson(t, "node-10")
	f.stepTo(func() bool { return len(f.player.State().Console) == 1 })
	f.find("phase timers")
	f.expect("page pane", "poll", "check", "setTimeout")
	f.expect("loop pane", "nextTick queue")
	f.click("node10")
	f.settle()
	if !strings.HasSuffix(f.stdout.String(), "timer a\ntimer b\npromise a\npromise b\n") {
		t.Errorf("printed %q", &f.stdout)
	}

	f = openLesson(t, "node-thread-pool")
	f.stepTo(f.atLine(10))
	f.expect("details pane", "Waiting for a thread 2", "!free")

	f = openLesson(t, "bubbling")
	f.click("node")
	f.expect("notice", "Node runs only scripts")
}

func TestFindings(t *testing.T) {
	t.Parallel()
	f := openLesson(t, "layout-thrashing")
	f.settle()
	f.click("findings tab")
	f.expect("details pane", "layout-thrashing", "line 10", "Read all the sizes first")
	f.click("finding 0")
	if f.player.Playing() || f.player.Finished() {
		t.Error("a click on a finding should go to it")
	}
}

func TestAScheduleIsReplayed(t *testing.T) {
	t.Parallel()
	config := program.Config{File: write(t, "race.js", "setTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('frame'))")}
	result, err := explore.Orders(config, explore.Options{}, nil)
	if err != nil || len(result.Orders) != 2 {
		t.Fatalf("explore found %+v, %v", result, err)
	}
	for _, order := range result.Orders {
		config.Schedule = order.Schedule
		f := start(t, config, t.TempDir())
		if f.settle(); f.stdout.String() != strings.Join(order.Lines, "\n")+"\n" {
			t.Errorf("schedule %s printed %q, want %q", order.Schedule, &f.stdout, order.Lines)
		}
	}
}

func TestSettingsAreKept(t *testing.T) {
	f := openSource(t, "a.html", "")
	divider := f.find("divider left").Center()
	f.Update([]ui.Event{{Kind: ui.MouseDown, At: divider}, {Kind: ui.MouseMove, At: ui.Point{X: 600}}, {Kind: ui.MouseUp}}, 0)
	f.press("Ctrl+Equal", "Ctrl+Equal")
	f.write("t")
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	next := start(t, program.Config{}, f.options.Store.Dir)
	if x := next.find("divider left").Center().X; x < 598 || x > 602 || next.Window().Zoom != 1.2 || next.ui.Theme != ui.Dark() {
		t.Errorf("the divider is at %v, with the settings %+v", x, next.settings)
	}
}

func TestAPausedWindowIsNotRedrawn(t *testing.T) {
	t.Parallel()
	f := openLesson(t, "animation")
	f.until(func() bool { return f.player.Time() > time.Second })
	f.press("Space")
	quiet := 0
	f.until(func() bool {
		if quiet++; f.Update(nil, frame) {
			quiet = 0
		}
		return quiet > 300
	})
}

func TestEveryKeyIsListedAndInTheManual(t *testing.T) {
	f := openSource(t, "a.js", "")
	manual, err := os.ReadFile("../../docs/window.md")
	if err != nil {
		t.Fatal(err)
	}
	f.Update([]ui.Event{uitest.Key("Shift+Slash"), {Kind: ui.TextInput, Text: "?"}}, 0)
	for _, c := range f.commands {
		f.expect("dialog", c.spellKeys().String()+" "+c.does.String())
		if row := "| " + strings.ReplaceAll(c.spellKeys().String(), "Cmd", "Ctrl") + " | " + c.does.String() + " |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/window.md lacks the row %s", row)
		}
	}
}
