package rewrite

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// arguments rewrites those of a call. V8 quotes a spread only if it is the last.
func (r *Rewriter) arguments(list []ast.Expression) {
	for i, e := range list {
		if spread, ok := e.(*ast.SpreadElement); ok && i == len(list)-1 {
			r.noteExpression(spread)
			r.spread(spread, inside.InCall)
		} else {
			list[i] = r.expression(e)
		}
	}
}

func (r *Rewriter) spread(e *ast.SpreadElement, use inside.Use) {
	at := e.Idx0()
	e.Expression = r.operand(e.Expression, use)
	if r.file.Name() != "" { // a library's work is free
		e.Expression = call(r.constant((*Links).SpreadMeter, at), at, e.Expression)
	}
}

// lookUpFirst makes a call of a name that does not exist throw before the arguments run. goja does that only for a plain read.
func (r *Rewriter) lookUpFirst(callee *ast.Expression, args []ast.Expression) {
	if optional, ok := (*callee).(*ast.Optional); ok {
		callee = &optional.Expression
	}
	name, ok := (*callee).(*ast.Identifier)
	switch {
	case !ok, len(args) == 0, name.Name == "eval", r.variableOf(name).name != "":
	case r.withs == 0:
		*callee = withoutThis(name)
	default: // the call must still find its this
		first := &args[0]
		if spread, ok := args[0].(*ast.SpreadElement); ok {
			first = &spread.Expression
		}
		*first = sequence(name, *first)
	}
}

func withoutThis(name *ast.Identifier) ast.Expression {
	return sequence(&ast.NullLiteral{Idx: name.Idx}, name)
}

// template gives a tag the same strings at every call. goja makes new ones, which no Map or WeakMap has seen.
//
// https://tc39.es/ecma262/#sec-gettemplateobject
func (r *Rewriter) template(e *ast.TemplateLiteral) ast.Expression {
	tag, values := r.expression(e.Tag), e.Expressions
	if r.expressions(values); tag == nil {
		return e
	}
	at := e.OpenQuote
	e.Tag, e.Expressions = r.constant((*Links).Keeper, at), nil
	kept := &ast.BinaryExpression{Operator: token.LOGICAL_OR, Left: call(again(e.Tag, at), at), Right: e}
	arguments := append([]ast.Expression{kept}, values...)
	r.lookUpFirst(&tag, arguments)
	return &ast.CallExpression{Callee: tag, ArgumentList: arguments, LeftParenthesis: at, RightParenthesis: e.CloseQuote}
}

// field rewrites a field's initializer. goja looks for the method around "super" too early there, and not inside an arrow.
func (r *Rewriter) field(initializer ast.Expression) ast.Expression {
	before := r.supers
	initializer = r.expression(initializer)
	switch initializer.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral: // which take the field's name
	default:
		if r.supers > before {
			at := max(initializer.Idx0(), 1)
			return call(arrow(initializer, at), at)
		}
	}
	return initializer
}

// regExp replaces a literal that has a flag which goja lacks.
func (r *Rewriter) regExp(e *ast.RegExpLiteral) ast.Expression {
	if !strings.ContainsAny(e.Flags, "dv") {
		return e
	}
	if copier, problem := r.runtime.RegExp(e.Pattern, e.Flags); copier == nil {
		r.refuse(e.Idx, problem)
		return e
	}
	return call(r.constant(func(l *Links) *goja.Object {
		copier, _ := l.RegExp(e.Pattern, e.Flags)
		return copier
	}, e.Idx), e.Idx)
}

// noteProperty looks out for a read of RegExp.$1 or its kin, which may go through another name for RegExp.
func (r *Rewriter) noteProperty(object ast.Expression, name string) {
	isDigit := len(name) == 2 && name[0] == '$' && name[1] >= '1' && name[1] <= '9'
	if isDigit || nameOf(object) == "RegExp" && !slices.Contains([]string{"prototype", "escape"}, name) {
		r.effects = append(r.effects, Runtime.RememberMatches)
	}
}
