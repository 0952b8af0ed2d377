package cssom

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A player is an Animation.
//
// https://drafts.csswg.org/web-animations-1/#the-animation-interface
type player struct {
	events.Target
	*animation.Animation
	id              string
	ready, finished promise
}

// A promise is made only when a script asks for it.
type promise struct {
	state  *animation.Promise
	object *js.Promise
}

type documentTimeline struct{ idl.Wrapper }

func (o *CSSOM) playerFor(a *animation.Animation) *player {
	return handle(&a.Handle, func() *player { return &player{Animation: a} })
}

func (o *CSSOM) wrapAnimation(a *animation.Animation) idl.Value {
	names := [...]string{animation.CSSTransition: "CSSTransition", animation.CSSAnimation: "CSSAnimation", animation.Scripted: "Animation"}
	return o.realm.Wrap(names[a.Kind], o.playerFor(a))
}

func (o *CSSOM) wrapTimeline() idl.Value {
	return o.realm.Wrap("DocumentTimeline", &o.documentTimeline)
}

// timeValue gives null for a time that is unresolved.
func (o *CSSOM) timeValue(t float64) idl.Value {
	if math.IsNaN(t) {
		return idl.Null()
	}
	return o.realm.Float(t + 0) // adding zero turns -0 into 0
}

func (o *CSSOM) installAnimations() {
	r := o.realm
	r.Define("Animation", "EventTarget", o.describeAnimation)
	for _, kind := range [...][2]string{{"CSSTransition", "transitionProperty"}, {"CSSAnimation", "animationName"}} {
		r.Define(kind[0], "Animation", func(i *idl.Interface) {
			idl.On[*player](i).String(kind[1], func(p *player) string { return p.Name }, nil)
		})
	}
	r.Define("AnimationTimeline", "", func(i *idl.Interface) {
		idl.On[*documentTimeline](i).Float("currentTime", func(*documentTimeline) float64 { return o.timelineTime() }, nil)
	})
	r.Define("DocumentTimeline", "AnimationTimeline", nil)
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Attribute("timeline", func(*dom.Node) idl.Value { return o.wrapTimeline() }, nil)
	}, "Document")
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Method("getAnimations", 0, func(n *dom.Node, c idl.Call) idl.Value {
			subtree := !n.IsElement() || c.Arg(0).Dict().Get("subtree").Bool()
			o.page.Pipeline.ForceStyle("getAnimations")
			return idl.Array(r, animation.Animations(n, subtree), o.wrapAnimation)
		})
	}, "Document", "ShadowRoot", "Element")
	r.Extend(func(i *idl.Interface) {
		idl.On[*dom.Node](i).Method("animate", 1, func(element *dom.Node, c idl.Call) idl.Value {
			a := o.timeline.New(o.newEffect(element, c.Arg(0), c.Arg(1)))
			if c.Arg(1).Object() != nil {
				o.playerFor(a).id = c.Arg(1).Dict().Get("id").StringOr("")
			}
			wrapper := o.wrapAnimation(a)
			c.Check(a.Play())
			return wrapper
		})
	}, "Element")
}

