// Package meter turns what scripts do into virtual time, and holds them to the limits.
// It skips the rounds of a busy-wait, in wait.go, where no script could tell.
package meter

import (
	"cmp"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Config is what a meter needs of its engine.
type Config struct {
	Clock  *clock.Clock
	Limits limit.Limits
	// Seed seeds Math.random, which a skipped wait has to move on.
	Seed uint64
	// EveryRound turns off the skipping of busy-waits, for tests to compare with.
	EveryRound bool
	Engine     Engine
}

// An Engine runs the scripts that are metered.
type Engine interface {
	// StopAtLimit does not return.
	StopAtLimit(cause words.Message, flag string)
	// Depth is the height of the call stack.
	Depth() int
	// Loops yields the loops that are running, and nil for code whose loops are not known.
	Loops(yield func(*Loop) bool)
	// Rehearse calls one of a busy-wait's closures. It reports false if that threw.
	Rehearse(closure goja.Value) (goja.Value, bool)
	// Advance calls the closure that moves a busy-wait's counters on.
	Advance(closure goja.Value, rounds int)
	// Position is that of the latest statement.
	Position() trace.Position
	// NoteSkipping tells the trace that the clock is about to jump.
	NoteSkipping()
}

// A Meter counts the work done since the event loop last had control.
type Meter struct {
	// Last is the latest statement in a user's file, and Ran counts scripts' own, less those in compiled code.
	Last *Statement
	Ran  int

	clock      *clock.Clock
	limits     limit.Limits
	engine     Engine
	everyRound bool

	statements int
	nextPulse  int // the count of statements at which pulse is due
	jobs       int // microtasks
	earlier    int // the statements of the tasks before this
	overtime
	progress

	reads, fineReads int // of the clock, ever. Date's are not fine.
	random           random
	watch            *watch
	slowing          watchdog.Slowing
	growths          []*watchdog.Growth
}

// New returns a meter that has counted nothing.
func New(config Config) *Meter {
	m := &Meter{clock: config.Clock, limits: config.Limits, engine: config.Engine, everyRound: config.EveryRound}
	m.random.source.Seed(config.Seed, 0x6672616d65)
	return m
}

// Statements returns the work that counts towards the statement limit.
func (m *Meter) Statements() int { return m.statements }

// Jobs returns the number of microtasks that count towards their limit.
func (m *Meter) Jobs() int { return m.jobs }

// Random is Math.random.
func (m *Meter) Random() float64 { return m.random.draw() }

// Count adds one to the work that the statement limit bounds, and applies the limit.
func (m *Meter) Count() {
	if m.statements++; m.statements > m.nextPulse {
		m.pulse()
	}
}

// Pulse is Count for work that has been added already.
func (m *Meter) Pulse() {
	if m.statements > m.nextPulse {
		m.pulse()
	}
}

// pulse applies the limits on work, and tells the watchdog that the counts are keeping up.
func (m *Meter) pulse() {
	most := m.limits.Statements
	if m.engine.Depth() < recursionDepth {
		m.shallow = m.statements
	}
	if m.statements > most {
		if cause := m.runaway(); !cause.IsZero() {
			if m.stopped = cmp.Or(m.stopped, m.statements); !m.grantOvertime(m.statements-m.stopped+most, most, m.statements-m.timedRound) {
				m.engine.StopAtLimit(cause, limit.StatementsFlag)
			}
		}
	}
	if m.timedRound == 0 && m.slowing.Passes(m.statements, most) {
		m.engine.StopAtLimit(words.Say("engine.slowing-tasks").Int("most", most), limit.StatementsFlag)
	}
	m.beat()
	if m.nextPulse = m.statements + watchdog.BeatWork; m.statements <= most {
		m.nextPulse = min(m.nextPulse, most)
	} else if m.IsStrict() {
		m.nextPulse = m.statements
	}
}

func (m *Meter) beat() {
	watchdog.Beat()
	if report := watchdog.DueReport(); report != nil {
		report(watchdog.Progress{Virtual: m.clock.Now(), Pos: m.engine.Position()})
	}
}

// Work counts slow native work as so many statements, at no virtual cost. The next Count applies the limit.
func (m *Meter) Work(statements int) { m.statements += statements }

// Spend lets the time of some of a script's work pass.
func (m *Meter) Spend(cost time.Duration) {
	if !m.Rehearsing() {
		m.clock.Spend(cost)
	}
}

// microtaskWork is about how many statements run in the real time of one microtask.
const microtaskWork = 5

// CountMicrotask charges for one microtask.
func (m *Meter) CountMicrotask() { m.countJob("engine.endless-microtasks") }

// CountTick charges for a process.nextTick callback, which can starve the loop as a microtask can.
func (m *Meter) CountTick() { m.countJob("engine.endless-ticks") }

// countJob takes the ID of the message for a chain that never ends.
func (m *Meter) countJob(endless string) {
	if m.jobs++; m.jobs > m.limits.Microtasks && !m.grantOvertime(m.jobs, m.limits.Microtasks, m.jobs-m.timedJob) {
		m.engine.StopAtLimit(words.Say(endless).Int("most", m.limits.Microtasks), limit.MicrotasksFlag)
	}
	if m.jobBegan = m.statements; m.jobs <= chainLength {
		m.unchained = m.statements
	}
	m.Work(microtaskWork)
	m.clock.Spend(clock.CostMicrotask)
	if m.jobReads != m.reads {
		m.beginTimedJob()
	}
}

// WatchGrowth stops the run if measure keeps growing, task after task, for longer than the watchdog allows.
func (m *Meter) WatchGrowth(measure watchdog.Measure) {
	m.growths = append(m.growths, watchdog.NewGrowth(measure))
}

// turnWork is about how many statements run in the real time that a return to the event loop takes.
const turnWork = 20

// EndTask starts the counts again, and tells the watchdog how much work the task did.
func (m *Meter) EndTask() {
	work := m.statements
	m.reset()
	m.beat()
	m.slowing.Add(work, m.limits.Statements)
	for _, growth := range m.growths {
		if cause := growth.Look(work + turnWork); !cause.IsZero() {
			m.engine.StopAtLimit(cause, watchdog.BusyFlag)
		}
	}
}

// Forget starts the counts again after a stop.
func (m *Meter) Forget() {
	m.reset()
	m.slowing = watchdog.Slowing{}
}

func (m *Meter) reset() {
	m.earlier, m.progress = m.earlier+m.statements, progress{}
	m.statements, m.jobs, m.watch = 0, 0, nil
	m.nextPulse, m.overtime = min(watchdog.BeatWork, m.limits.Statements), overtime{jobReads: m.reads}
}
