package shape

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// Radii are those of a rectangle's corners, clockwise from the top left.
type Radii [4]geom.Point

// Rounded is a rectangle whose corners may be quarter ellipses.
type Rounded struct {
	geom.Rect
	Radii Radii
}

// Round returns rect with the radii, all shrunk alike if neighbours would overlap.
//
// https://drafts.csswg.org/css-backgrounds/#corner-overlap
func Round(rect geom.Rect, radii Radii) Rounded {
	shrink := 1.0
	for _, side := range [...][2]float64{
		{rect.Width, radii[0].X + radii[1].X}, {rect.Height, radii[1].Y + radii[2].Y},
		{rect.Width, radii[2].X + radii[3].X}, {rect.Height, radii[3].Y + radii[0].Y},
	} {
		if side[1] > side[0] {
			shrink = min(shrink, side[0]/side[1])
		}
	}
	r := Rounded{Rect: rect}
	for i, radius := range radii {
		if radius.X > 0 && radius.Y > 0 {
			r.Radii[i] = times(radius, shrink)
		}
	}
	return r
}

// RoundAll returns rect with the same circular radius at each corner.
func RoundAll(rect geom.Rect, radius float64) Rounded {
	r := Pt(radius, radius)
	return Round(rect, Radii{r, r, r, r})
}

// IsSquare reports whether no corner is rounded.
func (r Rounded) IsSquare() bool { return r.Radii == Radii{} }

// Inset moves each side inwards, or outwards for a negative amount. Rounded
// corners keep their centres, and square ones stay square.
func (r Rounded) Inset(e geom.Edges) Rounded {
	if r.IsSquare() {
		return Rounded{Rect: r.Rect.Inset(e)}
	}
	for i, by := range (Radii{Pt(e.Left, e.Top), Pt(e.Right, e.Top), Pt(e.Right, e.Bottom), Pt(e.Left, e.Bottom)}) {
		if r.Radii[i].X > 0 {
			r.Radii[i] = Pt(max(0, r.Radii[i].X-by.X), max(0, r.Radii[i].Y-by.Y))
		}
	}
	return Round(r.Rect.Inset(e), r.Radii)
}

// Grow moves every side outwards by the same amount.
func (r Rounded) Grow(by float64) Rounded { return r.Inset(Evenly(-by)) }

// Grow returns rect with every side moved outwards by the same amount.
func Grow(rect geom.Rect, by float64) geom.Rect { return rect.Outset(Evenly(by)) }

// Evenly returns four edges of one thickness.
func Evenly(thickness float64) geom.Edges {
	return geom.Edges{Top: thickness, Right: thickness, Bottom: thickness, Left: thickness}
}

// centers returns the centre of each corner's ellipse.
func (r Rounded) centers() [4]geom.Point {
	return [4]geom.Point{
		Pt(r.X+r.Radii[0].X, r.Y+r.Radii[0].Y), Pt(r.Right()-r.Radii[1].X, r.Y+r.Radii[1].Y),
		Pt(r.Right()-r.Radii[2].X, r.Bottom()-r.Radii[2].Y), Pt(r.X+r.Radii[3].X, r.Bottom()-r.Radii[3].Y),
	}
}

// Contains reports whether p is inside.
func (r Rounded) Contains(p geom.Point) bool {
	outwards := Radii{Pt(-1, -1), Pt(1, -1), Pt(1, 1), Pt(-1, 1)}
	for i, center := range r.centers() {
		if radius := r.Radii[i]; radius.X > 0 {
			x, y := (p.X-center.X)/radius.X*outwards[i].X, (p.Y-center.Y)/radius.Y*outwards[i].Y
			if x > 0 && y > 0 && x*x+y*y > 1 {
				return false
			}
		}
	}
	return r.Rect.Contains(p)
}

// AddRounded adds r as a closed, clockwise subpath.
func (p *Path) AddRounded(r Rounded) {
	p.MoveTo(Pt(r.X, r.Y+r.Radii[0].Y))
	for i, center := range r.centers() {
		if radius := r.Radii[i]; radius.X > 0 {
			p.Arc(Ellipse(center, radius.X, radius.Y, 0), float64(i+2)*math.Pi/2, math.Pi/2)
		} else if i > 0 {
			p.LineTo(center)
		}
	}
	p.Close()
}

// Path returns the outline of r.
func (r Rounded) Path() *Path {
	p := &Path{}
	p.AddRounded(r)
	return p
}
