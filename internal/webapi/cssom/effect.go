package cssom

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/animation"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// An effect is a KeyframeEffect.
//
// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
type effect struct {
	idl.Wrapper
	*animation.Effect
	autoDuration bool
}

func effectFor(e *animation.Effect) *effect {
	return handle(&e.Handle, func() *effect { return &effect{Effect: e} })
}

func (o *CSSOM) wrapEffect(e *animation.Effect) idl.Value {
	if e == nil {
		return nil
	}
	return o.realm.Wrap("KeyframeEffect", effectFor(e))
}

func (o *CSSOM) newEffect(target *dom.Node, keyframes, options idl.Input) *animation.Effect {
	e := effectFor(&animation.Effect{
		Target: style.Target{Element: target}, Composite: "replace",
		Timing: animation.Timing{Iterations: 1, Fill: "auto", Direction: "normal"},
	})
	if e.autoDuration = true; options.Object() != nil {
		e.updateTiming(options.Dict())
		e.Composite = compositeOperation(options.Dict().Get("composite"))
		e.Target.Pseudo = o.pseudoElement(options.Dict().Get("pseudoElement"))
	} else if !options.Nullish() {
		e.Timing.Duration, e.autoDuration = nonNegative(options, "duration"), false
	}
	e.Keyframes = o.readKeyframes(keyframes)
	return e.Effect
}

func compositeOperation(in idl.Input) string {
	return in.Enum("CompositeOperation", "replace", "add", "accumulate")
}

func (o *CSSOM) pseudoElement(in idl.Input) style.Pseudo {
	name := in.StringOrEmpty()
	pseudo, ok := style.PseudoNamed(strings.TrimLeft(name, ":"))
	if !ok || name != "" && name[0] != ':' {
		panic(o.realm.Exception("SyntaxError", "A valid pseudo-selector must be null or start with ::."))
	}
	return pseudo
}

func nonNegative(in idl.Input, name string) float64 {
	number := in.Number()
	if number < 0 || math.IsNaN(number) {
		panic(in.TypeError("%s must be non-negative", name))
	}
	return number
}

func readEasing(in idl.Input) *css.Value {
	easing := css.ParseEasing(in.StringOr("linear"))
	if easing == nil {
		panic(in.TypeError("'%s' is not a valid value for easing", in.String()))
	}
	return easing
}

func easingText(easing *css.Value) string {
	if easing == nil {
		return "linear"
	}
	return easing.String()
}

// updateTiming changes nothing unless all of the members are valid.
//
// https://drafts.csswg.org/web-animations-1/#updating-animationeffect-timing
func (e *effect) updateTiming(d idl.Dict) {
	t, auto := e.Timing, e.autoDuration
	read := func(name string, set func(idl.Input)) {
		if in := d.Get(name); !in.Missing() {
			set(in)
		}
	}
	read("delay", func(in idl.Input) { t.Delay = in.Float() })
	read("direction", func(in idl.Input) {
		t.Direction = in.Enum("PlaybackDirection", "normal", "reverse", "alternate", "alternate-reverse")
	})
	read("duration", func(in idl.Input) {
		if t.Duration, auto = 0, goja.IsString(in.Value); !auto {
			t.Duration = nonNegative(in, "duration")
		} else if in.String() != "auto" {
			panic(in.TypeError("duration must be non-negative or auto"))
		}
	})
	read("easing", func(in idl.Input) { t.Easing = readEasing(in) })
	read("endDelay", func(in idl.Input) { t.EndDelay = in.Float() })
	read("fill", func(in idl.Input) { t.Fill = in.Enum("FillMode", "auto", "none", "forwards", "backwards", "both") })
	read("iterationStart", func(in idl.Input) {
		if t.IterationStart = in.Float(); t.IterationStart < 0 {
			panic(in.TypeError("iterationStart must be non-negative"))
		}
	})
	read("iterations", func(in idl.Input) { t.Iterations = nonNegative(in, "iterationCount") })
	e.Timing, e.autoDuration = t, auto
}

