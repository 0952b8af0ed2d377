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
