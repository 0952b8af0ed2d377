package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// ModuleCode is one ES module, compiled. Its variables are made, and none of its statements
// has run. So its functions can already be called, as a cycle of imports needs.
type ModuleCode struct {
	syntax.Declarations
	// Scope takes an accessor for each name that the module imports.
	Scope *goja.Object
	// Getters has a function for each of its own variables that it exports.
	Getters map[string]goja.Value
	// Finished is the promise of a body that awaits, and nil for any other.
	Finished goja.Value

	engine *Engine
	source Source
	unit   *syntax.Unit
	resume func() // runs the body
}

// IsModule reports whether source can run only as a module, because it imports, exports or awaits.
func (e *Engine) IsModule(source Source) bool {
	return e.stripTypes(&source) == nil && syntax.IsModule(source)
}

// CompileModule compiles a module. meta makes import.meta, if the module uses that.
func (e *Engine) CompileModule(source Source, meta func() *goja.Object) (*ModuleCode, *Error) {
	if err := e.stripTypes(&source); err != nil {
		return nil, err
	}
	parsed, fault := syntax.ParseModule(source)
	if fault != nil {
		return nil, e.syntaxError(parsed.Unit, fault)
	}
	m := &ModuleCode{
		Declarations: parsed.Declarations, Scope: e.rt.CreateObject(nil), Getters: map[string]goja.Value{},
		engine: e, source: source, unit: parsed.Unit,
	}
	gate, awaits := e.NewPromise(), false
	register := e.Function("", 0, func(call goja.FunctionCall) goja.Value {
		for i, local := range m.ExportedVariables() {
			m.Getters[local] = call.Argument(i)
		}
		return gate.Object
	})
	program, err := e.compile(parsed.Unit, func(r *rewrite.Rewriter) { awaits = r.Module(parsed, m.Scope, register, meta) })
	if err != nil {
		return nil, err
	}
	fn, err := e.run(program)
	if err != nil {
		return nil, err
	}
	started := e.Invoke(fn, nil).(*goja.Object)
	if awaits {
		m.Finished, m.resume = started, func() { e.wake(func() { _ = gate.resolve(nil) }) }
	} else {
		m.resume = func() { e.Invoke(started.Get("next"), started) }
		m.resume()
	}
	return m, nil
}

// Run runs the body as far as its first await, as a Script span.
func (m *ModuleCode) Run() *Error {
	e := m.engine
	e.startScript(m.source)
	e.calls++
	err := e.Try(m.resume)
	e.calls--
	e.endScript()
	return err
}

// ErrorAt places an error at the offset of one of the module's declarations.
func (m *ModuleCode) ErrorAt(offset int, value *goja.Object) *Error {
	return m.engine.errorAt(m.unit, m.unit.Start+offset, value)
}
