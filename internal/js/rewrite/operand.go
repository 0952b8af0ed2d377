package rewrite

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// An Operand is an expression that is iterated or destructured. If that fails, the message quotes it.
type Operand struct {
	Use inside.Use
	// From and To are its offsets.
	From, To int
	// Text is as V8 shortens it.
	Text string
}

// operand rewrites e, and notes what it is for.
func (r *Rewriter) operand(e ast.Expression, use inside.Use) ast.Expression {
	if _, neverFails := e.(*ast.ArrayLiteral); neverFails || e == nil || r.file.Name() == "" {
		return r.expression(e)
	}
	at := e.Idx0()
	r.Operands = append(r.Operands, Operand{use, int(at) - 1, int(e.Idx1()) - 1, shorten(e, 20)})
	switch e.(type) {
	case *ast.ObjectLiteral, *ast.NumberLiteral, *ast.NullLiteral, *ast.BooleanLiteral:
		// A failure is known only by its position, and goja gives these none.
		return element(&ast.ArrayLiteral{LeftBracket: at, RightBracket: at, Value: []ast.Expression{r.expression(e)}}, 0, at)
	}
	return r.expression(e)
}

// assigned rewrites the value that goes to a target.
func (r *Rewriter) assigned(target, value ast.Expression) ast.Expression {
	if _, ok := target.(ast.Pattern); ok {
		return r.operand(value, inside.InPattern)
	}
	return r.expression(value)
}

// Unnamed is V8's name for an expression that it does not quote.
const Unnamed = "(intermediate value)"

func shorten(e ast.Expression, depth int) string {
	if depth--; depth < 0 {
		return Unnamed
	}
	switch e := e.(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.ThisExpression:
		return "this"
	case *ast.NullLiteral:
		return "null"
	case *ast.NumberLiteral:
		return e.Literal
	case *ast.BooleanLiteral:
		return e.Literal
	case *ast.StringLiteral:
		return `"` + e.Value.String() + `"`
	case *ast.ObjectLiteral:
		return "{" + strings.Repeat(Unnamed, min(len(e.Value), depth)) + "}"
	case *ast.DotExpression:
		return shorten(e.Left, depth) + "." + e.Identifier.Name.String()
	case *ast.PrivateDotExpression:
		return shorten(e.Left, depth) + "[#" + e.Identifier.Name.String() + "]"
	case *ast.BracketExpression:
		if key, ok := e.Member.(*ast.StringLiteral); ok {
			return shorten(e.Left, depth) + "." + key.Value.String()
		}
		return shorten(e.Left, depth) + "[" + shorten(e.Member, depth) + "]"
	case *ast.CallExpression:
		return shorten(e.Callee, depth) + "(...)"
	case *ast.OptionalChain:
		return shorten(e.Expression, depth)
	case *ast.Optional:
		return shorten(e.Expression, depth) + "?"
	case *ast.BinaryExpression:
		if e.Operator != token.COMMA {
			return "(" + shorten(e.Left, depth) + " " + e.Operator.String() + " " + shorten(e.Right, depth) + ")"
		}
	}
	return Unnamed
}
