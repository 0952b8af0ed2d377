package cssom

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// timelineTime stands still during a frame or a task, and never goes back.
func (o *CSSOM) timelineTime() float64 {
	if !o.inFrame {
		o.now = max(o.now, o.page.LastVsync())
	}
	return float64(o.now-o.realm.TimeOrigin) / float64(time.Millisecond)
}

// WantsFrame reports whether an animation is moving, or has an event to send.
func (o *CSSOM) WantsFrame() bool { return o.timeline.WantsFrame() }

// UpdateAnimations moves the animations on to the frame's time, and sends their events.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (o *CSSOM) UpdateAnimations(timestamp time.Duration) {
	o.now, o.inFrame = max(o.now, timestamp), true
	if !o.timeline.WantsFrame() {
		return
	}
	o.realm.Tracer.Start(trace.Event{Work: trace.RenderingStep, Name: "animations"})
	o.timeline.Tick()
	o.realm.Engine.Checkpoint() // so finished promises come before the events
	for _, e := range o.timeline.TakeEvents() {
		o.send(e)
	}
	o.realm.Tracer.End()
}

// FramePainted starts the animations that were waiting to be seen, and resolves their ready promises.
func (o *CSSOM) FramePainted() {
	o.timeline.Commit()
	o.inFrame = false
}

func (o *CSSOM) send(e animation.Event) {
	r := o.realm
	if e.Target.Element == nil {
		o.events.Dispatch(o.playerFor(e.Animation), events.Init{Class: "AnimationPlaybackEvent", Type: e.Type, Fields: events.Fields{
			"currentTime": o.timeValue(e.CurrentTime), "timelineTime": r.Float(o.timelineTime()),
		}})
		return
	}
	class, name := "AnimationEvent", "animationName"
	if e.Animation.Kind == animation.CSSTransition {
		class, name = "TransitionEvent", "propertyName"
	}
	o.events.Dispatch(e.Target.Element, events.Init{Class: class, Type: e.Type, Bubbles: true, Cancelable: true, Fields: events.Fields{
		name:            r.String(e.Animation.Name),
		"elapsedTime":   r.Float(math.Round(e.Elapsed*1000) / 1e6),
		"pseudoElement": r.String(e.Target.Pseudo.String()),
	}})
}

// Composited returns the animations that the compositor can run, and the time of the frame that hands them over.
func (o *CSSOM) Composited() ([]animation.Composited, float64) {
	return o.timeline.Composited(), float64(o.now-o.realm.TimeOrigin) / float64(time.Millisecond)
}
