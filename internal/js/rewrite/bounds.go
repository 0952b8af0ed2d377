package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/meter"
)

// This file finds, from their text, the loops that count their way to an end. The limits never call those endless.

// farthestBound is where a loop's end is too far off to be meant.
const farthestBound = 1e11

// writes is what has been assigned to a name so far, by any variable that has it.
type writes struct {
	count int
	// foreign is set once a function assigns to a variable that is not its own.
	foreign bool
}

// bounds is what the rewriter has seen of a unit's loops.
type bounds struct {
	written   map[string]*writes
	continues int
	// stepSites has the site of each statement that moves a loop's counter.
	stepSites map[ast.Statement]int
}

func (b *bounds) writesOf(name string) *writes {
	if b.written == nil {
		b.written = map[string]*writes{}
	}
	if b.written[name] == nil {
		b.written[name] = &writes{}
	}
	return b.written[name]
}

// noteLoop takes a loop that has not been rewritten yet. Call what it returns once it has been.
func (r *Rewriter) noteLoop(at file.Idx, test, update *ast.Expression, body ast.Statement) (loop *meter.Loop, rewritten func()) {
	loop = &meter.Loop{From: int(at) - 1, To: int(body.Idx1()) - 1, OverValues: test == nil}
	if r.loops = append(r.loops, loop); r.site < len(r.sites) {
		r.sites[r.site].Begins = loop
	}
	if test == nil {
		return loop, func() {}
	}
	if *test != nil {
		loop.To = max(loop.To, int((*test).Idx1())-1)
	}
	step, names, found := countedBy(conditionsOf(*test, body), advancesOf(*test, update, body))
	if !found {
		return loop, func() {}
	}
	total := func() (sum int) {
		for _, name := range names {
			sum += r.writesOf(name).count
		}
		return sum
	}
	before, continues := total(), r.continues
	r.watchFor(step.statement)
	return loop, func() {
		if total() != before+step.writes() {
			return
		}
		written := r.writesOf(names[0])
		loop.Counts = func() bool { return !written.foreign }
		if site := r.stepSites[step.statement]; step.statement != nil && (step.conditional || r.continues != continues) {
			loop.Searches, r.sites[site].Advances = true, loop
		}
	}
}

// watchFor has a statement's site noted when it gets one.
func (b *bounds) watchFor(s ast.Statement) {
	if b.stepSites == nil {
		b.stepSites = map[ast.Statement]int{}
	}
	b.stepSites[s] = 0
}

func (b *bounds) noteSite(s ast.Statement, site int) {
	if _, watched := b.stepSites[s]; watched {
		b.stepSites[s] = site
	}
}

// countedBy returns a step that moves towards the end of a condition, with the names that the two rest on. The counter's is first.
func countedBy(conditions []condition, steps []advance) (found advance, names []string, ok bool) {
	for _, c := range conditions {
		for _, s := range steps {
			names = []string{s.name}
			if s.approaches(c) && (c.bound == nil || isFixed(c.bound, &names)) {
				return s, names, true
			}
		}
	}
	return advance{}, nil, false
}

func literalValue(e *ast.NumberLiteral) float64 {
	if whole, ok := e.Value.(int64); ok {
		return float64(whole)
	}
	n, _ := e.Value.(float64)
	return n
}

// isFixed reports whether e is a bound that stays while some names do, which it adds to a list.
// A length that keeps ahead of its counter fills the memory.
func isFixed(e ast.Expression, names *[]string) bool {
	switch e := e.(type) {
	case *ast.NumberLiteral:
		return literalValue(e) < farthestBound
	case *ast.Identifier:
		*names = append(*names, nameOf(e))
		return e.Name != "Infinity"
	case *ast.DotExpression:
		return ownerOf(e) != "Number"
	case *ast.BinaryExpression:
		return isFixed(e.Left, names) && isFixed(e.Right, names)
	case *ast.CallExpression:
		return ownerOf(e.Callee) == "Math" && len(e.ArgumentList) > 0 && isFixed(e.ArgumentList[0], names)
	}
	return false
}
