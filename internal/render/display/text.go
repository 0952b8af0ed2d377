package display

import (
	"image"
	"iter"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Clusters yields the text's clusters, with the spacing in their places and their advances.
func (t *Text) Clusters() iter.Seq[fonts.Cluster] {
	return func(yield func(fonts.Cluster) bool) {
		shift := 0.0
		for cluster := range t.Font.Clusters(t.String) {
			spacing := t.LetterSpacing
			if text := t.String[cluster.Start:cluster.End]; text == " " || text == "\u00a0" {
				spacing += t.WordSpacing
			}
			cluster.X, cluster.Advance, shift = cluster.X+shift, cluster.Advance+spacing, shift+spacing
			if !yield(cluster) {
				return
			}
		}
	}
}

func (r *raster) fillText(b *brush, item *Item) {
	t, m := item.Text, r.matrix
	size := t.Font.Size * shape.Stretch(m)
	sprites := isUpright(m) && m.A == m.D && m.A > 0 && size <= fonts.MaxSpriteSize && item.Pen == nil
	for cluster := range t.Clusters() {
		glyph := t.Font.Glyph(t.String, cluster, r.fallback)
		place := geom.Matrix{A: t.Font.Size, D: t.Font.Size, E: t.Origin.X + cluster.X, F: t.Origin.Y}
		switch toPixels := m.Mul(place); {
		case item.Pen != nil && glyph.Outline != nil:
			item.Pen.Stroke(glyph.Outline.Transformed(place), shape.Stretch(m)).Scan(m, false, b.bounds, b.span)
		case shape.Pixels(shape.Grow(toPixels.Bounds(glyph.Bounds), 1), b.bounds).Empty():
		case sprites:
			sprite, at := glyph.Sprite(size, shape.Pt(toPixels.E, toPixels.F))
			if sprite.Colors != nil {
				r.paintPixels(sprite.Colors, at, item)
			} else {
				b.stamp(sprite.Mask, at)
			}
		case glyph.Outline != nil:
			glyph.Outline.Scan(toPixels, false, b.bounds, b.span)
		default:
			r.fillEmoji(glyph, toPixels, item)
		}
	}
}

// stamp paints through a mask whose zero is at a pixel.
func (b *brush) stamp(mask *image.Alpha, at image.Point) {
	corner := mask.Rect.Min.Add(at)
	for y := range mask.Rect.Dy() {
		b.through(corner.X, corner.Y+y, mask.Pix[y*mask.Stride:][:mask.Rect.Dx()])
	}
}

// fillEmoji paints a colour glyph that is turned or very large, as an image.
func (r *raster) fillEmoji(glyph *fonts.Glyph, toPixels geom.Matrix, item *Item) {
	size := float64(min(int(shape.Stretch(toPixels))+1, fonts.MaxSpriteSize))
	fromSprite := toPixels.Mul(shape.Scaling(1/size, 1/size))
	toSprite, ok := fromSprite.Invert()
	if !ok || size < 1 {
		return
	}
	sprite, _ := glyph.Sprite(size, geom.Point{})
	source := Source{Tile: rectOf(sprite.Colors.Rect)}
	b := r.plainBrush(item)
	if b.shader = source.imageShader(sprite.Colors, toSprite); b.shader != nil {
		shape.Rounded{Rect: source.Tile}.Path().Scan(fromSprite, false, b.bounds, b.span)
	}
}

func rectOf(r image.Rectangle) geom.Rect {
	return geom.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), Width: float64(r.Dx()), Height: float64(r.Dy())}
}
