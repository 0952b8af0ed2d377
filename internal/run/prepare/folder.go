package prepare

import (
	"cmp"
	"path/filepath"

	"github.com/frameloop/frameloop/setup"
)

// Main returns the file that a name opens, and the page's URL as the options give it.
// A folder opens as its index.html, at the folder's own address.
func Main(file string, o setup.Options) (main, url string) {
	if !Disk(o).IsFolder(file) {
		return file, o.URL
	}
	return filepath.Join(file, "index.html"), cmp.Or(o.URL, "./")
}
