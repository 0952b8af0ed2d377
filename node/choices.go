package node

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/view/words"
)

// The topics that some choices are moot without.
const (
	// betweenTopic is work that could come between two timers: an immediate, I/O, or a timer that a callback sets.
	betweenTopic = "between timers"
	// writingTopic is a change to a file, after which the order of system calls can show.
	writingTopic = "writing"
	// unreferencedTopic is script that runs for a timer which keeps nothing alive. A socket's time-out seldom runs any.
	unreferencedTopic = "unreferenced timer"
	// peersTopic is a server or another loop of the script's own, whose steps a connection's hidden ones may race with.
	peersTopic = "peers"
)

// A lineage is what an open chooser needs to know of where a task came from.
type lineage struct {
	key      uint64 // the same in runs with one history
	cause    *lineage
	children uint64
	began    int           // the timers' serial when it ran
	stalled  time.Duration // between the timers that it set
	// timer is set for a timer, and io for the callback of a request.
	timer, io bool
	arrival   bool // from outside the process
}

// descend returns the lineage of a task that the running one queues.
func (l *loop) descend() *lineage {
	if !l.chooser.Open() {
		return nil
	}
	l.running.children++
	return &lineage{key: clock.Digest(l.running.key, l.running.children), cause: l.running}
}

// record tells an open chooser that a task begins.
func (l *loop) record(t task) {
	if !l.chooser.Open() {
		return
	}
	if l.running = t.lineage; t.lineage == nil {
		l.running = &lineage{key: uint64(l.timers.serial) + l.key()}
	}
	l.running.began = l.timers.serial
	l.chooser.Spend(clock.StepsPerTask)
	if !t.silent || l.chooser.Observed(writingTopic) {
		l.io.quick = false
		l.chooser.Ran(l.history(), l.running.key)
		l.world.tasks++
		l.io.effects = l.api.Effects()
	}
}

// recordEnd tells an open chooser that a task has ended, and whether the script had any part in it.
// What comes after a hidden step of a connection might as well have come before it, or after the next step that shows.
func (l *loop) recordEnd(t task) {
	if !l.chooser.Open() || t.silent && !l.chooser.Observed(writingTopic) {
		return
	}
	topic := noticeTopic(t.Via)
	if l.api.Effects() != l.io.effects || l.chooser.Observed(writingTopic) {
		if topic != "" {
			l.chooser.Observe(topic)
		}
	} else {
		if l.chooser.Unnoticed(l.history(), l.running.key); !l.running.io && !l.running.arrival {
			topic = peersTopic
		}
	}
	if len(l.api.Machine.Listening())+len(l.world.others) > 0 {
		l.chooser.Observe(peersTopic)
	}
	l.io.late.Pass(clock.Label{Noun: clock.TheCallback, Name: t.Via}, topic)
}

// situation digests what a run's history leaves open: what is waiting, and for how much longer.
func (l *loop) situation() uint64 {
	now := max(l.clock.Now(), l.world.first.clock.Now()) // a thread's clock stands still while it sleeps
	digest, from := l.io.late.Digest(), now.Milliseconds()
	for t := range l.timers.all {
		digest += clock.Digest(t.lineage.key, uint64(t.expiry()-from), uint64(t.list.expiry-t.expiry()))
	}
	for i, e := range l.io.events {
		digest += clock.Digest(e.lineage.key, uint64(count(e.ready > now)), uint64(i))
	}
	for i, t := range slices.Concat(l.pending, l.closing) {
		digest += clock.Digest(t.lineage.key, uint64(i))
	}
	for _, e := range l.io.threadless {
		digest += clock.Digest(e.lineage.key, 2)
	}
	for i, e := range l.io.expected {
		digest += clock.Digest(e.lineage.key, uint64(i), uint64((e.ready-now)/time.Millisecond))
	}
	l.chooser.Weigh(l.waiting())
	return clock.Digest(digest, uint64(l.io.batch), uint64(l.immediates.Len()), uint64(count(l.io.quick)))
}

// Wrote implements [nodeapi.Loop].
func (l *loop) Wrote() {
	l.chooser.Observe(writingTopic)
	l.chooser.Observe(clock.WorkerTopic)
}

