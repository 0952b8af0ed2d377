package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// If anything can call a method by reflection, Go's linker keeps every exported method of every type: a third of
// the engine's functions. Two packages can, in ways that frameloop has no use for. So this command stands between
// go build and the compiler, and takes those calls out. An overlay would be simpler, but may not touch a module's files.

// A patch is replacements in one file of a package, as pairs of old and new text.
type patch struct {
	pkg, file string
	pairs     []string
}

func patches() []patch {
	return []patch{
		// Scripts get no Go value by reflection, and so none of its methods.
		{"github.com/dop251/goja", "object_goreflect.go", []string{
			"method := t.Method(i)", "method := reflect.Method{}",
			"return o.methodsValue.Method(idx)", "_ = idx",
		}},
		// Our templates read only fields.
		{"text/template", "exec.go", []string{"ptr.MethodByName(fieldName)", "(reflect.Value{})"}},
	}
}

const wrapperArgument = "wrap-tool"

// flag marks the compiling of the package. It also keeps the result apart, in Go's cache, from that of the true source.
func (p patch) flag() string { return fmt.Sprintf("-patch=%.6x", sha256.Sum256(fmt.Append(nil, p))) }

func patchFlags() (flags []string) {
	for _, p := range patches() {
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
	for _, p := range patches() {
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
