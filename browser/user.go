package browser

import (
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/locate"
	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/pipeline"
	"github.com/frameloop/frameloop/internal/webapi/input"
	"github.com/frameloop/frameloop/trace"
)

const (
	firstActionDelay = 100 * time.Millisecond
	// longestWait is how long an action waits for its element, on a page that still has work to do.
	longestWait = 10 * time.Second
	// maxReveals bounds the scrolling after an element that keeps moving away.
	maxReveals = 5
)

// A user carries out actions, one gesture at a time. Like a person, or a browser driver, it makes the next
// gesture only when the page has taken the last. It waits by watching the screen, which the page cannot tell.
type user struct {
	*window
	gestures  clock.Queue[gesture]
	current   *gesture // nil unless one is under way
	started   bool
	notBefore time.Duration
	pointer   geom.Point
}

// A deed is an action, and how it is faring.
type deed struct {
	action.Action
	text string
	aim  *locate.Locator

	deadline time.Duration
	seen     sight // at the last look
	moving   bool  // between the last two looks
	reveals  int
	revealed geom.Rect // where the last scroll left the element
	missed   bool

	// carries is set for the part of a drag that follows the press. from and to are the ends of its way.
	carries  bool
	from, to geom.Point
}

// plan adds actions to what the user will do. If one is malformed, it adds none.
func (u *user) plan(actions []string) error {
	var planned []gesture
	for _, text := range actions {
		gestures, err := gesturesOf(text)
		if err != nil {
			return err
		}
		planned = append(planned, gestures...)
	}
	for _, g := range planned {
		u.gestures.Push(g)
	}
	u.proceed()
	return nil
}

// start is called when the page has loaded.
func (u *user) start() {
	u.started, u.notBefore = true, u.clock.Now()+firstActionDelay
	u.proceed()
}

// done reports whether the page has taken every gesture.
func (u *user) done() bool { return u.current == nil && u.gestures.Len() == 0 }

// unfinished returns the gaps that ending the run now would leave: the action under way, and what it waits for.
func (u *user) unfinished() []trace.Gap {
	g := u.current
	if g == nil {
		return nil
	}
	gap := trace.Gap{Kind: trace.CutOff, Via: "action", Subject: g.text}
	if g.deadline > 0 && g.seen.obstacle != "" && !g.missed {
		return []trace.Gap{gap, g.seen.gap(g.deed)}
	}
	return []trace.Gap{gap}
}

func (u *user) proceed() {
	if !u.started || u.current != nil || u.gestures.Len() == 0 {
		return
	}
	g, at := u.gestures.Pop(), max(u.notBefore, u.clock.Now())
	switch u.current = &g; {
	case g.Verb == action.Expect:
		u.clock.At(at, u.expect)
	case len(g.inputs) == 0:
		u.clock.At(at+g.pause-actionGap, func() { u.finish(actionGap) })
	case g.waits:
		if g.Verb.Presses() { // a glance ahead tells whether the element is on the move
			u.clock.At(at-actionGap/2, func() { u.watch() })
		}
		u.clock.At(at, u.attempt)
	default:
		u.clock.At(at, func() { u.give(false) })
	}
}

func (u *user) finish(pause time.Duration) {
	u.current, u.notBefore = nil, u.clock.Now()+pause
	u.proceed()
}

// watch takes a look at the current action's element.
func (u *user) watch() sight {
	d := u.current.deed
	s := u.look(d)
	d.moving, d.seen = s.box != nil && d.seen.box != nil && s.bounds != d.seen.bounds, s
	return s
}

// attempt begins an action, if its element is ready or there is no more hope that it will be.
func (u *user) attempt() {
	d, now := u.current.deed, u.clock.Now()
	first := d.deadline == 0
	if first {
		d.deadline = now + longestWait
	}
	// What a busy page last showed may be out of date. Input queues behind its work, and is judged in its turn.
	stale := u.tasks.Busy() || u.pipeline.Dirty()
	switch s := u.watch(); {
	case s.obstacle == "", first && stale:
		u.give(now >= d.deadline)
	case d.mayReveal(s):
		u.tasks.Post(&tasks.Task{Queue: trace.UserInteraction, Priority: tasks.Input, Via: trace.ViaScrollIntoView, Steps: u.reveal})
	case now >= d.deadline, !stale && u.clock.Next() == clock.Never && u.tasks.Len() == 0:
		u.give(true)
	default:
		u.retry()
	}
}

func (u *user) retry() { u.clock.At(u.clock.Now()+actionGap, u.attempt) }

func (d *deed) mayReveal(s sight) bool {
	return s.scrollMayHelp && d.reveals < maxReveals && (d.reveals == 0 || s.bounds != d.revealed)
}

// reveal scrolls the element into view. The page gets a moment to answer that before the action goes on.
func (u *user) reveal() {
	d := u.current.deed
	u.pipeline.UpdateLayout()
	if s := u.look(d); s.scrollMayHelp {
		u.pipeline.ScrollIntoViewWith(s.box, pipeline.CenterIfHidden, pipeline.Center, pipeline.Instant)
		d.revealed = s.box.ClientBounds()
	}
	d.reveals++
	u.retry()
}

