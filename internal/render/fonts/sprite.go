package fonts

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
	scaledraw "golang.org/x/image/draw"
)

// MaxSpriteSize is the largest font size, in device pixels, whose glyphs are worth keeping as pixels.
const MaxSpriteSize = 96

// Sprite is a glyph as pixels: a Mask to pour colour through, or else an
// emoji's own Colors. Zero is at the start of the baseline. It must not be changed.
type Sprite struct {
	Mask   *image.Alpha
	Colors *image.RGBA
}

type spriteKey struct {
	glyph    *Glyph
	size     float64
	quarters int // of a pixel, to the right
}

var sprites cache[spriteKey, Sprite]

// Sprite returns the glyph at size pixels to the em, and the pixel at which to put
// its zero so that it stands at origin. As in Chromium, baselines fall between
// rows of pixels, while glyphs are spaced to a quarter of a pixel.
func (g *Glyph) Sprite(size float64, origin geom.Point) (Sprite, image.Point) {
	quarters := int(math.Round(origin.X * 4))
	key, at := spriteKey{g, size, quarters & 3}, image.Pt(quarters>>2, int(math.Round(origin.Y)))
	if size > MaxSpriteSize {
		return key.render(), at
	}
	return sprites.get(key, spriteKey.render), at
}

func (k spriteKey) render() Sprite {
	m := geom.Matrix{A: k.size, D: k.size, E: float64(k.quarters) / 4}
	area := shape.Pixels(m.Bounds(k.glyph.Bounds), image.Rect(-1024, -1024, 1024, 1024))
	if picture := k.glyph.Picture; picture != nil {
		colors := image.NewRGBA(area)
		scaledraw.BiLinear.Scale(colors, area, picture, picture.Bounds(), draw.Src, nil)
		return Sprite{Colors: colors}
	}
	mask := image.NewAlpha(area)
	k.glyph.Outline.Scan(m, false, area, func(s shape.Span) {
		// Unhinted stems look faint unless partly covered pixels are darkened a little.
		c := int(s.Coverage)
		c += c * (255 - c) / (255 * 5)
		for x := s.X0; x < s.X1; x++ {
			mask.Pix[mask.PixOffset(x, s.Y)] = uint8(c)
		}
	})
	return Sprite{Mask: mask}
}

// Draw draws one line of text whose baseline starts at (x, y), with f.Size in
// the pixels of dst. To clip it, pass a SubImage.
func (f Font) Draw(dst *image.RGBA, text string, x, y float64, ink color.NRGBA, fallback Fallback) {
	source := image.NewUniform(ink)
	for cluster := range f.Clusters(text) {
		if x+cluster.X-f.Size > float64(dst.Rect.Max.X) {
			return
		}
		sprite, at := f.Glyph(text, cluster, fallback).Sprite(f.Size, shape.Pt(x+cluster.X, y))
		if mask := sprite.Mask; mask != nil {
			draw.DrawMask(dst, mask.Rect.Add(at), source, image.Point{}, mask, mask.Rect.Min, draw.Over)
		} else {
			draw.Draw(dst, sprite.Colors.Rect.Add(at), sprite.Colors, sprite.Colors.Rect.Min, draw.Over)
		}
	}
}
