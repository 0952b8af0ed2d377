package nodeapi

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/base/files"
)

// mountPoint is where a script sees the root, so that no path depends on the machine.
const mountPoint = "/app"

// An errno is the code of a failed system call.
type errno string

func (e errno) Error() string { return string(e) }

// A disk is the file system as a script sees it: the root's files, under all
// that the script has written. Nothing is ever written to the real one.
type disk struct {
	root  *files.Root
	top   *inode
	bytes int // that the script has written
}

// An inode is a file or a folder. One from the root is read when it is first needed.
type inode struct {
	isDir   bool
	size    int
	data    []byte
	entries map[string]*inode
	unread  string // its path within the root, until it has been read
	origin  string // likewise, until it has been checked as text or changed
}

func newFolder() *inode { return &inode{isDir: true, entries: map[string]*inode{}} }

func newDisk(config Config) *disk {
	d := &disk{root: config.Root, top: newFolder()}
	d.top.entries["tmp"] = newFolder()
	d.top.entries[mountPoint[1:]] = &inode{isDir: true, unread: "."}
	return d
}

func isMounted(file string) bool { return strings.HasPrefix(file+"/", mountPoint+"/") }

// load reads a file's data, or a folder's entries, from the root.
func (d *disk) load(n *inode) (err error) {
	if n.unread == "" {
		return nil
	}
	if n.isDir {
		err = n.list(d.root.FS)
	} else {
		n.data, err = d.root.Read(n.unread)
	}
	if err == nil {
		n.unread, n.size = "", len(n.data)
	}
	return err
}

func (n *inode) list(fsys fs.FS) error {
	entries, err := fs.ReadDir(fsys, n.unread)
	if errors.Is(err, fs.ErrNotExist) { // the folder of a main file that exists only as text
		err = nil
	}
	n.entries = map[string]*inode{}
	for _, entry := range entries {
		// A link that leaves the root fails here, and so does not exist for the script.
		name := path.Join(n.unread, entry.Name())
		if info, err := fs.Stat(fsys, name); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
			n.entries[entry.Name()] = &inode{isDir: info.IsDir(), size: int(info.Size()), unread: name, origin: name}
		}
	}
	return err
}

// parent returns the folder that holds an absolute path, and the name within it.
func (d *disk) parent(file string) (*inode, string, error) {
	dir, err := d.find(path.Dir(file))
	switch {
	case err != nil:
		return nil, "", err
	case !dir.isDir:
		return nil, "", errno("ENOTDIR")
	}
	return dir, path.Base(file), d.load(dir)
}

func (d *disk) find(file string) (*inode, error) {
	if file == "/" {
		return d.top, nil
	}
	dir, name, err := d.parent(file)
	switch {
	case err != nil:
		return nil, err
	case dir.entries[name] != nil:
		return dir.entries[name], nil
	}
	return nil, errno("ENOENT")
}

func (d *disk) isFile(file string) bool {
	n, err := d.find(file)
	return err == nil && !n.isDir
}

func (d *disk) create(file string, n *inode) error {
	dir, name, err := d.parent(file)
	switch {
	case err != nil:
		return err
	case dir.entries[name] != nil || file == "/":
		return errno("EEXIST")
	}
	dir.entries[name] = n
	return nil
}

func (d *disk) names(file string) ([]string, error) {
	dir, _, err := d.parent(path.Join(file, "x"))
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(dir.entries)), nil
}

func (d *disk) remove(file string) error {
	dir, name, err := d.parent(file)
	if err == nil {
		delete(dir.entries, name)
	}
	return err
}

func (d *disk) rename(from, to string) error {
	n, err := d.find(from)
	if err != nil {
		return err
	}
	dir, name, err := d.parent(to)
	switch {
	case err != nil || from == to:
		return err
	case strings.HasPrefix(to, strings.TrimSuffix(from, "/")+"/"):
		return errno("EINVAL")
	case dir.entries[name] != nil && dir.entries[name].isDir:
		return errno("EISDIR")
	}
	dir.entries[name] = n
	return d.remove(from)
}

// maxWritten is the size of the disk in memory.
const maxWritten = 512 << 20

func (d *disk) resize(n *inode, size int) error {
	growth := size - len(n.data)
	if size < 0 || d.bytes+growth > maxWritten {
		return errno("ENOSPC")
	}
	d.bytes, n.origin = d.bytes+growth, ""
	n.data, n.size = append(n.data[:min(size, len(n.data))], make([]byte, max(growth, 0))...), size
	return nil
}
