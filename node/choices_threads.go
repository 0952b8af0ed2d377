package node

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/nodeapi"
)

// othersPatience is how many tasks a latecomer waits through for what other threads may send, since they may never rest.
const othersPatience = 100

// key names the loop, the same in runs with one history.
func (l *loop) key() uint64 {
	if l.lineage == nil {
		return 0
	}
	return l.lineage.key
}

// history names the list that a chooser puts the loop's tasks in. Loops that may share files or memory share a list.
func (l *loop) history() uint64 {
	if l.chooser.Observed(writingTopic) {
		return 0
	}
	return l.key()
}

func (w *world) situation() (digest uint64) {
	for l := range w.all {
		digest += clock.Digest(l.key(), l.situation(), uint64(max(0, l.begins-w.now())/time.Millisecond), uint64(count(l == w.running)))
	}
	return digest
}

// startsLate asks whether a new loop takes longer to start. That shows only if it prints, or shares files or memory:
// for any other, a late start is the same as late messages.
func (l *loop) startsLate(launch nodeapi.Launch) time.Duration {
	subject := clock.Label{Noun: clock.TheProcessStart}
	if launch.Worker {
		subject.Noun = clock.TheWorkerStart
	}
	if !l.chooser.Open() {
		return 0
	}
	subject.Line = l.engine.Here().Line
	late := clock.Way{Fact: clock.CameLate, Subject: subject, Varies: clock.VaryIO, MootUnless: clock.WorkerTopic}
	return time.Duration(l.chooser.Choose(clock.Way{Fact: clock.CameOnTime, Subject: subject}, late)) * l.chooser.Slack()
}

// awaitsOthers reports whether another loop may yet send something for a latecomer to come after.
func (l *loop) awaitsOthers() bool {
	if l.world.tasks-l.io.lateSince >= othersPatience {
		return false
	}
	for other := range l.world.all {
		if other != l && !other.rests() {
			return true
		}
	}
	return false
}

// rouseLate lets the threads that have latecomers see whether anything is left to wait for.
func (w *world) rouseLate() {
	if !w.first.chooser.Open() {
		return
	}
	for _, l := range w.others {
		if l.io.late.Len() > 0 {
			l.thread.Wake()
		}
	}
}

// noticeTopic returns a topic for news of a worker that leads to nothing unless the script listens for it, and "" for any other job.
func noticeTopic(via string) string {
	if via == "worker.online" || via == "worker.exit" {
		return via
	}
	return ""
}
