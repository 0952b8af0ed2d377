package display

import (
	"image"
	"image/color"
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Filter is one of CSS's filter functions.
//
// https://drafts.fxtf.org/filter-effects/#filter-functions
type Filter struct {
	Name string
	// Amount is a standard deviation for blur and drop-shadow, degrees for hue-rotate, or else 1 for 100%.
	Amount float64
	// Offset and Color are a drop shadow's.
	Offset geom.Point
	Color  color.NRGBA
}

// The filters that move paint about, where the others only recolour it.
const (
	BlurFilter       = "blur"
	DropShadowFilter = "drop-shadow"
)

// spread returns the area that the filter paints when given one.
func (f Filter) spread(r geom.Rect) geom.Rect {
	if f.Name == BlurFilter || f.Name == DropShadowFilter {
		return shape.Grow(r.Union(r.Translate(f.Offset)), blurReach*f.Amount)
	}
	return r
}

func (f Filter) apply(layer *image.RGBA, scale float64) {
	switch sigma := min(f.Amount*scale, maxBlur); f.Name {
	case BlurFilter:
		blur(layer.Pix, layer.Stride, 4, sigma)
	case DropShadowFilter:
		r := newRaster(layer, geom.Identity(), 0)
		r.clips = []region{{bounds: layer.Rect}}
		shift := func(by float64) int { return int(math.Round(min(max(by*scale, -farAway), farAway))) }
		b := r.plainBrush(&Item{Color: f.Color, Blend: DestinationOver})
		b.stamp(blurredAlpha(layer, sigma), image.Pt(shift(f.Offset.X), shift(f.Offset.Y)))
	default:
		recolor := f.recolor()
		var before, after pixel
		for pix := layer.Pix; len(pix) > 0; pix = pix[4:] {
			if p := load(pix); p != before {
				before, after = p, recolor(p.channels().straight()).premultiplied().pixel()
			}
			after.store(pix)
		}
	}
}

// colorMatrix makes each of red, green and blue a sum of all three.
type colorMatrix [3][3]float64

func (f Filter) recolor() func(channels) channels {
	weights := [3]float64{0.213, 0.715, 0.072}
	same, grey := colorMatrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, colorMatrix{weights, weights, weights}
	part := min(f.Amount, 1)
	var m colorMatrix
	add := func(n colorMatrix, share float64) {
		for i := range 9 {
			m[i/3][i%3] += n[i/3][i%3] * share
		}
	}
	keep, offset, opacity := 1.0, 0.0, 1.0
	switch f.Name {
	case "brightness":
		keep = f.Amount
	case "contrast":
		keep, offset = f.Amount, (1-f.Amount)/2
	case "invert":
		keep, offset = 1-2*part, part
	case "opacity":
		opacity = part
	case "grayscale":
		keep = 1 - part
		add(grey, part)
	case "saturate":
		keep = f.Amount
		add(grey, 1-f.Amount)
	case "sepia":
		keep = 1 - part
		add(colorMatrix{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}, part)
	case "hue-rotate":
		sin, cos := math.Sincos(f.Amount * math.Pi / 180)
		keep = cos
		add(grey, 1-cos)
		add(colorMatrix{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}, sin)
	}
	add(same, keep)
	return func(c channels) channels {
		result := channels{3: c[3] * opacity}
		for i, row := range m {
			result[i] = row[0]*c[0] + row[1]*c[1] + row[2]*c[2] + offset
		}
		return result
	}
}
