package geom

// A Matrix is a 2D affine transform, with the fields of CSS's matrix(a, b, c, d, e, f).
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity returns the transform that changes nothing.
func Identity() Matrix { return Matrix{A: 1, D: 1} }

// Translation returns the transform that moves by p.
func Translation(p Point) Matrix { return Matrix{1, 0, 0, 1, p.X, p.Y} }

// Mul returns the transform that applies n first and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B,
		m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.E + m.C*n.F + m.E, m.B*n.E + m.D*n.F + m.F,
	}
}

// IsTranslation reports whether m only moves things.
func (m Matrix) IsTranslation() bool { return m.A == 1 && m.B == 0 && m.C == 0 && m.D == 1 }

// Apply returns where m takes p.
func (m Matrix) Apply(p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

// Bounds returns the upright rectangle around what m makes of r.
func (m Matrix) Bounds(r Rect) Rect {
	if m.IsTranslation() {
		return r.Translate(Point{m.E, m.F})
	}
	first := m.Apply(r.Origin())
	bounds := Rect{X: first.X, Y: first.Y}
	for _, corner := range [...]Point{{r.Right(), r.Y}, {r.X, r.Bottom()}, {r.Right(), r.Bottom()}} {
		p := m.Apply(corner)
		bounds = bounds.Union(Rect{X: p.X, Y: p.Y})
	}
	return bounds
}

// Invert returns the transform that undoes m. There is none if m flattens the plane.
func (m Matrix) Invert() (Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 {
		return Matrix{}, false
	}
	return Matrix{
		m.D / det, -m.B / det, -m.C / det, m.A / det,
		(m.C*m.F - m.D*m.E) / det, (m.B*m.E - m.A*m.F) / det,
	}, true
}
