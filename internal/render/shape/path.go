// Package shape is plane geometry for drawing: paths, the outlines of their
// strokes, and how much of each pixel they cover.
package shape

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// Verb is one step along a path.
type Verb = uint8

// The verbs. Move and Line take one point, Cubic three and Close none.
const (
	Move Verb = iota
	Line
	Cubic
	Close
)

// Path is a series of subpaths. The zero value is empty and ready to use.
// Its methods only append, so a copy of a Path is not changed by what follows.
type Path struct {
	Verbs  []Verb
	Points []geom.Point
	start  geom.Point // of the last subpath
}

// Pt is short for a geom.Point.
func Pt(x, y float64) geom.Point { return geom.Point{X: x, Y: y} }

// Polygon returns the closed path through the points.
func Polygon(points ...geom.Point) *Path {
	p := &Path{}
	for _, point := range points {
		p.LineTo(point)
	}
	p.Close()
	return p
}

// Current returns where the pen is, if the path has begun.
func (p *Path) Current() (geom.Point, bool) {
	switch {
	case len(p.Verbs) == 0:
		return geom.Point{}, false
	case p.closed():
		return p.start, true
	}
	return p.Points[len(p.Points)-1], true
}

func (p *Path) closed() bool { return p.Verbs[len(p.Verbs)-1] == Close }

// MoveTo begins a subpath.
func (p *Path) MoveTo(to geom.Point) {
	p.Verbs, p.Points, p.start = append(p.Verbs, Move), append(p.Points, to), to
}

// resume makes sure that a subpath is open, beginning at first if the path is empty.
func (p *Path) resume(first geom.Point) {
	if len(p.Verbs) == 0 {
		p.MoveTo(first)
	} else if p.closed() {
		p.MoveTo(p.start)
	}
}

// LineTo adds a straight line. On an empty path it is MoveTo.
func (p *Path) LineTo(to geom.Point) {
	begun := len(p.Verbs) > 0
	p.resume(to)
	if begun {
		p.Verbs, p.Points = append(p.Verbs, Line), append(p.Points, to)
	}
}

// QuadTo adds a quadratic Bézier curve.
func (p *Path) QuadTo(control, to geom.Point) {
	p.resume(control)
	from, _ := p.Current()
	p.CubicTo(mix(from, control, 2.0/3), mix(to, control, 2.0/3), to)
}

// CubicTo adds a cubic Bézier curve.
func (p *Path) CubicTo(first, second, to geom.Point) {
	p.resume(first)
	p.Verbs, p.Points = append(p.Verbs, Cubic), append(p.Points, first, second, to)
}

// Close joins the subpath's end to its start.
func (p *Path) Close() {
	if len(p.Verbs) > 0 && !p.closed() {
		p.Verbs = append(p.Verbs, Close)
	}
}

// Arc adds a line to the start of an arc, and the arc: the part of the unit
// circle from the angle start through sweep, as m maps it.
func (p *Path) Arc(m geom.Matrix, start, sweep float64) {
	sin, cos := math.Sincos(start)
	p.LineTo(m.Apply(Pt(cos, sin)))
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-9)
	handle := 4.0 / 3 * math.Tan(sweep/pieces/4)
	for i := 1.0; i <= pieces; i++ {
		first := Pt(cos-handle*sin, sin+handle*cos)
		sin, cos = math.Sincos(start + sweep*i/pieces)
		p.CubicTo(m.Apply(first), m.Apply(Pt(cos+handle*sin, sin-handle*cos)), m.Apply(Pt(cos, sin)))
	}
}

// Ellipse returns the matrix that maps the unit circle to an ellipse, for Arc.
func Ellipse(center geom.Point, rx, ry, rotation float64) geom.Matrix {
	sin, cos := math.Sincos(rotation)
	return geom.Matrix{A: rx * cos, B: rx * sin, C: -ry * sin, D: ry * cos, E: center.X, F: center.Y}
}

// Scaling returns the matrix that stretches by x and y.
func Scaling(x, y float64) geom.Matrix { return geom.Matrix{A: x, D: y} }

// Stretch returns the most that m lengthens either axis by.
func Stretch(m geom.Matrix) float64 {
	return math.Sqrt(max(m.A*m.A+m.B*m.B, m.C*m.C+m.D*m.D))
}

