package numeric

import (
	"slices"
	"time"
)

// maxOps bounds a unit. Past it, new ways through the code are goja's.
const maxOps = 5000

// A compiler adds ops to a unit, along one way through a routine.
type compiler struct {
	*unit
	state
	// tail is where the next op goes. It is nil once the way has ended.
	tail **op
	// last is the latest op, while its result can still be sent elsewhere.
	last *op
	// owed is the cost of the probes since then.
	owed time.Duration
}

// postpone leaves a stub, to compile from when it is reached.
func (u *unit) postpone(at **op, s state) {
	*at = &op{code: stub, state: s.clone(), from: at}
}

// emit adds an op, which exits to the current state if it cannot do its work.
func (c *compiler) emit(o op, work int) *op {
	if o.code != move && o.state == nil {
		o.state = c.clone()
	}
	o.charge, c.owed = charge(work, c.owed), 0
	*c.tail, c.tail, c.last = &o, &o.next, nil
	c.ops++
	return &o
}

// produce emits an op whose result takes the place of so many operands.
func (c *compiler) produce(o op, work, operands int) {
	o.to = c.slot(c.height - operands)
	c.release(o.to)
	emitted := c.emit(o, work)
	c.pop(operands)
	c.height, c.last = c.height+1, emitted
}

// end emits the last op of a way.
func (c *compiler) end(o op, work int) {
	c.emit(o, work)
	c.tail = nil
}

// settle gives each of the chosen aliases its value.
func (c *compiler) settle(chosen func(alias) bool) {
	c.aliases = slices.DeleteFunc(c.aliases, func(a alias) bool {
		if !chosen(a) {
			return false
		}
		c.emit(op{code: move, to: a.home, a: a.source}, 0)
		return true
	})
}

// release readies a register for a new value.
func (c *compiler) release(r *register) { c.settle(func(a alias) bool { return a.source == r }) }

// refer makes home an alias of source.
func (c *compiler) refer(home, source *register) {
	if home != source {
		c.release(home)
		c.forget(home)
		c.aliases = append(c.aliases, alias{home, source})
	}
}

func (c *compiler) push(source *register) {
	c.height++
	c.refer(c.slot(c.height-1), source)
}

// store gives a variable the top operand's value.
func (c *compiler) store(variable *register) {
	top := c.slot(c.height - 1)
	switch value := c.value(top); {
	case value == variable:
	case c.last != nil && c.last.to == top && value == top && !c.isSource(top) && !c.isSource(variable) && c.owed == 0:
		c.last.to, c.last = variable, nil
		c.forget(variable)
		c.refer(top, variable)
	default:
		c.release(variable)
		c.forget(variable)
		c.emit(op{code: move, to: variable, a: value}, 0)
	}
}

// join ends the way if this instruction has been compiled before, and otherwise lets later ways join here.
func (c *compiler) join() {
	c.settle(func(a alias) bool {
		return a.source != c.hole && a.source != c.undefined && (a.home != c.slot(0) || !a.source.constant)
	})
	c.forked, c.last = false, nil
	here := c.label()
	if c.isFreeFrom(c.labels[here]) {
		c.emit(op{code: pass}, 1)
	} else if c.owed > 0 {
		c.emit(op{code: pass}, 0)
	}
	if first := c.labels[here]; first != nil {
		*c.tail, c.tail = *first, nil
	} else {
		c.labels[here] = c.tail
	}
}

// isFreeFrom reports whether the way from a label to here burns no fuel, as each loop must.
func (c *compiler) isFreeFrom(at **op) bool {
	for at != nil && at != c.tail && *at != nil && workIn((*at).charge) == 0 {
		at = &(*at).next
	}
	return at == c.tail
}

// fork ends the way with an op that goes one of two, each with a boolean in place of so many operands.
func (c *compiler) fork(o op, operands int, negated bool) {
	c.release(c.slot(c.height - operands))
	branch := c.emit(o, 1)
	c.pop(operands)
	c.pc, c.height, c.forked, c.tail = c.pc+1, c.height+1, true, nil
	for _, outcome := range []bool{true, false} {
		way, value, s := &branch.next, c.no, c.clone()
		if !outcome {
			way = &branch.otherwise
		}
		if outcome != negated {
			value = c.yes
		}
		s.aliases = append(s.aliases, alias{s.slot(s.height - 1), value})
		c.postpone(way, *s)
	}
}
