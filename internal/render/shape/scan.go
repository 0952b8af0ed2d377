package shape

import (
	"image"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/frameloop/frameloop/internal/render/geom"
)

// Span is a run of pixels in one row, from X0 up to X1, that a shape covers equally.
type Span struct {
	Y, X0, X1 int
	Coverage  uint8
}

// Pixels returns the pixels that r touches, of those within limit.
func Pixels(r geom.Rect, limit image.Rectangle) image.Rectangle {
	x0, y0 := max(math.Floor(r.X), float64(limit.Min.X)), max(math.Floor(r.Y), float64(limit.Min.Y))
	x1, y1 := min(math.Ceil(r.Right()), float64(limit.Max.X)), min(math.Ceil(r.Bottom()), float64(limit.Max.Y))
	if !(x0 < x1 && y0 < y1) { // which also turns away NaN
		return image.Rectangle{}
	}
	return image.Rect(int(x0), int(y0), int(x1), int(y1))
}

// Scan visits the spans that m makes of the filled path within limit, from top
// to bottom and from left to right. Its cost follows the length of the visible
// outline, not the area; x/image/vector's does not, and it has no even-odd rule.
func (p *Path) Scan(m geom.Matrix, evenOdd bool, limit image.Rectangle, visit func(Span)) {
	area := Pixels(m.Bounds(p.Bounds()), limit)
	if area.Empty() {
		return
	}
	s := scanners.Get().(*scanner)
	s.resize(area.Size())
	m.E, m.F = m.E-float64(area.Min.X), m.F-float64(area.Min.Y)
	p.edges(m, 0.04, s.edge)
	for y := range s.size.Y {
		s.sweep(y, area.Min, evenOdd, visit)
	}
	scanners.Put(s)
}

// scanner notes, for each pixel that an edge passes, how much more of it is
// covered than of the pixel to its left. It is all zeros between scans.
type scanner struct {
	size    image.Point
	stride  int // a multiple of 64, so that each row of touched is whole words
	changes []float32
	touched []uint64
}

var scanners = sync.Pool{New: func() any { return new(scanner) }}

func (s *scanner) resize(size image.Point) {
	s.size, s.stride = size, (size.X+64)&^63
	cells := s.stride * size.Y
	s.changes = slices.Grow(s.changes[:0], cells)[:cells]
	s.touched = slices.Grow(s.touched[:0], cells/64)[:cells/64]
}

func (s *scanner) edge(a, b geom.Point) {
	sign := 1.0
	if a.Y > b.Y {
		a, b, sign = b, a, -1
	}
	top, bottom := max(a.Y, 0), min(b.Y, float64(s.size.Y))
	slope := (b.X - a.X) / (b.Y - a.Y)
	x := a.X + (top-a.Y)*slope
	if !(top < bottom) || math.IsNaN(x-x) {
		return
	}
	for y := int(top); top < bottom; y++ {
		next := min(float64(y+1), bottom)
		end := x + (next-top)*slope
		s.cross(y*s.stride, min(x, end), max(x, end), (next-top)*sign)
		x, top = end, next
	}
}

// cross records a piece of an edge that stays in one row and spans height of it.
func (s *scanner) cross(row int, left, right, height float64) {
	width := float64(s.size.X)
	switch {
	case left >= width:
	case right <= 0:
		s.add(row, 0, height)
	case right-left < 1e-6:
		s.add(row, max(left, 0), height)
	default:
		perPixel := height / (right - left)
		if left < 0 {
			s.add(row, 0, -left*perPixel)
			left = 0
		}
		for right = min(right, width); left < right; {
			next := min(math.Floor(left)+1, right)
			s.add(row, (left+next)/2, (next-left)*perPixel)
			left = next
		}
	}
}

// add covers height of everything to the right of x.
func (s *scanner) add(row int, x, height float64) {
	column := min(int(x), s.size.X-1)
	i, spill := row+column, height*(x-float64(column))
	s.changes[i] += float32(height - spill)
	s.changes[i+1] += float32(spill)
	s.touched[i>>6] |= 1 << (i & 63)
	s.touched[(i+1)>>6] |= 1 << ((i + 1) & 63)
}

func (s *scanner) sweep(y int, origin image.Point, evenOdd bool, visit func(Span)) {
	span := Span{Y: origin.Y + y}
	finish := func(x int) {
		if span.X1 = origin.X + min(x, s.size.X); span.Coverage != 0 && span.X0 < span.X1 {
			visit(span)
		}
	}
	row, winding := y*s.stride, 0.0
	words := s.touched[row/64:][:s.stride/64]
	for w, word := range words {
		for ; word != 0; word &= word - 1 {
			x := w*64 + bits.TrailingZeros64(word)
			winding += float64(s.changes[row+x])
			s.changes[row+x] = 0
			if next := coverage(winding, evenOdd); next != span.Coverage {
				finish(x)
				span.X0, span.Coverage = origin.X+x, next
			}
		}
	}
	finish(s.size.X)
	clear(words)
}

func coverage(winding float64, evenOdd bool) uint8 {
	if evenOdd {
		winding -= 2 * math.Floor(winding/2+0.5)
	}
	return uint8(min(math.Abs(winding), 1)*255 + 0.5)
}
