package rewrite

import (
	"github.com/dop251/goja/ast"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// MaxExpressionDepth refuses a chain such as a sum of 100,000 terms, which goja
// takes quadratic time to compile.
const MaxExpressionDepth = 5000

func (r *Rewriter) expressions(list []ast.Expression) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

func (r *Rewriter) bindings(list []*ast.Binding) {
	for _, b := range list {
		r.expression(b.Target)
		b.Initializer = r.assigned(b.Target, b.Initializer)
	}
}

func (r *Rewriter) parameters(p *ast.ParameterList) {
	// goja leaves a parameter unset if an eval is in sight of its default value.
	defer func(keep bool) { r.KeepNames = keep }(r.KeepNames)
	r.KeepNames = false
	r.declareAll(p.List, false)
	r.bindings(p.List)
	r.expression(p.Rest)
}

func (r *Rewriter) properties(list []ast.Property) {
	for _, p := range list {
		switch p := p.(type) {
		case *ast.PropertyShort:
			p.Initializer = r.expression(p.Initializer)
		case *ast.PropertyKeyed:
			if key, ok := p.Key.(*ast.StringLiteral); ok {
				key.Value = r.interned(key.Value)
			}
			p.Key, p.Value = r.expression(p.Key), r.expression(p.Value)
		case *ast.SpreadElement:
			p.Expression = r.metered(r.expression(p.Expression), (*Links).SpreadMeter)
		}
	}
}

// expression rewrites e, and returns what takes its place.
func (r *Rewriter) expression(e ast.Expression) ast.Expression {
	if e == nil {
		return nil
	}
	if r.depth >= MaxExpressionDepth {
		r.runtime.StopTooDeep(syntax.Position(r.file, int(r.statementStart)-1))
	}
	r.noteExpression(e)
	charge := r.meterOf(e)
	r.depth++
	e = r.visit(e)
	r.depth--
	if charge != nil {
		return r.metered(e, charge)
	}
	return e
}

func (r *Rewriter) visit(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.ArrayLiteral:
		r.expressions(e.Value)
	case *ast.ArrayPattern:
		r.expressions(e.Elements)
		e.Rest = r.expression(e.Rest)
	case *ast.ArrowFunctionLiteral:
		r.arrow(e)
	case *ast.AssignExpression:
		e.Left, e.Right = r.expression(e.Left), r.assigned(e.Left, e.Right)
	case *ast.AwaitExpression:
		return r.await(e)
	case *ast.BinaryExpression:
		e.Left, e.Right = r.expression(e.Left), r.expression(e.Right)
		r.noteTest(e)
	case *ast.BracketExpression:
		r.noteProperty(e.Left, "")
		e.Left, e.Member = r.expression(e.Left), r.expression(e.Member)
	case *ast.CallExpression:
		return r.call(e)
	case *ast.ClassLiteral:
		r.class(e)
	case *ast.ConditionalExpression:
		e.Test, e.Consequent, e.Alternate = r.expression(e.Test), r.expression(e.Consequent), r.expression(e.Alternate)
	case *ast.DotExpression:
		return r.member(e)
	case *ast.FunctionLiteral:
		r.function(e)
	case *ast.NewExpression:
		e.Callee = r.expression(e.Callee)
		r.arguments(e.ArgumentList)
	case *ast.ObjectLiteral:
		r.properties(e.Value)
	case *ast.ObjectPattern:
		r.properties(e.Properties)
		e.Rest = r.expression(e.Rest)
	case *ast.Optional:
		if chain, ok := e.Expression.(*ast.OptionalChain); ok { // "(a?.b)?.()" unbalances goja's stack, and means a?.b?.()
			e.Expression = chain.Expression
		}
		e.Expression = r.expression(e.Expression)
	case *ast.OptionalChain:
		r.chains++
		e.Expression = r.expression(e.Expression)
		r.chains--
	case *ast.PrivateDotExpression:
		e.Left = r.expression(e.Left)
	case *ast.SequenceExpression:
		r.expressions(e.Sequence)
	case *ast.RegExpLiteral:
		return r.regExp(e)
	case *ast.SpreadElement:
		r.spread(e, inside.InArray)
	case *ast.SuperExpression:
		r.supers++
	case *ast.TemplateLiteral:
		return r.template(e)
	case *ast.UnaryExpression:
		e.Operand = r.expression(e.Operand)
	case *ast.YieldExpression:
		return r.yield(e)
	case *ast.MetaProperty:
		r.readsNewTarget = true
	case *ast.BooleanLiteral, *ast.Identifier, *ast.NullLiteral, *ast.NumberLiteral, *ast.PrivateIdentifier,
		*ast.StringLiteral, *ast.ThisExpression:
	default:
		r.refuseUnknown(e)
	}
	return e
}

