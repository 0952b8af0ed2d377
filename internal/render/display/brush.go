package display

import (
	"image"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// brush puts one item's colours on the current layer, within the current clip.
type brush struct {
	*raster
	bounds image.Rectangle // of the pixels that it may touch
	color  pixel
	shader shader // if set, it replaces color, and alpha fades it
	alpha  uint8
	blend  Blend
}

// A shader fills row with the colours of the pixels from (x, y) rightwards.
type shader func(x, y int, row []pixel)

// plainBrush returns the brush for an item, leaving out its Source.
func (r *raster) plainBrush(item *Item) brush {
	return brush{
		raster: r, bounds: r.clip().bounds.Intersect(r.dst.Rect),
		color: premultiply(item.Color), alpha: item.Color.A, blend: item.Blend,
	}
}

// brush returns the brush for an item, unless it could paint nothing.
func (r *raster) brush(item *Item) (brush, bool) {
	b := r.plainBrush(item)
	if b.bounds.Empty() || item.Source == nil {
		return b, !b.bounds.Empty()
	}
	b.shader = r.shaderOf(item.Source)
	return b, b.shader != nil
}

// rect paints an upright rectangle: up to three bands each way, of which the outer ones are partly covered.
func (b *brush) rect(r geom.Rect) {
	area := shape.Pixels(r, b.bounds)
	if area.Empty() {
		return
	}
	for _, rows := range bands(r.Y, r.Bottom(), area.Min.Y, area.Max.Y) {
		for _, columns := range bands(r.X, r.Right(), area.Min.X, area.Max.X) {
			b.block(image.Rect(columns.from, rows.from, columns.to, rows.to), uint8(rows.part*columns.part*255+0.5))
		}
	}
}

type band struct {
	from, to int
	part     float64
}

// bands divides the pixels from first up to end by how much of each lies between low and high.
func bands(low, high float64, first, end int) [3]band {
	part := func(i int) float64 { return math.Min(high, float64(i+1)) - math.Max(low, float64(i)) }
	if end-first == 1 {
		return [3]band{{first, end, part(first)}}
	}
	return [3]band{{first, first + 1, part(first)}, {first + 1, end - 1, 1}, {end - 1, end, part(end - 1)}}
}

func (b *brush) block(area image.Rectangle, coverage uint8) {
	area = area.Intersect(b.bounds)
	for y := area.Min.Y; y < area.Max.Y && coverage > 0; y++ {
		b.span(shape.Span{Y: y, X0: area.Min.X, X1: area.Max.X, Coverage: coverage})
	}
}

// span paints a span that is within the brush's bounds.
func (b *brush) span(s shape.Span) {
	b.clip().cut(s, func(piece shape.Span) { b.put(piece, nil) })
}

// through paints the pixels from (x, y) rightwards, each as far as mask lets it.
func (b *brush) through(x, y int, mask []uint8) {
	s := shape.Span{Y: y, X0: max(x, b.bounds.Min.X), X1: min(x+len(mask), b.bounds.Max.X), Coverage: 255}
	if y >= b.bounds.Min.Y && y < b.bounds.Max.Y && s.X0 < s.X1 {
		b.clip().cut(s, func(piece shape.Span) { b.put(piece, mask[piece.X0-x:piece.X1-x]) })
	}
}

// put is where every pixel is written. mask may be nil.
func (b *brush) put(s shape.Span, mask []uint8) {
	dst := b.dst.Pix[b.dst.PixOffset(s.X0, s.Y):][:4*(s.X1-s.X0)]
	if b.shader == nil && b.blend == SourceOver {
		putColor(dst, b.color.times(s.Coverage), mask)
		return
	}
	b.shaded = slices.Grow(b.shaded[:0], s.X1-s.X0)
	row, alpha := b.shaded[:s.X1-s.X0], uint8(255)
	if b.shader != nil {
		b.shader(s.X0, s.Y, row)
		alpha = b.alpha
	} else {
		fillRow(row, b.color)
	}
	if b.blend == SourceOver && mask == nil {
		putRow(dst, row, product(alpha, s.Coverage))
		return
	}
	for i, src := range row {
		coverage := s.Coverage
		if mask != nil {
			coverage = product(coverage, mask[i])
		}
		if coverage != 0 {
			old := load(dst[4*i:])
			old.mix(b.blend.apply(src.times(alpha), old), coverage).store(dst[4*i:])
		}
	}
}

func fillRow(row []pixel, p pixel) {
	for i := range row {
		row[i] = p
	}
}

func putColor(dst []uint8, src pixel, mask []uint8) {
	switch {
	case mask != nil:
		for i, coverage := range mask {
			if coverage != 0 {
				src.times(coverage).over(load(dst[4*i:])).store(dst[4*i:])
			}
		}
	case src.alpha() == 255:
		src.store(dst)
		for done := 4; done < len(dst); done *= 2 {
			copy(dst[done:], dst[:done])
		}
	default:
		// Neighbours are mostly alike, so the last answer is mostly the next.
		before, after := pixel(0), src
		for ; len(dst) >= 4; dst = dst[4:] {
			if old := load(dst); old != before {
				before, after = old, src.over(old)
			}
			after.store(dst)
		}
	}
}

func putRow(dst []uint8, row []pixel, alpha uint8) {
	for i, src := range row {
		if alpha != 255 {
			src = src.times(alpha)
		}
		if src.alpha() == 255 {
			src.store(dst[4*i:])
		} else if src != 0 {
			src.over(load(dst[4*i:])).store(dst[4*i:])
		}
	}
}
