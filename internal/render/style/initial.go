package style

import (
	"image/color"
	"sync"
)

// Initial returns the style in which every property has its initial value.
func Initial() *Style { return initial() }

var initial = sync.OnceValue(func() *Style {
	auto, none, current := Length{Kind: Auto}, Length{Kind: None}, Color{Current: true}
	line := Line{Style: LineNone, Color: current}
	center := Point{Percent(50), Percent(50)}
	tracks := []Track{{Min: auto, Max: auto}}
	return &Style{
		values: values{fontScale: 1},
		Box: &Box{
			Display: DisplayInline, Position: PositionStatic, Float: SideNone, Clear: SideNone,
			OverflowX: OverflowVisible, OverflowY: OverflowVisible,
			VerticalAlign: VerticalAlignBaseline, ObjectFit: FitFill, ObjectPosition: center,
			WasInline: true, NoAppearance: true, Zoom: 1,
			specified: specifiedBox{DisplayInline, SideNone, OverflowVisible, OverflowVisible},
		},
		Size:    &Size{auto, auto, auto, auto, none, none},
		Margin:  &Sides[Length]{},
		Padding: &Sides[Length]{},
		Inset:   &Sides[Length]{auto, auto, auto, auto},
		Border:  &Border{Sides: Sides[Line]{line, line, line, line}, Outline: line},
		Flex: &Flex{
			Shrink: 1, Basis: auto,
			JustifyContent: AlignNormal, JustifyItems: AlignNormal, JustifySelf: AlignAuto,
			AlignContent: AlignNormal, AlignItems: AlignNormal, AlignSelf: AlignAuto,
		},
		Grid:       &Grid{AutoColumns: tracks, AutoRows: tracks},
		Background: &Background{Clip: AreaBorderBox},
		Effects:    &Effects{Opacity: 1},
		Transform:  &Transform{Origin: center},
		Generated:  &Generated{},
		Font:       &Font{Families: []string{"Times New Roman"}, Size: 16, Weight: 400},
		Text: &Text{
			LineHeight: auto, Align: TextAlignStart, Transform: TextTransformNone,
			WhiteSpace: WhiteSpaceCollapse, TabSize: 8,
		},
		Inherited: &Inherited{
			Color: color.NRGBA{A: 255}, TextFill: current, CaretColor: current, AccentColor: current,
			Visibility: VisibilityVisible, Cursor: "auto", ListStyleType: "disc",
		},
	}
})

// inherit returns a new style that takes its inherited properties from parent.
func inherit(parent *Style) *Style {
	s := *Initial()
	s.Font, s.Text, s.Inherited = parent.Font, parent.Text, parent.Inherited
	s.values = values{nil, parent.inherited, parent.variables, parent.fontScale}
	return &s
}
