package js

import (
	"time"

	"github.com/dop251/goja/ast"
)

// A wait whose rounds do real work cannot be skipped, and may reach a limit before its time is up.
// It then gets a little more work, for which the clock runs very fast, as on a slow machine. So
// the only runs that overtime changes are those that would have been stopped.

const (
	// overtimeShare is how much of a limit is added: one part in so many.
	overtimeShare = 10
	// What a statement and a microtask take in overtime.
	overtimeStatement = 2 * time.Microsecond
	overtimeMicrotask = 250 * time.Microsecond
)

// overtime is the state of one task.
type overtime struct {
	granted bool
	// timedRound is the count of statements when a loop that only the clock ends last began a round.
	timedRound int
	// timedJob is the count of microtasks when one last read the clock, and jobReads the readings until then.
	timedJob, jobReads int
}

// grantOvertime reports whether a count that is past its limit may go on. waited is the count when the task last waited.
func (e *Engine) grantOvertime(count, limit, waited int) bool {
	extra := limit / overtimeShare
	if !e.granted && waited > 0 && count-waited < extra && !e.everyRound {
		e.granted = true
		e.noteSkipping()
	}
	return e.granted && count-limit <= extra
}

func (e *Engine) beginTimedRound() {
	if e.granted && e.timedRound > 0 {
		e.hurry(time.Duration(e.statements-e.timedRound) * overtimeStatement)
	}
	e.timedRound = e.statements
}

func (e *Engine) beginTimedJob() {
	if e.granted {
		e.hurry(overtimeMicrotask)
	}
	e.timedJob, e.jobReads = e.jobs, e.reads
}

func (e *Engine) hurry(by time.Duration) { e.clock.AdvanceTo(e.clock.Now() + by) }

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