func (t *timer) label() clock.Label {
	return clock.Label{Noun: clock.TheTimerOf, Name: strconv.FormatInt(t.duration, 10)}
}

// startsQuickly asks whether the loop began within the millisecond in which the main script ended.
// Node 24 is usually in time for an immediate, unless the script has printed or waited for a file.
func (l *loop) startsQuickly() bool {
	usual := !l.node10 && l.referencedImmediates > 0 && l.io.waited == 0
	if !l.chooser.Open() {
		return usual
	}
	for t := range l.timers.all {
		if t.expiry() == l.milliseconds()+1 {
			ways := []clock.Way{{Fact: clock.StartedSlowly}, {Fact: clock.StartedQuickly}}
			if usual {
				slices.Reverse(ways)
			}
			ways[1].Varies, ways[1].MootUnless = clock.VaryTimers, betweenTopic
			return ways[l.chooser.Choose(ways...)].Fact == clock.StartedQuickly
		}
	}
	return usual
}

// maybeStall asks whether the clock moved on before t was set, far enough for t to fall due with another timer or after it.
// It returns the time that it let pass.
func (l *loop) maybeStall(t *timer) time.Duration {
	if !l.chooser.Asking() {
		return 0
	}
	if l.running.cause != nil || l.node10 {
		l.chooser.Observe(betweenTopic)
	}
	now := l.milliseconds()
	stalls := map[int64]string{} // by length, the topic that each is moot without
	for other := range l.timers.all {
		gap := other.expiry() - now - t.duration
		// In the other's millisecond; in the next; and late enough for a timer that the other sets to come between.
		for stall := max(gap, 1); stall <= gap+2; stall++ {
			switch topic, known := stalls[stall]; {
			case known && topic == "" || !l.mayStall(stall, other):
			case gap >= 0 && stall <= gap+1 && other.duration != t.duration:
				stalls[stall] = ""
			case !other.referenced && other.duration == t.duration && topic != betweenTopic:
				stalls[stall] = unreferencedTopic
			default:
				stalls[stall] = betweenTopic
			}
		}
	}
	lengths := slices.Sorted(maps.Keys(stalls))
	ways := []clock.Way{{Fact: clock.SetAtOnce, Subject: t.label()}}
	for _, stall := range lengths {
		way := clock.Way{Fact: clock.SetLater, Subject: t.label(), Varies: clock.VaryTimers, MootUnless: stalls[stall]}
		way.Other.Name = words.Duration(time.Duration(stall) * time.Millisecond)
		ways = append(ways, way)
	}
	l.chooser.Weigh(3 * l.timers.count)
	before := l.clock.Now()
	if taken := l.chooser.Choose(ways...); taken > 0 {
		if l.timers.serial > l.running.began {
			l.running.stalled += time.Duration(lengths[taken-1]) * time.Millisecond
		}
		l.clock.AdvanceTo(time.Duration(now+lengths[taken-1]) * time.Millisecond)
	}
	return l.clock.Now() - before
}

// mayStall reports whether so many more milliseconds could have passed since a timer was set.
// Each timer that has led here since then may have been late by the slack, and I/O by any amount.
func (l *loop) mayStall(stall int64, since *timer) bool {
	need, slack := time.Duration(stall)*time.Millisecond, l.chooser.Slack()
	if since.serial > l.running.began {
		return l.running.stalled+need <= min(slack, clock.LongestStall)
	}
	lag := time.Duration(0)
	for from := l.running; from != nil && from.began >= since.serial && lag < need; from = from.cause {
		l.chooser.Weigh(1)
		switch {
		case from.io: // were it later than the next timer, that would have run first
			lag += max(0, l.timers.wakeTime()-l.clock.Now()) + slack
		case from.timer:
			lag += slack
		}
	}
	return need <= max(lag, slack)
}

