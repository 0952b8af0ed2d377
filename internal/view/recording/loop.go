package recording

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/trace"
)

// queues is a set of the parts of a [panes.Loop].
type queues uint8

const (
	microtasks queues = 1 << iota
	ticks
	callbacks
	tasks
	waiting
	allQueues = 1<<iota - 1
)

func holding(queue trace.Queue) queues {
	switch queue {
	case trace.Microtasks:
		return microtasks
	case trace.NextTicks:
		return ticks
	case trace.AnimationFrames, trace.IdleCallbacks:
		return callbacks
	}
	return tasks
}

// loops makes each step's loop from the one before, since a step changes few of its queues.
type loops struct {
	changed queues
	stages  map[history.Stage][]panes.Stage
}

func (l *loops) note(c history.Cursor, e trace.Event, job *history.Job) {
	switch isNew := job != nil && job.Asked.Cursor == c; {
	case e.Kind == trace.Wait && isNew:
		l.changed |= waiting
	case e.Kind == trace.Enqueue && isNew, e.Kind == trace.Start && !isNew:
		l.changed |= holding(job.Queue) | holding(e.Queue)
	case e.Kind == trace.Wait, e.Kind == trace.Enqueue, e.Kind == trace.Cancel:
		l.changed = allQueues
	}
}

func (l *loops) next(s *panes.Scene, loop panes.Loop, state *history.State) panes.Loop {
	threads := min(len(state.Threads), mostThreads)
	if len(loop.Threads) != threads {
		loop = s.Loop(mostJobs)
		loop.Threads = loop.Threads[:threads]
		return loop
	}
	stage := state.Thread(s.Thread).Stage()
	if l.stages[stage] == nil {
		l.stages[stage] = s.Stages()
	}
	loop.Stages, loop.Stack = l.stages[stage], s.Stack(mostJobs)
	if l.changed&microtasks != 0 {
		loop.Microtasks = s.Microtasks(mostJobs)
	}
	if l.changed&waiting != 0 || loop.Waiting.Total > 0 { // its timers count down
		loop.Waiting = s.Waiting(mostJobs)
	}
	if l.changed&ticks != 0 && loop.Ticks != nil {
		loop.Ticks = new(s.Ticks(mostJobs))
	}
	if l.changed&callbacks != 0 && loop.Callbacks != nil {
		loop.Callbacks = new(s.Callbacks(mostJobs))
	}
	if l.changed&tasks != 0 && loop.Tasks != nil {
		loop.Tasks = new(s.Tasks(mostJobs))
	}
	return loop
}