func (o *CSSOM) describeAnimation(i *idl.Interface) {
	m := idl.On[*player](i)
	effectOf := func(in idl.Input) *animation.Effect {
		if e := idl.AsOptional[*effect](in, "AnimationEffect"); e != nil {
			return e.Effect
		}
		return nil
	}
	// What a transition or a CSS animation is doing depends on the latest style.
	fresh := func(p *player) *player {
		if p.Kind != animation.Scripted {
			o.page.Pipeline.ForceStyle("Animation")
		}
		return p
	}
	m.Constructor(0, func(c idl.Call) *player { return o.playerFor(o.timeline.New(effectOf(c.Arg(0)))) })
	m.String("id", func(p *player) string { return p.id }, func(p *player, id string) { p.id = id })
	m.Attribute("effect", func(p *player) idl.Value { return o.wrapEffect(p.Effect()) },
		func(p *player, in idl.Input) { p.SetEffect(effectOf(in)) })
	m.Attribute("timeline", func(*player) idl.Value { return o.wrapTimeline() }, nil)
	m.Attribute("startTime", func(p *player) idl.Value { return o.timeValue(p.StartTime()) },
		func(p *player, in idl.Input) { p.SetStartTime(optionalNumber(in)) })
	m.Attribute("currentTime", func(p *player) idl.Value { return o.timeValue(p.CurrentTime()) }, func(p *player, in idl.Input) {
		if !in.Nullish() {
			p.SetCurrentTime(in.Float())
		} else if !math.IsNaN(p.CurrentTime()) {
			panic(in.TypeError("currentTime may not be changed from resolved to unresolved"))
		}
	})
	m.Float("playbackRate", (*player).PlaybackRate, (*player).SetPlaybackRate)
	m.String("playState", func(p *player) string { return fresh(p).PlayState() }, nil)
	m.String("replaceState", (*player).ReplaceState, nil)
	m.Bool("pending", func(p *player) bool { return fresh(p).Pending() }, nil)
	m.Attribute("overallProgress", func(p *player) idl.Value {
		if p.Effect() == nil {
			return nil
		}
		return o.timeValue(max(0, min(p.CurrentTime()/max(p.Effect().Timing.EndTime(), math.SmallestNonzeroFloat64), 1)))
	}, nil)
	m.Attribute("ready", func(p *player) idl.Value { return o.promiseFor(p, &p.ready, p.Ready) }, nil)
	m.Attribute("finished", func(p *player) idl.Value { return o.promiseFor(p, &p.finished, p.Finished) }, nil)
	o.events.Handlers(i, "finish", "cancel", "remove")
	m.Action("play", 0, func(p *player, c idl.Call) { c.Check(fresh(p).Play()) })
	m.Action("pause", 0, func(p *player, c idl.Call) { c.Check(fresh(p).Pause()) })
	m.Action("finish", 0, func(p *player, c idl.Call) { c.Check(p.Finish()) })
	m.Action("reverse", 0, func(p *player, c idl.Call) { c.Check(p.Reverse()) })
	m.Action("cancel", 0, func(p *player, _ idl.Call) { p.Cancel() })
	m.Action("persist", 0, func(p *player, _ idl.Call) { p.Persist() })
	m.Action("updatePlaybackRate", 1, func(p *player, c idl.Call) { p.UpdatePlaybackRate(c.Arg(0).Float()) })
	m.Action("commitStyles", 0, o.commitStyles)
}

// optionalNumber gives NaN for null.
func optionalNumber(in idl.Input) float64 {
	if in.Nullish() {
		return math.NaN()
	}
	return in.Float()
}

func (o *CSSOM) promiseFor(p *player, cached *promise, state *animation.Promise) idl.Value {
	if cached.state != state {
		made := o.realm.Engine.NewPromise()
		*cached = promise{state, made}
		state.OnSettle = func() {
			if state.Resolved {
				made.Resolve(p.Object())
				return
			}
			// Canceling is no error, so nobody has to handle it.
			o.realm.Engine.Await(made.Object, func(idl.Value) {}, func(idl.Value) {})
			made.Reject(o.realm.Exception("AbortError", "The user aborted a request."))
		}
		if state.Resolved {
			state.OnSettle()
		}
	}
	return cached.object.Object
}

// https://drafts.csswg.org/web-animations-1/#commit-computed-styles
func (o *CSSOM) commitStyles(p *player, c idl.Call) {
	e := p.Effect()
	if e == nil || e.Target.Element == nil {
		return
	}
	o.page.Pipeline.ForceStyle("commitStyles")
	if e.Target.Pseudo != style.NoPseudo {
		panic(c.Exception("NoModificationAllowedError", "Animation not associated with a styled element"))
	}
	if s := style.Of(e.Target.Element); s == nil || s.Box.Display == style.DisplayNone {
		panic(c.Exception("InvalidStateError", "Target element is not rendered."))
	}
	if o.engine.Inline(e.Target.Element).Set(o.timeline.CommittedValues(e), false) {
		o.engine.InlineChanged(e.Target.Element)
	}
}
