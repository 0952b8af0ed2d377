package tasks

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// idleSlack is how much later than Chromium's usual time an idle period may begin.
const idleSlack = 50 * time.Millisecond

// stepsPerSource is the work of making a rival.
const stepsPerSource = 20

// A Rival is something that could go next in place of the usual task.
type Rival struct {
	Label clock.Label
	// Varies is the freedom that moves it.
	Varies string
	// Earliest is the first moment at which it could go. Due is when it should, which slack counts from.
	Earliest, Due time.Duration
	// Task is the rival's task, if it has one already. The rival then stands in for it.
	Task *Task
	// Cause and Topic are as in a Task. The topic may also be clock.Mute.
	Cause *Origin
	Topic string
	// Hasten makes it ready, and returns its task. With none, the pick starts over.
	Hasten func() *Task
}

// chosen asks the chooser which of the things that may legally go next does.
func (s *Scheduler) chosen() *Task {
	for {
		t := s.usual()
		if t == nil && !s.AnyLate() {
			return nil
		}
		rivals := s.rivals()
		late, came := s.latecomer(rivals)
		switch {
		case came:
			t = late
		case t == nil:
			return nil
		case s.putsOff(t, rivals):
			t = nil
		case s.Chooser.Asking() && (!t.outside || t.settled): // whatever may overtake an arrival does when it is late
			t = s.contest(t, rivals)
		}
		if t != nil {
			s.record(t, s.standIn(t, rivals))
			return t
		}
	}
}

// standIn returns the rival that speaks for a task.
func (s *Scheduler) standIn(t *Task, rivals []Rival) Rival {
	i := slices.IndexFunc(rivals, func(r Rival) bool {
		return r.Task == t || t.Queue == trace.Frames && r.Varies == clock.VaryFrames
	})
	if i < 0 {
		return s.rivalFor(t)
	}
	return rivals[i]
}

// contest offers each rival that may go ahead of the usual task.
func (s *Scheduler) contest(usual *Task, rivals []Rival) *Task {
	first := s.standIn(usual, rivals)
	ways, contenders := []clock.Way{{Fact: clock.CameFirst, Subject: first.Label}}, []Rival{first}
	// An arrival may be any amount late, and so holds nothing back.
	punctual := slices.DeleteFunc(slices.Clone(rivals), func(r Rival) bool {
		return r.Topic == clock.Mute || r.Due == clock.Never || r.Task != nil && r.Task.outside
	})
	if first.Topic == clock.Mute || usual.outside {
		punctual = append(punctual, Rival{Due: max(first.Due, s.Clock.Now())})
	}
	for _, rival := range append(rivals, s.laterTimers(rivals)...) {
		s.Chooser.Weigh(len(punctual))
		inTime, byArrival := s.leavesInTime(rival, punctual)
		if rival.Task == usual || !inTime || !s.mayOvertake(rival.Task, usual) {
			continue
		}
		// Whatever may go before a task that nobody observes may also go just after it.
		way := clock.Way{Fact: clock.CameBefore, Subject: rival.Label, Other: first.Label, MootUnless: cmp.Or(first.Topic, rival.Topic)}
		if rival.Topic == clock.Mute {
			way.MootUnless = clock.Mute
		}
		if way.Varies = freedomOf(rival, first); byArrival {
			way.Varies = clock.VaryIO
		}
		ways, contenders = append(ways, way), append(contenders, rival)
	}
	if taken := s.Chooser.Choose(ways...); taken > 0 {
		if s.restedBefore(usual) {
			s.passedOver = passedOver{usual, s.Ready()}
		}
		return contenders[taken].Hasten()
	}
	return usual
}

// freedomOf returns the freedom that lets two things change places.
func freedomOf(a, b Rival) string {
	for _, freedom := range []string{clock.VaryIO, clock.VaryFrames, clock.VaryTimers} {
		if a.Varies == freedom || b.Varies == freedom {
			return freedom
		}
	}
	return clock.VaryTasks
}

