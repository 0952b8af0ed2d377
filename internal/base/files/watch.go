package files

import (
	"io/fs"
	"os"
	"slices"
	"sync"
)

// watches belong to the process, as the files do: it does not matter which of its runs reads one.
var watches struct {
	sync.Mutex
	all []*watch
}

type watch struct {
	file fs.FileInfo
	read func()
}

// Watch calls read whenever this package reads the file that is now at path, by whatever name or
// link, until stop is called. If there is no such file, it never does.
func Watch(path string, read func()) (stop func()) {
	file, err := os.Stat(path)
	if err != nil {
		return func() {}
	}
	w := &watch{file, read}
	watches.Lock()
	defer watches.Unlock()
	watches.all = append(watches.all, w)
	return func() {
		watches.Lock()
		defer watches.Unlock()
		watches.all = slices.DeleteFunc(watches.all, func(other *watch) bool { return other == w })
	}
}

// reading comes before every read, even one that is then refused.
func reading(file fs.FileInfo) {
	watches.Lock()
	defer watches.Unlock()
	for _, w := range watches.all {
		if os.SameFile(w.file, file) {
			w.read()
		}
	}
}
