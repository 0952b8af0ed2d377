package js

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/frameloop/frameloop/trace"
)

// Code that a script makes from a string costs time and meets the limits too.
// It has no file, so in a trace or a stack it counts as part of its caller.

// evalFile is goja's name for the file of such code.
const evalFile = "<eval>"

// probeConstructor makes Function, or one of its kin, compile with probes. keyword is how its functions start.
//
// https://tc39.es/ecma262/#sec-createdynamicfunction
func (e *Engine) probeConstructor(constructor *goja.Object, keyword string) {
	call, construct := e.vm.Native(constructor)
	*call = func(c goja.FunctionCall) goja.Value { return (*construct)(c.Arguments, nil) }
	*construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		parts := make([]string, max(len(args), 1))
		for i, arg := range args {
			parts[i] = arg.String()
		}
		last := len(parts) - 1
		source := Source{Pos: trace.Position{File: evalFile}}
		source.Text = keyword + " anonymous(" + strings.Join(parts[:last], ",") + "\n) {\n" + parts[last] + "\n}"
		e.Work(len(source.Text) + 100)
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

// evalProbes names the probes of eval's code. goja compiles that from its text,
// so the name must be one that can be spelled.
const evalProbes = "__frameloop_probes"

// evalProber returns a function that adds a probe to the test of each loop in eval's code.
//
// Departure: such code costs time for each round of a loop, not for each statement,
// and the toString of a function in it shows the probes.
func (e *Engine) evalProber() *goja.Object {
	return e.cached("evalProber", func() *goja.Object {
		u := newUnit(Source{Pos: trace.Position{File: evalFile}}, "const "+evalProbes+" = 0", "", "")
		tree, _ := parser.ParseFile(nil, "", u.parsed, 0)
		r := e.newRewriter(u)
		r.probe(statementSite, 1)
		r.probes.sites[0].spin = new(spin)
		tree.Body[0].(*ast.LexicalDeclaration).List[0].Initializer = r.table
		program, _ := r.compile(tree)
		_, _ = e.run(program)
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			if !goja.IsString(call.Argument(0)) {
				return call.Argument(0)
			}
			code := call.Argument(0).String()
			e.Work(len(code) + 100)
			e.checkExpressionDepth(code)
			if probed := probeLoops(code); probed != code {
				return e.rt.ToValue(probed)
			}
			return call.Argument(0)
		})
	})
}

// checkExpressionDepth holds eval's code, which the rewriter does not otherwise see, to its limit.
func (e *Engine) checkExpressionDepth(code string) {
	if len(code) < maxExpressionDepth {
		return
	}
	if u, fault := parseClassic(Source{Pos: trace.Position{File: evalFile}, Text: code}, "", ""); fault == nil {
		e.newRewriter(u.unit).statements(u.tree.Body)
	}
}

func probeLoops(code string) string {
	list := scan(code)
	inserts := map[int]string{} // by the index of the lexeme that each follows
	for i, l := range list {
		switch head := list.at(i + 1); {
		case !head.is("("):
		case l.is("while"):
			inserts[i+1] = evalProbes + "[0],"
		case l.is("for"):
			for j := i + 2; j < head.match; j++ {
				if list[j].is(";") && list[j].depth == head.depth+1 {
					if inserts[j] = evalProbes + "[0],"; list[j+1].is(";") {
						inserts[j] += "true"
					}
					break
				}
			}
		}
	}
	var probed strings.Builder
	copied := 0
	for i, l := range list {
		if insert, ok := inserts[i]; ok {
			probed.WriteString(code[copied:l.end()] + insert)
			copied = l.end()
		}
	}
	return probed.String() + code[copied:]
}
