package style

import (
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
)

// Transform holds the transform, translate, rotate and scale properties.
type Transform struct {
	functions      []*css.Value // of all four, in the order in which they multiply
	Origin         Point
	BackfaceHidden bool
}

// Matrix maps (x, y) to (A·x + C·y + E, B·x + D·y + F).
type Matrix struct{ A, B, C, D, E, F float64 }

// Matrix3D holds the arguments of matrix3d(), column by column.
type Matrix3D [16]float64

// IsSet reports whether the box is transformed, even if by the identity.
func (t *Transform) IsSet() bool { return len(t.functions) > 0 }

// Matrix returns the transform of a border box of the given size, in
// coordinates whose zero is the box's top left corner. It includes the origin.
//
// Departure: a 3D transform is flattened without perspective.
func (t *Transform) Matrix(width, height float64) Matrix {
	m := Product(t.functions, width, height)
	x, y := t.Origin.X.Resolve(width), t.Origin.Y.Resolve(height)
	return Matrix{m[0], m[1], m[4], m[5], m[12] + x - m[0]*x - m[4]*y, m[13] + y - m[1]*x - m[5]*y}
}

// https://drafts.csswg.org/css-transforms-2/#ctm
func setTransform(b *builder, _ *css.Value) { b.transform().functions = transformFunctions(b.Get) }

func transformFunctions(get func(property string) *css.Value) (functions []*css.Value) {
	for _, name := range [...]string{"translate", "rotate", "scale", "transform"} {
		switch v := get(name); {
		case v.Is("none"):
		case name == "transform":
			functions = append(functions, v.Parts()...)
		default:
			f := &css.Value{Kind: css.Function, Text: name, Items: v.Parts()}
			if axis := f.Items[0]; axis.Kind == css.Keyword {
				f.Text, f.Items = name+strings.ToUpper(axis.Text), f.Items[1:]
			}
			functions = append(functions, f)
		}
	}
	return functions
}

func identity() Matrix3D { return Matrix3D{0: 1, 5: 1, 10: 1, 15: 1} }

// Product multiplies computed transform functions, for a box of the given size.
func Product(functions []*css.Value, width, height float64) Matrix3D {
	m := identity()
	for _, f := range functions {
		n, product := functionMatrix(f, width, height), Matrix3D{}
		for i := range product {
			for k := range 4 {
				product[i] += m[k*4+i%4] * n[i/4*4+k]
			}
		}
		m = product
	}
	return m
}

// https://drafts.csswg.org/css-transforms-2/#mathematical-description
func functionMatrix(f *css.Value, width, height float64) Matrix3D {
	arguments := make([]*css.Value, 0, 16)
	for _, item := range f.Items {
		if item.Kind != css.Mark {
			arguments = append(arguments, item)
		}
	}
	// A last letter says which axis the one argument is for.
	name, axis := strings.TrimSuffix(f.Text, "3d"), 0
	if i := strings.IndexByte("XYZ", name[len(name)-1]); i >= 0 {
		name, axis = name[:len(name)-1], i
	}
	m := identity()
	for i, argument := range arguments {
		switch at := axis + i; {
		case name == "translate":
			m[12+at] = argument.Resolve([...]float64{width, height, 0}[at])
		case name == "scale":
			m[5*at] = argument.Resolve(1)
		case name == "skew":
			m[4-3*at] = math.Tan(argument.Number * math.Pi / 180)
		case name == "perspective":
			m[11] = -1 / max(argument.Number, 1)
		case f.Text == "matrix":
			m[[...]int{0, 1, 4, 5, 12, 13}[i]] = argument.Number
		case f.Text == "matrix3d":
			m[i] = argument.Number
		}
	}
	switch {
	case f.Text == "scale" && len(arguments) == 1:
		m[5] = m[0]
	case name == "rotate" && len(arguments) == 4:
		return rotation([3]float64{arguments[0].Number, arguments[1].Number, arguments[2].Number}, arguments[3].Number)
	case f.Text == "rotate":
		return rotation([3]float64{2: 1}, arguments[0].Number)
	case name == "rotate":
		var direction [3]float64
		direction[axis] = 1
		return rotation(direction, arguments[0].Number)
	}
	return m
}

func rotation(axis [3]float64, degrees float64) Matrix3D {
	length := math.Hypot(math.Hypot(axis[0], axis[1]), axis[2])
	if length == 0 {
		return identity()
	}
	x, y, z := axis[0]/length, axis[1]/length, axis[2]/length
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	k := 1 - cos
	return Matrix3D{
		1 - k*(y*y+z*z), k*x*y + sin*z, k*x*z - sin*y, 0,
		k*x*y - sin*z, 1 - k*(x*x+z*z), k*y*z + sin*x, 0,
		k*x*z + sin*y, k*y*z - sin*x, 1 - k*(x*x+y*y), 0,
		0, 0, 0, 1,
	}
}

// Value returns the matrix as matrix(), or as matrix3d() if it needs that.
func (m Matrix3D) Value() *css.Value {
	name, numbers := "matrix3d", m[:]
	if m == (Matrix3D{0: m[0], 1: m[1], 4: m[4], 5: m[5], 10: 1, 12: m[12], 13: m[13], 15: 1}) {
		name, numbers = "matrix", []float64{m[0], m[1], m[4], m[5], m[12], m[13]}
	}
	arguments := make([]*css.Value, len(numbers))
	for i, number := range numbers {
		arguments[i] = css.NewNumber(number, "")
	}
	return &css.Value{Kind: css.Function, Text: name, Items: css.Join(arguments, ",").Items}
}

// HasOrigin reports whether transform-origin is set. Without it, a part of an SVG turns about its zero.
func (s *Style) HasOrigin() bool {
	_, found := s.own.find(css.Lookup("transform-origin"))
	return found
}
