package animation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// Host is what a timeline needs of its page.
type Host struct {
	// Now returns the time of the frame under way, or else of the last vsync before the running task.
	Now            func() float64
	RequestFrame   func()
	QueueMicrotask func(func())
	// Size returns the size of a target's border box, as last laid out.
	Size func(style.Target) (width, height float64)
}

// An Event is one that waits for a frame to send it.
type Event struct {
	Type      string
	Animation *Animation
	// Target is set for the events of CSS, which go to an element and carry
	// an Elapsed time. The others go to the animation, with its CurrentTime.
	Target               style.Target
	Elapsed, CurrentTime float64
}

// A Timeline is a document's timeline, with all of its animations.
type Timeline struct {
	host   Host
	engine *style.Engine
	serial int
	// generation counts the changes of style that may start transitions.
	generation int
	// ticking holds the animations that the next frame must look at.
	ticking []*Animation
	events  []Event
	// restyling is the target whose values are being worked out, which so needs no other update.
	restyling style.Target
}

// NewTimeline returns a timeline that animates the engine's styles.
func NewTimeline(engine *style.Engine, host Host) *Timeline {
	t := &Timeline{host: host, engine: engine}
	engine.Animator = t
	return t
}

// CurrentTime returns the timeline's time.
func (t *Timeline) CurrentTime() float64 { return t.host.Now() }

// WantsFrame reports whether an animation is moving, or has something to report.
func (t *Timeline) WantsFrame() bool { return len(t.ticking)+len(t.events) > 0 }

// changed puts the animation in its target's stack, and has the target restyled and a frame made.
func (a *Animation) changed() {
	t := a.timeline
	var target style.Target
	if a.effect != nil {
		target = a.effect.Target
	}
	if target != a.stacked {
		a.unstack()
		if a.stacked = target; target.Element != nil {
			s := stackOf(target)
			s.animations = append(s.animations, a)
		}
	}
	t.invalidate(target)
	if !a.ticking {
		a.ticking, t.ticking = true, append(t.ticking, a)
		t.host.RequestFrame()
	}
}

func (a *Animation) unstack() {
	if a.stacked.Element != nil {
		s := stackOf(a.stacked)
		s.animations = slices.DeleteFunc(s.animations, func(other *Animation) bool { return other == a })
		if resolved(a.progress) {
			a.timeline.invalidate(a.stacked)
		}
	}
	a.stacked, a.progress = style.Target{}, unresolved()
}

func (t *Timeline) invalidate(target style.Target) {
	if target.Element != nil && target != t.restyling {
		t.engine.Reanimate(target)
	}
}

// Tick moves the animations on to a new frame's time. The page then runs its
// microtasks, and sends what [Timeline.TakeEvents] returns.
//
// Chromium queues the events in the animations' order, and not by the time at which each fell due.
//
// https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events
func (t *Timeline) Tick() {
	slices.SortFunc(t.ticking, compareOrder)
	for _, a := range t.ticking {
		a.clampToEnds(false)
		a.checkFinished(false)
		if a.effect == nil {
			continue
		}
		s := a.effect.Sample()
		if s.Progress != a.progress && (resolved(s.Progress) || resolved(a.progress)) {
			t.invalidate(a.stacked)
		}
		// A CSS animation reports nothing until a frame has given it a start time.
		if a.Kind == CSSTransition || a.Kind == CSSAnimation && (resolved(a.start) || a.task != playTask) {
			t.queuePhaseEvents(a, s)
		}
	}
	t.ticking = slices.DeleteFunc(t.ticking, func(a *Animation) bool {
		if a.ticking = a.Pending() || a.PlayState() == "running" && a.rate != 0; !a.ticking {
			t.retire(a)
		}
		return !a.ticking
	})
}

// retire lets go of an animation that has come to rest, unless it still shows.
func (t *Timeline) retire(a *Animation) {
	switch {
	case a.stacked.Element == nil:
	case !a.relevant():
		a.unstack()
	case a.PlayState() == "finished":
		t.removeReplaced(stackOf(a.stacked))
	}
}

// https://drafts.csswg.org/web-animations-1/#removing-replaced-animations
func (t *Timeline) removeReplaced(s *stack) {
	slices.SortFunc(s.animations, compareOrder)
	covered := map[string]bool{}
	for _, a := range slices.Backward(slices.Clone(s.animations)) {
		if a.owner.Element != nil || a.PlayState() != "finished" || !a.relevant() {
			continue
		}
		shows := false
		for _, k := range a.effect.Keyframes {
			for _, d := range k.Declarations {
				shows, covered[d.Property.Name] = shows || !covered[d.Property.Name], true
			}
		}
		if !shows && a.replaceState == "active" {
			a.replaceState = "removed"
			a.unstack()
			t.host.QueueMicrotask(func() { t.queuePlayback(a, "remove") })
		}
	}
}

// TakeEvents returns the events that are due, and forgets them.
func (t *Timeline) TakeEvents() []Event {
	events := t.events
	t.events = nil
	return events
}

// Commit starts and pauses the animations that were waiting for the frame which has just been painted.
// Departure: Chromium's compositor may start those of opacity and transform a frame later.
func (t *Timeline) Commit() {
	for _, a := range t.ticking {
		if a.Pending() {
			t.restyling = a.stacked // what shows does not change
			a.commit(t.CurrentTime())
		}
	}
	t.restyling = style.Target{}
}

func (t *Timeline) queuePlayback(a *Animation, eventType string) {
	if a.Handle != nil {
		t.events = append(t.events, Event{Type: eventType, Animation: a, CurrentTime: a.CurrentTime()})
		t.host.RequestFrame()
	}
}

// relevant reports whether the animation shows now, or will.
//
// https://drafts.csswg.org/web-animations-1/#relevant-animation
func (a *Animation) relevant() bool {
	if a.effect == nil || a.replaceState == "removed" {
		return false
	}
	s := a.effect.Sample()
	return resolved(s.Progress) || s.phase == before && a.rate > 0 || s.phase == after && a.rate < 0
}

// compareOrder is the composite order. Between elements, the older one comes first.
//
// https://drafts.csswg.org/css-animations-2/#animation-composite-order
func compareOrder(a, b *Animation) int {
	if a.Kind != b.Kind || a.Kind == Scripted {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.serial, b.serial))
	}
	return cmp.Or(
		cmp.Compare(a.origin.Element.Serial(), b.origin.Element.Serial()), cmp.Compare(a.origin.Pseudo, b.origin.Pseudo),
		cmp.Compare(a.position, b.position), strings.Compare(a.Name, b.Name), cmp.Compare(a.serial, b.serial))
}

// Animations returns the relevant animations of an element. With subtree, root
// may be any node, and those of pseudo-elements and descendants are included.
func Animations(root *dom.Node, subtree bool) (found []*Animation) {
	for n := root; n != nil; n = n.Following(root) {
		for _, s := range stacksSlot.Get(n) {
			from := len(found)
			for _, a := range s.animations {
				if a.relevant() && (subtree || s.pseudo == style.NoPseudo) {
					found = append(found, a)
				}
			}
			slices.SortFunc(found[from:], compareOrder)
		}
		if !subtree {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b *Animation) int {
		if a.Kind == Scripted || b.Kind == Scripted {
			return compareOrder(a, b)
		}
		return cmp.Compare(a.Kind, b.Kind)
	})
	return found
}
