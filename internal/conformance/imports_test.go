package conformance

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/frameloop/frameloop/"

// layers runs from the top down, as in docs/architecture.md. A package may import
// its own layer and those below. A name stands for the packages under it too.
var layers = [][]string{
	{"internal/cli"},
	{"internal/app", "frametest"},
	{"internal/check", "internal/explore"},
	{"internal/program"},
	{"browser", "node"},
	{"internal/webapi", "internal/nodeapi", "internal/input"},
	{"internal/idl", "internal/js", "internal/clone", "internal/console", "internal/inspect"},
	{"render", "internal/render"},
	{"dom", "internal/domhost", "observer", "internal/forms", "internal/markup", "internal/selector"},
	{"internal/action", "internal/network", "internal/tasks", "internal/vsync", "internal/tracer", "internal/sched", "raf"},
	{"internal/explain", "internal/export", "internal/history", "internal/gallery", "examples"},
	{"internal/files", "internal/supervisor", "internal/watchdog", "limit", "trace", "internal/words", "internal/infra"},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(top string) bool { return name == top || strings.HasPrefix(name, top+"/") })
	})
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		name, inside := strings.CutPrefix(paths[0], module)
		if !inside || len(paths) == 1 {
			continue // the main package, and those with no imports
		}
		own := layerOf(name)
		if own < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			switch {
			case ours && layerOf(imported) < own:
				t.Errorf("%s imports %s, which is above it", name, imported)
			case strings.Contains(path, "/ebiten") && name != "internal/app/shell":
				t.Errorf("%s imports Ebiten, which only the window's shell may", name)
			case strings.HasSuffix(path, "/goja") && own > layerOf("internal/js"):
				t.Errorf("%s imports goja, and is meant to be plain Go", name)
			case path == "net" || path == "net/http":
				t.Errorf("%s imports %s, and nothing here may open a socket", name, path)
			}
		}
	}
}
