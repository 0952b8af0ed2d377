package animation

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A Keyframe gives some properties their values at one point of an effect.
type Keyframe struct {
	Offset       float64 // NaN to be spaced evenly
	Spaced       bool    // Offset comes from spacing a list of values, and not from the script
	Easing       *css.Value
	Composite    string // replace, add or accumulate; "" for the effect's
	Declarations []css.Declaration
}

// An Effect is keyframes, their timing and their target. Call [Effect.Changed] after changing a field.
//
// https://drafts.csswg.org/web-animations-1/#keyframe-effects
type Effect struct {
	Target    style.Target // its Element may be nil
	Timing    Timing
	Keyframes []Keyframe
	Composite string
	// Handle is for the bindings, which keep their object here.
	Handle any

	animation *Animation
	// tracks holds the keyframes as computed against base.
	tracks []track
	base   *style.Style
	// impliedEasing is that of the keyframes which a CSS animation leaves out.
	impliedEasing *css.Value
}

// A track is the keyframes of one property, from offset 0 to offset 1.
type track struct {
	property *css.Property
	points   []point
}

type point struct {
	offset  float64
	value   *css.Value
	easing  *css.Value
	adds    bool
	implied bool // its value is whatever lies underneath
}

// Changed brings the rendering into line with the effect's fields.
func (e *Effect) Changed() {
	if e.base = nil; e.animation != nil {
		e.animation.updateFinished(false, false)
	}
}

// LocalTime returns the current time of the effect's animation.
func (e *Effect) LocalTime() float64 {
	if e.animation == nil {
		return unresolved()
	}
	return e.animation.CurrentTime()
}

// Sample returns where the effect stands now.
func (e *Effect) Sample() Sample {
	return e.Timing.sample(e.LocalTime(), e.animation != nil && e.animation.rate < 0)
}

// Offsets returns the offset of each keyframe, with those that were left out filled in.
//
// https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
func (e *Effect) Offsets() []float64 {
	offsets := make([]float64, len(e.Keyframes))
	for i, k := range e.Keyframes {
		switch offsets[i] = k.Offset; {
		case resolved(k.Offset):
		case i == len(offsets)-1:
			offsets[i] = 1
		case i == 0:
			offsets[i] = 0
		}
	}
	spread(offsets)
	return offsets
}

// https://drafts.csswg.org/web-animations-1/#calculating-computed-keyframes
func (e *Effect) computeTracks(engine *style.Engine, base *style.Style) {
	e.base, e.tracks = base, nil
	for i, offset := range e.Offsets() {
		k := &e.Keyframes[i]
		computed := engine.Compute(e.Target, k.Declarations)
		for _, d := range k.Declarations {
			p := d.Property.Physical(base.Text.RightToLeft)
			if !Animatable(p) {
				continue
			}
			at := slices.IndexFunc(e.tracks, func(t track) bool { return t.property.Same(p) })
			if at < 0 {
				at, e.tracks = len(e.tracks), append(e.tracks, track{property: p})
			}
			adds := cmp.Or(k.Composite, e.Composite, "replace") != "replace"
			e.tracks[at].points = append(e.tracks[at].points, point{offset, computed.Value(p), k.Easing, adds, false})
		}
	}
	for i := range e.tracks {
		t := &e.tracks[i]
		if t.points[0].offset != 0 {
			t.points = slices.Insert(t.points, 0, point{easing: e.impliedEasing, implied: true})
		}
		if t.points[len(t.points)-1].offset != 1 {
			t.points = append(t.points, point{offset: 1, implied: true})
		}
	}
}

// https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect
func (t *track) valueAt(progress float64, underlying *css.Value, m mixer) *css.Value {
	value := func(p point) *css.Value {
		switch {
		case p.implied:
			return underlying
		case p.adds:
			return m.add(t.property, underlying, p.value)
		}
		return p.value
	}
	points, last := t.points, len(t.points)-1
	switch {
	case progress < 0 && points[1].offset == 0:
		return value(points[0])
	case progress >= 1 && points[last-1].offset == 1:
		return value(points[last])
	}
	i := 0
	for points[i+1].offset <= progress && points[i+1].offset < 1 {
		i++
	}
	from, to := points[i], points[i+1]
	return m.between(t.property, value(from), value(to), ease(from.easing, (progress-from.offset)/(to.offset-from.offset), false))
}
