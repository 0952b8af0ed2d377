package ui

import "github.com/frameloop/frameloop/internal/view/colors"

// Theme is a set of colours, with those that widgets use already looked up.
type Theme struct {
	colors.Theme

	Desk, Panel, Well, Border, Shade                 Color
	Text, Muted, Accent, Warning, Danger             Color
	Keyword, String, Number, Comment, Tag, Attribute Color
}

// The window's fonts.
var (
	Small   = Font{Size: 12}
	Body    = Font{Size: 13}
	Large   = Font{Size: 15}
	Code    = Font{Size: 13, Mono: true}
	Compact = Font{Size: 12, Mono: true}
)

// Light returns the light theme.
func Light() Theme { return themeOf(colors.Light) }

// Dark returns the dark theme.
func Dark() Theme { return themeOf(colors.Dark) }

func themeOf(t colors.Theme) Theme {
	return Theme{
		Theme: t, Desk: t.Of(colors.Desk), Panel: t.Of(colors.Panel), Well: t.Of(colors.Well), Border: t.Of(colors.Border), Shade: t.Of(colors.Shade),
		Text: t.Of(colors.Text), Muted: t.Of(colors.Muted), Accent: t.Of(colors.Accent), Warning: t.Of(colors.Warning), Danger: t.Of(colors.Danger),
		Keyword: t.Of(colors.Keyword), String: t.Of(colors.String), Number: t.Of(colors.Number), Comment: t.Of(colors.Comment),
		Tag: t.Of(colors.Tag), Attribute: t.Of(colors.Attribute),
	}
}

// Tint is a pale wash of c, for a background under text in c.
func (t *Theme) Tint(c Color) Color { return Mix(t.Panel, c, 0.13) }

// Mix is the colour a share of the way from a to b.
func Mix(a, b Color, share float64) Color {
	channel := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share + 0.5) }
	return Color{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}

// Fade is c, made see-through.
func Fade(c Color, opacity float64) Color {
	c.A = uint8(255 * opacity)
	return c
}
