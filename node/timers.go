package node

import (
	"container/list"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/trace"
)

// timers holds one list for each duration, as Node does. The timers of a list
// fall due in the order that they were set, so only the lists need sorting.
// Node counts their time in whole milliseconds.
type timers struct {
	byDuration        map[int64]*timerList
	byExpiry          clock.Heap[*timerList]
	serial            int
	count, referenced int
}

type timerList struct {
	list.List
	duration, expiry int64
	ticket           clock.Ticket
}

type timer struct {
	task
	loop            *loop
	asked           time.Duration
	duration, start int64
	due             time.Duration // exactly
	waited          time.Duration // for I/O, by the loop, before it was set
	serial          int
	repeats         bool
	referenced      bool
	cancelled       bool
	list            *timerList // nil unless it waits
	element         *list.Element
	alarm           *clock.Alarm // tells the trace when it is due
}

func (l *loop) milliseconds() int64 { return l.clock.Now().Milliseconds() }

func (ts *timers) first() *timerList {
	if ts.byExpiry.Len() == 0 {
		return nil
	}
	return ts.byExpiry.First()
}

// place puts a list behind those that already have the same expiry.
func (ts *timers) place(list *timerList, expiry int64) {
	list.expiry = expiry
	list.ticket = ts.byExpiry.Push(list, clock.Rank{Key: expiry, Serial: uint64(ts.serial)})
}

func (tl *timerList) front() *timer { return tl.Front().Value.(*timer) }

func (t *timer) expiry() int64 { return t.start + t.duration }

func (ts *timers) all(yield func(*timer) bool) {
	for list := range ts.byExpiry.All() {
		for e := list.Front(); e != nil; e = e.Next() {
			if !yield(e.Value.(*timer)) {
				return
			}
		}
	}
}

// runTimers is the timers phase. Each list that is due is emptied of its due
// timers before the next starts, even if that one holds a timer that was due sooner.
func (l *loop) runTimers() {
	l.api.Vitals.Turned(l.clock.Now())
	if !l.paceTimers() {
		return
	}
	now, newest, entered, threw := l.milliseconds(), l.timers.serial, false, false
	due := func() bool { return l.timers.first() != nil && l.timers.first().expiry <= now }
	// After any exception Node 10 reads the clock again, and runs what is then due before it tries the ticks.
	again := false
	startOver := func() { now, newest, again = l.milliseconds(), l.timers.serial, true }
	for due() {
		list := l.timers.first()
		again = false
		if !entered {
			entered = true
			l.enterPhase("timers")
		}
		for list.Len() > 0 && list.front().expiry() <= now && list.front().serial <= newest {
			if threw = l.fire(list.front()); threw && l.node10 {
				startOver()
			}
		}
		if list.Len() > 0 {
			l.timers.serial++
			l.timers.byExpiry.Remove(list.ticket)
			l.timers.place(list, max(list.front().expiry(), now+1))
		}
		kept := l.timers.byDuration[list.duration] != nil // a list that has run dry is not tried again
		for l.node10 && (!kept || !again || !due()) {
			if l.runTicks(); !l.leftBehind {
				break
			}
			startOver()
		}
	}
	if threw {
		l.runTicks()
	}
	if entered {
		l.tracer.End()
	}
}

// wakeTime returns when a poll phase with nothing else to wait for ends.
func (ts *timers) wakeTime() time.Duration {
	list := ts.first()
	if list == nil {
		return clock.Never
	}
	expiry := time.Duration(list.expiry) * time.Millisecond
	due := list.front().due
	switch {
	case due < expiry || due >= expiry+time.Millisecond:
		return expiry
	case due > expiry+time.Millisecond/2:
		// Waking just before a new millisecond would split what the callback sets, as real runs seldom do.
		return expiry + time.Millisecond
	}
	return due
}

func (l *loop) fire(t *timer) (threw bool) {
	t.remove()
	fired, start := t.task, l.clock.Now()
	if t.repeats {
		fired.Run = func() {
			err := l.engine.Try(t.Run)
			t.rearm(start) // an interval counts from the start of its callback, even one that throws
			if err != nil {
				err.Throw()
			}
		}
	}
	before := l.api.Effects()
	if threw = l.runInBatch(fired); !t.referenced && l.api.Effects() != before {
		l.chooser.Observe(unreferencedTopic)
	}
	return threw
}

// SetTimer implements [nodeapi.Loop].
func (l *loop) SetTimer(job nodeapi.Job, asked, delay time.Duration, repeats bool) nodeapi.Timer {
	t := &timer{task: task{Job: job}, loop: l, asked: asked, duration: delay.Milliseconds(), repeats: repeats, referenced: true}
	l.maybeStall(t)
	t.insert(l.clock.Now())
	return t
}

func (t *timer) insert(start time.Duration) {
	l, ts := t.loop, &t.loop.timers
	event := l.event(t.Job, trace.Task, trace.Timers)
	delay := time.Duration(t.duration) * time.Millisecond
	ts.serial++
	t.start, t.due, t.serial = start.Milliseconds(), start+delay, ts.serial
	if t.waited, t.lineage = l.io.waited, l.descend(); t.lineage != nil {
		t.lineage.timer = true // Node's intervals drift, so theirs adds up too
	}
	if t.list = ts.byDuration[t.duration]; t.list == nil {
		if ts.byDuration == nil {
			ts.byDuration = map[int64]*timerList{}
		}
		t.list = &timerList{duration: t.duration}
		ts.byDuration[t.duration] = t.list
		ts.place(t.list, t.expiry())
	}
	t.element = t.list.PushBack(t)
	ts.count++
	ts.referenced += count(t.referenced)
	if l.tracer.On() {
		id := l.tracer.Wait(event, trace.Delay{Asked: t.asked, Due: t.due, Clamped: t.asked < delay})
		t.id, t.alarm = id, l.clock.At(t.due.Truncate(time.Millisecond), func() { l.tracer.Ready(id) })
	}
}

func (t *timer) remove() {
	ts := &t.loop.timers
	t.list.Remove(t.element)
	if t.list.Len() == 0 {
		delete(ts.byDuration, t.duration)
		ts.byExpiry.Remove(t.list.ticket)
	}
	t.list = nil
	ts.count--
	ts.referenced -= count(t.referenced)
}

// withdraw takes the timer out of its list, if it is in one.
func (t *timer) withdraw() {
	if t.list != nil {
		t.remove()
		t.alarm.Stop()
		t.loop.tracer.Cancel(t.id)
	}
}

func (t *timer) rearm(start time.Duration) {
	if !t.cancelled {
		t.withdraw()
		t.insert(start + t.loop.maybeStall(t))
	}
}

func (t *timer) Refresh() { t.rearm(t.loop.clock.Now()) }

func (t *timer) Cancel() {
	t.withdraw()
	t.cancelled = true
}

func (t *timer) HasRef() bool { return t.referenced }

func (t *timer) SetRef(on bool) {
	if t.list != nil {
		t.loop.timers.referenced += count(on) - count(t.referenced)
	}
	t.referenced = on
}
