package js

import (
	"math/big"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// A rewriter puts probes into a syntax tree, and replaces the syntax that goja
// lacks. The text is never changed, so positions and toString stay the user's.
type rewriter struct {
	engine    *Engine
	file      *file.File
	probes    *probes
	table     ast.Expression
	constants map[*big.Int]goja.Value
	url       string
	// module is nil for a classic script. imported holds the names that it imports.
	module   *Module
	meta     *goja.Object
	imported map[unistring.String]bool

	scope          *scope
	statementStart file.Idx
	depth, chains  int
	own            traits // of the statement that is being rewritten, so far
	site           int    // that statement's
	names
	refusal *syntaxError
}

// A scope is a function, or a script's top level.
type scope struct {
	start file.Idx
	name  string
	// topLevel code is on no call stack, even if it runs inside a wrapper function.
	topLevel       bool
	asyncGenerator bool
	async, awaits  bool
}

func (r *rewriter) refuse(at file.Idx, message string) {
	if r.refusal == nil {
		r.refusal = &syntaxError{int(at) - 1, message}
	}
}

// constant returns an expression for a value. It is a placeholder until the code is linked.
func (r *rewriter) constant(value goja.Value, at file.Idx) ast.Expression {
	key := new(big.Int)
	r.constants[key] = value
	return &ast.NumberLiteral{Idx: at, Value: key}
}

func (r *rewriter) probe(kind siteKind, at file.Idx) ast.Expression {
	if r.file.Name() == "" {
		kind = librarySite
	}
	r.probes.sites = append(r.probes.sites, site{kind: kind, shown: r.file.Name() != inside.EvalFile, offset: int(at) - 1, file: r.file, scope: r.scope})
	table := *r.table.(*ast.NumberLiteral)
	table.Idx = at
	return element(&table, len(r.probes.sites)-1, at)
}

func (r *rewriter) probeStatement(kind siteKind, at file.Idx) ast.Statement {
	return &ast.ExpressionStatement{Expression: r.probe(kind, at)}
}

// tracesCalls reports whether the running function's comings and goings need probes.
func (r *rewriter) tracesCalls() bool {
	return r.engine.tracer.Statements() && !r.scope.topLevel && r.file.Name() != ""
}

// then returns an expression with e's value that runs a free probe after e.
func (r *rewriter) then(e ast.Expression, kind siteKind, at file.Idx) ast.Expression {
	if !r.tracesCalls() {
		return e
	}
	if e == nil {
		return r.probe(kind, at) // which is undefined
	}
	return element(&ast.ArrayLiteral{LeftBracket: at, RightBracket: at, Value: []ast.Expression{e, r.probe(kind, at)}}, 0, at)
}

func (r *rewriter) statements(list []ast.Statement) []ast.Statement {
	defer r.forgetAfter(len(r.declared))
	r.hoist(list)
	probed := make([]ast.Statement, 0, 2*len(list))
	for _, s := range list {
		switch s.(type) {
		case *ast.FunctionDeclaration, *ast.EmptyStatement, *ast.BlockStatement:
			r.children(s)
		default:
			r.statementStart = startOf(s)
			probed = append(probed, r.probeStatement(statementSite, r.statementStart))
			r.underLastProbe(func() { r.children(s) })
		}
		probed = append(probed, s)
	}
	return probed
}

// underLastProbe gives the latest site the traits of the code that rewrite visits.
func (r *rewriter) underLastProbe(rewrite func()) {
	own, site := r.own, r.site
	r.own, r.site = traits{}, len(r.probes.sites)-1
	if r.scope.async { // its call makes a promise
		r.own.conduct = acting
	}
	rewrite()
	r.probes.sites[r.site].add(r.own)
	r.own, r.site = own, site
}

func startOf(s ast.Statement) file.Idx { return max(s.Idx0(), 1) }

func (r *rewriter) block(b *ast.BlockStatement) {
	if b != nil {
		b.List = r.statements(b.List)
	}
}

// branch rewrites a statement that stands alone, as after "if".
func (r *rewriter) branch(s ast.Statement) ast.Statement {
	switch s.(type) {
	case nil, *ast.BlockStatement, *ast.EmptyStatement, *ast.FunctionDeclaration, *ast.LexicalDeclaration, *ast.ClassDeclaration:
		// Braces would change a declaration's meaning, or hide that it is an error.
		r.children(s)
		return s
	}
	at := startOf(s)
	return block(at, r.statements([]ast.Statement{s})...)
}

func (r *rewriter) within(s *scope, rewrite func()) {
	defer r.forgetAfter(len(r.declared))
	outer, start, chains, own := r.scope, r.statementStart, r.chains, r.own
	r.scope, r.chains = s, 0
	rewrite()
	r.scope, r.statementStart, r.chains, r.own = outer, start, chains, own
}

// directives returns the number of statements such as "use strict" that list starts with.
func directives(list []ast.Statement) int {
	for i, s := range list {
		e, ok := s.(*ast.ExpressionStatement)
		if !ok {
			return i
		}
		if _, ok := e.Expression.(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(list)
}

// body rewrites the statements of a function.
func (r *rewriter) body(b *ast.BlockStatement) {
	n := directives(b.List)
	list := slices.Clone(b.List[:n])
	if r.tracesCalls() {
		list = append(list, r.probeStatement(enterSite, r.scope.start))
	}
	list = append(list, r.statements(b.List[n:])...)
	if r.tracesCalls() {
		list = append(list, r.probeStatement(leaveSite, b.RightBrace))
	}
	b.List = list
}

// original returns the user's own text of a function, which differs from what
// was parsed if that had to be masked.
func (r *rewriter) original(start file.Idx, parsed string) string {
	if text, from := r.file.Source(), int(start)-1; from >= 0 && from+len(parsed) <= len(text) {
		return text[from : from+len(parsed)]
	}
	return parsed
}

func (r *rewriter) function(f *ast.FunctionLiteral) {
	f.Source = r.original(f.Function, f.Source)
	s := &scope{start: f.Function, async: f.Async, asyncGenerator: f.Async && f.Generator}
	if f.Name != nil {
		s.name = f.Name.Name.String()
	}
	r.within(s, func() {
		r.parameters(f.ParameterList)
		r.body(f.Body)
		if s.asyncGenerator {
			r.lowerAsyncGenerator(f)
		}
	})
}

func (r *rewriter) arrow(f *ast.ArrowFunctionLiteral) {
	f.Source = r.original(f.Start, f.Source)
	r.within(&scope{start: f.Start, async: f.Async}, func() {
		r.parameters(f.ParameterList)
		switch body := f.Body.(type) {
		case *ast.BlockStatement:
			r.body(body)
		case *ast.ExpressionBody:
			at := max(body.Expression.Idx0(), f.Start)
			var steps []ast.Expression
			if r.tracesCalls() {
				steps = append(steps, r.probe(enterSite, f.Start))
			}
			steps = append(steps, r.probe(statementSite, at))
			r.underLastProbe(func() { steps = append(steps, r.then(r.expression(body.Expression), leaveSite, at)) })
			body.Expression = &ast.SequenceExpression{Sequence: steps}
		}
	})
}

func (r *rewriter) returns(s *ast.ReturnStatement) {
	if r.module != nil && r.scope.topLevel {
		r.refuse(s.Return, "Illegal return statement")
	}
	s.Argument = r.expression(s.Argument)
	if r.scope.asyncGenerator {
		s.Argument = r.asyncReturn(s.Argument, s.Return)
	}
	if s.Argument != nil { // "return;" must stay bare, and the next probe notices it
		s.Argument = r.then(s.Argument, leaveSite, s.Return)
	}
}

func (r *rewriter) await(e *ast.AwaitExpression) ast.Expression {
	r.scope.awaits = true
	return r.awaited(r.expression(e.Argument), e.Await)
}

// awaited returns "await value". The function leaves the call stack meanwhile.
func (r *rewriter) awaited(value ast.Expression, at file.Idx) ast.Expression {
	value = call(r.constant(r.engine.awaitable(), at), at, value)
	return r.then(&ast.AwaitExpression{Await: at, Argument: r.then(value, leaveSite, at)}, resumeSite, at)
}

func (r *rewriter) yield(e *ast.YieldExpression) ast.Expression {
	e.Argument = r.expression(e.Argument)
	if r.scope.asyncGenerator {
		return r.asyncYield(e)
	}
	e.Argument = r.then(e.Argument, leaveSite, e.Yield)
	return r.then(e, resumeSite, e.Yield)
}

func (r *rewriter) try(s *ast.TryStatement) {
	r.block(s.Body)
	if s.Catch != nil {
		if s.Catch.Parameter != nil {
			r.expression(s.Catch.Parameter)
		}
		r.block(s.Catch.Body)
		if r.scope.asyncGenerator {
			passReturns(s.Catch)
		}
	}
	r.block(s.Finally)
}

func (r *rewriter) call(e *ast.CallExpression) ast.Expression {
	e.Callee = r.expression(e.Callee)
	r.expressions(e.ArgumentList)
	switch name, _ := e.Callee.(*ast.Identifier); {
	case name == nil:
	case r.isImportKeyword(name):
		e.Callee = r.constant(r.engine.importFunction(r.url), name.Idx)
	case r.imported[name.Name]:
		// Called by name, it would get the scope that holds the imports as its this.
		e.Callee = &ast.SequenceExpression{Sequence: []ast.Expression{&ast.NullLiteral{Idx: name.Idx}, name}}
	case name.Name == "eval" && len(e.ArgumentList) > 0:
		if _, spread := e.ArgumentList[0].(*ast.SpreadElement); !spread {
			e.ArgumentList[0] = call(r.constant(r.engine.evalProber(), name.Idx), name.Idx, e.ArgumentList[0])
		}
	}
	return e
}

func (r *rewriter) isImportKeyword(e ast.Expression) bool {
	name, ok := e.(*ast.Identifier)
	return ok && name.Name == importMask && r.original(name.Idx, importMask) == "import"
}

func (r *rewriter) member(e *ast.DotExpression) ast.Expression {
	e.Left = r.expression(e.Left)
	switch name := e.Identifier.Name; {
	case r.isImportKeyword(e.Left):
		if name != "meta" {
			r.refuse(e.Identifier.Idx, "import."+name.String()+" is not supported")
		}
		if r.meta == nil {
			r.meta = r.module.meta()
		}
		// goja would work out "typeof" of a bare constant before it is linked.
		return element(&ast.ArrayLiteral{LeftBracket: 1, RightBracket: 1, Value: []ast.Expression{r.constant(r.meta, 1)}}, 0, e.Left.Idx0())
	case name == "constructor":
		r.engine.probeHiddenConstructors()
	case name == "stack":
		r.formatStack(e)
	}
	return e
}

// formatStack gives an error's stack V8's format just before a script reads it.
func (r *rewriter) formatStack(e *ast.DotExpression) {
	object := &e.Left
	if optional, ok := e.Left.(*ast.Optional); ok {
		object = &optional.Expression
	}
	_, isSuper := (*object).(*ast.SuperExpression)
	// Wrapping a longer part of an optional chain would keep it from being skipped.
	if _, isName := (*object).(*ast.Identifier); isName || r.chains == 0 && !isSuper {
		at := e.Identifier.Idx
		*object = call(r.constant(r.engine.stackFormatter(), at), at, *object)
	}
}

func block(at file.Idx, list ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: at, RightBrace: at, List: list}
}

func element(array ast.Expression, n int, at file.Idx) ast.Expression {
	return &ast.BracketExpression{Left: array, Member: &ast.NumberLiteral{Idx: at, Value: int64(n)}, LeftBracket: at, RightBracket: at}
}

func call(callee ast.Expression, at file.Idx, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: callee, ArgumentList: args, LeftParenthesis: at, RightParenthesis: at}
}
