package style

// Transform holds the transform, translate, rotate and scale properties.
type Transform struct {
	steps          []transformStep
	Origin         Point
	BackfaceHidden bool
}

// transformStep is a translation, which may need the box's size, then a fixed matrix.
type transformStep struct {
	x, y   Length
	matrix [16]float64
}

// Matrix maps (x, y) to (A·x + C·y + E, B·x + D·y + F).
type Matrix struct{ A, B, C, D, E, F float64 }

// IsSet reports whether the box is transformed, even if by the identity.
func (t *Transform) IsSet() bool { return len(t.steps) > 0 }

// Matrix returns the transform of a border box of the given size, in
// coordinates whose zero is the box's top left corner. It includes the origin.
//
// Departure: a 3D transform is flattened without perspective.
func (t *Transform) Matrix(width, height float64) Matrix {
	m := product(t.steps, width, height)
	x, y := t.Origin.X.Resolve(width), t.Origin.Y.Resolve(height)
	return Matrix{m[0], m[1], m[4], m[5], m[12] + x - m[0]*x - m[4]*y, m[13] + y - m[1]*x - m[5]*y}
}

func product(steps []transformStep, width, height float64) [16]float64 {
	m := [16]float64{0: 1, 5: 1, 10: 1, 15: 1}
	for _, step := range steps {
		n := step.matrix
		n[12] += step.x.Resolve(width)
		n[13] += step.y.Resolve(height)
		var r [16]float64
		for i := range r {
			for k := range 4 {
				r[i] += m[k*4+i%4] * n[i/4*4+k]
			}
		}
		m = r
	}
	return m
}
