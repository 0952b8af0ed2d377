package numeric

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// A memo has the answers that recursive calls gave in this run, with the time that each took.
// It makes fib(45) as quick as fib(20), and as long on the clock as if every call had run.
type memo struct {
	answers      map[question]answer
	asked        []asking
	hits, misses int
	// reads is set if a function that is called looks into objects. impure is set once one may
	// change anything, or give another answer to the same question.
	reads, impure bool
}

type question struct {
	routine   *routine
	arguments [3]uint64
}

// An asking is a call under way whose answer is to be remembered.
type asking struct {
	question
	depth int
	spent uint64 // by its start
}

type answer struct {
	value bytecode.Value
	cost  time.Duration
	depth int // no less than the calls that it had under way at once
}

// recalledPerWork is the virtual time of recalled calls that counts as a sum's work, so that fib(100) meets the limit.
const recalledPerWork = 256 * time.Nanosecond

// act notes that a routine changes an object, or draws a random number.
func (u *unit) act(r *routine) { u.acts, u.impure = true, u.impure || r != u.entry || u.reads }

// look notes that a routine looks into an object.
func (u *unit) look(r *routine) {
	u.reads = u.reads || r != u.entry
	u.impure = u.impure || u.reads && u.acts
}

// ask reports false for a call whose arguments are not a few numbers.
func ask(o *op) (question, bool) {
	q := question{routine: o.routine}
	if o.routine.hasThis || len(o.arguments) > len(q.arguments) {
		return q, false
	}
	for i, argument := range o.arguments {
		if math.IsNaN(argument.N) {
			return q, false
		}
		q.arguments[i] = math.Float64bits(argument.N)
	}
	return q, true
}

// recall reports whether it made a call needless.
func (u *unit) recall(o *op, depth int) bool {
	q, fit := ask(o)
	if !fit {
		return false
	}
	u.spent += charge(2*lookupWork, 0)
	a, ok := u.answers[q]
	if !ok || depth+a.depth >= u.room {
		const trial = 4096
		u.misses, u.asked = u.misses+1, append(u.asked, asking{q, depth, u.spent})
		u.impure = u.misses > trial+8*u.hits // as good as, since no question comes twice
		return false
	}
	u.hits, u.depth = u.hits+1, max(u.depth, depth+a.depth)
	u.spent += charge(int(a.cost/recalledPerWork), a.cost)
	o.to.Set(&a.value)
	return true
}

// remember takes the result of the innermost call.
func (u *unit) remember(result *bytecode.Value) {
	c := &u.asked[len(u.asked)-1]
	if c.depth != len(u.calls) {
		return
	}
	u.asked = u.asked[:len(u.asked)-1]
	if u.answers == nil {
		u.answers = map[question]answer{}
	}
	u.answers[c.question] = answer{*result, costIn(u.spent - c.spent), u.depth - len(u.calls)}
}
