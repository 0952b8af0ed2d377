package js

import (
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A meter counts the work done since the event loop last had control.
type meter struct {
	last       *site // the latest statement
	statements int
	nextPulse  int // the count of statements at which pulse is due
	jobs       int // microtasks
	overtime

	reads, fineReads int // of the clock, ever. Date's are not fine.
	watch            *watch
	slowing          watchdog.Slowing
}

// count adds one to the work that the statement limit bounds.
func (e *Engine) count() {
	if e.statements++; e.statements > e.nextPulse {
		e.pulse()
	}
}

// pulse applies the limits on work, and tells the watchdog that the counts are keeping up.
func (e *Engine) pulse() {
	most := e.limits.Statements
	switch {
	case e.statements > most && !e.grantOvertime(e.statements, most, e.timedRound):
		e.StopAtLimit(words.Say("engine.endless-loop").Int("most", most), limit.StatementsFlag)
	case e.timedRound == 0 && e.slowing.Passes(e.statements, most):
		e.StopAtLimit(words.Say("engine.slowing-tasks").Int("most", most), limit.StatementsFlag)
	}
	watchdog.Beat()
	e.nextPulse = min(e.statements+watchdog.BeatWork, most)
}

// ResetBudget tells the limits that the event loop has control again. Checkpoint calls it.
func (e *Engine) ResetBudget() {
	work := e.statements
	e.resetMeter()
	e.reportProgress(work)
}

func (e *Engine) resetMeter() {
	e.statements, e.jobs, e.watch = 0, 0, nil
	e.nextPulse, e.overtime = min(watchdog.BeatWork, e.limits.Statements), overtime{jobReads: e.reads}
}

// Work counts slow native work as so many statements towards the limit, at no
// virtual cost, so that an endless loop around it is still stopped in good time.
func (e *Engine) Work(statements int) { e.statements += statements }

// spend lets the time of some of a script's work pass.
func (e *Engine) spend(cost time.Duration) {
	if !e.rehearsing() {
		e.clock.Spend(cost)
	}
}

// lastPosition is Here, or else the statement that ran last.
func (e *Engine) lastPosition() trace.Position {
	if pos := e.Here(); pos.Line != 0 || e.last == nil {
		return pos
	}
	return e.last.position()
}
