// Package tasks holds the task queues of one browser event loop, and picks the next task as Chromium does.
package tasks

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// Priority orders tasks: the highest goes first, and the oldest within one.
type Priority int8

// The priorities. A continuation is the rest of a task that called scheduler.yield.
const (
	Idle Priority = iota - 3
	Background
	BackgroundContinuation
	Normal
	NormalContinuation
	UserBlocking
	UserBlockingContinuation
	UrgentRendering
	Input
)

// A Task is one piece of work for the loop.
// https://html.spec.whatwg.org/multipage/webappapis.html#concept-task
type Task struct {
	Queue trace.Queue
	// Line tells apart sources that the trace shows as one Queue, such as two
	// ports or two requests. Only tasks with the same Queue and Line keep their order.
	Line     Line
	Priority Priority
	// Via, Name and Detail label the task in the trace.
	Via, Name string
	Detail    trace.Detail
	// Pos is where it was asked for. The scheduler fills it in, if anybody is going to read it.
	Pos   trace.Position
	Steps func()
	// Unlisted keeps the task out of the trace, for one whose Steps record a job of their own.
	Unlisted bool
	// Punctual keeps a chooser from making a delivered task any later than others may be.
	Punctual bool
	// Topic, if set, means that no script can tell when the task runs unless it has observed that topic.
	Topic string
	// NotBefore is the soonest that any engine would run an Idle task.
	NotBefore time.Duration
	// Cause is the task that led to this one. The scheduler fills it in, if it can tell and has an open chooser.
	Cause *Origin

	id     trace.ID
	state  state
	ticket clock.Ticket
	order  uint64
	due    time.Duration // when it is, or was, ready
	latest time.Duration // a timer's due time plus its leeway
	alarm  *clock.Alarm
	timer  bool // it waits for a delay
	past        // kept only for an open chooser
}

// A Line is a source of tasks. See [Scheduler.NewLine].
type Line uint32

type state uint8

const (
	done     state = iota // not posted, started or cancelled
	timing                // among the timers
	arriving              // on its way from outside
	fellDue               // a timer that is due, and gets its place in line at the next pick
	ready
	late // it would have come from outside by now, but the chooser has put it off
)

// Pending reports whether the task is waiting or queued. A nil task is not.
func (t *Task) Pending() bool { return t != nil && t.state != done }

// Due returns when the task is, or was, ready.
func (t *Task) Due() time.Duration { return t.due }

func (t *Task) job() trace.Event {
	job := trace.Event{Work: trace.Task, Queue: t.Queue, Via: t.Via, Name: t.Name, Pos: t.Pos, Detail: t.Detail}
	if t.Queue == trace.Frames {
		job.Work = trace.Rendering
	}
	return job
}

// readyRank orders tasks that are queued, and waitingRank those that are not yet.
func (t *Task) readyRank() clock.Rank   { return clock.Rank{Key: -int64(t.Priority), Serial: t.order} }
func (t *Task) waitingRank() clock.Rank { return clock.Rank{Key: int64(t.latest), Serial: t.order} }
