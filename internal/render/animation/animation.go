// Package animation runs CSS transitions, CSS animations and Web Animations on
// the frame clock. It lays their values over the cascade's, and queues their events.
//
// https://drafts.csswg.org/web-animations-1/
package animation

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Kind says what made an animation. A later kind overrides an earlier one.
type Kind uint8

// The kinds of animation.
const (
	CSSTransition Kind = iota
	CSSAnimation
	Scripted
)

type pendingTask uint8

const (
	noTask pendingTask = iota
	playTask
	pauseTask
)

// A Promise is the state of an animation's ready or finished promise.
type Promise struct {
	Resolved, Rejected bool
	// OnSettle is set by the bindings, once a script holds the promise.
	OnSettle func()
}

func (p *Promise) settle(fulfilled bool) {
	if !p.Resolved && !p.Rejected {
		if p.Resolved, p.Rejected = fulfilled, !fulfilled; p.OnSettle != nil {
			p.OnSettle()
		}
	}
}

// An Animation plays an effect along the document's timeline.
type Animation struct {
	Kind Kind
	// Name is the property of a transition, or the name of a CSS animation.
	Name string
	// Ready and Finished are replaced each time that there is something new to wait for.
	Ready, Finished *Promise
	// Handle is for the bindings, which keep their object here.
	Handle any

	timeline          *Timeline
	effect            *Effect
	start, hold       float64
	rate, pendingRate float64
	task              pendingTask
	previous          float64 // the current time when the finished state was last updated
	finishQueued      bool
	replaceState      string

	serial   int
	ticking  bool         // it is in the timeline's list
	stacked  style.Target // whose stack it is in
	progress float64      // as last shown
	declared
}

// declared is what only transitions and CSS animations need.
type declared struct {
	owner      style.Target // its Element is nil once the style has let go of the animation
	origin     style.Target // where the events go
	position   int          // in animation-name, or the style change that started a transition
	sampled    Sample       // when events were last queued
	canceledAt float64      // the active time then

	rule        *css.Rule
	revision    int
	styledTimes Timing // as the style last gave them
	styledPause bool

	property               *css.Property
	end, reversedFrom      *css.Value
	reversingShortenFactor float64
}

// New returns an idle animation. effect may be nil.
func (t *Timeline) New(effect *Effect) *Animation {
	t.serial++
	a := &Animation{
		Kind: Scripted, Ready: &Promise{Resolved: true}, Finished: &Promise{}, timeline: t, serial: t.serial,
		start: unresolved(), hold: unresolved(), rate: 1, pendingRate: unresolved(), previous: unresolved(),
		replaceState: "active", progress: unresolved(),
	}
	a.SetEffect(effect)
	return a
}

// Effect returns the animation's effect, or nil.
func (a *Animation) Effect() *Effect { return a.effect }

// SetEffect takes effect, which may be nil, from any animation that has it.
func (a *Animation) SetEffect(effect *Effect) {
	if effect != nil && effect.animation != nil {
		effect.animation.SetEffect(nil)
	}
	if a.effect != nil {
		a.effect.animation = nil
	}
	if a.effect = effect; effect != nil {
		effect.animation = a
	}
	a.updateFinished(false, false)
}

func (a *Animation) endTime() float64 {
	if a.effect == nil {
		return 0
	}
	return a.effect.Timing.EndTime()
}

// Pending reports whether the animation waits for a frame, to start playing or to pause.
func (a *Animation) Pending() bool { return a.task != noTask }

// StartTime returns the timeline's time at which the current time was, or will be, zero.
func (a *Animation) StartTime() float64 { return a.start }

// PlaybackRate returns the rate in force, which a pending one has not yet replaced.
func (a *Animation) PlaybackRate() float64 { return a.rate }

// ReplaceState returns "active", "removed" or "persisted".
func (a *Animation) ReplaceState() string { return a.replaceState }

// CurrentTime returns how far the animation has played.
func (a *Animation) CurrentTime() float64 {
	if resolved(a.hold) {
		return a.hold
	}
	return a.playedTime()
}

func (a *Animation) playedTime() float64 { return (a.timeline.CurrentTime() - a.start) * a.rate }

func (a *Animation) effectiveRate() float64 {
	if resolved(a.pendingRate) {
		return a.pendingRate
	}
	return a.rate
}

func (a *Animation) applyPendingRate() { a.rate, a.pendingRate = a.effectiveRate(), unresolved() }

// PlayState returns "idle", "paused", "finished" or "running".
//
// https://drafts.csswg.org/web-animations-1/#play-states
func (a *Animation) PlayState() string {
	now, rate := a.CurrentTime(), a.effectiveRate()
	switch {
	case !resolved(now) && !resolved(a.start) && a.task == noTask:
		return "idle"
	case a.task == pauseTask || !resolved(a.start) && a.task != playTask:
		return "paused"
	case rate > 0 && now >= a.endTime()-tolerance || rate < 0 && now <= tolerance:
		return "finished"
	}
	return "running"
}

func (a *Animation) seek(t float64) {
	if resolved(a.hold) || !resolved(a.start) || a.rate == 0 {
		a.hold = t
	} else {
		a.start = a.timeline.CurrentTime() - t/a.rate
	}
	a.previous = unresolved()
}

// SetCurrentTime seeks to a resolved time.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-current-time-of-an-animation
func (a *Animation) SetCurrentTime(t float64) {
	if a.seek(t); a.task == pauseTask {
		a.hold, a.start = t, unresolved()
		a.finishTask()
	}
	a.updateFinished(true, false)
}

