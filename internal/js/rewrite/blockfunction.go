package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/syntax"
)

// Outside strict code, a function that is declared in a block is also a var, which takes its value when
// the declaration is reached. The block's own f hides the var, so the assignment is written further out:
//
//	{ const %f = %value => f = %value; { function f() {} %f(f) } }
//
// https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics
type hoister struct {
	*Rewriter
	// around has the names that a var cannot have here, from the outermost scope in.
	around []unistring.String
	// found has the functions to hoist, of the top-level statement in hand.
	found []*ast.Identifier
}

func (r *Rewriter) hoistBlockFunctions(body []ast.Statement, parameters *ast.ParameterList, vars *[]*ast.VariableDeclaration) {
	h := hoister{Rewriter: r}
	if parameters != nil {
		h.hideBindings(parameters.List)
		h.hide(syntax.BoundNames(parameters.Rest))
	}
	h.hideDeclarations(body, false)
	for i := range body {
		h.found = nil
		h.statement(body[i])
		var setters []ast.Statement
		for _, name := range h.found {
			at, value := name.Idx, identifier("%value", name.Idx)
			set := arrow(&ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: value}, at, value)
			setters = append(setters, constDeclaration("%"+name.Name, set, at))
			if name.Name != "arguments" || parameters == nil {
				*vars = append(*vars, &ast.VariableDeclaration{Var: at, List: []*ast.Binding{{Target: name}}})
			}
		}
		if setters != nil {
			body[i] = block(startOf(body[i]), append(setters, body[i])...)
		}
	}
}

func (h *hoister) hide(names []*ast.Identifier) {
	for _, name := range names {
		h.around = append(h.around, name.Name)
	}
}

func (h *hoister) hideBindings(list []*ast.Binding) {
	for _, b := range list {
		h.hide(syntax.BoundNames(b.Target))
	}
}

// hideDeclarations hides what one scope declares. At the top level a function is a var, and hides nothing.
func (h *hoister) hideDeclarations(list []ast.Statement, functions bool) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.LexicalDeclaration:
			h.hideBindings(s.List)
		case *ast.ClassDeclaration:
			h.around = append(h.around, s.Class.Name.Name)
		case *ast.FunctionDeclaration:
			// V8 lets a plain function be hoisted past another of its name.
			if functions && !isPlainFunction(s) {
				h.around = append(h.around, s.Function.Name.Name)
			}
		}
	}
}

func isPlainFunction(s ast.Statement) bool {
	declaration, ok := s.(*ast.FunctionDeclaration)
	return ok && !declaration.Function.Async && !declaration.Function.Generator
}

func (h *hoister) statement(s ast.Statement) {
	count := len(h.around)
	defer func() { h.around = h.around[:count] }()
	switch s := s.(type) {
	case *ast.BlockStatement:
		h.hideDeclarations(s.List, true)
		s.List = h.copyOut(s.List)
	case *ast.SwitchStatement:
		for _, c := range s.Body {
			h.hideDeclarations(c.Consequent, true)
		}
		for _, c := range s.Body {
			c.Consequent = h.copyOut(c.Consequent)
		}
	case *ast.IfStatement:
		for _, branch := range substatements(s) {
			if isPlainFunction(*branch) {
				*branch = block(s.If, *branch)
			}
		}
	case *ast.ForStatement:
		if head, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			h.hideBindings(head.LexicalDeclaration.List)
		}
	case *ast.ForInStatement:
		h.hideLoopVariable(s.Into)
	case *ast.ForOfStatement:
		h.hideLoopVariable(s.Into)
	}
	for _, child := range substatements(s) {
		before := len(h.around)
		if try, ok := s.(*ast.TryStatement); ok && try.Catch != nil && *child == try.Catch.Body {
			if pattern, ok := try.Catch.Parameter.(ast.Pattern); ok { // a plain name may be declared again by var
				h.hide(syntax.BoundNames(pattern))
			}
		}
		h.statement(*child)
		h.around = h.around[:before]
	}
}

func (h *hoister) hideLoopVariable(into ast.ForInto) {
	if head, ok := into.(*ast.ForDeclaration); ok {
		h.hide(syntax.BoundNames(head.Target))
	}
}

// copyOut follows each function of a block's list with the assignment to its var.
func (h *hoister) copyOut(list []ast.Statement) []ast.Statement {
	if !slices.ContainsFunc(list, isPlainFunction) {
		return list
	}
	var result []ast.Statement
	for _, s := range list {
		if result = append(result, s); !isPlainFunction(s) {
			continue
		}
		name := s.(*ast.FunctionDeclaration).Function.Name
		if slices.Contains(h.around, name.Name) || h.forbids != nil && h.scope.TopLevel && h.forbids(name.Name) {
			continue
		}
		if !slices.ContainsFunc(h.found, func(other *ast.Identifier) bool { return other.Name == name.Name }) {
			h.found = append(h.found, name)
		}
		result = append(result, quietly(call(identifier("%"+name.Name, name.Idx), name.Idx, name), name.Idx))
	}
	return result
}
