// Package screen is the canvas that the window really draws on. It turns drawing into pixels in
// software, so it needs no display, and repaints only what differs from the last drawing.
package screen

import (
	"hash/maphash"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/desktop/ui"
)

// tileSize is the side of the squares in which change is noticed.
const tileSize = 64

type shape uint8

const (
	box shape = iota
	polygon
	text
	picture
)

// command is one piece of drawing, in device pixels. Equal commands paint equal pixels.
type command struct {
	shape         shape
	bounds, clip  image.Rectangle
	color         ui.Color
	radius, width float64 // a width of 0 fills the box
	text          string
	font          ui.Font
	origin        ui.Point
	image         *image.RGBA
	version       uint64 // of the image, or a hash of the polygon's points
}

// Screen implements ui.Canvas. Its zero value is ready for Begin.
type Screen struct {
	pixels   *image.RGBA
	scale    float64
	clip     image.Rectangle
	commands []command
	polygons map[uint64][]ui.Point
	seed     maphash.Seed
	// tiles and painted hold, for each tile, a hash of the commands that touch it now and last time.
	tiles, painted []uint64
	widths         map[phrase]float64
}

// Begin starts a drawing of the given size in device pixels, and returns its logical bounds.
func (s *Screen) Begin(width, height int, scale float64) ui.Rect {
	if bounds := image.Rect(0, 0, width, height); s.pixels == nil || s.pixels.Rect != bounds || scale != s.scale {
		s.pixels, s.scale, s.seed = image.NewRGBA(bounds), scale, maphash.MakeSeed()
		tiles := s.columns() * ((height + tileSize - 1) / tileSize)
		s.tiles, s.painted, s.polygons = make([]uint64, tiles), make([]uint64, tiles), map[uint64][]ui.Point{}
	}
	s.commands, s.clip = s.commands[:0], s.pixels.Rect
	clear(s.tiles)
	clear(s.polygons)
	return ui.Rect{W: float64(width) / scale, H: float64(height) / scale}
}

// End paints the drawing, and returns the whole picture and the parts of it that changed.
func (s *Screen) End() (pixels *image.RGBA, changed []image.Rectangle) {
	changed = s.changed()
	for _, area := range changed {
		for i := range s.commands {
			if c := &s.commands[i]; c.clip.Overlaps(area) {
				s.paint(c, c.clip.Intersect(area))
			}
		}
	}
	s.tiles, s.painted = s.painted, s.tiles
	return s.pixels, changed
}

// changed joins the tiles that differ into rows, and rows of one width into blocks.
func (s *Screen) changed() (areas []image.Rectangle) {
	columns := s.columns()
	for i := 0; i < len(s.tiles); i++ {
		if s.tiles[i] == s.painted[i] {
			continue
		}
		first := i
		for (i+1)%columns != 0 && s.tiles[i+1] != s.painted[i+1] {
			i++
		}
		run := image.Rect(first%columns, i/columns, i%columns+1, i/columns+1)
		run = image.Rectangle{run.Min.Mul(tileSize), run.Max.Mul(tileSize)}.Intersect(s.pixels.Rect)
		above := slices.IndexFunc(areas, func(r image.Rectangle) bool {
			return r.Min.X == run.Min.X && r.Max.X == run.Max.X && r.Max.Y == run.Min.Y
		})
		if above < 0 {
			areas = append(areas, run)
		} else {
			areas[above].Max.Y = run.Max.Y
		}
	}
	return areas
}

func (s *Screen) paint(c *command, clip image.Rectangle) {
	switch c.shape {
	case box:
		paintBox(s.pixels, clip, c)
	case polygon:
		paintPolygon(s.pixels, clip, c, s.polygons[c.version])
	case text:
		s.paintText(clip, c)
	case picture:
		draw.Draw(s.pixels, clip, c.image, clip.Min.Sub(c.bounds.Min).Add(c.image.Rect.Min), draw.Src)
	}
}

func (s *Screen) add(c command) {
	if c.clip = c.bounds.Intersect(s.clip); c.clip.Empty() {
		return
	}
	s.commands = append(s.commands, c)
	hash, columns := maphash.Comparable(s.seed, c), s.columns()
	for y := c.clip.Min.Y / tileSize; y <= (c.clip.Max.Y-1)/tileSize; y++ {
		for x := c.clip.Min.X / tileSize; x <= (c.clip.Max.X-1)/tileSize; x++ {
			s.tiles[y*columns+x] = mix(s.tiles[y*columns+x], hash)
		}
	}
}

// mix is a step of FNV hashing, so the order of commands counts too.
func mix(sum, next uint64) uint64 { return (sum ^ next) * 1099511628211 }

func (s *Screen) columns() int { return (s.pixels.Rect.Dx() + tileSize - 1) / tileSize }

// snap puts a rectangle on whole device pixels, which keeps edges sharp at any scale.
func (s *Screen) snap(r ui.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	x, y := s.round(r.X), s.round(r.Y)
	return image.Rect(x, y, max(x+1, s.round(r.Right())), max(y+1, s.round(r.Bottom())))
}

func (s *Screen) round(length float64) int { return int(math.Floor(length*s.scale + 0.5)) }

// Scale implements ui.Canvas.
func (s *Screen) Scale() float64 { return s.scale }

// SetClip implements ui.Canvas.
func (s *Screen) SetClip(r ui.Rect) { s.clip = s.snap(r).Intersect(s.pixels.Rect) }

// Fill implements ui.Canvas.
func (s *Screen) Fill(r ui.Rect, radius float64, c ui.Color) {
	s.add(command{shape: box, bounds: s.snap(r), radius: radius * s.scale, color: c})
}

// Stroke implements ui.Canvas.
func (s *Screen) Stroke(r ui.Rect, radius, width float64, c ui.Color) {
	s.add(command{shape: box, bounds: s.snap(r), radius: radius * s.scale, width: float64(max(1, s.round(width))), color: c})
}

// Polygon implements ui.Canvas.
func (s *Screen) Polygon(c ui.Color, points ...ui.Point) {
	shape := command{shape: polygon, color: c}
	scaled := make([]ui.Point, len(points))
	for i, p := range points {
		scaled[i] = ui.Point{X: p.X * s.scale, Y: p.Y * s.scale}
		x, y := int(math.Floor(scaled[i].X)), int(math.Floor(scaled[i].Y))
		shape.bounds = shape.bounds.Union(image.Rect(x, y, x+1, y+1))
		shape.version = mix(shape.version, maphash.Comparable(s.seed, scaled[i]))
	}
	s.polygons[shape.version] = scaled
	s.add(shape)
}

// Image implements ui.Canvas.
func (s *Screen) Image(r ui.Rect, img *image.RGBA, version uint64) {
	bounds := s.snap(r)
	bounds = bounds.Intersect(image.Rectangle{bounds.Min, bounds.Min.Add(img.Rect.Size())})
	s.add(command{shape: picture, bounds: bounds, image: img, version: version})
}
