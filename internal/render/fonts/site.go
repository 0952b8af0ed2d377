//go:build site

package fonts

import (
	"encoding/binary"
	"image"
	"sync"

	"github.com/frameloop/frameloop/internal/base/tab"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

func fileOf(family Family, variant int) []byte { return tab.File(fileName(family, variant)) }

var bitmaps = sync.OnceValue(func() []byte { return tab.File(bitmapsName) })

func bitmapOf(r rune) (b bitmap) {
	if at := int(r) * binary.Size(b); at < len(bitmaps()) {
		_, _ = binary.Decode(bitmaps()[at:], binary.LittleEndian, &b) // the table has whole entries
	}
	return b
}

// system is the browser's fonts. A tab cannot read their files, but it can draw with them.
type system struct{}

func systemFonts() system { return system{} }

// A cluster is drawn at drawnEm pixels to the em, in a square of twice that, with its baseline starting at penX, penY.
const (
	drawnEm    = 64
	drawnSide  = 2 * drawnEm
	penX, penY = drawnEm / 4, drawnEm * 11 / 8
)

// glyph returns the shape of a cluster and its advance in ems, or nil if it leaves no ink.
func (system) glyph(runes []rune, want Font, emoji bool) (*Glyph, float64) {
	drawn := tab.Tell("draw", string(runes), want.bold(), drawnEm, drawnSide, penX, penY)
	pixels := &image.NRGBA{Pix: tab.Bytes(drawn.Get("pixels")), Stride: 4 * drawnSide, Rect: image.Rect(0, 0, drawnSide, drawnSide)}
	advance := drawn.Get("advance").Float() / drawnEm
	path := traced(pixels)
	switch {
	case len(path.Verbs) == 0 && runes[0] != '\u3000':
		return nil, 0
	case emoji:
		return &Glyph{Picture: pixels, Bounds: inEms(pixels.Rect)}, advance
	}
	return outlined(path), advance
}

// traced returns a rectangle for each run of ink in a row.
func traced(pixels *image.NRGBA) *shape.Path {
	path := &shape.Path{}
	for y := range drawnSide {
		for x := 0; x < drawnSide; x++ {
			from := x
			for pixels.NRGBAAt(x, y).A >= 0x80 {
				x++
			}
			if x > from {
				path.AddRounded(shape.Rounded{Rect: inEms(image.Rect(from, y, x, y+1))})
			}
		}
	}
	return path
}

func inEms(r image.Rectangle) geom.Rect {
	return geom.Rect{X: float64(r.Min.X-penX) / drawnEm, Y: float64(r.Min.Y-penY) / drawnEm, Width: float64(r.Dx()) / drawnEm, Height: float64(r.Dy()) / drawnEm}
}
