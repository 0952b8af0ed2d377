// Package fonts measures text and supplies its glyphs.
//
// Measuring uses only the embedded Liberation fonts and fixed advances for the
// characters that they lack, so layout is the same on every machine. Drawing
// may borrow the shapes of those characters from the machine's own fonts.
//
// Nothing is loaded until it is needed, and everything is safe for concurrent use.
package fonts

import (
	"math"
	"strings"
)

// Family is one of the three embedded typefaces.
type Family uint8

// The families. Serif is the zero value because it is a page's default.
const (
	Serif Family = iota
	Sans
	Mono
)

// Font describes how text is set. It is plain, comparable data.
type Font struct {
	Family Family
	Size   float64 // CSS pixels to the em
	Weight int     // CSS weight: 600 and more is bold, and zero is normal
	Italic bool
}

// Match returns the family that stands in for a CSS font-family list, given
// without quotes: that of the first name it knows, or else Serif.
//
// Departure: Chromium uses whatever is installed, which differs among machines.
func Match(names ...string) Family {
	for _, name := range names {
		if family, ok := lookup(strings.ToLower(strings.TrimSpace(name))); ok {
			return family
		}
	}
	return Serif
}

func lookup(name string) (Family, bool) {
	switch name {
	case "serif", "ui-serif", "times", "times new roman", "georgia", "cambria", "garamond", "palatino",
		"simsun", "宋体", "songti sc", "kaiti", "楷体", "fangsong", "仿宋":
		return Serif, true
	case "sans-serif", "system-ui", "ui-sans-serif", "ui-rounded", "-apple-system", "blinkmacsystemfont",
		"arial", "arial black", "helvetica", "helvetica neue", "segoe ui", "roboto", "inter", "verdana", "tahoma",
		"trebuchet ms", "calibri", "ubuntu", "lato", "microsoft yahei", "微软雅黑", "pingfang sc", "simhei", "黑体":
		return Sans, true
	case "monospace", "ui-monospace", "courier", "courier new", "consolas", "menlo", "monaco",
		"lucida console", "fira code", "source code pro", "cascadia code", "sfmono-regular":
		return Mono, true
	}
	switch {
	case strings.Contains(name, " mono"):
		return Mono, true
	case strings.Contains(name, " sans"):
		return Sans, true
	}
	return Serif, strings.Contains(name, " serif")
}

// Metrics are a font's vertical measures, in CSS pixels. The first four are
// whole numbers, as Chromium rounds each of them.
type Metrics struct {
	Ascent, Descent float64 // above and below the baseline; an inline box is as tall as their sum
	LineGap         float64
	LineHeight      float64 // line-height: normal, which is the sum of the three above
	XHeight         float64 // the ex unit
	CapHeight       float64
	AverageWidth    float64 // of a character; text fields are sized by it
	MaxWidth        float64 // of the box that holds every glyph
}

// Metrics returns the font's vertical measures. It loads no font.
func (f Font) Metrics() Metrics {
	design, scale := designs[f.Family], f.scale()
	m := Metrics{
		Ascent:       math.Round(design.Ascent * scale),
		Descent:      math.Round(design.Descent * scale),
		LineGap:      math.Round(design.LineGap * scale),
		XHeight:      design.XHeight * scale,
		CapHeight:    design.CapHeight * scale,
		AverageWidth: design.AverageWidth * scale,
		MaxWidth:     design.MaxWidth * scale,
	}
	m.LineHeight = m.Ascent + m.Descent + m.LineGap
	return m
}

// EmAscent returns how much of the em square is above the baseline.
func (f Font) EmAscent() float64 {
	shares := [...]float64{Serif: 1420.0 / (1420 + 442), Sans: 1491.0 / (1491 + 431), Mono: 1255.0 / (1255 + 386)}
	return math.Round(f.Size*shares[f.Family]*64) / 64
}

// designs holds each family's measures in font units, so that a page with
// boxes but no text parses no font. A test compares them with the files.
var designs = [...]Metrics{
	Serif: {Ascent: 1825, Descent: 443, LineGap: 87, XHeight: 940, CapHeight: 1341, AverageWidth: 1126, MaxWidth: 3732},
	Sans:  {Ascent: 1854, Descent: 434, LineGap: 67, XHeight: 1082, CapHeight: 1409, AverageWidth: 1189, MaxWidth: 3780},
	Mono:  {Ascent: 1705, Descent: 615, XHeight: 1082, CapHeight: 1349, AverageWidth: 1229, MaxWidth: 2508},
}

// unitsPerEm is the grid on which all the embedded fonts are designed.
const unitsPerEm = 2048

// em is the size that Chromium really uses: its font cache keeps hundredths of
// a pixel, and FreeType then keeps sixty-fourths.
func (f Font) em() float64 {
	hundredths := math.Floor(float64(float32(f.Size) * 100))
	return math.Floor(hundredths*64/100) / 64
}

// scale turns font units into pixels.
func (f Font) scale() float64 { return f.em() / unitsPerEm }

func (f Font) bold() bool { return f.Weight >= 600 }
