package desktop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

func TestTheLanguageIsSwitchedAndRemembered(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.json"), []byte(`{"version": 1, "theme": "dark"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	f := start(t, program.Config{}, dir)
	f.settle()
	f.expect("loop pane", "Call stack")
	f.click("language")
	f.expect("loop pane", "调用栈", "!Call stack")
	f.saveSettings()

	for own, want := range map[bool]words.Language{false: words.Chinese, true: words.English} {
		a, err := New(Options{Store: store.Store{Dir: dir}, Language: words.English, OwnLanguage: own})
		if err != nil {
			t.Fatal(err)
		}
		if a.player.Close(); a.ui.Language != want || !a.dark() {
			t.Errorf("with --lang given (%v), it opens in %q, with the settings %+v", own, a.ui.Language, a.settings)
		}
	}
}

func TestASwitchTranslatesCommentsButNoEdits(t *testing.T) {
	t.Parallel()
	f := openLesson(t, "node-phases")
	f.settle()
	f.write("l")
	if text := f.doc.Buffer.Text(); !strings.Contains(text, "请用") || f.doc.Edited() || f.stale() {
		t.Fatalf("edited: %v, stale: %v, with the text %q", f.doc.Edited(), f.stale(), text)
	}
	edited := f.doc.Buffer.Text() + "mine()"
	f.doc.Buffer.SetText(edited)
	if f.write("l"); f.doc.Buffer.Text() != edited || !f.stale() {
		t.Errorf("the edited text became %q", f.doc.Buffer.Text())
	}
}
