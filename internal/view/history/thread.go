package history

import (
	"iter"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// A Thread is what one event loop is doing.
type Thread struct {
	// Name is the host, such as "browser" or "node10", or a worker's URL.
	Name string
	// Via is [trace.ViaWorker] or [trace.ViaProcess] for one of Node's other loops, which also has an ID.
	Via, ID string
	Ended   bool

	// Home is the scope of the top-level code that ran last. Unwatched says that the variables are not known just now.
	Home      trace.Ref
	Unwatched bool

	settled [settledShown]trace.PromiseID
	// The thread last came to rest at restedFrom, and stayed there until restedUntil unless it still is.
	restedFrom, restedUntil time.Duration
	// Both stacks are linked lists that are never changed, so states share them.
	running *running
	stack   *stack
}

type running struct {
	job   *Job
	outer *running
	base  *stack // the call stack when it started
	last  *Job   // see [Thread.LastIn]
}

type stack struct {
	Call
	caller *stack
	depth  int
}

// A Call is a function on the call stack.
type Call struct {
	// Name is empty for an anonymous function.
	Name string
	// Pos is the statement that the function is at.
	Pos trace.Position
	// Via is [trace.ViaExecutor] for a promise's executor.
	Via string
	// Scope and Closure are as in a [trace.Look].
	Scope, Closure trace.Ref
}

func (t *Thread) apply(e trace.Event, job *Job) {
	switch e.Kind {
	case trace.Begin:
		t.Name, t.Via, t.ID = e.Name, e.Via, e.Text
	case trace.Note:
		t.Ended = t.Ended || e.Name == trace.ExitNote
	case trace.Start:
		t.restedUntil = t.RestedUntil(e.Time)
		t.running = &running{job: job, outer: t.running, base: t.stack}
	case trace.End:
		if t.running != nil {
			t.end(e)
		}
	case trace.Call:
		t.push(Call{Name: e.Name, Pos: e.Pos, Via: e.Via})
	case trace.Return:
		if t.ownsTop() {
			t.stack = t.stack.caller
		}
	case trace.Statement:
		if !t.ownsTop() {
			t.push(Call{Name: t.topLevelName()})
		}
		top := *t.stack
		top.Pos, t.stack = e.Pos, &top
	}
}

func (t *Thread) end(e trace.Event) {
	ended := t.running.job
	t.stack, t.running = t.running.base, t.running.outer
	if ended.Work != trace.Phase {
		t.restedFrom = e.Time
	}
	if t.running != nil && (ended.Work == trace.Listener || ended.Work > trace.Rendering) {
		outer := *t.running
		outer.last, t.running = ended, &outer
	}
}

// RestedUntil returns the last time that the thread had nothing to do, given the time now.
func (t *Thread) RestedUntil(now time.Duration) time.Duration {
	const turn = 100 * time.Microsecond // what the loop may take between two tasks
	if (t.running == nil || t.running.job.Work == trace.Phase) && now > t.restedFrom+turn {
		return now
	}
	return t.restedUntil
}

// LastIn returns the last listener, or step of rendering, to have ended directly inside the innermost span of a kind. It may be nil.
func (t *Thread) LastIn(work trace.Work) *Job {
	for r := t.running; r != nil; r = r.outer {
		if r.job.Work == work {
			return r.last
		}
	}
	return nil
}

func (t *Thread) push(call Call) { t.stack = &stack{call, t.stack, t.StackDepth() + 1} }

// ownsTop reports whether the innermost function was called inside the innermost span.
func (t *Thread) ownsTop() bool {
	if t.running != nil && t.running.base != nil {
		return t.StackDepth() > t.running.base.depth
	}
	return t.stack != nil
}

// topLevelName names the code that runs a statement without having been called.
func (t *Thread) topLevelName() string {
	if job := t.Innermost(); job != nil {
		return job.Name
	}
	return ""
}

// Stack yields the call stack, innermost first.
func (t *Thread) Stack() iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for s := t.stack; s != nil && yield(s.Call); s = s.caller {
		}
	}
}

