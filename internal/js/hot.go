package js

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/base/hoststack"
	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/numeric"
	"github.com/frameloop/frameloop/internal/js/prices"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// A statement that has run hotRuns times is quickened, and may be compiled.
	hotRuns = 100
	// warmWork is how many statements of each task goja runs first, so that the trace of a short one is whole.
	warmWork = 2000
	// compiledPerStatement is how much compiled work takes the real time of one statement in goja.
	compiledPerStatement = 30
)

// hot is the engine's side of package numeric.
type hot struct {
	machine func() *numeric.Machine // nil if nothing is to be compiled
	// natives has the built-ins that compiled code knows, as they are made.
	natives map[*goja.Object]string
	callers map[*goja.Object]bool // see [Engine.OnlyCalls]
	// spare is compiled work that is yet to make up a statement.
	spare int
	// noted is set once the trace has been told that a task's statements are being left out.
	noted bool
	// The latest spell of a loop that does nothing.
	idleFrom, idleTo time.Duration
}

// compileHotCode lets statements that run often be compiled.
func (e *Engine) compileHotCode(arrays *goja.Object) {
	e.hot.natives = map[*goja.Object]string{}
	note := func(name string, method *goja.Object) { e.hot.natives[method] = name }
	isMethod := func(name string) bool { return name != strings.ToUpper(name) }
	e.lazy.Amend("Math", func(math *goja.Object) { e.lazy.AmendMembers(math, isMethod, note) })
	e.hot.callers = map[*goja.Object]bool{}
	isKnown := func(name string) bool { return name == "push" || slices.Contains(builtinCallers, name) }
	for _, prototype := range []*goja.Object{arrays, e.promises.Constructor().Get("prototype").(*goja.Object)} {
		e.lazy.AmendMembers(prototype, isKnown, func(name string, method *goja.Object) {
			if name == "push" {
				note(name, method)
			} else {
				e.OnlyCalls(method)
			}
		})
	}
	e.hot.machine = sync.OnceValue(func() *numeric.Machine {
		terms := numeric.Untraced
		if e.tracer.Statements() {
			terms = numeric.Traced
		}
		if vm := e.bytecode(); vm != nil {
			vm.Callers = e.hot.callers
			return numeric.New(e.rt, vm, compiledHost{e}, e.meter, terms)
		}
		return nil
	})
}

var builtinCallers = []string{"then", "forEach", "map", "flatMap", "filter", "reduce", "some", "every", "find", "findIndex", "sort"}

// OnlyCalls says that a native function calls its first argument, and never lets a script see it. Arrows for it are cheaper to make.
func (e *Engine) OnlyCalls(fn *goja.Object) {
	if e.hot.callers != nil {
		e.hot.callers[fn] = true
	}
}

// heat counts a run of the statement whose probe is running.
func (e *Engine) heat(s *rewrite.Site) {
	if s.Runs++; s.Runs != hotRuns || e.hot.machine == nil || s.IsWaiting() {
		return
	}
	machine := e.hot.machine()
	if machine == nil {
		return
	}
	var ran func(numeric.Run)
	if s.Opens && s.Kind == rewrite.StatementSite {
		ran = func(run numeric.Run) { e.ranCompiled(s, run) }
	}
	machine.Quicken(ran)
}

// ranCompiled charges for a run of compiled code that began at s.
func (e *Engine) ranCompiled(s *rewrite.Site, run numeric.Run) {
	if s.Shown {
		e.meter.Last = &s.Statement
	}
	mayBeEnded := run.Idle && e.Accompanied != nil && e.Accompanied()
	if run.Idle && !mayBeEnded { // the sooner it meets the limit the better
		run.Work *= compiledPerStatement
	}
	e.hot.spare += run.Work
	e.meter.Work(e.hot.spare / compiledPerStatement)
	e.hot.spare %= compiledPerStatement
	if e.tracer.Statements() && s.Shown {
		e.traceCompiled(s, run)
	}
	e.meter.Spend(run.Cost)
	if mayBeEnded {
		e.dawdle(run.Cost)
	}
	e.meter.Pulse()
}

// dawdle lets more time pass after rounds that changed nothing, up to a hundredth of the spell so far. So another
// thread gets some seconds to end the loop before the limit does.
func (e *Engine) dawdle(cost time.Duration) {
	const longest = 20 * time.Millisecond
	h, now := &e.hot, e.clock.Now()
	if now-h.idleTo > 2*(e.clock.After(cost)-now) {
		h.idleFrom = now
	}
	h.idleTo = now + min((now-h.idleFrom)/100, longest)
	e.clock.AdvanceTo(h.idleTo)
}

// traceCompiled stands for the statements of a run, which the trace does not have.
func (e *Engine) traceCompiled(s *rewrite.Site, run numeric.Run) {
	e.announce()
	if !e.hot.noted {
		e.hot.noted = true
		e.tracer.Note("compiled", s.Position(), words.Say("engine.compiled"))
	}
	if run.Long { // no step, but a viewer sees time pass, and can hold the run
		e.lookAway()
		e.tracer.Emit(trace.Event{Kind: trace.Worked, Pos: s.Position()})
	}
}

// compiledHost is the engine as compiled code sees it. [numeric.Host] describes the methods.
type compiledHost struct{ *Engine }

// siteAt returns nil if table is not one of probes.
func siteAt(table *goja.Object, n int) *rewrite.Site {
	if class.Of(table) == class.Array {
		if script, ok := table.Export().(*probes); ok {
			return &script.sites[n]
		}
	}
	return nil
}

func (e compiledHost) Passing(table *goja.Object, n int) bytecode.Probe {
	s := siteAt(table, n)
	if s == nil || !s.IsPlain() || s.Runs < hotRuns {
		return bytecode.Probe{}
	}
	p := bytecode.Probe{Statement: &s.Statement, Meter: e.meter, MostDepth: maxDepth}
	own := s.Kind == rewrite.StatementSite
	if own {
		if p.Cost = s.Time(); !s.Shown || e.tracer.Statements() {
			return bytecode.Probe{}
		}
	}
	if followed := own && e.follower != nil; followed || hoststack.Limited {
		p.Pass = func() bool {
			e.hostStack.Reach(e.vm.Depth())
			if followed && e.hasNews() || !e.meter.Pass(p.Statement, p.Cost) {
				return false
			}
			if followed {
				e.follower.visit(s)
			}
			return true
		}
	}
	return p
}

func (e compiledHost) Probe(table *goja.Object, n int) numeric.Probe {
	s := siteAt(table, n)
	if s == nil {
		return numeric.Probe{Cold: true}
	}
	if s.Kind != rewrite.StatementSite {
		return numeric.Probe{Cold: s.Kind == rewrite.LibrarySite}
	}
	probe := numeric.Probe{Cost: s.Time(), Cold: s.Runs < hotRuns || s.IsWaiting()}
	if s.Begins != nil {
		probe.Tell = func() { e.meter.Begin(s.Begins) }
	} else if s.Advances != nil {
		probe.Tell = func() { e.meter.Advance(s.Advances) }
	}
	return probe
}

func (e compiledHost) Builtin(fn *goja.Object) (name string, cost time.Duration) {
	name = e.hot.natives[fn]
	return name, prices.Fixed(name)
}

func (e compiledHost) Room() int {
	if e.meter.Statements() < warmWork {
		e.hot.noted = false
		return 0
	}
	if e.meter.Watching() {
		return 0
	}
	return maxDepth - e.vm.Depth()
}
