package display

import (
	"math"
	"slices"
)

// Blend says how new colours are combined with those already there.
//
// https://drafts.fxtf.org/compositing/
type Blend uint8

// The compositing operators, and then the blend modes.
const (
	SourceOver Blend = iota
	SourceIn
	SourceOut
	SourceAtop
	DestinationOver
	DestinationIn
	DestinationOut
	DestinationAtop
	Lighter
	Copy
	Xor
	Multiply
	Screen
	Overlay
	Darken
	Lighten
	ColorDodge
	ColorBurn
	HardLight
	SoftLight
	Difference
	Exclusion
	Hue
	Saturation
	Color
	Luminosity
)

var blendNames = [...]string{
	"source-over", "source-in", "source-out", "source-atop",
	"destination-over", "destination-in", "destination-out", "destination-atop", "lighter", "copy", "xor",
	"multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light",
	"difference", "exclusion", "hue", "saturation", "color", "luminosity",
}

// ParseBlend returns the blend with a keyword, if there is one.
func ParseBlend(keyword string) (Blend, bool) {
	index := slices.Index(blendNames[:], keyword)
	return Blend(max(index, 0)), index >= 0
}

// String returns the blend's keyword.
func (b Blend) String() string { return blendNames[b] }

// ClearsOutside reports whether the blend erases what the new shape does not
// cover. A Fill touches only its shape, so such a blend needs a group.
func (b Blend) ClearsOutside() bool {
	return b == SourceIn || b == SourceOut || b == DestinationIn || b == DestinationAtop || b == Copy
}

func (b Blend) apply(src, dst pixel) pixel {
	sa, da := src.alpha(), dst.alpha()
	weigh := func(s, d uint8) pixel { return gather(src.spread()*uint64(s) + dst.spread()*uint64(d)) }
	switch b {
	case SourceOver:
		return src.over(dst)
	case SourceIn:
		return src.times(da)
	case SourceOut:
		return src.times(255 - da)
	case SourceAtop:
		return weigh(da, 255-sa)
	case DestinationOver:
		return dst.over(src)
	case DestinationIn:
		return dst.times(sa)
	case DestinationOut:
		return dst.times(255 - sa)
	case DestinationAtop:
		return weigh(255-da, sa)
	case Copy:
		return src
	case Xor:
		return weigh(255-da, 255-sa)
	case Lighter:
		sum := src.spread() + dst.spread()
		sum = (sum | sum>>8&lanes*255) & lanes // a carry saturates its channel
		return pixel(sum | sum>>24)
	}
	s, d := src.channels(), dst.channels()
	mixed := b.mixColors(s.straight(), d.straight())
	mixed[3] = 1
	for i := range mixed {
		mixed[i] = s[i]*(1-d[3]) + d[i]*(1-s[3]) + s[3]*d[3]*mixed[i]
	}
	return mixed.pixel()
}

func (b Blend) mixColors(s, d channels) channels {
	switch b {
	case Hue:
		return s.withSaturation(d.saturation()).withLuminosity(d.luminosity())
	case Saturation:
		return d.withSaturation(s.saturation()).withLuminosity(d.luminosity())
	case Color:
		return s.withLuminosity(d.luminosity())
	case Luminosity:
		return d.withLuminosity(s.luminosity())
	}
	return channels{b.mixChannel(s[0], d[0]), b.mixChannel(s[1], d[1]), b.mixChannel(s[2], d[2])}
}

func (b Blend) mixChannel(s, d float64) float64 {
	const tiny = 1e-9 // keeps the quotients finite
	switch b {
	case Multiply:
		return s * d
	case Screen:
		return s + d - s*d
	case Overlay:
		return HardLight.mixChannel(d, s)
	case Darken:
		return min(s, d)
	case Lighten:
		return max(s, d)
	case ColorDodge:
		return min(1, d/max(1-s, tiny))
	case ColorBurn:
		return 1 - min(1, (1-d)/max(s, tiny))
	case HardLight:
		if s <= 0.5 {
			return 2 * s * d
		}
		return Screen.mixChannel(2*s-1, d)
	case SoftLight:
		if s <= 0.5 {
			return d - (1-2*s)*d*(1-d)
		}
		if d <= 0.25 {
			return d + (2*s-1)*(((16*d-12)*d+4)*d-d)
		}
		return d + (2*s-1)*(math.Sqrt(d)-d)
	case Difference:
		return math.Abs(s - d)
	}
	return s + d - 2*s*d
}

func (c channels) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c channels) saturation() float64 { return slices.Max(c[:3]) - slices.Min(c[:3]) }

func (c channels) withSaturation(saturation float64) (result channels) {
	if own := c.saturation(); own > 0 {
		for i := range 3 {
			result[i] = (c[i] - slices.Min(c[:3])) * saturation / own
		}
	}
	return result
}

// withLuminosity shifts the colour, and then draws it towards grey until it is in range.
func (c channels) withLuminosity(luminosity float64) channels {
	own, keep := c.luminosity(), 1.0
	if below := own - slices.Min(c[:3]); below > luminosity {
		keep = luminosity / below
	} else if above := slices.Max(c[:3]) - own; above > 1-luminosity && above > 0 {
		keep = (1 - luminosity) / above
	}
	for i := range 3 {
		c[i] = luminosity + (c[i]-own)*keep
	}
	return c
}
