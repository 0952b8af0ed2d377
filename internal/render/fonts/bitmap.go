package fonts

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"
)

// bitmapGlyph traces a character of the 12-pixel font of last resort, so that it
// can be drawn at any size, and returns its advance. One that is not there is a box.
func bitmapGlyph(r rune, bold bool) (*Glyph, float64) {
	const dot = 1.0 / 12
	thicken := 0.0
	if bold {
		thicken = dot / 3
	}
	path := &shape.Path{}
	area, mask, origin, advance, _ := bitmapfont.FaceSC.Glyph(fixed.Point26_6{}, r)
	for y := range area.Dy() {
		for x := range area.Dx() {
			if _, _, _, alpha := mask.At(origin.X+x, origin.Y+y).RGBA(); alpha != 0 {
				path.AddRounded(shape.Rounded{Rect: geom.Rect{
					X: float64(area.Min.X+x) * dot, Y: float64(area.Min.Y+y) * dot, Width: dot + thicken, Height: dot,
				}})
			}
		}
	}
	if len(path.Verbs) == 0 && r != '\u3000' {
		box := shape.Rounded{Rect: geom.Rect{X: 0.12, Y: -0.72, Width: 0.76, Height: 0.76}}
		pen := shape.Pen{Width: 0.06, MiterLimit: 2}
		return outlined(pen.Stroke(box.Path(), 1)), 1
	}
	return outlined(path), float64(advance.Round()) * dot
}
