package rewrite

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/js/meter"
)

// This file finds, from their text, the loops that may be busy-waits. Package meter skips their rounds.

// maxWaitNodes is the size past which a loop is not taken for a wait.
const maxWaitNodes = 200

// A step is a statement of a loop's body, its update or its test.
type step struct {
	// rehearse returns the step as a rehearsal runs it. It is called after the loop is rewritten,
	// and is nil for a step that cannot be rehearsed.
	rehearse      func() ast.Statement
	reads, writes []string
	conduct       meter.Conduct
	calls         bool // it may read the clock
	// condition is set if the step is a decision. The loop only waits while its truth is waitsIf.
	condition ast.Expression
	waitsIf   bool
	// counter is set if all that the step does is add stride to it.
	counter *ast.Identifier
	stride  int64
}

// A waitPlan is a round of a loop that changes nothing but variables, unless a decision goes the other way.
type waitPlan struct {
	rewriter *Rewriter
	steps    []*step
	nodes    int
	unfit    bool
	// written has the variables that a round writes. carried has those that it reads first.
	written, carried map[string]bool
	// callees must turn out to be scripts' functions, since nothing is known of them by name.
	callees []ast.Expression

	deciding []*step // the decisions, and the steps that they depend on
	counters []*step
	shape    meter.WaitShape
}

// planWait returns nil for a loop that is not a busy-wait. The loop must not have been rewritten yet.
func (r *Rewriter) planWait(test, update *ast.Expression, body ast.Statement) *waitPlan {
	p := &waitPlan{rewriter: r, written: map[string]bool{}, carried: map[string]bool{}}
	p.statement(body)
	if update != nil && *update != nil {
		p.evaluate(update)
	}
	if *test != nil {
		p.decide(test, true)
	}
	if p.unfit || !p.slice() {
		return nil
	}
	return p
}

func (p *waitPlan) add(rehearse func() ast.Statement) *step {
	p.steps = append(p.steps, &step{rehearse: rehearse})
	return p.steps[len(p.steps)-1]
}

func (p *waitPlan) statement(s ast.Statement) {
	if p.unfit {
		return
	}
	switch s := s.(type) {
	case *ast.EmptyStatement:
	case *ast.BlockStatement:
		for _, inner := range s.List {
			p.statement(inner)
		}
	case *ast.ExpressionStatement:
		p.evaluate(&s.Expression)
	case *ast.LexicalDeclaration:
		p.bindings(p.add(func() ast.Statement { return s }), s.List)
	case *ast.VariableStatement:
		for _, b := range s.List {
			if b.Initializer != nil {
				p.bindings(p.add(func() ast.Statement {
					return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: b.Target, Right: b.Initializer}}
				}), []*ast.Binding{b})
			}
		}
	case *ast.IfStatement:
		// What it guards may do anything, since no round in which that would run is skipped.
		p.unfit = s.Alternate != nil
		p.decide(&s.Test, false)
	case *ast.ForStatement:
		p.innerLoop(s)
	default:
		p.unfit = true
	}
}

// innerLoop takes a loop of throw-away work.
func (p *waitPlan) innerLoop(s *ast.ForStatement) {
	first := len(p.steps)
	switch init := s.Initializer.(type) {
	case *ast.ForLoopInitializerLexicalDecl:
		p.bindings(p.add(nil), init.LexicalDeclaration.List)
	case *ast.ForLoopInitializerVarDeclList:
		p.bindings(p.add(nil), init.List)
	default:
		p.unfit = true
	}
	p.expression(p.add(nil), s.Test)
	p.statement(s.Body)
	p.expression(p.add(nil), s.Update)
	for _, inner := range p.steps[first:] {
		inner.rehearse, inner.counter = nil, nil
	}
}

func (p *waitPlan) bindings(s *step, list []*ast.Binding) {
	for _, b := range list {
		p.expression(s, b.Initializer)
		p.write(s, b.Target)
	}
}

func (p *waitPlan) evaluate(e *ast.Expression) {
	s := p.add(func() ast.Statement { return &ast.ExpressionStatement{Expression: *e} })
	p.expression(s, *e)
	signs := map[token.Token]int64{token.INCREMENT: 1, token.PLUS: 1, token.DECREMENT: -1, token.MINUS: -1}
	switch e := (*e).(type) {
	case *ast.UnaryExpression:
		if e.Operator == token.INCREMENT || e.Operator == token.DECREMENT {
			s.counter, _ = e.Operand.(*ast.Identifier)
			s.stride = signs[e.Operator]
		}
	case *ast.AssignExpression:
		if literal, ok := e.Right.(*ast.NumberLiteral); ok && signs[e.Operator] != 0 {
			if by, whole := literal.Value.(int64); whole && by < 1<<10 {
				s.counter, _ = e.Left.(*ast.Identifier)
				s.stride = signs[e.Operator] * by
			}
		}
	}
}

