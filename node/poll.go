package node

import (
	"slices"
	"sort"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/trace"
)

// A poller holds the I/O that is under way.
type poller struct {
	events   []*ioEvent // by the time that each is ready
	expected []*ioEvent // those that are still to come from outside the process, likewise
	offered  bool       // the user has been told how to send a request
	requests int        // the events that keep the loop alive
	pool     pool
	asleep   bool // the poll phase was left in the middle of its wait

	// The rest matters only to an open chooser.
	late    clock.Latecomers[*ioEvent]
	waited  time.Duration // for the pool or the system, in all
	batch   int           // the events that this poll phase has yet to run
	quick   bool          // timers wait for the next callback
	effects int           // the script's, when the running task began
	// lateSince is the count of the world's tasks when the oldest latecomer was put off.
	lateSince int
	// unfinished has the pool's requests in the order that they were made, and threadless those that wait for a late one.
	unfinished, threadless []*ioEvent
}

// An ioEvent is something that the poll phase will find.
type ioEvent struct {
	task
	request
	ready  time.Duration
	pooled bool
	// outside names what came from outside the process.
	outside string
	line    int32
	// posted is set for what another thread sent.
	posted bool
	source nodeapi.Source
}

func (p *poller) add(e *ioEvent) {
	i := sort.Search(len(p.events), func(i int) bool { return p.events[i].ready > e.ready })
	p.events = slices.Insert(p.events, i, e)
}

// Signal implements [nodeapi.Loop].
func (l *loop) Signal(job nodeapi.Job) {
	if l.world.running != l || l.over {
		l.post(job, 0, job.Via, 0)
		return
	}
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
	if mayWait {
		wake = l.awaitThreads(wake, until)
	}
	if l.io.asleep = mayWait && (wake == clock.Never || wake > max(until, l.clock.Now())); l.io.asleep {
		if wake != clock.Never || l.world.hasTurns() { // or else it waits for a connection that nothing will make
			l.api.Vitals.Waits(l.clock.Now(), until)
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
		if l.io.events[0], l.io.events = nil, l.io.events[1:]; !l.lacksThread(e) && !l.finishesLate(e) {
			l.runEvent(e)
		}
	}
	l.tracer.End()
	return true
}

func (l *loop) runEvent(e *ioEvent) {
	l.io.requests -= count(e.pooled)
	l.freeThread(e)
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
	l.idled(l.clock.Now(), until)
	l.clock.AdvanceTo(until)
}

func (l *loop) idled(from, to time.Duration) {
	if len(l.io.events) > 0 {
		l.io.waited += max(0, to-from)
	}
	l.api.Vitals.Waits(from, to)
}

func (l *loop) nextWake() time.Duration {
	if l.io.quick && l.mayBeReady() {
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
