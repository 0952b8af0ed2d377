package animation

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A stack holds the animations of one target.
//
// https://drafts.csswg.org/web-animations-1/#the-effect-stack
type stack struct {
	pseudo     style.Pseudo
	animations []*Animation // those that show, or may
	// The style owns these, whether they are running or over.
	transitions, named []*Animation
}

const stacksSlot = host.Slot[[]*stack](host.AnimationSlot)

func stackOf(target style.Target) *stack {
	stacks := stacksSlot.Get(target.Element)
	i, found := slices.BinarySearchFunc(stacks, target.Pseudo, func(s *stack, p style.Pseudo) int { return cmp.Compare(s.pseudo, p) })
	if !found {
		stacks = slices.Insert(stacks, i, &stack{pseudo: target.Pseudo})
		stacksSlot.Set(target.Element, stacks)
	}
	return stacks[i]
}

// Animate implements [style.Animator].
func (t *Timeline) Animate(target style.Target, before, after *style.Style, cascaded bool) []css.Declaration {
	if stacksSlot.Get(target.Element) == nil && (before == nil || before == after) && after.Get("animation-name").Is("none") {
		return nil
	}
	t.restyling = target
	defer func() { t.restyling = style.Target{} }()
	s := stackOf(target)
	if before != nil && before != after && s.shows(before) {
		t.updateTransitions(s, target, before, after)
	}
	if !s.shows(after) {
		s.release()
	} else if cascaded {
		t.updateNamed(s, target, after)
	}
	return t.values(s, target, after)
}

// shows reports whether the target is rendered, if only until a transition of display ends.
func (s *stack) shows(base *style.Style) bool {
	return base.Box.Display != style.DisplayNone || s.running(css.Lookup("display")) != nil
}

// Hide implements [style.Animator].
func (t *Timeline) Hide(target style.Target) {
	if stacksSlot.Get(target.Element) != nil {
		t.restyling = target
		stackOf(target).release()
		t.restyling = style.Target{}
	}
}

func (s *stack) release() {
	for _, a := range slices.Concat(s.transitions, s.named) {
		a.release()
	}
	s.transitions, s.named = nil, nil
}

// release cancels an animation that the style no longer asks for.
func (a *Animation) release() {
	if a.owner = (style.Target{}); a.Kind == CSSAnimation || a.sampled.phase != after {
		a.Cancel()
	}
	if a.Kind == CSSTransition && a.effect != nil {
		a.timeline.queuePhaseEvents(a, a.effect.Sample())
	}
}

func (t *Timeline) mixer(target style.Target, s *style.Style) mixer {
	return mixer{s, func() (width, height float64) { return t.host.Size(target) }}
}

func (t *Timeline) values(s *stack, target style.Target, base *style.Style) (values []css.Declaration) {
	slices.SortFunc(s.animations, compareOrder)
	m := t.mixer(target, base)
	for _, a := range s.animations {
		e := a.effect
		if a.progress = e.Sample().Progress; !resolved(a.progress) || a.replaceState == "removed" {
			continue
		}
		// A transition's keyframes are computed values to begin with.
		if e.base != base && (a.Kind != CSSTransition || e.Keyframes != nil) {
			e.computeTracks(t.engine, base)
		}
		for i := range e.tracks {
			p := e.tracks[i].property
			at := slices.IndexFunc(values, func(d css.Declaration) bool { return d.Property.Same(p) })
			if at < 0 {
				at, values = len(values), append(values, css.Declaration{Property: p, Value: base.Value(p)})
			}
			values[at].Value = e.tracks[i].valueAt(a.progress, values[at].Value, m)
		}
	}
	return slices.DeleteFunc(values, func(d css.Declaration) bool { return d.Value == nil })
}

// CommittedValues returns the values that the effect gives its target now, for commitStyles.
func (t *Timeline) CommittedValues(e *Effect) (values []css.Declaration) {
	progress, base := e.Sample().Progress, t.engine.Compute(e.Target, nil)
	if e.animation.PlayState() == "finished" { // it counts as filling
		timing := e.Timing
		timing.Fill = "both"
		progress = timing.sample(e.LocalTime(), e.animation.rate < 0).Progress
	}
	if e.Keyframes != nil {
		e.computeTracks(t.engine, base)
	}
	for _, track := range e.tracks {
		if !resolved(progress) {
			break
		}
		if v := track.valueAt(progress, base.Value(track.property), t.mixer(e.Target, base)); v != nil {
			values = append(values, css.Declaration{Property: track.property, Value: v})
		}
	}
	return values
}

// listed returns item i of a property that holds a list, which repeats as needed.
func listed(s *style.Style, property string, i int) *css.Value {
	items := s.Get(property).Commas()
	return items[i%len(items)]
}
