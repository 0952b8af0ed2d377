package matrix

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A matrix has its cells column by column: m11, m12, m13, m14, m21 and so on.
type matrix struct {
	cells style.Matrix3D
	is2D  bool
}

// flatCells are the positions of a, b, c, d, e and f.
var flatCells = [6]int{0, 1, 4, 5, 12, 13}

func identity() *matrix { return &matrix{style.Matrix3D{0: 1, 5: 1, 10: 1, 15: 1}, true} }

func flat(values [6]float64) *matrix {
	m := identity()
	for n, at := range flatCells {
		m.cells[at] = values[n]
	}
	return m
}

func (m *matrix) flatValues() (values [6]float64) {
	for n, at := range flatCells {
		values[n] = m.cells[at]
	}
	return values
}

func (m *matrix) set(at int, value float64) {
	m.cells[at] = value
	m.is2D = m.is2D && (slices.Contains(flatCells[:], at) || value == identity().cells[at])
}

func (m *matrix) apply(p *point) *point {
	var result point
	for at, cell := range m.cells {
		result[at%4] += cell * p[at/4]
	}
	return &result
}

// times returns the matrix that applies other, and then m.
func (m *matrix) times(other *matrix) matrix {
	product := matrix{is2D: m.is2D && other.is2D}
	for column := 0; column < len(product.cells); column += 4 {
		copy(product.cells[column:], m.apply((*point)(other.cells[column:]))[:])
	}
	return product
}

// then multiplies by one of CSS's transform functions.
func (m *matrix) then(function string, is2D bool, arguments ...float64) {
	f := &css.Value{Kind: css.Function, Text: function}
	for _, argument := range arguments {
		f.Items = append(f.Items, css.NewNumber(argument, ""))
	}
	*m = m.times(&matrix{style.Product([]*css.Value{f}, 0, 0), is2D})
}

func (m *matrix) translate(x, y, z float64) {
	by := identity()
	by.cells[12], by.cells[13] = x, y
	by.set(14, z)
	*m = m.times(by)
}

func (m *matrix) scale(x, y, z float64, origin point) {
	m.translate(origin[0], origin[1], origin[2])
	m.then("scale3d", z == 1, x, y, z)
	m.translate(-origin[0], -origin[1], -origin[2])
}

// invert leaves NaN in every cell if there is no inverse.
func (m *matrix) invert() {
	// minor is the determinant of what is left without the row and the column of a cell.
	minor := func(without int) float64 {
		var c []float64
		for at, cell := range m.cells {
			if at/4 != without/4 && at%4 != without%4 {
				c = append(c, cell)
			}
		}
		return c[0]*(c[4]*c[8]-c[5]*c[7]) - c[1]*(c[3]*c[8]-c[5]*c[6]) + c[2]*(c[3]*c[7]-c[4]*c[6])
	}
	var adjugate style.Matrix3D
	for at := range m.cells {
		adjugate[at%4*4+at/4] = minor(at) * float64(1-(at/4+at%4)%2*2)
	}
	determinant := (&matrix{cells: adjugate}).times(m).cells[0]
	if determinant == 0 || math.IsInf(determinant, 0) || math.IsNaN(determinant) {
		determinant, m.is2D = math.NaN(), false
	}
	for at, cell := range adjugate {
		m.cells[at] = cell/determinant + 0 // never -0
	}
}
