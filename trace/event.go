// Package trace describes what happened in a run, as a list of events.
//
// A job is work that waits its turn: a task, a microtask, an animation-frame
// callback. Its events share an ID and come in the order [Wait] (if it is not
// ready at once), [Enqueue], [Start], [End], unless [Cancel] cuts them short.
// A span is work that starts at once, such as a listener or a layout: it has
// only Start and End. On each thread, Start and End nest strictly.
package trace

import (
	"fmt"
	"time"
)

// An Event is one step of a run. Fields that its Kind does not mention are zero.
type Event struct {
	Kind Kind
	Work Work
	// Thread is 0 for the page or the Node program, and counts up for workers and child processes.
	Thread int32
	// ID names the job or span that the event belongs to.
	ID ID
	// Cause is the job or span that was running when this one was asked for.
	// It is 0 for what comes from outside, such as input.
	Cause ID
	// Time is virtual time since the run began. It never goes back.
	Time time.Duration
	// Pos is where a job was asked for, where a callback's function is written,
	// or else the statement that was running.
	Pos Position
	// Queue is where a job waits its turn.
	Queue Queue
	// Via is the API or event behind a job or span: "setTimeout", "then", "await", "click",
	// or a key such as [ViaParse].
	Via string
	// Name is the name of the function that runs, unless Kind or Work says otherwise.
	Name   string
	Text   string
	Detail Detail
}

// An ID names a job or a span within one run. The first is 1.
type ID uint32

// A NodeID names a DOM node within one run. The window object has none, and is 0.
type NodeID uint32

// A Position is a place in a user's file. Lines and columns count from 1; 0 is unknown.
type Position struct {
	File         string
	Line, Column int32
}

// String returns "file:line:column", less the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Kind says what happened.
type Kind uint8

// The kinds of event. Later releases may add more.
const (
	// Begin opens a thread. Name is the host or the worker's URL, and Detail a [Device] on thread 0.
	Begin Kind = iota + 1
	// Source gives the Text of the file Pos.File, before any position in it is used.
	Source
	// Wait is a job that is not ready yet, such as a timer or a request. Detail is a [Delay].
	Wait
	// Enqueue is a job joining the end of its Queue. A job that was in another queue leaves it.
	Enqueue
	// Cancel is a job leaving without having run.
	Cancel
	// Start is a job or span beginning. A job's Via, Name and Pos may be fuller here than when it was queued.
	Start
	// End closes the thread's innermost Start.
	End
	// Call is the function Name, called on the way to the next statement, joining the call stack.
	Call
	// Return is the innermost function leaving the call stack.
	Return
	// Statement is the statement at Pos, about to run.
	Statement
	// Mutation is a change to the document. Detail is a [Change].
	Mutation
	// Console is output. Name is "log", "warn" or "error" for a line of Text, and
	// "stdout" or "stderr" for Text written as it is.
	Console
	// Error is an error that nothing caught. Text is the whole report; Via is
	// "unhandledrejection" for a promise.
	Error
	// Input is something that the user did. Detail is a [UserInput].
	Input
	// Vsync is the display asking for a frame that the page wanted. Detail is a [Frame].
	Vsync
	// Painted is a new picture reaching the screen. Detail is a [Picture].
	Painted
	// Choice is the loop going one of several legal ways. Detail is a [Decision].
	// Only a run that is given a schedule reports these.
	Choice
	// Note is a remark for those who read the trace. Name is its topic, such as
	// "css" for skipped CSS or "busy-wait" for a clock that was sped up. Detail is a [Remark].
	Note
	// Hint is advice for the user, which also goes to standard error. If it tells of a [Gap], Name is the kind.
	// Detail is a [Remark].
	Hint
	// Observed is a script showing that it can tell when the topic in Name happens; see [Decision].
	// Only a run that is given a schedule reports these.
	Observed
	// Worked is the run having done another 100,000 steps of work, which is how a search
	// knows when to end. Only a run that is given a schedule reports these.
	Worked
	// Promised is a promise coming into the trace. Via is what made it, or "" if that is not known
	// and Pos is only where it was first used. Detail is a [Promise], which may be settled already.
	Promised
	// Subscribe is something starting to wait on a promise. Via is "then", "Promise.all" or the like, or
	// "resolve" for a promise that follows it. Detail is a [Reaction].
	Subscribe
	// Adopt is a promise being resolved with a thenable, which it follows from now on. Detail is a [Promise].
	Adopt
	// Settle is a promise being fulfilled or rejected. Via is "resolve" or "reject" if a script called
	// that function. Detail is a [Promise].
	Settle
	// Pause is the function Name stopping at the "await", "yield" or, in an async generator, "yield*" in Via. Detail is a [Reaction].
	Pause
	// Resume is a paused function going on. It repeats the fields of its Pause.
	Resume
	// Looked is variables changing with no statement to follow. Detail is a [Look], as a Statement's
	// may be. Only the level [WithVariables] has them.
	Looked
	// Connection is a change to one of a Node script's connections. Detail is a [Link].
	Connection
	// Buffer is a change in how much a Node stream holds. Name is the stream's class, and Detail a [Fill].
	Buffer
)

