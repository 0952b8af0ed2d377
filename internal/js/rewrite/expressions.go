package rewrite

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/syntax"
)

func (r *Rewriter) await(e *ast.AwaitExpression) ast.Expression {
	r.scope.awaits = true
	return r.awaited(r.expression(e.Argument), e.Await)
}

// awaited returns "await value". The function leaves the call stack meanwhile.
func (r *Rewriter) awaited(value ast.Expression, at file.Idx) ast.Expression {
	return r.awaitedAsItIs(call(r.constant((*Links).Awaitable, at), at, value), at)
}

func (r *Rewriter) awaitedAsItIs(value ast.Expression, at file.Idx) ast.Expression {
	return r.then(&ast.AwaitExpression{Await: at, Argument: r.then(value, LeaveSite, at)}, ResumeSite, at)
}

func (r *Rewriter) yield(e *ast.YieldExpression) ast.Expression {
	e.Argument = r.expression(e.Argument)
	if r.scope.yields++; r.scope.asyncGenerator {
		return r.asyncYield(e)
	}
	e.Argument = r.then(e.Argument, LeaveSite, e.Yield)
	return r.then(e, ResumeSite, e.Yield)
}

func (r *Rewriter) call(e *ast.CallExpression) ast.Expression {
	e.Callee = r.expression(e.Callee)
	r.arguments(e.ArgumentList)
	switch name, _ := e.Callee.(*ast.Identifier); {
	case name == nil:
	case r.isImportKeyword(name):
		base := r.unit.URL
		e.Callee = r.constant(func(l *Links) *goja.Object { return l.Import(base) }, name.Idx)
	case r.imported[name.Name]:
		// Called by name, it would get the scope that holds the imports as its this.
		e.Callee = withoutThis(name)
	}
	named := r.namingPromise(e)
	r.lookUpFirst(&e.Callee, e.ArgumentList)
	return named
}

func (r *Rewriter) isImportKeyword(e ast.Expression) bool {
	name, ok := e.(*ast.Identifier)
	return ok && name.Name == syntax.ImportMask && r.original(name.Idx, syntax.ImportMask) == "import"
}

func (r *Rewriter) member(e *ast.DotExpression) ast.Expression {
	r.noteProperty(e.Left, string(e.Identifier.Name))
	e.Left, e.Identifier.Name = r.expression(e.Left), r.interned(e.Identifier.Name)
	switch name := e.Identifier.Name; {
	case r.isImportKeyword(e.Left):
		if name != "meta" {
			r.refuse(e.Identifier.Idx, "import."+name.String()+" is not supported")
		}
		meta := r.constant(func(l *Links) *goja.Object { return l.Meta() }, 1)
		// goja would work out "typeof" of a bare constant before it is linked.
		return element(&ast.ArrayLiteral{LeftBracket: 1, RightBracket: 1, Value: []ast.Expression{meta}}, 0, e.Left.Idx0())
	case name == "constructor":
		r.effects = append(r.effects, Runtime.ProbeHiddenConstructors)
	case name == "stack":
		r.showObject(e, (*Links).StackFormatter)
	default:
		if lookout := r.lookout(name.String()); lookout != nil {
			r.showObject(e, lookout)
		}
	}
	return e
}

// interned returns the one copy of a property's name. Go's maps then match it by its address, and read no text.
func (r *Rewriter) interned(name unistring.String) unistring.String {
	if known, ok := r.keys[name]; ok {
		return known
	}
	r.keys[name] = name
	return name
}

// lookout returns nil for a name that needs none.
func (r *Rewriter) lookout(name string) need {
	if r.runtime.Lookout(name) == nil {
		return nil
	}
	return func(l *Links) *goja.Object { return l.Lookout(name) }
}

// noteTest has the lookout for a member see the object of "name in object".
func (r *Rewriter) noteTest(e *ast.BinaryExpression) {
	if name, ok := e.Left.(*ast.StringLiteral); ok && e.Operator == token.IN {
		if lookout := r.lookout(name.Value.String()); lookout != nil {
			e.Right = call(r.constant(lookout, name.Idx), name.Idx, e.Right)
		}
	}
}

// maySkip reports whether e has a "?." that skips what follows e, which it could not do from inside a call.
func maySkip(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.DotExpression:
		return maySkip(e.Left)
	case *ast.PrivateDotExpression:
		return maySkip(e.Left)
	case *ast.BracketExpression:
		return maySkip(e.Left)
	case *ast.CallExpression:
		return maySkip(e.Callee)
	}
	_, optional := e.(*ast.Optional)
	return optional
}

// showObject passes an object through a function just before a script reads its property.
func (r *Rewriter) showObject(e *ast.DotExpression, to need) {
	object := &e.Left
	if optional, ok := e.Left.(*ast.Optional); ok {
		object = &optional.Expression
	}
	if _, isSuper := (*object).(*ast.SuperExpression); !isSuper && !maySkip(*object) {
		at := e.Identifier.Idx
		*object = call(r.constant(to, at), at, *object)
	}
}

// meterOf returns the function that charges for e if it is arithmetic on BigInts, and otherwise nil.
func (r *Rewriter) meterOf(e ast.Expression) need {
	var operator token.Token
	switch e := e.(type) {
	case *ast.BinaryExpression:
		operator = e.Operator
	case *ast.AssignExpression:
		operator = e.Operator
	}
	switch operator {
	case token.PLUS, token.MINUS, token.MULTIPLY, token.SLASH, token.REMAINDER, token.EXPONENT, token.SHIFT_LEFT:
		if r.isBigInt(e) {
			product := operator == token.EXPONENT || operator == token.MULTIPLY && isSquare(e)
			return func(l *Links) *goja.Object { return l.BigIntMeter(product) }
		}
	}
	return nil
}

// isSquare tells the one product whose factors are both known to be long. Most others have a short one.
func isSquare(product ast.Expression) bool {
	e, ok := product.(*ast.BinaryExpression)
	return ok && nameOf(e.Left) != "" && nameOf(e.Left) == nameOf(e.Right)
}

// metered passes e's value through a function that charges for it. A library's work is free.
func (r *Rewriter) metered(e ast.Expression, charge need) ast.Expression {
	if r.file.Name() == "" {
		return e
	}
	return call(r.constant(charge, r.statementStart), max(r.statementStart, 1), e)
}
