package js

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/loop/clock"
)

// loop rewrites a loop so that each round runs a probe, even if the body is empty.
// test is nil for a loop over keys or values.
func (r *rewriter) loop(at file.Idx, test, update *ast.Expression, body *ast.Statement) {
	at = max(at, r.statementStart)
	var plan *waitPlan
	timed, before := false, r.own.cost
	if test == nil {
		r.own.cost += clock.CostCall
	} else if r.file.Name() != "" {
		plan, timed = r.planWait(test, update, *body), isTimed(*test)
	}
	for _, e := range []*ast.Expression{test, update} {
		if e != nil {
			*e = r.expression(*e)
		}
	}
	head, first := r.own.cost-before, len(r.probes.sites)
	*body = r.branch(*body)
	if b, ok := (*body).(*ast.BlockStatement); !ok || len(b.List) == 0 || !r.isProbe(b.List[0]) {
		switch (*body).(type) {
		case *ast.BlockStatement, *ast.EmptyStatement:
			first = len(r.probes.sites)
			*body = block(at, r.probeStatement(statementSite, at), *body)
		default:
			return // a declaration, which goja refuses
		}
	}
	round := &r.probes.sites[first]
	round.cost, round.timed = round.cost+head, timed
	if plan != nil {
		round.repeats = &wait{waitShape: plan.shape}
		r.probes.sites[r.site].starts = round.repeats
		probe := (*body).(*ast.BlockStatement).List[0].(*ast.ExpressionStatement)
		skip := call(r.constant(r.engine.skipper(), at), at, plan.functions(at)...)
		probe.Expression = &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: probe.Expression, Right: skip}
	}
}

func (r *rewriter) isProbe(s ast.Statement) bool {
	if s, ok := s.(*ast.ExpressionStatement); ok {
		if e, ok := s.Expression.(*ast.BracketExpression); ok {
			table, ok := e.Left.(*ast.NumberLiteral)
			return ok && table.Value == r.table.(*ast.NumberLiteral).Value
		}
	}
	return false
}
