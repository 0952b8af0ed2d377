package js

import (
	"cmp"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/loop/clock"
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
	traits
	// A loop that may be a busy-wait has its wait in starts on its own site, and in repeats on its round's first.
	starts, repeats *wait
	// timed marks the first site in a round of a loop that the clock ends.
	timed bool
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
	readOnly
	engine *Engine
	sites  []site
}

// readOnly is the half of a dynamic array that refuses changes.
type readOnly struct{}

func (readOnly) Set(int, goja.Value) bool { return false }
func (readOnly) SetLen(int) bool          { return false }

func (p *probes) Len() int { return len(p.sites) }

// Get is undefined, except that it is true for a busy-wait that should try to skip ahead.
func (p *probes) Get(n int) goja.Value {
	e, s := p.engine, &p.sites[n]
	if e.watch != nil {
		e.observe(s)
	}
	if s.kind == librarySite || e.rehearsing() {
		e.count()
		e.checkDepth(e.vm.Depth())
		return goja.Undefined()
	}
	if e.tracer.On() {
		e.traceSite(s)
	}
	if s.kind != statementSite {
		return goja.Undefined()
	}
	if s.shown {
		e.last = s
	}
	e.runStatement(s)
	if s.starts != nil {
		*s.starts = wait{waitShape: s.starts.waitShape}
	}
	if s.repeats != nil && e.beginRound(s.repeats) {
		return e.rt.ToValue(true)
	}
	return goja.Undefined()
}

func (e *Engine) runStatement(s *site) {
	e.count()
	e.checkDepth(e.vm.Depth())
	e.clock.Spend(clock.CostStatement + s.cost)
	if s.timed {
		e.beginTimedRound()
	}
}

func (e *Engine) checkDepth(depth int) {
	if depth > maxDepth {
		panic(e.NewError("RangeError", stackOverflow))
	}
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
