package files

import (
	"errors"
	"io/fs"
	"os"

	"github.com/frameloop/frameloop/internal/view/words"
)

// ErrNotRegular is the error for reading a folder, a pipe or a device.
var ErrNotRegular = errors.New("not a regular file")

// A Root is the folder that a program may read. No path leads out of it, and on this machine no link does.
type Root struct {
	FS fs.FS
	// Dir is the folder as the user wrote it.
	Dir      string
	maxBytes int
}

// Read returns the file with a slash-separated path within the root. A file
// that is too large gives a *limit.Error.
func (r *Root) Read(name string) ([]byte, error) {
	// Opening a pipe or a device could block for ever.
	info, err := fs.Stat(r.FS, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, words.Say("files.not-regular").Text("file", name).Wrap(ErrNotRegular)
	}
	if reading(info); info.Size() > int64(r.maxBytes) {
		return nil, tooLarge(words.Verbatim(name), r.maxBytes)
	}
	return fs.ReadFile(r.FS, name)
}

// A folder is an absolute path on this machine, confined by os.Root. That is
// opened for each call, so that a program holds nothing that would have to be closed.
type folder string

func (f folder) Open(name string) (fs.File, error)     { return inside(f, name, fs.FS.Open) }
func (f folder) Stat(name string) (fs.FileInfo, error) { return inside(f, name, fs.Stat) }

func (f folder) Lstat(name string) (fs.FileInfo, error) { return inside(f, name, fs.Lstat) }
func (f folder) ReadLink(name string) (string, error)   { return inside(f, name, fs.ReadLink) }

func inside[T any](f folder, name string, use func(fs.FS, string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return result, err
	}
	result, err = use(root.FS(), name)
	return result, errors.Join(err, root.Close())
}
