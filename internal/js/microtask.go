package js

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// microtasks is the state of the queue. The jobs themselves stay in goja's own
// list, the host's among them, so one order holds for all.
type microtasks struct {
	head         int                   // the index of the oldest job that has not run
	ids          clock.Queue[trace.ID] // of the jobs from head on that the trace knows of
	draining     bool
	hushed       bool                 // jobs are not to be announced yet
	continuation any                  // of the running code
	outer        []any                // of the code that each running reaction took over from
	stamps       map[inside.JobID]any // see continueAs
}

// A Label says what a microtask is, for the trace.
type Label struct {
	// Via is the API behind it, such as "MutationObserver".
	Via string
	// Name is the function that it will call, if any.
	Name string
}

// QueueMicrotask adds a job of the host's to the microtask queue.
func (e *Engine) QueueMicrotask(label Label, job func()) {
	e.announce()
	*e.vm.Jobs = append(*e.vm.Jobs, job)
	if e.tracer.On() {
		e.ids.Push(e.tracer.Enqueue(trace.Event{Work: trace.Microtask, Queue: trace.Microtasks, Via: label.Via, Name: label.Name}))
	}
}

// AfterTicks runs job at the end of a chain of n microtasks, or at once if n is 0.
func (e *Engine) AfterTicks(via string, n int, job func()) {
	if n == 0 {
		job()
		return
	}
	e.QueueMicrotask(Label{Via: via}, func() { e.AfterTicks(via, n-1, job) })
}

// QueueCallback is queueMicrotask(fn). What fn throws goes to OnUncaught.
func (e *Engine) QueueCallback(fn goja.Value) {
	label := Label{Via: "queueMicrotask"}
	if e.tracer.On() {
		label.Name, _ = e.Describe(fn)
	}
	continuation := e.continuation
	e.QueueMicrotask(label, func() {
		outer := e.continuation
		e.continueAs(continuation)
		_, err := e.Call(fn, nil)
		e.continueAs(outer)
		e.report(err)
	})
}

// SetContinuation gives the running code a value that passes to each promise
// reaction, await and queueMicrotask callback that it adds, whenever they run.
func (e *Engine) SetContinuation(value any) {
	e.rt.SetAsyncContextTracker(labeller{e})
	e.continueAs(value)
}

// Continuation returns the value that the running code was given or inherited, or nil.
func (e *Engine) Continuation() any { return e.continuation }

func (e *Engine) report(err *Error) {
	switch {
	case err == nil:
	case e.OnUncaught != nil:
		e.OnUncaught(err)
	default:
		e.tracer.Emit(trace.Event{Kind: trace.Error, Pos: err.Pos, Text: "Uncaught " + err.Report()})
	}
}

// Microtasks returns the number of microtasks that wait.
func (e *Engine) Microtasks() int {
	e.announce() // which takes out the jobs that only watch a promise
	return len(*e.vm.Jobs) - e.head
}

// Checkpoint runs microtasks until none is left. Inside a microtask it does nothing.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
func (e *Engine) Checkpoint() {
	if e.draining {
		return
	}
	e.RunMicrotasks()
	if e.StackEmpty() {
		e.ResetBudget()
	}
	if e.AfterCheckpoint != nil {
		e.AfterCheckpoint()
	}
}

// RunMicrotasks is the heart of Checkpoint alone, for a host that alternates
// microtasks with a queue of its own and then calls [Engine.ResetBudget].
func (e *Engine) RunMicrotasks() {
	if e.draining || e.Microtasks() == 0 {
		return
	}
	e.draining = true
	e.tracer.Start(trace.Event{Work: trace.Checkpoint})
	for e.Microtasks() > 0 {
		if err := e.Try(e.drain); err != nil {
			e.report(err)
			e.endMicrotask()
		}
	}
	e.tracer.End()
	e.draining, e.stamps = false, nil
}

func (e *Engine) drain() {
	for e.Microtasks() > 0 {
		job := e.nextMicrotask()
		if e.tracer.On() {
			id := e.ids.Pop()
			e.tracer.Run(id)
			e.follower.begin(id)
		}
		e.meter.CountMicrotask()
		e.runStamped(job)
		if e.tracer.On() {
			e.endMicrotask()
		}
	}
}

func (e *Engine) endMicrotask() {
	e.unwind(e.vm.Depth() + 1)
	if e.follower != nil {
		e.atRest()
		e.follower.adopting = nil
	}
	e.tracer.End()
}

// atRest brings the trace up to date when a script has returned to the loop.
func (e *Engine) atRest() {
	e.lookAtRest()
	e.announce()
	e.follower.recent = e.follower.recent[:0]
}

func (e *Engine) nextMicrotask() func() {
	jobs := *e.vm.Jobs
	job := jobs[e.head]
	jobs[e.head] = nil
	if e.head++; e.head*2 >= len(jobs) {
		left := copy(jobs, jobs[e.head:])
		clear(jobs[left:])
		*e.vm.Jobs, e.head = jobs[:left], 0
	}
	return job
}

