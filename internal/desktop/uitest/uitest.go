// Package uitest has stand-ins for the screen and the clipboard, for tests.
package uitest

import (
	"image"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// Text is a piece of text that was drawn.
type Text struct {
	Text string
	// Box is the room that the letters take, and Visible the part of it inside the clip.
	Box, Visible ui.Rect
}

// Canvas records the text drawn on it. It measures text with Measure, or else as a terminal does.
type Canvas struct {
	Measure func(s string, f ui.Font) float64
	Texts   []Text
	clip    ui.Rect
}

// In returns the visible text whose middle lies in r, with a space between pieces.
func (c *Canvas) In(r ui.Rect) string {
	var pieces []string
	for _, t := range c.Texts {
		if r.Contains(t.Visible.Center()) {
			pieces = append(pieces, t.Text)
		}
	}
	return strings.Join(pieces, " ")
}

// Text implements ui.Canvas.
func (c *Canvas) Text(s string, at ui.Point, f ui.Font, _ ui.Color) {
	box := ui.Rect{X: at.X, Y: at.Y - f.Size/2, W: c.Width(s, f), H: f.Size}
	if visible := box.Intersect(c.clip); !visible.Empty() {
		c.Texts = append(c.Texts, Text{s, box, visible})
	}
}

// Width implements ui.Canvas.
func (c *Canvas) Width(s string, f ui.Font) float64 {
	if c.Measure != nil {
		return c.Measure(s, f)
	}
	return 8 * float64((&runewidth.Condition{}).StringWidth(s))
}

// SetClip implements ui.Canvas.
func (c *Canvas) SetClip(r ui.Rect) { c.clip = r }

// Scale implements ui.Canvas.
func (*Canvas) Scale() float64 { return 1 }

// Fill implements ui.Canvas.
func (*Canvas) Fill(ui.Rect, float64, ui.Color) {}

// Stroke implements ui.Canvas.
func (*Canvas) Stroke(ui.Rect, float64, float64, ui.Color) {}

// Polygon implements ui.Canvas.
func (*Canvas) Polygon(ui.Color, ...ui.Point) {}

// Image implements ui.Canvas.
func (*Canvas) Image(ui.Rect, *image.RGBA, uint64) {}

// Clipboard is a ui.Clipboard that fails with Err, if that is set.
type Clipboard struct {
	Text string
	Err  error
}

// Read implements ui.Clipboard.
func (c *Clipboard) Read() (string, error) { return c.Text, c.Err }

// Write implements ui.Clipboard.
func (c *Clipboard) Write(text string) error {
	if c.Err == nil {
		c.Text = text
	}
	return c.Err
}

// Key is the press of a key, written as "Enter" or "Ctrl+Shift+Z".
func Key(chord string) ui.Event {
	e := ui.Event{Kind: ui.KeyDown}
	for part := range strings.SplitSeq(chord, "+") {
		e.Modifiers |= map[string]ui.Modifiers{"Ctrl": ui.Command, "Shift": ui.Shift, "Alt": ui.Alt}[part]
		e.Key = part
	}
	return e
}

// Click is the events of a click at p.
func Click(p ui.Point) []ui.Event {
	return []ui.Event{{Kind: ui.MouseMove, At: p}, {Kind: ui.MouseDown, At: p}, {Kind: ui.MouseUp, At: p}}
}
