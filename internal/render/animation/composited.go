package animation

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A Composited is a copy of a running animation that needs neither style nor layout, and so can go on without the main thread.
type Composited struct {
	Element     *dom.Node
	timing      Timing
	start, rate float64
	tracks      []track
	base        *style.Style
}

// Composited returns the animations that a frame hands to the compositor, in composite order.
//
// Departure: those of filter, of pseudo-elements and inside frames stay on the main thread.
func (t *Timeline) Composited() (handed []Composited) {
	onMainThread := func(t track) bool {
		return !slices.Contains([]string{"opacity", "transform", "translate", "rotate", "scale"}, t.property.Name)
	}
	for _, a := range t.ticking {
		e := a.effect
		if e == nil || len(e.tracks) == 0 || slices.ContainsFunc(e.tracks, onMainThread) || a.PlayState() != "running" || !resolved(a.start) ||
			a.stacked.Element == nil || a.stacked.Pseudo != style.NoPseudo {
			continue
		}
		if base := style.BaseOf(a.stacked.Element); base != nil {
			handed = append(handed, Composited{a.stacked.Element, e.Timing, a.start, a.rate, slices.Clone(e.tracks), base})
		}
	}
	return handed
}

// progress stays at the end of an animation that is over, until the main thread takes it away.
func (c *Composited) progress(now float64) float64 {
	timing := c.timing
	if timing.Fill == "backwards" || timing.Fill == "both" {
		timing.Fill = "both"
	} else {
		timing.Fill = "forwards"
	}
	return timing.sample((now-c.start)*c.rate, c.rate < 0).Progress
}

// Moves reports whether the animation looks different at two times.
func (c *Composited) Moves(from, to float64) bool {
	return resolved(c.progress(to)) && c.progress(from) != c.progress(to)
}

// Values returns what the animation gives a box of some size, at a time.
func (c *Composited) Values(now, width, height float64) (values []css.Declaration) {
	progress := c.progress(now)
	m := mixer{c.base, func() (float64, float64) { return width, height }}
	for _, t := range c.tracks {
		if !resolved(progress) {
			break
		}
		if v := t.valueAt(progress, c.base.Value(t.property), m); v != nil {
			values = append(values, css.Declaration{Property: t.property, Value: v})
		}
	}
	return values
}
