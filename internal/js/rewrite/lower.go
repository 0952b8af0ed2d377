package rewrite

import (
	"maps"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// lower replaces the statements that goja lacks or gets wrong, in the body of one function
// or script. The body has its probes already, so what is added here costs no time and is no step.
func (r *Rewriter) lower(body *[]ast.Statement, parameters *ast.ParameterList, vars *[]*ast.VariableDeclaration) {
	n := directives(*body)
	list := (*body)[n:]
	if !r.scope.strict {
		r.hoistBlockFunctions(list, parameters, vars)
	}
	for i := range list {
		r.lowerStatement(&list[i], nil)
	}
	if r.scope.asyncGenerator || r.usesResources(list) { // the body is about to become a block
		list = r.disposing(functionsAsVariables(list, vars))
	}
	*body = append((*body)[:n:n], list...)
}

// synonyms maps each outer label of a loop that has several to its innermost, the only one that goja can continue.
type synonyms map[unistring.String]unistring.String

func (r *Rewriter) lowerStatement(slot *ast.Statement, labels synonyms) {
	inner := *slot
	var own []unistring.String
	for labelled, ok := inner.(*ast.LabelledStatement); ok; labelled, ok = inner.(*ast.LabelledStatement) {
		own, inner = append(own, labelled.Label.Name), labelled.Statement
	}
	if len(own) > 1 {
		outer := labels
		labels = synonyms{}
		maps.Copy(labels, outer)
		for _, label := range own {
			labels[label] = own[len(own)-1]
		}
	}
	for _, child := range substatements(inner) {
		r.lowerStatement(child, labels)
	}
	switch s := inner.(type) {
	case *ast.BranchStatement:
		if s.Token == token.CONTINUE && s.Label != nil && labels[s.Label.Name] != "" {
			s.Label = identifier(labels[s.Label.Name], s.Label.Idx)
		}
	case *ast.ExpressionStatement:
		if r.silent[s] {
			*slot = quietly(s.Expression, 1)
		}
	default:
		r.lowerUsing(slot, inner)
	}
}

// substatements returns the places of the statements that are directly in s. Those of a try are its blocks, which stay blocks.
func substatements(s ast.Statement) (slots []*ast.Statement) {
	all := func(list []ast.Statement) {
		for i := range list {
			slots = append(slots, &list[i])
		}
	}
	switch s := s.(type) {
	case *ast.BlockStatement:
		all(s.List)
	case *ast.SwitchStatement:
		for _, c := range s.Body {
			all(c.Consequent)
		}
	case *ast.TryStatement:
		blocks := []ast.Statement{s.Body}
		if s.Catch != nil {
			blocks = append(blocks, s.Catch.Body)
		}
		if s.Finally != nil {
			blocks = append(blocks, s.Finally)
		}
		all(blocks)
	case *ast.IfStatement:
		return []*ast.Statement{&s.Consequent, &s.Alternate}
	case *ast.LabelledStatement:
		return []*ast.Statement{&s.Statement}
	case *ast.WithStatement:
		return []*ast.Statement{&s.Body}
	case *ast.DoWhileStatement:
		return []*ast.Statement{&s.Body}
	case *ast.WhileStatement:
		return []*ast.Statement{&s.Body}
	case *ast.ForStatement:
		return []*ast.Statement{&s.Body}
	case *ast.ForInStatement:
		return []*ast.Statement{&s.Body}
	case *ast.ForOfStatement:
		return []*ast.Statement{&s.Body}
	}
	return slots
}

// functionsAsVariables lets a function's body be put in a block, where "function f() {}" would
// mean something else. Each becomes "var f = function () {}", and goes first.
func functionsAsVariables(list []ast.Statement, vars *[]*ast.VariableDeclaration) []ast.Statement {
	var functions, rest []ast.Statement
	for _, s := range list {
		declaration, ok := s.(*ast.FunctionDeclaration)
		if !ok {
			rest = append(rest, s)
			continue
		}
		f := *declaration.Function
		binding := []*ast.Binding{{Target: f.Name, Initializer: &f}}
		f.Name = nil
		functions = append(functions, &ast.VariableStatement{Var: f.Function, List: binding})
		*vars = append(*vars, &ast.VariableDeclaration{Var: f.Function, List: binding})
	}
	return append(functions, rest...)
}

// quietly returns a statement that evaluates e and leaves the script's completion value alone.
func quietly(e ast.Expression, at file.Idx) ast.Statement {
	return &ast.VariableStatement{Var: at, List: []*ast.Binding{discarding(e, at)}}
}

// discarding returns the binding "{} = (e, 0)", which declares nothing.
func discarding(e ast.Expression, at file.Idx) *ast.Binding {
	return &ast.Binding{
		Target:      &ast.ObjectPattern{LeftBrace: at, RightBrace: at},
		Initializer: sequence(e, &ast.NumberLiteral{Idx: at, Value: int64(0)}),
	}
}
