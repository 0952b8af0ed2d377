package js

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/sched"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

const (
	// maxDepth is the height of the call stack at which a RangeError is thrown, near V8's.
	maxDepth = 11_000
	// depthMargin is how much higher goja's own limit is, which scripts cannot catch.
	depthMargin = 1_000
)

// A site is a place where the rewriter put a probe.
type site struct {
	kind   siteKind
	shown  bool // it is in one of the user's files
	offset int
	file   *file.File
	scope  *scope
	// spin is set on the first statement of a loop that may be a busy-wait.
	spin *spin
	// pos is worked out when it is first needed.
	pos trace.Position
}

type siteKind uint8

const (
	statementSite siteKind = iota
	// A statement of a library counts towards the limits, and that is all.
	librarySite
	// The others cost nothing, and are there only when statements are traced.
	enterSite
	resumeSite
	leaveSite
)

func (s *site) position() trace.Position {
	if s.pos.Line == 0 {
		s.pos = position(s.file, s.offset)
	}
	return s.pos
}

// probes is a script's sites. The probe for site n is the expression probes[n]:
// reading an element of a dynamic array is the cheapest way from goja into Go.
type probes struct {
	engine *Engine
	sites  []site
}

func (p *probes) Len() int                 { return len(p.sites) }
func (p *probes) Set(int, goja.Value) bool { return false }
func (p *probes) SetLen(int) bool          { return false }

func (p *probes) Get(n int) goja.Value {
	e, s := p.engine, &p.sites[n]
	if s.kind == librarySite {
		e.count()
		e.checkDepth(e.vm.Depth())
		return goja.Undefined()
	}
	if e.tracer.On() {
		e.traceSite(s)
	}
	if s.kind == statementSite {
		if s.shown {
			e.last = s
		}
		e.count()
		e.checkDepth(e.vm.Depth())
		e.clock.Spend(sched.CostStatement)
		if s.spin != nil {
			e.looped(s.spin)
		}
	}
	return goja.Undefined()
}

// count adds one to the work that the statement limit bounds.
func (e *Engine) count() {
	if e.statements++; e.statements > e.limits.Statements {
		e.stopEndlessLoop()
	}
}

func (e *Engine) stopEndlessLoop() {
	e.StopAtLimit(fmt.Sprintf("an endless loop: one task did the work of %d statements", e.limits.Statements), limit.StatementsFlag)
}

func (e *Engine) checkDepth(depth int) {
	if depth > maxDepth {
		panic(e.NewError("RangeError", stackOverflow))
	}
}

// A meter counts the work done since the event loop last had control.
type meter struct {
	last       *site // the latest statement
	statements int
	jobs       int  // microtasks
	reads      int  // of the clock, ever
	turn       int  // counts the returns to the event loop
	chain      spin // of microtasks
}

// ResetBudget tells the limits that the event loop has control again. Checkpoint calls it.
func (e *Engine) ResetBudget() {
	e.statements, e.jobs = 0, 0
	e.turn++
	e.reportProgress()
}

// Work counts slow native work as so many statements towards the limit, at no
// virtual cost, so that an endless loop around it is still stopped in good time.
func (e *Engine) Work(statements int) { e.statements += statements }

// lastPosition is Here, or else the statement that ran last.
func (e *Engine) lastPosition() trace.Position {
	if pos := e.Here(); pos.Line != 0 || e.last == nil {
		return pos
	}
	return e.last.position()
}

// ReadClock returns the time for a script that asks for it. Date,
// performance.now and the like must use it, or a busy-wait on them is not noticed.
func (e *Engine) ReadClock() time.Duration {
	e.reads++
	e.clock.Spend(sched.CostClockRead)
	return e.clock.Now()
}

// A spin watches a loop, or a chain of microtasks, that may be waiting for the clock.
type spin struct {
	turn, reads int
	rounds      int // in a row, each of which read the clock
	since       time.Duration
}

// How many rounds pass before the clock speeds up, and what one sped-up round counts as.
const (
	loopPatience  = 200
	chainPatience = 20_000
	spinWork      = 40
)

func (e *Engine) looped(s *spin) {
	if s.reads == e.reads {
		s.rounds = 0
	} else {
		e.spun(s, loopPatience)
	}
}

// spun notes a round that read the clock. After enough of them, each round skips
// ahead by a small share of the time spent so far, so the wait ends in a few
// thousand rounds and overshoots by very little.
func (e *Engine) spun(s *spin, patience int) {
	now := e.clock.Now()
	if s.rounds == 0 || s.turn != e.turn {
		*s = spin{turn: e.turn, since: now}
	}
	s.reads = e.reads
	if s.rounds++; s.rounds < patience {
		return
	}
	if s.rounds == patience && e.tracer.On() {
		e.tracer.Emit(trace.Event{Kind: trace.Note, Name: "busy-wait", Pos: e.lastPosition(),
			Text: "This code is waiting for the clock, so the clock skips ahead."})
	}
	waited := now - s.since
	step := max(min(waited/200, 50*time.Microsecond), min(waited/20_000, time.Millisecond))
	e.Work(spinWork)
	e.clock.AdvanceTo(now + step)
}

// A frame is a call that the trace has been told of.
type frame struct {
	scope *scope
	depth int
	name  string
}

// traceSite brings the trace up to date. The call stack is read from goja's
// rather than counted, which keeps it right when an exception skips the returns.
func (e *Engine) traceSite(s *site) {
	e.announce()
	if !e.tracer.Statements() || !s.shown {
		return
	}
	depth := e.vm.Depth()
	e.unwind(depth + 1)
	var top frame
	if len(e.frames) > 0 {
		top = e.frames[len(e.frames)-1]
	}
	current := top.depth == depth && top.scope == s.scope
	if s.kind == leaveSite || s.kind == enterSite || !current {
		e.unwind(depth)
		current = false
	}
	if !current && s.kind != leaveSite && !s.scope.topLevel {
		name := s.scope.name
		for f := range e.vm.Frames {
			name = cmp.Or(f.Function, name)
			break
		}
		e.frames = append(e.frames, frame{s.scope, depth, name})
		e.tracer.Emit(trace.Event{Kind: trace.Call, Name: name, Pos: s.position()})
	}
	if s.kind == statementSite {
		e.tracer.Emit(trace.Event{Kind: trace.Statement, Pos: s.position()})
	}
}

// unwind traces the return of each call at the given depth or deeper.
func (e *Engine) unwind(depth int) {
	for n := len(e.frames) - 1; n >= 0 && e.frames[n].depth >= depth; n-- {
		e.announce()
		e.tracer.Emit(trace.Event{Kind: trace.Return, Name: e.frames[n].name})
		e.frames = e.frames[:n]
	}
}

// Sync brings the trace up to date with what scripts did since the last
// statement. Native code calls it before it emits an event whose place among
// the microtasks being queued matters.
func (e *Engine) Sync() { e.announce() }
