package style

import "github.com/frameloop/frameloop/internal/render/css"

// LengthKind tells a length from the keywords that can stand in its place.
type LengthKind uint8

// The kinds of Length.
const (
	Fixed    LengthKind = iota // pixels alone
	Relative                   // has a percentage, perhaps inside calc()
	Auto
	None
	MinContent
	MaxContent
	FitContent
	Stretch
	Content  // flex-basis: content
	Fraction // a grid track's fr, with the factor in Px
)

// Length is a computed length, percentage or sizing keyword. The zero value is 0px.
type Length struct {
	Px      float64
	Percent float64 // 50 for 50%; it adds to Px
	// math is set when min(), max() or clamp() has to wait for the percentage's base.
	math *css.Value
	Kind LengthKind
}

// Px returns a fixed length.
func Px(px float64) Length { return Length{Px: px} }

// Percent returns a percentage.
func Percent(percent float64) Length { return Length{Kind: Relative, Percent: percent} }

// Resolve returns the length in pixels, taking percentages of base. A keyword gives 0.
func (l Length) Resolve(base float64) float64 {
	switch {
	case l.Kind == Fixed:
		return l.Px
	case l.Kind != Relative:
		return 0
	case l.math != nil:
		return l.math.Resolve(base)
	}
	return l.Px + l.Percent*base/100
}

// IsAuto reports whether the length is the keyword auto.
func (l Length) IsAuto() bool { return l.Kind == Auto }

// IsKeyword reports whether the length is neither Fixed nor Relative.
func (l Length) IsKeyword() bool { return l.Kind > Relative }

// maxLength is the greatest length, in pixels, that Chromium's layout can hold.
const maxLength = 1<<25 - 4

// toLength converts a computed value. The keyword normal gives zero.
func toLength(v *css.Value) Length {
	bounded := max(-maxLength, min(v.Number, maxLength))
	switch v.Text {
	case "px", "normal":
		return Px(bounded)
	case "%":
		return Percent(bounded)
	case "fr":
		return Length{Kind: Fraction, Px: bounded}
	case "auto":
		return Length{Kind: Auto}
	case "none":
		return Length{Kind: None}
	case "min-content":
		return Length{Kind: MinContent}
	case "max-content":
		return Length{Kind: MaxContent}
	case "fit-content":
		return Length{Kind: FitContent}
	case "stretch", "-webkit-fill-available":
		return Length{Kind: Stretch}
	case "content":
		return Length{Kind: Content}
	}
	if terms := v.Items; v.Text == "calc" && len(terms) == 2 && terms[0].HasUnit("%") && terms[1].HasUnit("px") {
		return Length{Kind: Relative, Percent: toLength(terms[0]).Percent, Px: toLength(terms[1]).Px}
	}
	return Length{Kind: Relative, math: v}
}
