package pipeline

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
)

// A Behavior says whether a scroll gets there at once.
type Behavior string

// The behaviors. Auto leaves it to the scroll-behavior property.
const (
	Auto    Behavior = "auto"
	Instant Behavior = "instant"
	Smooth  Behavior = "smooth"
)

// A Glide is a smooth scroll under way.
type Glide struct {
	// Done, if set, is called when it arrives, or when another scroll takes over.
	Done func(interrupted bool)

	box      *layout.Box
	from, to geom.Point
	start    time.Duration
}

// Scroll scrolls a box as near to an offset as it goes. It returns nil unless that
// takes some frames. Layout must be up to date.
//
// https://drafts.csswg.org/cssom-view/#perform-a-scroll
func (p *Pipeline) Scroll(b *layout.Box, offset geom.Point, behavior Behavior) *Glide {
	p.stopGlides(func(g *Glide) bool { return g.box == b }, true)
	if offset = b.ClampScroll(offset); offset == b.Scroll {
		return nil
	}
	if behavior == Smooth || behavior == Auto && p.scrollStyle(b).Box.SmoothScroll {
		g := &Glide{box: b, from: b.Scroll, to: offset, start: p.config.Clock.Now()}
		p.glides = append(p.glides, g)
		p.needFrame()
		return g
	}
	p.tree.ScrollTo(b, offset)
	p.scrolled(b, true)
	return nil
}

func (p *Pipeline) stopGlides(stops func(*Glide) bool, interrupted bool) {
	p.glides = slices.DeleteFunc(p.glides, func(g *Glide) bool {
		stop := stops(g)
		if stop && g.Done != nil {
			g.Done(interrupted)
		}
		return stop
	})
}

// advanceGlides moves each smooth scroll on by one frame.
//
// Departure: the curve only resembles Chromium's, so the offsets on the way differ.
func (p *Pipeline) advanceGlides() {
	const longest = 0.7 // seconds
	p.stopGlides(func(g *Glide) bool { return g.box.Node == nil || layout.Of(g.box.Node) != g.box }, true)
	p.stopGlides(func(g *Glide) bool {
		way := g.to.Sub(g.from)
		duration := min(math.Sqrt(max(math.Abs(way.X), math.Abs(way.Y)))/60, longest)
		t := min(1, (p.config.Clock.Now()-g.start).Seconds()/duration)
		eased := t * t * (3 - 2*t)
		if p.tree.ScrollTo(g.box, g.from.Add(geom.Point{X: way.X * eased, Y: way.Y * eased})) || t == 1 {
			p.scrolled(g.box, t == 1)
		}
		return t == 1
	}, false)
}
