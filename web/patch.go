package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// If anything can call any method by reflection, Go's linker keeps every exported method of every type: a third of
// the engine's functions. Two packages can. So this command stands between go build and the compiler, and narrows
// those calls to constant names, which the linker understands. An overlay would be simpler, but may not touch a module's files.

// A patch is replacements in one file of a package, as pairs of old and new text.
type patch struct {
	pkg, file string
	pairs     []string
}

// patches leave scripts the methods that are named, and templates none: ours read only fields.
func patches(methods []string) []patch {
	var ofTypes, ofValues strings.Builder
	for _, name := range methods {
		fmt.Fprintf(&ofTypes, "func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName(%q) },", name)
		fmt.Fprintf(&ofValues, "func(v reflect.Value) reflect.Value { return v.MethodByName(%q) },", name)
	}
	return []patch{
		{"github.com/dop251/goja", "object_goreflect.go", []string{
			"for i := 0; i < n; i++ {\n\t\tmethod := t.Method(i)",
			"for i, find := range []func(reflect.Type) (reflect.Method, bool){" + ofTypes.String() + "} {\nmethod, _ := find(t)",
			"o.methodsValue.Method(idx)",
			"[]func(reflect.Value) reflect.Value{" + ofValues.String() + "}[idx](o.methodsValue)",
		}},
		{"text/template", "exec.go", []string{"ptr.MethodByName(fieldName)", "(reflect.Value{})"}},
	}
}

var usedMember = regexp.MustCompile(`\.([A-Z][A-Za-z0-9]*)\b`)

// scriptMethods returns the Go methods that our own scripts, under a folder, may call: any name with a capital that follows a dot.
func scriptMethods(folder string) ([]string, error) {
	found := map[string]bool{}
	err := filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
		if filepath.Base(name) == "testdata" {
			return fs.SkipDir
		} else if err != nil || filepath.Ext(name) != ".js" {
			return err
		}
		text, err := os.ReadFile(name)
		for _, match := range usedMember.FindAllSubmatch(text, -1) {
			found[string(match[1])] = true
		}
		return err
	})
	delete(found, "Method") // scripts read only a field of that name, and reflect's own Method would keep all the rest
	return slices.Sorted(maps.Keys(found)), err
}

// methodsVariable takes the methods from the build to the wrapper.
const methodsVariable = "FRAMELOOP_SCRIPT_METHODS"

const wrapperArgument = "wrap-tool"

// flag marks the compiling of the package. It also keeps the result apart, in Go's cache, from that of the true source.
func (p patch) flag() string { return fmt.Sprintf("-patch=%.6x", sha256.Sum256(fmt.Append(nil, p))) }

func patchFlags(methods []string) (flags []string) {
	for _, p := range patches(methods) {
		flags = append(flags, "-gcflags="+p.pkg+"=-l "+p.flag())
	}
	return flags
}

func asToolWrapper() (tool []string, ok bool) {
	if len(os.Args) > 2 && os.Args[1] == wrapperArgument {
		return os.Args[2:], true
	}
	return nil, false
}

func runTool(tool []string) (status int) {
	for _, p := range patches(strings.Fields(os.Getenv(methodsVariable))) {
		if at := slices.Index(tool, p.flag()); at >= 0 {
			tool = slices.Delete(tool, at, at+1)
			if err := p.apply(tool); err != nil {
				fmt.Fprintf(os.Stderr, "web/patch.go no longer fits %s: %v\n", p.pkg, err)
				return 1
			}
		}
	}
	command := exec.Command(tool[0], tool[1:]...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// apply puts a changed copy of the file in its place among the compiler's arguments.
func (p patch) apply(args []string) error {
	at := slices.IndexFunc(args, func(arg string) bool { return filepath.Base(arg) == p.file })
	output := slices.Index(args, "-o")
	if at < 0 || output < 0 {
		return fmt.Errorf("%s is not among %s", p.file, strings.Join(args, " "))
	}
	source, err := os.ReadFile(args[at])
	if err != nil {
		return err
	}
	for pair := range slices.Chunk(p.pairs, 2) {
		if bytes.Count(source, []byte(pair[0])) != 1 {
			return fmt.Errorf("%s does not have %q exactly once", p.file, pair[0])
		}
		source = bytes.Replace(source, []byte(pair[0]), []byte(pair[1]), 1)
	}
	args[at] = filepath.Join(filepath.Dir(args[output+1]), p.file) // go build removes that folder
	return os.WriteFile(args[at], source, 0o666)
}
