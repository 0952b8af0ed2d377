package browser

import (
	"github.com/frameloop/frameloop/internal/tasks"
	"github.com/frameloop/frameloop/trace"
)

// pauses asks the chooser about a break that Chromium does not usually take, but the standard allows.
func (l *loader) pauses(who, before string) bool {
	return l.tasks.Chooser.Open() && l.tasks.Contested() &&
		l.tasks.Chooser.Decide(trace.Decision{
			Options:    []string{who + " went straight on to " + before, who + " paused before " + before},
			MootUnless: []string{"", l.topic()},
		}) == 1
}

const loadingTopic = "loading"

// topic lets an explorer skip the orders of the steps after parsing, on the many pages that never look at them.
func (l *loader) topic() string {
	if l.parsed && !l.observed {
		return loadingTopic
	}
	return ""
}

func (l *loader) observe() {
	if !l.observed && l.chooser.Open() {
		l.observed = true
		l.tracer.Emit(trace.Event{Kind: trace.Observed, Name: loadingTopic})
	}
}

// noticeObservers is called between tasks, when the chooser is open.
func (l *loader) noticeObservers() {
	for _, eventType := range []string{"readystatechange", "DOMContentLoaded", "load", "pageshow"} {
		for range l.document.EventListeners(eventType) {
			l.observe()
		}
		for range l.events.Global.EventListeners(eventType) {
			l.observe()
		}
	}
	if len(l.deferred) > 0 || !l.user.done() {
		l.observe()
	}
}

// observedReadyState is document.readyState.
func (l *loader) observedReadyState() string {
	l.observe()
	return l.readyState
}

// rivals returns what else an open chooser may put before the next task.
func (w *window) rivals() []tasks.Rival {
	rivals := w.workerRivals()
	if frame, ok := w.pacer.Rival(); ok {
		rivals = append(rivals, frame)
	}
	return rivals
}

// FramesObserved reports whether a script could tell when the next frame comes.
func (w *window) FramesObserved() bool {
	if w.animationFrames.Len() > 0 || w.geometry.Observed() || w.cssom.WantsFrame() || w.input.FrameHasWork() {
		return true
	}
	return w.pipeline.Dirty() && (w.events.Listened(animationEvents...) || w.input.LayoutObserved())
}

// animationEvents depend on which changes of style one frame sees together.
var animationEvents = []string{
	"transitionrun", "transitionstart", "transitionend", "transitioncancel",
	"animationstart", "animationiteration", "animationend", "animationcancel",
}
