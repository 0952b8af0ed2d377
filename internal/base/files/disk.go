// Package files reads a program's files, from the one folder that it may read.
package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// A Disk is where the files that a user names come from.
type Disk struct {
	// FS holds them. Nil stands for this machine.
	FS fs.FS
	// MaxBytes bounds each file. A larger one gives a *limit.Error.
	MaxBytes int
}

// Read returns a file that the user named, which may be anywhere on the disk.
func (d Disk) Read(file string) ([]byte, error) {
	name := words.Verbatim(file)
	f, err := d.open(file)
	if err != nil && !errors.Is(err, fs.ErrPermission) && strings.ContainsAny(file, "*?") {
		return nil, unreadable(name, words.Say("files.no-match").Err()) // Windows would blame the name's syntax
	} else if err != nil {
		return nil, unreadable(name, err)
	}
	data, err := ReadAll(f, name, d.MaxBytes)
	return data, cmp.Or(err, f.Close())
}

func (d Disk) open(file string) (fs.File, error) {
	if d.FS == nil {
		return os.Open(file)
	}
	return d.FS.Open(nameOf(file))
}

// IsFolder reports whether a name that the user gave is a folder's.
func (d Disk) IsFolder(file string) bool {
	stat := os.Stat
	if d.FS != nil {
		stat = func(file string) (fs.FileInfo, error) { return fs.Stat(d.FS, nameOf(file)) }
	}
	info, err := stat(file)
	return file != "" && err == nil && info.IsDir()
}

// nameOf spells a path as an fs.FS wants it. The top of one is also its working folder.
func nameOf(file string) string { return path.Join(".", filepath.ToSlash(file)) }

// Root returns the root for a program's main file, and the file's slash-separated
// path within it. An empty dir means the file's own folder. The file need not exist.
func (d Disk) Root(dir, file string) (root *Root, name string, err error) {
	root = &Root{Dir: cmp.Or(dir, filepath.Dir(file)), maxBytes: d.MaxBytes}
	top, main := nameOf(root.Dir), nameOf(file)
	if d.FS != nil {
		root.FS, err = fs.Sub(d.FS, top)
	} else if top, err = filepath.Abs(root.Dir); err == nil {
		root.FS = folder(top)
		main, err = filepath.Abs(file)
	}
	if err != nil {
		return nil, "", unreadable(words.Verbatim(root.Dir), err)
	}
	if info, err := fs.Stat(root.FS, "."); dir != "" && (err != nil || !info.IsDir()) {
		return nil, "", words.Say("files.root-not-folder").Text("folder", dir).Err()
	}
	if name, err = filepath.Rel(top, main); err != nil || !filepath.IsLocal(name) {
		name = filepath.Base(file) // a main file from elsewhere is served from the top of the root
	}
	return root, filepath.ToSlash(name), nil
}

// Within returns a folder's slash-separated path within a root, and reports whether it is there.
func (d Disk) Within(root *Root, dir string) (name string, ok bool) {
	top, topErr := d.canonical(root.Dir)
	dir, dirErr := d.canonical(dir)
	name, err := filepath.Rel(top, dir)
	return filepath.ToSlash(name), cmp.Or(topErr, dirErr, err) == nil && filepath.IsLocal(name)
}

func (d Disk) canonical(dir string) (string, error) {
	if d.FS != nil {
		return nameOf(dir), nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// ReadFile returns a file of this machine.
func ReadFile(file string, maxBytes int) ([]byte, error) { return Disk{MaxBytes: maxBytes}.Read(file) }

// ReadAll returns what r holds, or a *limit.Error if that is too much.
func ReadAll(r io.Reader, name words.Message, maxBytes int) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			reading(info)
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(maxBytes)+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if len(data) > maxBytes {
		return nil, tooLarge(name, maxBytes)
	}
	return data, nil
}

func unreadable(name words.Message, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return words.Say("files.unreadable").Phrase("file", name).Phrase("reason", words.Of(err)).Wrap(err)
}

func tooLarge(name words.Message, maxBytes int) error {
	return limit.Stop(words.Say("files.huge").Phrase("file", name).Int("bytes", maxBytes), limit.FileBytesFlag)
}