func (p *waitPlan) decide(condition *ast.Expression, waitsIf bool) {
	s := p.add(func() ast.Statement {
		test := *condition
		if waitsIf {
			test = &ast.UnaryExpression{Operator: token.NOT, Idx: 1, Operand: test}
		}
		return &ast.IfStatement{If: 1, Test: test, Consequent: &ast.ReturnStatement{Return: 1}}
	})
	s.condition, s.waitsIf = *condition, waitsIf
	p.expression(s, *condition)
}

func (p *waitPlan) write(s *step, target ast.Expression) {
	switch target := target.(type) {
	case nil:
	case *ast.Identifier:
		s.writes = append(s.writes, nameOf(target))
		p.written[nameOf(target)] = true
	case *ast.ArrayPattern: // as for process.hrtime
		for _, element := range target.Elements {
			p.write(s, element)
		}
		p.write(s, target.Rest)
	default:
		p.unfit = true
	}
}

func (p *waitPlan) expression(s *step, list ...ast.Expression) {
	for _, e := range list {
		if p.nodes++; p.unfit || p.nodes > maxWaitNodes {
			p.unfit = true
			return
		}
		s.conduct |= conductOf(e)
		switch e := e.(type) {
		case nil, *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral, *ast.NullLiteral, *ast.ThisExpression:
		case *ast.Identifier:
			s.reads = append(s.reads, nameOf(e))
			p.carried[nameOf(e)] = p.carried[nameOf(e)] || !p.written[nameOf(e)]
		case *ast.DotExpression:
			p.expression(s, e.Left)
		case *ast.PrivateDotExpression:
			p.expression(s, e.Left)
		case *ast.BracketExpression:
			_, fixed := e.Member.(*ast.NumberLiteral)
			p.unfit = !fixed // the loop is working its way through data
			p.expression(s, e.Left)
		case *ast.BinaryExpression:
			p.expression(s, e.Left, e.Right)
		case *ast.UnaryExpression:
			p.unfit = e.Operator == token.DELETE
			if p.expression(s, e.Operand); e.Operator == token.INCREMENT || e.Operator == token.DECREMENT {
				p.write(s, e.Operand)
			}
		case *ast.AssignExpression:
			if e.Operator != token.ASSIGN {
				p.expression(s, e.Left)
			}
			p.expression(s, e.Right)
			p.write(s, e.Left)
		case *ast.NewExpression:
			p.unfit, s.calls = nameOf(e.Callee) != "Date", true
			p.expression(s, e.ArgumentList...)
		case *ast.CallExpression:
			p.call(s, e)
		default:
			p.unfit = true
		}
	}
}

func (p *waitPlan) call(s *step, e *ast.CallExpression) {
	kind := kindOfCall(e.Callee)
	if kind == unknownCall && !p.rewriter.variableOf(e.Callee).function {
		root := e.Callee
		for member, ok := root.(*ast.DotExpression); ok; member, ok = root.(*ast.DotExpression) {
			root = member.Left
		}
		_, isThis := root.(*ast.ThisExpression)
		p.unfit = !isThis && nameOf(root) == "" // fetching the callee would run a call
		p.callees = append(p.callees, e.Callee)
	}
	s.calls = s.calls || kind != pureCall
	p.expression(s, e.Callee)
	p.expression(s, e.ArgumentList...)
}

