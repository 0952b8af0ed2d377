package layout

import (
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

const (
	// step is the smallest length. Sums of its multiples are exact in a float64.
	step = 1.0 / 64
	// longest is where Chromium's lengths saturate.
	longest = 1 << 25
	// auto stands for a size that is not known.
	auto = -1.0
	// unbounded is the maximum size of a box that has none.
	unbounded = math.MaxFloat32
)

// snap drops what is finer than a step, as Chromium does whenever it makes a length of a float.
// Departure: text at its narrowest, table columns and reversed flex lines may be one step from Chromium's.
func snap(x float64) float64 {
	if x > -longest && x < longest {
		return float64(int64(float32(x)*64)) * step
	}
	if math.IsNaN(x) {
		return 0
	}
	return math.Copysign(longest, x)
}

// snapUp is for the width of text, which must never be cut short.
func snapUp(x float64) float64 { return math.Ceil(float64(float32(x))*64) * step }

func snapNearest(x float64) float64 { return math.Round(x*64) * step }

// clamp lets least win over most, as CSS does.
func clamp(x, least, most float64) float64 {
	if x > most {
		x = most
	}
	if x < least {
		return least
	}
	return x
}

// when returns x if the condition holds, and 0 if not.
func when(condition bool, x float64) float64 {
	if condition {
		return x
	}
	return 0
}

// resolve returns a length in pixels. A keyword gives 0.
func resolve(l style.Length, base float64) float64 {
	if l.Kind == style.Fixed && l.Px == 0 {
		return 0
	}
	return snap(l.Resolve(base))
}

// isDefinite reports whether l is a length, or a percentage of a known base.
func isDefinite(l style.Length, base float64) bool {
	return l.Kind == style.Fixed || l.Kind == style.Relative && base != auto
}

func resolveSides(s *style.Sides[style.Length], base float64) geom.Edges {
	if s == style.Initial().Margin || s == style.Initial().Padding {
		return geom.Edges{}
	}
	return geom.Edges{
		Top: resolve(s.Top, base), Right: resolve(s.Right, base),
		Bottom: resolve(s.Bottom, base), Left: resolve(s.Left, base),
	}
}

// axis indexes pairs of horizontal and vertical things.
type axis uint8

const (
	horizontal axis = iota
	vertical
)

func (a axis) other() axis { return 1 - a }

// pick returns the one of x and y that belongs to the axis.
func pick[T any](a axis, x, y T) T {
	if a == horizontal {
		return x
	}
	return y
}

// both returns the sum of the two edges on the axis.
func (a axis) both(e geom.Edges) float64 { return pick(a, e.Horizontal(), e.Vertical()) }
