package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// goja has no async generators. Each becomes a plain function that hands its
// body, as an async function, to the driver in ../builtins/asyncGenerator.js:
//
//	function name(parameters) {
//		return asyncGenerator(async g => {
//			try { body; g.returns() } catch (e) { g.threw(e) } finally { g.finish() }
//		})
//	}
//
// The function keeps the vars, since one may be a parameter too. The driver is a badge, by which the
// function gets its prototypes as it is made. Every await in the result is one that the standard has too, so the ticks are exact.

// No script can spell these names.
const (
	driverName = "%generator"
	caughtName = "%caught"
)

func driver(member unistring.String, at file.Idx) ast.Expression {
	return dot(identifier(driverName, at), member, at)
}

func tellDriver(method unistring.String, at file.Idx, args ...ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: call(driver(method, at), at, args...)}
}

func (r *Rewriter) lowerAsyncGenerator(f *ast.FunctionLiteral) {
	at, n := f.Body.LeftBrace, directives(f.Body.List)
	run := &ast.TryStatement{
		Try:     at,
		Body:    block(at, append(f.Body.List[n:], &ast.ExpressionStatement{Expression: r.asyncReturn(nil, at)})...),
		Catch:   &ast.CatchStatement{Catch: at, Parameter: identifier(caughtName, at), Body: block(at, tellDriver("threw", at, identifier(caughtName, at)))},
		Finally: block(at, tellDriver("finish", at)),
	}
	body := &ast.ArrowFunctionLiteral{
		Start: at, End: at, Async: true, Body: block(at, run),
		ParameterList: &ast.ParameterList{Opening: at, Closing: at, List: []*ast.Binding{{Target: identifier(driverName, at)}}},
	}
	start := call(r.value((*Links).AsyncGenerator, at), at, named(body, r.scope.Name, at))
	f.Body.List = append(f.Body.List[:n:n], &ast.ReturnStatement{Return: at, Argument: start})
	f.Async, f.Generator = false, false
}

// asyncYield turns "yield v" into
//
//	g.resume(g.yields(await v) && await g.gate, g.returning && await g.sent)
//
// and "yield* v" into g.delegated(g.delegates(v) && await g.gate).
//
// https://tc39.es/ecma262/#sec-asyncgeneratoryield
func (r *Rewriter) asyncYield(e *ast.YieldExpression) ast.Expression {
	at, value := e.Yield, e.Argument
	pause := r.awaitedAsItIs(driver("gate", at), at)
	if e.Delegate {
		return call(driver("delegated", at), at, and(call(driver("delegates", at), at, value), pause))
	}
	if value == nil {
		value = undefined(at)
	}
	return call(driver("resume", at), at,
		and(call(driver("yields", at), at, r.awaited(value, at)), pause),
		and(driver("returning", at), r.awaited(driver("sent", at), at)))
}

func (r *Rewriter) asyncReturn(value ast.Expression, at file.Idx) ast.Expression {
	if value == nil && !r.runtime.SlowAwait() { // before 2019 it awaited undefined
		return call(driver("returns", at), at)
	}
	if value == nil {
		value = undefined(at)
	}
	return call(driver("returns", at), at, r.awaited(value, at))
}

// passReturns keeps a catch clause from catching the exception that stands for
// a call of the generator's return method.
func passReturns(c *ast.CatchStatement) {
	at := c.Catch
	caught, named := c.Parameter.(*ast.Identifier)
	if !named {
		caught = identifier(caughtName, at)
		if c.Parameter != nil {
			binding := &ast.Binding{Target: c.Parameter, Initializer: caught}
			c.Body = block(at, &ast.LexicalDeclaration{Idx: at, Token: token.LET, List: []*ast.Binding{binding}}, c.Body)
		}
		c.Parameter = caught
	}
	c.Body.List = append([]ast.Statement{tellDriver("pass", at, caught)}, c.Body.List...)
}

// returningForReal wraps the body of a for-of loop, and turns that exception into a return. A loop
// that an exception leaves ignores what its iterator throws as it closes, and one that returns does not.
func returningForReal(body ast.Statement, at file.Idx) ast.Statement {
	caught := identifier(caughtName, at)
	leave := &ast.ReturnStatement{Return: at, Argument: call(driver("expectReturn", at), at, caught)}
	return &ast.TryStatement{Try: at, Body: block(at, body), Catch: &ast.CatchStatement{Catch: at, Parameter: caught, Body: block(at, leave)}}
}

// named gives a function a name that is no variable, for stacks and the trace: ({name: function}).name.
func named(function ast.Expression, name string, at file.Idx) ast.Expression {
	if name == "" || name == "__proto__" {
		return function
	}
	key := unistring.NewFromString(name)
	property := &ast.PropertyKeyed{Key: &ast.StringLiteral{Idx: at, Value: key}, Kind: ast.PropertyKindValue, Value: function}
	return &ast.DotExpression{Left: &ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{property}}, Identifier: *identifier(key, at)}
}
