package js

import (
	"embed"
	"sync"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// Each file in builtins is a script of one arrow function, which takes [Engine.builtinSupport].
// That runs once, when its result is first needed, with no probes.
//
//go:embed builtins/*.js
var builtinFiles embed.FS

// compiled caches the engine's own code, which every runtime can share.
var compiled sync.Map

// builtin returns the result of a file in builtins.
func (e *Engine) builtin(name string) *goja.Object {
	return e.cached(name, func() *goja.Object {
		text, err := builtinFiles.ReadFile("builtins/" + name + ".js")
		if err != nil {
			panic(err)
		}
		return e.Internal("engine", "const build = "+string(text)+"return build(engine);", e.cached("engine", e.builtinSupport)).(*goja.Object)
	})
}

func (e *Engine) cached(name string, build func() *goja.Object) *goja.Object {
	if e.builtins[name] == nil {
		if e.builtins == nil {
			e.builtins = map[string]*goja.Object{}
		}
		e.builtins[name] = build()
	}
	return e.builtins[name]
}

// Internal runs part of frameloop that is written in JavaScript: the body of a
// strict function with the given parameters. Like native code, it costs no time
// and shows in no trace or stack. body must be a constant, since it is compiled
// once and kept, and it must be in the syntax that goja itself has.
func (e *Engine) Internal(parameters, body string, args ...goja.Value) goja.Value {
	fn := e.cached(body, func() *goja.Object {
		program, ok := compiled.Load(body)
		if !ok {
			program, _ = compiled.LoadOrStore(body, goja.MustCompile("", "(function("+parameters+"){"+body+"\n})", true))
		}
		fn, err := e.rt.RunProgram(program.(*goja.Program))
		if err != nil {
			panic(err)
		}
		return fn.(*goja.Object)
	})
	return e.Invoke(fn, nil, args...)
}

// Library is Internal for larger code that scripts call into, such as Node's
// modules. It may use async generators, and a loop or a recursion through it
// meets the limits.
func (e *Engine) Library(parameters, body string, args ...goja.Value) goja.Value {
	c, err := e.compileOnce(Source{Text: body}, form{kind: "library", head: parameters}, func() (*code, *Error) {
		u := syntax.LibraryUnit("(function(" + parameters + `){"use strict";` + body + "\n})")
		return e.compileLiteral(u, u.Parse())
	})
	if err != nil {
		err.Throw()
	}
	fn, _ := e.run(e.link(c, rewrite.Links{}))
	return e.Invoke(fn, nil, args...)
}

// builtinSupport returns the natives that the files in builtins use.
func (e *Engine) builtinSupport() *goja.Object {
	support := e.rt.NewObject()
	Define(support, "builtin", e.Function("builtin", 1, func(call goja.FunctionCall) goja.Value {
		return e.builtin(call.Argument(0).String())
	}))
	Define(support, "wake", e.Function("wake", 1, func(call goja.FunctionCall) goja.Value {
		e.wake(func() { e.Invoke(call.Argument(0), nil) })
		return goja.Undefined()
	}))
	Define(support, "functionConstructor", e.Function("functionConstructor", 2, func(call goja.FunctionCall) goja.Value {
		constructor := e.Constructor(call.Argument(0).String(), 1, nil)
		e.probeConstructor(constructor, call.Argument(1).String())
		return constructor
	}))
	Define(support, "NativePromise", e.promises.Constructor()) // a script may have declared its own
	Define(support, "asyncIterator", goja.SymAsyncIterator)
	Define(support, "syncIterator", goja.SymIterator)
	Define(support, "slowAwait", e.rt.ToValue(e.slowAwait))
	return support
}

// wake resumes, at once, the async function that awaits the promise that open resolves.
func (e *Engine) wake(open func()) {
	before := e.Microtasks()
	e.hushed = true // the job is about to be taken back
	open()
	queued := e.Microtasks() > before
	if e.hushed = false; queued {
		e.runNewestMicrotask()
	}
}
