// Package geom holds the points, rectangles and matrices that style, layout and paint share.
// Every length is in CSS pixels.
package geom

// A Point is a position or an offset.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// A Size is a width and a height.
type Size struct{ Width, Height float64 }

// Edges are the four thicknesses of a margin, border or padding.
type Edges struct{ Top, Right, Bottom, Left float64 }

// Horizontal returns the left and right edges together.
func (e Edges) Horizontal() float64 { return e.Left + e.Right }

// Vertical returns the top and bottom edges together.
func (e Edges) Vertical() float64 { return e.Top + e.Bottom }

// Add returns the sum of e and f, side by side.
func (e Edges) Add(f Edges) Edges {
	return Edges{e.Top + f.Top, e.Right + f.Right, e.Bottom + f.Bottom, e.Left + f.Left}
}

// A Rect is an upright rectangle.
type Rect struct{ X, Y, Width, Height float64 }

// Origin returns the top left corner.
func (r Rect) Origin() Point { return Point{r.X, r.Y} }

// Size returns the width and height.
func (r Rect) Size() Size { return Size{r.Width, r.Height} }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Center returns the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Contains reports whether p is in r. The right and bottom edges are outside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Translate returns r moved by p.
func (r Rect) Translate(p Point) Rect { return Rect{r.X + p.X, r.Y + p.Y, r.Width, r.Height} }

// Inset returns r with e taken off its sides, down to no size at all.
func (r Rect) Inset(e Edges) Rect {
	return Rect{r.X + e.Left, r.Y + e.Top, max(0, r.Width-e.Horizontal()), max(0, r.Height-e.Vertical())}
}

// Outset returns r with e added to its sides.
func (r Rect) Outset(e Edges) Rect { return r.Inset(Edges{-e.Top, -e.Right, -e.Bottom, -e.Left}) }

// Union returns the smallest rectangle around r and s, even if one of them is empty.
func (r Rect) Union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Intersect returns what r and s share, and whether they overlap or at least touch.
func (r Rect) Intersect(s Rect) (Rect, bool) {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	right, bottom := min(r.Right(), s.Right()), min(r.Bottom(), s.Bottom())
	if right < x || bottom < y {
		return Rect{}, false
	}
	return Rect{x, y, right - x, bottom - y}, true
}
