package js

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

const (
	// maxDepth is the height of the call stack at which a RangeError is thrown, near V8's.
	maxDepth = 11_000
	// depthMargin is how much higher goja's own limit is, which scripts cannot catch.
	depthMargin = 1_000
)

// probes is a script's sites. The probe for site n is the expression probes[n]:
// reading an element of a dynamic array is the cheapest way from goja into Go.
type probes struct {
	readOnly
	engine *Engine
	sites  []rewrite.Site
}

// readOnly is the half of a dynamic array that refuses changes.
type readOnly struct{}

func (readOnly) Set(int, goja.Value) bool { return false }
func (readOnly) SetLen(int) bool          { return false }

func (p *probes) Len() int { return len(p.sites) }

// Get is undefined, except that it is true for a busy-wait that should try to skip ahead.
func (p *probes) Get(n int) goja.Value {
	e, s := p.engine, &p.sites[n]
	if e.meter.Watching() && s.Kind == rewrite.StatementSite {
		e.meter.Observe(&s.Statement)
	}
	if s.Begins != nil {
		e.meter.Begin(s.Begins)
	}
	if s.Advances != nil {
		e.meter.Advance(s.Advances)
	}
	if s.Kind == rewrite.LibrarySite && s.Runs < hotRuns {
		e.heat(s)
	}
	if s.Kind == rewrite.LibrarySite || e.meter.Rehearsing() {
		e.countStatement()
		return goja.Undefined()
	}
	if e.tracer.On() {
		e.traceSite(s)
	}
	if s.Kind != rewrite.StatementSite {
		return goja.Undefined()
	}
	if e.meter.Ran++; s.Shown {
		e.meter.Last = &s.Statement
	}
	if s.Runs < hotRuns {
		e.heat(s)
	}
	e.countStatement()
	if e.meter.Run(&s.Statement) {
		return e.rt.ToValue(true)
	}
	return goja.Undefined()
}

// Ran returns a count that grows whenever a script's own code runs.
func (e *Engine) Ran() int { return e.meter.Ran }

func (e *Engine) countStatement() {
	e.meter.Count()
	e.checkDepth(e.vm.Depth())
}

func (e *Engine) checkDepth(depth int) {
	if depth > maxDepth {
		panic(e.NewError("RangeError", stackOverflow))
	}
	e.hostStack.Reach(depth)
}

// A frame is a call that the trace has been told of.
type frame struct {
	scope     *rewrite.Scope
	depth     int
	name      string
	inLibrary bool
}

// traceSite brings the trace up to date. The call stack is read from goja's
// rather than counted, which keeps it right when an exception skips the returns.
func (e *Engine) traceSite(s *rewrite.Site) {
	e.announce()
	if s.Shown && s.Kind == rewrite.StatementSite {
		e.follower.visit(s)
	}
	if !e.tracer.Statements() || !s.Shown {
		return
	}
	depth := e.vm.Depth()
	e.unwind(depth + 1)
	var top frame
	if len(e.frames) > 0 {
		top = e.frames[len(e.frames)-1]
	}
	inLibrary := trace.InLibrary(s.Position().File)
	if inLibrary && top.inLibrary && top.depth < depth { // its first call stands for all that follow
		return
	}
	current := top.depth == depth && top.scope == s.Scope
	if s.Kind == rewrite.LeaveSite && current {
		e.tellLook(e.look(s, false))
	}
	if s.Kind == rewrite.LeaveSite || s.Kind == rewrite.EnterSite || !current {
		e.unwind(depth)
		current = false
	}
	if !current && s.Kind != rewrite.LeaveSite && !s.Scope.TopLevel {
		name := s.Scope.Name
		for f := range e.vm.Frames {
			name = cmp.Or(f.Function, name)
			break
		}
		e.frames = append(e.frames, frame{s.Scope, depth, name, inLibrary})
		call := trace.Event{Kind: trace.Call, Name: name, Pos: s.Position()}
		if e.follower.executor {
			call.Via, e.follower.executor = trace.ViaExecutor, false
		}
		e.tracer.Emit(call)
		e.tellLook(e.look(s, true))
	}
	if s.Kind == rewrite.StatementSite && !inLibrary {
		e.tracer.Emit(trace.Event{Kind: trace.Statement, Pos: s.Position(), Detail: e.look(s, false)})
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

// lastPosition is Here, or else the statement that ran last.
func (e *Engine) lastPosition() trace.Position {
	if pos := e.Here(); pos.Line != 0 {
		return pos
	}
	return e.lastStatement()
}

func (e *Engine) lastStatement() (pos trace.Position) {
	if s := e.meter.Last; s != nil {
		pos = syntax.Position(s.File, s.Offset)
	}
	return pos
}
