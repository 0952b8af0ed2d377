package style

// Display is a value of display, in its one-word form.
type Display string

// The values of display.
const (
	DisplayNone             Display = "none"
	DisplayContents         Display = "contents"
	DisplayBlock            Display = "block"
	DisplayFlowRoot         Display = "flow-root"
	DisplayListItem         Display = "list-item"
	DisplayFlex             Display = "flex"
	DisplayGrid             Display = "grid"
	DisplayTable            Display = "table"
	DisplayInline           Display = "inline"
	DisplayInlineBlock      Display = "inline-block"
	DisplayInlineFlex       Display = "inline-flex"
	DisplayInlineGrid       Display = "inline-grid"
	DisplayInlineTable      Display = "inline-table"
	DisplayTableRowGroup    Display = "table-row-group"
	DisplayTableHeaderGroup Display = "table-header-group"
	DisplayTableFooterGroup Display = "table-footer-group"
	DisplayTableRow         Display = "table-row"
	DisplayTableCell        Display = "table-cell"
	DisplayTableColumnGroup Display = "table-column-group"
	DisplayTableColumn      Display = "table-column"
	DisplayTableCaption     Display = "table-caption"
)

// IsInline reports whether the box sits on a line.
func (d Display) IsInline() bool {
	switch d {
	case DisplayInline, DisplayInlineBlock, DisplayInlineFlex, DisplayInlineGrid, DisplayInlineTable:
		return true
	}
	return false
}

// IsFlex reports whether the box is a flex container.
func (d Display) IsFlex() bool { return d == DisplayFlex || d == DisplayInlineFlex }

// IsGrid reports whether the box is a grid container.
func (d Display) IsGrid() bool { return d == DisplayGrid || d == DisplayInlineGrid }

// Position is a value of position.
type Position string

// The values of position.
const (
	PositionStatic   Position = "static"
	PositionRelative Position = "relative"
	PositionAbsolute Position = "absolute"
	PositionFixed    Position = "fixed"
	PositionSticky   Position = "sticky"
)

// Side is a value of float or clear.
type Side string

// The values of float and clear.
const (
	SideNone  Side = "none"
	SideLeft  Side = "left"
	SideRight Side = "right"
	SideBoth  Side = "both"
)

// Overflow is a value of overflow-x or overflow-y.
type Overflow string

// The values of overflow.
const (
	OverflowVisible Overflow = "visible"
	OverflowClip    Overflow = "clip"
	OverflowHidden  Overflow = "hidden"
	OverflowScroll  Overflow = "scroll"
	OverflowAuto    Overflow = "auto"
)

// Scrolls reports whether the value makes a scroll container.
func (o Overflow) Scrolls() bool { return o != OverflowVisible && o != OverflowClip }

// VerticalAlign is a value of vertical-align.
type VerticalAlign string

// The values of vertical-align.
const (
	VerticalAlignBaseline   VerticalAlign = "baseline"
	VerticalAlignSub        VerticalAlign = "sub"
	VerticalAlignSuper      VerticalAlign = "super"
	VerticalAlignTextTop    VerticalAlign = "text-top"
	VerticalAlignTextBottom VerticalAlign = "text-bottom"
	VerticalAlignMiddle     VerticalAlign = "middle"
	VerticalAlignTop        VerticalAlign = "top"
	VerticalAlignBottom     VerticalAlign = "bottom"
	VerticalAlignLength     VerticalAlign = "length"
)

// Align is a value of an align-* or justify-* property. The prefixes safe,
// unsafe, first, last and legacy are dropped, and self-start and self-end
// become start and end.
type Align string

// The alignments.
const (
	AlignAuto         Align = "auto" // only for align-self and justify-self
	AlignNormal       Align = "normal"
	AlignStretch      Align = "stretch"
	AlignStart        Align = "start"
	AlignEnd          Align = "end"
	AlignFlexStart    Align = "flex-start"
	AlignFlexEnd      Align = "flex-end"
	AlignLeft         Align = "left"
	AlignRight        Align = "right"
	AlignCenter       Align = "center"
	AlignBaseline     Align = "baseline"
	AlignSpaceBetween Align = "space-between"
	AlignSpaceAround  Align = "space-around"
	AlignSpaceEvenly  Align = "space-evenly"
)

// TextAlign is a value of text-align.
type TextAlign string

// The values of text-align. The last three come from <center> and the align
// attribute, and move child blocks as well as text.
const (
	TextAlignStart       TextAlign = "start"
	TextAlignEnd         TextAlign = "end"
	TextAlignLeft        TextAlign = "left"
	TextAlignRight       TextAlign = "right"
	TextAlignCenter      TextAlign = "center"
	TextAlignJustify     TextAlign = "justify"
	TextAlignBlockLeft   TextAlign = "-webkit-left"
	TextAlignBlockRight  TextAlign = "-webkit-right"
	TextAlignBlockCenter TextAlign = "-webkit-center"
)

// TextTransform is a value of text-transform.
type TextTransform string

// The values of text-transform.
const (
	TextTransformNone       TextTransform = "none"
	TextTransformUppercase  TextTransform = "uppercase"
	TextTransformLowercase  TextTransform = "lowercase"
	TextTransformCapitalize TextTransform = "capitalize"
)

// WhiteSpace is a value of white-space-collapse.
type WhiteSpace string

// The values of white-space-collapse.
const (
	WhiteSpaceCollapse       WhiteSpace = "collapse"        // normal and nowrap
	WhiteSpacePreserve       WhiteSpace = "preserve"        // pre and pre-wrap
	WhiteSpacePreserveBreaks WhiteSpace = "preserve-breaks" // pre-line
	WhiteSpaceBreakSpaces    WhiteSpace = "break-spaces"
)

// Visibility is a value of visibility.
type Visibility string

// The values of visibility.
const (
	VisibilityVisible  Visibility = "visible"
	VisibilityHidden   Visibility = "hidden"
	VisibilityCollapse Visibility = "collapse"
)

// LineStyle is the style of a border, an outline or a text decoration.
type LineStyle string

// The line styles.
const (
	LineNone   LineStyle = "none"
	LineHidden LineStyle = "hidden"
	LineSolid  LineStyle = "solid"
	LineDotted LineStyle = "dotted"
	LineDashed LineStyle = "dashed"
	LineDouble LineStyle = "double"
	LineGroove LineStyle = "groove"
	LineRidge  LineStyle = "ridge"
	LineInset  LineStyle = "inset"
	LineOutset LineStyle = "outset"
	LineAuto   LineStyle = "auto" // the focus ring
	LineWavy   LineStyle = "wavy"
)

// Fit says how an image fills its box.
type Fit string

// The values of object-fit. A background uses FitNone, FitContain or FitCover.
const (
	FitFill      Fit = "fill"
	FitContain   Fit = "contain"
	FitCover     Fit = "cover"
	FitNone      Fit = "none"
	FitScaleDown Fit = "scale-down"
)

// Area is a value of background-clip or background-origin.
type Area string

// The areas of a box.
const (
	AreaBorderBox  Area = "border-box"
	AreaPaddingBox Area = "padding-box"
	AreaContentBox Area = "content-box"
	AreaText       Area = "text"
)
