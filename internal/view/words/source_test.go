package words

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The packages that speak to a person. Elsewhere, English in the source is mostly what an engine throws to a script.
var speakers = []string{
	"internal/view/", "internal/desktop/", "internal/cli/", "internal/run/check/", "internal/run/explore/", "trace/", "limit/",
	"internal/run/program/", "internal/run/prepare/", "internal/loop/action/", "internal/loop/clock/", "internal/loop/tasks/",
	"internal/loop/vsync/", "node/", "render/", "raf/", "internal/guard/watchdog/", "internal/guard/child/", "internal/run/driver/",
}

// prose matches three plain words in a row, which formats and almost all keys do not have.
var prose = regexp.MustCompile(`(^|\s)[A-Za-z']+,? [a-z']+,? [a-z']+($|[\s.,:;?])`)

func TestProseIsInTheCatalogue(t *testing.T) {
	eachSourceFile(t, func(set *token.FileSet, file *ast.File) {
		path, _ := filepath.Rel(moduleRoot, set.File(file.Pos()).Name())
		path = filepath.ToSlash(path)
		if !slices.ContainsFunc(speakers, func(dir string) bool { return strings.HasPrefix(path, dir) }) ||
			strings.HasSuffix(file.Name.Name, "test") || path == "trace/via.go" {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if text := literal(node); prose.MatchString(text) && !strings.HasPrefix(text, "  frameloop ") { // a command line in the help
				t.Errorf("%s: %q belongs in the catalogue", set.Position(node.Pos()), text)
			}
			return !isPanic(node)
		})
	})
}

func isPanic(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee, ok := call.Fun.(*ast.Ident)
	return ok && callee.Name == "panic"
}