// paceTimers asks how far the clock has got when the timers phase looks at it. It reports false if the phase is to find nothing due.
func (l *loop) paceTimers() bool {
	if !l.chooser.Asking() || l.timers.count == 0 {
		l.io.quick = false
		return true
	}
	now, first := l.milliseconds(), l.timers.first()
	if first.expiry <= now && l.beatsTimers(first.front()) {
		return false
	}
	l.io.quick = false
	// With nothing due and only the pool at work, a slow loop is the same as slow I/O.
	if first.expiry > now && l.referencedImmediates+len(l.pending)+len(l.closing)+len(l.io.events)+l.io.late.Len()+len(l.io.threadless) == l.io.requests {
		return true
	}
	soon := map[int64]*timer{}
	for t := range l.timers.all {
		expiry := max(t.expiry(), t.list.expiry)
		if expiry > now && time.Duration(expiry-now)*time.Millisecond <= l.chooser.Slack() && (soon[expiry] == nil || t.referenced && !soon[expiry].referenced) {
			soon[expiry] = t
		}
	}
	expiries := slices.Sorted(maps.Keys(soon))
	ways := []clock.Way{{Fact: clock.KeptPace}}
	for _, expiry := range expiries {
		topic := unreferencedTopic
		if soon[expiry].referenced {
			topic = betweenTopic
		}
		ways = append(ways, clock.Way{Fact: clock.AlreadyDue, Subject: soon[expiry].label(), Varies: clock.VaryTimers, MootUnless: topic})
	}
	l.chooser.Weigh(l.timers.count)
	if taken := l.chooser.Choose(ways...); taken > 0 {
		l.clock.AdvanceTo(time.Duration(expiries[taken-1]) * time.Millisecond)
	}
	return true
}

// beatsTimers asks whether the I/O or the immediates at hand came before the timers that are
// due. They could, unless the script's own work has used up a timer's delay.
func (l *loop) beatsTimers(first *timer) bool {
	if !l.mayBeReady() && l.referencedImmediates == 0 {
		return false
	}
	for list := range l.timers.byExpiry.All() {
		if t := list.front(); l.clock.Now()-(l.io.waited-t.waited) >= t.due {
			return false
		}
	}
	if !l.io.quick {
		l.io.quick = l.chooser.Choose(
			clock.Way{Fact: clock.WasDue, Subject: first.label()},
			clock.Way{Fact: clock.NotDueYet, Subject: first.label(), Varies: clock.VaryTimers},
		) == 1
	}
	return l.io.quick
}

// maybeFinishEarly asks whether the pool's results were in time for this poll phase, when other work would come first otherwise.
func (l *loop) maybeFinishEarly() {
	for l.chooser.Open() && l.referencedImmediates > 0 && l.readyEvents() < len(l.io.events) {
		next := l.io.events[l.readyEvents()]
		if next.soonest > l.clock.Now()+l.chooser.Slack() || l.chooser.Choose(
			clock.Way{Fact: clock.StillRunning, Subject: clock.Label{Name: next.Via}},
			clock.Way{Fact: clock.BeatImmediates, Subject: clock.Label{Name: next.Via}, Varies: clock.VaryIO},
		) == 0 {
			return
		}
		l.waitForIO(next.ready)
	}
}

// finishesLate asks whether a thread of the pool, or what is outside the process, was slower than what comes next, and if so keeps its event.
// Until a file is written, delaying an operation's last step covers delaying any other.
func (l *loop) finishesLate(e *ioEvent) bool {
	if !l.chooser.Open() || !e.pooled && e.outside == "" {
		return false
	}
	arrival := clock.Arrival{Label: clock.Label{Name: cmp.Or(e.outside, e.Via), Line: e.line}, ID: e.lineage.key, Source: cmp.Or(uint64(e.source), e.lineage.key)}
	if l.io.late.Follows(e, arrival) {
		return true
	}
	if l.io.late.Len() == 0 {
		if l.io.lateSince = l.world.tasks; !l.awaitsMore() {
			return false
		}
	}
	topic := noticeTopic(e.Via)
	if e.silent {
		topic = writingTopic
	}
	return l.io.late.Delays(e, arrival, topic)
}

// awaitsMore reports whether anything is still to come, besides the I/O that is late.
func (l *loop) awaitsMore() bool {
	return l.timers.count+l.immediates.Len()+len(l.io.events)+len(l.io.expected)+len(l.pending)+len(l.closing) > 0 || l.awaitsOthers()
}

// latecomer asks whether a late request ends now.
func (l *loop) latecomer() (*ioEvent, bool) { return l.io.late.Offer(!l.awaitsMore()) }
