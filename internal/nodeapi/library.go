package nodeapi

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/trace"
)

// Each file in lib sets module.exports. It sees binding, which has the natives, and library, which loads
// another file. Scripts can require those that have the name of one of Node's modules.
//
//go:embed lib
var libraryFiles embed.FS

// Each line names one of the real engine's modules, and then its members. A function's name ends in ().
// testdata/recorder/members.cjs writes them.
var (
	//go:embed members/node.txt
	nodeMembers string
	//go:embed members/node10.txt
	node10Members string
)

// natives is binding.natives. A module that needs Go gives it an exported method, in a file of the module's
// own, which returns the module's natives by name. So they too cost nothing until they are asked for.
type natives struct{ api *API }

// library returns the exports of a file in lib, which runs the first time.
func (a *API) library(name string) goja.Value {
	if a.libraries[name] != nil {
		return a.libraries[name]
	}
	text, err := libraryFiles.ReadFile("lib/" + name + ".js")
	if err != nil {
		panic(err)
	}
	if a.binding == nil {
		a.binding = a.newBinding()
	}
	module := a.rt.NewObject()
	a.engine.Library("module, binding, library", string(text), module, a.binding, a.binding.Get("library"))
	exports := module.Get("exports").(*goja.Object)
	a.libraries[name] = exports
	if members, ok := a.realMembers(name); ok && name != "console" { // which is also a global, and stays as it is
		a.markMissing(name, exports, members)
	}
	return exports
}

func (a *API) memberList() string {
	if a.Node10 {
		return node10Members
	}
	return nodeMembers
}

// realMembers returns the members of one of the real engine's modules, and reports whether it has that module.
func (a *API) realMembers(module string) (members string, ok bool) {
	for line := range strings.Lines(a.memberList()) {
		if name, rest, _ := strings.Cut(strings.TrimSpace(line), " "); name == module {
			return rest, true
		}
	}
	return "", false
}

func isSimulated(module string) bool {
	_, err := fs.Stat(libraryFiles, "lib/"+module+".js")
	return err == nil
}

// isBuiltin reports whether scripts can require a module of this name.
func (a *API) isBuiltin(module string) bool {
	_, ok := a.realMembers(module)
	return ok && isSimulated(module)
}

func (a *API) builtinNames() (names []string) {
	for line := range strings.Lines(a.memberList()) {
		if name := strings.Fields(line)[0]; isSimulated(name) {
			names = append(names, name)
		}
	}
	return names
}

// markMissing makes each member that a module lacks say so by name: a function when it is called, and a value when it is read.
func (a *API) markMissing(module string, exports *goja.Object, members string) {
	has := map[string]bool{}
	for o := exports; o != nil; o = o.Prototype() {
		for _, name := range o.GetOwnPropertyNames() {
			has[name] = true
		}
	}
	for member := range strings.FieldsSeq(members) {
		name, isFunction := strings.CutSuffix(member, "()")
		if has[name] {
			continue
		}
		refuse := func() { a.missing(module + "." + name) }
		if isFunction {
			_ = exports.Set(name, func(goja.ConstructorCall) *goja.Object { refuse(); return nil })
			continue
		}
		replace := func(v goja.Value) {
			_ = exports.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		_ = exports.DefineAccessorProperty(name, a.rt.ToValue(refuse), a.rt.ToValue(replace), goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
}

// missing throws for a member that is not simulated. The run has a gap, whether or not the script catches the error.
func (a *API) missing(member string) {
	a.engine.Tracer().QuietGap(trace.Gap{Kind: trace.MissingMember, Subject: member, Pos: a.engine.Here()})
	panic(a.codedError("Error", "ERR_NOT_SIMULATED", "frameloop does not simulate "+member))
}
