package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// An Analysis works out a run's findings and statistics from its events, as
// they come. Its memory does not grow with the length of the run, and it needs
// no more than the level [NoStatements]. The zero value is ready to use.
type Analysis struct {
	step   int // the index of the event being added
	device Device
	onNode bool
	// A hidden tab is meant to have late timers and no frames. shown is when it last came back.
	hidden   bool
	shown    time.Duration
	stats    Stats
	findings []Finding
	index    map[findingKey]int
	fullest  map[findingKey]int // the most that a line has left in a stream's buffer

	queued  map[ID]time.Duration // since when each of the main thread's tasks has been ready
	open    []openSpan
	turn    turn
	blocker blame // of the longest recent turn
	chain   chain
	inputs  inputs
	texts   texts
	pauses  pauses
	others  map[int32]*Analysis // of Node's workers and child processes
}

type findingKey struct {
	kind FindingKind
	file string
	line int32
}

// Add takes the run's next event.
func (a *Analysis) Add(e Event) {
	if (e.Kind == Error || e.Kind == Console) && e.Via == "unhandledrejection" {
		reason, _, _ := strings.Cut(e.Text, "\n")
		reason = words.Shorten(strings.TrimPrefix(reason, "Uncaught (in promise) "), 200)
		a.report(Finding{Kind: UnhandledRejection, Pos: e.Pos, Time: e.Time, Step: a.step},
			words.Say("finding.unhandled-rejection").Text("reason", reason))
	}
	if e.Thread == 0 {
		a.addMain(e)
	} else if a.onNode { // a page's busy worker holds nobody up
		a.addOther(e)
	}
	a.step++
}

func (a *Analysis) addMain(e Event) {
	a.notePause(e)
	switch e.Kind {
	case Begin:
		a.device, _ = e.Detail.(Device)
		a.onNode = strings.HasPrefix(e.Name, "node")
	case Input:
		if input, _ := e.Detail.(UserInput); input.Type == HideTab || input.Type == ShowTab && a.hidden {
			a.hidden, a.shown = input.Type == HideTab, e.Time
		}
	case Wait:
		a.noteClamp(e)
		a.notePoolWait(e)
	case Enqueue:
		a.enqueue(e)
	case Cancel:
		delete(a.queued, e.ID)
	case Start:
		a.start(e)
	case End:
		a.end(e)
	case Mutation:
		if change, ok := e.Detail.(Change); ok {
			a.texts.change(change, text{pos: e.Pos, since: e.Time, step: a.step}, a.inScript() && !a.hidden)
		}
	case Vsync:
		a.vsync(e)
	case Buffer:
		a.noteBackPressure(e)
	case Painted:
		if e.Name != ByCompositor {
			a.stats.Painted++
		}
	case Note:
		if e.Name == "busy-wait" || e.Name == BlockedNote {
			a.sample(e.Pos)
		}
	}
}

// Stats returns the statistics so far.
func (a *Analysis) Stats() Stats { return a.stats }

// Findings returns the findings so far, in the order that they were first seen, but with those in libraries last.
// A task that is still running has yet to give its own.
func (a *Analysis) Findings() []Finding { return ownFirst(slices.Concat(a.findings, a.stranded())) }

// report adds a finding, or counts it with an earlier one from the same line.
func (a *Analysis) report(f Finding, what Message) {
	key := findingKey{f.Kind, f.Pos.File, f.Pos.Line}
	i, seen := a.index[key]
	if !seen {
		if a.index == nil {
			a.index = map[findingKey]int{}
		}
		i = len(a.findings)
		a.index[key] = i
		a.findings = append(a.findings, f)
	}
	kept := &a.findings[i]
	if !seen || f.Duration > kept.Duration {
		f.Count, f.Message, f.Wording = kept.Count, what.String(), what.Pack()
		*kept = f
	}
	kept.Count++
}

// frameTime returns the time between vsyncs. Node is held to a display's usual pace.
func (a *Analysis) frameTime() time.Duration {
	return time.Duration(float64(time.Second) / cmp.Or(a.device.Hz, 60))
}

func (a *Analysis) enqueue(e Event) {
	if e.Work == Microtask || e.Work == Tick {
		a.chain.enqueue(e)
		return
	}
	if a.queued == nil {
		a.queued = map[ID]time.Duration{}
	}
	a.queued[e.ID] = e.Time
}

func (a *Analysis) noteClamp(e Event) {
	// Node's floor of 1 ms applies to every timer, so it says nothing about the program.
	if delay, _ := e.Detail.(Delay); delay.Clamped && a.device.Hz > 0 {
		a.report(Finding{Kind: TimerClamped, Pos: e.Pos, Time: e.Time, Step: a.step, Duration: delay.Due - e.Time},
			words.Say("finding.timer-clamped").Text("via", e.Via).Time("asked", delay.Asked).Time("got", delay.Due-e.Time))
	}
}

func (a *Analysis) noteLateness(e Event, ready time.Duration) {
	if delay, ok := e.Detail.(Delay); ok {
		ready = delay.Due
	}
	late := e.Time - max(ready, a.shown)
	if late <= LongTaskTime || a.hidden {
		return
	}
	behind := words.Say("finding.culprit.other-tasks")
	if a.blocker.end > ready && a.blocker.time > late/2 {
		behind = a.blocker.name
	}
	a.report(Finding{Kind: TimerLate, Pos: e.Pos, Time: e.Time, Step: a.step, Duration: late},
		words.Say("finding.timer-late").Text("via", e.Via).Time("late", late).Phrase("culprit", behind))
}

// inputs follows input that has been handled and may yet be answered by a frame.
type inputs struct {
	waiting        bool
	since, handled time.Duration // of the oldest
	wanted         bool          // a vsync has come that no frame has answered
}

func (a *Analysis) inputHandled(since, now time.Duration) {
	a.stats.InputDelay = max(a.stats.InputDelay, now-since)
	if !a.inputs.waiting || !a.inputs.wanted && now-a.inputs.handled > a.frameTime() {
		a.inputs.waiting, a.inputs.since, a.inputs.handled = true, since, now
	}
}

func (a *Analysis) vsync(e Event) {
	if !a.inputs.wanted {
		a.inputs.wanted = true
		// Input that needed a frame would have asked for the very next vsync.
		a.inputs.waiting = a.inputs.waiting && e.Time-a.inputs.handled <= a.frameTime()
	}
	if frame, _ := e.Detail.(Frame); frame.Dropped {
		a.stats.Dropped++
		a.turn.dropped++
		a.turn.composited = a.turn.composited || frame.Composited
	}
	a.sample(e.Pos)
}

func (a *Analysis) frameDone(now time.Duration) {
	if a.inputs.waiting {
		a.stats.InputDelay = max(a.stats.InputDelay, now-a.inputs.since)
	}
	a.inputs = inputs{}
	for _, lost := range a.texts.frame(2 * a.frameTime()) {
		a.report(lost.finding())
	}
}
