package display

import (
	"image"
	"math"

	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// Source is paint that varies from place to place: a gradient, or else an image.
type Source struct {
	Gradient *Gradient
	Image    int         // an index into the drawing's Images
	Matrix   geom.Matrix // from the source's coordinates, an image's pixels, to the shape's
	// Tile is the part of the source that is used. BeyondX and BeyondY say what lies outside it.
	Tile             geom.Rect
	BeyondX, BeyondY Extend
	Pixelated        bool
}

// Extend says what a Source paints outside its Tile.
type Extend uint8

// The ways to extend a tile.
const (
	Continue Extend = iota // an image's edge, or more of a gradient
	Repeat
	Nothing
)

// Stretched returns the source that maps the part from of an image onto to.
func Stretched(index int, from, to geom.Rect) *Source {
	x, y := to.Width/from.Width, to.Height/from.Height
	return &Source{Image: index, Tile: from, Matrix: geom.Matrix{A: x, D: y, E: to.X - from.X*x, F: to.Y - from.Y*y}}
}

// shaderOf returns nil for a source that paints nothing.
func (r *raster) shaderOf(s *Source) shader {
	toSource, ok := r.matrix.Mul(s.Matrix).Invert()
	if !ok || math.IsNaN(0*(toSource.A+toSource.B+toSource.C+toSource.D+toSource.E+toSource.F)) {
		return nil
	}
	if s.Gradient != nil {
		return s.gradientShader(toSource)
	}
	// Bilinear sampling skips pixels below half size, so a smaller copy is sampled then.
	halvings := 0
	if !s.Pixelated {
		halvings = int(math.Log2(max(1, min(math.Hypot(toSource.A, toSource.B), math.Hypot(toSource.C, toSource.D)))))
	}
	img := r.images[s.Image]
	pixels := img.reduced(halvings, r.fallback)
	if pixels.Rect.Empty() {
		return nil
	}
	shrink := shape.Scaling(float64(pixels.Rect.Dx())/float64(img.Width), float64(pixels.Rect.Dy())/float64(img.Height))
	scaled := *s
	scaled.Tile = shrink.Bounds(s.Tile)
	return scaled.imageShader(pixels, shrink.Mul(toSource))
}

// sampling returns a shader that asks at for the colour at the centre of each pixel.
func (s *Source) sampling(toSource geom.Matrix, at func(geom.Point) pixel) shader {
	return func(x, y int, row []pixel) {
		p := toSource.Apply(shape.Pt(float64(x)+0.5, float64(y)+0.5))
		for i := range row {
			u, insideX := s.BeyondX.fold(p.X, s.Tile.X, s.Tile.Width)
			v, insideY := s.BeyondY.fold(p.Y, s.Tile.Y, s.Tile.Height)
			if row[i] = 0; insideX && insideY {
				row[i] = at(shape.Pt(u, v))
			}
			p.X, p.Y = p.X+toSource.A, p.Y+toSource.B
		}
	}
}

// fold brings a coordinate into the tile, and reports whether anything is painted there.
func (e Extend) fold(at, start, size float64) (float64, bool) {
	if e == Continue || at >= start && at < start+size {
		return at, true
	}
	return at - size*math.Floor((at-start)/size), e == Repeat
}

func (s *Source) imageShader(pixels *image.RGBA, toSource geom.Matrix) shader {
	tile := shape.Pixels(s.Tile, pixels.Rect)
	if tile.Empty() {
		return nil
	}
	texel := func(x, y int) pixel {
		x, y = min(max(x, tile.Min.X), tile.Max.X-1), min(max(y, tile.Min.Y), tile.Max.Y-1)
		return load(pixels.Pix[pixels.PixOffset(x, y):])
	}
	aligned := toSource.IsTranslation() && toSource.E == math.Trunc(toSource.E) && toSource.F == math.Trunc(toSource.F)
	if !aligned && !s.Pixelated {
		return s.sampling(toSource, func(p geom.Point) pixel {
			left, top := math.Floor(p.X-0.5), math.Floor(p.Y-0.5)
			x, y, across, down := int(left), int(top), uint8((p.X-0.5-left)*255+0.5), uint8((p.Y-0.5-top)*255+0.5)
			return texel(x, y).mix(texel(x+1, y), across).mix(texel(x, y+1).mix(texel(x+1, y+1), across), down)
		})
	}
	nearest := s.sampling(toSource, func(p geom.Point) pixel { return texel(int(math.Floor(p.X)), int(math.Floor(p.Y))) })
	if !aligned {
		return nearest
	}
	offset := image.Pt(int(toSource.E), int(toSource.F))
	copied := copyShader(pixels, offset)
	return func(x, y int, row []pixel) {
		if image.Rect(x, y, x+len(row), y+1).Add(offset).In(tile) {
			copied(x, y, row)
		} else {
			nearest(x, y, row)
		}
	}
}

// copyShader gives each pixel the colour that is offset from it in src, which must have one.
func copyShader(src *image.RGBA, offset image.Point) shader {
	return func(x, y int, row []pixel) {
		from := src.Pix[src.PixOffset(x+offset.X, y+offset.Y):]
		for i := range row {
			row[i] = load(from[4*i:])
		}
	}
}
