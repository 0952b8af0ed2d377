package scheduler

import (
	"container/list"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// https://wicg.github.io/scheduling-apis/#sec-task-signal
type taskSignal struct {
	events.Signal
	priority   trace.Queue
	changing   bool
	tasks      list.List // of *tasks.Task
	source     *taskSignal
	dependents []*taskSignal // those from TaskSignal.any that take their priority from this one
}

func (s *scheduler) newSignal(priority trace.Queue) *taskSignal {
	signal := &taskSignal{priority: priority}
	s.events.InitSignal("TaskSignal", signal)
	return signal
}

// add makes a task follow the signal's priority until remove is called. A nil signal does nothing.
func (signal *taskSignal) add(task *tasks.Task) (remove func()) {
	if signal == nil {
		return func() {}
	}
	entry := signal.tasks.PushBack(task)
	return func() { signal.tasks.Remove(entry) }
}

func (s *scheduler) describeTaskSignal(i *idl.Interface) {
	m := idl.On[*taskSignal](i)
	m.String("priority", func(signal *taskSignal) string { return string(signal.priority) }, nil)
	s.events.Handlers(i, "prioritychange")
	i.Static().Function("any", 1, func(c idl.Call) idl.Value {
		signal := s.newSignal(trace.UserVisible)
		signal.Follow(c.Arg(0))
		priority := c.Arg(1).Dict().Get("priority")
		source, ok := idl.Unwrap[*taskSignal](c.Realm, priority.Value)
		if !ok {
			signal.priority = priorityOf(priority)
			return signal.Object()
		}
		if source.source != nil {
			source = source.source
		}
		signal.priority, signal.source, source.dependents = source.priority, source, append(source.dependents, signal)
		return signal.Object()
	})
}

func (s *scheduler) describeTaskController(i *idl.Interface) {
	m := idl.On[*events.Controller](i)
	m.Constructor(0, func(c idl.Call) *events.Controller {
		return &events.Controller{Signal: s.newSignal(priorityOf(c.Arg(0).Dict().Get("priority")))}
	})
	m.Action("setPriority", 1, func(controller *events.Controller, c idl.Call) {
		signal, priority := controller.Signal.(*taskSignal), priorityOf(c.Arg(0))
		if signal.changing {
			panic(c.Exception("NotAllowedError", "Cannot change priority when a prioritychange event is being processed."))
		}
		s.changePriority(signal, priority)
	})
}

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
func (s *scheduler) changePriority(signal *taskSignal, priority trace.Queue) {
	previous := signal.priority
	if priority == previous {
		return
	}
	signal.priority, signal.changing = priority, true
	for entry := signal.tasks.Front(); entry != nil; entry = entry.Next() {
		task := entry.Value.(*tasks.Task)
		s.tasks.Reprioritize(task, priority, rank(task, priority))
	}
	s.events.Dispatch(signal, events.Init{
		Class: "TaskPriorityChangeEvent", Type: "prioritychange",
		Fields: events.Fields{"previousPriority": s.realm.String(string(previous))},
	})
	for _, dependent := range signal.dependents {
		s.changePriority(dependent, priority)
	}
	signal.changing = false
}