// slice sorts the steps into those that decide, counters and throw-away work. It reports whether the loop may be a wait.
func (p *waitPlan) slice() bool {
	writers := map[string]int{}
	for _, s := range p.steps {
		for _, name := range s.writes {
			writers[name]++
		}
	}
	needed, timed := map[string]bool{}, map[string]bool{}
	var rest []*step
	for _, s := range slices.Backward(p.steps) {
		switch {
		case s.counter != nil && writers[nameOf(s.counter)] == 1:
			p.counters = append(p.counters, s)
			delete(p.carried, nameOf(s.counter))
		case s.condition != nil || anyIn(s.writes, needed):
			p.deciding = slices.Insert(p.deciding, 0, s)
			mark(s.reads, needed)
			mark(s.writes, timed)
		default:
			rest = append(rest, s)
		}
	}
	p.shape.Counters, p.shape.Writes = len(p.counters), len(p.written) > 0
	for name := range p.written {
		if p.carried[name] && needed[name] {
			return false
		}
		p.shape.Totals = p.shape.Totals || p.carried[name]
	}
	bounded := slices.ContainsFunc(p.counters, func(s *step) bool { return needed[nameOf(s.counter)] })
	for _, s := range rest {
		if s.conduct&meter.Branching != 0 && (s.calls || anyIn(s.reads, p.written) || slices.Contains(s.reads, "Math")) || p.shape.Totals && anyIn(s.reads, timed) {
			return false
		}
	}
	for _, s := range p.deciding {
		if s.rehearse == nil {
			return false
		}
		p.shape.Wavers = p.shape.Wavers || s.conduct&meter.Wavering != 0 && (s.condition == nil || p.wavers(s.condition, s.waitsIf))
	}
	return slices.ContainsFunc(p.deciding, func(s *step) bool { return s.calls }) && (!bounded || !p.shape.Totals && !p.shape.Wavers)
}

func anyIn(names []string, set map[string]bool) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}

func mark(names []string, set map[string]bool) {
	for _, name := range names {
		set[name] = true
	}
}

// summary describes a part of a condition.
func (p *waitPlan) summary(list ...ast.Expression) (varies, wavers bool) {
	var s step
	scratch := waitPlan{rewriter: p.rewriter, written: map[string]bool{}, carried: map[string]bool{}}
	scratch.expression(&s, list...)
	varies = s.calls || anyIn(s.reads, p.written)
	return varies, varies && s.conduct&meter.Wavering != 0
}

// wavers reports whether condition may have the given truth at two times, and lack it in between.
func (p *waitPlan) wavers(condition ast.Expression, truth bool) bool {
	operands := []ast.Expression{condition}
	switch e := condition.(type) {
	case *ast.UnaryExpression:
		if e.Operator == token.NOT {
			return p.wavers(e.Operand, !truth)
		}
	case *ast.BinaryExpression:
		switch e.Operator {
		case token.LOGICAL_AND, token.LOGICAL_OR:
			left, _ := p.summary(e.Left)
			right, _ := p.summary(e.Right)
			either := truth == (e.Operator == token.LOGICAL_OR)
			return either && left && right || p.wavers(e.Left, truth) || p.wavers(e.Right, truth)
		case token.EQUAL, token.STRICT_EQUAL, token.NOT_EQUAL, token.STRICT_NOT_EQUAL:
			if truth == (e.Operator == token.EQUAL || e.Operator == token.STRICT_EQUAL) {
				operands = []ast.Expression{e.Left, e.Right}
			}
		}
	}
	_, wavers := p.summary(operands...)
	return wavers
}

// functions returns the three closures that [meter.Meter.Skip] takes.
func (p *waitPlan) functions(at file.Idx) []ast.Expression {
	arrow := func(parameters []*ast.Binding, body ...ast.Statement) ast.Expression {
		return &ast.ArrowFunctionLiteral{Start: at, ParameterList: &ast.ParameterList{Opening: at, Closing: at, List: parameters}, Body: block(at, body...)}
	}
	var decide, advance []ast.Statement
	for _, s := range p.deciding {
		decide = append(decide, s.rehearse())
	}
	decide = append(decide, &ast.ReturnStatement{Return: at, Argument: &ast.BooleanLiteral{Idx: at, Value: true}})
	rounds, values := &ast.Identifier{Name: "%rounds", Idx: at}, &ast.ArrayLiteral{LeftBracket: at, RightBracket: at}
	for _, s := range p.counters {
		by := &ast.BinaryExpression{Operator: token.MULTIPLY, Left: rounds, Right: &ast.NumberLiteral{Idx: at, Value: s.stride}}
		advance = append(advance, &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.PLUS, Left: s.counter, Right: by}})
		values.Value = append(values.Value, s.counter)
	}
	values.Value = append(values.Value, p.callees...)
	return []ast.Expression{
		arrow(nil, decide...), arrow([]*ast.Binding{{Target: rounds}}, advance...), arrow(nil, &ast.ReturnStatement{Return: at, Argument: values}),
	}
}
