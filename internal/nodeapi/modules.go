package nodeapi

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/esm"
	"github.com/frameloop/frameloop/trace"
)

// modules is the state of both module systems.
type modules struct {
	cache      *goja.Object // require.cache
	mainModule goja.Value   // if the main file is CommonJS
	main       *esm.Module  // if it is an ES module
	graph      *esm.Map
}

// BrokenModules returns a gap for each ES module that could not be compiled.
func (a *API) BrokenModules() []trace.Gap { return a.graph.Broken() }

// Main returns the job that runs the main file.
func (a *API) Main() Job {
	return Job{Via: trace.ViaMain, Run: func() {
		a.cache = a.rt.CreateObject(nil)
		file := a.boot()
		source := a.source(file)
		if !a.isModule(file, source) {
			a.load(file, source)
			return
		}
		// Node's loader is asynchronous, so the top level is itself a microtask, and promises beat ticks there.
		a.engine.QueueMicrotask(js.Label{Via: "import"}, func() {
			a.main = a.graph.At(source.URL)
			a.main.Load(func(err error) {
				if err != nil {
					a.realm.Check(err)
				}
				a.main.Run(a.Uncaught)
			})
		})
	}}
}

// boot readies a worker or a child process, and returns the main file.
func (a *API) boot() string {
	if a.Launch.Worker {
		a.library("internal/worker/self")
	} else if a.self != nil {
		a.library("internal/process/self")
	}
	if l := &a.Launch; !l.Evaluates && l.File != path.Join(mountPoint, a.Config.Main) { // which may exist only as text
		l.File = a.resolveToLoad("require", l.File, l.Dir)
	}
	return a.Launch.File
}

func (a *API) isEvaluated(file string) bool { return a.Launch.Evaluates && file == a.Launch.File }

// nameOf returns a file's name in the trace. Each different text that is evaluated has one of its own.
func (a *API) nameOf(file string) string {
	if !a.isEvaluated(file) {
		return strings.TrimPrefix(file, mountPoint+"/")
	}
	name := path.Base(file)
	for n := 2; a.Machine.shown[name] != "" && a.Machine.shown[name] != a.Launch.Code; n++ {
		name = path.Base(file) + " " + strconv.Itoa(n)
	}
	return name
}

func fileURL(file string) string { return (&url.URL{Scheme: "file", Path: file}).String() }

// pathOf returns the path in a file: URL, and leaves anything else as it is.
func pathOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Scheme == "file" {
		return u.Path
	}
	return address
}

func (a *API) source(file string) js.Source {
	name := a.nameOf(file)
	source := js.Source{Text: a.Source, Pos: trace.Position{File: name}, URL: fileURL(file)}
	lossy := false
	if a.isEvaluated(file) {
		source.Text = a.Launch.Code
	} else if name != a.Config.Main {
		source.Text, lossy = files.DecodeUTF8(a.open(file).data)
	}
	if source.Text = files.Unfence(source.Text); a.Machine.shown[name] == "" {
		a.Machine.shown[name] = source.Text
		a.engine.Tracer().Emit(trace.Event{Kind: trace.Source, Pos: source.Pos, Text: source.Text})
		if lossy {
			a.engine.Tracer().Hint(trace.Position{}, files.Garbled(name, source.Text))
		}
	}
	return source
}

// https://nodejs.org/api/packages.html#determining-module-system
func (a *API) isModule(file string, source js.Source) bool {
	switch extension := strings.ToLower(path.Ext(file)); {
	case extension == ".mjs", extension == ".mts":
		if a.Node10 {
			panic(a.codedError("Error", "ERR_REQUIRE_ESM", source.Pos.File+" is an ES module, and Node 10 has none: use --host node"))
		}
		return true
	case a.Node10, extension == ".cjs", extension == ".cts", extension == ".json":
		return false
	case a.isEvaluated(file):
		return a.engine.IsModule(source)
	}
	if _, m := a.scope(path.Dir(file)); text(m.Type) != "" {
		return m.Type == "module"
	}
	return a.engine.IsModule(source)
}

// resolveToLoad is resolve for a module that is about to run. If there is none, the run has a gap, whether or not the script catches the error.
func (a *API) resolveToLoad(via, specifier, dir string) (file string) {
	thrown := a.engine.Try(func() { file = a.resolve(via, specifier, dir) })
	if thrown != nil {
		gap := trace.Gap{Kind: trace.MissingModule, Via: via, Subject: specifier, Pos: a.engine.Here()}
		if strings.HasPrefix(specifier, ".") && !isMounted(path.Join(dir, specifier)) {
			gap.Kind, gap.Detail = trace.AboveRoot, specifier
		}
		// A package that tries for an optional one would not find it in Node either.
		_, isNodes := a.realMembers(strings.TrimPrefix(specifier, "node:"))
		gap.Minor = gap.Kind == trace.MissingModule && !isNodes && strings.Contains(dir, "/node_modules/")
		a.engine.Tracer().QuietGap(gap)
		thrown.Throw()
	}
	return file
}

