package node

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/thread"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// longestBlock is how long the first thread may wait for another with no time-out. --for cannot end a run in the middle of a task.
const longestBlock = 10 * time.Minute

// Due returns when the loop next has something to do. Alarms that only write the trace do not count, so that tracing changes no turn.
func (l *loop) Due() time.Duration {
	if l.waitsFor == nil {
		return l.clock.Now()
	}
	return min(l.waitsFor(), l.doom)
}

// wait lets time pass as far as end says, which other threads may bring forward. It gives up rather than pass until.
func (l *loop) wait(end func() time.Duration, until time.Duration) {
	l.waitsFor = end
	defer func() { l.waitsFor = nil }()
	l.world.rouseLate()
	for end() > l.clock.Now() {
		next := min(end(), l.clock.Next())
		if next > until || next == clock.Never {
			return
		}
		l.clock.AdvanceTo(next)
	}
}

func (l *loop) sleep(until time.Duration) { l.wait(func() time.Duration { return until }, until) }

// awaitThreads is the poll phase's wait while other threads may cut it short. It returns when the phase is now to wake.
func (l *loop) awaitThreads(wake, until time.Duration) time.Duration {
	if len(l.world.others) == 0 {
		return wake
	}
	end := func() time.Duration {
		if l.io.late.Len() > 0 && !l.awaitsMore() {
			return max(l.clock.Now(), l.world.first.clock.Now())
		}
		return min(wake, l.nextArrival())
	}
	from := l.clock.Now()
	l.wait(end, until)
	if l.idled(from, l.clock.Now()); l.clock.Now() > from {
		l.chain.Break()
	}
	return max(end(), l.clock.Now())
}

// Suspend implements [nodeapi.Threads].
func (l *loop) Suspend(via string, until time.Duration) {
	giveUp := clock.Never
	if until == clock.Never && l == l.world.first {
		giveUp = l.clock.Now() + longestBlock
	}
	l.engine.Sync()
	l.tracer.Note(trace.BlockedNote, trace.Position{}, words.Say("processes.note.blocked").Text("api", via))
	l.resumes, l.blockedIn = until, via
	l.wait(func() time.Duration { return l.resumes }, giveUp)
	if l.blockedIn = ""; l.clock.Now() < l.resumes {
		l.engine.StopAtLimit(words.Say("processes.runaway.blocked").Text("api", via), "")
	}
}

// Resume implements [nodeapi.Threads].
func (l *loop) Resume() {
	l.resumes = min(l.resumes, l.world.now()+thread.Delay)
	l.thread.Wake()
}

// Post implements [nodeapi.Threads]. It leaves the loop's engine alone, which may be in the middle of anything.
func (l *loop) Post(job nodeapi.Job, source nodeapi.Source) {
	from := l.world.running
	if from == l {
		l.Signal(job)
		return
	}
	l.post(job, source, job.Via, thread.Delay)
}

// post is Expect for another thread to call.
func (l *loop) post(job nodeapi.Job, source nodeapi.Source, name string, delay time.Duration) {
	from := l.world.running
	if l.over {
		return
	}
	if waiting := len(l.io.expected); waiting >= l.limits.Pending && !from.over {
		from.engine.StopAtLimit(words.Say("runaway.messages").Int("waiting", waiting), limit.PendingFlag)
	}
	e := &ioEvent{task: task{Job: job, lineage: from.descend()}, ready: l.world.now() + max(delay, thread.Delay), outside: name, source: source, posted: true}
	if e.lineage != nil {
		l.chooser.Observe(betweenTopic)
		e.lineage.cause, e.lineage.io = nil, true
		e.line = from.engine.Here().Line
	}
	if l.tracer.On() {
		event := from.tracer.Caused(trace.Event{Work: trace.Task, Queue: trace.Poll, Via: job.Via})
		event.Name, _ = l.engine.Describe(job.Callback)
		l.clock.At(e.ready, func() { e.id = l.tracer.Enqueue(event) })
	}
	l.io.expect(e)
	l.thread.Wake()
}

// rests reports whether the loop will do nothing that matters, until another gives it something.
func (l *loop) rests() bool {
	if l.blockedIn != "" {
		return l.resumes == clock.Never && l.doom == clock.Never
	}
	return l.started && (l.waitsFor != nil || l.io.asleep) && l.doom == clock.Never && l.timers.referenced+len(l.io.events)+len(l.io.expected) == 0
}

// hasTurns reports whether any thread will ever run again.
func (w *world) hasTurns() bool {
	return slices.ContainsFunc(w.others, func(l *loop) bool { return l.thread.NextTurn() != clock.Never })
}
