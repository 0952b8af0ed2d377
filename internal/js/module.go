package js

import (
	"maps"
	"slices"
	"sync"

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
	// Awaits is true for a body with a top-level await, which calls Finished as it ends.
	Awaits   bool
	Finished func(thrown *Error)

	engine *Engine
	source Source
	unit   *syntax.Unit
	resume func() // runs the body
}

// IsModule reports whether source can run only as a module, because it imports, exports or awaits.
func (e *Engine) IsModule(source Source) bool {
	return e.translate(&source) == nil && syntax.IsModule(source)
}

// CompileModule compiles a module. meta makes import.meta, if the module uses that.
func (e *Engine) CompileModule(source Source, meta func() *goja.Object) (*ModuleCode, *Error) {
	if err := e.translate(&source); err != nil {
		return nil, err
	}
	c, err := e.compileOnce(source, form{kind: "module"}, func() (*code, *Error) { return e.compileModule(source) })
	if err != nil {
		return nil, err
	}
	m := &ModuleCode{
		Declarations: c.declarations, Awaits: c.Awaits, Scope: e.rt.CreateObject(nil), Getters: map[string]goja.Value{},
		engine: e, source: source, unit: c.unit,
	}
	gate := e.NewPromise()
	register := e.Function("", 0, func(call goja.FunctionCall) goja.Value {
		for i, local := range m.ExportedVariables() {
			m.Getters[local] = call.Argument(i)
		}
		return gate.Object
	})
	finish := e.Function("", 0, func(call goja.FunctionCall) goja.Value {
		var thrown *Error
		if len(call.Arguments) > 0 {
			thrown = e.newError(call.Arguments[0], nil)
			if thrown.Pos.File == "" { // it was no Error, and has no stack
				thrown.Pos = e.lastStatement()
			}
		}
		m.Finished(thrown)
		return goja.Undefined()
	})
	fn, err := e.run(e.link(c, rewrite.Links{Imports: m.Scope, Register: register, Finish: finish, Meta: sync.OnceValue(meta)}))
	if err != nil {
		return nil, err
	}
	e.vm.Tag(fn.(*goja.Object), moduleBody{})
	started := e.Invoke(fn, nil).(*goja.Object)
	if m.Awaits {
		m.resume = func() { e.wake(func() { _ = gate.resolve(nil) }) }
	} else {
		m.resume = func() { e.Invoke(started.Get("next"), started) }
		m.resume()
	}
	return m, nil
}

func (e *Engine) compileModule(source Source) (*code, *Error) {
	parsed, fault := syntax.ParseModule(source)
	if fault != nil {
		return nil, e.syntaxError(parsed.Unit, fault)
	}
	c, err := e.compile(parsed.Unit, func(r *rewrite.Rewriter) { r.Module(parsed) })
	if err == nil {
		c.declarations = parsed.Declarations
	}
	return c, err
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

// namespace marks a namespace object, whose accessors stand for data properties.
type namespace struct{}

// NewNamespace returns a module's namespace object, given a getter for each export.
//
// Departure: the exports are accessors, where the standard has an exotic object with data properties.
func (e *Engine) NewNamespace(getters map[string]goja.Value) *goja.Object {
	o := e.rt.CreateObject(nil)
	for _, name := range slices.Sorted(maps.Keys(getters)) {
		_ = o.DefineAccessorProperty(name, getters[name], nil, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	_ = o.DefineDataPropertySymbol(goja.SymToStringTag, e.rt.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	e.Attach(o, namespace{})
	e.Internal("o", `Object.preventExtensions(o);`, o)
	return o
}
