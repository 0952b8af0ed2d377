package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// updateNamed matches the CSS animations to animation-name. One whose name is still listed goes on playing.
//
// https://drafts.csswg.org/css-animations/#animations
func (t *Timeline) updateNamed(s *stack, target style.Target, after *style.Style) {
	old := s.named
	s.named = nil
	for i, name := range after.Get("animation-name").Commas() {
		if name.Is("none") {
			continue
		}
		rule := t.engine.Keyframes(target.Element, name.Text)
		if rule == nil {
			continue
		}
		var a *Animation
		timing := namedTiming(after, i)
		if at := slices.IndexFunc(old, func(a *Animation) bool { return a.Name == name.Text }); at >= 0 {
			a = old[at]
			old = slices.Delete(old, at, at+1)
		} else {
			a = t.newDeclared(CSSAnimation, name.Text, &Effect{Target: target, Timing: timing})
		}
		a.position, s.named = i, append(s.named, a)
		a.follow(rule, timing, after)
	}
	for _, a := range old {
		a.release()
	}
}

func namedTiming(s *style.Style, i int) Timing {
	timing := Timing{
		Delay: listed(s, "animation-delay", i).Number * 1000, Duration: listed(s, "animation-duration", i).Number * 1000,
		Fill: listed(s, "animation-fill-mode", i).Text, Direction: listed(s, "animation-direction", i).Text,
		Iterations: math.Inf(1),
	}
	if count := listed(s, "animation-iteration-count", i); !count.Is("infinite") {
		timing.Iterations = count.Number
	}
	return timing
}

// follow applies only what the style has changed, so that a script's own changes last.
func (a *Animation) follow(rule *css.Rule, timing Timing, s *style.Style) {
	if e := a.effect; e != nil {
		easing, composite := listed(s, "animation-timing-function", a.position), listed(s, "animation-composition", a.position).Text
		if rule != a.rule || a.revision != rule.Revision || !easing.Equal(e.impliedEasing) || composite != e.Composite {
			a.rule, a.revision = rule, rule.Revision
			e.Keyframes, e.impliedEasing, e.Composite = keyframesOf(rule, easing), easing, composite
			e.Changed()
		}
		if timing != a.styledTimes {
			a.styledTimes, e.Timing = timing, timing
			e.Changed()
		}
	}
	if paused := listed(s, "animation-play-state", a.position).Is("paused"); paused != a.styledPause {
		if a.styledPause = paused; !paused {
			a.resume()
		} else if state := a.PlayState(); state == "running" || state == "finished" {
			a.startTask(pauseTask)
		}
	}
}

// keyframesOf merges the keyframes that have the same offset and easing.
//
// https://drafts.csswg.org/css-animations-2/#keyframe-processing
func keyframesOf(rule *css.Rule, easing *css.Value) []Keyframe {
	keyframes := []Keyframe{}
	for _, r := range rule.Rules {
		own := easing
		if found := r.Block.Find(css.Lookup("animation-timing-function")); found != nil &&
			found[0].Value.Kind != css.Pending && found[0].Value.Kind != css.Global {
			own = found[0].Value.Commas()[0]
		}
		for _, offset := range r.Offsets {
			i := slices.IndexFunc(keyframes, func(k Keyframe) bool { return k.Offset == offset && k.Easing.Equal(own) })
			if i < 0 {
				i, keyframes = len(keyframes), append(keyframes, Keyframe{Offset: offset, Easing: own})
			}
			merged := css.Block{Declarations: keyframes[i].Declarations}
			merged.Set(r.Block.Declarations, false)
			keyframes[i].Declarations = slices.DeleteFunc(merged.Declarations, func(d css.Declaration) bool { return !Animatable(d.Property) })
		}
	}
	slices.SortStableFunc(keyframes, func(a, b Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
	return keyframes
}
