// Package store keeps what the window remembers between runs: settings, and drafts of unsaved edits.
//
// Each is a JSON file with a "version". Later releases may add fields, and will keep reading version 1.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/natefinch/atomic"

	"github.com/frameloop/frameloop/internal/view/words"
)

const version = 1

// Store is the folder that the files are in. It is made when it is first written to.
type Store struct{ Dir string }

// Default returns the user's store: $FRAMELOOP_CONFIG_DIR, or "frameloop" in the system's folder for settings.
func Default() Store {
	if dir := os.Getenv("FRAMELOOP_CONFIG_DIR"); dir != "" {
		return Store{dir}
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		dir = os.TempDir() // an account with no home still gets its drafts back after a crash
	}
	return Store{filepath.Join(dir, "frameloop")}
}

// Settings is how the user has arranged the window. A zero field means the default.
type Settings struct {
	// Theme is "light" or "dark". The default follows the system.
	Theme string  `json:"theme,omitempty"`
	Zoom  float64 `json:"zoom,omitempty"`
	// Language is "en" or "zh". The default follows the system.
	Language string `json:"language,omitempty"`
	// Splits places each named divider, as a share of the area that it divides.
	Splits map[string]float64 `json:"splits,omitempty"`
	// Panes says whether each named pane is open. One that is not named is open if the program needs it.
	Panes map[string]bool `json:"panes,omitempty"`
}

// Draft is text that was edited and not saved.
type Draft struct {
	// Of is the absolute path of the file, "example:NAME", "stdin:HASH" or "untitled:ID".
	Of   string `json:"of"`
	Text string `json:"text"`
}

type header struct {
	Version int `json:"version"`
}

// Settings reads the settings. They are zero if there are none, or on an error.
func (s Store) Settings() (Settings, error) {
	var settings Settings
	if err := read(s.settingsPath(), &settings); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	return settings, nil
}

// SaveSettings writes the settings.
func (s Store) SaveSettings(settings Settings) error {
	return write(s.settingsPath(), struct {
		header
		Settings
	}{header{version}, settings})
}

// Draft reads the draft of a file or an example. The error is fs.ErrNotExist if there is none.
func (s Store) Draft(of string) (Draft, error) {
	var draft Draft
	err := read(s.draftPath(of), &draft)
	return draft, err
}

// Drafts reads all the drafts, the latest first. The error tells of those that it could not.
func (s Store) Drafts() (drafts []Draft, err error) {
	dir := filepath.Join(s.Dir, "drafts")
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	written := map[string]time.Time{}
	for _, entry := range entries {
		info, statErr := entry.Info()
		if statErr != nil || filepath.Ext(entry.Name()) != ".json" { // another window is writing or dropping it
			continue
		}
		var draft Draft
		if readErr := read(filepath.Join(dir, entry.Name()), &draft); readErr != nil {
			err = errors.Join(err, readErr)
			continue
		}
		drafts, written[draft.Of] = append(drafts, draft), info.ModTime()
	}
	slices.SortStableFunc(drafts, func(a, b Draft) int { return written[b.Of].Compare(written[a.Of]) })
	return drafts, err
}

// SaveDraft writes a draft, in place of any earlier one of the same file.
func (s Store) SaveDraft(draft Draft) error {
	return write(s.draftPath(draft.Of), struct {
		header
		Draft
	}{header{version}, draft})
}

// DropDraft deletes a draft, if there is one.
func (s Store) DropDraft(of string) error {
	path := s.draftPath(of)
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	return replace(path, func() error { return os.Remove(path) })
}

func (s Store) settingsPath() string { return filepath.Join(s.Dir, "settings.json") }

func (s Store) draftPath(of string) string {
	sum := sha256.Sum256([]byte(of))
	return filepath.Join(s.Dir, "drafts", hex.EncodeToString(sum[:8])+".json")
}

func read[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var h header
	if err := errors.Join(json.Unmarshal(data, &h), json.Unmarshal(data, into)); err != nil {
		return words.Say("window.error.damaged").Text("path", path).Phrase("cause", words.Of(err)).Err()
	}
	if h.Version != version {
		return words.Say("window.error.version").Text("path", path).Int("found", h.Version).Int("known", version).Err()
	}
	return nil
}

func write[T any](path string, content T) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(content), os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	return replace(path, func() error { return atomic.WriteFile(path, &data) })
}

// replace does away with a file by calling change, but refuses if the file is there and cannot be
// read: it may hold someone's work, or belong to a later release.
func replace(path string, change func() error) error {
	if err := read(path, &header{}); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return change()
}
