package node

import (
	"slices"
	"sort"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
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
	expected []*ioEvent // those that are still to come from outside the process, likewise
	offered  bool       // the user has been told how to send a request
	requests int        // the events that keep the loop alive
	threads  [poolThreads]time.Duration
	asleep   bool // the poll phase was left in the middle of its wait

	// The rest matters only to an open chooser.
	late   clock.Latecomers[*ioEvent]
	waited time.Duration // for the pool or the system, in all
	batch  int           // the events that this poll phase has yet to run
	quick  bool          // timers wait for the next callback
}

// An ioEvent is something that the poll phase will find.
type ioEvent struct {
	task
	ready  time.Duration
	pooled bool
	// outside names what came from outside the process.
	outside string
	line    int32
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
	e := &ioEvent{task: task{Job: job, lineage: l.descend(), silent: job.Callback == nil}, ready: *free, pooled: true}
	if l.chooser.Open() {
		l.chooser.Observe(betweenTopic)
		_, pos := l.engine.Describe(job.Callback)
		e.lineage.io, e.line = true, pos.Line
	}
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
	l.admit()
	l.maybeFinishEarly()
	late, came := l.latecomer()
	mayWait = mayWait && !came
	wake := l.clock.Now()
	if mayWait {
		wake = max(wake, l.nextWake())
	}
	if wake == l.clock.Now() && l.readyEvents() == 0 && !l.io.asleep && !came {
		return true
	}
	if !l.io.asleep {
		l.enterPhase("poll")
	}
	if l.io.asleep = mayWait && (wake == clock.Never || wake > max(until, l.clock.Now())); l.io.asleep {
		if wake != clock.Never { // or else it waits for a connection that nothing will make
			l.clock.AdvanceTo(until)
		}
		l.offerRequest()
		return false
	}
	if wake > l.clock.Now() {
		l.chain.Break()
	}
	l.waitForIO(wake)
	l.admit()
	// What these callbacks start is found in the next turn, even if it is ready at once.
	for l.io.batch = l.readyEvents(); came || l.io.batch > 0; late, came = l.latecomer() {
		if came {
			l.runEvent(late)
			continue
		}
		e := l.io.events[0]
		l.io.batch--
		if l.io.events[0], l.io.events = nil, l.io.events[1:]; !l.finishesLate(e) {
			l.runEvent(e)
		}
	}
	l.tracer.End()
	return true
}

func (l *loop) runEvent(e *ioEvent) {
	l.io.requests -= count(e.pooled)
	l.runTask(e.task)
	for e.Again != nil && e.Again() {
		l.runTask(l.enqueue(e.Job, trace.Task, trace.Poll))
	}
}

// Block implements [nodeapi.Loop].
func (l *loop) Block(cost time.Duration) {
	before := l.clock.Now()
	l.clock.Spend(cost)
	l.io.waited += l.clock.Now() - before
}

// waitForIO lets time pass, and notes how much of it a quicker pool would have saved.
func (l *loop) waitForIO(until time.Duration) {
	if len(l.io.events) > 0 {
		l.io.waited += max(0, until-l.clock.Now())
	}
	l.clock.AdvanceTo(until)
}

func (l *loop) nextWake() time.Duration {
	if l.io.quick && len(l.io.events) > 0 {
		return l.io.events[0].ready
	}
	wake := min(l.timers.wakeTime(), l.nextArrival())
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