// leavesInTime reports whether waiting for a rival would make none of the others later than it may be.
func (s *Scheduler) leavesInTime(r Rival, others []Rival) (inTime, byArrival bool) {
	for _, other := range others {
		could, arrival := s.lags(other.Cause, r.Cause, r.Earliest-other.Due-s.Chooser.Slack())
		if !could {
			return false, false
		}
		byArrival = byArrival || arrival
	}
	return true, byArrival
}

// mayOvertake holds the rules between sources that no engine breaks.
func (s *Scheduler) mayOvertake(t, usual *Task) bool {
	switch {
	case t == nil:
		return true
	case t.Priority == Idle:
		return s.restedBefore(usual) && t.NotBefore <= s.Clock.Now()
	}
	return sourceOf(t) != sourceOf(usual) || t.timer && usual.timer && t.Priority == usual.Priority
}

// passedOver is a task that found the loop at rest, and the number that were then queued, when a rival went first.
type passedOver struct {
	task   *Task
	queued int
}

// restedBefore reports whether the loop may have had nothing to do just before a task. It still may
// after a rival has gone first, since that could have run and ended before the task fell due.
func (s *Scheduler) restedBefore(t *Task) bool {
	return !s.Busy() || s.passedOver.task == t && s.Ready() <= s.passedOver.queued
}

// laterTimers returns the timers that are not first in their source, but could have fallen due first.
func (s *Scheduler) laterTimers(heads []Rival) (rivals []Rival) {
	for _, head := range heads {
		if head.Task == nil || !head.Task.timer {
			continue
		}
		from := sourceOf(head.Task)
		s.Chooser.Weigh(s.Len())
		for t := range s.All {
			if t == head.Task || sourceOf(t) != from {
				continue
			}
			if may, byArrival := s.timerMayPass(t, head.Task); may && s.passesAllAhead(t) {
				rival := s.rivalFor(t)
				if byArrival {
					rival.Varies = clock.VaryIO
				}
				rivals = append(rivals, rival)
			}
		}
	}
	return rivals
}

func (s *Scheduler) passesAllAhead(t *Task) bool {
	for other := range s.All {
		if s.Chooser.Weigh(1); !s.Chooser.Asking() {
			return false
		}
		if sourceOf(other) == sourceOf(t) && aheadInSource(other, t) {
			if may, _ := s.timerMayPass(t, other); !may {
				return false
			}
		}
	}
	return true
}

// Contested reports whether anything but mute work could run within the slack from now.
func (s *Scheduler) Contested() bool {
	return s.AnyLate() || slices.ContainsFunc(s.rivals(), func(r Rival) bool {
		could, _ := s.lags(s.latest, r.Cause, r.Earliest-s.Clock.Now()-s.Chooser.Slack())
		return could && r.Topic != clock.Mute
	})
}

// rivals returns the first task of each source, and what the host adds.
func (s *Scheduler) rivals() []Rival {
	if !s.Chooser.Asking() {
		return nil
	}
	s.Chooser.Weigh(3 * s.Len())
	var rivals []Rival
	if s.Rivals != nil {
		rivals = s.Rivals()
	}
	heads := map[source]*Task{}
	var sources []source
	for t := range s.All {
		if t.Queue == trace.Frames || s.blocked(t) {
			continue // the host speaks for the frame
		}
		from := sourceOf(t)
		head, seen := heads[from]
		if !seen {
			sources = append(sources, from)
		}
		if !seen || aheadInSource(t, head) {
			heads[from] = t
		}
	}
	s.Chooser.Weigh(stepsPerSource * len(sources))
	slices.SortFunc(sources, func(a, b source) int { return cmp.Compare(heads[a].order, heads[b].order) })
	for _, from := range sources {
		rivals = append(rivals, s.rivalFor(heads[from]))
	}
	return rivals
}

