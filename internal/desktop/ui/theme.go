package ui

// Work is a kind of work that the loop does. Each has one colour, the same in every pane.
type Work uint8

// The kinds of work.
const (
	Script Work = iota
	Task
	Input
	Microtask
	Tick
	AnimationFrame
	Rendering
	Idle
	workKinds
)

// Theme is a set of colours. Text colours keep a contrast of 4.5 to 1 on their backgrounds.
type Theme struct {
	Desk, Panel, Well, Border Color // backgrounds, from the outermost in, and their edges
	Text, Muted               Color
	Accent, Warning, Danger   Color
	Shade                     Color // laid over the window behind a dialog

	Keyword, String, Number, Comment, Tag, Attribute Color

	Work [workKinds]Color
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
func Light() Theme {
	return Theme{
		Desk: rgb(0xe9ecf1), Panel: rgb(0xffffff), Well: rgb(0xf4f6f9), Border: rgb(0xd0d6df),
		Text: rgb(0x1b2230), Muted: rgb(0x5b6576),
		Accent: rgb(0x1d5bd6), Warning: rgb(0x8a5a00), Danger: rgb(0xc2202f), Shade: Color{R: 20, G: 26, B: 38, A: 110},
		Keyword: rgb(0x8a2bb8), String: rgb(0x12703a), Number: rgb(0xa34b00), Comment: rgb(0x646e7e),
		Tag: rgb(0x1d5bd6), Attribute: rgb(0x0b6b7a),
		Work: [workKinds]Color{
			Script: rgb(0x46536b), Task: rgb(0x9c5000), Input: rgb(0xb81f6b), Microtask: rgb(0x7238d1),
			Tick: rgb(0x076b80), AnimationFrame: rgb(0x10713c), Rendering: rgb(0x1d5bd6), Idle: rgb(0x5f6530),
		},
	}
}

// Dark returns the dark theme.
func Dark() Theme {
	return Theme{
		Desk: rgb(0x0e1117), Panel: rgb(0x191e28), Well: rgb(0x131720), Border: rgb(0x323a4a),
		Text: rgb(0xe6eaf2), Muted: rgb(0x99a3b5),
		Accent: rgb(0x79adff), Warning: rgb(0xf0c050), Danger: rgb(0xff8088), Shade: Color{A: 150},
		Keyword: rgb(0xd49cff), String: rgb(0x8bd99c), Number: rgb(0xffb070), Comment: rgb(0x8b95a7),
		Tag: rgb(0x79adff), Attribute: rgb(0x66d0e0),
		Work: [workKinds]Color{
			Script: rgb(0xb2bdd2), Task: rgb(0xffb24d), Input: rgb(0xff8cc0), Microtask: rgb(0xbf9cff),
			Tick: rgb(0x5cd0e6), AnimationFrame: rgb(0x62d68f), Rendering: rgb(0x79adff), Idle: rgb(0xc2c88a),
		},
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

func rgb(v uint32) Color { return Color{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255} }
