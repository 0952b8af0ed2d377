// Package frames is requestAnimationFrame and requestIdleCallback.
package frames

import (
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/raf"
	"github.com/frameloop/frameloop/trace"
)

// A callback waits in a list, and is a job in the trace.
type callback struct {
	fn  idl.Value
	job trace.ID
}

func newCallback(c idl.Call, job trace.Event, waiting int) callback {
	fn := c.Arg(0).Function()
	if waiting >= c.Limits.Pending {
		c.Engine.StopAtLimit(words.Say("runaway.frame-callbacks").Text("api", job.Via).Int("waiting", waiting), limit.PendingFlag)
	}
	if c.Tracer.On() {
		job.Name, _ = c.Engine.Describe(fn)
	}
	return callback{fn, c.Tracer.Enqueue(job)}
}

func (cb callback) run(r *idl.Realm, via string, argument idl.Value) {
	r.Tracer.Run(cb.job)
	r.Callback(via, cb.fn, nil, argument)
	r.Tracer.End()
}

// Animation holds a page's animation-frame callbacks.
type Animation struct {
	realm *idl.Realm
	list  raf.Callbacks[callback]
}

// InstallAnimation adds requestAnimationFrame and cancelAnimationFrame. request asks for a frame.
func InstallAnimation(r *idl.Realm, request func()) *Animation {
	a := &Animation{realm: r}
	r.Global.Scheduler("requestAnimationFrame", func(c idl.Call) idl.Value {
		job := trace.Event{Work: trace.AnimationFrame, Queue: trace.AnimationFrames, Via: "requestAnimationFrame"}
		handle := a.list.Add(newCallback(c, job, a.Len()))
		request()
		return c.Int(handle)
	})
	r.Global.Action("cancelAnimationFrame", 1, func(c idl.Call) {
		if cb, ok := a.list.Remove(c.Arg(0).Int()); ok {
			r.Tracer.Cancel(cb.job)
		}
	})
	return a
}

// Len returns the number of callbacks that wait for a frame.
func (a *Animation) Len() int { return a.list.Len() }

// Run runs the callbacks that were waiting when it began, with a microtask checkpoint after each.
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks
func (a *Animation) Run(timestamp time.Duration) {
	r := a.realm
	if a.Len() == 0 {
		return
	}
	r.Tracer.Start(trace.Event{Work: trace.RenderingStep, Name: "animation frames"})
	for cb := range a.list.Snapshot() {
		cb.run(r, "requestAnimationFrame", r.Timestamp(timestamp))
	}
	r.Tracer.End()
}
