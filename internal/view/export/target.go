package export

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A Target is where an export goes. It replaces only a file of its own kind that the run did not read.
type Target struct {
	Path string
	kind Kind
	read atomic.Bool
}

// NewTarget refuses a path if it is plain before the run that it must not be written. The inputs are
// the files that the command names. From now on, the target notices if this process reads its file.
func NewTarget(path string, kind Kind, inputs []string) (*Target, error) {
	t := &Target{Path: path, kind: kind}
	if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
		t.MarkRead()
	}
	if err := t.check(); err != nil {
		return nil, err
	}
	files.Watch(path, t.MarkRead)
	return t, nil
}

// MarkRead says that the run has read the file.
func (t *Target) MarkRead() { t.read.Store(true) }

// Is reports whether two targets are one file, which need not exist yet.
func (t *Target) Is(other *Target) bool {
	dir, name := filepath.Split(t.Path)
	otherDir, otherName := filepath.Split(other.Path)
	return sameFile(t.Path, other.Path) || name == otherName && sameFile(dir+".", otherDir+".")
}

// Write writes the export. It looks at the file again first, since a run may be long.
func (t *Target) Write(encode func(io.Writer) error) error {
	if err := t.check(); err != nil {
		return err
	}
	return WriteFile(t.Path, encode)
}

func (t *Target) check() error {
	info, err := os.Stat(t.Path)
	switch {
	case err != nil:
		if dir, err := os.Stat(filepath.Dir(t.Path)); err != nil || !dir.IsDir() {
			return words.Say("export.no-folder").Text("file", t.Path).Text("folder", filepath.Dir(t.Path)).Err()
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return unwritable(t.Path, err)
	case info.IsDir():
		return words.Say("export.is-folder").Text("file", t.Path).Err()
	case !info.Mode().IsRegular():
		return nil // a pipe or a terminal has nothing to lose
	case t.read.Load():
		return words.Say("export.is-input").Text("file", t.Path).Err()
	}
	head, err := readHead(t.Path)
	if err != nil {
		return unwritable(t.Path, err)
	}
	if len(head) > 0 && !t.kind.begins(head) {
		return words.Say("export.other-kind").Text("file", t.Path).Phrase("kind", t.kind.noun).Err()
	}
	return nil
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(file, headBytes))
	return head, errors.Join(err, file.Close())
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