// Work says what a job or span does.
type Work uint8

// The kinds of work. Later releases may add more.
const (
	// Task is a job of a task queue, or of one of Node's phases.
	Task Work = iota + 1
	// Microtask is a job of the microtask queue.
	Microtask
	// Tick is a job of Node's nextTick queue.
	Tick
	// AnimationFrame is the job of a requestAnimationFrame callback.
	AnimationFrame
	// IdleCallback is the job of a requestIdleCallback callback, which is a task of its own.
	IdleCallback
	// PoolWork is a job for Node's thread pool. It runs off the loop, so it has no Enqueue:
	// it waits until the pool has done it, and then starts and ends at once.
	PoolWork

	// Checkpoint is the span of a microtask checkpoint that has something to run.
	Checkpoint
	// Script is the span of a script's or module's top level. Name is its file.
	Script
	// Callback is the span of a function that the host calls.
	Callback
	// Dispatch is the span of an event's dispatch. Via is the type, and Detail a [Route].
	Dispatch
	// Listener is the span of an event listener. Via is the type, and Detail a [Delivery].
	Listener
	// Rendering is the job that updates the rendering for one frame. Detail is a [Frame] at its Start.
	Rendering
	// RenderingStep is the span of a step of Rendering that has something to do. Name is "resize",
	// "scroll", "media queries", "animations", "animation frames", "resize observers" or "intersections".
	RenderingStep
	// Style is the span of a style calculation. Detail is an [Effort] at its End.
	Style
	// Layout is the span of a layout. Detail is an [Effort] at its End.
	Layout
	// Paint is the span of painting.
	Paint
	// Phase is the span of a phase of Node's loop. Name is the phase.
	Phase
)

// A Queue is a line that jobs wait in, first in, first out.
type Queue string

// The queues of both hosts.
const (
	Microtasks Queue = "microtasks"
	Timers     Queue = "timers"
	Messages   Queue = "messages"
)

// The browser's queues: its task sources, and the lists of callbacks.
const (
	UserInteraction Queue = "input"
	Parser          Queue = "parser"
	DOMManipulation Queue = "dom"
	Networking      Queue = "network"
	Database        Queue = "database"
	Navigation      Queue = "navigation"
	UserBlocking    Queue = "user-blocking"
	UserVisible     Queue = "user-visible"
	Background      Queue = "background"
	Frames          Queue = "rendering"
	AnimationFrames Queue = "animation-frames"
	IdleCallbacks   Queue = "idle"
)

// Node's queues.
const (
	NextTicks Queue = "nextTick"
	Pending   Queue = "pending"
	Poll      Queue = "poll"
	Check     Queue = "check"
	Closing   Queue = "close"
	Pool      Queue = "pool"
)
