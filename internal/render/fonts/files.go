//go:build !site

package fonts

import (
	"encoding/binary"
	"math"

	"github.com/go-fonts/liberation/liberationmonobold"
	"github.com/go-fonts/liberation/liberationmonobolditalic"
	"github.com/go-fonts/liberation/liberationmonoitalic"
	"github.com/go-fonts/liberation/liberationmonoregular"
	"github.com/go-fonts/liberation/liberationsansbold"
	"github.com/go-fonts/liberation/liberationsansbolditalic"
	"github.com/go-fonts/liberation/liberationsansitalic"
	"github.com/go-fonts/liberation/liberationsansregular"
	"github.com/go-fonts/liberation/liberationserifbold"
	"github.com/go-fonts/liberation/liberationserifbolditalic"
	"github.com/go-fonts/liberation/liberationserifitalic"
	"github.com/go-fonts/liberation/liberationserifregular"
	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"
)

func fileOf(family Family, variant int) []byte {
	return [...][4][]byte{
		Serif: {liberationserifregular.TTF, liberationserifbold.TTF, liberationserifitalic.TTF, liberationserifbolditalic.TTF},
		Sans:  {liberationsansregular.TTF, liberationsansbold.TTF, liberationsansitalic.TTF, liberationsansbolditalic.TTF},
		Mono:  {liberationmonoregular.TTF, liberationmonobold.TTF, liberationmonoitalic.TTF, liberationmonobolditalic.TTF},
	}[family][variant]
}

func bitmapOf(r rune) (b bitmap) {
	area, mask, origin, advance, _ := bitmapfont.FaceSC.Glyph(fixed.Point26_6{}, r)
	b.Left, b.Top, b.Advance = int8(area.Min.X), int8(area.Min.Y), int8(advance.Round())
	for y := range area.Dy() {
		for x := range area.Dx() {
			if _, _, _, alpha := mask.At(origin.X+x, origin.Y+y).RGBA(); alpha != 0 {
				b.Rows[y] |= 1 << x
			}
		}
	}
	return b
}

// Files returns the fonts that the site's engine leaves out, by the names under which it asks for them.
func Files() map[string][]byte {
	files := map[string][]byte{}
	for family := range faces {
		for variant := range faces[family] {
			files[fileName(Family(family), variant)] = fileOf(Family(family), variant)
		}
	}
	var table []byte
	for r := range rune(math.MaxUint16 + 1) {
		table, _ = binary.Append(table, binary.LittleEndian, bitmapOf(r)) // a bitmap has a fixed size
	}
	files[bitmapsName] = table
	return files
}
