package frames

import (
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

const (
	// crossFade is how long the default animation of a view transition lasts.
	crossFade = 250 * time.Millisecond
	// updatePatience is how long Chromium holds frames back for an update callback.
	updatePatience = 4 * time.Second
)

// ViewTransitions runs a document's view transitions.
//
// Departure: nothing is drawn for one, and it lasts as long as the default cross-fade, whatever its CSS says.
//
// https://drafts.csswg.org/css-view-transitions-1/
type ViewTransitions struct {
	realm        *idl.Realm
	tasks        *tasks.Scheduler
	requestFrame func()
	holdFrames   func(held bool)
	active       *viewTransition
}

type transitionPhase uint8

const (
	pendingCapture transitionPhase = iota
	updating
	animating
	done
)

type viewTransition struct {
	idl.Wrapper
	*ViewTransitions
	phase                    transitionPhase
	callback                 idl.Value
	updated, ready, finished *js.Promise
	updateOver               bool
	timeout                  *tasks.Task
	ends                     time.Duration // 0 until the animation's first frame
}

// InstallViewTransitions adds document.startViewTransition.
func InstallViewTransitions(r *idl.Realm, scheduler *tasks.Scheduler, requestFrame func(), holdFrames func(held bool)) *ViewTransitions {
	v := &ViewTransitions{realm: r, tasks: scheduler, requestFrame: requestFrame, holdFrames: holdFrames}
	r.Extend(func(i *idl.Interface) { idl.On[*dom.Node](i).Method("startViewTransition", 0, v.start) }, "Document")
	r.Define("ViewTransition", "", func(i *idl.Interface) {
		m := idl.On[*viewTransition](i)
		m.Attribute("updateCallbackDone", func(t *viewTransition) idl.Value { return t.updated.Object }, nil)
		m.Attribute("ready", func(t *viewTransition) idl.Value { return t.ready.Object }, nil)
		m.Attribute("finished", func(t *viewTransition) idl.Value { return t.finished.Object }, nil)
		m.Action("skipTransition", 0, func(t *viewTransition, _ idl.Call) { t.abort() })
	})
	return v
}

func (v *ViewTransitions) start(_ *dom.Node, c idl.Call) idl.Value {
	t := &viewTransition{ViewTransitions: v, updated: c.Engine.NewPromise(), ready: c.Engine.NewPromise(), finished: c.Engine.NewPromise()}
	callback := c.Arg(0)
	if !js.IsFunction(callback.Value) {
		callback = callback.Dict().Get("update")
	}
	if !callback.Nullish() {
		t.callback = callback.Function()
	}
	if v.active != nil {
		v.active.abort()
	}
	v.active = t
	v.requestFrame()
	return c.Wrap("ViewTransition", t)
}

// WantsFrame reports whether a transition is waiting for a frame.
func (v *ViewTransitions) WantsFrame() bool { return v.active != nil && v.active.phase != updating }

// Run is the frame's step for the transition.
//
// https://drafts.csswg.org/css-view-transitions-1/#perform-pending-transition-operations
func (v *ViewTransitions) Run(timestamp time.Duration) {
	switch t := v.active; {
	case t == nil || t.phase == updating:
	case t.phase == pendingCapture:
		t.queueUpdate()
	case t.ends == 0:
		t.ends = timestamp + crossFade
	case timestamp >= t.ends:
		t.phase, v.active = done, nil
		v.realm.QueueTask(trace.DOMManipulation, "startViewTransition", func() { t.finished.Resolve(idl.Undefined()) })
	}
}

func (t *viewTransition) queueUpdate() {
	t.phase = updating
	t.realm.QueueTask(trace.DOMManipulation, "startViewTransition", t.update)
}

// https://drafts.csswg.org/css-view-transitions-1/#call-the-update-callback
func (t *viewTransition) update() {
	r := t.realm
	if t.phase == updating {
		t.holdFrames(true)
		t.timeout = &tasks.Task{Queue: trace.Timers, Via: "startViewTransition", Steps: func() {
			t.skip(r.Exception("TimeoutError", "Transition was aborted because of timeout in DOM update"))
		}}
		t.tasks.PostTimer(t.timeout, trace.Delay{Asked: updatePatience, Due: r.Clock.Now() + updatePatience}, 0)
	}
	r.Run(r.Span(trace.Callback, "startViewTransition", t.callback), func() *js.Error {
		result := idl.Undefined()
		if t.callback != nil {
			var thrown *js.Error
			if result, thrown = r.Engine.Call(t.callback, nil); thrown != nil {
				result = r.Engine.Rejected(thrown.Value)
			}
		}
		r.Engine.Await(result, func(idl.Value) { t.succeeded() }, t.failed)
		return nil
	})
}

func (t *viewTransition) succeeded() {
	t.updateOver = true
	if t.updated.Resolve(idl.Undefined()); t.phase == done {
		t.finished.Resolve(idl.Undefined())
		return
	}
	t.phase = animating
	t.release()
	t.ready.Resolve(idl.Undefined())
}

func (t *viewTransition) failed(reason idl.Value) {
	t.updated.Reject(reason)
	t.skip(reason)
	t.finished.Reject(reason)
}

func (t *viewTransition) release() {
	if t.timeout != nil {
		t.tasks.Cancel(t.timeout)
		t.timeout = nil
		t.holdFrames(false)
	}
}

func (t *viewTransition) abort() { t.skip(t.realm.Exception("AbortError", "Transition was skipped")) }

// https://drafts.csswg.org/css-view-transitions-1/#skip-the-view-transition
func (t *viewTransition) skip(reason idl.Value) {
	switch t.phase {
	case done:
		return
	case pendingCapture:
		t.queueUpdate()
	}
	t.phase, t.active = done, nil
	t.release()
	if t.updateOver {
		t.finished.Resolve(idl.Undefined())
		return
	}
	// A page that never asked for ready is not told that it went unhandled.
	t.realm.Engine.Await(t.ready.Object, func(idl.Value) {}, func(idl.Value) {})
	t.ready.Reject(reason)
}
