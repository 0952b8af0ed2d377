package js

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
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
		e.prices.Compiling(source.Text)
		program, err := e.compileLiteral(syntax.ParseClassic(source, "(", ")"))
		if err != nil {
			panic(e.NewError("SyntaxError", err.Value.ToObject(e.rt).Get("message").String()))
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

// evalProbes is the probes of eval's code, which [rewrite.ProbeText] writes into its text.
type evalProbes struct {
	readOnly
	engine *Engine
}

func (evalProbes) Len() int { return rewrite.MaxTextProbe }

func (p evalProbes) Get(n int) goja.Value {
	m := p.engine.meter
	s, statements := rewrite.TextProbe(n)
	if m.Watching() {
		m.Observe(&s)
	}
	m.Work(statements)
	p.engine.countStatement()
	m.Run(&s)
	return goja.Undefined()
}

// evalProber returns a function that adds probes to eval's code.
func (e *Engine) evalProber() *goja.Object {
	return e.cached("evalProber", func() *goja.Object {
		u, _ := parseEval("const _ = 0")
		program, _ := e.compile(u, func(r *rewrite.Rewriter) { r.DeclareTextProbes(e.rt.NewDynamicArray(evalProbes{engine: e})) })
		_, _ = e.run(program)
		e.hideEvalProbes()
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			if !goja.IsString(call.Argument(0)) {
				return call.Argument(0)
			}
			code := call.Argument(0).String()
			e.prices.Compiling(code)
			e.checkExpressionDepth(code)
			if probed := rewrite.ProbeText(code); probed != code {
				return e.rt.ToValue(probed)
			}
			return call.Argument(0)
		})
	})
}

func parseEval(code string) (*syntax.Unit, *syntax.Fault) {
	return syntax.ParseClassic(Source{Pos: trace.Position{File: inside.EvalFile}, Text: code}, "", "")
}

// hideEvalProbes keeps the probes out of a function's text.
func (e *Engine) hideEvalProbes() {
	inside.Around(e.functionToString, func(call goja.FunctionCall, toString inside.Call) goja.Value {
		text := toString(call)
		if plain, probed := rewrite.WithoutProbes(text.String()); probed {
			return e.rt.ToValue(plain)
		}
		return text
	})
}

// checkExpressionDepth holds eval's code, which the rewriter does not otherwise see, to its limit.
func (e *Engine) checkExpressionDepth(code string) {
	if len(code) < rewrite.MaxExpressionDepth {
		return
	}
	if u, fault := parseEval(code); fault == nil {
		rewrite.New(u, support{e}, nil, false).Script()
	}
}
