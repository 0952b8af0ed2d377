package js

import "github.com/dop251/goja"

// prepareStack lets Error.prepareStackTrace, if a script has set it, replace the stack that an object has just been given.
// Packages such as Express's depd cannot load without it.
//
// https://v8.dev/docs/stack-trace-api#customizing-stack-traces
func (e *Engine) prepareStack(o *goja.Object) {
	constructor, ok := e.rt.Get("Error").(*goja.Object)
	if !ok {
		return
	}
	if prepare := constructor.Get("prepareStackTrace"); prepare != nil && IsFunction(prepare) {
		Define(o, "stack", e.Invoke(e.builtin("callSites"), nil, prepare, o))
	}
}
