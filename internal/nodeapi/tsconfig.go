package nodeapi

import (
	"path"

	"github.com/frameloop/frameloop/internal/base/files"
)

// tsconfig is [js.Engine.TypeScriptConfig].
func (a *API) tsconfig(address string) string {
	for dir := path.Dir(pathOf(address)); isMounted(dir); dir = path.Dir(dir) {
		if file := path.Join(dir, "tsconfig.json"); a.disk.isFile(file) {
			return files.Text(a.open(file).data)
		}
	}
	return ""
}
