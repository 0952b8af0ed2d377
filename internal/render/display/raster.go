package display

import (
	"image"
	"math"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// raster carries out the steps of a drawing.
type raster struct {
	dst      *image.RGBA   // the innermost layer
	below    []*image.RGBA // the other layers, outermost first
	screen   image.Rectangle
	base     geom.Matrix // from the drawing's coordinates to pixels
	matrix   geom.Matrix // from those of the current step to pixels
	clips    []region
	images   []*Image
	fallback fonts.Fallback
	shaded   []pixel // room for one row of a Source
}

const (
	farAway = 1 << 24
	// maxLayers is how deep groups nest.
	// Departure: deeper ones paint straight into their parent.
	maxLayers = 32
	// layerMargin is how far off the screen a layer reaches, so that blurs and shadows can fall onto it.
	layerMargin = 256
)

func newRaster(dst *image.RGBA, base geom.Matrix, fallback fonts.Fallback) *raster {
	return &raster{dst: dst, screen: dst.Rect, base: base, fallback: fallback}
}

func (r *raster) play(d *Drawing) {
	r.matrix, r.images = r.base, d.Images
	r.clips = append(r.clips[:0], region{bounds: r.screen.Inset(-layerMargin)})
	for i := range d.Items {
		switch item := &d.Items[i]; item.Op {
		case Fill:
			r.fill(item)
		case Transform:
			r.matrix = r.base.Mul(*item.Matrix)
		case PushClip:
			r.clips = append(r.clips, r.clip().within(&item.Shape, r.matrix))
		case PopClip:
			r.clips = r.clips[:len(r.clips)-1]
		case BeginGroup:
			r.beginGroup(item)
		case EndGroup:
			r.endGroup(item)
		}
	}
}

func (r *raster) clip() *region { return &r.clips[len(r.clips)-1] }

func (r *raster) fill(item *Item) {
	b, ok := r.brush(item)
	switch {
	case !ok:
	case item.Blur > 0:
		r.fillBlurred(&b, item)
	case item.Text != nil:
		r.fillText(&b, item)
	case item.isRounded() && item.Radii == nil && isUpright(r.matrix):
		b.rect(r.matrix.Bounds(item.Rect))
	case !shape.Pixels(r.matrix.Bounds(item.Bounds()), b.bounds).Empty():
		item.outline(shape.Stretch(r.matrix)).Scan(r.matrix, item.EvenOdd, b.bounds, b.span)
	}
}

// isUpright reports whether m neither turns nor shears.
func isUpright(m geom.Matrix) bool { return m.B == 0 && m.C == 0 }

func (r *raster) beginGroup(item *Item) {
	limit := r.dst.Rect
	if len(item.Filters) > 0 {
		limit = r.clips[0].bounds
	}
	if r.below = append(r.below, r.dst); len(r.below) <= maxLayers {
		r.dst = image.NewRGBA(shape.Pixels(shape.Grow(r.base.Bounds(item.Rect), 1), limit))
	}
}

func (r *raster) endGroup(item *Item) {
	layer, last := r.dst, len(r.below)-1
	if r.dst, r.below = r.below[last], r.below[:last]; layer == r.dst || layer.Rect.Empty() {
		return
	}
	for _, filter := range item.Filters {
		filter.apply(layer, r.base.A)
	}
	r.paintPixels(layer, image.Point{}, item)
}

// paintPixels paints src, moved by whole pixels, with an item's alpha and blend.
func (r *raster) paintPixels(src *image.RGBA, by image.Point, item *Item) {
	b := r.plainBrush(item)
	b.shader = copyShader(src, by.Mul(-1))
	b.block(src.Rect.Add(by), 255)
}

// region is a clip as pixels: a rectangle, and if need be the spans within it.
type region struct {
	bounds image.Rectangle
	// rows, unless it is nil, has the spans of each row from top on.
	rows [][]shape.Span
	top  int
}

func (g *region) within(s *Shape, m geom.Matrix) region {
	inner := *g
	if s.isRounded() && s.Radii == nil && isUpright(m) {
		r := m.Bounds(s.Rect)
		x, y := math.Round(r.X), math.Round(r.Y)
		inner.bounds = shape.Pixels(geom.Rect{X: x, Y: y, Width: math.Round(r.Right()) - x, Height: math.Round(r.Bottom()) - y}, g.bounds)
		return inner
	}
	inner.bounds = shape.Pixels(m.Bounds(s.Bounds()), g.bounds)
	inner.rows, inner.top = make([][]shape.Span, inner.bounds.Dy()), inner.bounds.Min.Y
	spans, start := make([]shape.Span, 0, 4*len(inner.rows)), 0
	s.outline(shape.Stretch(m)).Scan(m, s.EvenOdd, inner.bounds, func(span shape.Span) {
		g.cut(span, func(piece shape.Span) {
			if len(spans) > 0 && spans[start].Y != piece.Y {
				start = len(spans)
			}
			spans = append(spans, piece)
			inner.rows[piece.Y-inner.top] = spans[start:]
		})
	})
	return inner
}

// cut visits the pieces of a span that the region lets through. The span is within its bounds.
func (g *region) cut(span shape.Span, visit func(shape.Span)) {
	if g.rows == nil {
		visit(span)
		return
	}
	for _, open := range g.rows[span.Y-g.top] {
		if open.X0 >= span.X1 {
			return
		}
		if open.X1 > span.X0 {
			visit(shape.Span{Y: span.Y, X0: max(span.X0, open.X0), X1: min(span.X1, open.X1), Coverage: product(span.Coverage, open.Coverage)})
		}
	}
}
