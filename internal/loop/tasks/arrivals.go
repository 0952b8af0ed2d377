package tasks

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// family ties the schedulers of one page's threads together, since an arrival
// that is late for one of them may come after a task of any other.
type family struct {
	root       *Scheduler
	latecomers *clock.Latecomers[*Task]
	lateTasks  int // this thread's own
	thread     uint64
	wake       func()
	others     []*Scheduler // the root's list of the rest
	port       Line         // where a worker's first message came from
}

// Join makes s the scheduler of a thread that parent's started. wake is called when another thread has given it a task.
func (s *Scheduler) Join(parent *Scheduler, wake func()) {
	s.family = family{root: parent.root, latecomers: parent.latecomers, thread: clock.Digest(parent.thread, parent.posted), wake: wake}
	if parent.posted++; s.Chooser.Open() {
		s.root.others = append(s.root.others, s)
	}
}

// topic returns what the timing of this thread's tasks is moot without.
func (s *Scheduler) topic() string {
	if s == s.root {
		return ""
	}
	return clock.WorkerTopic
}

// noticeSource looks out for a worker that has more to do than to answer one port.
func (s *Scheduler) noticeSource(t *Task) {
	if s == s.root {
		return
	}
	if s.port = cmp.Or(s.port, t.Line); t.Queue != trace.Messages || t.Line != s.port {
		s.Chooser.Observe(clock.WorkerTopic)
	}
}

// AnyLate reports whether the chooser has put off an arrival, for any of the page's threads.
func (s *Scheduler) AnyLate() bool { return s.latecomers.Len() > 0 }

func (t *Task) arrival() clock.Arrival {
	return clock.Arrival{Label: t.label(), ID: t.key, Source: clock.Digest(t.owner.thread, uint64(t.Line), uint64(len(t.Queue)))}
}

// putsOff reports whether a task that would run now is late instead.
func (s *Scheduler) putsOff(t *Task, rivals []Rival) bool {
	if !s.follows(t) {
		if !t.outside || t.settled {
			return false
		}
		if topic, contested := s.awaited(rivals, t); !contested || !s.latecomers.Delays(t, t.arrival(), topic) {
			return false
		}
	}
	s.ready.Remove(t.ticket)
	t.state = late
	s.lateTasks++
	return true
}

func (s *Scheduler) follows(t *Task) bool {
	return s.lateTasks > 0 && !t.settled && s.latecomers.Follows(t, t.arrival())
}

// blocked reports whether a task has to wait for a late one of its source.
func (s *Scheduler) blocked(t *Task) bool {
	return t.state == late || s.lateTasks > 0 && !t.settled && s.latecomers.Blocks(t.arrival().Source)
}

// awaited reports whether anything but t is still to come, and the topic that it is moot without.
func (s *Scheduler) awaited(rivals []Rival, t *Task) (topic string, more bool) {
	if s.Expects != nil && s.Expects() {
		return "", true
	}
	if s != s.root {
		if _, more := s.root.awaited(s.root.rivals(), nil); more || s.root.running != nil {
			return clock.WorkerTopic, true
		}
	}
	others := slices.DeleteFunc(slices.Clone(rivals), func(r Rival) bool { return r.Topic == clock.Mute || t != nil && r.Task == t })
	if len(others) == 0 || slices.ContainsFunc(others, func(r Rival) bool { return r.Topic == "" }) {
		return "", len(others) > 0
	}
	return others[0].Topic, true
}

// latecomer asks whether a late task comes now. It returns the task, if it is this thread's.
func (s *Scheduler) latecomer(rivals []Rival) (t *Task, came bool) {
	if !s.AnyLate() {
		return nil, false
	}
	_, more := s.awaited(rivals, nil)
	if t, came = s.latecomers.Offer(!more && s == s.root); !came {
		return nil, false
	}
	t.owner.lateTasks--
	t.settled = true
	if t.owner == s {
		s.enqueue(t)
		return t, true
	}
	t.due = s.Clock.Now()
	t.owner.await(t, t.due)
	if t.owner.wake != nil {
		t.owner.wake()
	}
	return nil, true
}

func (s *Scheduler) ownLatecomers(yield func(*Task) bool) {
	for t := range s.latecomers.All {
		if t.owner == s && !yield(t) {
			return
		}
	}
}
