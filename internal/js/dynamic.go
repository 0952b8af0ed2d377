package js

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/trace"
)

// Code that a script makes from a string costs time and meets the limits too.
// It has no file, so in a trace or a stack it counts as part of its caller.

// probeConstructor makes Function, or one of its kin, compile with probes. keyword is how its functions start.
//
// https://tc39.es/ecma262/#sec-createdynamicfunction
func (e *Engine) probeConstructor(constructor *goja.Object, keyword string) {
	call, construct := inside.Native(constructor)
	*call = func(c goja.FunctionCall) goja.Value { return (*construct)(c.Arguments, nil) }
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		parts := make([]string, max(len(args), 1))
		for i, arg := range args {
			parts[i] = arg.String()
		}
		last := len(parts) - 1
		source := Source{Pos: trace.Position{File: inside.EvalFile}}
		source.Text = keyword + " anonymous(" + strings.Join(parts[:last], ",") + "\n) {\n" + parts[last] + "\n}"
		e.chargeCompiling(source.Text)
		u, fault := parseClassic(source, "(", ")")
		f, fault := u.function(u.tree, fault)
		var program *goja.Program
		if fault == nil {
			r := e.newRewriter(u.unit)
			r.function(f)
			program, fault = r.compile(u.tree)
		}
		if fault != nil {
			panic(e.NewError("SyntaxError", e.syntaxError(u.unit, fault).Value.ToObject(e.rt).Get("message").String()))
		}
		fn, err := e.run(program)
		if err != nil {
			err.Throw()
		}
		if newTarget != nil {
			if prototype, ok := newTarget.Get("prototype").(*goja.Object); ok {
				_ = fn.(*goja.Object).SetPrototype(prototype)
			}
		}
		return fn.(*goja.Object)
	}
}

// probeHiddenConstructors does the same for the two that have no global name.
func (e *Engine) probeHiddenConstructors() {
	e.cached("hiddenConstructors", func() *goja.Object {
		both := e.Internal("", `return [(async () => {}).constructor, function* () {}.constructor];`).(*goja.Object)
		e.probeConstructor(both.Get("0").(*goja.Object), "async function")
		e.probeConstructor(both.Get("1").(*goja.Object), "function*")
		return both
	})
}

func (e *Engine) chargeCompiling(code string) {
	e.Work(100)
	e.charge(time.Microsecond, compiledText, len(code))
}
