package esm

import (
	"errors"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// A Module is an ES module. There is one for each URL, however many scripts import it.
type Module struct {
	inline bool // it was not fetched
	// Declarations is empty, and code is nil, for a foreign module and for one that did not compile.
	syntax.Declarations
	code     *js.ModuleCode
	engine   *js.Engine
	modules  *Map
	url      string
	required map[*syntax.Request]*Module

	fetched  bool
	waiting  []func()
	fetchErr error
	parseErr *js.Error

	foreign   func() *goja.Object
	values    map[string]goja.Value // of a foreign module's exports, once it has run
	namespace *goja.Object
	evaluation
}

func (m *Module) arrive(source js.Source, json bool, err error) {
	m.url, m.fetchErr = source.URL, err
	switch {
	case err != nil:
	case json:
		m.foreign = func() *goja.Object {
			return m.engine.Internal("text", `return { default: JSON.parse(text) };`, m.engine.Runtime().ToValue(source.Text)).(*goja.Object)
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
func (m *Module) request() *js.Error {
	urls := make([]string, len(m.Requests))
	for i, r := range m.Requests {
		var err error
		if urls[i], err = m.modules.host.Resolve(r.Specifier, m.url); err != nil {
			return m.code.ErrorAt(r.Offset, thrownValue(m.engine, err))
		}
	}
	m.required = make(map[*syntax.Request]*Module, len(urls))
	fetch := m.modules.host.FetchImported
	if m.inline || fetch == nil {
		fetch = m.modules.host.Fetch
	}
	for i, r := range m.Requests {
		m.required[r] = m.modules.module(moduleKey{urls[i], r.JSON}, fetch)
	}
	return nil
}

func thrownValue(e *js.Engine, err error) *goja.Object {
	if thrown := (*js.Error)(nil); errors.As(err, &thrown) {
		return thrown.Value.ToObject(e.Runtime())
	}
	return e.Runtime().NewTypeError("%s", err)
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
