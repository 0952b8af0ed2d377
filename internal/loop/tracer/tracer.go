// Package tracer is the one seam through which the simulation writes its trace.
// It fills in each event's time, thread, ID, cause and position.
package tracer

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// A Tracer records one thread. While it is not On, only output is recorded and
// the other methods do nothing; callers check On to skip building an event.
type Tracer struct {
	// Here returns the position of the running statement. The script engine sets it.
	Here func() trace.Position

	*run
	clock  *clock.Clock
	thread int32
	jobs   map[trace.ID]trace.Event // waiting or queued
	open   []trace.Event
}

// run is what the threads of one run share.
type run struct {
	sink    func(trace.Event)
	level   trace.Level
	lastID  trace.ID
	threads int32
	time    time.Duration
	gaps    []trace.Gap

	lastPromise trace.PromiseID
	lastPause   trace.PauseID
	lastRef     trace.Ref
}

// New returns the tracer of a run's first thread.
func New(clock *clock.Clock, level trace.Level, sink func(trace.Event)) *Tracer {
	return (&run{sink: sink, level: level}).newThread(clock)
}

// Fork returns the tracer of a new thread of the same run.
func (t *Tracer) Fork(clock *clock.Clock) *Tracer { return t.newThread(clock) }

func (r *run) newThread(clock *clock.Clock) *Tracer {
	r.threads++
	return &Tracer{
		Here: func() trace.Position { return trace.Position{} },
		run:  r, clock: clock, thread: r.threads - 1, jobs: map[trace.ID]trace.Event{},
	}
}

// On reports whether anybody reads more than the output.
func (t *Tracer) On() bool { return t.level != trace.OutputOnly }

// Statements reports whether anybody reads Statement, Call and Return events.
func (t *Tracer) Statements() bool { return t.level == trace.Everything || t.Variables() }

// Variables reports whether anybody reads the changes to variables.
func (t *Tracer) Variables() bool { return t.level == trace.WithVariables }

// NewPromiseID names a promise.
func (t *Tracer) NewPromiseID() trace.PromiseID {
	t.lastPromise++
	return t.lastPromise
}

// NewPauseID names a function's pause.
func (t *Tracer) NewPauseID() trace.PauseID {
	t.lastPause++
	return t.lastPause
}

// NewRef names a scope or an object.
func (t *Tracer) NewRef() trace.Ref {
	t.lastRef++
	return t.lastRef
}

// Emit records an event that is not part of a job's or span's life.
func (t *Tracer) Emit(e trace.Event) {
	switch {
	case t.On():
		t.send(t.placed(e))
	case e.Kind == trace.Console, e.Kind == trace.Error, e.Kind == trace.Hint,
		e.Kind == trace.Choice, e.Kind == trace.Observed, e.Kind == trace.Worked:
		t.send(e)
	}
}

// Hint gives the user advice. With no position, it is about the running statement.
func (t *Tracer) Hint(pos trace.Position, m trace.Message) {
	t.Emit(trace.Event{Kind: trace.Hint, Pos: pos}.Saying(m))
}

// Note leaves a remark on a topic for those who read the trace.
func (t *Tracer) Note(topic string, pos trace.Position, m trace.Message) {
	if t.On() {
		t.Emit(trace.Event{Kind: trace.Note, Name: topic, Pos: pos}.Saying(m))
	}
}

// Wait records a new job that is not ready yet.
func (t *Tracer) Wait(job trace.Event, delay trace.Delay) trace.ID {
	if !t.On() {
		return 0
	}
	job.Detail = delay
	return t.add(trace.Wait, job)
}

// Enqueue records a new job that is ready.
func (t *Tracer) Enqueue(job trace.Event) trace.ID {
	if !t.On() {
		return 0
	}
	return t.add(trace.Enqueue, job)
}

func (t *Tracer) add(kind trace.Kind, job trace.Event) trace.ID {
	job = t.named(kind, job)
	t.jobs[job.ID] = job
	t.send(job)
	return job.ID
}

