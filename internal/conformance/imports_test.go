package conformance

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/frameloop/frameloop/"

// A wing is a folder of internal, with the public packages that are its front.
type wing struct {
	name   string
	public []string
	uses   []string // besides base
}

// wings is the table in docs/architecture.md. Each uses only wings that come after it.
var wings = []wing{
	{"cli", []string{"cmd"}, []string{"desktop", "run", "render", "loop", "view", "guard"}},
	{"desktop", nil, []string{"run", "render", "loop", "view", "guard"}},
	{"run", []string{"frametest", "browser", "node", "setup"}, []string{"webapi", "nodeapi", "js", "render", "document", "loop", "view", "guard"}},
	{"nodeapi", nil, []string{"webapi", "js", "document", "loop", "guard"}},
	{"webapi", nil, []string{"js", "render", "document", "loop", "guard"}},
	{"js", nil, []string{"document", "loop", "guard"}},
	{"render", []string{"render"}, []string{"document", "loop"}},
	{"document", []string{"dom", "observer"}, []string{"loop"}},
	{"loop", []string{"raf", "route"}, nil},
	{"view", []string{"examples", "web/viewer"}, nil},
	{"guard", nil, nil},
	{"base", []string{"trace", "limit"}, nil},
}

// catalogue has the messages. It imports nothing of ours, and every wing names its sentences.
const catalogue = "internal/view/words"

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func wingOf(path string) int {
	return slices.IndexFunc(wings, func(w wing) bool {
		return within(path, "internal/"+w.name) || slices.ContainsFunc(w.public, func(p string) bool { return within(path, p) })
	})
}

func named(name string) int {
	return slices.IndexFunc(wings, func(w wing) bool { return w.name == name })
}

func TestWingsUseOnlyThoseBelow(t *testing.T) {
	for i, w := range wings {
		for _, used := range w.uses {
			if named(used) <= i {
				t.Errorf("%s uses %s, which is not below it", w.name, used)
			}
		}
	}
}

// importsOf lists what each of our packages imports, but for the main package at the root, and the site's builder.
func importsOf(t *testing.T) map[string][]string {
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join .Imports \" \"}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if name, ours := strings.CutPrefix(paths[0], module); ours && name != "web" && len(paths) > 1 {
			imports[name] = paths[1:]
		}
	}
	return imports
}

var hasLeftOutTables = regexp.MustCompile(`^golang.org/x/(net/html/charset|text/(collate|encoding/(\w+index|\w+chinese|japanese|korean)))$`).MatchString

func TestImportsStayInTheirWings(t *testing.T) {
	for name, paths := range importsOf(t) {
		own := wingOf(name)
		if own < 0 {
			t.Errorf("%s is in no wing", name)
			continue
		}
		for _, path := range paths {
			imported, ours := strings.CutPrefix(path, module)
			switch {
			case ours && imported != catalogue:
				if other := wings[wingOf(imported)].name; other != wings[own].name && other != "base" && !slices.Contains(wings[own].uses, other) {
					t.Errorf("%s imports %s, and %s does not use %s", name, imported, wings[own].name, other)
				}
			case strings.Contains(path, "/ebiten") && name != "internal/desktop/shell":
				t.Errorf("%s imports Ebiten, which only the window's shell may", name)
			case strings.HasSuffix(path, "/goja") && own > named("js"):
				t.Errorf("%s imports goja, and is meant to be plain Go", name)
			case hasLeftOutTables(path) && !slices.Contains(paths, module+"internal/base/tables") && !within(name, "internal/base/tables"):
				t.Errorf("%s imports %s, whose tables the site has only once package tables has been asked for them", name, path)
			case path == "net" || path == "net/http":
				t.Errorf("%s imports %s, and nothing here may open a socket", name, path)
			}
		}
	}
}
