package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Short ways to make nodes.

func block(at file.Idx, list ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: at, RightBrace: at, List: list}
}

func element(array ast.Expression, n int, at file.Idx) ast.Expression {
	return &ast.BracketExpression{Left: array, Member: &ast.NumberLiteral{Idx: at, Value: int64(n)}, LeftBracket: at, RightBracket: at}
}

func call(callee ast.Expression, at file.Idx, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: callee, ArgumentList: args, LeftParenthesis: at, RightParenthesis: at}
}

func identifier(name unistring.String, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: name, Idx: at}
}

func and(left, right ast.Expression) ast.Expression {
	return &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: left, Right: right}
}

func dot(object ast.Expression, name unistring.String, at file.Idx) ast.Expression {
	return &ast.DotExpression{Left: object, Identifier: *identifier(name, at)}
}

func sequence(list ...ast.Expression) ast.Expression { return &ast.SequenceExpression{Sequence: list} }

func arrow(body ast.Expression, at file.Idx, parameters ...*ast.Identifier) ast.Expression {
	list := &ast.ParameterList{Opening: at, Closing: at}
	for _, name := range parameters {
		list.List = append(list.List, &ast.Binding{Target: name})
	}
	return &ast.ArrowFunctionLiteral{Start: at, End: at, ParameterList: list, Body: &ast.ExpressionBody{Expression: body}}
}

func constDeclaration(name unistring.String, value ast.Expression, at file.Idx) ast.Statement {
	return &ast.LexicalDeclaration{Idx: at, Token: token.CONST, List: []*ast.Binding{{Target: identifier(name, at), Initializer: value}}}
}

func undefined(at file.Idx) ast.Expression {
	return &ast.UnaryExpression{Operator: token.VOID, Idx: at, Operand: &ast.NullLiteral{Idx: at}}
}
