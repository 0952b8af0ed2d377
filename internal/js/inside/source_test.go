//go:build !wasm

package inside

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// These tests read source code: the project's, and that of the goja in go.mod.

func gojaModule(t *testing.T, field string) string {
	t.Helper()
	out, err := exec.Command("go", "list", "-m", "-f", "{{."+field+"}}", mirror.Module).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func parseFile(t *testing.T, path string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func gojaDeclarations(t *testing.T) (list []ast.Decl) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join(gojaModule(t, "Dir"), "*.go"))) {
		if !strings.HasSuffix(path, "_test.go") {
			list = append(list, parseFile(t, path).Decls...)
		}
	}
	return list
}

func TestTheMirrorsAreOfTheGojaInGoMod(t *testing.T) {
	if required := gojaModule(t, "Version"); required != mirror.Version {
		t.Errorf("go.mod has goja %s: read what promise.go and attach.go rely on in it, and then change mirror.Version", required)
	}
	if !newFixture(t).layout.shortcuts {
		t.Error("the shortcuts are off")
	}
}

// signature lists the types of a function's receiver, parameters and results, as package goja names them.
func signature(f *ast.FuncDecl) string {
	var text strings.Builder
	for i, fields := range []*ast.FieldList{f.Recv, f.Type.Params, f.Type.Results} {
		if i == 2 {
			text.WriteString("-> ")
		}
		if fields != nil {
			for _, field := range fields.List {
				text.WriteString(strings.Repeat(types.ExprString(field.Type)+" ", max(len(field.Names), 1)))
			}
		}
	}
	return strings.NewReplacer("goja.", "", "js_ast.", "ast.", "*capability", "*promiseCapability").Replace(text.String())
}

func TestLinkedFunctionsHaveGojasSignatures(t *testing.T) {
	theirs := map[string]string{}
	for _, d := range gojaDeclarations(t) {
		if f, ok := d.(*ast.FuncDecl); ok && f.Recv != nil {
			theirs[mirror.Module+".("+types.ExprString(f.Recv.List[0].Type)+")."+f.Name.Name] = signature(f)
		} else if ok {
			theirs[mirror.Module+"."+f.Name.Name] = signature(f)
		}
	}
	linked := 0
	for _, path := range must(filepath.Glob("*.go")) {
		for _, d := range parseFile(t, path).Decls {
			if f, ok := d.(*ast.FuncDecl); ok && f.Body == nil {
				linked++
				target := strings.Fields(f.Doc.List[len(f.Doc.List)-1].Text)[2]
				if signature(f) != theirs[target] {
					t.Errorf("%s is %q here, and %q in goja", target, signature(f), theirs[target])
				}
			}
		}
	}
	if linked == 0 {
		t.Error("no linked function was found")
	}
}

// eachFileOutside visits the project's Go files, for every system, but for tests and those in this folder.
func eachFileOutside(t *testing.T, visit func(path string, file *ast.File, imports []string)) {
	const root = "../../.."
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		switch {
		case err != nil:
			return err
		case path == root+"/internal/js/inside", entry.Name() == "node_modules", entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			file := parseFile(t, path)
			var imports []string
			for _, spec := range file.Imports {
				imports = append(imports, must(strconv.Unquote(spec.Path.Value)))
			}
			visit(strings.TrimPrefix(path, root+"/"), file, imports)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The compiler allows go:linkname only in a file that imports unsafe. The site's build has one such, which no binary links.
func TestInsideHoldsAllUnsafe(t *testing.T) {
	eachFileOutside(t, func(path string, _ *ast.File, imports []string) {
		if slices.Contains(imports, "unsafe") && path != "internal/base/tables/located/located.go" {
			t.Errorf("%s imports unsafe", path)
		}
	})
}

func TestAllPrivateAccessIsInside(t *testing.T) {
	private := map[string]bool{} // goja's types, less those that are ordinary words
	for _, d := range gojaDeclarations(t) {
		if d, ok := d.(*ast.GenDecl); ok && d.Tok == token.TYPE {
			for _, spec := range d.Specs {
				name := spec.(*ast.TypeSpec).Name
				private[name.Name] = !name.IsExported() && name.Name != strings.ToLower(name.Name)
			}
		}
	}
	delete(private, "resultType") // also an attribute of XPathResult
	eachFileOutside(t, func(path string, file *ast.File, imports []string) {
		if slices.ContainsFunc(imports, func(p string) bool { return strings.HasSuffix(p, "/inside/mirror") }) {
			t.Errorf("%s uses the mirrors", path)
		}
		if !slices.ContainsFunc(imports, func(p string) bool { return p == mirror.Module || strings.Contains(p, "/internal/js") }) {
			return
		}
		if slices.Contains(imports, "reflect") {
			t.Errorf("%s can reflect on goja's values", path)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(node.Value); private[text] {
					t.Errorf("%s names goja's private type %s", path, text)
				}
			case *ast.SelectorExpr:
				if node.Sel.Name == "FuncForPC" {
					t.Errorf("%s can read the names of goja's functions", path)
				}
			}
			return true
		})
	})
}