// SetStartTime also ends any wait for a frame.
//
// https://drafts.csswg.org/web-animations-1/#setting-the-start-time-of-an-animation
func (a *Animation) SetStartTime(t float64) {
	now := a.CurrentTime()
	a.applyPendingRate()
	if a.start = t; !resolved(t) {
		a.hold = now
	} else if a.rate != 0 {
		a.hold = unresolved()
	}
	a.finishTask()
	a.updateFinished(true, false)
}

func (a *Animation) startTask(task pendingTask) {
	if a.task == noTask {
		a.Ready = &Promise{}
	}
	a.task = task
	a.updateFinished(false, false)
}

func (a *Animation) finishTask() {
	a.task = noTask
	a.applyPendingRate()
	a.Ready.settle(true)
}

func invalidState(message string) error {
	return &dom.Error{Name: "InvalidStateError", Message: message}
}

// Play starts or resumes the animation, from its beginning if it is over.
//
// https://drafts.csswg.org/web-animations-1/#playing-an-animation-section
func (a *Animation) Play() error {
	now, rate, end := a.CurrentTime(), a.effectiveRate(), a.endTime()
	switch {
	case rate > 0 && !(now >= 0 && now < end-tolerance), rate == 0 && !resolved(now):
		a.hold = 0
	case rate < 0 && !(now > tolerance && now <= end):
		if math.IsInf(end, 1) {
			return invalidState("Cannot play reversed Animation with infinite target effect end.")
		}
		a.hold = end
	}
	a.resume()
	return nil
}

func (a *Animation) resume() {
	if resolved(a.hold) {
		a.start = unresolved()
	}
	if resolved(a.hold) || a.task == pauseTask || resolved(a.pendingRate) {
		a.startTask(playTask)
	}
}

// Pause holds the animation at the time that it has in the next frame.
//
// https://drafts.csswg.org/web-animations-1/#pausing-an-animation-section
func (a *Animation) Pause() error {
	switch {
	case a.PlayState() == "paused":
		return nil
	case resolved(a.CurrentTime()):
	case a.rate >= 0:
		a.hold = 0
	case math.IsInf(a.endTime(), 1):
		return invalidState("Cannot play reversed Animation with infinite target effect end.")
	default:
		a.hold = a.endTime()
	}
	a.startTask(pauseTask)
	return nil
}

// commit runs the pending task, in a frame whose time is ready.
func (a *Animation) commit(ready float64) {
	now := a.CurrentTime()
	switch rate := a.effectiveRate(); {
	case a.task == pauseTask:
		a.hold, a.start = now, unresolved()
	case rate == 0:
		a.hold, a.start = now, ready
	case resolved(a.hold) || resolved(a.pendingRate):
		a.hold, a.start = unresolved(), ready-now/rate
	}
	a.finishTask()
	a.updateFinished(false, false)
}

// Finish jumps to the end.
//
// https://drafts.csswg.org/web-animations-1/#finishing-an-animation-section
func (a *Animation) Finish() error {
	limit := 0.0
	if rate := a.effectiveRate(); rate == 0 {
		return invalidState("Cannot finish Animation with a playbackRate of 0.")
	} else if rate > 0 {
		if limit = a.endTime(); math.IsInf(limit, 1) {
			return invalidState("Cannot finish Animation with an infinite target effect end.")
		}
	}
	a.applyPendingRate()
	a.start, a.hold, a.previous = a.timeline.CurrentTime()-limit/a.rate, unresolved(), unresolved()
	a.finishTask()
	a.updateFinished(true, true)
	return nil
}

// Cancel takes the effect away at once.
//
// https://drafts.csswg.org/web-animations-1/#canceling-an-animation-section
func (a *Animation) Cancel() {
	if a.PlayState() == "idle" {
		return
	}
	if a.effect != nil {
		a.canceledAt = max(0, min(a.CurrentTime()-a.effect.Timing.Delay, a.effect.Timing.ActiveDuration()))
	}
	if a.Pending() {
		a.task = noTask
		a.applyPendingRate()
		a.Ready.settle(false)
		a.Ready = &Promise{Resolved: true}
	}
	a.Finished.settle(false)
	a.Finished, a.finishQueued = &Promise{}, false
	a.hold, a.start = unresolved(), unresolved()
	a.timeline.queuePlayback(a, "cancel")
	a.changed()
}

// SetPlaybackRate changes the rate at once, and keeps the current time.
func (a *Animation) SetPlaybackRate(rate float64) {
	now := a.CurrentTime()
	if a.rate, a.pendingRate = rate, unresolved(); resolved(now) {
		a.SetCurrentTime(now)
	}
}

// UpdatePlaybackRate changes the rate at the next frame.
//
// https://drafts.csswg.org/web-animations-1/#seamlessly-updating-the-playback-rate-of-an-animation
func (a *Animation) UpdatePlaybackRate(rate float64) {
	state := a.PlayState()
	switch a.pendingRate = rate; {
	case a.Pending():
	case state == "idle" || state == "paused":
		a.applyPendingRate()
	case state == "finished":
		played := a.playedTime()
		if a.start = a.timeline.CurrentTime(); rate != 0 {
			a.start -= played / rate
		}
		a.applyPendingRate()
		a.updateFinished(false, false)
	default:
		a.resume()
	}
}

// Reverse plays the animation the other way.
func (a *Animation) Reverse() error {
	pending := a.pendingRate
	a.pendingRate = 0 - a.effectiveRate()
	err := a.Play()
	if err != nil {
		a.pendingRate = pending
	}
	return err
}

// Persist keeps a filling animation from being removed when others cover it.
func (a *Animation) Persist() {
	a.replaceState = "persisted"
	a.changed()
}
