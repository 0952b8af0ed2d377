package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

func (s *stack) transition(p *css.Property) *Animation {
	for _, a := range s.transitions {
		if a.property == p {
			return a
		}
	}
	return nil
}

func (s *stack) running(p *css.Property) *Animation {
	if a := s.transition(p); a != nil && a.effect != nil && a.PlayState() != "finished" && a.PlayState() != "idle" {
		return a
	}
	return nil
}

func (s *stack) dropTransition(a *Animation) {
	if a != nil {
		a.release()
		s.transitions = slices.DeleteFunc(s.transitions, func(other *Animation) bool { return other == a })
	}
}

// listedAt returns the index of the last item of transition-property that covers p, or -1.
func listedAt(s *style.Style, p *css.Property) int {
	for i, item := range slices.Backward(s.Get("transition-property").Commas()) {
		named := css.Lookup(webtext.Lower(item.Text))
		if named != nil && (named.Physical(s.Text.RightToLeft) == p || slices.ContainsFunc(named.Longhands,
			func(q *css.Property) bool { return q.Physical(s.Text.RightToLeft) == p })) {
			return i
		}
	}
	return -1
}

// https://drafts.csswg.org/css-transitions/#starting
func (t *Timeline) updateTransitions(s *stack, target style.Target, before, after *style.Style) {
	t.generation++
	for _, a := range slices.Clone(s.transitions) {
		if listedAt(after, a.property) < 0 {
			s.dropTransition(a)
		}
	}
	if !after.Animates && len(s.transitions) == 0 {
		return
	}
	var changed []*css.Property
	style.Differences(before, after, func(p *css.Property) { changed = append(changed, p) })
	slices.SortStableFunc(changed, func(p, q *css.Property) int { return cmp.Compare(startRank(p), startRank(q)) })
	for _, p := range changed {
		if i := listedAt(after, p); i >= 0 && Animatable(p) {
			t.updateTransition(s, target, p, before.Value(p), after, i)
		}
	}
}

// startOrder is the order in which Chromium starts two transitions of one element, and so
// queues their transitionrun. It comes from a hash table, and was measured pair by pair.
//
// Departure: other properties come last, and a larger table in Chromium has another order.
var startOrder = [...]string{
	"left", "margin-left", "top", "background-color", "width", "color", "font-size",
	"max-height", "transform", "visibility", "filter", "opacity", "height", "box-shadow",
}

func startRank(p *css.Property) uint { return uint(slices.Index(startOrder[:], p.Name)) }

func (t *Timeline) updateTransition(s *stack, target style.Target, p *css.Property, from *css.Value, after *style.Style, i int) {
	to, m := destination(target, p, after.Value(p)), t.mixer(target, after)
	old, running := s.transition(p), s.running(p)
	if old != nil && old.end.Equal(to) {
		return
	}
	progress := 0.0
	if running != nil && running.effect.Keyframes == nil {
		progress = running.effect.Sample().Progress
		from = running.effect.tracks[0].valueAt(progress, nil, m)
	}
	s.dropTransition(old)

	timing := Timing{
		Delay: listed(after, "transition-delay", i).Number * 1000, Duration: listed(after, "transition-duration", i).Number * 1000,
		Iterations: 1, Fill: "backwards", Direction: "normal", Easing: listed(after, "transition-timing-function", i),
	}
	if from.Equal(to) || timing.Duration+timing.Delay <= 0 ||
		m.interpolate(p, from, to, 0.5) == nil && !listed(after, "transition-behavior", i).Is("allow-discrete") {
		return
	}
	reversedFrom, factor := from, 1.0
	if running != nil && running.reversedFrom.Equal(to) {
		// Going back takes only as long as coming did.
		f := running.reversingShortenFactor
		reversedFrom, factor = running.end, min(math.Abs(progress*f+1-f), 1)
		if timing.Duration *= factor; timing.Delay < 0 {
			timing.Delay *= factor
		}
	}
	tracks := []track{{p, []point{{offset: 0, value: from}, {offset: 1, value: to}}}}
	a := t.newDeclared(CSSTransition, p.Name, &Effect{Target: target, Timing: timing, Composite: "replace", tracks: tracks})
	a.position, a.property, a.end, a.reversedFrom, a.reversingShortenFactor = t.generation, p, to, reversedFrom, factor
	s.transitions = append(s.transitions, a)
	t.queuePhaseEvents(a, a.effect.Sample()) // Chromium does not wait for a frame to notice it
}

// destination returns where an inherited value is heading, if an ancestor's transition is moving it.
// Otherwise a descendant would start a transition of its own at every frame.
//
// Departure: the descendant starts a frame after the ancestor, when the value first moves.
func destination(target style.Target, p *css.Property, v *css.Value) *css.Value {
	n := target.Element
	if target.Pseudo == style.NoPseudo {
		n = n.FlatParent()
	}
	for ; p.Inherited && n.IsElement() && style.Of(n).Value(p).Equal(v); n = n.FlatParent() {
		if stacksSlot.Get(n) != nil {
			if a := stackOf(style.Target{Element: n}).running(p); a != nil {
				return a.end
			}
		}
	}
	return v
}

// newDeclared starts a transition or a CSS animation.
func (t *Timeline) newDeclared(kind Kind, name string, effect *Effect) *Animation {
	a := t.New(effect)
	a.Kind, a.Name, a.owner, a.origin = kind, name, effect.Target, effect.Target
	a.hold = 0
	a.resume()
	return a
}

// ShownKeyframes returns the effect's keyframes, which for a transition are its two ends.
func (e *Effect) ShownKeyframes() []Keyframe {
	if e.Keyframes != nil || e.animation == nil || e.animation.Kind != CSSTransition {
		return e.Keyframes
	}
	var keyframes []Keyframe
	for _, t := range e.tracks {
		for _, p := range t.points {
			keyframes = append(keyframes, Keyframe{Offset: p.offset, Declarations: []css.Declaration{{Property: t.property, Value: p.value}}})
		}
	}
	return keyframes
}
