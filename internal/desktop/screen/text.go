package screen

import (
	"image"
	"math"
	"strings"

	"github.com/frameloop/frameloop/internal/desktop/ui"
	"github.com/frameloop/frameloop/internal/render/fonts"
)

// mostWidths bounds the cache of widths. A drawing uses a few hundred.
const mostWidths = 8192

type phrase struct {
	text string
	font ui.Font
}

// Width implements ui.Canvas.
func (s *Screen) Width(text string, f ui.Font) float64 {
	width, known := s.widths[phrase{text, f}]
	if !known {
		if s.widths == nil || len(s.widths) >= mostWidths {
			s.widths = map[phrase]float64{}
		}
		width = typeface(f, 1).Width(text)
		s.widths[phrase{strings.Clone(text), f}] = width // the text may be a slice of a whole file
	}
	return width
}

// Text implements ui.Canvas.
func (s *Screen) Text(line string, at ui.Point, f ui.Font, c ui.Color) {
	if line == "" {
		return
	}
	// This baseline centres capitals and Chinese characters alike.
	origin := ui.Point{X: at.X * s.scale, Y: math.Round((at.Y + 0.35*f.Size) * s.scale)}
	ink := ui.Rect{X: at.X - 2, Y: at.Y - 0.8*f.Size, W: s.Width(line, f) + 5, H: 1.6 * f.Size}
	s.add(command{shape: text, bounds: s.snap(ink), text: line, font: f, origin: origin, color: c})
}

func (s *Screen) paintText(clip image.Rectangle, c *command) {
	typeface(c.font, s.scale).Draw(s.pixels.SubImage(clip).(*image.RGBA), c.text, c.origin.X, c.origin.Y, c.color, fonts.DefaultFallback())
}

func typeface(f ui.Font, scale float64) fonts.Font {
	face := fonts.Font{Family: fonts.Sans, Size: f.Size * scale}
	if f.Mono {
		face.Family = fonts.Mono
	}
	if f.Bold {
		face.Weight = 700
	}
	return face
}
