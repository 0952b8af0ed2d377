package fonts

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// A bitmap is a character of the font of last resort. Bit x of a row is the dot that is x from the left.
type bitmap struct {
	Left, Top, Advance int8
	Rows               [16]uint16
}

// bitmapsName is the site's file with the bitmap of each character of the first plane.
const bitmapsName = "bitmaps.bin"

// bitmapGlyph traces a character of the 12-pixel font of last resort, so that it
// can be drawn at any size, and returns its advance. One that is not there is a box.
func bitmapGlyph(r rune, bold bool) (*Glyph, float64) {
	const dot = 1.0 / 12
	thicken := 0.0
	if bold {
		thicken = dot / 3
	}
	path := &shape.Path{}
	b := bitmapOf(r)
	for y, row := range b.Rows {
		for x := range 16 {
			if row>>x&1 != 0 {
				path.AddRounded(shape.Rounded{Rect: geom.Rect{
					X: float64(int(b.Left)+x) * dot, Y: float64(int(b.Top)+y) * dot, Width: dot + thicken, Height: dot,
				}})
			}
		}
	}
	if len(path.Verbs) == 0 && r != '\u3000' {
		box := shape.Rounded{Rect: geom.Rect{X: 0.12, Y: -0.72, Width: 0.76, Height: 0.76}}
		pen := shape.Pen{Width: 0.06, MiterLimit: 2}
		return outlined(pen.Stroke(box.Path(), 1)), 1
	}
	return outlined(path), float64(b.Advance) * dot
}
