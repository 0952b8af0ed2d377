package meter

import (
	"math"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// The rounds of a busy-wait are skipped, and the program cannot tell. Once they are all alike,
// the loop's decisions are rehearsed at a later time. If it would still be waiting then, the
// clock, its counters and Math.random move on by a whole number of rounds. The last rounds
// run as usual, so the loop ends at the same nanosecond as if all had run.

const (
	// patience is the work, in statements, of the like rounds that come before a skip.
	patience = 400
	// stride is the furthest that one skip goes, so that a rehearsal sees every value of Date.now.
	stride = time.Millisecond
	// longestSlice is the longest that a loop which keeps a total is taken to be doing a slice of real work.
	longestSlice = 100 * time.Millisecond
	// What a rehearsal and a reading of the clock count as towards the limit.
	rehearsalWork, readWork = 40, 4
)

// A WaitShape is what a loop's text tells of it.
type WaitShape struct {
	Counters int
	Writes   bool // to any variable
	Totals   bool // a variable other than a counter builds up from round to round
	Wavers   bool // a decision may go to and fro as time goes on
}

// A Wait watches the rounds of a loop that may be a busy-wait.
type Wait struct {
	WaitShape
	mark, round usage // at the start of this round, and of the last round alone
	alike       int   // rounds in a row
	refusals    int
	readsClock  bool // in any round so far
}

// usage is what scripts have taken of the things that a skip must move on.
type usage struct {
	work              time.Duration
	statements, reads int
	draws             uint64
}

// A watch gathers what the functions that a loop calls do, in one round or in one rehearsal.
type watch struct {
	wait  *Wait
	depth int // of the loop
	calledCode
	// In a rehearsal no time passes, nothing is traced, and the clock reads at.
	rehearsing bool
	at         time.Duration
}

type calledCode struct {
	conduct    Conduct
	statements int
	path       int // a checksum of those statements
}

// ReadClock returns the time for a script that sees fractions of a millisecond.
func (m *Meter) ReadClock() time.Duration {
	m.fineReads++
	return m.ReadDate()
}

// ReadDate returns the time for a script that sees whole milliseconds.
func (m *Meter) ReadDate() time.Duration {
	m.reads++
	if m.Rehearsing() {
		return m.watch.at
	}
	m.Work(readWork)
	m.clock.Spend(clock.CostClockRead)
	return m.clock.Read()
}

// Rehearsing reports whether the running code is only being tried, so that it must cost nothing and leave no trace.
func (m *Meter) Rehearsing() bool { return m.watch != nil && m.watch.rehearsing }

// Watching reports whether statements must be given to [Meter.Observe].
func (m *Meter) Watching() bool { return m.watch != nil }

// Observe tells the watch of a statement that is about to run.
func (m *Meter) Observe(s *Statement) {
	w := m.watch
	if m.engine.Depth() <= w.depth {
		return
	}
	w.conduct, w.statements, w.path = w.conduct|s.Conduct, w.statements+1, w.path*31+s.Offset
	if w.rehearsing && s.Conduct&Acting != 0 {
		panic(goja.Undefined()) // which ends the rehearsal: a try statement is acting, so no script catches it
	}
}

// beginRound reports whether it is time to try a skip.
func (m *Meter) beginRound(w *Wait) bool {
	now := usage{m.clock.Worked(), m.statements, m.reads, m.random.draws}
	round := usage{now.work - w.mark.work, now.statements - w.mark.statements, now.reads - w.mark.reads, now.draws - w.mark.draws}
	// The count of statements is no guide, since those that run compiled count for less.
	if w.alike++; round.work != w.round.work || round.reads != w.round.reads || round.draws != w.round.draws || round.reads == 0 {
		w.alike = 0
	}
	w.readsClock = w.readsClock || round.reads > 0 && w.mark != usage{}
	w.mark, w.round = now, round
	watched := m.watch != nil && m.watch.wait == w
	switch {
	case w.alike < 3<<w.refusals || w.alike*round.statements < patience<<w.refusals || m.everyRound || m.Rehearsing():
		if watched {
			m.watch = nil
		}
		return false
	case !watched:
		m.watch = &watch{wait: w, depth: m.engine.Depth()}
	}
	return watched
}

// A rehearsal has the closures that the rewriter made of a loop.
type rehearsal struct {
	*Meter
	*Wait
	// decide runs a round's decisions, and is true if they all say to wait. advance moves the
	// counters on by a number of rounds. values lists the counters, and then the unknown callees.
	decide, advance, values goja.Value
}

// An outcome is how a rehearsal went.
type outcome struct {
	calledCode
	waits            bool
	reads, fineReads int
	draws            uint64
}

// Skip takes the closures of the loop for which [Meter.Run] has just reported true.
func (m *Meter) Skip(decide, advance, values goja.Value) {
	w, called := m.watch.wait, m.watch.calledCode
	m.watch, w.alike = nil, 0
	if !(rehearsal{m, w, decide, advance, values}).skip(called) {
		w.refusals = min(w.refusals+1, 30)
	}
}

// skip skips all the rounds that it safely can, and reports whether there were any. called is from the last round.
func (r rehearsal) skip(called calledCode) (skipped bool) {
	if called.conduct&Acting != 0 || !r.valuesAreFit() {
		return false
	}
	defer r.rehearse(0) // a rehearsal leaves its values in the loop's variables
	first := r.rehearse(-1)
	if !r.isPredictable(first, called) || r.rehearse(0) != first {
		return false
	}
	// Two more rounds are looked at than are skipped, since the next must run whole.
	const spare = 2
	each := r.clock.After(r.round.work) - r.clock.Now() + 1
	rounds := int(stride/each) - spare
	if !r.Wavers && first.conduct == 0 {
		rounds = max(rounds, 1)
	}
	if r.Totals && r.rehearse(int(longestSlice/each)) != first {
		return false
	}
	for rounds > 0 {
		if r.rehearse(rounds+spare) != first {
			rounds /= 2
			continue
		}
		if !skipped {
			r.engine.NoteSkipping()
		}
		skipped = true
		r.moveCounters(rounds)
		r.random.skip(uint64(rounds) * r.round.draws)
		r.clock.Spend(time.Duration(rounds) * r.round.work)
	}
	return skipped
}

func (r rehearsal) valuesAreFit() bool {
	r.watch = &watch{rehearsing: true, at: r.clock.Now()}
	list, ok := r.engine.Rehearse(r.values)
	if r.watch = nil; !ok {
		return false
	}
	for i := range inside.Size(list.(*goja.Object)) {
		value := list.(*goja.Object).Get(strconv.Itoa(i))
		if i < r.Counters {
			if n := inside.Number(value); !goja.IsNumber(value) || n != math.Trunc(n) || math.Abs(n) > 1<<50 {
				return false
			}
		} else if callee, ok := value.(*goja.Object); !ok || !inside.Definition(callee).IsUsers() {
			return false
		}
	}
	return true
}

// isPredictable reports whether two rehearsals that agree vouch for all the rounds between them.
func (r rehearsal) isPredictable(o outcome, called calledCode) bool {
	carries := r.Counters > 0 || r.Totals
	switch {
	case !o.waits || o.reads != 1 || o.draws > 0:
		return false
	case (r.Wavers || o.conduct&Wavering != 0) && o.fineReads > 0, o.conduct&Wavering != 0 && carries:
		return false
	case r.Totals && (r.round.reads > 1 || r.Wavers || o.conduct != 0):
		return false
	case called.statements == o.statements:
		return true
	}
	// The throw-away work calls functions too, which no rehearsal runs.
	return r.round.reads == 1 && (called.conduct&Branching == 0 || !r.Writes && r.round.draws == 0)
}

// rehearse runs the loop's decisions as they would be some rounds from now.
func (r rehearsal) rehearse(rounds int) outcome {
	r.Work(rehearsalWork)
	r.Count()
	w := &watch{rehearsing: true, at: r.clock.After(time.Duration(rounds) * r.round.work)}
	reads, fineReads, random := r.reads, r.fineReads, r.random
	r.moveCounters(rounds)
	r.watch = w
	verdict, _ := r.engine.Rehearse(r.decide)
	r.watch = nil
	r.moveCounters(-rounds)
	o := outcome{w.calledCode, verdict.ToBoolean(), r.reads - reads, r.fineReads - fineReads, r.random.draws - random.draws}
	r.reads, r.fineReads, r.random = reads, fineReads, random
	return o
}

// moveCounters leaves those beside a total, which nothing can move on, in step with that.
func (r rehearsal) moveCounters(rounds int) {
	if r.Counters > 0 && !r.Totals {
		r.engine.Advance(r.advance, rounds)
	}
}
