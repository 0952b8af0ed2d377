// Package esm fetches, links and evaluates graphs of ES modules. The engine compiles and runs each one.
package esm

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/trace"
)

// A Host finds and fetches modules. An error that is an [*js.Error] is
// thrown as it is, and any other as a TypeError.
type Host struct {
	// Resolve turns a specifier into a URL.
	Resolve func(specifier, baseURL string) (url string, err error)
	// Fetch is called once for each URL. It calls done at once, or from a later task.
	Fetch func(url string, done func(js.Source, error))
	// FetchImported, if set, stands in for Fetch when it is a fetched module that imports the URL.
	FetchImported func(url string, done func(js.Source, error))
	// Later runs the rest of an import() that had nothing to wait for.
	Later func(func())
	// ImportTicks is the number of microtasks that the host's own code adds between a module's end and import()'s result.
	ImportTicks int
	// Foreign, if set, is asked before Fetch. For a URL that is not an ES module,
	// it returns a function that runs it and returns an object of its exports.
	Foreign func(url string) func() *goja.Object
	// Meta, if set, adds to a module's import.meta.
	Meta func(url string, meta *goja.Object)
}

// A Map holds the modules of one engine.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#module-map
type Map struct {
	engine *js.Engine
	host   Host
	byKey  map[moduleKey]*Module
	// waited counts the modules that have had to wait.
	waited int
}

type moduleKey struct {
	url  string
	json bool
}

// Install gives an engine modules, and its scripts import().
func Install(engine *js.Engine, host Host) *Map {
	ms := &Map{engine: engine, host: host, byKey: map[moduleKey]*Module{}}
	engine.OnImport = ms.importCall
	return ms
}

// Inline returns a module that has no URL of its own, so that nothing can import it.
func (ms *Map) Inline(source js.Source) *Module {
	m := &Module{engine: ms.engine, modules: ms, inline: true}
	m.arrive(source, false, nil)
	return m
}

// At returns the module at url, and starts to fetch it if it is new.
func (ms *Map) At(url string) *Module { return ms.module(moduleKey{url: url}, ms.host.Fetch) }

func (ms *Map) module(key moduleKey, fetch func(string, func(js.Source, error))) *Module {
	if m := ms.byKey[key]; m != nil {
		return m
	}
	m := &Module{engine: ms.engine, modules: ms}
	ms.byKey[key] = m
	if ms.host.Foreign != nil && !key.json {
		m.foreign = ms.host.Foreign(key.url)
	}
	if m.fetched = m.foreign != nil; !m.fetched {
		fetch(key.url, func(source js.Source, err error) {
			if source.URL == "" {
				source.URL = key.url
			}
			m.arrive(source, key.json, err)
		})
	}
	return m
}

// Broken returns a gap for each module that arrived and could not be compiled.
func (ms *Map) Broken() (gaps []trace.Gap) {
	for key, m := range ms.byKey {
		if m.parseErr != nil && m.code == nil { // one that compiled failed to resolve an import, which is a gap already
			gaps = append(gaps, trace.Gap{Kind: trace.BrokenModule, Via: "import", Subject: key.url, Detail: m.parseErr.Message(), Pos: m.parseErr.Pos})
		}
	}
	slices.SortFunc(gaps, func(a, b trace.Gap) int { return cmp.Compare(a.Subject, b.Subject) })
	return gaps
}
