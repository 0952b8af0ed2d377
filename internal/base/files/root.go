// Package files reads a program's files, from the one folder that it may read.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frameloop/frameloop/limit"
)

// ErrNotRegular is the error for reading a folder, a pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

// A Root is the folder that a program may read. No path or link leads out of it.
type Root struct {
	// Dir is the folder's absolute path.
	Dir      string
	maxBytes int
}

// Open returns the root for a program's main file, and the file's slash-separated
// path within it. An empty dir means the file's own folder. The file need not exist.
func Open(dir, file string, maxBytes int) (root *Root, name string, err error) {
	if dir == "" {
		dir = filepath.Dir(file)
	} else if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("the root %s is not a folder", dir)
	}
	absDir, dirErr := filepath.Abs(dir)
	absFile, fileErr := filepath.Abs(file)
	if err := errors.Join(dirErr, fileErr); err != nil {
		return nil, "", err
	}
	name, err = filepath.Rel(absDir, absFile)
	if err != nil || !filepath.IsLocal(name) {
		name = filepath.Base(file) // a main file from elsewhere is served from the top of the root
	}
	return &Root{absDir, maxBytes}, filepath.ToSlash(name), nil
}

// Visit calls use with the folder as a file system.
func (r *Root) Visit(use func(fs.FS) error) error {
	root, err := os.OpenRoot(r.Dir)
	if err != nil {
		return err
	}
	return errors.Join(use(root.FS()), root.Close())
}

// Read returns the file with a slash-separated path within the root. A file
// that is too large gives a *limit.Error.
func (r *Root) Read(name string) (data []byte, err error) {
	err = r.Visit(func(fsys fs.FS) error {
		// Opening a pipe or a device could block for ever.
		info, err := fs.Stat(fsys, name)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is %w", name, ErrNotRegular)
		}
		if reading(info); info.Size() > int64(r.maxBytes) {
			return tooLarge(name, r.maxBytes)
		}
		data, err = fs.ReadFile(fsys, name)
		return err
	})
	return data, err
}

// ReadFile returns a file that the user named, which may be anywhere.
func ReadFile(path string, maxBytes int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil && !errors.Is(err, fs.ErrPermission) && strings.ContainsAny(path, "*?") {
		return nil, unreadable(path, errors.New("no file matches it")) // Windows would blame the name's syntax
	} else if err != nil {
		return nil, unreadable(path, err)
	}
	data, err := ReadAll(f, path, maxBytes)
	return data, errors.Join(err, f.Close())
}

// ReadAll returns what r holds, or a *limit.Error if that is too much.
func ReadAll(r io.Reader, name string, maxBytes int) ([]byte, error) {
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

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

func tooLarge(name string, maxBytes int) error {
	return &limit.Error{Cause: fmt.Sprintf("a huge file: %s is over %d bytes", name, maxBytes), Flag: limit.FileBytesFlag}
}
