package shape

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// Pen says how a path is stroked. Cap and Join have the keywords that canvas
// and SVG share; empty ones are "butt" and "miter".
type Pen struct {
	Width      float64
	Cap, Join  string
	MiterLimit float64
	Dashes     []float64 // an even number of lengths: on, off, on, off
	DashOffset float64
}

// Reach returns how far from its path a stroke can go.
func (pen *Pen) Reach() float64 {
	if pen.Join == "round" || pen.Join == "bevel" {
		return pen.Width / 2 * math.Sqrt2
	}
	return pen.Width / 2 * max(pen.MiterLimit, math.Sqrt2)
}

// Stroke returns the area that the pen sweeps along p, to be filled by the
// nonzero rule. It is smooth when magnified up to zoom times.
//
// https://html.spec.whatwg.org/multipage/canvas.html#trace-a-path
func (pen *Pen) Stroke(p *Path, zoom float64) *Path {
	s := stroker{pen: pen, out: &Path{}, radius: pen.Width / 2, dashesLeft: maxDashes}
	p.flatten(geom.Identity(), 0.02/zoom, func(points []geom.Point, closed bool) {
		points = slices.CompactFunc(points, coincide)
		if closed && len(points) > 1 && coincide(points[0], points[len(points)-1]) {
			points = points[:len(points)-1]
		}
		if !s.dash(points, closed) {
			s.solid(points, closed)
		}
	})
	return s.out
}

func coincide(a, b geom.Point) bool { return length(a.Sub(b)) < 1e-9 }

// maxDashes is the most that one stroke is cut into.
// Departure: what is left is drawn solid.
const maxDashes = 100_000

type stroker struct {
	pen        *Pen
	out        *Path
	radius     float64
	dashesLeft float64
}

// dash strokes a line in dashes, and reports whether the pen asked for that.
func (s *stroker) dash(points []geom.Point, closed bool) bool {
	dashes, period, total := s.pen.Dashes, 0.0, 0.0
	for _, dash := range dashes {
		period += dash
	}
	if period == 0 || len(points) < 2 {
		return false
	}
	if closed {
		points = append(points, points[0])
	}
	for i, to := range points[1:] {
		total += length(to.Sub(points[i]))
	}
	if s.dashesLeft -= total / period * float64(len(dashes)/2); !(s.dashesLeft > 0) {
		return false
	}
	// left is how much remains of dashes[index], which is drawn if index is even.
	index, left := 0, dashes[0]-math.Mod(math.Mod(s.pen.DashOffset, period)+period, period)
	for left < 0 {
		index = (index + 1) % len(dashes)
		left += dashes[index]
	}
	piece := []geom.Point{points[0]}
	for i, to := range points[1:] {
		from, span := points[i], length(to.Sub(points[i]))
		for left < span {
			cut := mix(from, to, left/span)
			if index%2 == 0 {
				s.solid(slices.CompactFunc(append(piece, cut), coincide), false)
			}
			piece, index = append(piece[:0], cut), (index+1)%len(dashes)
			left += dashes[index]
		}
		piece, left = append(piece, to), left-span
	}
	if index%2 == 0 {
		s.solid(slices.CompactFunc(piece, coincide), false)
	}
	return true
}

// solid goes out along one side of a line and comes back along the other.
func (s *stroker) solid(points []geom.Point, closed bool) {
	if len(points) == 1 { // only the caps are left, back to back
		s.out.MoveTo(points[0].Add(Pt(0, -s.radius)))
		s.cap(points[0], Pt(0, -s.radius))
		s.cap(points[0], Pt(0, s.radius))
		s.out.Close()
		return
	}
	last := len(points) - 1
	for side := range 2 {
		if closed {
			s.out.MoveTo(mix(points[last], points[0], 0.5).Add(s.normal(points[last], points[0])))
			for i, point := range points {
				s.join(points[(i+last)%len(points)], point, points[(i+1)%len(points)])
			}
		} else {
			if side == 0 {
				s.out.MoveTo(points[0].Add(s.normal(points[0], points[1])))
			}
			for i := 1; i < last; i++ {
				s.join(points[i-1], points[i], points[i+1])
			}
			s.cap(points[last], s.normal(points[last-1], points[last]))
		}
		slices.Reverse(points)
	}
	s.out.Close()
}

// normal reaches from a line to the left edge of its stroke.
func (s *stroker) normal(from, to geom.Point) geom.Point {
	d := to.Sub(from)
	return times(Pt(d.Y, -d.X), s.radius/length(d))
}

func (s *stroker) join(from, corner, to geom.Point) {
	in, out := s.normal(from, corner), s.normal(corner, to)
	turn := math.Atan2(cross(in, out), dot(in, out))
	if turn == -math.Pi {
		turn = math.Pi // doubling back has an outside on both sides
	}
	cos := dot(in, out) / (s.radius * s.radius)
	miter := corner.Add(times(in.Add(out), 1/(1+cos)))
	shortest := min(length(corner.Sub(from)), length(to.Sub(corner)))
	switch {
	case turn < 0 && s.radius*math.Tan(-turn/2) <= shortest/2:
		s.out.LineTo(miter)
	case turn < 0: // the inner edges do not meet, and going by the corner leaves no hole
		s.out.LineTo(corner.Add(in))
		s.out.LineTo(corner)
		s.out.LineTo(corner.Add(out))
	case s.pen.Join == "round" && turn > 0.1:
		s.arc(corner, in, turn)
	case turn <= 0.1, s.pen.Join != "bevel" && math.Cos(turn/2)*s.pen.MiterLimit >= 1:
		s.out.LineTo(miter)
	default:
		s.out.LineTo(corner.Add(in))
		s.out.LineTo(corner.Add(out))
	}
}

func (s *stroker) cap(end, normal geom.Point) {
	switch s.pen.Cap {
	case "round":
		s.arc(end, normal, math.Pi)
		return
	case "square":
		end = end.Add(Pt(-normal.Y, normal.X))
	}
	s.out.LineTo(end.Add(normal))
	s.out.LineTo(end.Sub(normal))
}

func (s *stroker) arc(center, from geom.Point, sweep float64) {
	s.out.Arc(Ellipse(center, s.radius, s.radius, 0), math.Atan2(from.Y, from.X), sweep)
}
