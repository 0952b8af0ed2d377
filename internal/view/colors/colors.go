// Package colors names what each colour means, and gives its value in the light and the dark theme.
package colors

import (
	"fmt"
	"image/color"
	"strings"
)

// A Role is what a colour means. Models carry roles, and whatever draws them looks the colour up.
type Role string

// Backgrounds, from the outermost in, and their edges.
const (
	Desk   Role = "desk"
	Panel  Role = "panel"
	Well   Role = "well"
	Border Role = "border"
	// Shade is laid over the window behind a dialog.
	Shade Role = "shade"
)

// Inks. These and all below keep a contrast of 4.5 to 1 on their backgrounds.
const (
	Text    Role = "text"
	Muted   Role = "muted"
	Accent  Role = "accent"
	Warning Role = "warning"
	Danger  Role = "danger"
)

// The parts of source code.
const (
	Keyword   Role = "keyword"
	String    Role = "string"
	Number    Role = "number"
	Comment   Role = "comment"
	Tag       Role = "tag"
	Attribute Role = "attribute"
)

// The kinds of work that the loop does. Each has one colour, the same in every pane.
const (
	Script         Role = "script"
	Task           Role = "task"
	Input          Role = "input"
	Microtask      Role = "microtask"
	Tick           Role = "tick"
	AnimationFrame Role = "raf"
	Rendering      Role = "rendering"
	Idle           Role = "idle"
)

// swatches holds each colour as 0xRRGGBBAA.
var swatches = [...]struct {
	role        Role
	light, dark uint32
}{
	{Desk, 0xe9ecf1ff, 0x0e1117ff},
	{Panel, 0xffffffff, 0x191e28ff},
	{Well, 0xf4f6f9ff, 0x131720ff},
	{Border, 0xd0d6dfff, 0x323a4aff},
	{Shade, 0x141a266e, 0x00000096},

	{Text, 0x1b2230ff, 0xe6eaf2ff},
	{Muted, 0x5b6576ff, 0x99a3b5ff},
	{Accent, 0x1d5bd6ff, 0x79adffff},
	{Warning, 0x8a5a00ff, 0xf0c050ff},
	{Danger, 0xc2202fff, 0xff8088ff},

	{Keyword, 0x8a2bb8ff, 0xd49cffff},
	{String, 0x12703aff, 0x8bd99cff},
	{Number, 0xa34b00ff, 0xffb070ff},
	{Comment, 0x646e7eff, 0x8b95a7ff},
	{Tag, 0x1d5bd6ff, 0x79adffff},
	{Attribute, 0x0b6b7aff, 0x66d0e0ff},

	{Script, 0x46536bff, 0xb2bdd2ff},
	{Task, 0x9c5000ff, 0xffb24dff},
	{Input, 0xb81f6bff, 0xff8cc0ff},
	{Microtask, 0x7238d1ff, 0xbf9cffff},
	{Tick, 0x076b80ff, 0x5cd0e6ff},
	{AnimationFrame, 0x10713cff, 0x62d68fff},
	{Rendering, 0x1d5bd6ff, 0x79adffff},
	{Idle, 0x5f6530ff, 0xc2c88aff},
}

// A Theme gives each role a colour.
type Theme uint8

// The themes.
const (
	Light Theme = iota
	Dark
)

// Of returns a role's colour. What is no role is transparent.
func (t Theme) Of(role Role) color.NRGBA {
	for _, s := range &swatches {
		if s.role == role {
			v := [...]uint32{Light: s.light, Dark: s.dark}[t]
			return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
		}
	}
	return color.NRGBA{}
}

// CSS returns the theme as declarations of custom properties, one for each role: "--task: #9c5000ff;".
func (t Theme) CSS() string {
	var css strings.Builder
	for _, s := range &swatches {
		c := t.Of(s.role)
		fmt.Fprintf(&css, "--%s: #%02x%02x%02x%02x;\n", s.role, c.R, c.G, c.B, c.A)
	}
	return css.String()
}
