package shape

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
)

const measureTolerance = 0.001

// segments visits the straight pieces of the path as a pen would draw them.
func (p *Path) segments(visit func(from, to geom.Point)) {
	p.flatten(geom.Identity(), measureTolerance, func(points []geom.Point, closed bool) {
		for i := 1; i < len(points); i++ {
			visit(points[i-1], points[i])
		}
		if closed {
			visit(points[len(points)-1], points[0])
		}
	})
}

// Walk returns the point that is some distance along the path, or else its nearer end, and the whole length.
func (p *Path) Walk(distance float64) (at geom.Point, total float64) {
	p.segments(func(from, to geom.Point) {
		step := length(to.Sub(from))
		if step > 0 && total <= max(distance, 0) {
			at = mix(from, to, min(1, (max(distance, 0)-total)/step))
		}
		total += step
	})
	return at, total
}

// TightBounds is Bounds without the control points of curves.
func (p *Path) TightBounds() geom.Rect {
	var outline Path
	p.segments(func(from, to geom.Point) { outline.Points = append(outline.Points, from, to) })
	return outline.Bounds()
}

// Distance returns how far a point is from the path.
func (p *Path) Distance(point geom.Point) float64 {
	nearest := math.Inf(1)
	p.segments(func(from, to geom.Point) {
		if along := to.Sub(from); from != to {
			t := min(1, max(0, dot(point.Sub(from), along)/dot(along, along)))
			nearest = min(nearest, length(point.Sub(mix(from, to, t))))
		}
	})
	return nearest
}
