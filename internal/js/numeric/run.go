package numeric

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// An op is a step of compiled code. It either does all its work, or none and exits.
type op struct {
	code     opcode
	operator bytecode.Op
	// jumped is set for a stub that other ways may lead to.
	jumped bool
	// charge is the op's work, and the cost of the probes just before it.
	charge          uint64
	to, a, b        *register
	next, otherwise *op
	*site
	// state is where goja goes on if the op exits. A move has none.
	state *state
	from  **op // what leads to a stub
}

type opcode uint8

// The codes are far apart so that a switch on them is a tree of comparisons, not a table of
// addresses. A processor that guards against Spectre takes ten times as long over such a jump.
const (
	pass opcode = iota * 7
	move
	add
	subtract
	multiply
	divide
	remainder
	logic
	exponentiate
	ifLess
	ifAtMost
	ifEqual
	ifTruthy
	getProperty
	callQuick
	callMath
	enter
	leave
	tell
	ifDefined
	needObject
	getElement
	setElement
	getLength
	setProperty
	callBuiltin
	link
	stub
	exit
)

// arithmeticOps has each operator's op and work.
var arithmeticOps = map[bytecode.Op]struct {
	code opcode
	work int
}{
	bytecode.Add: {add, 1}, bytecode.Subtract: {subtract, 1}, bytecode.Multiply: {multiply, 1},
	bytecode.Divide: {divide, 2}, bytecode.Remainder: {remainder, 3}, bytecode.Power: {exponentiate, 15},
	bytecode.And: {logic, 2}, bytecode.Or: {logic, 2}, bytecode.Xor: {logic, 2},
	bytecode.ShiftLeft: {logic, 2}, bytecode.ShiftRight: {logic, 2}, bytecode.ShiftUnsigned: {logic, 2},
}

// charge packs work and cost into one word, so that an op counts both with one sum.
func charge(work int, cost time.Duration) uint64 { return uint64(work)<<40 + uint64(cost) }

func workIn(charged uint64) int           { return int(charged >> 40) }
func costIn(charged uint64) time.Duration { return time.Duration(charged & (1<<40 - 1)) }

// A stall is how a run that used up its fuel ended. If the very next ends alike, it did nothing.
type stall struct {
	at        *op
	variables uint64
	epoch     int
}

// run goes from the gate to an exit.
func (u *unit) run() Run {
	u.epoch, u.spent, u.depth, u.bare = u.epoch+1, 0, 0, nil
	u.unsaved = 0
	clear(u.answers)
	o := u.entry.first
	for {
		o = u.sprint(o)
		if workIn(u.spent) >= fuel && o.state != nil {
			break
		}
		next := u.step(o)
		if next == nil {
			break
		}
		o = next
	}
	before := u.stalled
	if u.stalled = (stall{}); workIn(u.spent) >= fuel && !u.acts && len(u.calls) == 0 {
		u.stalled = stall{o, u.fingerprint(o.state), u.epoch}
	}
	idle := u.stalled.at != nil && u.stalled == stall{before.at, before.variables, before.epoch + 1}
	u.exited = len(u.calls)
	u.exit(o.state)
	return Run{costIn(u.spent), workIn(u.spent), workIn(u.spent) >= fuel, idle}
}

