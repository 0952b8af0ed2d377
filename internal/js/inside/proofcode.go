package inside

import (
	"math/big"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// The claims of patch.go, eval.go and regexp.go.

func (t *trial) patchesCode() bool {
	tree, placeholder := must(goja.Parse("", `function f() { return 0 } [f.none?.(...[1]), f.prototype, f.finished, f()].join()`)), new(big.Int)
	tree.Body[0].(*ast.FunctionDeclaration).Function.Body.List[0].(*ast.ReturnStatement).Argument = &ast.NumberLiteral{Idx: 1, Value: placeholder}
	finish := t.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		_ = call.This.(*goja.Object).Set("finished", 1)
		return call.This
	})
	compiled := must(goja.CompileAST(tree, false))
	compiled = t.Link(compiled, map[*big.Int]goja.Value{placeholder: Badge{t.rt.ToValue(2), finish.(*goja.Object)}})
	return must(t.rt.RunProgram(compiled)).String() == ",,1,2"
}

func (t *trial) evaluatesInScope() bool {
	var eval *goja.Object
	var seen []bool
	eval = t.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		scope := t.ContextOfCall(eval)
		seen = append(seen, scope.Direct, scope.Strict, scope.Forbids("a"), scope.Forbids("b"))
		return scope.Run(must(scope.Compile(must(goja.Parse("", call.Argument(0).String())))))
	}).(*goja.Object)
	_ = t.rt.Set("eval", eval)
	sum := must(t.rt.RunString(`(function () { 'use strict'; let a = 1; var b = 2; return eval('a + b + this') + (0, eval)('typeof a') }).call(4)`))
	return sum.String() == "7undefined" && slices.Equal(seen, []bool{true, true, true, false, false, false, false, false})
}

func (t *trial) findsGroups() bool {
	regexp := must(t.rt.RunString(`/(?<n>b)(c)?/`)).(*goja.Object)
	*Source(regexp) = t.rt.ToValue("x").(goja.String)
	groups := Groups(regexp, t.rt.ToValue("bab").(goja.String), 1)
	return regexp.Get("source").String() == "x" && len(groups) == 3 && groups[1] == Group{"n", 2, 3} && groups[2].Start < 0
}
