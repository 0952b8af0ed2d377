package desktop

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/desktop/player"
	"github.com/frameloop/frameloop/internal/desktop/screen"
	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session/pipe"
	"github.com/frameloop/frameloop/internal/view/gallery"
)

func TestMain(m *testing.M) {
	pipe.ServeIfAsked()
	m.Run()
}

const frame = time.Second / 60

// fixture is a window with no display, and a user at it.
type fixture struct {
	*App
	t              testing.TB
	bounds         ui.Rect
	screen         screen.Screen
	clipboard      uitest.Clipboard
	stdout, stderr bytes.Buffer
}

func start(t testing.TB, config program.Config, dir string) *fixture {
	t.Helper()
	f := &fixture{t: t, bounds: ui.Rect{W: 1280, H: 720}}
	var err error
	f.App, err = New(Options{Config: config, Store: store.Store{Dir: dir}, Clipboard: &f.clipboard, Stdout: &f.stdout, Stderr: &f.stderr})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.player.Close() })
	f.player.Speed = player.RealTime
	return f
}

// openSource opens a new file, and plays it to its end.
func openSource(t *testing.T, name, source string) *fixture {
	t.Helper()
	t.Parallel()
	f := start(t, program.Config{File: write(t, name, source)}, t.TempDir())
	f.settle()
	return f
}

// openLesson opens an example, with the input that its lesson asks for.
func openLesson(t testing.TB, name string) *fixture {
	t.Helper()
	e, ok := gallery.Find(name)
	if !ok {
		t.Fatalf("there is no example %s", name)
	}
	f := start(t, program.Config{}, t.TempDir())
	f.openExample(e)
	f.config.Actions = e.Do
	f.run()
	return f
}

func write(t testing.TB, name, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (f *fixture) until(done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); {
		if time.Now().After(deadline) {
			f.t.Fatalf("stuck, showing: %s", f.draw().In(f.bounds))
		}
		if !f.Update(nil, frame) {
			time.Sleep(200 * time.Microsecond)
		}
	}
}

// settle waits until the cursor is at rest.
func (f *fixture) settle() {
	f.t.Helper()
	f.until(func() bool { return !f.player.Busy() && (!f.player.Playing() || f.player.Finished()) })
}

func (f *fixture) draw() *uitest.Canvas {
	canvas := &uitest.Canvas{Measure: f.screen.Width}
	f.Draw(canvas, f.bounds)
	return canvas
}

func (f *fixture) find(name string) ui.Rect {
	f.t.Helper()
	canvas := f.draw()
	r, ok := f.Find(name)
	if !ok {
		f.t.Fatalf("there is no %q in a window that shows: %s", name, canvas.In(f.bounds))
	}
	return r
}

// expect checks that a part of the window shows each text, or does not show one that starts with "!".
func (f *fixture) expect(region string, texts ...string) {
	f.t.Helper()
	shown := f.draw().In(f.find(region))
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(shown, wanted) == absent {
			f.t.Errorf("expected %q of the %s, which shows: %s", text, region, shown)
		}
	}
}

func (f *fixture) click(name string) {
	f.t.Helper()
	f.Update(uitest.Click(f.find(name).Center()), 0)
}

func (f *fixture) press(chords ...string) {
	for _, chord := range chords {
		e := uitest.Key(chord)
		f.Update([]ui.Event{e, {Kind: ui.KeyUp, Key: e.Key}}, 0)
	}
}

func (f *fixture) write(text string) {
	for _, r := range text {
		f.Update([]ui.Event{{Kind: ui.TextInput, Text: string(r)}}, 0)
	}
}

// stepTo steps forward until reached is satisfied.
func (f *fixture) stepTo(reached func() bool) {
	f.t.Helper()
	for !reached() {
		if f.player.Finished() {
			f.t.Fatal("the run ended first")
		}
		f.press("F10")
		f.settle()
	}
}

func (f *fixture) atLine(line int32) func() bool {
	return func() bool { return f.player.State().Main().Pos().Line == line }
}
