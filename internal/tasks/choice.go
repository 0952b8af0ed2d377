package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// Mute is the topic of work that no script can observe.
const Mute = "nothing"

// idleSlack is how much later than Chromium's usual time an idle period may begin.
const idleSlack = 50 * time.Millisecond

// A Rival is something that could go next in place of the usual task.
type Rival struct {
	// Label names it in plain words: "the frame".
	Label string
	// Earliest is the first moment at which it could go. Due is when it should, which slack counts from.
	Earliest, Due time.Duration
	// Task is the rival's task, if it has one already. The rival then stands in for it.
	Task *Task
	// Topic is as in a Task, or Mute.
	Topic string
	// Hasten makes it ready, and returns its task. With none, the pick starts over.
	Hasten func() *Task
}

// choose asks the chooser which of the things that may legally go next does.
func (s *Scheduler) choose(usual *Task) *Task {
	rivals := s.contenders(usual)
	decision := trace.Decision{Options: make([]string, len(rivals)), MootUnless: make([]string, len(rivals))}
	for i, rival := range rivals {
		decision.Options[i] = fmt.Sprintf("%s came before %s", rival.Label, rivals[0].Label)
		// Whatever may go before a task that nobody observes may also go just after it.
		if decision.MootUnless[i] = cmp.Or(rivals[0].Topic, rival.Topic); rival.Topic == Mute {
			decision.MootUnless[i] = Mute
		}
	}
	decision.Options[0] = rivals[0].Label + " came first"
	taken := s.Chooser.Decide(decision)
	if taken == 0 {
		return usual
	}
	if t := rivals[taken].Hasten(); t != nil {
		return t
	}
	return s.choose(cmp.Or(s.usual(), usual))
}

// Contested reports whether anything but mute work could run within the slack from now.
func (s *Scheduler) Contested() bool {
	return slices.ContainsFunc(s.rivals(), func(r Rival) bool {
		return r.Topic != Mute && r.Earliest <= s.Clock.Now()+s.Chooser.Slack()
	})
}

// contenders returns the usual task, then each rival that would make nothing later than the slack.
func (s *Scheduler) contenders(usual *Task) []Rival {
	rivals := s.rivals()
	first, oldest := s.rivalFor(usual), s.Clock.Now()+time.Hour
	for _, rival := range rivals {
		if rival.Task == usual {
			first = rival
		}
		if rival.Topic != Mute {
			oldest = min(oldest, rival.Due)
		}
	}
	rivals = slices.DeleteFunc(rivals, func(r Rival) bool {
		return r.Task == usual || r.Earliest > oldest+s.Chooser.Slack() || !s.mayOvertake(r.Task, usual)
	})
	return append([]Rival{first}, rivals...)
}

// mayOvertake holds the rules that no engine breaks.
func (s *Scheduler) mayOvertake(t, usual *Task) bool {
	switch {
	case t == nil:
		return true
	case t.Priority == Idle: // only if the loop has just had nothing to do
		return !s.Busy() && t.NotBefore <= s.Clock.Now()
	}
	return sourceOf(t) != sourceOf(usual)
}

// rivals returns the first task of each source, and what the host adds.
func (s *Scheduler) rivals() []Rival {
	var rivals []Rival
	if s.Rivals != nil {
		rivals = s.Rivals()
	}
	heads := map[source]*Task{}
	var sources []source
	for t := range s.All {
		if t.Queue == trace.Frames {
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
	slices.SortFunc(sources, func(a, b source) int { return cmp.Compare(heads[a].order, heads[b].order) })
	for _, from := range sources {
		rivals = append(rivals, s.rivalFor(heads[from]))
	}
	return rivals
}

func aheadInSource(a, b *Task) bool {
	switch {
	case a.state == ready && b.state == ready:
		return a.readyRank().Before(b.readyRank())
	case a.state == ready || b.state == ready:
		return a.state == ready
	}
	return a.waitingRank().Before(b.waitingRank())
}

func (s *Scheduler) rivalFor(t *Task) Rival {
	if t.Priority == Idle {
		return Rival{Label: t.label(), Earliest: t.NotBefore, Due: t.due + idleSlack, Task: t, Hasten: func() *Task {
			if t.state == arriving {
				s.Cancel(t)
				s.enqueue(t)
			}
			return t
		}}
	}
	return Rival{Label: t.label(), Earliest: t.due, Due: t.due, Task: t, Topic: t.Topic, Hasten: func() *Task {
		for t.state == timing || t.state == arriving {
			s.Clock.AdvanceTo(s.Clock.Next())
		}
		s.enqueueDueTimers()
		// A task that arrived meanwhile may outrank it within its own source.
		for other := range s.ready.All() {
			if sourceOf(other) == sourceOf(t) && aheadInSource(other, t) {
				t = other
			}
		}
		return t
	}}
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

func (t *Task) label() string {
	var label string
	switch t.Queue {
	case trace.Timers:
		label = "the timer"
	case trace.Messages:
		label = "the message"
	case trace.Networking:
		label = "the response for " + t.Name
	case trace.Parser:
		return "the parser"
	case trace.IdleCallbacks:
		return "the idle callback"
	default:
		label = fmt.Sprintf("the %s task", t.Via)
	}
	if t.Pos.Line > 0 {
		label += fmt.Sprintf(" (line %d)", t.Pos.Line)
	}
	return label
}
