package display

import (
	"image/color"
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// GradientKind is the shape of a gradient.
type GradientKind uint8

// The kinds of gradient.
const (
	Linear GradientKind = iota // from From to To
	Radial                     // from the circle at From to that at To
	Conic                      // clockwise around From, starting at Angle
)

// Gradient is a smooth run of colours.
type Gradient struct {
	Kind                 GradientKind
	From, To             geom.Point
	FromRadius, ToRadius float64
	Squash               float64 // if not zero, the circles are this many times as wide as they are tall
	Angle                float64 // radians, clockwise from the x axis
	Stops                []Stop  // in order; 0 is the start and 1 the end, but they may lie beyond
	Repeating            bool    // the stretch from the first stop to the last repeats
	// Premultiplied mixes colours as CSS does, where a transparent stop adds no tint. Canvas's does.
	Premultiplied bool
}

// Stop is a colour at a place along a gradient.
type Stop struct {
	Offset float64
	Color  color.NRGBA
}

func (g *Gradient) isBlank() bool {
	return len(g.Stops) == 0 || g.Kind != Conic && g.From == g.To && g.FromRadius == g.ToRadius
}

// HasGaps reports whether the gradient leaves any of the plane unpainted, as a cone does.
func (g *Gradient) HasGaps() bool {
	return g.isBlank() || g.Kind == Radial && math.Hypot(g.To.X-g.From.X, g.To.Y-g.From.Y) >= math.Abs(g.ToRadius-g.FromRadius)
}

func (s *Source) gradientShader(toSource geom.Matrix) shader {
	g := s.Gradient
	if g.isBlank() {
		return nil
	}
	ramp := g.ramp()
	if g.Kind != Linear || s.BeyondX != Continue || s.BeyondY != Continue {
		return s.sampling(toSource, func(p geom.Point) pixel { return ramp.at(g.offset(p)) })
	}
	// The offset along a linear gradient rises evenly along a row.
	step := g.offset(g.From.Add(shape.Pt(toSource.A, toSource.B)))
	return func(x, y int, row []pixel) {
		offset := g.offset(toSource.Apply(shape.Pt(float64(x)+0.5, float64(y)+0.5)))
		if math.Abs(step) < 1e-12 {
			fillRow(row, ramp.at(offset))
			return
		}
		for i := range row {
			row[i] = ramp.at(offset + step*float64(i))
		}
	}
}

// offset returns how far along the gradient p is, or NaN if it has no colour.
func (g *Gradient) offset(p geom.Point) float64 {
	p, axis := p.Sub(g.From), g.To.Sub(g.From)
	if g.Squash != 0 {
		p.Y *= g.Squash
	}
	along, axisSquared := p.X*axis.X+p.Y*axis.Y, axis.X*axis.X+axis.Y*axis.Y
	switch g.Kind {
	case Linear:
		return along / axisSquared
	case Conic:
		turns := (math.Atan2(p.Y, p.X) - g.Angle) / (2 * math.Pi)
		return turns - math.Floor(turns)
	}
	// The circles through p are the roots of at² - 2bt + c. The later one is on top.
	growth := g.ToRadius - g.FromRadius
	a, b, c := axisSquared-growth*growth, along+g.FromRadius*growth, p.X*p.X+p.Y*p.Y-g.FromRadius*g.FromRadius
	roots := [2]float64{c / (2 * b), math.NaN()}
	if a != 0 {
		apart := math.Sqrt(b*b-a*c) / math.Abs(a)
		roots = [2]float64{b/a + apart, b/a - apart}
	}
	for _, t := range roots {
		if g.FromRadius+t*growth >= 0 {
			return t
		}
	}
	return math.NaN()
}

// rampSize puts a sharp change of colour within a pixel of its place, across a whole viewport.
const rampSize = 1024

// ramp is a gradient's colours, worked out at even steps from the first stop to the last.
type ramp struct {
	colors      [rampSize]pixel
	first, rate float64
	repeating   bool
}

func (g *Gradient) ramp() *ramp {
	stops := g.Stops
	span := max(stops[len(stops)-1].Offset-stops[0].Offset, 1e-9)
	r := &ramp{first: stops[0].Offset, rate: 1 / span, repeating: g.Repeating}
	mixable := func(c color.NRGBA) channels {
		straight := channels{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
		if g.Premultiplied {
			return straight.premultiplied()
		}
		return straight
	}
	i := 0
	for n, stop := range stops[1:] {
		from, to := mixable(stops[n].Color), mixable(stop.Color)
		start, end := (stops[n].Offset-r.first)/span*(rampSize-1), (stop.Offset-r.first)/span*(rampSize-1)
		for ; i < rampSize && float64(i) < end; i++ {
			var c channels
			for k := range c {
				c[k] = from[k] + (to[k]-from[k])*(float64(i)-start)/(end-start)
			}
			if !g.Premultiplied {
				c = c.premultiplied()
			}
			r.colors[i] = c.pixel()
		}
	}
	fillRow(r.colors[i:], premultiply(stops[len(stops)-1].Color))
	r.colors[0] = premultiply(stops[0].Color)
	return r
}

func (r *ramp) at(offset float64) pixel {
	t := (offset - r.first) * r.rate
	if r.repeating {
		t -= math.Floor(t)
	}
	switch {
	case t >= 1:
		return r.colors[rampSize-1]
	case t > 0:
		return r.colors[int(t*(rampSize-1)+0.5)]
	case t <= 0:
		return r.colors[0]
	}
	return 0 // NaN
}
