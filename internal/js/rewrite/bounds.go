package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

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
	// Loops has them all.
	Loops     []*meter.Loop
	written   map[string]*writes
	continues int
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
	if r.Loops = append(r.Loops, loop); r.site < len(r.Sites) {
		r.Sites[r.site].Begins = loop
	}
	if test == nil || *test == nil {
		return loop, func() {}
	}
	loop.To = max(loop.To, int((*test).Idx1())-1)

	var steps []ast.Expression
	inHead := update != nil && *update != nil
	if inHead {
		steps = partsOf(*update)
	} else if b, ok := body.(*ast.BlockStatement); ok {
		steps = expressionsIn(b.List)
	} else {
		steps = expressionsIn([]ast.Statement{body})
	}
	counter, fixed := countedBy(*test, steps)
	if counter == "" {
		return loop, func() {}
	}
	total := func() (sum int) {
		for _, name := range append(fixed, counter) {
			sum += r.writesOf(name).count
		}
		return sum
	}
	before, continues := total(), r.continues
	return loop, func() {
		if total() == before+1 && (inHead || r.continues == continues) {
			written := r.writesOf(counter)
			loop.Counts = func() bool { return !written.foreign }
		}
	}
}

func partsOf(e ast.Expression) []ast.Expression {
	if sequence, ok := e.(*ast.SequenceExpression); ok {
		return sequence.Sequence
	}
	return []ast.Expression{e}
}

func expressionsIn(list []ast.Statement) (found []ast.Expression) {
	for _, s := range list {
		if s, ok := s.(*ast.ExpressionStatement); ok {
			found = append(found, s.Expression)
		}
	}
	return found
}

// countedBy returns the variable that one of steps moves towards the end of test, and those that the end is made of.
func countedBy(test ast.Expression, steps []ast.Expression) (counter string, fixed []string) {
	comparison, ok := test.(*ast.BinaryExpression)
	if !ok {
		return "", nil
	}
	if comparison.Operator == token.LOGICAL_AND {
		if counter, fixed = countedBy(comparison.Left, steps); counter != "" {
			return counter, fixed
		}
		return countedBy(comparison.Right, steps)
	}
	direction := 0
	switch comparison.Operator {
	case token.LESS, token.LESS_OR_EQUAL:
		direction = 1
	case token.GREATER, token.GREATER_OR_EQUAL:
		direction = -1
	}
	left := comparison.Left
	if direction > 0 && isSquare(left) && left.(*ast.BinaryExpression).Operator == token.MULTIPLY {
		left = left.(*ast.BinaryExpression).Left
	}
	for _, step := range append(steps, left) {
		moved, by := stepOf(step)
		if name, ok := moved.(*ast.Identifier); ok && by*direction > 0 && (step == left || nameOf(left) == nameOf(name)) && isFixed(comparison.Right, &fixed) {
			return nameOf(name), fixed
		}
	}
	return "", nil
}

// stepOf returns what e adds a whole number to, and that number's sign.
func stepOf(e ast.Expression) (moved ast.Expression, sign int) {
	var operator token.Token
	switch e := e.(type) {
	case *ast.UnaryExpression:
		moved, operator = e.Operand, e.Operator
	case *ast.AssignExpression:
		if by, ok := e.Right.(*ast.NumberLiteral); ok && literalValue(by) >= 1 {
			moved, operator = e.Left, e.Operator
		}
	}
	_, unary := e.(*ast.UnaryExpression)
	switch {
	case operator == token.INCREMENT, operator == token.PLUS && !unary:
		return moved, 1
	case operator == token.DECREMENT, operator == token.MINUS && !unary:
		return moved, -1
	}
	return nil, 0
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
