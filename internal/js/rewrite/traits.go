package rewrite

import (
	"math/big"
	"time"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// noteStatement adds the statement s itself to the traits of the one being rewritten.
func (r *Rewriter) noteStatement(s ast.Statement) {
	switch s := s.(type) {
	case *ast.ForOfStatement, *ast.ForInStatement, *ast.TryStatement, *ast.ThrowStatement, *ast.WithStatement, *ast.ClassDeclaration:
		r.own.Conduct |= meter.Acting
	case *ast.IfStatement, *ast.SwitchStatement, *ast.WhileStatement, *ast.DoWhileStatement:
		r.own.Conduct |= meter.Branching
	case *ast.BranchStatement:
		if s.Token == token.CONTINUE {
			r.continues++
		}
	case *ast.ForStatement:
		if s.Update == nil {
			r.own.Conduct |= meter.Branching
		}
	}
}

// noteExpression does the same for e, less its operands.
func (r *Rewriter) noteExpression(e ast.Expression) {
	r.own.Add(meter.Traits{Cost: costOf(e), Conduct: conductOf(e)})
	switch e := e.(type) {
	case *ast.AssignExpression:
		r.noteWrite(e.Left)
	case *ast.UnaryExpression:
		if e.Operator == token.INCREMENT || e.Operator == token.DECREMENT || e.Operator == token.DELETE {
			r.noteWrite(e.Operand)
		}
	case *ast.CallExpression:
		if kindOfCall(e.Callee) == unknownCall && !r.variableOf(e.Callee).function {
			r.own.Conduct |= meter.Acting
		}
	case *ast.NewExpression:
		if nameOf(e.Callee) != "Date" {
			r.own.Conduct |= meter.Acting
		}
	}
}

func (r *Rewriter) noteWrite(target ast.Expression) {
	foreign := r.variableOf(target).scope != r.scope
	if foreign {
		r.own.Conduct |= meter.Acting
	}
	if name, ok := target.(*ast.Identifier); ok {
		w := r.writesOf(nameOf(name))
		w.count, w.foreign = w.count+1, w.foreign || foreign && !r.scope.TopLevel
	}
}

func costOf(e ast.Expression) time.Duration {
	switch e := e.(type) {
	case *ast.CallExpression:
		if ownerOf(e.Callee) != "Math" {
			return clock.CostCall
		}
	case *ast.NewExpression, *ast.ObjectLiteral, *ast.ArrayLiteral, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.RegExpLiteral:
		return clock.CostAllocation
	case *ast.BracketExpression:
		return clock.CostElement
	case *ast.YieldExpression:
		return 2 * clock.CostAllocation
	case *ast.TemplateLiteral:
		return time.Duration(len(e.Expressions)) * clock.CostConcatenation
	case *ast.AssignExpression:
		return costOfOperator(e.Operator, e.Left, e.Right)
	case *ast.BinaryExpression:
		return costOfOperator(e.Operator, e.Left, e.Right)
	}
	return 0
}

func costOfOperator(operator token.Token, left, right ast.Expression) time.Duration {
	switch {
	case operator == token.SLASH, operator == token.REMAINDER:
		return clock.CostDivision
	case operator == token.PLUS && (isText(left) || isText(right)):
		return clock.CostConcatenation
	}
	return 0
}

func isText(e ast.Expression) bool {
	switch e.(type) {
	case *ast.StringLiteral, *ast.TemplateLiteral:
		return true
	}
	return false
}

func conductOf(e ast.Expression) meter.Conduct {
	switch e := e.(type) {
	case *ast.AwaitExpression, *ast.YieldExpression, *ast.SpreadElement, *ast.ClassLiteral:
		return meter.Acting
	case *ast.TemplateLiteral:
		if e.Tag != nil {
			return meter.Acting
		}
	case *ast.ConditionalExpression:
		return meter.Branching | meter.Wavering
	case *ast.AssignExpression:
		return conductOfOperator(e.Operator)
	case *ast.BinaryExpression:
		return conductOfOperator(e.Operator)
	case *ast.CallExpression:
		switch name := nameOf(e.Callee); {
		case ownerOf(e.Callee) == "JSON":
			return meter.Branching | meter.Wavering
		case name == "floor", name == "ceil", name == "round", name == "trunc", name == "min", name == "max", name == "Number", name == "BigInt":
		case kindOfCall(e.Callee) == pureCall:
			return meter.Wavering
		}
	}
	return 0
}

func conductOfOperator(operator token.Token) meter.Conduct {
	switch operator {
	case token.ASSIGN, token.PLUS, token.MINUS, token.MULTIPLY, token.SLASH, token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL:
		return 0
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		return meter.Branching | meter.Wavering
	}
	return meter.Wavering
}

// A callKind is what a callee does if it is the built-in of its name. If a script has taken
// the name, its function has probes, which tell what it really does.
type callKind uint8

const (
	unknownCall callKind = iota
	pureCall
	clockCall
)

func kindOfCall(callee ast.Expression) callKind {
	if owner := ownerOf(callee); owner == "Math" || owner == "JSON" {
		return pureCall
	}
	switch nameOf(callee) {
	case "now", "Date", "hrtime", "bigint", "uptime", "timeRemaining", "getTime", "valueOf":
		return clockCall
	case "Number", "BigInt", "String", "parseInt", "parseFloat", "isNaN", "toFixed", "getMilliseconds", "getSeconds", "getMinutes":
		return pureCall
	}
	return unknownCall
}

// nameOf returns the last name in a or in a.b.
func nameOf(e ast.Expression) string {
	switch e := e.(type) {
	case *ast.Identifier:
		return string(e.Name)
	case *ast.DotExpression:
		return string(e.Identifier.Name)
	}
	return ""
}

// ownerOf returns the a of a.b.
func ownerOf(e ast.Expression) string {
	if member, ok := e.(*ast.DotExpression); ok {
		return nameOf(member.Left)
	}
	return ""
}

// isBigInt reports whether the text shows that e is a BigInt. Asking at run time would slow all arithmetic.
func (r *Rewriter) isBigInt(e ast.Expression) bool {
	for range 4 { // far enough into a chain, and no further, since each link of it is asked
		switch operation := e.(type) {
		case *ast.NumberLiteral:
			_, ok := operation.Value.(*big.Int)
			return ok && operation.Literal != "" // a constant has no text
		case *ast.CallExpression:
			return nameOf(operation.Callee) == "BigInt"
		case *ast.BinaryExpression:
			if _, nested := operation.Right.(*ast.BinaryExpression); operation.Comparison || !nested && r.isBigInt(operation.Right) {
				return !operation.Comparison
			}
			e = operation.Left
		case *ast.AssignExpression:
			return operation.Operator != token.ASSIGN && (r.variableOf(operation.Left).bigInt || r.isBigInt(operation.Right))
		default:
			return r.variableOf(e).bigInt
		}
	}
	return false
}