// Ready records that a waiting job joins its queue.
func (t *Tracer) Ready(id trace.ID) { t.Move(id, "") }

// Move records that a waiting or queued job joins the given queue.
func (t *Tracer) Move(id trace.ID, queue trace.Queue) {
	if job, ok := t.jobs[id]; ok {
		job.Kind, job.Queue = trace.Enqueue, cmp.Or(queue, job.Queue)
		t.jobs[id] = job
		t.send(job)
	}
}

// Cancel records that a waiting or queued job will not run.
func (t *Tracer) Cancel(id trace.ID) {
	if job, ok := t.jobs[id]; ok {
		delete(t.jobs, id)
		job.Kind = trace.Cancel
		t.send(job)
	}
}

// CancelAll cancels the jobs of a thread that has ended.
func (t *Tracer) CancelAll() {
	for _, id := range slices.Sorted(maps.Keys(t.jobs)) {
		t.Cancel(id)
	}
}

// Run records that a queued job starts. End must follow.
func (t *Tracer) Run(id trace.ID) {
	if t.On() {
		t.RunAs(id, trace.Event{})
	}
}

// RunAs is Run for a job that is better known now than when it was queued:
// label's Via, Name, Pos and Detail, where set, replace the job's.
func (t *Tracer) RunAs(id trace.ID, label trace.Event) {
	if !t.On() {
		return
	}
	job := t.jobs[id]
	delete(t.jobs, id)
	job.Kind = trace.Start
	job.Via, job.Name, job.Pos = cmp.Or(label.Via, job.Via), cmp.Or(label.Name, job.Name), cmp.Or(label.Pos, job.Pos)
	if label.Detail != nil {
		job.Detail = label.Detail
	}
	t.push(job)
}

// Start records that a span starts. End must follow.
func (t *Tracer) Start(span trace.Event) {
	if t.On() {
		t.push(t.named(trace.Start, span))
	}
}

func (t *Tracer) push(e trace.Event) {
	t.open = append(t.open, e)
	t.send(e)
}

// End records that the innermost job or span ends.
func (t *Tracer) End() {
	if t.On() {
		t.EndWith(nil)
	}
}

// EndWith is End with a detail that is known only now.
func (t *Tracer) EndWith(detail trace.Detail) {
	if len(t.open) == 0 {
		return
	}
	e := t.open[len(t.open)-1]
	t.open = t.open[:len(t.open)-1]
	e.Kind, e.Detail = trace.End, detail
	t.send(e)
}

// Where returns the position of the innermost job or span, for when no statement is running.
func (t *Tracer) Where() trace.Position {
	if len(t.open) == 0 {
		return trace.Position{}
	}
	return t.open[len(t.open)-1].Pos
}

// EndAll ends whatever was running when the run was stopped.
func (t *Tracer) EndAll() {
	for len(t.open) > 0 {
		t.End()
	}
}

func (t *Tracer) named(kind trace.Kind, e trace.Event) trace.Event {
	t.lastID++
	e.Kind, e.ID = kind, t.lastID
	return t.placed(e)
}

// Caused returns a job that this thread asks of another, with its cause and its position.
func (t *Tracer) Caused(job trace.Event) trace.Event { return t.placed(job) }

// placed fills in the cause and the position, which what an alarm does has none of.
func (t *Tracer) placed(e trace.Event) trace.Event {
	if t.clock.Ringing() {
		return e
	}
	if e.Cause == 0 && len(t.open) > 0 {
		e.Cause = t.open[len(t.open)-1].ID
	}
	if e.Pos.File == "" {
		e.Pos = t.Here()
	}
	return e
}

func (t *Tracer) send(e trace.Event) {
	// Threads take turns in short slices, so one may be a little behind another.
	t.time = max(t.time, t.clock.Now())
	e.Time, e.Thread = t.time, t.thread
	t.sink(e)
}
