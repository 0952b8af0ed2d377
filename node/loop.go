package node

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// run is the life of a process, as far as the given time.
func (l *loop) run(until time.Duration) {
	if !l.started {
		l.runMainScript()
		l.startTurning()
	}
	for l.clock.Now() <= until {
		if !l.alive() {
			l.runTask(task{Job: l.api.BeforeExit()}) // its listeners may find more to do
			if !l.alive() {
				l.api.Exit() // does not return
			}
			l.startTurning()
		} else if !l.turn(until) {
			return
		}
	}
}

// turn is one turn of libuv's loop. It reports false if it has to stop in the
// poll phase, because nothing happens by the given time.
//
// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop
func (l *loop) turn(until time.Duration) bool {
	if l.node10 && !l.io.asleep {
		l.runTimers() // before libuv 1.45, timers came first
	}
	l.runPending()
	mayWait := l.idleAndPrepare()
	if !l.poll(mayWait, until) {
		return false
	}
	l.runPending() // what the poll phase put off need not wait for the next turn
	l.runCheck()
	l.runClosing()
	if !l.node10 {
		l.runTimers()
	}
	return true
}

// startTurning runs the timers once before the first turn, so that the order
// at the start is the same as when they came first in each turn.
func (l *loop) startTurning() {
	if !l.node10 && l.alive() {
		l.runTimers()
	}
	// Node's own start-up leaves a few callbacks for the first poll phase, and ticks follow each.
	const startUpCallbacks = 3
	if !l.node10 && l.leftBehind {
		l.enterPhase("poll")
		for range startUpCallbacks {
			l.runTicks()
		}
		l.tracer.End()
	}
}

// alive reports whether anything that is referenced can still happen.
func (l *loop) alive() bool {
	return l.timers.referenced+l.referencedImmediates+l.io.requests+l.handles+len(l.pending)+len(l.closing) > 0
}

// idleAndPrepare runs no script. Node uses the idle phase only to keep the poll
// phase from waiting while an immediate is queued.
func (l *loop) idleAndPrepare() (mayWait bool) {
	return l.alive() && l.referencedImmediates == 0 && len(l.pending) == 0 && len(l.closing) == 0
}

// runPending runs the callbacks that were put off. Those that they add wait for the next time.
func (l *loop) runPending() {
	batch := l.pending
	l.pending = nil
	l.runPhase("pending", batch)
}

// runClosing tells of the handles that were closed. libuv keeps them on a stack, so the latest comes first.
func (l *loop) runClosing() {
	batch := l.closing
	l.closing = nil
	slices.Reverse(batch)
	l.runPhase("close", batch)
}

func (l *loop) runPhase(name string, batch []task) {
	if len(batch) == 0 {
		return
	}
	l.enterPhase(name)
	for _, t := range batch {
		l.runTask(t)
	}
	l.tracer.End()
}

// runCheck runs the immediates that are queued now.
func (l *loop) runCheck() {
	if l.immediates.Len() == 0 {
		return
	}
	l.enterPhase("check")
	if !l.node10 {
		l.runTicks() // any that an exception left behind
	}
	threw := l.runImmediates()
	if l.node10 && !threw {
		l.runTicks()
	}
	l.tracer.End()
}

// runImmediates reports whether the last one threw. After an exception Node goes on with the rest. If there
// is no rest, it takes those that were queued meanwhile, which Node 10 does only after a second exception.
func (l *loop) runImmediates() (threw bool) {
	for resumed := !l.node10; ; {
		for range l.immediates.Len() {
			if next := l.immediates.Pop(); next.finish() {
				resumed, threw = resumed || threw, l.runInBatch(next.task)
			}
		}
		if !threw || !resumed {
			return threw
		}
	}
}

// runTicks is what follows each callback: all the ticks, then all the
// microtasks, again while either queued more, and last the unhandled rejections.
func (l *loop) runTicks() {
	l.leftBehind = false
	for more := true; more; more = l.ticks.Len() > 0 || l.api.ReportRejections() {
		for l.ticks.Len() > 0 {
			if !l.runTick(l.ticks.Pop()) {
				return
			}
		}
		l.engine.RunMicrotasks()
	}
	l.engine.ResetBudget()
}

func (l *loop) enterPhase(name string) { l.tracer.Start(trace.Event{Work: trace.Phase, Name: name}) }

// A loop is the state of the event loop. It is the [nodeapi.Loop] that the modules queue their work on.
type loop struct {
	world   *world
	clock   *clock.Clock
	tracer  *tracer.Tracer
	chooser *clock.Chooser
	engine  *js.Engine
	api     *nodeapi.API
	limits  limit.Limits
	node10  bool
	started bool
	// leftBehind is set while an exception has kept ticks and microtasks from running.
	leftBehind bool

	ticks            clock.Queue[task]
	pending, closing []task
	timers           timers
	io               poller
	immediates       clock.Queue[*immediate]

	referencedImmediates int
	handles              int // servers, sockets and ports that keep the loop alive
	chain                clock.Chain
	running              *lineage

	threaded
}
