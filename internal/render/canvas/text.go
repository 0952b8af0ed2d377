package canvas

import (
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// TextMetrics measures text from the point at which it would be drawn, with y downwards.
type TextMetrics struct {
	Width float64
	Ink   geom.Rect
	// Top, Alphabetic and Bottom are the font's ascent, baseline and descent.
	Top, Alphabetic, Bottom float64
}

// set returns text as the current state places it around zero, and its width.
//
// https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm
func (c *Context) set(text string) (*display.Text, float64) {
	text = strings.Map(func(r rune) rune {
		if webtext.IsSpace(r) {
			return ' '
		}
		return r
	}, text)
	run := &display.Text{String: text, Font: c.Font, LetterSpacing: c.LetterSpacing, WordSpacing: c.WordSpacing}
	width := 0.0
	for placed := range run.Clusters() {
		width = placed.X + placed.Advance
	}
	switch rtl := c.Direction == "rtl"; {
	case c.TextAlign == "center":
		run.Origin.X = -width / 2
	case c.TextAlign == "right", c.TextAlign == "end" && !rtl, c.TextAlign == "start" && rtl:
		run.Origin.X = -width
	}
	m, above := c.Font.Metrics(), c.Font.EmAscent()
	switch c.TextBaseline {
	case "top":
		run.Origin.Y = above
	case "hanging":
		run.Origin.Y = 0.8 * m.Ascent
	case "middle":
		run.Origin.Y = above - c.Font.Size/2
	case "bottom":
		run.Origin.Y = above - c.Font.Size
	case "ideographic":
		run.Origin.Y = -m.Descent
	}
	return run, width
}

// DrawText fills or strokes text, squeezed if need be to fit maxWidth, which may be infinite.
func (c *Context) DrawText(text string, at geom.Point, maxWidth float64, stroke bool) {
	run, width := c.set(text)
	if !(maxWidth > 0) || text == "" {
		return
	}
	m := c.Matrix
	if width > maxWidth {
		m = m.Mul(geom.Matrix{A: maxWidth / width, D: 1, E: at.X, F: at.Y})
	} else {
		run.Origin = run.Origin.Add(at)
	}
	if stroke {
		c.paint(display.Shape{Text: run, Pen: new(c.Pen)}, m, &c.Stroke)
	} else {
		c.paint(display.Shape{Text: run}, m, &c.Fill)
	}
}

// MeasureText measures text. Like layout, it gives the same on every machine.
func (c *Context) MeasureText(text string) TextMetrics {
	run, width := c.set(text)
	font := c.Font.Metrics()
	m := TextMetrics{Width: width, Top: run.Origin.Y - font.Ascent, Alphabetic: run.Origin.Y, Bottom: run.Origin.Y + font.Descent}
	for placed := range run.Clusters() {
		ink := shape.Scaling(c.Font.Size, c.Font.Size).Bounds(c.Font.Glyph(run.String, placed, fonts.Embedded).Bounds)
		if ink.Empty() {
			continue
		}
		// Chromium's boxes of glyphs have whole pixels.
		x, y := math.Floor(ink.X), math.Round(ink.Y)
		ink = geom.Rect{X: x + placed.X, Y: y, Width: math.Ceil(ink.Right()) - x, Height: math.Round(ink.Bottom()) - y}
		if m.Ink.Empty() {
			m.Ink = ink
		}
		m.Ink = m.Ink.Union(ink)
	}
	m.Ink = m.Ink.Translate(run.Origin)
	return m
}
