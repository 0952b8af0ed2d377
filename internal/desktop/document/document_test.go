package document

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/desktop/store"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/words"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, content string) *Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "我的 page.html")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	d, err := Open(store.Store{Dir: t.TempDir()}, path, 0)
	must(t, err)
	return d
}

func TestSaveKeepsWhatTheFileMeans(t *testing.T) {
	for _, c := range []struct{ name, before, shown, after string }{
		{"plain", "a\n", "a\n", "中a\n"},
		{"CRLF", "a\r\nb\r\n", "a\nb\n", "中a\r\nb\r\n"},
		{"mark", "\uFEFFa", "a", "\uFEFF中a"},
		{"UTF-16", "\xff\xfea\x00", "a", "中a"},
		{"GBK", "<meta charset=gbk>\xce\xc4", "<meta charset=gbk>文", "\xd6\xd0<meta charset=gbk>\xce\xc4"},
		{"too narrow", "<meta charset=latin1>\xe9", "<meta charset=latin1>é", "\uFEFF中<meta charset=latin1>é"},
		{"replacement character", "\uFFFD", "\uFFFD", "中\uFFFD"},
	} {
		d := open(t, c.before)
		if d.Buffer.Text() != c.shown || d.Edited() {
			t.Errorf("%s: opened as %q", c.name, d.Buffer.Text())
		}
		d.Buffer.Insert("中")
		must(t, d.Save())
		if got, _ := os.ReadFile(d.Path); string(got) != c.after || d.Edited() {
			t.Errorf("%s: saved as %q, want %q", c.name, got, c.after)
		}
	}
}

func TestAFileThatWasNotReadWholeIsNotOverwritten(t *testing.T) {
	const undeclaredGBK = "a\n\xd6\xd0"
	d := open(t, undeclaredGBK)
	if err := d.Save(); err == nil || !strings.Contains(err.Error(), ":2 has bytes that are not UTF-8") {
		t.Errorf("saving gave %v", err)
	}
	if got, _ := os.ReadFile(d.Path); string(got) != undeclaredGBK {
		t.Errorf("the file is now %q", got)
	}
	must(t, d.SaveAs(d.Path+".copy.html"))
	must(t, d.Save())
}

func TestAChangeOnDiskReloadsUnlessThereAreEdits(t *testing.T) {
	d := open(t, "one")
	must(t, os.WriteFile(d.Path, []byte("two!"), 0o600))
	if reloaded, err := d.Refresh(); !reloaded || err != nil || d.Buffer.Text() != "two!" || d.Edited() {
		t.Fatalf("Refresh() = %v, %v, with the text %q", reloaded, err, d.Buffer.Text())
	}

	d.Buffer.Insert("mine ")
	must(t, os.WriteFile(d.Path, []byte("three"), 0o600))
	if err := d.Save(); !errors.Is(err, ErrChangedOnDisk) || !d.Conflict || d.Buffer.Text() != "mine two!" {
		t.Fatalf("Save() = %v, with the text %q", err, d.Buffer.Text())
	}
	if d.Revert(); d.Buffer.Text() != "three" {
		t.Errorf("Revert left %q", d.Buffer.Text())
	}
	if d.Buffer.Undo(); d.Buffer.Text() != "mine two!" {
		t.Errorf("undoing Revert left %q", d.Buffer.Text())
	}
}

func TestDraftsOutliveTheProcessUntilSaved(t *testing.T) {
	s := store.Store{Dir: t.TempDir()}
	example, _ := gallery.Find(gallery.Default)
	reopen := func() *Document {
		d := FromExample(s, example, words.English)
		must(t, d.Restore())
		return d
	}
	d := reopen()
	d.Buffer.Insert("草稿")
	must(t, d.KeepDraft())

	if d = reopen(); !d.Restored || d.Buffer.Text() != "草稿"+example.Source() {
		t.Fatalf("the draft came back as %.20q", d.Buffer.Text())
	}
	if d.SaveAs(filepath.Join(t.TempDir(), "missing", "a.html")) == nil || !reopen().Restored {
		t.Fatal("a save that cannot work has to fail, and keep the draft")
	}
	must(t, d.SaveAs(filepath.Join(t.TempDir(), "a.html")))
	if reopen().Restored {
		t.Error("the draft is still there after saving")
	}
}