// sprint runs ops on plain numbers, and returns the first that needs more, which it has charged for.
// It calls nothing, so its variables stay in the processor's registers.
func (u *unit) sprint(o *op) *op {
	spent := u.spent
ops:
	for {
		if spent += o.charge; spent >= fuel<<40 {
			break
		}
		var n float64
		switch o.code {
		case pass:
			o = o.next
			continue
		case move:
			if n = o.a.N; math.IsNaN(n) && o.a.Kind < bytecode.Object {
				o.to.N, o.to.Kind, o = n, o.a.Kind, o.next
				continue
			}
		case add:
			n = o.a.N + o.b.N
		case subtract:
			n = o.a.N - o.b.N
		case multiply:
			n = o.a.N * o.b.N
		case divide:
			n = o.a.N / o.b.N
		case remainder:
			a, b := int64(o.a.N), int64(o.b.N)
			if a <= 0 || b <= 0 || a|b >= 1<<62 || float64(a) != o.a.N || float64(b) != o.b.N {
				break ops
			}
			n = float64(a % b)
		case logic:
			a, b := o.a.N, o.b.N
			if size := math.Abs(a) + math.Abs(b); size >= 1<<62 || math.IsNaN(size) {
				break ops
			}
			n = bitwise(o.operator, int32(int64(a)), int32(int64(b)))
		case callQuick:
			if !o.a.constant && o.a.Object() != o.object {
				break ops
			}
			if n = o.method.quick.of(o.arguments[0].N); !math.IsNaN(n) {
				spent += o.price
			}
		case getProperty:
			if o.epoch != u.epoch || o.object == nil || o.a.Object() != o.object {
				break ops
			}
			o.to.Set(&o.found)
			o = o.next
			continue
		case ifTruthy:
			if o.a.Is(bytecode.Other) {
				break ops
			}
			if n = o.a.N; n != 0 && (!math.IsNaN(n) || o.a.Kind >= bytecode.True) {
				o = o.next
			} else {
				o = o.otherwise
			}
			continue
		case ifLess:
			if a, b := o.a.N, o.b.N; a < b {
				o = o.next
			} else if a >= b {
				o = o.otherwise
			} else {
				break ops
			}
			continue
		case ifAtMost:
			if a, b := o.a.N, o.b.N; a <= b {
				o = o.next
			} else if a > b {
				o = o.otherwise
			} else {
				break ops
			}
			continue
		case ifEqual:
			if a, b := o.a.N, o.b.N; a == b {
				o = o.next
			} else if !math.IsNaN(a - b) {
				o = o.otherwise
			} else {
				break ops
			}
			continue
		default:
			break ops
		}
		if math.IsNaN(n) {
			break
		}
		o.to.N, o = n, o.next
	}
	u.spent = spent
	return o
}

// step runs any op, and returns the next, or nil to exit.
func (u *unit) step(o *op) *op {
	done := true
	switch o.code {
	case pass:
	case move:
		o.to.Set(&o.a.Value)
	case add, subtract, multiply, divide, remainder, logic, exponentiate:
		a, aFits := number(o.a)
		b, bFits := number(o.b)
		if done = aFits && bFits; done {
			o.to.SetNumber(u.arithmetic(o.operator, a, b))
		}
	case ifLess, ifAtMost:
		a, aFits := number(o.a)
		b, bFits := number(o.b)
		return o.either(a < b || a == b && o.code == ifAtMost, aFits && bFits)
	case ifEqual:
		return o.either(equal(o.a, o.b, o.operator == bytecode.StrictlyEqual))
	case ifTruthy:
		return o.either(truthy(o.a), true)
	case ifDefined:
		return o.either(!o.a.Is(bytecode.Undefined), true)
	case tell:
		o.tell()
	case needObject:
		done = o.a.Is(bytecode.Object)
	case getElement:
		done = u.getElement(o)
	case setElement:
		done = u.setElement(o)
	case getLength:
		done = u.getLength(o)
	case getProperty:
		done = u.getProperty(o)
	case setProperty:
		done = u.setProperty(o)
	case link, callQuick, callMath, callBuiltin, enter:
		return u.call(o)
	case leave:
		return u.leave(o)
	case stub:
		done = u.compile(o)
	case exit:
		done = false
	}
	if !done {
		return nil
	}
	return o.next
}

// either returns the way that a test goes, or nil if that is not known.
func (o *op) either(holds, known bool) *op {
	switch {
	case !known:
		return nil
	case holds:
		return o.next
	}
	return o.otherwise
}
