package browser

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

// pauses asks the chooser about a break that Chromium does not usually take, but the standard allows.
func (l *loader) pauses(who clock.Noun, before clock.Label) bool {
	subject := clock.Label{Noun: who}
	return l.tasks.Chooser.Open() && l.tasks.Contested() &&
		l.tasks.Chooser.Choose(
			clock.Way{Fact: clock.WentOn, Subject: subject, Other: before},
			clock.Way{Fact: clock.Paused, Subject: subject, Other: before, Varies: clock.VaryTasks, MootUnless: l.topic()},
		) == 1
}

const loadingTopic = "loading"

// topic lets an explorer skip the orders of the steps after parsing, on the many pages that never look at them.
func (l *loader) topic() string {
	if l.parsed && !l.observed && len(l.deferred) == 0 {
		return loadingTopic
	}
	return ""
}

func (l *loader) observe() {
	l.observed = true
	l.chooser.Observe(loadingTopic)
}

func (l *loader) noticeObservers() {
	for _, eventType := range []string{"readystatechange", "DOMContentLoaded", "load", "pageshow"} {
		for range l.document.EventListeners(eventType) {
			l.observe()
		}
		for range l.events.Global.EventListeners(eventType) {
			l.observe()
		}
	}
	if l.loaded {
		l.tasks.ExpectInput()
	}
}

// observedReadyState is document.readyState.
func (l *loader) observedReadyState() string {
	l.observe()
	return l.readyState
}

// eventTopics are events that come in a task of their own, which does nothing else that a script could see.
// Typing makes many, and few pages listen.
var eventTopics = []string{"keyup", "selectionchange"}

// beforeChoice is called between tasks, when the chooser is open.
func (w *window) beforeChoice() {
	w.loader.noticeObservers()
	w.user.bearWithLatecomers()
	for _, eventType := range eventTopics {
		if w.events.Listened(eventType) {
			w.chooser.Observe(eventType)
		}
	}
	if g := w.user.current; g != nil && slices.ContainsFunc(g.inputs, func(in trace.UserInput) bool { return in.Key == " " }) {
		w.chooser.Observe("keyup") // the space bar clicks as it comes up
	}
}

// rivals returns what else an open chooser may put before the next task.
func (w *window) rivals() []tasks.Rival {
	rivals := w.workerRivals()
	if frame, ok := w.pacer.Rival(); ok {
		rivals = append(rivals, frame)
	}
	if at, ok := w.user.nextInput(); ok && at > w.clock.Now() {
		rivals = append(rivals, w.tasks.InputRival(at))
	}
	return rivals
}

// expectsMore reports whether somebody outside the page is going to act on it, or is waiting for a time.
func (w *window) expectsMore() bool {
	if w.user.started || w.user.done() {
		return w.appointments > 0 || !w.user.done() && !w.user.waiting()
	}
	for task := range w.tasks.All { // the user starts when the page has loaded, unless that waits for what is late
		if task.Queue == trace.Parser {
			return true
		}
	}
	return w.appointments > 0
}

// nextInput returns when the user means to give input next.
func (u *user) nextInput() (at time.Duration, ok bool) {
	if u.current == nil {
		return 0, false
	}
	at, g := u.notBefore, *u.current
	for rest := u.gestures.Items(); len(g.inputs) == 0; g, rest = rest[0], rest[1:] {
		if at += g.pause; len(rest) == 0 {
			return 0, false
		}
	}
	return at, true
}

// waiting reports whether the user has looked for an element, and found it not ready.
func (u *user) waiting() bool {
	g := u.current
	return g != nil && g.waits && g.deadline > 0 && g.seen.obstacle != "" && !g.missed
}

// bearWithLatecomers keeps the user from giving up on an element while something that it may need is late.
func (u *user) bearWithLatecomers() {
	if u.waiting() && u.tasks.AnyLate() {
		u.current.deadline = u.clock.Now() + longestWait
	}
}

// FramesObserved reports whether a script or a test could tell when the next frame comes.
func (w *window) FramesObserved() bool {
	if w.chooser.Watched() || w.animationFrames.Len() > 0 || w.geometry.Observed() || w.cssom.WantsFrame() || w.input.FrameHasWork() ||
		w.viewTransitions.WantsFrame() || w.anyFrame((*window).FramesObserved) {
		return true
	}
	return w.pipeline.Dirty() && (w.events.Listened(animationEvents...) || w.input.LayoutObserved())
}

// animationEvents depend on which changes of style one frame sees together.
var animationEvents = []string{
	"transitionrun", "transitionstart", "transitionend", "transitioncancel",
	"animationstart", "animationiteration", "animationend", "animationcancel",
}
