package esm

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

// https://tc39.es/ecma262/#sec-import-calls
func (ms *Map) importCall(base string, specifier, options goja.Value, result *js.Promise) {
	url, err := ms.host.Resolve(specifier.String(), base)
	if err != nil {
		panic(thrownValue(ms.engine, err))
	}
	json := ms.engine.Internal("options", `return options?.with?.type === 'json';`, options).ToBoolean()
	ms.module(moduleKey{url, json}, ms.host.Fetch).importInto(result)
}

func (m *Module) importInto(result *js.Promise) {
	e, waited := m.engine, false
	m.Load(func(failure error) {
		finish := func() {
			if failure != nil {
				result.Reject(thrownValue(e, failure))
			} else if err := m.link(); err != nil {
				result.Reject(err.Value)
			} else {
				done := m.evaluate().promise()
				if e.StackEmpty() { // a module is a script like any other, and its microtasks follow it
					e.Checkpoint()
				}
				e.Await(done, func(goja.Value) {
					e.AfterTicks("import", m.modules.host.ImportTicks, func() { result.Resolve(m.Namespace()) })
				}, result.Reject)
			}
		}
		if waited {
			finish()
		} else {
			m.modules.host.Later(finish)
		}
	})
	waited = true
}

// meta returns import.meta.
func (m *Module) meta() *goja.Object {
	e := m.engine
	meta := e.Runtime().CreateObject(nil)
	if m.modules.host.Meta != nil {
		m.modules.host.Meta(m.url, meta)
	}
	_ = meta.Set("resolve", e.Function("resolve", 1, func(call goja.FunctionCall) goja.Value {
		url, err := m.modules.host.Resolve(call.Argument(0).String(), m.url)
		if err != nil {
			panic(thrownValue(e, err))
		}
		return e.Runtime().ToValue(url)
	}))
	_ = meta.Set("url", m.url)
	return meta
}
