package sched

import (
	"fmt"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// A Chooser answers wherever a real engine may go more than one way. A nil
// Chooser always takes the usual way, and so a host asks only if Open says so.
type Chooser struct {
	schedule Schedule
	asked    int
	report   func(trace.Decision)
	err      error
}

// NewChooser returns a chooser that follows a schedule and reports each decision.
func NewChooser(schedule Schedule, report func(trace.Decision)) *Chooser {
	return &Chooser{schedule: schedule, report: report}
}

// Open reports whether any way but the usual one may be taken.
func (c *Chooser) Open() bool { return c != nil }

// Slack returns how late anything may be. A host offers no way that makes something later.
func (c *Chooser) Slack() time.Duration { return c.schedule.Slack }

// Choose returns the index of the way to go. The first option is the usual
// one; each says in plain words what happens: "the frame came before the timer".
func (c *Chooser) Choose(options ...string) int {
	return c.Decide(trace.Decision{Options: options})
}

// Decide is Choose for a host that knows some of the options to be moot.
func (c *Chooser) Decide(decision trace.Decision) int {
	options := decision.Options
	if c == nil || len(options) < 2 {
		return 0
	}
	taken := 0
	if turns := c.schedule.Turns; len(turns) > 0 && turns[0].At == c.asked {
		taken, c.schedule.Turns = turns[0].Option, turns[1:]
	}
	if taken >= len(options) {
		c.err = fmt.Errorf("the schedule does not fit this program: its choice %d has only %d ways", c.asked+1, len(options))
		taken = 0
	}
	c.asked++
	decision.Taken = taken
	c.report(decision)
	return taken
}

// Err reports a schedule that asked for a way that the program did not offer.
func (c *Chooser) Err() error {
	if c == nil {
		return nil
	}
	return c.err
}
