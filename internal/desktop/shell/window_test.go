package shell_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func write(t *testing.T, name, source string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 can be taken away from a process")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{write(t, "a.js", "console.log(1)"): "frameloop run", "missing.js": "missing.js", "rnu": `"frameloop run"`} {
		cmd := exec.Command(self, file)
		cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "FRAMELOOP_CONFIG_DIR="+t.TempDir())
		out, err := cmd.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || len(out) > 0 || !strings.Contains(string(exit.Stderr), want) {
			t.Errorf("%s: %v, with the output %q; want status 2 and a message with %q", file, err, out, want)
		}
	}
}

func TestWindowTakesARealClick(t *testing.T) {
	const name = "../../../testdata/cases/classics/bubbling-real-click"
	d := open(t, name+".html")
	var recording struct {
		Chromium struct{ Orders []struct{ Lines []string } }
	}
	data, err := os.ReadFile(name + ".json")
	d.must(errors.Join(err, json.Unmarshal(data, &recording)))

	d.awaitTitle("(idle)")
	d.click("page", 358.0/800, 200.0/600) // the middle of the inner box
	d.awaitOutput(strings.Join(recording.Chromium.Orders[0].Lines, "\n") + "\n")
}

// Where the cursor is shows in what a click prints, since a click in the past counts from there.
func TestWindowStepsAndScrubs(t *testing.T) {
	d := open(t, write(t, "count.js", `let clicks = 0;
		addEventListener('click', () => console.log('click', ++clicks));`))
	printed := ""
	clickPrints := func(line string) {
		t.Helper()
		d.click("page", 0.5, 0.5)
		printed += line + "\n"
		d.awaitOutput(printed)
	}
	d.awaitTitle("(idle)")
	d.do("type", "]]]") // real time
	for _, line := range []string{"click 1", "click 2", "click 3"} {
		clickPrints(line)
		d.awaitTitle("(idle)")
	}

	end := d.moves(d.key("End"))
	back := d.moves(d.key("Left"))
	further := d.moves(func() { d.click("back", 0.5, 0.5) })
	if forward := d.moves(d.key("Right")); back >= end || further >= back || forward != back {
		t.Fatalf("from step %d, back went to %d and %d, and forward to %d", end, back, further, forward)
	}

	fromX, y := d.point("overview", 0.999, 0.5)
	toX, _ := d.point("overview", 0.001, 0.5)
	pressed := d.moves(func() { d.do("mousemove", fromX, y, "mousedown", "1") })
	if dragged := d.moves(func() { d.do("mousemove", toX, y) }); pressed != end || dragged >= further {
		t.Fatalf("the scrubber went to step %d of %d, and then to %d", pressed, end, dragged)
	}
	d.do("mouseup", "1")
	d.moves(d.key("Right"))
	clickPrints("click 1")
}

func TestWindowEditsRerunsAndKeepsADraft(t *testing.T) {
	file := write(t, "edit.js", "console.log('one')\n")
	d := open(t, file)
	d.awaitOutput("one\n")
	d.click("editor", 0.5, 0.5)
	d.awaitTitle("editing")
	d.do("type", "console.log('Two')")
	d.awaitDraft("'Two')")
	d.do("key", "ctrl+Return")
	d.awaitOutput("one\none\nTwo\n")

	d.must(d.frameloop.Process.Kill())
	_ = d.frameloop.Wait() // it was killed
	d.launch(file)
	d.awaitOutput("one\nTwo\n")
	d.awaitTitle("*edit.js")
}

func TestWindowKeepsTypingBetweenCaretMoves(t *testing.T) {
	d := open(t, write(t, "keys.js", ""))
	d.awaitTitle("(idle)")
	d.do("key", "i")
	d.awaitTitle("editing")
	d.do("type", "--delay", "0", "ad")
	d.awaitDraft(`"ad"`)
	d.do("key", "Left", "sleep", "0.5", "key", "--delay", "0", "b", "c", "Return")
	d.awaitDraft(`"abc\nd"`)
}

func (d *realWindow) awaitDraft(text string) {
	d.t.Helper()
	d.await("a draft with "+text, func() bool {
		drafts, _ := filepath.Glob(filepath.Join(d.dir, "drafts", "*.json"))
		return len(drafts) == 1 && strings.Contains(d.read(filepath.Join("drafts", filepath.Base(drafts[0]))), text)
	})
}

func TestWindowStopsARunaway(t *testing.T) {
	d := open(t, write(t, "loop.js", "console.log('looping');\nwhile (true) {}"), "--max-statements", "1000000000000", "--max-busy", "1h")
	d.awaitOutput("looping\n")
	d.click("stop", 0.5, 0.5)
	d.awaitTitle("(stopped)")
	if stderr := d.read("stderr"); !strings.Contains(stderr, "Stop button") {
		t.Errorf("standard error has %q", stderr)
	}
	d.do("key", "r")
	d.awaitOutput("looping\nlooping\n")
}
