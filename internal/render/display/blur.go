package display

import (
	"image"
	"image/color"
	"math"

	"github.com/frameloop/frameloop/internal/render/shape"
)

const (
	// blurReach is how many standard deviations a blur spreads.
	blurReach = 3
	// maxBlur is the largest standard deviation, in pixels. It bounds the memory of a blur.
	//
	// Departure: Chromium goes about four times as far.
	maxBlur = 128
)

// fillBlurred paints a shadow. Only what can reach the visible pixels is blurred.
func (r *raster) fillBlurred(b *brush, item *Item) {
	sigma := min(item.Blur*shape.Stretch(r.matrix), maxBlur)
	reach := math.Ceil(blurReach * sigma)
	bounds := shape.Grow(r.matrix.Bounds(item.Bounds()), reach)
	if shape.Pixels(bounds, b.bounds).Empty() {
		return
	}
	area := shape.Pixels(bounds, b.bounds.Inset(-int(reach)))
	sharp, m := Item{Shape: item.Shape, Color: color.NRGBA{A: 255}}, r.matrix

	// Along the straight part of a box, all rows or columns of the shadow are alike.
	// So the box is folded there, and one of each is blurred and then repeated.
	var fold image.Rectangle
	if item.isRounded() && isUpright(m) && m.A > 0 && m.D > 0 {
		var corner float64
		for _, radius := range item.rounded().Radii {
			corner = max(corner, radius.X*m.A, radius.Y*m.D)
		}
		margin := corner + 2*reach + 2
		fold.Min.X, fold.Max.X = straight(bounds.X+margin, bounds.Right()-margin, area.Min.X, area.Max.X, reach)
		fold.Min.Y, fold.Max.Y = straight(bounds.Y+margin, bounds.Bottom()-margin, area.Min.Y, area.Max.Y, reach)
		sharp.Rect.Width -= float64(fold.Dx()) / m.A
		sharp.Rect.Height -= float64(fold.Dy()) / m.D
	} else {
		fold = image.Rectangle{area.Min, area.Min}
	}
	layer := image.NewRGBA(image.Rectangle{area.Min, area.Max.Sub(fold.Size())})
	newRaster(layer, m, r.fallback).play(&Drawing{Items: []Item{sharp}})
	mask := blurredAlpha(layer, sigma)

	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := mask.Pix[(min(y, max(fold.Min.Y, y-fold.Dy()))-area.Min.Y)*mask.Stride:][:mask.Stride]
		crease := fold.Min.X - area.Min.X
		b.through(area.Min.X, y, row[:crease])
		b.block(image.Rect(fold.Min.X, y, fold.Max.X, y+1), row[crease])
		b.through(fold.Max.X, y, row[crease:])
	}
}

// straight returns the pixels between low and high that are also more than
// reach inside those from first up to end. If there are none, both results are first.
func straight(low, high float64, first, end int, reach float64) (from, to int) {
	low, high = max(low, float64(first)+reach+1), min(high, float64(end)-reach-2)
	if !(low < high) {
		return first, first
	}
	return int(math.Floor(low)), int(math.Floor(high))
}

func blurredAlpha(layer *image.RGBA, sigma float64) *image.Alpha {
	mask := image.NewAlpha(layer.Rect)
	for i := range mask.Pix {
		mask.Pix[i] = layer.Pix[4*i+3]
	}
	blur(mask.Pix, mask.Stride, 1, sigma)
	return mask
}

// blur softens rows of stride bytes, with depth of them to a pixel. Three
// moving averages each way come within a few percent of a Gaussian.
func blur(pix []uint8, stride, depth int, sigma float64) {
	other, sums := make([]uint8, len(pix)), make([]uint32, stride)
	variance := sigma * sigma
	for passes := 3.0; passes > 0; passes-- {
		radius := math.Round(math.Sqrt(max(0, 3*variance/passes)+0.25) - 0.5)
		if variance -= radius * (radius + 1) / 3; !(radius >= 1) {
			continue
		}
		for row := 0; row < len(pix); row += stride {
			for channel := range depth {
				averageAcross(other[row+channel:row+stride], pix[row+channel:row+stride], depth, int(radius))
			}
		}
		averageDown(pix, other, sums, int(radius))
	}
}

// reciprocal lets a multiplication and a shift by 24 divide by the width of a moving average.
func reciprocal(radius int) uint32 { return 1 << 24 / uint32(2*radius+1) }

func averageAcross(dst, src []uint8, step, radius int) {
	sum, share, reach := uint32(0), reciprocal(radius), radius*step
	for i := -reach; i < len(src); i += step {
		if i+reach < len(src) {
			sum += uint32(src[i+reach])
		}
		if i >= 0 {
			dst[i] = uint8((sum*share + 1<<23) >> 24)
		}
		if i >= reach {
			sum -= uint32(src[i-reach])
		}
	}
}

func averageDown(dst, src []uint8, sums []uint32, radius int) {
	clear(sums)
	stride, share := len(sums), reciprocal(radius)
	reach := radius * stride
	for row := -reach; row < len(src); row += stride {
		if row+reach < len(src) {
			for x, value := range src[row+reach:][:stride] {
				sums[x] += uint32(value)
			}
		}
		if row >= 0 {
			for x, sum := range sums {
				dst[row+x] = uint8((sum*share + 1<<23) >> 24)
			}
		}
		if row >= reach {
			for x, value := range src[row-reach:][:stride] {
				sums[x] -= uint32(value)
			}
		}
	}
}
