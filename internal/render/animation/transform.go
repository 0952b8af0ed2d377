package animation

import (
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
)

// interpolateTransform pairs the functions up for as long as they are of the
// same family, and goes through matrices for the rest.
//
// https://drafts.csswg.org/css-transforms/#interpolation-of-transforms
func (m mixer) interpolateTransform(a, b *css.Value, t float64) *css.Value {
	as, bs := pad(listOf(a, (*css.Value).Parts), listOf(b, (*css.Value).Parts), noTransform)
	if len(as) == 0 {
		return a
	}
	var functions []*css.Value
	for i := range as {
		from, to := as[i], bs[i]
		if from.Text != to.Text || len(from.Items) != len(to.Items) {
			from, to = primitive(from), primitive(to)
		}
		f := m.mix(from, 1-t, to, t)
		if f == nil || strings.HasPrefix(f.Text, "matrix") || f.Text == "perspective" && !from.Equal(to) {
			width, height := m.size()
			if f = interpolateMatrix(style.Product(as[i:], width, height), style.Product(bs[i:], width, height), t); f == nil {
				return nil
			}
			return css.NewList(append(functions, f)...)
		}
		functions = append(functions, f)
	}
	return css.NewList(functions...)
}

func function(name string, arguments ...*css.Value) *css.Value {
	return &css.Value{Kind: css.Function, Text: name, Items: css.Join(arguments, ",").Parts()}
}

func noTransform(like *css.Value) *css.Value {
	switch {
	case strings.HasPrefix(like.Text, "scale"):
		return filledWith(like, 1)
	case strings.HasPrefix(like.Text, "matrix"):
		return style.Product(nil, 0, 0).Value()
	case like.Text == "perspective":
		return like // it is flattened away in any case
	case like.Text == "rotate3d":
		return function(like.Text, append(like.Arguments()[:3], css.NewNumber(0, "deg"))...)
	}
	return filledWith(like, 0)
}

// primitive returns the most general function of f's family that does what f does.
func primitive(f *css.Value) *css.Value {
	family, axis := strings.TrimSuffix(f.Text, "3d"), 0
	if i := strings.IndexByte("XYZ", family[len(family)-1]); i >= 0 {
		family, axis = family[:len(family)-1], i
	}
	arguments := f.Arguments()
	var all []*css.Value
	switch one, flat := css.NewNumber(1, ""), css.NewNumber(0, "deg"); {
	case family == "translate":
		family, all = "translate3d", []*css.Value{css.Px(0), css.Px(0), css.Px(0)}
	case f.Text == "scale":
		family, all = "scale3d", []*css.Value{one, arguments[0], one}
	case family == "scale":
		family, all = "scale3d", []*css.Value{one, one, one}
	case family == "skew":
		all = []*css.Value{flat, flat}
	case f.Text == "rotateZ":
		return function("rotate", arguments...)
	default:
		return f
	}
	copy(all[axis:], arguments)
	return function(family, all...)
}

// interpolateMatrix takes each matrix apart into a translation, a rotation, a
// skew and a scale, and moves each part. It returns nil if one collapses the box.
//
// Departure: 3D matrices are flattened first.
func interpolateMatrix(a, b style.Matrix3D, t float64) *css.Value {
	from, okFrom := decompose(a)
	to, okTo := decompose(b)
	if !okFrom || !okTo {
		return nil
	}
	to[2] = from[2] + math.Remainder(to[2]-from[2], 2*math.Pi) // the shorter way round
	for i := range from {
		from[i] += (to[i] - from[i]) * t
	}
	sin, cos := math.Sincos(from[2])
	skew, scaleX, scaleY := from[3], from[4], from[5]
	return style.Matrix3D{
		0: cos * scaleX, 1: sin * scaleX, 4: (cos*skew - sin) * scaleY, 5: (sin*skew + cos) * scaleY,
		10: 1, 12: from[0], 13: from[1], 15: 1,
	}.Value()
}

// decompose returns x, y, the angle, the skew and the two scales.
func decompose(m style.Matrix3D) (parts [6]float64, ok bool) {
	a, b, c, d := m[0], m[1], m[4], m[5]
	determinant := a*d - b*c
	if determinant == 0 {
		return parts, false
	}
	scaleX := math.Hypot(a, b)
	if determinant < 0 && a < d {
		scaleX = -scaleX
	}
	a, b = a/scaleX, b/scaleX
	scaleY := determinant / scaleX
	return [6]float64{m[12], m[13], math.Atan2(b, a), (a*c + b*d) / scaleY, scaleX, scaleY}, true
}
