package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// loop rewrites a loop so that each round runs a probe, even if the body is empty.
// test is nil for a loop over keys or values.
func (r *Rewriter) loop(at file.Idx, test, update *ast.Expression, body *ast.Statement) {
	at = max(at, r.statementStart)
	loop, rewritten := r.noteLoop(at, test, update, *body)
	defer rewritten()
	r.scope.loops++
	defer func() { r.scope.loops-- }()
	var plan *waitPlan
	timed, before := false, r.own.Cost
	if test == nil {
		r.own.Cost += clock.CostCall
	} else if r.file.Name() != "" {
		plan, timed = r.planWait(test, update, *body), isTimed(*test)
	}
	for _, e := range []*ast.Expression{test, update} {
		if e != nil {
			*e = r.expression(*e)
		}
	}
	head, first := r.own.Cost-before, len(r.sites)
	*body = r.branch(*body)
	if b, ok := (*body).(*ast.BlockStatement); !ok || len(b.List) == 0 || !r.isProbe(b.List[0]) {
		switch (*body).(type) {
		case *ast.BlockStatement, *ast.EmptyStatement:
			first = len(r.sites)
			*body = block(at, r.probeStatement(StatementSite, at), *body)
		default:
			return // a declaration, which goja refuses
		}
	}
	round := &r.sites[first]
	round.Cost, round.Timed = round.Cost+head, timed
	if loop.OverValues {
		round.RoundOf = loop
	}
	if plan != nil {
		round.Repeats = &meter.Wait{WaitShape: plan.shape}
		r.sites[r.site].Starts = round.Repeats
		probe := (*body).(*ast.BlockStatement).List[0].(*ast.ExpressionStatement)
		skip := call(r.constant((*Links).Skipper, at), at, plan.functions(at)...)
		probe.Expression = &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: probe.Expression, Right: skip}
	}
}

func (r *Rewriter) isProbe(s ast.Statement) bool {
	if s, ok := s.(*ast.ExpressionStatement); ok {
		if e, ok := s.Expression.(*ast.BracketExpression); ok {
			table, ok := e.Left.(*ast.NumberLiteral)
			return ok && table.Value == r.table.(*ast.NumberLiteral).Value
		}
	}
	return false
}

// isTimed reports whether a loop's test is one comparison with the clock.
func isTimed(test ast.Expression) bool {
	comparison, ok := test.(*ast.BinaryExpression)
	return ok && comparison.Comparison && readsClock(comparison, 4)
}

func readsClock(e ast.Expression, depth int) bool {
	switch e := e.(type) {
	case *ast.BinaryExpression:
		return depth > 0 && (readsClock(e.Left, depth-1) || readsClock(e.Right, depth-1))
	case *ast.UnaryExpression:
		return readsClock(e.Operand, depth)
	case *ast.AssignExpression:
		return readsClock(e.Right, depth)
	case *ast.NewExpression:
		return nameOf(e.Callee) == "Date"
	case *ast.CallExpression:
		return kindOfCall(e.Callee) == clockCall
	}
	return false
}
