package desktop

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/desktop/pane"
	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/desktop/uitest"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

var screenshot = flag.String("screenshot", "", "write the README's picture of the window to this `file`")

// pixels draws the window for real, with the timeline at rest.
func (f *fixture) pixels(scale float64) *image.RGBA {
	f.Update(nil, time.Second)
	f.Update(nil, time.Second)
	f.Draw(&f.screen, f.screen.Begin(int(f.bounds.W*scale), int(f.bounds.H*scale), scale))
	pixels, _ := f.screen.End()
	return pixels
}

func TestAStepLooksTheSameHoweverItIsReached(t *testing.T) {
	for _, name := range []string{"bubbling", "await", "layout-thrashing", "node-phases"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := openLesson(t, name)
			f.settle()
			// Where the lists are scrolled to is the user's business, so the window is too tall to need it.
			f.bounds.H = 2400
			look := func() string {
				f.timeline = pane.Timeline{}
				return f.draw().In(f.bounds)
			}
			var steps []history.Cursor
			var forwards []string
			for f.press("Home"); !f.player.Finished(); f.settle() {
				steps, forwards = append(steps, f.player.State().Cursor), append(forwards, look())
				f.press("ArrowRight")
			}
			for i := range slices.Backward(steps) {
				if f.press("ArrowLeft"); look() != forwards[i] {
					t.Fatalf("step %d, going backwards:\n%s\nand forwards:\n%s", i, look(), forwards[i])
				}
			}
			rapid.Check(t, func(t *rapid.T) {
				i := rapid.IntRange(0, len(steps)-1).Draw(t, "step")
				if f.player.Seek(steps[i]); look() != forwards[i] {
					t.Fatalf("after a jump:\n%s\nand forwards:\n%s", look(), forwards[i])
				}
			})
		})
	}
}

func TestThePageGoesBackWithTheCursor(t *testing.T) {
	t.Parallel()
	f := openLesson(t, "one-paint")
	f.settle()
	box := func() [3]uint8 {
		at := f.find("page").Center()
		c := f.pixels(1).RGBAAt(int(at.X), int(at.Y))
		return [3]uint8{c.R, c.G, c.B}
	}
	green, silver := [3]uint8{0, 128, 0}, [3]uint8{192, 192, 192}
	after := box()
	f.player.Seek(f.player.State().Console[0].Cursor)
	if before := box(); before != silver || after != green {
		t.Errorf("the box is %v before the frame, and %v after", before, after)
	}
	f.expect("details pane", "not painted")
}

// checkText fails if any text lies over other text, or is cut by the side of its pane.
func (f *fixture) checkText() {
	f.t.Helper()
	texts := f.draw().Texts
	for i, a := range texts {
		if a.Visible.W < a.Box.W-1 && strings.TrimSpace(a.Text) == a.Text {
			f.t.Fatalf("in %v at step %d, %q is cut off", f.bounds, f.player.State().Cursor, a.Text)
		}
		for _, b := range texts[:i] {
			if both := a.Visible.Intersect(b.Visible); both.W > 1 && both.H > 1 {
				f.t.Fatalf("in %v at step %d, %q lies over %q", f.bounds, f.player.State().Cursor, a.Text, b.Text)
			}
		}
	}
}

func TestNoTextOverlapsOrIsCutOffInTheGallery(t *testing.T) {
	for _, e := range gallery.All() {
		if testing.Short() && e.Name() != gallery.Default {
			continue
		}
		t.Run(e.Name(), func(t *testing.T) {
			t.Parallel()
			f := openLesson(t, e.Name())
			f.config.Limits = limit.Limits{Statements: 50_000}
			f.run()
			f.until(func() bool { return f.player.Finished() || f.player.Time() > 300*time.Millisecond })
			h := f.player.History()
			for i := range 9 {
				f.player.Seek(h.Last() * history.Cursor(i) / 8)
				f.Update(nil, time.Second)
				if job := h.JobAt(f.player.State().Cursor); job != nil {
					f.selected = job.ID
				}
				tabs := f.model().Details()
				f.tab = tabs[i%len(tabs)].ID
				for _, l := range words.Languages() {
					f.setLanguage(l)
					for _, f.bounds = range []ui.Rect{{W: ui.MinWidth, H: ui.MinHeight}, {W: 1920, H: 1080}, {W: 1280, H: 720}} {
						f.checkText()
					}
					f.expect("sentence", f.model().Sentence().Text)
				}
			}
		})
	}
}

func TestNoEnglishOutlivesASwitchOfLanguage(t *testing.T) {
	f := openSource(t, "a.js", "")
	word, names := regexp.MustCompile(`[A-Za-z]{3,}`), regexp.MustCompile(`^(Node( 10)?|html|head|body|Space|Home|End|Esc|(Ctrl|Cmd)\+.*)$`)
	for _, open := range []func(){f.escape, f.nextTab, f.nextTab, f.listKeys, f.saveAs, func() { f.escape(); f.setHost(program.Node); f.settle() }} {
		open()
		f.setLanguage(words.English)
		english := f.draw().Texts
		f.setLanguage("eo") // which has no catalogue, so it shows IDs
		for _, text := range f.draw().Texts {
			same := slices.ContainsFunc(english, func(e uitest.Text) bool { return e.Text == text.Text })
			if same && word.MatchString(text.Text) && !names.MatchString(text.Text) && !strings.Contains(text.Text, filepath.Dir(f.doc.Path)) {
				t.Errorf("%q is not from the catalogue", text.Text)
			}
		}
	}
}

// TestScreenshot makes docs/window.png: go test ./internal/desktop -run Screenshot -screenshot ../../docs/window.png
func TestScreenshot(t *testing.T) {
	t.Parallel()
	f := openLesson(t, gallery.Default)
	f.settle()
	f.bounds = ui.Rect{W: 1360, H: 800}
	f.press("Home")
	f.write("[[[")
	f.stepTo(func() bool { return len(f.player.State().Console) == 4 })
	f.stepTo(func() bool { return f.player.State().Queue(0, trace.Microtasks).Len == 2 })
	f.checkText()
	f.expect("loop pane", "Microtasks 2", "Task queues")
	var picture bytes.Buffer
	if err := png.Encode(&picture, f.pixels(1.5)); err != nil {
		t.Fatal(err)
	}
	if *screenshot != "" {
		if err := os.WriteFile(*screenshot, picture.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
