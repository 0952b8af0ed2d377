package js

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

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
			parts[i] = codeIn(e.toString(arg))
		}
		last := len(parts) - 1
		source := e.dynamicSource(keyword + " anonymous(" + strings.Join(parts[:last], ",") + "\n) {\n" + parts[last] + "\n}")
		literal, err := e.compileLiteral(syntax.ParseClassic(source, "(", ")"))
		if err != nil {
			e.throwSyntaxError(err)
		}
		fn, err := e.run(e.link(literal, rewrite.Links{}))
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

// evalFunction returns the global eval. goja's own would run code that has not been rewritten.
//
// https://tc39.es/ecma262/#sec-performeval
func (e *Engine) evalFunction() (eval *goja.Object) {
	eval = e.Function("eval", 1, func(call goja.FunctionCall) goja.Value {
		code, ok := call.Argument(0).(goja.String)
		if !ok {
			return call.Argument(0)
		}
		scope := e.vm.ContextOfCall(eval)
		u, fault := syntax.ParseClassic(e.dynamicSource(codeIn(code)), "", "")
		if fault != nil {
			e.throwSyntaxError(e.syntaxError(u, fault))
		}
		c, err := e.compileWith(scope.Compile, u, func(r *rewrite.Rewriter) { r.Eval(scope) })
		if err != nil {
			e.throwSyntaxError(err)
		}
		return scope.Run(e.link(c, rewrite.Links{}))
	})
	return eval
}

// dynamicSource charges for compiling text, which imports as the script that made it does.
func (e *Engine) dynamicSource(text string) Source {
	e.prices.Compiling(text)
	source := Source{Text: text, Pos: trace.Position{File: inside.EvalFile}}
	for f := range e.vm.Frames {
		if f.IsUsers() {
			source.URL = e.scripts[f.File].url
			break
		}
	}
	return source
}

// throwSyntaxError throws err anew, so that its place is the caller's.
func (e *Engine) throwSyntaxError(err *Error) {
	panic(e.NewError("SyntaxError", inside.OwnString(err.Value.(*goja.Object), "message")))
}

// codeIn returns s as UTF-8, with an escape for each half of a surrogate pair that stands alone.
func codeIn(s goja.String) string {
	if text := s.String(); !strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	var code strings.Builder
	for i := 0; i < s.Length(); i++ {
		switch r := rune(s.CharAt(i)); {
		case !utf16.IsSurrogate(r):
			code.WriteRune(r)
		case splitsPair(s, i+1):
			i++
			code.WriteRune(utf16.DecodeRune(r, rune(s.CharAt(i))))
		default:
			fmt.Fprintf(&code, `\u%04x`, r)
		}
	}
	return code.String()
}

// splitsPair reports whether the index i is between the halves of a surrogate pair.
func splitsPair(s goja.String, i int) bool {
	return i > 0 && i < s.Length() && utf16.DecodeRune(rune(s.CharAt(i-1)), rune(s.CharAt(i))) != utf8.RuneError
}

// toString is the standard's ToString, which throws for a symbol.
func (e *Engine) toString(v goja.Value) goja.String {
	if s, ok := v.(goja.String); ok {
		return s
	}
	return e.Internal("value", "return `${value}`;", v).(goja.String)
}
