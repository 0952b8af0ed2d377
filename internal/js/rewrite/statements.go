package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside"
)

func (r *Rewriter) statements(list []ast.Statement) []ast.Statement {
	defer r.forgetAfter(len(r.declared))
	r.hoist(list)
	r.named = false
	probed := make([]ast.Statement, 0, 2*len(list))
	for _, s := range list {
		switch s.(type) {
		case *ast.FunctionDeclaration, *ast.EmptyStatement, *ast.BlockStatement:
			r.children(s)
		default:
			r.statementStart = startOf(s)
			probed = append(probed, r.probeStatement(StatementSite, r.statementStart))
			r.noteSite(s, len(r.sites)-1)
			r.underLastProbe(func() { r.children(s) })
			if _, declares := s.(*ast.LexicalDeclaration); declares {
				r.scope.opened = false
			}
		}
		probed = append(probed, s)
	}
	return probed
}

func startOf(s ast.Statement) file.Idx { return max(s.Idx0(), 1) }

func (r *Rewriter) block(b *ast.BlockStatement) {
	if b != nil {
		b.List = r.statements(b.List)
	}
}

// branch rewrites a statement that stands alone, as after "if".
func (r *Rewriter) branch(s ast.Statement) ast.Statement {
	switch s.(type) {
	case nil, *ast.BlockStatement, *ast.EmptyStatement, *ast.FunctionDeclaration, *ast.LexicalDeclaration, *ast.ClassDeclaration:
		// Braces would change a declaration's meaning, or hide that it is an error.
		r.children(s)
		return s
	}
	at := startOf(s)
	return block(at, r.statements([]ast.Statement{s})...)
}

func (r *Rewriter) within(s *Scope, rewrite func()) {
	defer r.forgetAfter(len(r.declared))
	outer, start, chains, own := r.scope, r.statementStart, r.chains, r.own
	r.scope, r.chains, r.named, s.strict = s, 0, false, outer.strict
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

func usesStrict(body []ast.Statement) bool {
	return slices.ContainsFunc(body[:directives(body)], func(s ast.Statement) bool {
		text := s.(*ast.ExpressionStatement).Expression.(*ast.StringLiteral).Literal
		return text == `"use strict"` || text == `'use strict'`
	})
}

// body rewrites the statements of a function.
func (r *Rewriter) body(b *ast.BlockStatement) {
	r.scope.strict = r.scope.strict || usesStrict(b.List)
	n := directives(b.List)
	list := slices.Clone(b.List[:n])
	if r.tracesCalls() {
		list = append(list, r.probeStatement(EnterSite, r.scope.start))
	}
	list = append(list, r.statements(b.List[n:])...)
	if r.tracesCalls() {
		list = append(list, r.probeStatement(LeaveSite, b.RightBrace))
	}
	b.List = list
}

// original returns the user's own text of a function, which differs from what
// was parsed if that had to be masked.
func (r *Rewriter) original(start file.Idx, parsed string) string {
	if text, from := r.file.Source(), int(start)-1; from >= 0 && from+len(parsed) <= len(text) {
		return text[from : from+len(parsed)]
	}
	return parsed
}

func (r *Rewriter) function(f *ast.FunctionLiteral) {
	f.Source = r.original(f.Function, f.Source)
	s := &Scope{start: f.Function, async: f.Async, asyncGenerator: f.Async && f.Generator}
	if f.Name != nil {
		s.Name = f.Name.Name.String()
	}
	defer func(outer bool) { r.readsNewTarget = outer }(r.readsNewTarget)
	r.readsNewTarget = false
	r.within(s, func() {
		r.parameters(f.ParameterList)
		r.body(f.Body)
		r.lower(&f.Body.List, f.ParameterList, &f.DeclarationList)
		if r.readsNewTarget {
			r.mendNewTarget(f)
		}
		if s.asyncGenerator {
			r.lowerAsyncGenerator(f)
		}
	})
}

// mendNewTarget is needed because goja leaves a caller's new.target to the functions that it calls.
func (r *Rewriter) mendNewTarget(f *ast.FunctionLiteral) {
	at := f.Body.LeftBrace
	mend := call(r.constant((*Links).NewTargetMender, at), at, &ast.BooleanLiteral{Idx: at, Value: !f.Async && !f.Generator})
	f.Body.List = slices.Insert(f.Body.List, directives(f.Body.List), ast.Statement(&ast.ExpressionStatement{Expression: mend}))
}

func (r *Rewriter) arrow(f *ast.ArrowFunctionLiteral) {
	f.Source = r.original(f.Start, f.Source)
	r.within(&Scope{start: f.Start, async: f.Async}, func() {
		r.parameters(f.ParameterList)
		switch body := f.Body.(type) {
		case *ast.BlockStatement:
			r.body(body)
			r.lower(&body.List, f.ParameterList, &f.DeclarationList)
		case *ast.ExpressionBody:
			at := max(body.Expression.Idx0(), f.Start)
			var steps []ast.Expression
			if r.tracesCalls() {
				steps = append(steps, r.probe(EnterSite, f.Start))
			}
			steps = append(steps, r.probe(StatementSite, at))
			r.underLastProbe(func() { steps = append(steps, r.then(r.expression(body.Expression), LeaveSite, at)) })
			body.Expression = &ast.SequenceExpression{Sequence: steps}
		}
	})
}

func (r *Rewriter) returns(s *ast.ReturnStatement) {
	if r.imported != nil && r.scope.TopLevel {
		r.refuse(s.Return, "Illegal return statement")
	}
	s.Argument = r.expression(s.Argument)
	if r.scope.asyncGenerator {
		s.Argument = r.asyncReturn(s.Argument, s.Return)
	}
	if s.Argument != nil { // "return;" must stay bare, and the next probe notices it
		s.Argument = r.then(s.Argument, LeaveSite, s.Return)
	}
}

func (r *Rewriter) forOf(s *ast.ForOfStatement) {
	yields, use := r.scope.yields, inside.InLoop
	if s.Await {
		r.scope.awaits, use = true, inside.InAsyncLoop
	}
	r.loopVariable(s.Into)
	s.Source = r.operand(s.Source, use)
	if s.Await && r.runtime.SlowAwait() {
		s.Source = call(r.constant((*Links).SlowIterable, s.For), s.For, s.Source)
	}
	r.loop(s.For, nil, nil, &s.Body)
	if r.scope.asyncGenerator && r.scope.yields > yields {
		s.Body = returningForReal(s.Body, s.For)
	}
}

func (r *Rewriter) try(s *ast.TryStatement) {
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
