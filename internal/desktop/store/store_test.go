package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// These are the bytes of version 1, which every later release has to read.
const (
	settingsV1 = "{\n  \"version\": 1,\n  \"theme\": \"dark\",\n  \"zoom\": 1.25,\n  \"splits\": {\n    \"left\": 0.4\n  }\n}\n"
	draftV1    = "{\n  \"version\": 1,\n  \"of\": \"example:await\",\n  \"text\": \"<p>你好</p>\\n\"\n}\n"
)

func TestFormat(t *testing.T) {
	s := Store{filepath.Join(t.TempDir(), "new")}
	settings := Settings{Theme: "dark", Zoom: 1.25, Splits: map[string]float64{"left": 0.4}}
	draft := Draft{Of: "example:await", Text: "<p>你好</p>\n"}
	if err := errors.Join(s.SaveSettings(settings), s.SaveDraft(draft)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"settings.json": settingsV1, "drafts/305ea0d6cd858f03.json": draftV1} {
		if got, err := os.ReadFile(filepath.Join(s.Dir, name)); string(got) != want {
			t.Errorf("%s = %q, %v; want %q", name, got, err, want)
		}
	}
	if got, err := s.Settings(); err != nil || !cmp.Equal(got, settings) {
		t.Errorf("Settings() = %+v, %v", got, err)
	}
	if got, err := s.Draft(draft.Of); err != nil || got != draft {
		t.Errorf("Draft() = %+v, %v", got, err)
	}
	if err := s.DropDraft(draft.Of); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Draft(draft.Of); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after DropDraft, Draft() fails with %v", err)
	}
}

func TestUnreadableFilesAreLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{`{"version": 2}`: "has version 2", `{"vers`: "is damaged"} {
		s := Store{t.TempDir()}
		if err := os.WriteFile(s.settingsPath(), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, readErr := s.Settings()
		for _, err := range []error{readErr, s.SaveSettings(Settings{Zoom: 2})} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("with %s, the error is %v; want it to say %q", content, err, cause)
			}
		}
		if got, _ := os.ReadFile(s.settingsPath()); string(got) != content {
			t.Errorf("%s was replaced by %s", content, got)
		}
	}
}