func aheadInSource(a, b *Task) bool {
	switch {
	case a.settled != b.settled:
		return a.settled
	case a.state == ready && b.state == ready:
		return a.readyRank().Before(b.readyRank())
	case a.state == ready || b.state == ready:
		return a.state == ready
	}
	return a.waitingRank().Before(b.waitingRank())
}

// InputRival offers an open chooser the input that the user is going to give at a time.
func (s *Scheduler) InputRival(at time.Duration) Rival {
	return Rival{Label: clock.Label{Noun: clock.TheInput}, Earliest: at, Due: at, Cause: s.input, Hasten: func() *Task {
		s.Clock.AdvanceTo(at)
		if t := s.usual(); t != nil && t.Priority == Input {
			return t
		}
		return nil
	}}
}

func (s *Scheduler) rivalFor(t *Task) Rival {
	rival := Rival{Label: t.label(), Earliest: t.due, Due: t.due, Task: t, Cause: t.Cause, Topic: t.Topic}
	rival.Hasten = func() *Task { return s.hasten(t) }
	switch {
	case t.Priority == Idle:
		rival.Earliest, rival.Due = t.NotBefore, t.due+idleSlack
	case t.outside:
		rival.Varies = clock.VaryIO
	case t.timer:
		if rival.Varies = clock.VaryTimers; t.state == timing {
			rival.Earliest, rival.Due = s.wakeUpFor(t), s.wakeUpFor(t)
		}
	}
	return rival
}

// hasten waits for a task, and returns what then goes first of its source.
func (s *Scheduler) hasten(t *Task) *Task {
	if t.Priority == Idle && t.state == arriving {
		s.Cancel(t)
		s.enqueue(t)
	}
	for t.state == timing || t.state == arriving {
		s.Clock.AdvanceTo(s.Clock.Next())
	}
	s.enqueueDueTimers()
	for other := range s.ready.All() {
		if sourceOf(other) == sourceOf(t) && other.Priority > t.Priority {
			t = other
		}
	}
	if t.timer && s.Tracer.On() {
		s.showAhead(t)
	}
	return t
}

// showAhead moves the timers that t overtakes behind it in the trace, since they stand for ones that fell due later.
func (s *Scheduler) showAhead(t *Task) {
	others := slices.DeleteFunc(slices.Collect(s.ready.All()), func(other *Task) bool { return other == t || sourceOf(other) != sourceOf(t) })
	if slices.ContainsFunc(others, func(other *Task) bool { return aheadInSource(other, t) }) {
		slices.SortFunc(others, func(a, b *Task) int { return cmp.Compare(a.order, b.order) })
		for _, other := range others {
			s.Tracer.Ready(other.id)
		}
	}
}

type source struct {
	queue trace.Queue
	line  Line
}

// sourceOf counts scheduler.postTask's queues as one source, since their priorities bind every engine.
func sourceOf(t *Task) source {
	if t.Queue == trace.UserBlocking || t.Queue == trace.Background {
		return source{queue: trace.UserVisible}
	}
	return source{t.Queue, t.Line}
}

func (t *Task) label() clock.Label {
	line := t.Pos.Line
	switch {
	case t.Queue == trace.Timers:
		return clock.Label{Noun: clock.TheTimer, Line: line}
	case t.Queue == trace.Messages:
		return clock.Label{Noun: clock.TheMessage, Line: line}
	case t.Queue == trace.Networking && strings.HasPrefix(t.Via, "body."):
		return clock.Label{Noun: clock.TheBody, Name: t.Name, Line: line}
	case t.Queue == trace.Networking && t.Name != "":
		return clock.Label{Noun: clock.TheResponse, Name: t.Name, Line: line}
	case t.Queue == trace.Parser && t.outside:
		return clock.Label{Noun: clock.TheWorkerStart}
	case t.Queue == trace.Parser:
		return clock.Label{Noun: clock.TheParser}
	case t.Queue == trace.IdleCallbacks:
		return clock.Label{Noun: clock.TheIdleCallback}
	}
	return clock.Label{Noun: clock.TheTask, Name: t.Via, Line: line}
}