// resolve returns the file that a specifier means, or "node:" and a built-in module's name.
//
// https://nodejs.org/api/modules.html#all-together
func (a *API) resolve(via, specifier, dir string) string {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	if a.isBuiltin(name) && (!prefixed || !a.Node10) {
		return "node:" + name
	}
	first, _, _ := strings.Cut(specifier, "/")
	isPath, base := first == "" || first == "." || first == "..", path.Join(dir, specifier)
	if first == "" {
		base = path.Clean(specifier)
	}
	if isPath {
		if file, ok := a.findFile(base); ok {
			return file
		}
	} else if file := a.findInPackage(specifier, dir, via); file != "" {
		return file
	}
	message := fmt.Sprintf("Cannot find module '%s'", specifier)
	switch {
	case !isPath && prefixed && a.Node10:
		message += ". Node 10 has no node: prefix"
	case !isPath:
		message += ". frameloop simulates only these modules: " + strings.Join(a.builtinNames(), ", ")
	case !isMounted(base):
		message += ": it is outside the folder that the program may read (see --root)"
	}
	if via == "import" {
		panic(a.codedError("Error", "ERR_MODULE_NOT_FOUND", message))
	}
	panic(a.codedError("Error", "MODULE_NOT_FOUND", message))
}

// Departure: an ES module may leave out a file's extension.
func (a *API) findFile(base string) (string, bool) {
	bases := []string{base, path.Join(base, "index")}
	if m, _ := a.manifest(base); text(m.Main) != "" {
		bases = slices.Insert(bases, 1, path.Join(base, text(m.Main)), path.Join(base, text(m.Main), "index"))
	}
	for _, base := range bases {
		for _, extension := range []string{"", ".js", ".json", ".ts"} {
			if a.disk.isFile(base + extension) {
				return base + extension, true
			}
		}
	}
	return "", false
}

// require returns the exports of what resolve found.
func (a *API) require(file string) goja.Value {
	if name, ok := strings.CutPrefix(file, "node:"); ok {
		return a.library(name)
	}
	if module, ok := a.cache.Get(file).(*goja.Object); ok {
		return module.Get("exports")
	}
	source := a.source(file)
	if !a.isModule(file, source) {
		return a.load(file, source).Get("exports")
	}
	m := a.graph.At(source.URL)
	var failure *js.Error
	m.Load(func(error) { m.Run(func(err *js.Error) { failure = err }) })
	if failure := cmp.Or(failure, m.Err()); failure != nil {
		failure.Throw()
	}
	if m.Awaiting() {
		panic(a.codedError("Error", "ERR_REQUIRE_ASYNC_MODULE", "require() cannot load "+source.Pos.File+", which has a top-level await: use import()"))
	}
	return m.Namespace()
}

// load runs a CommonJS or JSON file, and returns its module object.
func (a *API) load(file string, source js.Source) *goja.Object {
	module, exports := a.rt.NewObject(), a.rt.NewObject()
	set := func(name string, value any) { _ = module.Set(name, value) }
	if set("id", file); a.mainModule == nil && a.main == nil {
		a.mainModule = module
		set("id", ".")
	}
	set("path", path.Dir(file))
	set("exports", exports)
	set("filename", file)
	set("loaded", false)
	_ = a.cache.Set(file, module)
	var err *js.Error
	if strings.EqualFold(path.Ext(file), ".json") {
		err = a.engine.Try(func() {
			set("exports", a.engine.Internal("text", "return JSON.parse(text);", a.rt.ToValue(source.Text)))
		})
	} else {
		err = a.engine.RunWrapped(source, []string{"exports", "require", "module", "__filename", "__dirname"}, exports,
			exports, a.newRequire(file), module, a.rt.ToValue(file), a.rt.ToValue(path.Dir(file)))
	}
	if err != nil {
		_ = a.cache.Delete(file)
		err.Throw()
	}
	set("loaded", true)
	return module
}

func (a *API) newRequire(file string) *goja.Object {
	require := a.engine.Function("require", 1, func(call goja.FunctionCall) goja.Value {
		return a.require(a.resolveToLoad("require", call.Argument(0).String(), path.Dir(file)))
	})
	_ = require.Set("resolve", a.engine.Function("resolve", 1, func(call goja.FunctionCall) goja.Value {
		return a.rt.ToValue(a.resolve("require", call.Argument(0).String(), path.Dir(file)))
	}))
	_ = require.Set("cache", a.cache)
	if a.mainModule != nil {
		_ = require.Set("main", a.mainModule)
	}
	return require
}

// Node 24 reads modules synchronously, so import() takes only the microtasks of its loader.
const ticksBeforeImport, ticksAfterImport = 5, 4

func (a *API) moduleHost() esm.Host {
	return esm.Host{
		Resolve: func(specifier, base string) (address string, err error) {
			if thrown := a.engine.Try(func() {
				if a.Node10 {
					panic(a.engine.NewError("Error", "Not supported"))
				}
				if address = a.resolveToLoad("import", pathOf(specifier), path.Dir(pathOf(base))); path.IsAbs(address) {
					address = fileURL(address)
				}
			}); thrown != nil {
				return "", thrown
			}
			return address, nil
		},
		Fetch:       func(address string, done func(js.Source, error)) { done(a.source(pathOf(address)), nil) },
		Later:       func(rest func()) { a.engine.AfterTicks("import", ticksBeforeImport, rest) },
		ImportTicks: ticksAfterImport,
		Foreign:     a.foreign,
		Meta: func(address string, meta *goja.Object) {
			_ = meta.Set("dirname", path.Dir(pathOf(address)))
			_ = meta.Set("filename", pathOf(address))
			_ = meta.Set("main", pathOf(address) == a.Launch.File)
		},
	}
}

// foreign lets an ES module import a built-in or CommonJS one, whose exports are its default and, one by one, its names.
func (a *API) foreign(address string) func() *goja.Object {
	file := pathOf(address)
	if path.IsAbs(file) && a.isModule(file, a.source(file)) {
		return nil
	}
	return func() *goja.Object {
		return a.engine.Internal("exports", "return { ...(Object(exports) === exports && exports), default: exports };", a.require(file)).(*goja.Object)
	}
}
