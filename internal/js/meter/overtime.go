package meter

import (
	"time"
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

// grantOvertime reports whether a count that is past its limit may go on. since is the count since the task last waited, or began.
func (m *Meter) grantOvertime(count, limit, since int) bool {
	extra := limit / overtimeShare
	if !m.granted && since < extra && !m.everyRound {
		m.granted = true
		m.engine.NoteSkipping()
	}
	return m.granted && count-limit <= extra
}

func (m *Meter) beginTimedRound() {
	if m.granted && m.timedRound > 0 {
		m.hurry(time.Duration(m.statements-m.timedRound) * overtimeStatement)
	}
	m.timedRound = m.statements
}

func (m *Meter) beginTimedJob() {
	if m.granted {
		m.hurry(overtimeMicrotask)
	}
	m.timedJob, m.jobReads = m.jobs, m.reads
}

func (m *Meter) hurry(by time.Duration) { m.clock.AdvanceTo(m.clock.Now() + by) }
