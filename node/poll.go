package node

import (
	"slices"
	"sort"
	"time"

	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/sched"
	"github.com/frameloop/frameloop/trace"
)

const (
	poolThreads = 4
	// poolLatency is how long a thread of the pool takes over one system call.
	poolLatency = 100 * time.Microsecond
)

// A poller holds the I/O that is under way.
type poller struct {
	events   []*ioEvent // by the time that each is ready
	requests int        // the events that keep the loop alive
	serial   int
	threads  [poolThreads]time.Duration
	asleep   bool // the poll phase was left in the middle of its wait
}

// An ioEvent is something that the poll phase will find.
type ioEvent struct {
	task
	ready, usual time.Duration
	pooled       bool
	serial       int
}

func (p *poller) add(e *ioEvent) {
	i := sort.Search(len(p.events), func(i int) bool { return p.events[i].ready > e.ready })
	p.events = slices.Insert(p.events, i, e)
}

// Work implements [nodeapi.Loop].
func (l *loop) Work(job nodeapi.Job) {
	free := &l.io.threads[slices.Index(l.io.threads[:], slices.Min(l.io.threads[:]))]
	start := max(*free, l.clock.Now())
	*free = start + poolLatency
	l.io.serial++
	e := &ioEvent{task: task{Job: job}, ready: *free, usual: *free, pooled: true, serial: l.io.serial}
	event := l.event(job, trace.PoolWork, trace.Pool)
	l.io.add(e)
	l.io.requests++
	if !l.tracer.On() {
		return
	}
	// The thread's work is one job, and the callback for its result another.
	work := l.tracer.Wait(event, trace.Delay{Asked: poolLatency, Due: e.ready})
	event.Work, event.Queue, event.Cause, event.Pos = trace.Task, trace.Poll, work, l.engine.Here()
	l.clock.At(e.ready, func() {
		l.tracer.Run(work)
		l.tracer.End()
		e.id = l.tracer.Enqueue(event)
	})
}

// Signal implements [nodeapi.Loop].
func (l *loop) Signal(job nodeapi.Job) {
	l.io.add(&ioEvent{task: l.enqueue(job, trace.Task, trace.Poll), ready: l.clock.Now()})
}

// poll is the poll phase. It waits, if it may, for I/O or the next timer, and
// then runs the callbacks of the I/O that is ready. It reports false if the wait outlasts until.
func (l *loop) poll(mayWait bool, until time.Duration) bool {
	l.maybeFinishEarly()
	wake := l.clock.Now()
	if mayWait {
		wake = max(wake, l.nextWake())
	}
	if wake == l.clock.Now() && l.readyEvents() == 0 && !l.io.asleep {
		return true
	}
	if !l.io.asleep {
		l.enterPhase("poll")
	}
	if l.io.asleep = mayWait && (wake == sched.Never || wake > max(until, l.clock.Now())); l.io.asleep {
		if wake != sched.Never { // or else it waits for a connection that nothing will make
			l.clock.AdvanceTo(until)
		}
		return false
	}
	if wake > l.clock.Now() {
		l.chain.Break()
	}
	l.clock.AdvanceTo(wake)
	// What these callbacks start is found in the next turn, even if it is ready at once.
	for range l.readyEvents() {
		e := l.io.events[0]
		if l.io.events[0], l.io.events = nil, l.io.events[1:]; !l.finishesLate(e) {
			l.io.requests -= count(e.pooled)
			l.runTask(e.task)
			for e.Again != nil && e.Again() {
				l.runTask(l.enqueue(e.Job, trace.Task, trace.Poll))
			}
		}
	}
	l.tracer.End()
	return true
}

func (l *loop) nextWake() time.Duration {
	wake := l.timers.wakeTime()
	if list := l.timers.first(); list != nil && list.expiry <= l.milliseconds() {
		return l.clock.Now()
	}
	if len(l.io.events) > 0 {
		wake = min(wake, l.io.events[0].ready)
	}
	return wake
}

func (l *loop) readyEvents() int {
	return sort.Search(len(l.io.events), func(i int) bool { return l.io.events[i].ready > l.clock.Now() })
}

// maybeFinishEarly asks whether the pool's next result was in time for this
// poll phase, when an immediate would otherwise come first.
func (l *loop) maybeFinishEarly() {
	if !l.chooser.Open() || l.referencedImmediates == 0 || l.readyEvents() == len(l.io.events) {
		return
	}
	next := l.io.events[l.readyEvents()]
	if next.ready == next.usual && l.chooser.Choose(next.Via+" was still running", next.Via+" ended before the immediates ran") == 1 {
		l.clock.AdvanceTo(next.ready)
	}
}

// finishesLate asks whether a thread of the pool was slower than whatever comes
// next, and if so puts its event back. Delaying an operation's last step
// covers delaying any other, so only that one, which has the callback, is asked about.
func (l *loop) finishesLate(e *ioEvent) bool {
	if !l.chooser.Open() || !e.pooled || e.Callback == nil {
		return false
	}
	next := l.clock.Now()
	if l.referencedImmediates == 0 {
		wake := l.timers.wakeTime()
		// An older request that is late already has had its chance to come second.
		if i := slices.IndexFunc(l.io.events, func(other *ioEvent) bool {
			return !other.pooled || other.ready == other.usual || other.serial > e.serial
		}); i >= 0 {
			wake = min(wake, l.io.events[i].ready)
		}
		next = max(next, wake)
	}
	if next-e.usual > l.chooser.Slack() || l.chooser.Choose(e.Via+" ended next", e.Via+" took longer") == 0 {
		return false
	}
	e.ready = next + 1
	l.io.add(e)
	return true
}