// runNewestMicrotask takes back the job that was queued a moment ago, and runs
// it now. It resumes a suspended async function without a turn in the queue.
func (e *Engine) runNewestMicrotask() {
	jobs := *e.vm.Jobs
	last := len(jobs) - 1
	job := jobs[last]
	jobs[last], *e.vm.Jobs = nil, jobs[:last]
	e.promises.Run(job)
}

func (e *Engine) dropMicrotasks() {
	for e.ids.Len() > 0 {
		e.tracer.Cancel(e.ids.Pop())
	}
	*e.vm.Jobs, e.microtasks = nil, microtasks{}
	if e.follower != nil {
		e.follower.pausing, e.follower.direct = nil, ""
	}
}

// announce tells the trace of the jobs that goja has queued since the last time, and of what they show of promises.
func (e *Engine) announce() {
	if e.follower != nil && !e.hushed {
		e.hushed = true // naming a value's class may build it, and so come back here
		e.announceJobs()
		e.hushed = false
	}
}

// hasNews reports whether announce has anything to tell.
func (e *Engine) hasNews() bool {
	return len(*e.vm.Jobs) > e.head+e.ids.Len() || e.follower.pausing != nil
}

func (e *Engine) announceJobs() {
	jobs, kept := *e.vm.Jobs, e.head+e.ids.Len()
	if e.follower.pausing != nil {
		e.follower.tellPause(jobs[kept:])
	}
	for _, job := range jobs[kept:] {
		event := trace.Event{Work: trace.Microtask, Queue: trace.Microtasks}
		reaction, isReaction := e.vm.Reaction(job)
		switch watched, _ := reaction.Context.(*followed); {
		case watched != nil:
			e.follower.settled(watched)
			continue
		case isReaction:
			e.ids.Push(e.tracer.Enqueue(e.describeReaction(reaction, event)))
		default:
			event.Via = trace.ViaThenable
			e.ids.Push(e.follower.adopts(job, event))
		}
		jobs[kept] = job
		kept++
	}
	clear(jobs[kept:])
	*e.vm.Jobs = jobs[:kept]
}

// describeReaction labels one of goja's jobs.
func (e *Engine) describeReaction(reaction inside.Reaction, event trace.Event) trace.Event {
	origin, _ := reaction.Context.(*origin)
	event.Via, event.Pos = cmp.Or(origin.via, "then"), origin.pos
	if origin.reaction != (trace.Reaction{}) {
		event.Detail = origin.reaction
	}
	if reaction.Await.File != nil {
		event.Via = "await"
		if isUsersAwait(reaction.Await) {
			event.Name, event.Pos = reaction.Await.Function, syntax.Position(reaction.Await.File, reaction.Await.Offset)
		}
		return event
	}
	switch {
	case !reaction.Handled:
		event.Via = trace.ViaPassThrough
	case reaction.Rejected:
		event.Name, _ = e.Describe(origin.rejected)
	default:
		event.Name, _ = e.Describe(origin.fulfilled)
	}
	return event
}

// An origin is the call that added a reaction to a promise.
type origin struct {
	via                 string
	pos                 trace.Position
	fulfilled, rejected goja.Value
	continuation        any
	// reaction and pause are what the trace has been told of it, if anything.
	reaction trace.Reaction
	pause    *trace.Event
}

// A labeller notes the origin of each reaction. goja keeps the note with the reaction.
type labeller struct{ *Engine }

func (l labeller) Grab() any {
	o := &origin{continuation: l.continuation}
	if !l.tracer.On() {
		return o
	}
	o.pos = cmp.Or(l.Here(), l.tracer.Where())
	l.follower.grabs(o)
	callee, args := l.vm.NativeCall()
	if callee == nil { // no script called then, so a thenable job did
		o.via = "resolve"
	}
	call := goja.FunctionCall{Arguments: args}
	switch name, _ := l.Describe(callee); name {
	case "then":
		o.via, o.fulfilled, o.rejected = name, call.Argument(0), call.Argument(1)
	case "catch":
		o.via, o.rejected = name, call.Argument(0)
	case "finally":
		o.via, o.fulfilled, o.rejected = name, call.Argument(0), call.Argument(0)
	case "all", "allSettled", "any", "race":
		o.via = "Promise." + name
	}
	return o
}

func (l labeller) Resumed(note any) {
	l.outer = append(l.outer, l.continuation)
	if o, ok := note.(*origin); !ok {
		l.continueAs(nil)
	} else if l.continueAs(o.continuation); o.pause != nil {
		l.follower.resumed(o.pause)
	}
}

func (l labeller) Exited() {
	var outer any
	if n := len(l.outer) - 1; n >= 0 { // the reaction may have begun before anything was tracked
		outer, l.outer = l.outer[n], l.outer[:n]
	}
	l.continueAs(outer)
}

// Draining reports whether a checkpoint is under way.
func (e *Engine) Draining() bool { return e.draining }
