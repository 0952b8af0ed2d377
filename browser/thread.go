package browser

import (
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
)

const (
	threadStartUp = 2 * time.Millisecond
	// slice is how far a thread runs ahead of its parent. It is no longer than
	// a message takes, so that none arrives in the other's past.
	slice = messaging.ThreadDelay
)

var errTerminated = errors.New("the worker was terminated")

// A thread runs an event loop beside its parent's, in virtual time. It is a coroutine that an
// alarm on the parent's clock resumes for a slice at a time, even in the middle of a task.
type thread struct {
	parent  *eventLoop
	loop    *eventLoop // nil until it begins
	closing bool

	resume func() (struct{}, bool) // nil unless it is alive
	stop   func()
	yield  func(struct{}) bool
	turn   *clock.Alarm // on the parent's clock
	err    error
}

func (t *thread) begin() {
	l := t.loop
	l.tasks.Join(t.parent.tasks, t.schedule)
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		t.yield = yield
		t.err = l.engine.Enter(func() { l.run(clock.Never, func() bool { return t.closing }) })
		l.tracer.EndAll()
	})
	t.schedule()
}

// schedule sets the thread's next turn for when it has something to do.
func (t *thread) schedule() {
	l := t.loop
	at := l.clock.Next()
	if l.tasks.Busy() || l.tasks.Ready() > 0 {
		at = l.clock.Now()
	}
	if t.resume == nil || t.turn.Pending() && t.turn.Time() <= at || at == clock.Never {
		return
	}
	t.turn.Stop()
	t.turn = t.parent.clock.At(at, t.takeTurn)
	t.parent.messaging.Wake() // the parent may be a sleeping thread too
}

func (t *thread) takeTurn() {
	l := t.loop
	l.clock.At(max(t.parent.clock.Now(), l.clock.Now())+slice, func() {
		if !t.yield(struct{}{}) {
			l.engine.Stop(errTerminated)
		}
	})
	l.running = l
	_, alive := t.resume()
	l.running = t.parent
	t.turn.Stop() // it may have woken itself
	if alive {
		t.schedule()
		return
	}
	t.kill()
	if t.err != nil {
		t.parent.engine.Stop(t.err)
	}
}

// kill ends the thread wherever it is. What it had queued never runs.
func (t *thread) kill() {
	if t.resume == nil {
		return
	}
	t.resume = nil
	t.stop()
	t.turn.Stop()
	t.loop.terminateWorkers()
	t.loop.messaging.Close()
	for _, task := range slices.Collect(t.loop.tasks.All) {
		t.loop.tasks.Cancel(task)
	}
}

// rival lets the thread run until it has something for its parent, or has nothing to do.
func (t *thread) rival() (tasks.Rival, bool) {
	if !t.turn.Pending() {
		return tasks.Rival{}, false
	}
	parent := t.parent
	return tasks.Rival{Label: clock.TheWorker, Varies: clock.VaryIO, Earliest: t.turn.Time(), Due: clock.Never, Hasten: func() *tasks.Task {
		before, end := parent.tasks.Len(), t.turn.Time()+parent.chooser.Slack()
		for t.turn.Pending() && t.turn.Time() <= end && parent.tasks.Len() == before {
			parent.clock.AdvanceTo(t.turn.Time())
		}
		return nil
	}}, true
}
