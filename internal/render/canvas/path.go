package canvas

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Pen adds to a path what Matrix makes of the shapes that it is given.
//
// https://html.spec.whatwg.org/multipage/canvas.html#building-paths
type Pen struct {
	Path   *shape.Path
	Matrix geom.Matrix
}

// Rect adds a rectangle as a closed subpath. Negative sizes change its direction.
func (p Pen) Rect(r geom.Rect) {
	p.Path.MoveTo(p.Matrix.Apply(r.Origin()))
	for _, corner := range [...]geom.Point{shape.Pt(r.Right(), r.Y), shape.Pt(r.Right(), r.Bottom()), shape.Pt(r.X, r.Bottom())} {
		p.Path.LineTo(p.Matrix.Apply(corner))
	}
	p.Path.Close()
}

// RoundRect adds a rectangle with round corners. Negative sizes mirror it.
func (p Pen) RoundRect(r geom.Rect, radii shape.Radii) {
	mirror := geom.Matrix{A: math.Copysign(1, r.Width), D: math.Copysign(1, r.Height), E: r.X, F: r.Y}
	size := geom.Rect{Width: math.Abs(r.Width), Height: math.Abs(r.Height)}
	p.Path.Append(shape.Round(size, radii).Path(), p.Matrix.Mul(mirror))
	p.Path.MoveTo(p.Matrix.Apply(r.Origin()))
}

// Ellipse adds a line to the start of an arc, and the arc.
func (p Pen) Ellipse(center, radii geom.Point, rotation, start, end float64, anticlockwise bool) {
	const turn = 2 * math.Pi
	direction := 1.0
	if anticlockwise {
		direction = -1
	}
	// Going the long way round to where it began is a whole turn, and not nothing.
	sweep := min((end-start)*direction, turn)
	if sweep < 0 {
		sweep = turn - math.Mod(min(-sweep, math.MaxFloat64), turn)
	}
	p.Path.Arc(p.Matrix.Mul(shape.Ellipse(center, radii.X, radii.Y, rotation)), start, sweep*direction)
}

// ArcTo rounds the corner on the way from the pen by way of corner towards to.
func (p Pen) ArcTo(corner, to geom.Point, radius float64) {
	current, begun := p.Path.Current()
	inverse, invertible := p.Matrix.Invert()
	back, on := inverse.Apply(current).Sub(corner), to.Sub(corner)
	cross := back.X*on.Y - back.Y*on.X
	if !begun || !invertible || radius == 0 || math.Abs(cross) < 1e-9 {
		p.Path.LineTo(p.Matrix.Apply(corner))
		return
	}
	angle := math.Atan2(cross, back.X*on.X+back.Y*on.Y) // of the corner, with the sign of its direction
	heading := math.Atan2(back.Y, back.X)
	sin, cos := math.Sincos(heading + angle/2)
	distance := radius / math.Abs(math.Sin(angle/2))
	circle := shape.Ellipse(corner.Add(shape.Pt(cos*distance, sin*distance)), radius, radius, 0)
	p.Path.Arc(p.Matrix.Mul(circle), heading-math.Copysign(math.Pi/2, angle), angle-math.Copysign(math.Pi, angle))
}
