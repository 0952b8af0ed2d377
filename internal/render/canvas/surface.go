// Package canvas is the 2D drawing context of <canvas>, in plain Go.
//
// It records what is drawn, and makes no pixels until they are asked for or the
// record grows too long. Clearing the whole canvas forgets the record, so most
// animations run for any length of time in steady memory with no pixels at all.
package canvas

import (
	"image"
	"image/color"
	"reflect"
	"slices"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// The record is measured by weight, which stands for both memory and the time to
// draw it. One small shape weighs about 1.
const (
	bytesPerWeight  = 128
	pixelsPerWeight = 8192
	pixelsPerWork   = 256
	linkWeight      = 4
	maxWeight       = 1 << 16
	// maxNesting is how long a chain of canvases drawn onto canvases may get.
	maxNesting = 8
	// unseen is the opacity below which something cannot change an 8-bit colour.
	unseen = 1.0 / 512
)

// Surface holds what has been drawn on a canvas.
type Surface struct {
	// Changed, if set, is called when something is drawn, and Rendered before pixels
	// are made, with the work that will take. One unit is about a tenth of a microsecond.
	Changed  func()
	Rendered func(work int)

	width, height int
	cache         *display.Cache
	links         []link // oldest first; each image is Under the next
	open          link   // what has been drawn since, which is in builder
	builder       *display.Builder
	weight        int                     // of the links and open together
	unrendered    int                     // the work of making the pixels of what is new since they were last made
	used          map[*display.Image]bool // images that weight already counts

	lastPath []geom.Point // of the path that was drawn last

	// read holds the pixels of readOf, so that a script which draws and reads by turns pays only for what it draws.
	read   *image.RGBA
	readOf *display.Image
}

// A link is a stretch of the record.
type link struct {
	image   *display.Image
	weight  int
	work    int
	nesting int
	// veil is the opacity of a fill of the whole canvas that the link begins with, or 0.
	veil float64
}

// Picture is an image that can be drawn on a canvas, with the cost of holding on to it.
type Picture struct {
	*display.Image
	weight, nesting int
}

// Size returns the width and height in pixels.
func (s *Surface) Size() (width, height int) { return s.width, s.height }

func (s *Surface) bounds() geom.Rect {
	return geom.Rect{Width: float64(s.width), Height: float64(s.height)}
}

// IsUsable reports whether the canvas has pixels: one that is empty or too large has none.
func (s *Surface) IsUsable() bool {
	return s.width > 0 && s.height > 0 && float64(s.width)*float64(s.height) <= display.MaxPixels
}

// erase makes the canvas transparent.
func (s *Surface) erase() {
	clear(s.links)
	clear(s.used)
	s.links, s.open, s.builder, s.weight, s.unrendered = s.links[:0], link{}, nil, 0, s.width*s.height/pixelsPerWork
	s.changed()
}

func (s *Surface) changed() {
	if s.Changed != nil {
		s.Changed()
	}
}

// Snapshot returns the canvas as it is now, or nil if it has no pixels. It takes
// next to no time, and what is drawn later does not change the result.
func (s *Surface) Snapshot() *display.Image {
	if !s.IsUsable() {
		return nil
	}
	var top *display.Image
	if len(s.links) > 0 {
		top = s.links[len(s.links)-1].image
	}
	if s.builder == nil && top != nil {
		return top
	}
	s.open.image = s.newImage(top)
	if s.builder != nil {
		s.open.image.Drawing = s.builder.Finish()
	}
	// The weight stays as it is, so that looking at a canvas has no effect on the run.
	s.links, s.open, s.builder = append(s.links, s.open), link{}, nil
	return s.links[len(s.links)-1].image
}

func (s *Surface) newImage(under *display.Image) *display.Image {
	if s.cache == nil {
		s.cache = &display.Cache{}
	}
	return (&display.Image{Width: s.width, Height: s.height, Under: under}).Join(s.cache)
}

// Picture returns a Snapshot to draw on a canvas, which may be this one.
func (s *Surface) Picture() Picture {
	p := Picture{Image: s.Snapshot(), weight: s.weight + s.width*s.height*4/bytesPerWeight/16}
	for _, l := range s.links {
		p.nesting = max(p.nesting, l.nesting)
	}
	p.nesting++
	return p
}

// pen returns the builder for what is drawn next.
func (s *Surface) pen(m geom.Matrix, clip *display.Clip) *display.Builder {
	if s.builder == nil {
		s.builder = display.NewBuilder()
	}
	s.builder.Matrix, s.builder.Clip = m, clip
	return s.builder
}

// use returns the number by which a Source in the builder refers to a picture.
func (s *Surface) use(p Picture) int {
	if !s.used[p.Image] {
		if s.used == nil {
			s.used = map[*display.Image]bool{}
		}
		s.used[p.Image] = true
		s.weigh(min(p.weight, maxWeight/4)) // or one large picture would force pixels in every frame
	}
	s.open.nesting = max(s.open.nesting, p.nesting)
	return s.builder.Use(p.Image)
}

func (s *Surface) weigh(weight int) {
	s.open.weight += weight
	s.weight += weight
}

// cover prepares for a fill of the whole canvas with the given alpha.
func (s *Surface) cover(alpha uint8) {
	if alpha == 255 {
		s.erase()
		return
	}
	s.Snapshot()
	s.open.veil = float64(alpha) / 255
	s.weigh(linkWeight)
}

// freshBytes leaves out the points that an item's path shares with the one before,
// as it does in every frame of an animation that forgets beginPath.
func (s *Surface) freshBytes(item *display.Item) int {
	total := item.Bytes()
	if item.Path != nil {
		if len(s.lastPath) > 0 && &s.lastPath[0] == &item.Path.Points[0] {
			total -= len(s.lastPath) * int(reflect.TypeFor[geom.Point]().Size())
		}
		s.lastPath = item.Path.Points
	}
	return total
}

// workOf guesses how long an item of a size takes to draw, perhaps through a layer.
func workOf(item *display.Item, size image.Point, layered bool) int {
	work := 3 + size.X*size.Y/pixelsPerWork
	if layered || item.Source != nil || item.Blend != display.SourceOver {
		work += 8 * size.X * size.Y / pixelsPerWork
	}
	if item.Path != nil {
		work += 4*len(item.Path.Points) + size.X + size.Y
	} else if item.Text != nil {
		work += 16 * len(item.Text.String)
	}
	return work
}

// drew accounts for an item that covers some area, and keeps the record within its bounds.
func (s *Surface) drew(item *display.Item, area geom.Rect, layered bool) {
	touched := shape.Pixels(area, image.Rect(0, 0, s.width, s.height))
	s.weigh(max(1, s.freshBytes(item)/bytesPerWeight) + touched.Dx()*touched.Dy()/pixelsPerWeight)
	work := workOf(item, touched.Size(), layered)
	s.open.work, s.unrendered = s.open.work+work, s.unrendered+work
	if s.open.nesting > maxNesting || s.weight > maxWeight && !s.forgetFaded() {
		flat := s.newImage(nil)
		flat.Pix = s.pixels().Pix
		s.read, s.readOf = nil, nil
		s.erase()
		s.links = append(s.links, link{image: flat})
	}
	s.changed()
}

// forgetFaded drops the links that later veils have hidden, as happens when an
// animation leaves trails. It reports whether that made enough room.
//
// Departure: a browser's rounding leaves a faint ghost of them for ever.
func (s *Surface) forgetFaded() bool {
	s.Snapshot()
	showing, weight, work := 1.0, 0, 0
	for i, l := range slices.Backward(s.links) {
		if weight, work = weight+l.weight, work+l.work; weight > maxWeight*3/4 {
			break
		}
		if showing *= 1 - l.veil; showing < unseen {
			s.links, s.weight, s.unrendered = slices.Delete(s.links, 0, i), weight, work
			clear(s.used)
			var under *display.Image
			for k := range s.links {
				under = s.newImage(under)
				under.Drawing, s.links[k].image = s.links[k].image.Drawing, under
			}
			return true
		}
	}
	return false
}

// pixels renders the canvas, which must be usable, into memory that the next call
// reuses. Scripts can read the result, so it uses no font that another machine may lack.
func (s *Surface) pixels() *image.RGBA {
	if s.unrendered > 0 && s.Rendered != nil {
		s.Rendered(s.unrendered)
	}
	if whole := image.Rect(0, 0, s.width, s.height); s.read == nil || s.read.Rect != whole {
		s.read, s.readOf = image.NewRGBA(whole), nil
	}
	now := s.Snapshot()
	// Departure: the machine's fonts are not used, so that a script reads the same pixels everywhere.
	now.Update(s.read, s.readOf, fonts.Embedded)
	s.readOf, s.unrendered = now, 0
	return s.read
}

var black = color.NRGBA{A: 255}
