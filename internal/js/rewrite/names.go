package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// A variable is what its declaration tells of a name.
type variable struct {
	name     unistring.String
	scope    *Scope
	function bool // it holds a function that is written in this file
	async    bool // and that function is async
	bigInt   bool
	shadowed *variable
}

// names holds the variables that are in sight as the rewriter walks. It leaves out those that
// patterns declare, and sees a var only in its own block, so a name that it lacks may still be local.
type names struct {
	inSight  map[unistring.String]*variable
	declared []*variable
	bounds
}

func (r *Rewriter) declare(target ast.Expression, v variable) {
	name, ok := target.(*ast.Identifier)
	if !ok {
		return
	}
	if r.inSight == nil {
		r.inSight = map[unistring.String]*variable{}
	}
	v.name, v.scope, v.shadowed = name.Name, r.scope, r.inSight[name.Name]
	r.inSight[v.name], r.declared = &v, append(r.declared, &v)
}

// forgetAfter ends the block that began when count variables had been declared.
func (n *names) forgetAfter(count int) {
	for i := len(n.declared) - 1; i >= count; i-- {
		n.inSight[n.declared[i].name] = n.declared[i].shadowed
	}
	n.declared = n.declared[:count]
}

// variableOf returns the zero variable unless e is a name that is in sight.
func (n *names) variableOf(e ast.Expression) variable {
	if name, ok := e.(*ast.Identifier); ok && n.inSight[name.Name] != nil {
		return *n.inSight[name.Name]
	}
	return variable{}
}

func (r *Rewriter) declareAll(list []*ast.Binding, constant bool) {
	for _, b := range list {
		v := variable{bigInt: r.isBigInt(b.Initializer)}
		switch b.Initializer.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			v.function, v.async = constant, constant && isAsync(b.Initializer)
		}
		r.declare(b.Target, v)
	}
}

// hoist declares what the statements of one block do.
func (r *Rewriter) hoist(list []ast.Statement) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			if s.Function.Name != nil {
				r.declare(s.Function.Name, variable{function: true, async: isAsync(s.Function)})
			}
		case *ast.LexicalDeclaration:
			r.declareAll(s.List, s.Token == token.CONST)
		case *ast.VariableStatement:
			r.declareAll(s.List, false)
		}
	}
}
