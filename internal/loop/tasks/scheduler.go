package tasks

import (
	"iter"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// Config is what a Scheduler works with.
type Config struct {
	Clock   *clock.Clock
	Tracer  *tracer.Tracer
	Chooser *clock.Chooser
	Limits  limit.Limits
	// Stop ends the run because of a limit.
	Stop func(cause words.Message, flag string)
}

// A Scheduler holds every task that is waiting or queued.
type Scheduler struct {
	Config
	// Rivals returns what else could go next, besides the tasks. It is asked only for an open chooser.
	Rivals func() []Rival
	// Expects reports whether more is to come than the tasks and the rivals. It is asked only for an open chooser.
	Expects func() bool
	// Topics lists the Vias of tasks that only fire an event of that name, and so are their own Topic.
	Topics []string
	// BeforePick may change priorities just before they are compared.
	BeforePick func()

	ready      clock.Heap[*Task]
	timers     clock.Heap[*Task]
	arrivals   clock.Heap[*Task]
	timerAlarm *clock.Alarm
	wakeUps    time.Duration // if not 0, timers wake only at its multiples
	fellDue    []*Task
	overtaken  bool // a zero-delay timer was queued after one in fellDue
	hold       *clock.Alarm
	order      uint64
	lines      Line
	began      time.Duration
	busy       bool
	passedOver passedOver
	chain      clock.Chain
	lineage
	family
}

// New returns a scheduler with no tasks.
func New(config Config) *Scheduler {
	s := &Scheduler{Config: config}
	s.family = family{root: s, latecomers: &clock.Latecomers[*Task]{Chooser: config.Chooser}}
	if s.Chooser.Open() && s.Chooser.Situation == nil {
		s.Chooser.Situation = s.situation
	}
	return s
}

// NewLine returns a source that no task has used yet.
func (s *Scheduler) NewLine() Line {
	s.lines++
	return s.lines
}

// Post queues a task.
func (s *Scheduler) Post(t *Task) {
	s.admit(t, s.Clock.Now())
	if s.Tracer.On() && !t.Unlisted {
		t.id = s.Tracer.Enqueue(t.job())
	}
	s.enqueue(t)
}

// PostTimer queues a task when a delay has passed. Chromium lets a timer that
// has leeway wait for a more exact one that falls due within it.
func (s *Scheduler) PostTimer(t *Task, delay trace.Delay, leeway time.Duration) {
	t.timer, t.delay = true, max(delay.Asked, delay.Due-s.Clock.Now())
	s.admit(t, delay.Due)
	s.recordWait(t, delay)
	if delay.Due <= s.Clock.Now() {
		s.overtaken = len(s.fellDue) > 0
		s.Tracer.Ready(t.id)
		s.enqueue(t)
		return
	}
	t.state, t.latest = timing, delay.Due+leeway
	t.ticket = s.timers.Push(t, t.waitingRank())
	s.armTimerAlarm()
}

// Deliver queues a task that comes from outside the thread, at the given time.
func (s *Scheduler) Deliver(t *Task, at time.Duration) {
	t.outside = t.Priority != Idle && !t.Punctual
	s.admit(t, at)
	s.recordWait(t, trace.Delay{Asked: at - s.Clock.Now(), Due: at})
	s.await(t, at)
}

func (s *Scheduler) await(t *Task, at time.Duration) {
	t.state, t.latest = arriving, at
	t.ticket = s.arrivals.Push(t, t.waitingRank())
	t.alarm = s.Clock.At(at, func() {
		s.arrivals.Remove(t.ticket)
		s.Tracer.Ready(t.id)
		s.enqueue(t)
	})
}

func (s *Scheduler) admit(t *Task, due time.Duration) {
	if n := s.Len(); n >= s.Limits.Pending {
		s.Stop(words.Say("runaway.tasks").Int("waiting", n), limit.PendingFlag)
	}
	if cause := s.chain.Link(t.Via, s.Limits.Tasks, s.Len(), s.Clock.IsAwaited()); !cause.IsZero() {
		s.Stop(cause, limit.TasksFlag)
	}
	s.order++
	t.order, t.due = s.order, due
	if (s.Chooser.Open() || s.Tracer.On()) && !s.Clock.Ringing() && t.Pos.File == "" {
		t.Pos = s.Tracer.Here()
	}
	if s.Chooser.Open() {
		s.adopt(t)
	}
}

func (s *Scheduler) recordWait(t *Task, delay trace.Delay) {
	if s.Tracer.On() && !t.Unlisted {
		t.id = s.Tracer.Wait(t.job(), delay)
	}
}

func (s *Scheduler) enqueue(t *Task) {
	s.order++
	t.state, t.order = ready, s.order
	t.ticket = s.ready.Push(t, t.readyRank())
}

// armTimerAlarm keeps one alarm on the clock, for the first timer.
func (s *Scheduler) armTimerAlarm() {
	if s.timerAlarm.Pending() && s.timers.Len() > 0 && s.timerAlarm.Time() == s.wakeUpFor(s.timers.First()) {
		return
	}
	s.timerAlarm.Stop()
	if s.timers.Len() > 0 {
		s.timerAlarm = s.Clock.At(s.wakeUpFor(s.timers.First()), s.collectDueTimers)
	}
}

// Throttle lets timers that have a delay wake only once in a period, or with 0 whenever they are due.
func (s *Scheduler) Throttle(period time.Duration) {
	s.wakeUps = period
	s.armTimerAlarm()
}

// wakeUpFor returns when the thread notices that a timer is due.
func (s *Scheduler) wakeUpFor(t *Task) time.Duration {
	if s.wakeUps == 0 {
		return t.due
	}
	return (t.due + s.wakeUps - 1).Truncate(s.wakeUps)
}

func (s *Scheduler) collectDueTimers() {
	for s.timers.Len() > 0 && s.timers.First().due <= s.Clock.Now() {
		t := s.timers.First()
		s.timers.Remove(t.ticket)
		t.state = fellDue
		s.fellDue = append(s.fellDue, t)
		s.Tracer.Move(t.id, t.Queue)
	}
	s.armTimerAlarm()
}

// enqueueDueTimers gives timers their place in line. Chromium looks at its timers only between
// tasks, so one that fell due during a task goes behind everything that the task queued.
func (s *Scheduler) enqueueDueTimers() {
	for _, t := range s.fellDue {
		if t.state != fellDue {
			continue
		}
		if s.overtaken {
			s.Tracer.Ready(t.id)
		}
		s.enqueue(t)
	}
	clear(s.fellDue)
	s.fellDue, s.overtaken = s.fellDue[:0], false
}

// Cancel keeps a task from running, if it is still pending.
func (s *Scheduler) Cancel(t *Task) {
	if !t.Pending() {
		return
	}
	switch t.state {
	case ready:
		s.ready.Remove(t.ticket)
	case timing:
		s.timers.Remove(t.ticket)
		s.armTimerAlarm()
	case arriving:
		s.arrivals.Remove(t.ticket)
		t.alarm.Stop()
	case late:
		s.latecomers.Remove(t)
		s.lateTasks--
	}
	t.state = done
	s.Tracer.Cancel(t.id)
}

// Reprioritize moves a task to another queue and priority. It keeps its age.
func (s *Scheduler) Reprioritize(t *Task, queue trace.Queue, priority Priority) {
	moved := queue != t.Queue
	if t.state != ready {
		t.Queue, t.Priority = queue, priority
		return
	}
	s.ready.Remove(t.ticket)
	t.Queue, t.Priority = queue, priority
	t.ticket = s.ready.Push(t, t.readyRank())
	if moved {
		s.Tracer.Move(t.id, queue)
	}
}

// Hold keeps back every task but input and urgent rendering, until Release or the given time.
func (s *Scheduler) Hold(until time.Duration) {
	if !s.hold.Pending() {
		s.hold = s.Clock.At(until, func() {})
	}
}

// Release ends a Hold.
func (s *Scheduler) Release() { s.hold.Stop() }

// Next removes the task that is to run now and returns it, or nil if there is none.
func (s *Scheduler) Next() *Task {
	var t *Task
	if s.Chooser.Open() {
		t = s.chosen()
	} else {
		t = s.usual()
	}
	if t == nil {
		s.busy = false
		s.chain.Break()
		return nil
	}
	s.busy = true
	s.chain.Begin()
	s.ready.Remove(t.ticket)
	t.state = done
	return t
}

// Begin records that a task from Next starts.
func (s *Scheduler) Begin(t *Task) {
	if s.Tracer.On() && !t.Unlisted {
		s.Tracer.RunAs(t.id, trace.Event{Via: t.Via})
	}
	s.began = s.Clock.Now()
	s.Clock.Spend(clock.CostTask)
}

// Began returns when the latest task started.
func (s *Scheduler) Began() time.Duration { return s.began }

// End records that a task ends.
func (s *Scheduler) End(t *Task) {
	if s.running != nil {
		s.running.ended, s.running = s.Clock.Now(), nil
	}
	if !t.Unlisted {
		s.Tracer.End()
	}
}

// usual returns the task that Chromium would run now.
func (s *Scheduler) usual() *Task {
	s.enqueueDueTimers()
	if s.BeforePick != nil {
		s.BeforePick()
	}
	if s.ready.Len() == 0 || s.hold.Pending() && s.ready.First().Priority < UrgentRendering {
		return nil
	}
	return s.ready.First()
}

// Busy reports whether a task has started since the loop last had nothing to do.
func (s *Scheduler) Busy() bool { return s.busy }

// Ready returns the number of tasks that are queued.
func (s *Scheduler) Ready() int { return s.ready.Len() }

// Len returns the number of tasks that are waiting or queued.
func (s *Scheduler) Len() int {
	return s.ready.Len() + s.timers.Len() + s.arrivals.Len() + len(s.fellDue) + s.lateTasks
}

// NextTimer returns when the first timer falls due, or clock.Never.
func (s *Scheduler) NextTimer() time.Duration {
	if s.timers.Len() == 0 {
		return clock.Never
	}
	return s.wakeUpFor(s.timers.First())
}

// All yields every task that is waiting or queued.
func (s *Scheduler) All(yield func(*Task) bool) {
	for _, group := range []iter.Seq[*Task]{s.ready.All(), slices.Values(s.fellDue), s.timers.All(), s.arrivals.All(), s.ownLatecomers} {
		for t := range group {
			if t.Pending() && !yield(t) {
				return
			}
		}
	}
}