func (r *Rewriter) class(c *ast.ClassLiteral) {
	c.Source = r.original(c.Class, c.Source)
	defer func(strict bool) { r.scope.strict = strict }(r.scope.strict)
	r.scope.strict = true
	c.SuperClass = r.expression(c.SuperClass)
	for _, element := range c.Body {
		switch element := element.(type) {
		case *ast.FieldDefinition:
			element.Key, element.Initializer = r.expression(element.Key), r.field(element.Initializer)
		case *ast.MethodDefinition:
			element.Key = r.expression(element.Key)
			r.function(element.Body)
		case *ast.ClassStaticBlock:
			r.within(&Scope{start: element.Static}, func() {
				r.body(element.Block)
				r.lower(&element.Block.List, nil, &element.DeclarationList)
			})
		}
	}
}

// children rewrites what is inside the statement s.
func (r *Rewriter) children(s ast.Statement) {
	r.noteStatement(s)
	switch s := s.(type) {
	case *ast.BlockStatement:
		r.block(s)
	case *ast.ClassDeclaration:
		r.class(s.Class)
	case *ast.DoWhileStatement:
		r.loop(s.Do, &s.Test, nil, &s.Body)
	case *ast.ExpressionStatement:
		s.Expression = r.expression(s.Expression)
	case *ast.ForInStatement:
		r.loopVariable(s.Into)
		s.Source = r.expression(s.Source)
		r.loop(s.For, nil, nil, &s.Body)
	case *ast.ForOfStatement:
		r.forOf(s)
	case *ast.ForStatement:
		defer r.forgetAfter(len(r.declared))
		switch init := s.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			init.Expression = r.expression(init.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			r.declareAll(init.List, false)
			r.bindings(init.List)
		case *ast.ForLoopInitializerLexicalDecl:
			r.declareAll(init.LexicalDeclaration.List, false)
			r.bindings(init.LexicalDeclaration.List)
		}
		r.loop(s.For, &s.Test, &s.Update, &s.Body)
	case *ast.FunctionDeclaration:
		r.function(s.Function)
	case *ast.IfStatement:
		s.Test, s.Consequent, s.Alternate = r.expression(s.Test), r.branch(s.Consequent), r.branch(s.Alternate)
	case *ast.LabelledStatement:
		r.children(s.Statement)
	case *ast.LexicalDeclaration:
		r.bindings(s.List)
	case *ast.ReturnStatement:
		r.returns(s)
	case *ast.SwitchStatement:
		s.Discriminant = r.expression(s.Discriminant)
		for _, c := range s.Body {
			c.Test, c.Consequent = r.expression(c.Test), r.statements(c.Consequent)
		}
	case *ast.ThrowStatement:
		s.Argument = r.expression(s.Argument)
	case *ast.TryStatement:
		r.try(s)
	case *ast.VariableStatement:
		r.bindings(s.List)
	case *ast.WhileStatement:
		r.loop(s.While, &s.Test, nil, &s.Body)
	case *ast.WithStatement:
		r.withs++
		s.Object, s.Body = r.expression(s.Object), r.branch(s.Body)
		r.withs--
	case nil, *ast.BranchStatement, *ast.DebuggerStatement, *ast.EmptyStatement:
	default:
		r.refuseUnknown(s)
	}
}

// refuseUnknown is for syntax that only another goja parses. Code inside it would run with no probes, and take no time.
func (r *Rewriter) refuseUnknown(node ast.Node) {
	r.refuse(node.Idx0(), "This syntax is not supported")
}

func (r *Rewriter) loopVariable(into ast.ForInto) {
	switch into := into.(type) {
	case *ast.ForIntoVar:
		r.bindings([]*ast.Binding{into.Binding})
	case *ast.ForDeclaration:
		r.expression(into.Target)
	case *ast.ForIntoExpression:
		into.Expression = r.expression(into.Expression)
	}
}
