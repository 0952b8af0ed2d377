package conformance

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// wantUnlinked fails if a package depends, however indirectly, on anything within the forbidden paths.
func wantUnlinked(t *testing.T, env []string, pkg string, forbidden ...string) {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", module+pkg)
	list.Env = append(os.Environ(), env...)
	listing, err := list.Output()
	if err != nil {
		t.Fatalf("listing %s: %v", pkg, err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			for _, folder := range forbidden {
				if within(imported, folder) && !within(paths[0], folder) {
					t.Errorf("%s links %s, by way of %s", pkg, imported, paths[0])
				}
			}
		}
	}
}

func TestTheHeadlessCommandLinksNoWindow(t *testing.T) {
	wantUnlinked(t, nil, "cmd/frameloop-headless", "github.com/hajimehoshi/ebiten", "github.com/ebitengine", module+"internal/desktop")
}

func TestTheLibraryLinksNoProcessCode(t *testing.T) {
	for _, pkg := range []string{"frametest", "browser", "node"} {
		wantUnlinked(t, nil, pkg, "os/exec", "os/signal", module+"internal/guard/child")
	}
}

func TestTheSessionNeedsNoProcessInABrowser(t *testing.T) {
	wantUnlinked(t, []string{"GOOS=js", "GOARCH=wasm"}, "internal/run/session", "os/exec", "os/signal", module+"internal/guard/child")
}