// Append adds what m makes of q.
func (p *Path) Append(q *Path, m geom.Matrix) {
	if len(q.Verbs) == 0 {
		return
	}
	points := q.Points // q may be p
	p.Verbs, p.Points, p.start = append(p.Verbs, q.Verbs...), slices.Grow(p.Points, len(points)), m.Apply(q.start)
	for _, point := range points {
		p.Points = append(p.Points, m.Apply(point))
	}
}

// Transformed returns what m makes of p.
func (p *Path) Transformed(m geom.Matrix) *Path {
	q := &Path{}
	q.Append(p, m)
	return q
}

// Bounds returns a rectangle that holds the path and its control points.
func (p *Path) Bounds() geom.Rect {
	if len(p.Points) == 0 {
		return geom.Rect{}
	}
	low, high := p.Points[0], p.Points[0]
	for _, q := range p.Points[1:] {
		low, high = Pt(min(low.X, q.X), min(low.Y, q.Y)), Pt(max(high.X, q.X), max(high.Y, q.Y))
	}
	return geom.Rect{X: low.X, Y: low.Y, Width: high.X - low.X, Height: high.Y - low.Y}
}

// Contains reports whether filling the path would cover a point. Its edge is inside.
func (p *Path) Contains(point geom.Point, evenOdd bool) bool {
	winding, onEdge := 0, false
	p.edges(geom.Identity(), 0.01, func(a, b geom.Point) {
		side := cross(b.Sub(a), point.Sub(a))
		onEdge = onEdge || side == 0 && a != b && dot(point.Sub(a), point.Sub(b)) <= 0
		if a.Y <= point.Y && point.Y < b.Y && side > 0 {
			winding++
		} else if b.Y <= point.Y && point.Y < a.Y && side < 0 {
			winding--
		}
	})
	return onEdge || winding%2 != 0 || winding != 0 && !evenOdd
}

// edges visits the straight edges of the filled path, as m maps it.
func (p *Path) edges(m geom.Matrix, tolerance float64, visit func(from, to geom.Point)) {
	p.flatten(m, tolerance, func(points []geom.Point, _ bool) {
		from := points[len(points)-1]
		for _, to := range points {
			visit(from, to)
			from = to
		}
	})
}

// flatten visits each subpath as straight lines that stray from what m makes
// of it by no more than tolerance. The slice is reused from one visit to the next.
func (p *Path) flatten(m geom.Matrix, tolerance float64, visit func(points []geom.Point, closed bool)) {
	line := make([]geom.Point, 0, 64)
	finish := func(closed bool) {
		if len(line) > 1 {
			visit(line, closed)
		}
		line = line[:0]
	}
	rest := p.Points
	for _, verb := range p.Verbs {
		switch verb {
		case Move:
			finish(false)
			fallthrough
		case Line:
			line, rest = append(line, m.Apply(rest[0])), rest[1:]
		case Cubic:
			line, rest = appendCubic(line, m.Apply(rest[0]), m.Apply(rest[1]), m.Apply(rest[2]), tolerance), rest[3:]
		case Close:
			finish(true)
		}
	}
	finish(false)
}

// maxPieces bounds the work that one enormous curve can ask for.
const maxPieces = 256

func appendCubic(line []geom.Point, b, c, d geom.Point, tolerance float64) []geom.Point {
	a := line[len(line)-1]
	bend := max(length(a.Sub(b).Add(c.Sub(b))), length(b.Sub(c).Add(d.Sub(c))))
	pieces := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), maxPieces)
	for i := 1.0; i < pieces; i++ {
		t := i / pieces
		middle := mix(b, c, t)
		line = append(line, mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t))
	}
	return append(line, d)
}

func mix(a, b geom.Point, t float64) geom.Point { return Pt(a.X+(b.X-a.X)*t, a.Y+(b.Y-a.Y)*t) }
func times(a geom.Point, k float64) geom.Point  { return Pt(a.X*k, a.Y*k) }
func dot(a, b geom.Point) float64               { return a.X*b.X + a.Y*b.Y }
func cross(a, b geom.Point) float64             { return a.X*b.Y - a.Y*b.X }
func length(a geom.Point) float64               { return math.Sqrt(dot(a, a)) }
