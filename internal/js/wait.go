package js

import (
	"math"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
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

// A waitShape is what a loop's text tells of it.
type waitShape struct {
	counters int
	writes   bool // to any variable
	totals   bool // a variable other than a counter builds up from round to round
	wavers   bool // a decision may go to and fro as time goes on
}

// A wait watches the rounds of a loop that may be a busy-wait.
type wait struct {
	waitShape
	mark, round usage // at the start of this round, and of the last round alone
	alike       int   // rounds in a row
	refusals    int
}

// usage is what scripts have taken of the things that a skip must move on.
type usage struct {
	work              time.Duration
	statements, reads int
	draws             uint64
}

// A watch gathers what the functions that a loop calls do, in one round or in one rehearsal.
type watch struct {
	wait  *wait
	depth int // of the loop
	calledCode
	// In a rehearsal no time passes, nothing is traced, and the clock reads at.
	rehearsing bool
	at         time.Duration
}

type calledCode struct {
	conduct    conduct
	statements int
	path       int // a checksum of those statements
}

// ReadClock returns the time for a script that asks for it. performance.now
// and the like must use it, or a busy-wait on them is not noticed.
func (e *Engine) ReadClock() time.Duration {
	e.fineReads++
	return e.readClock()
}

func (e *Engine) readClock() time.Duration {
	e.reads++
	if e.rehearsing() {
		return e.watch.at
	}
	e.Work(readWork)
	e.clock.Spend(clock.CostClockRead)
	return e.clock.Now()
}

func (e *Engine) rehearsing() bool { return e.watch != nil && e.watch.rehearsing }

// observe tells the watch of a site that is about to run.
func (e *Engine) observe(s *site) {
	w := e.watch
	if s.kind != statementSite || e.vm.Depth() <= w.depth {
		return
	}
	w.conduct, w.statements, w.path = w.conduct|s.conduct, w.statements+1, w.path*31+s.offset
	if w.rehearsing && s.conduct&acting != 0 {
		panic(goja.Undefined()) // which ends the rehearsal: a try statement is acting, so no script catches it
	}
}

// beginRound reports whether it is time to try a skip.
func (e *Engine) beginRound(w *wait) bool {
	now := usage{e.clock.Worked(), e.statements, e.reads, e.random.draws}
	round := usage{now.work - w.mark.work, now.statements - w.mark.statements, now.reads - w.mark.reads, now.draws - w.mark.draws}
	if w.alike++; round != w.round || round.reads == 0 {
		w.alike = 0
	}
	w.mark, w.round = now, round
	watched := e.watch != nil && e.watch.wait == w
	switch {
	case w.alike < 3<<w.refusals || w.alike*round.statements < patience<<w.refusals || e.everyRound || e.rehearsing():
		if watched {
			e.watch = nil
		}
		return false
	case !watched:
		e.watch = &watch{wait: w, depth: e.vm.Depth()}
	}
	return watched
}

// A rehearsal has the closures that the rewriter made of a loop.
type rehearsal struct {
	*Engine
	*wait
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

// skipper returns the function that a loop calls when beginRound has said so.
func (e *Engine) skipper() *goja.Object {
	return e.cached("skipper", func() *goja.Object {
		return e.Function("", 0, func(call goja.FunctionCall) goja.Value {
			w, called := e.watch.wait, e.watch.calledCode
			e.watch, w.alike = nil, 0
			if !(rehearsal{e, w, call.Argument(0), call.Argument(1), call.Argument(2)}).skip(called) {
				w.refusals = min(w.refusals+1, 30)
			}
			return goja.Undefined()
		})
	})
}

// skip skips all the rounds that it safely can, and reports whether there were any. called is from the last round.
func (r rehearsal) skip(called calledCode) (skipped bool) {
	if called.conduct&acting != 0 || !r.valuesAreFit() {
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
	if !r.wavers && first.conduct == 0 {
		rounds = max(rounds, 1)
	}
	if r.totals && r.rehearse(int(longestSlice/each)) != first {
		return false
	}
	for rounds > 0 {
		if r.rehearse(rounds+spare) != first {
			rounds /= 2
			continue
		}
		if !skipped {
			r.noteSkipping()
		}
		skipped = true
		r.count(rounds)
		r.random.skip(uint64(rounds) * r.round.draws)
		r.clock.Spend(time.Duration(rounds) * r.round.work)
	}
	return skipped
}

func (r rehearsal) valuesAreFit() bool {
	r.watch = &watch{rehearsing: true, at: r.clock.Now()}
	list, err := r.Call(r.values, nil)
	if r.watch = nil; err != nil {
		return false
	}
	for i := range inside.Size(list.(*goja.Object)) {
		value := list.(*goja.Object).Get(strconv.Itoa(i))
		if i < r.counters {
			if n := inside.Number(value); !goja.IsNumber(value) || n != math.Trunc(n) || math.Abs(n) > 1<<50 {
				return false
			}
		} else if callee, ok := value.(*goja.Object); !ok || !hasProbes(callee) {
			return false
		}
	}
	return true
}

func hasProbes(fn *goja.Object) bool {
	f := inside.Definition(fn)
	return isUsers(f)
}

// isPredictable reports whether two rehearsals that agree vouch for all the rounds between them.
func (r rehearsal) isPredictable(o outcome, called calledCode) bool {
	carries := r.counters > 0 || r.totals
	switch {
	case !o.waits || o.reads != 1 || o.draws > 0:
		return false
	case (r.wavers || o.conduct&wavering != 0) && o.fineReads > 0, o.conduct&wavering != 0 && carries:
		return false
	case r.totals && (r.round.reads > 1 || r.wavers || o.conduct != 0):
		return false
	case called.statements == o.statements:
		return true
	}
	// The throw-away work calls functions too, which no rehearsal runs.
	return r.round.reads == 1 && (called.conduct&branching == 0 || !r.writes && r.round.draws == 0)
}

// rehearse runs the loop's decisions as they would be some rounds from now.
func (r rehearsal) rehearse(rounds int) outcome {
	r.Work(rehearsalWork)
	r.Engine.count()
	w := &watch{rehearsing: true, at: r.clock.After(time.Duration(rounds) * r.round.work)}
	reads, fineReads, random := r.reads, r.fineReads, r.random
	r.count(rounds)
	r.watch = w
	verdict, _ := r.Call(r.decide, nil)
	r.watch = nil
	r.count(-rounds)
	o := outcome{w.calledCode, verdict.ToBoolean(), r.reads - reads, r.fineReads - fineReads, r.random.draws - random.draws}
	r.reads, r.fineReads, r.random = reads, fineReads, random
	return o
}

// count moves the counters on. Beside a total, which nothing can move on, they stay in step with that.
func (r rehearsal) count(rounds int) {
	if r.counters > 0 && !r.totals {
		r.Invoke(r.advance, nil, r.rt.ToValue(rounds))
	}
}

func (e *Engine) noteSkipping() {
	if e.tracer.On() {
		e.tracer.Note("busy-wait", e.lastPosition(), words.Say("engine.busy-wait"))
	}
}
