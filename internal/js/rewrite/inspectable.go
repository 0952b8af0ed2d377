package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// This file has the rewrites that only a trace needs. None changes what the code does, or costs virtual time.

// keepingNames returns an expression with n's value that makes goja keep every variable in sight, under its name:
//
//	true ? n : () => { "use strict"; eval() }
//
// Without a direct eval, goja keeps only those that a closure uses, and no names. A strict one cannot add variables, so lookups stay static.
func keepingNames(n ast.Expression, at file.Idx) ast.Expression {
	return &ast.ConditionalExpression{
		Test: &ast.BooleanLiteral{Idx: at, Value: true}, Consequent: n,
		Alternate: &ast.ArrowFunctionLiteral{
			Start: at, End: at, ParameterList: &ast.ParameterList{Opening: at, Closing: at},
			Body: block(at,
				&ast.ExpressionStatement{Expression: &ast.StringLiteral{Idx: at, Literal: `"use strict"`, Value: "use strict"}},
				&ast.ExpressionStatement{Expression: call(identifier("eval", at), at)}),
		},
	}
}

// namingPromise passes the result of a call through [Runtime.AsyncNamer], if the text shows that the callee is an async function.
func (r *Rewriter) namingPromise(e *ast.CallExpression) ast.Expression {
	if !r.variableOf(e.Callee).async || r.chains > 0 || r.file.Name() == "" || r.runtime.AsyncNamer() == nil {
		return e
	}
	name := e.Callee.(*ast.Identifier)
	return call(r.constant((*Links).AsyncNamer, name.Idx), name.Idx, e, &ast.StringLiteral{Idx: name.Idx, Value: name.Name})
}

func isAsync(function ast.Expression) bool {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		return f.Async && !f.Generator
	case *ast.ArrowFunctionLiteral:
		return f.Async
	}
	return false
}

// IsAsync reports whether the scope is an async function's.
func (s *Scope) IsAsync() bool { return s.async }
