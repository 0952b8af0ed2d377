package node

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/trace"
)

const (
	// poolLatency is how long a thread of the pool takes over one system call.
	poolLatency = 100 * time.Microsecond
	// quickestMachine is how many times quicker than its cost a computation may be.
	quickestMachine = 4
)

// A pool is libuv's threads. Each request's cost is known when it is made, so it is given its thread and its times then.
//
// https://docs.libuv.org/en/v1.x/threadpool.html
type pool struct {
	threads []time.Duration // when each is next free; nil until the first request
	lookups []time.Duration // likewise, for the half of them that may look up names at once
}

// A request is what an open chooser needs to know of a piece of the pool's work.
type request struct {
	cost time.Duration
	// soonest is when it could end on the quickest machine.
	soonest time.Duration
}

func earliest(times []time.Duration) *time.Duration {
	return &times[slices.Index(times, slices.Min(times))]
}

// book returns when a thread starts on some work.
func (p *pool) book(now, cost time.Duration, lookup bool) (start time.Duration) {
	thread := earliest(p.threads)
	start = max(now, *thread)
	if lookup {
		turn := earliest(p.lookups)
		// It waits for another lookup's thread, and leaves the idle ones to other work.
		if i := slices.Index(p.threads, *turn); *turn > start && i >= 0 {
			thread = &p.threads[i]
		}
		start = max(start, *turn)
		*turn = start + cost
	}
	*thread = start + cost
	return start
}

// Work implements [nodeapi.Loop].
func (l *loop) Work(job nodeapi.Job) {
	p, now := &l.process.io.pool, l.clock.Now()
	if p.threads == nil {
		size := l.process.api.PoolSize()
		p.threads, p.lookups = make([]time.Duration, size), make([]time.Duration, (size+1)/2)
	}
	computing := l.clock.After(job.Cost) - now
	cost := poolLatency + computing + job.Lookup
	start := p.book(now, cost, job.Lookup > 0)
	e := &ioEvent{task: task{Job: job, lineage: l.descend(), silent: job.Callback == nil}, ready: start + cost, pooled: true}
	if l.chooser.Open() {
		l.chooser.Observe(betweenTopic)
		_, pos := l.engine.Describe(job.Callback)
		e.lineage.io, e.line = true, pos.Line
		e.request = request{cost: cost, soonest: now + (start-now+computing)/quickestMachine}
		l.io.unfinished = append(l.io.unfinished, e)
	}
	event := l.event(job, trace.PoolWork, trace.Pool)
	l.io.add(e)
	l.io.requests++
	if !l.tracer.On() {
		return
	}
	// The thread's work is one job, and the callback for its result another.
	work := l.tracer.Wait(event, trace.Delay{Asked: cost, Due: e.ready, Threads: len(p.threads)})
	event.Work, event.Queue, event.Cause, event.Pos = trace.Task, trace.Poll, work, l.engine.Here()
	if event.Pos.Line == 0 { // an earlier system call of the operation asked for it
		_, event.Pos = l.engine.Describe(job.Callback)
	}
	l.clock.At(e.ready, func() {
		l.tracer.Run(work)
		l.tracer.End()
		e.id = l.tracer.Enqueue(event)
	})
}

// mayBeReady reports whether a quicker machine would have the next event by now.
func (l *loop) mayBeReady() bool {
	return len(l.io.events) > 0 && l.io.events[0].soonest <= l.clock.Now()+l.chooser.Slack()
}

// hasThread reports whether the earlier requests that have yet to end leave a thread for e.
// They always do, unless an open chooser has made some late.
func (l *loop) hasThread(e *ioEvent) bool {
	p, work, lookups := &l.process.io.pool, 0, 0
	for _, earlier := range l.io.unfinished {
		if earlier == e {
			break
		}
		if earlier.Lookup > 0 {
			lookups++
		} else {
			work++
		}
		if work+min(lookups, len(p.lookups)) >= len(p.threads) {
			return false
		}
	}
	return true
}

// lacksThread reports whether late requests still fill the pool, and if so keeps e back.
func (l *loop) lacksThread(e *ioEvent) bool {
	if !e.pooled || l.hasThread(e) {
		return false
	}
	l.io.threadless = append(l.io.threadless, e)
	return true
}

// freeThread gives the thread of a request that has ended to the next that lacks one.
func (l *loop) freeThread(ended *ioEvent) {
	p := &l.io
	if i := slices.Index(p.unfinished, ended); i >= 0 {
		p.unfinished = slices.Delete(p.unfinished, i, i+1)
	}
	p.threadless = slices.DeleteFunc(p.threadless, func(e *ioEvent) bool {
		starts := l.hasThread(e)
		if starts {
			e.ready, e.soonest = l.clock.Now()+e.cost, l.clock.Now()+e.cost/quickestMachine
			p.add(e)
		}
		return starts
	})
}
