// Package style works out the computed style of every element: the default
// sheet, the cascade and inheritance. After a change it restyles only the
// elements that the change can reach.
package style

import "image/color"

// Style is the computed style of an element or a pseudo-element.
//
// A Style and its groups never change once they are handed out, and no group is
// nil. Elements share them, so an equal pointer means equal values. Lengths are
// in CSS pixels, and logical properties are already mapped to physical sides.
type Style struct {
	// Not inherited.
	Box        *Box
	Size       *Size
	Margin     *Sides[Length]
	Padding    *Sides[Length]
	Inset      *Sides[Length] // top, right, bottom and left
	Border     *Border
	Flex       *Flex
	Grid       *Grid
	Background *Background
	Effects    *Effects
	Transform  *Transform
	Generated  *Generated

	// Inherited.
	Font      *Font
	Text      *Text
	Inherited *Inherited

	// Animates is false if the style can start neither a transition nor an animation.
	Animates bool

	values
	personal, contested bool // see [cascade]
	blockifies          bool // its children are flex or grid items
	decorated           bool // text-decoration-line is not none
}

// Sides holds a value for each side of a box.
type Sides[T any] struct{ Top, Right, Bottom, Left T }

// Box says what kind of box an element makes, and where it goes.
type Box struct {
	// Display is already blockified for the root, floats, out-of-flow boxes and
	// the items of flex and grid containers.
	Display              Display
	Position             Position
	Float                Side // SideNone, SideLeft or SideRight
	Clear                Side
	BorderBox            bool // box-sizing: border-box
	OverflowX, OverflowY Overflow
	ZIndex               int
	HasZIndex            bool // z-index is not auto
	VerticalAlign        VerticalAlign
	VerticalShift        Length  // for VerticalAlignLength; a percentage is of the line height
	AspectRatio          float64 // width over height; 0 for auto
	PreferNaturalRatio   bool    // aspect-ratio has auto beside the ratio
	TableLayoutFixed     bool
	Ellipsis             bool // text-overflow: ellipsis
	LineClamp            int  // 0 for none
	NoAppearance         bool // appearance: none
	NoScrollbar          bool // scrollbar-width: none
	NoScrollAnchor       bool // overflow-anchor: none
	SmoothScroll         bool // scroll-behavior: smooth
	ObjectFit            Fit
	ObjectPosition       Point
	WasInline            bool    // Display was inline-level before it was blockified
	TopLayer             bool    // a modal dialog, or its backdrop
	Zoom                 float64 // the element's own, 1 at first; no length here includes it

	specified specifiedBox
}

// specifiedBox holds the values that other properties may overrule.
type specifiedBox struct {
	display              Display
	float                Side
	overflowX, overflowY Overflow
}

// Size holds the preferred, least and greatest sizes.
type Size struct {
	Width, Height       Length
	MinWidth, MinHeight Length // Auto at first
	MaxWidth, MaxHeight Length // None at first
}

// Point is a position in a box, or a pair of radii.
type Point struct{ X, Y Length }

// Border holds the borders, their corners and the outline.
type Border struct {
	Sides[Line]
	// Radius runs clockwise from the top left corner.
	Radius        [4]Point
	Outline       Line
	OutlineOffset float64
}

// Line is one border, or an outline.
type Line struct {
	Width float64 // whole pixels; 0 when Style is none or hidden
	Style LineStyle
	Color Color
}

// Flex holds the flex properties, and the alignment and gaps that grids use too.
type Flex struct {
	Column, Reverse   bool // flex-direction
	Wrap, WrapReverse bool // flex-wrap: wrap-reverse sets both
	Grow, Shrink      float64
	Basis             Length // may be Auto or Content
	Order             int

	JustifyContent, JustifyItems, JustifySelf Align
	AlignContent, AlignItems, AlignSelf       Align
	RowGap, ColumnGap                         Length // normal is zero
}

// Font selects a face and a size.
type Font struct {
	Families []string // as written, without quotes; generic names are in lower case
	Size     float64
	Weight   int
	Italic   bool
}

// Text holds the inherited properties that lay text out.
type Text struct {
	// LineHeight is Auto for normal, or else pixels: a bare number has been
	// multiplied by the font size.
	LineHeight                 Length
	Align                      TextAlign
	Indent                     Length
	Transform                  TextTransform
	WhiteSpace                 WhiteSpace
	NoWrap                     bool // text-wrap-mode: nowrap
	BreakAll, KeepAll          bool // word-break
	BreakWord                  bool // overflow-wrap is break-word or anywhere
	BreakAnywhere              bool // the breaks also shrink the min-content size
	LetterSpacing, WordSpacing float64
	TabSize                    int
	RightToLeft                bool
}

// Inherited holds the inherited properties that are in neither Font nor Text.
type Inherited struct {
	Color           color.NRGBA
	TextFill        Color // -webkit-text-fill-color, which glyphs are painted in
	CaretColor      Color
	AccentColor     Color // Current stands for auto
	Visibility      Visibility
	NoPointerEvents bool
	Cursor          string // the keyword, such as "auto" or "pointer"
	TextShadows     []Shadow
	// Decorations has the element's own lines and those of its ancestors that
	// reach its text, outermost first.
	Decorations []Decoration
	Pixelated   bool // image-rendering

	ListStyleType   string // a keyword such as "disc", "decimal" or "none"; "" when ListMarker is used
	ListMarker      string // list-style-type given as a string
	ListStyleInside bool

	BorderCollapse                 bool
	BorderSpacingX, BorderSpacingY float64
	CaptionBottom                  bool
	HideEmptyCells                 bool
}

// Decoration is a set of lines drawn with text.
type Decoration struct {
	Underline, Overline, LineThrough bool
	Style                            LineStyle // solid, double, dotted, dashed or wavy
	Color                            color.NRGBA
	Thickness                        float64 // 0 for auto
}

// Generated holds the content and counter properties.
type Generated struct {
	Content                                    []ContentItem // nil for normal and none
	CounterReset, CounterIncrement, CounterSet []Counter
}

// ContentItem is a piece of generated content: a counter if Counter is set, an
// image if URL is, or else Text. Quotes and attr() have become text.
type ContentItem struct {
	Text      string
	URL       string
	Counter   string
	ListStyle string // how the counter is written, such as "decimal"
	Nested    bool   // counters(), whose separator is Text
}

// Counter names a counter and the number to reset it to, set it to or add to it.
type Counter struct {
	Name  string
	Value int
}

// OutOfFlow reports whether the box is absolutely positioned or fixed.
func (s *Style) OutOfFlow() bool {
	return s.Box.Position == PositionAbsolute || s.Box.Position == PositionFixed
}

// Used returns c, with currentcolor replaced by the element's colour.
func (s *Style) Used(c Color) color.NRGBA {
	if c.Current {
		return s.Inherited.Color
	}
	return c.NRGBA
}

// Anonymous returns the style of an anonymous box inside a box styled by parent.
func Anonymous(parent *Style, display Display) *Style {
	s := inherit(parent)
	box := *s.Box
	box.Display, box.WasInline = display, display.IsInline()
	s.Box = &box
	return s
}
