package css

import (
	"math"
	"strings"
)

// dimension is what a number measures.
type dimension uint8

const (
	invalid dimension = iota
	plainNumber
	length
	percentage
	lengthPercentage // a sum of both
	angle
	duration
	resolution
	fraction
)

// Units gives the sizes, in pixels, that relative units stand for.
type Units struct {
	FontSize, RootFontSize        float64
	LineHeight                    float64
	ViewportWidth, ViewportHeight float64
	// XHeight and ZeroWidth are the ex and the ch, as fractions of FontSize.
	XHeight, ZeroWidth float64
	// Color is what currentcolor stands for inside color-mix().
	Color *Value
}

// absoluteUnit returns a unit's size in the canonical unit of its dimension. The size is 0 for a relative one.
func absoluteUnit(unit string) (size float64, canonical string) {
	switch unit {
	case "px", "deg", "s", "dppx", "":
		return 1, unit
	case "in":
		return 96, "px"
	case "cm":
		return 96 / 2.54, "px"
	case "mm":
		return 96 / 25.4, "px"
	case "q":
		return 96 / 101.6, "px"
	case "pt":
		return 96.0 / 72, "px"
	case "pc":
		return 16, "px"
	case "rad":
		return 180 / math.Pi, "deg"
	case "grad":
		return 0.9, "deg"
	case "turn":
		return 360, "deg"
	case "ms":
		return 0.001, "s"
	case "x":
		return 1, "dppx"
	case "dpi":
		return 1.0 / 96, "dppx"
	case "dpcm":
		return 2.54 / 96, "dppx"
	}
	return 0, unit
}

// relativeUnit returns the size in pixels of a font or viewport unit.
func (u *Units) relativeUnit(unit string) (px float64, ok bool) {
	switch unit {
	case "em", "ic":
		return u.FontSize, true
	case "rem":
		return u.RootFontSize, true
	case "ex":
		return u.FontSize * u.XHeight, true
	// Departure: a length in ch reads back rounded.
	case "ch":
		return u.FontSize * u.ZeroWidth, true
	case "lh":
		return u.LineHeight, true
	}
	// The viewport has no bars to hide, and container units fall back to it.
	for _, prefix := range [...]string{"v", "sv", "lv", "dv", "cq"} {
		if axis, found := strings.CutPrefix(unit, prefix); found {
			switch axis {
			case "w", "i":
				return u.ViewportWidth / 100, true
			case "h", "b":
				return u.ViewportHeight / 100, true
			case "min":
				return min(u.ViewportWidth, u.ViewportHeight) / 100, true
			case "max":
				return max(u.ViewportWidth, u.ViewportHeight) / 100, true
			}
		}
	}
	return 0, false
}

func dimensionOf(unit string) dimension {
	switch _, canonical := absoluteUnit(unit); canonical {
	case "px":
		return length
	case "":
		return plainNumber
	case "%":
		return percentage
	case "deg":
		return angle
	case "s":
		return duration
	case "dppx":
		return resolution
	case "fr":
		return fraction
	}
	if _, ok := new(Units).relativeUnit(unit); ok {
		return length
	}
	return invalid
}

// Absolute returns v with lengths in pixels, angles in degrees, times in
// seconds, colours as numbers and positions as offsets from the top left.
// It is v itself if all that holds already.
func (u *Units) Absolute(v *Value) *Value {
	switch v.Kind {
	case Numeric:
		if size, canonical := absoluteUnit(v.Text); canonical != v.Text {
			return NewNumber(v.Number*size, canonical)
		} else if size != 0 {
			return v
		}
		if px, ok := u.relativeUnit(v.Text); ok {
			return Px(v.Number * px)
		}
	case Color:
		if v.Text != "" && !strings.HasSuffix(v.Text, ")") {
			return &Value{Kind: Color, RGB: v.RGB, Number: v.Number}
		}
	case Math:
		return simplify(v.MapItems(u.Absolute))
	case Edge:
		return edgeOffset(v.MapItems(u.Absolute))
	case Function:
		return resolveColorFunction(v.MapItems(u.Absolute), u.Color)
	case List:
		return v.MapItems(u.Absolute)
	}
	return v
}

func edgeOffset(edge *Value) *Value {
	offset := NewNumber(0, "%")
	if len(edge.Items) > 0 {
		offset = edge.Items[0]
	}
	switch edge.Text {
	case "center":
		return NewNumber(50, "%")
	case "right", "bottom":
		return Combine(NewNumber(100, "%"), 1, offset, -1)
	}
	return offset
}