// give queues the current gesture's inputs. Unless it is told to insist, an action
// that finds its element not ready takes them back, and waits.
func (u *user) give(insist bool) {
	g := u.current
	queued := make([]*tasks.Task, len(g.inputs))
	for i, in := range g.inputs {
		switch {
		case in.Type == trace.Resize: // its X and Y are no place
		case g.progress > 0:
			p := u.carried()
			in.X, in.Y = p.X, p.Y
		case g.waits && g.seen.box != nil: // the true place needs layout, which cannot run while a task may be under way
			in.X, in.Y = g.seen.point.X, g.seen.point.Y
		default:
			in.X, in.Y = u.pointer.X, u.pointer.Y
		}
		queued[i] = u.receive(in, func() {
			switch {
			case i == 0 && g.waits && !u.takeAim(insist):
				for _, task := range queued[1:] {
					u.tasks.Cancel(task)
				}
				u.retry()
				return
			case g.progress > 0:
				u.pointer = u.carried()
			case in.Clicks > 1, g.carries: // the hand does not follow what the page has moved since the press
			case in.Type == trace.PointerDown:
				u.checkPress()
			case in.Type == trace.PointerUp && g.Verb != action.RightClick: // a menu may well have opened under the pointer
				u.checkRelease()
			}
			if in.Type != trace.Resize {
				in.X, in.Y = u.pointer.X, u.pointer.Y
			}
			if in.Type != trace.ChooseOption || !g.missed {
				u.handle(in)
			}
			if i == len(queued)-1 {
				u.finish(g.pause)
			}
		})
	}
}

// carried returns where the current step of a drag takes the pointer. The first step settles the whole way.
func (u *user) carried() geom.Point {
	g := u.current
	if g.progress == 1.0/dragSteps {
		if g.from, g.to = u.pointer, g.seen.point; g.aim == nil {
			g.to = geom.Point{X: g.from.X + g.X, Y: g.from.Y + g.Y}
		}
	}
	return geom.Point{X: g.from.X + (g.to.X-g.from.X)*g.progress, Y: g.from.Y + (g.to.Y-g.from.Y)*g.progress}
}

// takeAim puts the pointer on the action's element, and reports whether the action goes ahead.
func (u *user) takeAim(insist bool) bool {
	d := u.current.deed
	if d.aim != nil {
		u.pipeline.UpdateLayout()
	}
	s := u.look(d)
	if d.seen = s; s.obstacle != "" && (!insist || d.mayReveal(s)) {
		return false
	}
	if s.obstacle == trace.NoElement {
		u.tracer.QuietGap(s.gap(d))
		u.engine.Stop(s.gap(d).Message().Err())
	}
	if s.obstacle != "" {
		u.miss(s)
	}
	if d.aim != nil && !d.carries {
		u.pointer = s.point
	}
	return true
}

// miss records what was in the way. The input goes ahead, to whatever is there.
func (u *user) miss(s sight) {
	u.current.missed = true
	u.tracer.Gap(s.gap(u.current.deed))
}

// checkPress notices what the pointer's own arrival has put in the way.
func (u *user) checkPress() {
	d := u.current.deed
	if d.missed || isPage(d.seen.element) {
		return
	}
	hit, s := u.pipeline.HitTest(u.pointer.X, u.pointer.Y), u.look(d)
	switch {
	case s.obstacle != "" && !input.Reaches(hit, d.seen.element):
		u.miss(s)
	case s.obstacle == "":
		if d.seen = s; !input.Reaches(hit, s.element) {
			u.pointer = s.point
		}
	}
}

// hasOpenedPopup tells a menu's button that opens it at the press. The menu may then take the release, and no click is wanted.
func hasOpenedPopup(element *dom.Node) bool {
	for ; element.IsElement(); element = element.FlatParent() {
		if element.Attr("aria-expanded") == "true" && (element.HasAttr("aria-haspopup") || element.Attr("role") == "combobox") {
			return true
		}
	}
	return false
}

// checkRelease follows an element that was already on the move, and notices a click that is lost.
func (u *user) checkRelease() {
	d := u.current.deed
	element := d.seen.element
	if d.missed || isPage(element) || u.frameOf(element) != nil || hasOpenedPopup(element) {
		return
	}
	hit := u.pipeline.HitTest(u.pointer.X, u.pointer.Y)
	if !u.input.ClickWouldMiss(element, hit) {
		if disabled := input.DisabledBy(element); disabled != nil {
			u.miss(sight{element: element, obstacle: trace.DisabledElement, other: disabled})
		}
	} else if s := u.look(d); d.moving && s.obstacle == "" && s.element == element && !input.Reaches(hit, element) {
		u.pointer = s.point
	} else if element.IsConnected() {
		u.miss(sight{element: element, obstacle: trace.LostClick, other: hit})
	} else {
		u.miss(sight{element: element, obstacle: trace.LostClick})
	}
}
