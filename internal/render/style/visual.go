package style

import "image/color"

// Color is a computed colour. [Style.Used] gives the one to paint.
type Color struct {
	color.NRGBA
	Current bool // currentcolor
}

// Background holds the background's colour and images.
type Background struct {
	Color  Color
	Clip   Area    // where Color is painted
	Layers []Layer // those that have an image, topmost first
}

// Layer is a background image: a gradient, or else the file at URL.
type Layer struct {
	Gradient         *Gradient
	URL              string // resolved against the sheet's URL when it has one
	Position         Point  // percentages are of the area's size less the image's
	Fit              Fit    // FitContain, FitCover, or FitNone to use Size
	Size             Point  // either may be Auto
	RepeatX, RepeatY bool
	Origin, Clip     Area
	Fixed            bool
}

// GradientKind is the shape of a gradient.
type GradientKind uint8

// The kinds of Gradient.
const (
	Linear GradientKind = iota
	Radial
	Conic
)

// Gradient is a linear, radial or conic gradient.
type Gradient struct {
	Kind      GradientKind
	Repeating bool
	// Angle is in degrees clockwise from up: a linear gradient's direction, or
	// where a conic one starts.
	Angle float64
	// CornerX and CornerY are -1 or 1, with y downwards, when a linear gradient
	// runs to a corner. Angle is then unused.
	CornerX, CornerY int
	Center           Point
	Circle           bool
	Extent           string // such as "farthest-corner"; "" to use Radius
	Radius           Point
	Stops            []Stop
}

// Stop is a colour stop. A conic gradient's offsets are percentages of a turn.
type Stop struct {
	Color  Color
	Offset Length // Auto when not given
}

// Effects holds what changes how a box is painted as a whole.
type Effects struct {
	Opacity    float64
	BoxShadows []Shadow // topmost first
	Filters    []Filter
	// Isolated is set when isolation, will-change, mix-blend-mode or the like
	// makes a stacking context.
	Isolated bool
}

// Shadow is a box or text shadow.
type Shadow struct {
	X, Y, Blur, Spread float64
	Color              Color
	Inset              bool
}

// Filter is one function of the filter property.
type Filter struct {
	Name   string  // such as "blur", "brightness" or "drop-shadow"
	Amount float64 // pixels for blur, degrees for hue-rotate, or else 1 for 100%
	Shadow Shadow  // for drop-shadow
}
