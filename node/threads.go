package node

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/thread"
	"github.com/frameloop/frameloop/internal/loop/tracer"
	"github.com/frameloop/frameloop/internal/nodeapi"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// What it takes to start a loop and to take it down.
const (
	workerStartUp  = 15 * time.Millisecond
	processStartUp = 30 * time.Millisecond
	tearDown       = time.Millisecond
)

// mostStarts bounds the work of a program that restarts its children for ever, since each is a script engine of its own.
const mostStarts = 1000

// A world is all the loops of a run. Every other is a thread on the first's clock, whoever started it, so a process can outlive its parent.
type world struct {
	config  nodeapi.Config
	seed    uint64
	mocks   map[string]string
	first   *loop
	others  []*loop // those that have not ended, the oldest first
	running *loop
	starts  int
	tasks   int // that an open chooser has been told of
}

// threaded is a loop's part in its world.
type threaded struct {
	thread thread.Thread // which the first loop does not use
	// process is the main thread of its process, and owner the loop that started it, if it is a worker.
	process, owner *loop
	lineage        *lineage // of its start
	begins         time.Duration
	// doom is when it is killed, or clock.Never.
	doom time.Duration
	over bool

	// waitsFor, while it has nothing to do, tells until when.
	waitsFor func() time.Duration
	// blockedIn is the API that has suspended it until resumes, if one has.
	blockedIn string
	resumes   time.Duration
}

// all yields the loops that have not ended.
func (w *world) all(yield func(*loop) bool) {
	if !w.first.over && !yield(w.first) {
		return
	}
	for _, l := range w.others {
		if !yield(l) {
			return
		}
	}
}

// now returns the time of the running thread.
func (w *world) now() time.Duration { return max(w.first.clock.Now(), w.running.clock.Now()) }

func (w *world) newLoop(c *clock.Clock, t *tracer.Tracer, chooser *clock.Chooser, launch nodeapi.Launch) (l *loop, err error) {
	config := w.config
	config.Launch = launch
	l = &loop{world: w, clock: c, tracer: t, chooser: chooser, limits: config.Limits, node10: config.Node10}
	l.process, l.doom, l.io.late.Chooser = l, clock.Never, chooser
	// Each thread has random numbers of its own.
	seed := w.seed + uint64(w.starts)<<32
	if l.engine, err = js.New(js.Config{Clock: c, Tracer: t, Limits: l.limits, Seed: seed, Node: true, SlowAwait: l.node10}); err != nil {
		return nil, err
	}
	l.engine.Accompanied = func() bool { return len(w.others) > 0 }
	l.engine.WatchGrowth(watchdog.Backlog(l.waiting))
	l.api = nodeapi.Install(l.engine, l, config)
	return l, nil
}

// Start implements [nodeapi.Threads].
func (l *loop) Start(launch nodeapi.Launch) *nodeapi.API {
	w := l.world
	if w.starts++; len(w.others) >= thread.Most {
		l.engine.StopAtLimit(words.Say("processes.runaway.running").Int("running", thread.Most), "")
	} else if w.starts > mostStarts {
		l.engine.StopAtLimit(words.Say("processes.runaway.started").Int("started", mostStarts), "")
	}
	c := l.clock.Fork()
	child, err := w.newLoop(c, l.tracer.Fork(c), l.chooser, launch)
	if err != nil {
		l.engine.Stop(err)
	}
	startUp := processStartUp
	if launch.Worker {
		startUp, child.process, child.owner = workerStartUp, l.process, l
	}
	if child.lineage = l.descend(); child.lineage != nil {
		child.lineage.cause = nil
	}
	child.begins = c.After(startUp) + l.startsLate(launch)
	w.others = append(w.others, child)
	child.thread.Start(threadLoop{child}, w.first.clock, c)
	return child.api
}

// Running implements [nodeapi.Threads].
func (l *loop) Running() *nodeapi.API { return l.world.running.api }

// Kill implements [nodeapi.Threads].
func (l *loop) Kill() {
	if l.world.running == l {
		l.engine.Stop(nodeapi.ErrExit)
	}
	if !l.over && l.doom == clock.Never {
		l.doom = l.world.now() + thread.Delay
		l.clock.At(l.doom, func() { l.engine.Stop(nodeapi.ErrExit) })
		l.thread.Wake()
	}
}

// end tidies up after a loop that has stopped. Its workers stop with it.
func (l *loop) end() {
	w := l.world
	l.over, w.others = true, slices.DeleteFunc(w.others, func(other *loop) bool { return other == l })
	for _, other := range slices.Clone(w.others) {
		if other.owner == l {
			other.thread.Kill()
		}
	}
	l.tracer.EndAll()
	if l != w.first || len(w.others) > 0 {
		l.tracer.CancelAll()
		l.tracer.Note(trace.ExitNote, trace.Position{}, words.Say("processes.note.ended").Int("code", l.api.ExitCode()))
	}
	outer := w.running
	w.running = l
	l.api.End()
	w.running = outer
	w.rouseLate()
}

// outlive lets the processes that the first has left behind run until a time.
func (w *world) outlive(until time.Duration) {
	c := w.first.clock
	for len(w.others) > 0 && c.Next() != clock.Never && c.Now() < until {
		c.AdvanceTo(min(c.Next(), until))
	}
}

// exit ends the first process, and keeps its clock for the others.
func (w *world) exit() {
	w.first.end()
	w.first.clock.Clear()
	for _, l := range w.others {
		l.thread.Wake()
	}
}

// close ends every thread at once, and tells nobody.
func (w *world) close() {
	others := w.others
	w.first.over, w.others = true, nil
	for _, l := range others {
		l.over = true
	}
	for _, l := range others {
		l.thread.Kill()
	}
}

// A threadLoop is a worker's or a child process's loop, as a [thread.Loop].
type threadLoop struct{ *loop }

func (l threadLoop) Run() error {
	via := trace.ViaProcess
	if l.owner != nil {
		via = trace.ViaWorker
	}
	err := l.engine.Enter(func() {
		l.tracer.Emit(trace.Event{Kind: trace.Begin, Via: via, Name: l.api.Launch.File, Text: strconv.Itoa(l.api.ID())})
		l.sleep(l.begins)
		l.run(clock.Never)
	})
	if l.tracer.EndAll(); !errors.Is(err, nodeapi.ErrExit) {
		return err
	}
	if l.doom == clock.Never {
		l.doom = 0 // it is too late to kill it
		err = l.engine.Enter(func() { l.clock.Spend(tearDown) })
	}
	return cmp.Or(err, nodeapi.ErrExit)
}

func (l threadLoop) Unwind(err error) { l.engine.Stop(err) }
func (l threadLoop) Scheduled()       {}

func (l threadLoop) Switch(running bool) {
	if l.world.running = l.world.first; running {
		l.world.running = l.loop
	}
}

// Ended passes on a limit that stopped the thread, which stops the run.
func (l threadLoop) Ended(err error) {
	if err != nil && !errors.Is(err, nodeapi.ErrExit) {
		l.world.first.engine.Stop(err)
	}
	if !l.over {
		l.end()
	}
}
