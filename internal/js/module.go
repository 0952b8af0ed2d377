package js

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/syntax"
)

// A ModuleHost finds and fetches modules. An error that is an [*Error] is
// thrown as it is, and any other as a TypeError.
type ModuleHost struct {
	// Resolve turns a specifier into a URL.
	Resolve func(specifier, baseURL string) (url string, err error)
	// Fetch is called once for each URL. It calls done at once, or from a later task.
	Fetch func(url string, done func(Source, error))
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

// A Module is an ES module. There is one for each URL, however many scripts import it.
type Module struct {
	// Declarations is empty, and code is nil, for a foreign module and for one that did not compile.
	syntax.Declarations
	code     *ModuleCode
	engine   *Engine
	url      string
	required map[*syntax.Request]*Module

	fetched  bool
	waiting  []func()
	fetchErr error
	parseErr *Error

	foreign   func() *goja.Object
	values    map[string]goja.Value // of a foreign module's exports, once it has run
	namespace *goja.Object
	evaluation
}

type moduleKey struct {
	url  string
	json bool
}

// InlineModule returns a module that has no URL of its own, so that nothing can import it.
func (e *Engine) InlineModule(source Source) *Module {
	m := &Module{engine: e}
	m.arrive(source, false, nil)
	return m
}

// Module returns the module at url, and starts to fetch it if it is new.
func (e *Engine) Module(url string) *Module { return e.module(moduleKey{url: url}) }

func (e *Engine) module(key moduleKey) *Module {
	if m := e.modules[key]; m != nil {
		return m
	}
	if e.modules == nil {
		e.modules = map[moduleKey]*Module{}
	}
	m := &Module{engine: e}
	e.modules[key] = m
	if e.Modules.Foreign != nil && !key.json {
		m.foreign = e.Modules.Foreign(key.url)
	}
	if m.fetched = m.foreign != nil; !m.fetched {
		e.Modules.Fetch(key.url, func(source Source, err error) {
			if source.URL == "" {
				source.URL = key.url
			}
			m.arrive(source, key.json, err)
		})
	}
	return m
}

func (m *Module) arrive(source Source, json bool, err error) {
	m.url, m.fetchErr = source.URL, err
	switch {
	case err != nil:
	case json:
		m.foreign = func() *goja.Object {
			return m.engine.Internal("text", `return { default: JSON.parse(text) };`, m.engine.rt.ToValue(source.Text)).(*goja.Object)
		}
	default:
		if m.code, m.parseErr = m.engine.CompileModule(source, m.meta); m.parseErr == nil {
			m.Declarations = m.code.Declarations
			m.parseErr = m.request()
		}
	}
	m.fetched = true
	for _, wake := range m.waiting {
		wake()
	}
	m.waiting = nil
}

// request starts to fetch what m imports.
func (m *Module) request() *Error {
	urls := make([]string, len(m.Requests))
	for i, r := range m.Requests {
		var err error
		if urls[i], err = m.engine.resolve(r.Specifier, m.url); err != nil {
			return m.code.ErrorAt(r.Offset, m.engine.thrownValue(err))
		}
	}
	m.required = make(map[*syntax.Request]*Module, len(urls))
	for i, r := range m.Requests {
		m.required[r] = m.engine.module(moduleKey{urls[i], r.JSON})
	}
	return nil
}

func (e *Engine) resolve(specifier, base string) (string, error) {
	if e.Modules.Resolve == nil {
		return "", fmt.Errorf("cannot import %q: there are no modules here", specifier)
	}
	return e.Modules.Resolve(specifier, base)
}

func (e *Engine) thrownValue(err error) *goja.Object {
	if thrown := (*Error)(nil); errors.As(err, &thrown) {
		return thrown.Value.ToObject(e.rt)
	}
	return e.rt.NewTypeError("%s", err)
}

// graph calls visit for m and for all that it imports, once each, parents first.
func (m *Module) graph(seen map[*Module]bool, visit func(*Module)) {
	if seen[m] {
		return
	}
	seen[m] = true
	visit(m)
	if m.fetched && m.parseErr == nil {
		for _, r := range m.Requests {
			m.required[r].graph(seen, visit)
		}
	}
}

// Load calls done when m and all that it imports have arrived, which may be at
// once. The error is that of a fetch; other errors wait for Run.
func (m *Module) Load(done func(error)) {
	var (
		failure error
		pending = 1
		seen    = map[*Module]bool{}
		visit   func(*Module)
	)
	finish := func() {
		if pending--; pending == 0 {
			done(failure)
		}
	}
	visit = func(next *Module) {
		if !next.fetched {
			pending++
			next.waiting = append(next.waiting, func() {
				delete(seen, next)
				next.graph(seen, visit)
				finish()
			})
		} else if failure == nil {
			failure = next.fetchErr
		}
	}
	m.graph(seen, visit)
	finish()
}

// meta returns import.meta.
func (m *Module) meta() *goja.Object {
	e := m.engine
	meta := e.rt.CreateObject(nil)
	if e.Modules.Meta != nil {
		e.Modules.Meta(m.url, meta)
	}
	_ = meta.Set("resolve", e.Function("resolve", 1, func(call goja.FunctionCall) goja.Value {
		url, err := e.resolve(call.Argument(0).String(), m.url)
		if err != nil {
			panic(e.thrownValue(err))
		}
		return e.rt.ToValue(url)
	}))
	_ = meta.Set("url", m.url)
	return meta
}

// importFunction returns import() for a script at base.
//
// https://tc39.es/ecma262/#sec-import-calls
func (e *Engine) importFunction(base string) *goja.Object {
	return e.Function("import", 1, func(call goja.FunctionCall) goja.Value {
		result := e.NewPromise()
		if err := e.Try(func() {
			url, err := e.resolve(call.Argument(0).String(), base)
			if err != nil {
				panic(e.thrownValue(err))
			}
			json := e.Internal("options", `return options?.with?.type === 'json';`, call.Argument(1)).ToBoolean()
			e.module(moduleKey{url, json}).importInto(result)
		}); err != nil {
			result.Reject(err.Value)
		}
		return result.Object
	})
}

func (m *Module) importInto(result *Promise) {
	e, waited := m.engine, false
	m.Load(func(failure error) {
		finish := func() {
			if failure != nil {
				result.Reject(e.thrownValue(failure))
			} else if err := m.link(); err != nil {
				result.Reject(err.Value)
			} else {
				done := m.evaluate()
				if e.StackEmpty() { // a module is a script like any other, and its microtasks follow it
					e.Checkpoint()
				}
				e.Await(done, func(goja.Value) {
					e.AfterTicks("import", e.Modules.ImportTicks, func() { result.Resolve(m.Namespace()) })
				}, result.Reject)
			}
		}
		if waited {
			finish()
		} else {
			e.Modules.Later(finish)
		}
	})
	waited = true
}
