package rewrite

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// This file reads from a loop's text what has to hold for it to go on, and what its rounds move.

// A condition holds until its counter has moved far enough.
type condition struct {
	counter, bound ast.Expression // with no bound, the end is zero
	// direction is the way in which the counter has to move. It is 0 if it has to meet the bound exactly.
	direction int
}

// conditionsOf returns those of a loop's test, and of each "if (…) break" that every round meets.
func conditionsOf(test ast.Expression, body ast.Statement) []condition {
	found := conditionsIn(test, true)
	for _, s := range listOf(body) {
		if s, ok := s.(*ast.IfStatement); ok && leaves(s.Consequent) {
			found = append(found, conditionsIn(s.Test, false)...)
		}
	}
	return found
}

// conditionsIn takes a test that has the given value for as long as the loop goes on.
func conditionsIn(test ast.Expression, value bool) []condition {
	if _, sign := stepOf(test); value && sign < 0 { // while (n--)
		return []condition{{counter: test, direction: -1}}
	}
	e, ok := test.(*ast.BinaryExpression)
	if !ok {
		return nil
	}
	c := condition{counter: e.Left, bound: e.Right}
	switch op := e.Operator; {
	case op == token.LOGICAL_AND && value, op == token.LOGICAL_OR && !value:
		return append(conditionsIn(e.Left, value), conditionsIn(e.Right, value)...)
	case op == token.LESS, op == token.LESS_OR_EQUAL:
		c.direction = 1
	case op == token.GREATER, op == token.GREATER_OR_EQUAL:
		c.direction = -1
	case value, op != token.EQUAL && op != token.STRICT_EQUAL: // "i != 10" is how learners miss the end
		return nil
	}
	if !value {
		c.direction = -c.direction
	}
	if square, ok := c.counter.(*ast.BinaryExpression); ok && c.direction > 0 && square.Operator == token.MULTIPLY && isSquare(square) {
		c.counter = square.Left
	}
	return []condition{c}
}

func listOf(s ast.Statement) []ast.Statement {
	if b, ok := s.(*ast.BlockStatement); ok {
		return b.List
	}
	return []ast.Statement{s}
}

func leaves(s ast.Statement) bool {
	for _, s := range listOf(s) {
		switch s := s.(type) {
		case *ast.ReturnStatement:
			return true
		case *ast.BranchStatement:
			return s.Token == token.BREAK
		}
	}
	return false
}

// An advance adds a whole number to a variable, or pushes onto the array that it holds.
type advance struct {
	name      string
	sign      int
	byOne     bool
	pushes    bool
	statement ast.Statement // nil in the loop's head
	// conditional is set if some rounds may pass it by.
	conditional bool
}

// writes returns how many assignments the advance is.
func (s advance) writes() int {
	if s.pushes {
		return 0
	}
	return 1
}

func (s advance) approaches(c condition) bool {
	counter := c.counter
	if moved, _ := stepOf(counter); moved != nil {
		counter = moved
	}
	if length, ok := counter.(*ast.DotExpression); ok && s.pushes && length.Identifier.Name == "length" {
		counter = length.Left
	} else if s.pushes {
		return false
	}
	name, ok := counter.(*ast.Identifier)
	return ok && nameOf(name) == s.name && (c.direction == s.sign || c.direction == 0 && s.byOne)
}

// advancesOf returns a loop's advances, those of its head first.
func advancesOf(test ast.Expression, update *ast.Expression, body ast.Statement) []advance {
	found := advancesIn(test, advance{})
	if update != nil {
		found = append(found, advancesIn(*update, advance{})...)
	}
	var visit func(s ast.Statement, conditional bool)
	visit = func(s ast.Statement, conditional bool) {
		for _, s := range listOf(s) {
			at := advance{statement: s, conditional: conditional}
			switch s := s.(type) {
			case *ast.ExpressionStatement:
				found = append(found, advancesIn(s.Expression, at)...)
			case *ast.IfStatement:
				found = append(found, advancesIn(s.Test, at)...)
				visit(s.Consequent, true)
				visit(s.Alternate, true)
			}
		}
	}
	visit(body, false)
	return found
}

// advancesIn returns those that e takes whenever it is evaluated. at has where it stands.
func advancesIn(e ast.Expression, at advance) (found []advance) {
	moved, sign := stepOf(e)
	switch e := e.(type) {
	case *ast.SequenceExpression:
		for _, part := range e.Sequence {
			found = append(found, advancesIn(part, at)...)
		}
		return found
	case *ast.BinaryExpression:
		return advancesIn(e.Left, at)
	case *ast.UnaryExpression:
		at.byOne = true
	case *ast.CallExpression:
		if method, ok := e.Callee.(*ast.DotExpression); ok && method.Identifier.Name == "push" && len(e.ArgumentList) == 1 {
			moved, sign, at.pushes, at.byOne = method.Left, 1, true, true
		}
	}
	if name, ok := moved.(*ast.Identifier); ok {
		at.name, at.sign = nameOf(name), sign
		return []advance{at}
	}
	return nil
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
