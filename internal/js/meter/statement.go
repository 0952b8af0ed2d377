package meter

import (
	"time"

	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/loop/clock"
)

// A Statement is what the meter is told of one, from its text.
type Statement struct {
	Traits
	File *file.File
	// Offset is where it is in its file.
	Offset int
	// A loop that may be a busy-wait has its wait in Starts on itself, and in Repeats on its round's first statement.
	Starts, Repeats *Wait
	// Timed marks the first statement in a round of a loop that the clock ends.
	Timed bool
	// Begins is set on a loop, and RoundOf on the first statement in a round of a loop over values.
	Begins, RoundOf *Loop
	// Advances is the loop whose counter it moves, if only some rounds do.
	Advances *Loop
	// Runs is for the engine to count in.
	Runs int32
}

// Time returns what the statement costs.
func (s *Statement) Time() time.Duration { return clock.CostStatement + s.Cost }

// IsWaiting reports whether the statement begins a round of a loop that reads the clock, of which the meter must see each.
func (s *Statement) IsWaiting() bool { return s.Timed || s.Repeats != nil && s.Repeats.readsClock }

// IsPlain reports whether the statement only takes time, and tells nothing of a loop.
func (s *Statement) IsPlain() bool {
	return s.Starts == nil && s.Repeats == nil && !s.Timed && s.Begins == nil && s.RoundOf == nil && s.Advances == nil
}

// Pass counts and charges for a plain statement. It does nothing, and reports false, if a limit, an alarm or a busy-wait needs a look.
func (m *Meter) Pass(s *Statement, cost time.Duration) bool {
	if m.statements >= m.nextPulse || m.watch != nil || !m.clock.SpendQuietly(cost) {
		return false
	}
	if m.statements++; cost > 0 { // a library's statements are free, and not the script's own
		m.Last, m.Ran = s, m.Ran+1
	}
	return true
}

// Traits is what the text of one statement tells, less the statements and functions inside it.
type Traits struct {
	Cost    time.Duration
	Conduct Conduct
}

// Add includes the traits of another part of the statement.
func (t *Traits) Add(more Traits) {
	t.Cost += more.Cost
	t.Conduct |= more.Conduct
}

// Conduct says how far a statement can be trusted when a busy-wait calls the function that it is in.
type Conduct uint8

const (
	// Acting is for a statement that may change something that outlives its function's call.
	Acting Conduct = 1 << iota
	// Branching is for one that may do other work for other values.
	Branching
	// Wavering is for one whose value may go to and fro as time goes on, as a remainder does.
	Wavering
)

// Run charges for a statement that has been counted. It reports whether
// the statement begins a round of a busy-wait that should now call [Meter.Skip].
func (m *Meter) Run(s *Statement) bool {
	m.clock.Spend(s.Time())
	if s.RoundOf != nil {
		s.RoundOf.rounds++
	}
	if s.Timed {
		m.beginTimedRound()
	}
	if s.Starts != nil {
		*s.Starts = Wait{WaitShape: s.Starts.WaitShape, readsClock: s.Starts.readsClock}
	}
	return s.Repeats != nil && m.beginRound(s.Repeats)
}
