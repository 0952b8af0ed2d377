package frames

import (
	"iter"
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/vsync"
	"github.com/frameloop/frameloop/raf"
	"github.com/frameloop/frameloop/trace"
)

const longestIdlePeriod = 50 * time.Millisecond

// Idle holds a page's idle callbacks. Each runs in a task of the lowest priority.
// https://w3c.github.io/requestidlecallback/#processing
type Idle struct {
	realm *idl.Realm
	tasks *tasks.Scheduler
	pacer *vsync.Pacer

	list     raf.Callbacks[*idleCallback]
	runnable iter.Seq[*idleCallback] // those that waited when the period began
	deadline time.Duration           // the period's end
	next     *tasks.Task
	running  bool
}

type idleCallback struct {
	callback
	timeout *tasks.Task
}

type idleDeadline struct {
	at       time.Duration
	timedOut bool
}

// InstallIdle adds requestIdleCallback and cancelIdleCallback.
func InstallIdle(r *idl.Realm, scheduler *tasks.Scheduler, pacer *vsync.Pacer) *Idle {
	idle := &Idle{realm: r, tasks: scheduler, pacer: pacer}
	r.Global.Function("requestIdleCallback", 1, idle.request)
	r.Global.Action("cancelIdleCallback", 1, func(c idl.Call) {
		if cb, ok := idle.remove(c.Arg(0).Int()); ok {
			r.Tracer.Cancel(cb.job)
		}
	})
	r.Define("IdleDeadline", "", func(i *idl.Interface) {
		m := idl.On[idleDeadline](i)
		m.Bool("didTimeout", func(d idleDeadline) bool { return d.timedOut }, nil)
		m.Method("timeRemaining", 0, func(d idleDeadline, c idl.Call) idl.Value {
			return c.Float(float64(max(d.at-c.Engine.ReadClock(), 0)) / float64(time.Millisecond))
		})
	})
	return idle
}

// Running reports whether an idle callback, or one of its microtasks, is running.
func (idle *Idle) Running() bool { return idle.running }

func (idle *Idle) request(c idl.Call) idl.Value {
	timeout := time.Duration(c.Arg(1).Dict().Get("timeout").Uint()) * time.Millisecond
	job := trace.Event{Work: trace.IdleCallback, Queue: trace.IdleCallbacks, Via: "requestIdleCallback"}
	cb := &idleCallback{callback: newCallback(c, job, idle.list.Len())}
	handle := idle.list.Add(cb)
	if timeout > 0 {
		cb.timeout = &tasks.Task{Queue: trace.IdleCallbacks, Line: idle.tasks.NewLine(), Via: job.Via, Unlisted: true, Steps: func() {
			idle.remove(handle)
			idle.invoke(cb, idleDeadline{timedOut: true})
		}}
		idle.tasks.PostTimer(cb.timeout, trace.Delay{Due: c.Clock.Now() + timeout}, 0)
	}
	if !idle.running {
		idle.schedule(idle.deadline)
	}
	return c.Int(handle)
}

func (idle *Idle) remove(handle int) (*idleCallback, bool) {
	cb, ok := idle.list.Remove(handle)
	if ok {
		idle.tasks.Cancel(cb.timeout)
	}
	if idle.list.Len() == 0 {
		idle.tasks.Cancel(idle.next)
	}
	return cb, ok
}

// schedule arranges for the next callback to run once the loop is idle, but not before a given time.
func (idle *Idle) schedule(notBefore time.Duration) {
	if idle.list.Len() == 0 || idle.next.Pending() {
		return
	}
	from, _ := idle.pacer.IdleWindow()
	if idle.next == nil && !idle.pacer.Wanted() {
		// The first time, Chromium waits to hear from the compositor that no frame is coming.
		from += idle.pacer.Display().Interval()
	}
	idle.next = &tasks.Task{
		Queue: trace.IdleCallbacks, Priority: tasks.Idle, Via: "requestIdleCallback", Unlisted: true, NotBefore: notBefore, Steps: idle.step,
	}
	idle.tasks.Deliver(idle.next, max(from, notBefore))
}

func (idle *Idle) step() {
	now := idle.realm.Clock.Now()
	from, until := idle.pacer.IdleWindow()
	if from > now && idle.next.Due() <= now { // a frame has been asked for since
		idle.schedule(from)
		return
	}
	if now >= idle.deadline {
		idle.deadline = min(now+longestIdlePeriod, until, idle.tasks.NextTimer())
		idle.runnable = idle.list.Snapshot()
	}
	for cb := range idle.runnable {
		idle.tasks.Cancel(cb.timeout)
		idle.invoke(cb, idleDeadline{at: min(idle.deadline, until, idle.tasks.NextTimer())})
		return
	}
	idle.schedule(idle.deadline) // what was asked for during this period waits for the next
}

func (idle *Idle) invoke(cb *idleCallback, deadline idleDeadline) {
	idle.running = true
	cb.run(idle.realm, "requestIdleCallback", idle.realm.Wrap("IdleDeadline", deadline))
	idle.running = false
	idle.schedule(0)
}