// StackDepth returns the number of functions on the call stack.
func (t *Thread) StackDepth() int {
	if t.stack == nil {
		return 0
	}
	return t.stack.depth
}

// Pos returns the running statement, which is zero while the call stack is empty.
func (t *Thread) Pos() trace.Position {
	if t.stack == nil {
		return trace.Position{}
	}
	return t.stack.Pos
}

// Running yields the jobs and spans that have started and not ended, innermost first.
func (t *Thread) Running() iter.Seq[*Job] {
	return func(yield func(*Job) bool) {
		for r := t.running; r != nil && yield(r.job); r = r.outer {
		}
	}
}

// Innermost returns the innermost running job or span of one of the given kinds, or of
// any kind if none is given. It returns nil if there is none.
func (t *Thread) Innermost(works ...trace.Work) *Job {
	for r := t.running; r != nil; r = r.outer {
		for _, work := range works {
			if r.job.Work == work {
				return r.job
			}
		}
		if len(works) == 0 {
			return r.job
		}
	}
	return nil
}

// Task returns the running task, idle callback or rendering update, or nil.
func (t *Thread) Task() *Job { return t.Innermost(trace.Task, trace.IdleCallback, trace.Rendering) }

// Phase returns the phase that Node's loop is in, or "".
func (t *Thread) Phase() string {
	if phase := t.Innermost(trace.Phase); phase != nil {
		return phase.Name
	}
	return ""
}

// A Stage is a part of the loop.
type Stage uint8

// The stages, in the order of one turn.
const (
	StageIdle Stage = iota
	StageTask
	StageTicks
	StageMicrotasks
	// StageAnimationFrames is all the rendering steps that come before style.
	StageAnimationFrames
	StageStyle
	StageLayout
	StagePaint
)

// Stage returns the part of the loop that is running. A forced layout is StageLayout too.
func (t *Thread) Stage() Stage {
	for r := t.running; r != nil; r = r.outer {
		job := r.job
		if job.Work == trace.Rendering && r.last != nil {
			job = r.last // between its steps, a frame stays at the one that it has got to
		}
		if stage := stageOf(job); stage != StageIdle {
			return stage
		}
	}
	if t.running != nil && t.running.job.Work != trace.Phase {
		return StageTask
	}
	return StageIdle
}

// stageOf returns StageIdle for a span that takes the stage of what it runs in.
func stageOf(job *Job) Stage {
	switch job.Work {
	case trace.Tick:
		return StageTicks
	case trace.Microtask, trace.Checkpoint:
		return StageMicrotasks
	case trace.Style:
		return StageStyle
	case trace.Layout:
		return StageLayout
	case trace.Paint:
		return StagePaint
	case trace.Rendering, trace.RenderingStep:
		if job.Name == "resize observers" || job.Name == "intersections" {
			return StageLayout
		}
		return StageAnimationFrames
	case trace.Task, trace.IdleCallback:
		return StageTask
	}
	return StageIdle
}

// A Dispatch is an event on its way.
type Dispatch struct {
	Type string
	trace.Route
	// Delivery is the running listener's place on the route. Its Phase is 0 between listeners.
	trace.Delivery
	// Past is the place of the last listener to have returned. Its Phase is 0 before the first.
	Past trace.Delivery
}

// Dispatch returns the innermost event that is being dispatched.
func (t *Thread) Dispatch() (d Dispatch, ok bool) {
	for job := range t.Running() {
		switch detail := job.Detail.(type) {
		case trace.Delivery:
			d.Delivery = detail
		case trace.Route:
			d.Type, d.Route = job.Via, detail
			if last := t.LastIn(trace.Dispatch); last != nil {
				d.Past, _ = last.Detail.(trace.Delivery)
			}
			return d, true
		}
	}
	return Dispatch{}, false
}