func (o *CSSOM) timingFields(e *effect, computed bool) []idl.Field {
	r, t := o.realm, &e.Timing
	duration, fill := r.Float(t.Duration), t.Fill
	if !computed && e.autoDuration {
		duration = r.String("auto")
	} else if computed && fill == "auto" {
		fill = "none"
	}
	return []idl.Field{
		{Name: "delay", Value: r.Float(t.Delay)}, {Name: "direction", Value: r.String(t.Direction)},
		{Name: "duration", Value: duration}, {Name: "easing", Value: r.String(easingText(t.Easing))},
		{Name: "endDelay", Value: r.Float(t.EndDelay)}, {Name: "fill", Value: r.String(fill)},
		{Name: "iterationStart", Value: r.Float(t.IterationStart)}, {Name: "iterations", Value: r.Float(t.Iterations)},
	}
}

func (o *CSSOM) installEffects() {
	r := o.realm
	r.Define("AnimationEffect", "", func(i *idl.Interface) {
		m := idl.On[*effect](i)
		m.Method("getTiming", 0, func(e *effect, _ idl.Call) idl.Value { return r.Record(o.timingFields(e, false)...) })
		m.Method("getComputedTiming", 0, func(e *effect, _ idl.Call) idl.Value {
			s := e.Sample()
			return r.Record(append(o.timingFields(e, true), []idl.Field{
				{Name: "activeDuration", Value: r.Float(e.Timing.ActiveDuration())},
				{Name: "currentIteration", Value: o.timeValue(s.Iteration)}, {Name: "endTime", Value: r.Float(e.Timing.EndTime())},
				{Name: "localTime", Value: o.timeValue(e.LocalTime())}, {Name: "progress", Value: o.timeValue(s.Progress)},
			}...)...)
		})
		m.Action("updateTiming", 0, func(e *effect, c idl.Call) {
			e.updateTiming(c.Arg(0).Dict())
			e.Changed()
		})
	})
	r.Define("KeyframeEffect", "AnimationEffect", o.describeKeyframeEffect)
}

func (o *CSSOM) describeKeyframeEffect(i *idl.Interface) {
	m, r := idl.On[*effect](i), o.realm
	target := func(in idl.Input) *dom.Node {
		if in.Nullish() {
			return nil
		}
		return in.Element()
	}
	// changing makes a setter that also brings the rendering up to date.
	changing := func(set func(*effect, idl.Input)) func(*effect, idl.Input) {
		return func(e *effect, in idl.Input) {
			set(e, in)
			e.Changed()
		}
	}
	m.Constructor(1, func(c idl.Call) *effect {
		if len(c.Args) > 1 {
			return effectFor(o.newEffect(target(c.Arg(0)), c.Arg(1), c.Arg(2)))
		}
		source := idl.As[*effect](c.Arg(0), "KeyframeEffect")
		e := effectFor(&animation.Effect{
			Target: source.Target, Timing: source.Timing, Composite: source.Composite, Keyframes: slices.Clone(source.ShownKeyframes()),
		})
		e.autoDuration = source.autoDuration
		return e
	})
	m.Attribute("target", func(e *effect) idl.Value { return r.Node(e.Target.Element) },
		changing(func(e *effect, in idl.Input) { e.Target.Element = target(in) }))
	m.Attribute("pseudoElement",
		func(e *effect) idl.Value {
			return r.StringOrNull(e.Target.Pseudo.String(), e.Target.Pseudo != style.NoPseudo)
		},
		changing(func(e *effect, in idl.Input) { e.Target.Pseudo = o.pseudoElement(in) }))
	m.Attribute("composite", func(e *effect) idl.Value { return r.String(e.Composite) },
		changing(func(e *effect, in idl.Input) { e.Composite = compositeOperation(in) }))
	m.Method("getKeyframes", 0, func(e *effect, _ idl.Call) idl.Value { return o.writeKeyframes(e.ShownKeyframes()) })
	m.Action("setKeyframes", 1, func(e *effect, c idl.Call) {
		e.Keyframes = o.readKeyframes(c.Arg(0))
		e.Changed()
	})
}
