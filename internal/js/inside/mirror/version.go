package mirror

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// Module and Version name the goja that the mirrors were made from. A test holds Version to go.mod.
const (
	Module  = "github.com/dop251/goja"
	Version = "v0.0.0-20261203221755-2444fb574d84"
)

// Original reports whether this program's goja goes by [Version]. It reads the path of goja's
// source, since a test's binary lists no modules. Under -trimpath a replacement goes by the
// version that it replaces, so true is no reason to skip a check.
func Original() bool {
	f := runtime.FuncForPC(reflect.ValueOf(goja.New).Pointer())
	path, _ := f.FileLine(f.Entry())
	return strings.Contains(path, Module+"@"+Version+"/")
}

// Certain reports whether the binary records that its goja is [Version], unreplaced. A command's does.
// The tests have then tried that very source, and only the compiler can differ.
func Certain() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(build.Deps, func(m *debug.Module) bool {
		return m.Path == Module && m.Version == Version && m.Replace == nil
	})
}

// Check runs prove, and turns its panic, even one from a bad address, into the error that users see.
func Check(prove func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("frameloop cannot use this version of goja, as %s built it: %v. To use the one that frameloop is made for, run: go mod edit -replace %s=%[3]s@%s && go mod tidy",
				runtime.Version(), problem, Module, Version)
		}
	}()
	prove()
	return nil
}
