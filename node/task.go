package node

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// A task is a job, and its name in the trace. One that never waited in a queue has none.
type task struct {
	nodeapi.Job
	id      trace.ID
	lineage *lineage // nil unless the chooser is open
	silent  bool     // a step of an operation that scripts do not see
}

// requestWeight is how many waiting jobs an I/O request counts as, since it takes so much longer to simulate.
const requestWeight = 50

// waiting returns the number of jobs that have yet to run.
func (l *loop) waiting() int {
	return l.ticks.Len() + l.timers.count + l.immediates.Len() + len(l.io.events) + l.io.late.Len() + len(l.pending) + len(l.closing)
}

// event describes a new job, and checks that the jobs are not multiplying without end.
func (l *loop) event(job nodeapi.Job, work trace.Work, queue trace.Queue) trace.Event {
	if waiting := l.waiting(); waiting+requestWeight*l.io.requests >= l.limits.Pending {
		l.engine.StopAtLimit(words.Say("runaway.node-callbacks").Int("waiting", waiting).Text("api", job.Via), limit.PendingFlag)
	}
	if cause := l.chain.Link(job.Via, l.limits.Tasks, l.waiting(), l.timers.count > 0 || l.clock.IsAwaited()); !cause.IsZero() {
		l.engine.StopAtLimit(cause, limit.TasksFlag)
	}
	l.engine.Work(10)
	event := trace.Event{Work: work, Queue: queue, Via: job.Via}
	if l.tracer.On() {
		l.engine.Sync()
		event.Name, _ = l.engine.Describe(job.Callback)
	}
	return event
}

func (l *loop) enqueue(job nodeapi.Job, work trace.Work, queue trace.Queue) task {
	if work == trace.Task {
		l.chooser.Observe(betweenTopic)
	}
	return task{Job: job, id: l.tracer.Enqueue(l.event(job, work, queue)), lineage: l.descend()}
}

func (l *loop) runMainScript() {
	l.started = true
	host := "node"
	if l.node10 {
		host = "node10"
	}
	if l == l.world.first {
		l.tracer.Emit(trace.Event{Kind: trace.Begin, Name: host})
	}
	main := task{Job: l.api.Main(), lineage: l.lineage}
	l.begin(main)
	if l.call(main) || !l.node10 {
		l.runTicks()
	}
	l.finish(main)

	// Starting the loop takes a moment, which usually lets a 1 ms timer fall due.
	if l.alive() && !l.startsQuickly() {
		l.clock.AdvanceTo(l.clock.Now().Truncate(time.Millisecond) + time.Millisecond)
	}
}

// call runs a job, and reports whether it returned. If it threw, the process is
// still here only because it listens for uncaughtException.
func (l *loop) call(t task) (returned bool) {
	l.api.Within(t.Context, func() {
		err := l.engine.Try(t.Run)
		l.engine.Sync()
		if returned = err == nil; !returned {
			l.api.Uncaught(err)
			l.leftBehind = true
		}
	})
	return returned
}

func (l *loop) begin(t task) {
	l.chain.Begin()
	l.record(t)
	if t.id == 0 {
		l.tracer.Start(trace.Event{Work: trace.Task, Via: t.Via})
	} else {
		l.tracer.Run(t.id)
	}
	l.clock.Spend(clock.CostTask)
}

func (l *loop) finish(t task) {
	l.recordEnd(t)
	l.tracer.End()
}

// runTask runs a callback, and then the ticks and microtasks.
func (l *loop) runTask(t task) {
	l.begin(t)
	if l.call(t) {
		l.runTicks()
	}
	l.finish(t)
}

// runInBatch runs one of several timers or immediates. This is where Node 10
// differs: its ticks and microtasks wait for the end of the batch.
func (l *loop) runInBatch(t task) (threw bool) {
	l.begin(t)
	if threw = !l.call(t); !threw && !l.node10 {
		l.runTicks()
	}
	l.finish(t)
	return threw
}

func (l *loop) runTick(t task) bool {
	l.tracer.Run(t.id)
	l.engine.CountTick()
	returned := l.call(t)
	l.tracer.End()
	return returned
}

// NextTick implements [nodeapi.Loop].
func (l *loop) NextTick(job nodeapi.Job) { l.ticks.Push(l.enqueue(job, trace.Tick, trace.NextTicks)) }

// Defer implements [nodeapi.Loop].
func (l *loop) Defer(job nodeapi.Job) {
	l.pending = append(l.pending, l.enqueue(job, trace.Task, trace.Pending))
}

// Close implements [nodeapi.Loop].
func (l *loop) Close(job nodeapi.Job) {
	l.closing = append(l.closing, l.enqueue(job, trace.Task, trace.Closing))
}

// Hold implements [nodeapi.Loop].
func (l *loop) Hold(change int) { l.handles += change }

// An immediate is a callback that waits for the check phase.
type immediate struct {
	task
	loop             *loop
	referenced, over bool
}

// SetImmediate implements [nodeapi.Loop].
func (l *loop) SetImmediate(job nodeapi.Job) nodeapi.Handle {
	i := &immediate{task: l.enqueue(job, trace.Task, trace.Check), loop: l}
	i.SetRef(true)
	l.immediates.Push(i)
	return i
}

// finish reports whether the immediate was still to run.
func (i *immediate) finish() bool {
	waiting := !i.over
	i.SetRef(false)
	i.over = true
	return waiting
}

func (i *immediate) Cancel() {
	if i.finish() {
		i.loop.tracer.Cancel(i.id)
	}
}

func (i *immediate) HasRef() bool { return i.referenced }

func (i *immediate) SetRef(on bool) {
	if !i.over {
		i.loop.referencedImmediates += count(on) - count(i.referenced)
		i.referenced = on
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
