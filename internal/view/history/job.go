package history

import (
	"cmp"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// A Job is the whole life of a job or a span, as far as the history goes: it
// is filled in as events come, so it may know more than was known at a cursor.
type Job struct {
	ID trace.ID
	// Cause is what was running when this was asked for. See [History.Causes].
	Cause  trace.ID
	Work   trace.Work
	Thread int32
	// Queue is the last queue that the job was meant for or in. A span has none.
	Queue trace.Queue
	// Via is the API or event behind it. Name is the function that runs, unless Work says otherwise.
	Via, Name string
	// Pos is where a job was asked for, or where a span's function is written.
	Pos trace.Position
	// Function is where the function that a job ran is written, if that is known.
	Function trace.Position
	// Detail is the detail of the Start event, or of the End event if that has one.
	Detail trace.Detail
	// Reaction is set on a microtask that waited on a promise.
	Reaction trace.Reaction
	// Delay is how long the job had to wait, if Waited.
	Delay             trace.Delay
	Waited, Cancelled bool
	// Depth is the number of jobs and spans that were running when it started.
	Depth int32
	// Body reports that this span is the callback that its job exists to call, so that the two are one step.
	Body    bool
	hasBody bool
	// Chore reports that it only loads or paints the empty document around a script.
	Chore bool

	// Asked is its first event, and Ready its last Enqueue. Ended is also set by Cancel.
	Asked, Ready, Started, Ended Moment
}

// A Moment is when something happened. If it has not, Cursor is Never.
type Moment struct {
	Cursor Cursor
	Time   time.Duration
}

// Happened reports whether the moment has come.
func (m Moment) Happened() bool { return m.Cursor != Never }

// Duration returns how long the job ran, or 0 if it has not ended.
func (j *Job) Duration() time.Duration {
	if !j.Started.Happened() || !j.Ended.Happened() {
		return 0
	}
	return j.Ended.Time - j.Started.Time
}

// Forced reports whether j is a style calculation or a layout that a script's read brought forward.
func (j *Job) Forced() bool {
	effort, _ := j.Detail.(trace.Effort)
	return effort.Forced
}

// jobTable finds jobs by ID.
type jobTable struct {
	byID  map[trace.ID]*Job
	ended []*Job // in the order that they ended, which is the order to forget them in
}

// note brings an event's job up to date and returns it, or nil if the event has none.
func (t *jobTable) note(at Cursor, e trace.Event, before *State) *Job {
	if e.Kind < trace.Wait || e.Kind > trace.End {
		return nil
	}
	now := Moment{at, e.Time}
	job := t.byID[e.ID]
	if job == nil {
		job = t.add(e, now)
	}
	switch e.Kind {
	case trace.Wait:
		job.Delay, job.Waited = e.Detail.(trace.Delay)
	case trace.Enqueue:
		job.Ready, job.Queue = now, e.Queue
		job.Reaction, _ = e.Detail.(trace.Reaction)
	case trace.Start:
		job.start(e, now, before.Thread(e.Thread).running)
	case trace.End, trace.Cancel:
		job.Ended, job.Cancelled = now, e.Kind == trace.Cancel
		if _, ok := e.Detail.(trace.Effort); ok {
			job.Detail = e.Detail
		}
		t.ended = append(t.ended, job)
	}
	return job
}

func (t *jobTable) add(e trace.Event, now Moment) *Job {
	if t.byID == nil {
		t.byID = map[trace.ID]*Job{}
	}
	never := Moment{Cursor: Never}
	job := &Job{
		ID: e.ID, Cause: e.Cause, Work: e.Work, Thread: e.Thread, Queue: e.Queue, Via: e.Via, Name: e.Name, Pos: e.Pos,
		Asked: now, Ready: never, Started: never, Ended: never,
	}
	t.byID[e.ID] = job
	return job
}

func (j *Job) start(e trace.Event, now Moment, outer *running) {
	j.Started, j.Detail, j.Thread = now, e.Detail, e.Thread
	j.Via, j.Name, j.Pos = cmp.Or(e.Via, j.Via), cmp.Or(e.Name, j.Name), cmp.Or(e.Pos, j.Pos)
	if outer == nil {
		return
	}
	parent := outer.job
	j.Depth = parent.Depth + 1
	if j.Work == trace.Callback && parent.Work <= trace.IdleCallback && parent.Via != "MutationObserver" && !parent.hasBody {
		j.Body, parent.hasBody = true, true
		parent.Name, parent.Function = cmp.Or(parent.Name, j.Name), j.Pos
	}
}

func (t *jobTable) dropBefore(c Cursor) {
	count := 0
	for ; count < len(t.ended) && t.ended[count].Ended.Cursor < c; count++ {
		delete(t.byID, t.ended[count].ID)
	}
	t.ended = dropFront(t.ended, count)
}

// Job returns the job or span with the given ID, or nil if it is unknown or dropped.
func (h *History) Job(id trace.ID) *Job { return h.jobs.byID[id] }

// Causes returns up to most links of the chain behind a job, nearest first: what
// was running when it was asked for, what asked for or ran that, and so on.
// Checkpoints, phases and the like are left out, since they only carry work.
func (h *History) Causes(id trace.ID, most int) []*Job {
	var chain []*Job
	for job := h.Job(id); job != nil && len(chain) < most; {
		if job = h.Job(job.Cause); job != nil && job.isCause() {
			chain = append(chain, job)
		}
	}
	return chain
}

func (j *Job) isCause() bool {
	switch j.Work {
	case trace.Checkpoint, trace.Phase, trace.RenderingStep:
		return false
	}
	return !j.Body
}
