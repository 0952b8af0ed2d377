package trace

import (
	"cmp"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A task thrashes if it forces this many layouts from one line, or in all.
// Fewer are often meant: a FLIP animation needs three, from three lines.
const (
	thrashingFromOneLine = 3
	thrashingInAll       = 5
)

// A chain of microtasks starves the loop if it is this long and a task is
// waiting, or has this many links and lasts longer than a frame.
const (
	starvingLinks     = 1000
	slowStarvingLinks = 5
)

type openSpan struct {
	work      Work
	queue     Queue
	via, name string
	event     string // the one being dispatched, if any is
	pos       Position
	ready     time.Duration
	start     time.Duration
	inner     time.Duration // spent in the scripts that it ran
	script    bool          // its own time is a script's
	sample    Position      // a statement that was caught running in it
}

// A turn is one task with its microtasks.
type turn struct {
	running bool
	step    int
	depth   int // of its span among the open ones
	costs   tally
	forced  tally
	dropped int
	// composited says that the compositor drew some of the dropped frames.
	composited bool
}

// blame names the code that took most of a turn's time.
type blame struct {
	name      Message
	pos       Position
	time, end time.Duration
}

// A tally sums counts and times for each piece of code.
type tally struct {
	shares []share
	index  map[shareKey]int
}

// A shareKey has the event too, since one function may listen for several.
type shareKey struct {
	pos   Position
	event string
}

type share struct {
	openSpan
	count int
	time  time.Duration
}

func (t *tally) add(span openSpan, time time.Duration) {
	key := shareKey{span.pos, span.event}
	i, seen := t.index[key]
	if !seen {
		if t.index == nil {
			t.index = map[shareKey]int{}
		}
		i = len(t.shares)
		t.index[key] = i
		t.shares = append(t.shares, share{openSpan: span})
	}
	s := &t.shares[i]
	s.count, s.time, s.sample = s.count+1, s.time+time, cmp.Or(s.sample, span.sample)
}

func (t *tally) reset() {
	t.shares = t.shares[:0]
	clear(t.index)
}

func runsScript(work Work) bool {
	return work == Script || work == Callback || work == Listener || work == Microtask || work == Tick
}

func (a *Analysis) inScript() bool {
	return slices.ContainsFunc(a.open, func(s openSpan) bool { return runsScript(s.work) })
}

// sample notes a statement that was running when time passed, which is a
// better line to blame than the first of its function.
func (a *Analysis) sample(pos Position) {
	if n := len(a.open); n > 0 && pos.Line > 0 {
		a.open[n-1].sample = pos
	}
}

func (a *Analysis) start(e Event) {
	ready, wasQueued := a.queued[e.ID]
	delete(a.queued, e.ID)
	if wasQueued && e.Queue == Timers {
		a.noteLateness(e, ready)
	} else if wasQueued {
		a.noteRequestWait(e, ready, a.blocker)
	}
	if e.Work == Microtask || e.Work == Tick {
		a.chain.start(e, a.step)
	}
	if !a.turn.running && e.Work != Phase {
		a.turn.running, a.turn.step, a.turn.depth = true, a.step, len(a.open)
	}
	span := openSpan{work: e.Work, queue: e.Queue, via: e.Via, name: e.Name, pos: e.Pos, ready: ready, start: e.Time}
	// Node calls a timer's or an I/O callback with no span of its own.
	span.script = runsScript(e.Work) || a.onNode && e.Work == Task
	if n := len(a.open); n > 0 && e.Work != Layout {
		span.event = a.open[n-1].event
	}
	if e.Work == Dispatch || e.Work == Listener {
		span.event = e.Via
	}
	a.open = append(a.open, span)
}

func (a *Analysis) end(e Event) {
	if len(a.open) == 0 {
		return
	}
	span := a.open[len(a.open)-1]
	a.open = a.open[:len(a.open)-1]
	a.charge(span, e.Time-span.start)

	switch effort, _ := e.Detail.(Effort); {
	case span.work == Layout && effort.Forced && a.inScript():
		a.turn.forced.add(span, e.Time-span.start)
	case span.work == Rendering:
		a.frameDone(e.Time)
	case span.work == Task && span.queue == UserInteraction && span.via != ViaEval && span.via != ViaExpect:
		a.inputHandled(span.ready, e.Time)
	case (span.work == Microtask || span.work == Tick) && a.chain.waiting == 0:
		a.endChain(e.Time)
	}
	if a.turn.running && len(a.open) == a.turn.depth {
		if span.work != Microtask && span.work != Tick {
			a.endChain(e.Time) // one that a limit cut short
		}
		a.endTurn(span, e.Time)
	}
}

// charge books a span's time to its own code, or else leaves it to the code that ran it.
func (a *Analysis) charge(span openSpan, elapsed time.Duration) {
	if span.script {
		a.turn.costs.add(span, elapsed-span.inner)
		span.inner = elapsed
	}
	if n := len(a.open); n > 0 {
		a.open[n-1].inner += span.inner
	}
}

func (a *Analysis) endTurn(task openSpan, now time.Duration) {
	t, elapsed := &a.turn, now-task.start
	a.stats.LongestTask = max(a.stats.LongestTask, elapsed)
	if elapsed > a.frameTime() || t.dropped > 0 {
		a.blameTurn(task, elapsed)
	}
	if len(t.forced.shares) > 0 {
		a.noteThrashing(task)
	}
	t.running, t.dropped = false, 0
	t.costs.reset()
	t.forced.reset()
}

func (a *Analysis) blameTurn(task openSpan, elapsed time.Duration) {
	culprit := task
	if costs := a.turn.costs.shares; len(costs) > 0 {
		culprit = slices.MaxFunc(costs, func(a, b share) int { return cmp.Compare(a.time, b.time) }).openSpan
	}
	b := blame{culprit.title(), cmp.Or(culprit.sample, culprit.pos), elapsed, task.start + elapsed}
	if b.time >= a.blocker.time || b.time > LongTaskTime || task.start-a.blocker.end > LongTaskTime {
		a.blocker = b
	}
	found := Finding{Pos: b.pos, Time: task.start, Step: a.turn.step}
	if elapsed > LongTaskTime {
		found.Kind, found.Duration = LongTask, elapsed
		a.report(found, words.Say("finding.long-task").Time("time", elapsed).Phrase("culprit", b.name))
	}
	if dropped := a.turn.dropped; dropped > 0 {
		found.Kind, found.Duration = DroppedFrames, time.Duration(dropped)*a.frameTime()
		said := words.Say("finding.dropped-frames").Count(dropped).Phrase("culprit", b.name)
		if a.turn.composited {
			said = words.Say("finding.composited-frames").Count(dropped).Phrase("culprit", b.name)
		}
		a.report(found, said)
	}
}

// title names a span in a message. What a listener left for a microtask, as a framework's render is, names the event too.
func (s openSpan) title() Message {
	if s.event != "" && s.work != Listener {
		return words.Say("finding.culprit.for-event").Phrase("code", s.code()).Text("event", s.event)
	}
	return s.code()
}

func (s openSpan) code() Message {
	switch {
	case s.work == Script:
		return words.Say("finding.culprit.top-level")
	case s.work == Rendering:
		return words.Say("finding.culprit.rendering")
	case s.work == Listener && s.name != "":
		return words.Say("finding.culprit.named-listener").Text("event", s.via).Text("name", s.name)
	case s.work == Listener:
		return words.Say("finding.culprit.listener").Text("event", s.via)
	case !s.script:
		return words.Say("finding.culprit.host")
	case s.name != "":
		return words.Verbatim(s.name + "()")
	case s.via == "await":
		return words.Say("finding.culprit.after-await")
	case s.via != "":
		return words.Say("finding.culprit.callback").Phrase("via", ViaLabel(s.work, s.via))
	}
	return words.Say("finding.culprit.unknown-callback")
}

func (a *Analysis) noteThrashing(task openSpan) {
	var count int
	var spent time.Duration
	for _, s := range a.turn.forced.shares {
		count, spent = count+s.count, spent+s.time
	}
	worst := slices.MaxFunc(a.turn.forced.shares, func(a, b share) int { return cmp.Compare(a.count, b.count) })
	if worst.count >= thrashingFromOneLine || count >= thrashingInAll {
		what := words.Say("finding.layout-thrashing").Int("layouts", count).Text("property", worst.via)
		if worst.via == "" {
			what = words.Say("finding.layout-thrashing-by-size").Int("layouts", count)
		}
		a.report(Finding{Kind: LayoutThrashing, Pos: worst.pos, Time: task.start, Step: a.turn.step, Duration: spent}, what)
	}
}

// A chain follows the microtask queue from when it starts to run until it is
// empty. A link is all the microtasks that the link before it queued.
type chain struct {
	waiting      int
	count, links int
	newest       ID // the last one queued
	linkEnd      ID // the last one of the running link
	since        time.Duration
	step         int
	pos          Position
}

func (c *chain) enqueue(e Event) {
	c.waiting++
	c.newest = e.ID
}

func (c *chain) start(e Event, step int) {
	if c.count == 0 {
		c.since, c.step = e.Time, step
	}
	c.waiting, c.count = max(0, c.waiting-1), c.count+1
	if e.ID > c.linkEnd {
		c.links, c.linkEnd = c.links+1, c.newest
		if c.links&(c.links-1) == 0 { // a link from the chain's midst, and not whatever follows its end
			c.pos = cmp.Or(e.Pos, c.pos)
		}
	}
}

func (a *Analysis) endChain(now time.Duration) {
	c := a.chain
	a.chain = chain{waiting: c.waiting, newest: c.newest}
	elapsed := now - c.since
	if c.links >= starvingLinks && len(a.queued) > 0 || c.links >= slowStarvingLinks && elapsed > a.frameTime() {
		a.report(Finding{Kind: MicrotaskStarvation, Pos: c.pos, Time: c.since, Step: c.step, Duration: elapsed},
			words.Say("finding.microtask-starvation").Count(c.count).Time("time", elapsed))
	}
}
