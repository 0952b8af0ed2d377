package export

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

const paletteSize = 256

// quantize returns part of an image in at most 256 colours. Flat areas keep their exact colour.
func quantize(img *image.RGBA, part image.Rectangle) *image.Paletted {
	counts := map[color.RGBA]int{}
	eachRun(img, part, func(c color.RGBA, _, _, length int) { counts[c] += length })
	out := image.NewPaletted(part, paletteFor(counts))

	indexes := map[color.RGBA]uint8{}
	eachRun(img, part, func(c color.RGBA, x, y, length int) {
		index, ok := indexes[c]
		if !ok {
			index = uint8(out.Palette.Index(c))
			indexes[c] = index
		}
		run := out.Pix[out.PixOffset(x, y):][:length]
		for i := range run {
			run[i] = index
		}
	})
	return out
}

// eachRun visits each row's runs of one colour. A page is mostly such runs.
func eachRun(img *image.RGBA, part image.Rectangle, visit func(c color.RGBA, x, y, length int)) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; {
			c, start := img.RGBAAt(x, y), x
			for x < part.Max.X && img.RGBAAt(x, y) == c {
				x++
			}
			visit(c, start, y, x-start)
		}
	}
}

// paletteFor keeps the commonest colour in each cell of a grid, with cells just large enough that they fit.
func paletteFor(counts map[color.RGBA]int) color.Palette {
	packed := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(packed(a), packed(b)))
	})
	for cell := uint8(1); ; cell += 1 + cell/4 {
		var palette color.Palette
		taken := map[[3]uint8]bool{}
		for _, c := range colors {
			if key := [3]uint8{c.R / cell, c.G / cell, c.B / cell}; !taken[key] && len(palette) <= paletteSize {
				taken[key] = true
				palette = append(palette, c)
			}
		}
		if len(palette) <= paletteSize {
			return palette
		}
	}
}
