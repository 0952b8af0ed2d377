package meter

import (
	"iter"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
)

// Past the statement limit, a task is stopped if something that need never end has done that much
// work by itself: a loop that does not count, a chain of microtasks, or a deep recursion. Any
// other task is only long, and may go on for ten times the limit.

const (
	longWork = 10
	// So many microtasks are a chain, and so many calls a recursion.
	chainLength, recursionDepth = 100, 32
	// A loop over values is endless after one part in so many of the limit in rounds, which no array has.
	valuesShare = 10
)

// A Loop is one in a script's text.
type Loop struct {
	// From and To are its offsets in its file.
	From, To int
	// OverValues is set for a loop over values or keys.
	OverValues bool
	// Counts is set for a loop that moves a counter to a bound. It is false if other code may move it too.
	Counts func() bool
	// Searches is set if only some rounds move the counter. The loop then counts for as long as some still do.
	Searches bool

	began, advanced, rounds int
}

// Begin notes that a loop starts.
func (m *Meter) Begin(l *Loop) {
	l.began, l.rounds = m.earlier+m.statements, 0
	l.advanced = l.began
}

// Advance notes that a loop that searches moves its counter.
func (m *Meter) Advance(l *Loop) { l.advanced = m.earlier + m.statements }

// InCountingLoop reports whether the innermost running loop has a bound of its own.
func (m *Meter) InCountingLoop() bool {
	var inner *Loop
	for l := range m.engine.Loops {
		if l != nil && (inner == nil || l.began > inner.began) {
			inner = l
		}
	}
	return inner != nil && (inner.OverValues || inner.Counts != nil && inner.Counts())
}

// progress has a task's counts of statements at the last times that it was known not to be running away.
type progress struct {
	unchained, shallow int
	// jobBegan is the count when the latest microtask began, and stopped that when a cause to stop was first found.
	jobBegan, stopped int
}

// IsStrict reports whether the statement limit has been lowered. Each statement then counts in full, and no task may pass it.
func (m *Meter) IsStrict() bool { return m.limits.Statements < limit.Defaults().Statements }

// runaway returns the cause to stop a task that is past the limit for, or else the zero message.
func (m *Meter) runaway() words.Message {
	most := m.limits.Statements
	endless, counting := m.judge(m.engine.Loops)
	chained := m.jobs > chainLength && m.statements-m.unchained > most
	switch {
	case m.jobs > chainLength && m.statements-m.jobBegan < most/2 && (endless || m.IsStrict() || chained && !counting):
		return words.Say("engine.endless-microtask-work").Int("jobs", m.jobs).Int("most", most)
	case endless, m.IsStrict():
		return words.Say("engine.endless-loop").Int("most", most)
	case m.statements-m.shallow > most && !counting:
		return words.Say("engine.endless-calls").Int("most", most)
	case m.statements/longWork > most:
		return words.Say("engine.long-task").Int("most", longWork*most)
	}
	return words.Message{}
}

// judge reports whether a running loop that does not count is past the limit, and whether one that does is well on its way there.
// A nil loop is code whose loops are not known.
func (m *Meter) judge(running iter.Seq[*Loop]) (endless, counting bool) {
	most := m.limits.Statements
	for l := range running {
		if l == nil {
			return true, false
		}
		work := min(m.earlier+m.statements-l.began, m.statements)
		stalled := l.Searches && m.earlier+m.statements-l.advanced > most/2
		if l.Counts != nil && l.Counts() && !stalled || l.OverValues && l.rounds < most/valuesShare {
			counting = counting || work > most/2
		} else {
			endless = endless || work > most
		}
	}
	return endless, counting
}
