// Package scheduler is scheduler.postTask and scheduler.yield, with TaskController and TaskSignal.
//
// https://wicg.github.io/scheduling-apis/
package scheduler

import (
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

type scheduler struct {
	idl.Wrapper
	realm  *idl.Realm
	events *events.Events
	tasks  *tasks.Scheduler
	isIdle func() bool
}

// state is where a task's priority and its abort come from.
type state struct {
	priority trace.Queue // used if there is no follows
	follows  *taskSignal
	abort    *events.Signal
}

func (st *state) queue() trace.Queue {
	if st.follows != nil {
		return st.follows.priority
	}
	return st.priority
}

// Install defines the interfaces. isIdle reports whether an idle callback is running.
func Install(ev *events.Events, queues *tasks.Scheduler, isIdle func() bool) {
	r := ev.Realm
	s := &scheduler{realm: r, events: ev, tasks: queues, isIdle: isIdle}
	r.Define("Scheduler", "", func(i *idl.Interface) {
		m := idl.On[*scheduler](i)
		m.Async("postTask", 1, (*scheduler).postTask)
		m.Async("yield", 0, (*scheduler).yield)
	})
	r.Define("TaskSignal", "AbortSignal", s.describeTaskSignal)
	r.Define("TaskController", "AbortController", s.describeTaskController)
	r.Global.Replaceable("scheduler", func() idl.Value { return r.Wrap("Scheduler", s) })
}

func (s *scheduler) postTask(c idl.Call) idl.Value {
	callback, options := c.Arg(0).Function(), c.Arg(1).Dict()
	var delay time.Duration
	if given := options.Get("delay"); !given.Missing() {
		delay = clock.Delay(given.Count())
	}
	priority := options.Get("priority")
	st := &state{priority: priorityOf(priority)}
	signal := options.Get("signal")
	st.abort = events.SignalOf(signal)
	if priority.Missing() {
		st.follows, _ = idl.Unwrap[*taskSignal](s.realm, signal.Value)
	}
	task := &tasks.Task{Via: "scheduler.postTask"}
	if c.Tracer.On() {
		task.Name, _ = c.Engine.Describe(callback)
	}
	return s.schedule(task, st, delay, func(promise *js.Promise) {
		s.realm.Run(s.realm.Span(trace.Callback, task.Via, callback), func() *js.Error {
			if result, err := s.realm.Engine.Call(callback, nil); err != nil {
				promise.Reject(err.Value)
			} else {
				promise.Resolve(result)
			}
			return nil
		})
	})
}

const viaYield = "scheduler.yield"

func (s *scheduler) yield(idl.Call) idl.Value {
	st, _ := s.realm.Engine.Continuation().(*state)
	switch {
	case st != nil:
	case s.isIdle():
		st = &state{priority: trace.Background}
	default:
		st = &state{priority: trace.UserVisible}
	}
	return s.schedule(&tasks.Task{Via: viaYield}, st, 0, func(promise *js.Promise) {
		promise.Resolve(nil)
		s.realm.Engine.Checkpoint()
	})
}

// schedule queues a task, and returns the promise that its steps settle unless it is aborted first.
func (s *scheduler) schedule(task *tasks.Task, st *state, delay time.Duration, steps func(*js.Promise)) idl.Value {
	if st.abort.Aborted() {
		return s.realm.Engine.Rejected(st.abort.Reason())
	}
	promise := s.realm.Engine.NewPromise()
	unfollow := st.follows.add(task)
	forget := st.abort.OnAbort(func() {
		unfollow()
		s.tasks.Cancel(task)
		promise.Reject(st.abort.Reason())
	})
	task.Queue = st.queue()
	task.Priority = rank(task, task.Queue)
	task.Steps = func() {
		unfollow()
		s.realm.Engine.SetContinuation(st) // for scheduler.yield to inherit, even after an await
		steps(promise)
		s.realm.Engine.SetContinuation(nil)
		forget()
	}
	if delay > 0 {
		s.tasks.PostTimer(task, trace.Delay{Asked: delay, Due: s.realm.Clock.Now() + delay}, 0)
	} else {
		s.tasks.Post(task)
	}
	return promise.Object
}

// priorityOf converts a TaskPriority. The priorities and their queues have the same names.
func priorityOf(in idl.Input) trace.Queue {
	return trace.Queue(in.Enum("TaskPriority", string(trace.UserVisible), string(trace.UserBlocking), string(trace.Background)))
}

// rank places a priority among the loop's. A continuation outranks the other tasks of its priority.
func rank(task *tasks.Task, queue trace.Queue) tasks.Priority {
	plain, continuation := tasks.Normal, tasks.NormalContinuation
	switch queue {
	case trace.UserBlocking:
		plain, continuation = tasks.UserBlocking, tasks.UserBlockingContinuation
	case trace.Background:
		plain, continuation = tasks.Background, tasks.BackgroundContinuation
	}
	if task.Via == viaYield {
		return continuation
	}
	return plain
}
