package tasks

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// A run under an open chooser keeps to the usual times, and notes how much later each task
// could have run. Whatever a task queues would then be as much later, so lateness adds up
// along a line of causes. It is spent only when it lets one task overtake another.

// An Origin is a task that has run, as the cause of others.
type Origin struct {
	task       *Task
	cause      *Origin
	serial     int
	ran, ended time.Duration
	// room is how much later a timer or an arrival could have run.
	room time.Duration
	// lead is how much sooner it could have run, since a page's first frame may come at any time.
	lead time.Duration
	// arrival is the serial of the nearest task from outside among itself and its causes.
	arrival               int
	timer, outside, frame bool
}

// past is what an open chooser needs to know of where a task came from.
type past struct {
	owner   *Scheduler
	key     uint64 // the same in runs with one history
	set     uint64 // its order when it was posted
	delay   time.Duration
	outside bool // it comes from another thread or process, at any time
	settled bool // the chooser has said when it comes
}

// lineage is a scheduler's record of the tasks that have run.
type lineage struct {
	running, latest *Origin
	noticed         *Origin   // the last that a script could tell from the tasks around it
	input           *Origin   // what the user's next input follows
	unbounded       []*Origin // arrivals that nothing has yet run after, but what they caused
	posted          uint64
}

// unbounded is the room of an arrival, until another task runs. It is far from overflowing.
const unbounded = 365 * 24 * time.Hour

// Latest returns the task that is running or ran last. It is nil unless the chooser is open.
func (s *Scheduler) Latest() *Origin { return s.latest }

// ExpectInput says that the user's first input follows from what has run so far. Later calls do nothing.
func (s *Scheduler) ExpectInput() {
	if s.input == nil {
		s.input = s.latest
	}
}

// adopt notes where a new task came from.
func (s *Scheduler) adopt(t *Task) {
	t.owner, t.set, t.key = s, s.order, clock.Digest(s.thread, uint64(t.Line), uint64(len(t.Queue)))
	s.noticeSource(t)
	if slices.Contains(s.Topics, t.Via) {
		t.Topic = t.Via
	}
	switch {
	case t.Queue == trace.Frames:
	case s.Clock.Ringing():
		if t.Priority == Input {
			t.Cause = s.input
		}
	default:
		s.posted++
		t.key = clock.Digest(s.thread, s.posted)
		if s.running == nil || s.running.task != t { // an interval keeps to its beat, however late one run is
			t.Cause = s.latest
		}
	}
}

// record notes that a task is about to run.
func (s *Scheduler) record(t *Task, as Rival) {
	s.Chooser.Spend(clock.StepsPerTask)
	if as.Topic == clock.Mute {
		return
	}
	s.Chooser.Ran(s.thread, t.key)
	s.latecomers.Pass(as.Label, cmp.Or(as.Topic, s.topic()))

	now, slack := s.Clock.Now(), s.Chooser.Slack()
	o := &Origin{task: t, cause: t.Cause, ran: now, timer: t.timer, outside: t.outside, frame: t.Queue == trace.Frames}
	if s.latest != nil {
		o.serial = s.latest.serial + 1
	}
	if t.Cause != nil {
		o.arrival = t.Cause.arrival
		if o.frame && t.Cause.frame { // frames keep to the beat, however late one is
			o.cause = t.Cause.cause
		}
	}
	if t.outside {
		o.room, o.arrival = unbounded, o.serial
		s.unbounded = append(s.unbounded, o)
	} else if t.timer {
		o.room = max(0, slack-(now-t.due))
	}
	// The arrivals that this task does not move with came before it, and so no later than it could.
	noticed := as.Topic == "" || s.Chooser.Observed(as.Topic)
	for n := len(s.unbounded); noticed && n > 0 && s.unbounded[n-1].serial > o.arrival; n-- {
		s.unbounded[n-1].room = now - s.unbounded[n-1].ran + slack
		s.unbounded = s.unbounded[:n-1]
	}
	if o.lead = s.leadOf(o, as); noticed {
		s.noticed = o
	}
	s.running, s.latest = o, o
	if t.Priority == Input {
		s.input = o
	}
}

// leadOf returns how much sooner a task could have run, without passing the one before it.
func (s *Scheduler) leadOf(o *Origin, as Rival) time.Duration {
	cause, before := o.task.Cause, s.noticed
	if cause == nil || before == nil {
		return 0
	}
	lead, idle := cause.lead, o.ran-before.ended
	if o.frame {
		lead += o.ran - as.Earliest
	}
	if before == cause {
		idle += before.lead
	}
	return max(0, min(lead, idle))
}

// lags reports whether the task slow could have run later by need, with quick where it was.
// If so, it also says whether that takes a late arrival.
func (s *Scheduler) lags(slow, quick *Origin, need time.Duration) (could, byArrival bool) {
	if need <= 0 || quick == nil {
		return need <= 0, false
	}
	if slow != nil && quick.lead-slow.lead >= need { // quick being sooner comes to the same
		return true, false
	}
	lag, spare, steps := time.Duration(0), s.Chooser.Slack(), 0
	defer func() { s.Chooser.Weigh(steps / 8) }()
	for ; slow != nil && slow.serial > 0; slow = slow.cause {
		steps++
		var pushed *Origin // the first of quick's causes to run after slow
		for ; quick != nil && quick.serial > slow.serial; quick = quick.cause {
			pushed = quick
			steps++
		}
		if quick == slow || pushed != nil && lag+pushed.ran-slow.ran < need {
			break // they would both be late
		}
		if slow.timer || slow.outside {
			lag += slow.room
		} else {
			lag, spare = lag+spare, 0 // tasks that wait for nothing share one slack
		}
		if lag >= need {
			return true, slow.outside
		}
	}
	return false, false
}

// timerMayPass reports whether the timer t could fall due ahead of another of its source.
func (s *Scheduler) timerMayPass(t, ahead *Task) (may, byArrival bool) {
	// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout
	if !t.timer || !ahead.timer || t.Priority != ahead.Priority || ahead.set < t.set && ahead.delay <= t.delay {
		return false, false
	}
	return s.lags(ahead.Cause, t.Cause, t.due-ahead.due+1)
}

// situation digests what a run's history leaves open: what is waiting, and for how much longer.
func (s *Scheduler) situation() uint64 {
	digest, now := s.latecomers.Digest(), s.Clock.Now()
	add := func(key uint64, at time.Duration) { digest += clock.Digest(key, uint64((at - now).Milliseconds())) }
	for _, thread := range append([]*Scheduler{s}, s.others...) {
		for t := range thread.All {
			if t.Queue != trace.Frames && t.state != late {
				add(t.key, t.due)
			}
		}
	}
	if s.Rivals != nil {
		for _, rival := range s.Rivals() {
			if rival.Topic != clock.Mute {
				add(0, rival.Earliest)
			}
		}
	}
	if s.Expects != nil && s.Expects() {
		add(1, 0) // nothing says when that is due, so the time itself counts
	}
	return digest
}
