package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/syntax"
)

// Package syntax has masked "using" and "await using" as const. A block that has one becomes
//
//	const s = resources()
//	try { const x = value, {} = s.add(x); rest } catch (e) { s.threw(e) }
//	finally { while (s.advance()) try { await s.awaited } catch (e) { s.threw(e) } }
//
// where s is a Resources of ../builtins/disposal.js. With no "await using", the finally has only s.advance().
//
// https://tc39.es/proposal-explicit-resource-management/#sec-disposeresources

const resourcesName = "%resources"

func tellResources(method unistring.String, at file.Idx, args ...ast.Expression) ast.Expression {
	return call(dot(identifier(resourcesName, at), method, at), at, args...)
}

// usingAt tells what the const at an index stands for.
func (r *Rewriter) usingAt(at file.Idx) (isUsing, awaits bool) {
	keyword := r.original(at, syntax.UsingMask)
	return keyword == "using" || keyword == "await", keyword == "await"
}

func (r *Rewriter) usingIn(s ast.Statement) (isUsing, awaits bool) {
	if declaration, ok := s.(*ast.LexicalDeclaration); ok && !isMadeHere(declaration) {
		return r.usingAt(declaration.Idx)
	}
	return false, false
}

// isMadeHere tells the rewriter's own constants, which borrow their positions.
func isMadeHere(declaration *ast.LexicalDeclaration) bool {
	name, ok := declaration.List[0].Target.(*ast.Identifier)
	return ok && name.Name[0] == '%'
}

func (r *Rewriter) usesResources(list []ast.Statement) bool {
	return slices.ContainsFunc(list, func(s ast.Statement) bool {
		isUsing, _ := r.usingIn(s)
		return isUsing
	})
}

// lowerUsing is for the statement s, which is in slot, perhaps under labels.
func (r *Rewriter) lowerUsing(slot *ast.Statement, s ast.Statement) {
	switch s := s.(type) {
	case *ast.BlockStatement:
		s.List = r.disposing(s.List)
	case *ast.SwitchStatement:
		var all []ast.Statement
		for _, c := range s.Body {
			all = append(all, c.Consequent...)
		}
		r.disposeAfter(slot, all...)
	case *ast.ForStatement:
		if head, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			r.disposeAfter(slot, &head.LexicalDeclaration)
		}
	case *ast.ForInStatement:
		if head, ok := s.Into.(*ast.ForDeclaration); ok {
			if isUsing, _ := r.usingAt(head.Idx); isUsing {
				r.refuse(head.Idx, "Invalid 'using' in for-in loop")
			}
		}
	case *ast.ForOfStatement:
		if head, ok := s.Into.(*ast.ForDeclaration); ok {
			if isUsing, awaits := r.usingAt(head.Idx); isUsing {
				add := quietly(r.addResource(head.Target, awaits, head.Idx), head.Idx)
				s.Body = block(head.Idx, r.guard([]ast.Statement{add, s.Body}, awaits, head.Idx)...)
			}
		}
	}
}

// disposing returns the list of a block so that it disposes of its resources, if it has any.
func (r *Rewriter) disposing(list []ast.Statement) []ast.Statement {
	if at, awaits := r.addResources(list); at != 0 {
		return r.guard(list, awaits, at)
	}
	return list
}

// disposeAfter is disposing for a statement whose scope is no block.
func (r *Rewriter) disposeAfter(slot *ast.Statement, scope ...ast.Statement) {
	if at, awaits := r.addResources(scope); at != 0 {
		*slot = block(at, r.guard([]ast.Statement{*slot}, awaits, at)...)
	}
}

// addResources makes each using declaration in list add its values. last is where the last one is, or 0.
func (r *Rewriter) addResources(list []ast.Statement) (last file.Idx, anyAwaits bool) {
	for _, s := range list {
		isUsing, awaits := r.usingIn(s)
		if !isUsing {
			continue
		}
		declaration := s.(*ast.LexicalDeclaration)
		last, anyAwaits = declaration.Idx, anyAwaits || awaits
		var bindings []*ast.Binding
		for _, b := range declaration.List {
			bindings = append(bindings, b, discarding(r.addResource(b.Target, awaits, last), last))
		}
		declaration.List = bindings
	}
	return last, anyAwaits
}

func (r *Rewriter) addResource(name ast.Expression, awaits bool, at file.Idx) ast.Expression {
	if _, ok := name.(*ast.Identifier); !ok {
		r.refuse(name.Idx0(), "Invalid destructuring assignment target")
	}
	if awaits && !r.scope.async && (r.imported == nil || !r.scope.TopLevel) {
		r.refuse(at, syntax.MisplacedAwait)
	}
	r.scope.awaits = r.scope.awaits || awaits
	return tellResources("add", name.Idx0(), name, &ast.BooleanLiteral{Idx: at, Value: awaits})
}

func (r *Rewriter) guard(list []ast.Statement, awaits bool, at file.Idx) []ast.Statement {
	catch := func() *ast.CatchStatement {
		caught := identifier(caughtName, at)
		return &ast.CatchStatement{Catch: at, Parameter: caught, Body: block(at, quietly(tellResources("threw", at, caught), at))}
	}
	dispose := quietly(tellResources("advance", at), at)
	if awaits {
		wait := quietly(r.awaited(dot(identifier(resourcesName, at), "awaited", at), at), at)
		dispose = &ast.WhileStatement{While: at, Test: tellResources("advance", at), Body: &ast.TryStatement{Try: at, Body: block(at, wait), Catch: catch()}}
	}
	try := &ast.TryStatement{Try: at, Body: block(at, list...), Catch: catch(), Finally: block(at, dispose)}
	if r.scope.asyncGenerator {
		passReturns(try.Catch)
	}
	return []ast.Statement{constDeclaration(resourcesName, call(r.constant((*Links).Resources, at), at), at), try}
}
