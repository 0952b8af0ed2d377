package browser

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
)

// run is the event loop. It turns until the given time, until done says so, or until nothing is left to do.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model
func (l *eventLoop) run(until time.Duration, done func() bool) {
	for l.clock.Now() <= until && !done() {
		task := l.tasks.Next() // the oldest task of the most urgent queue
		if task == nil {
			if !l.sleep(until) {
				return
			}
			continue
		}
		began := l.clock.Now()
		l.tasks.Begin(task)
		task.Steps()
		l.engine.Checkpoint() // every microtask, those that they queue included
		l.tasks.End(task)
		l.timeline.ReportIfLong(began)
	}
}

// sleep skips to the next thing that happens outside the thread: a timer falls due, a vsync
// comes, the user clicks. It reports whether anything does by the given time.
func (l *eventLoop) sleep(until time.Duration) bool {
	next := l.clock.Next()
	if next == clock.Never {
		return false
	}
	l.clock.AdvanceTo(min(next, until))
	return next <= until
}

// UpdateTheRendering is the task that a vsync queues, if the page wants a frame.
// Each callback in it is followed by a microtask checkpoint of its own.
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (w *window) UpdateTheRendering(timestamp time.Duration) {
	w.runResizeSteps()
	w.runScrollSteps()
	w.evaluateMediaQueries()
	w.updateAnimations(timestamp)
	w.input.BeginFrame() // autofocus, and hover after the page has moved
	w.runAnimationFrameCallbacks(timestamp)
	w.updateFrames(timestamp)
	w.updateStyleAndLayout() // again and again, while resize observers change sizes
	w.input.EndFrame()       // an element that is now hidden loses the focus
	w.viewTransitions.Run(timestamp)
	w.updateIntersections()
	w.paint()
}
