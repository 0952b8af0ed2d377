package display

import (
	"encoding/binary"
	"image/color"
)

// pixel is a premultiplied colour with red in the lowest byte, so that one
// multiplication can work on all four channels.
type pixel uint32

func load(bytes []uint8) pixel      { return pixel(binary.LittleEndian.Uint32(bytes)) }
func (p pixel) store(bytes []uint8) { binary.LittleEndian.PutUint32(bytes, uint32(p)) }
func (p pixel) alpha() uint8        { return uint8(p >> 24) }

func premultiply(c color.NRGBA) pixel {
	return (pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | 255<<24).times(c.A)
}

// lanes has the low byte of each quarter of a word set.
const lanes = 0x00ff00ff00ff00ff

// spread gives each channel sixteen bits.
func (p pixel) spread() uint64 { return (uint64(p) | uint64(p)<<24) & lanes }

// gather divides each spread channel by 255, rounding, and packs them again.
func gather(v uint64) pixel {
	v += 0x0080008000800080
	v = (v + v>>8&lanes) >> 8 & lanes
	return pixel(v | v>>24)
}

// times scales p by a fraction of 255.
func (p pixel) times(by uint8) pixel { return gather(p.spread() * uint64(by)) }

// over lays p over q.
func (p pixel) over(q pixel) pixel { return p + q.times(255-p.alpha()) }

// mix goes from p towards q by a fraction of 255.
func (p pixel) mix(q pixel, by uint8) pixel {
	return gather(p.spread()*uint64(255-by) + q.spread()*uint64(by))
}

// product multiplies two fractions of 255.
func product(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

// channels are those of a pixel, from 0 to 1: red, green, blue and alpha.
type channels [4]float64

func (p pixel) channels() (c channels) {
	for i := range c {
		c[i] = float64(uint8(p>>(8*i))) / 255
	}
	return c
}

// straight undoes the multiplication by alpha.
func (c channels) straight() channels {
	if a := c[3]; a > 0 {
		return channels{c[0] / a, c[1] / a, c[2] / a, a}
	}
	return c
}

func (c channels) premultiplied() channels {
	return channels{c[0] * c[3], c[1] * c[3], c[2] * c[3], c[3]}
}

func (c channels) pixel() (p pixel) {
	alpha := min(max(c[3], 0), 1)
	for i, value := range c {
		p |= pixel(min(max(value, 0), alpha)*255+0.5) << (8 * i)
	}
	return p
}
