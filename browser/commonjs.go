package browser

import (
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/js/project"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/trace"
)

// isCommonJS reports whether an imported file is to be run with require and module.exports, as many packages are.
func (l *eventLoop) isCommonJS(name string) bool {
	if extension := path.Ext(name); extension == ".cjs" || extension == ".cts" {
		return name == project.Empty || l.project.IsFile(name)
	}
	if !l.packaged[name] {
		return false
	}
	text, err := l.project.Text(name)
	return err == nil && !l.isESModule(name, text)
}

func (l *eventLoop) isESModule(name, text string) bool {
	// Parsing is the sure way, and too slow for every file of a large package.
	mayBe := strings.Contains(text, "import") || strings.Count(text, "export") > strings.Count(text, "exports")
	return l.project.IsMarkedModule(name) || mayBe && l.engine.IsModule(js.Source{Text: text, Pos: trace.Position{File: name}})
}

// require runs a file at once, unless it has run, and returns its exports. A build tool would have bundled it, so it takes no request.
// Departure: an ES module that is both required and imported runs twice.
func (l *eventLoop) require(name string) idl.Value {
	if module := l.required[name]; module != nil {
		return module.Get("exports")
	}
	r := l.realm
	exports := r.Record()
	module := r.Record(idl.Field{Name: "exports", Value: exports})
	l.required[name], l.packaged[name] = module, l.packaged[name] || trace.InLibrary(name)
	thrown := l.engine.Try(func() {
		if load := l.asset(name, ""); load != nil {
			r.Check(module.Set("exports", load()))
		} else if name != project.Empty {
			l.runCommonJS(name, module, exports)
		}
	})
	if thrown != nil {
		delete(l.required, name)
		thrown.Throw()
	}
	return module.Get("exports")
}

func (l *eventLoop) runCommonJS(name string, module, exports *idl.Object) {
	source := l.withEnvironment(l.inProject(l.newSource(l.shownName(name), l.textOf(name), network.URLOf(name))))
	source.Settings.CommonJS = l.isESModule(name, source.Text)
	require := l.realm.NewNamespace("require")
	require.Function("require", 1, func(c idl.Call) idl.Value {
		specifier := c.Arg(0).String()
		found := l.project.Resolve(specifier, name, project.Require)
		if found == "" {
			// Packages often try for one that they can do without.
			l.tracer.QuietGap(trace.Gap{Kind: trace.UnmappedImport, Via: "require", Subject: specifier, Pos: l.tracer.Here(), Minor: true})
			panic(l.engine.NewError("Error", "Cannot find module '"+specifier+"'"))
		}
		return l.require(found)
	})
	if err := l.engine.RunWrapped(source, []string{"exports", "require", "module"}, exports, exports, require.Object().Get("require"), module); err != nil {
		err.Throw()
	}
}
