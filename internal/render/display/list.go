// Package display holds what a frame painted as a list of drawing steps, and
// turns such a list into pixels when somebody wants to see it.
//
// A finished [List] never changes and refers to nothing in the page. It is plain
// data: gob can carry it to another process, and any goroutine can draw it.
package display

import (
	"image"
	"image/color"
	"math"
	"reflect"

	"github.com/frameloop/frameloop/internal/render/fonts"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/shape"
)

// List is the viewport as one frame painted it.
type List struct {
	Size geom.Size
	Drawing
	// Boxes says where the visible elements are, for pointing at them.
	Boxes []Box
}

// Box is the rectangle around an element in the viewport.
type Box struct {
	Node int // the element's serial number
	Rect geom.Rect
}

// Locate returns where an element is in the viewport. One that is not visible has no size.
func (l *List) Locate(node int) (x, y, width, height float64) {
	for _, box := range l.Boxes {
		if box.Node == node {
			return box.Rect.X, box.Rect.Y, box.Rect.Width, box.Rect.Height
		}
	}
	return 0, 0, 0, 0
}

// Drawing is a series of steps, and the images that they use.
type Drawing struct {
	Items  []Item
	Images []*Image
}

// Op says what an [Item] does.
type Op uint8

// The steps of a drawing.
const (
	Fill       Op = iota // paints Shape with Color or Source, by Blend, softened by Blur
	Transform            // makes Matrix the transform of the steps that follow
	PushClip             // keeps the steps that follow inside Shape
	PopClip              // ends the latest clip
	BeginGroup           // sends the steps that follow, which stay within Rect after Filters, to a layer
	EndGroup             // applies Filters to the layer, and paints it with the alpha of Color, by Blend
)

// Item is one step of a drawing.
type Item struct {
	Op    Op
	Blend Blend
	Color color.NRGBA // with a Source, only its alpha counts
	Blur  float64     // the standard deviation of a Gaussian
	Shape
	Source  *Source
	Matrix  *geom.Matrix
	Filters []Filter
}

// Shape is an area: Text or Path if one is set, and otherwise Rect with any Radii.
type Shape struct {
	Rect    geom.Rect
	Radii   *shape.Radii
	Path    *shape.Path
	Text    *Text
	Pen     *shape.Pen // if set, the area is that of the stroke
	EvenOdd bool
}

// Text is a run of text on one line.
type Text struct {
	String string
	Font   fonts.Font
	Origin geom.Point // where the baseline starts
	// LetterSpacing follows each cluster, and WordSpacing each space as well.
	LetterSpacing, WordSpacing float64
}

// RoundedShape returns the shape of a rectangle that may have round corners.
func RoundedShape(r shape.Rounded) Shape {
	if r.IsSquare() {
		return Shape{Rect: r.Rect}
	}
	radii := r.Radii
	return Shape{Rect: r.Rect, Radii: &radii}
}

// Between returns the shape that is inside outer but not inside inner.
func Between(outer, inner shape.Rounded) Shape {
	path := outer.Path()
	path.AddRounded(inner)
	return Shape{Path: path, EvenOdd: true}
}

func (s *Shape) isRounded() bool { return s.Path == nil && s.Text == nil && s.Pen == nil }

func (s *Shape) rounded() shape.Rounded {
	if s.Radii == nil {
		return shape.Rounded{Rect: s.Rect}
	}
	return shape.Rounded{Rect: s.Rect, Radii: *s.Radii}
}

// outline returns the path to fill for any shape but text.
func (s *Shape) outline(zoom float64) *shape.Path {
	path := s.Path
	if path == nil {
		path = s.rounded().Path()
	}
	if s.Pen != nil {
		return s.Pen.Stroke(path, zoom)
	}
	return path
}

// Bounds returns a rectangle that holds the shape.
func (s *Shape) Bounds() geom.Rect {
	bounds := s.Rect
	if s.Path != nil {
		bounds = s.Path.Bounds()
	} else if t := s.Text; t != nil {
		slack := t.Font.Size/2 + float64(len(t.String))*(math.Abs(t.LetterSpacing)+math.Abs(t.WordSpacing))
		bounds = geom.Rect{X: t.Origin.X, Y: t.Origin.Y, Width: t.Font.Width(t.String)}.
			Outset(geom.Edges{Top: t.Font.Size * 1.25, Right: slack, Bottom: t.Font.Size / 2, Left: slack})
	}
	if s.Pen != nil {
		return shape.Grow(bounds, s.Pen.Reach())
	}
	return bounds
}

// maxSide is the most pixels that Image makes in either direction.
const maxSide = 16384

// Image returns the pixels, scale of them for each CSS pixel.
func (l *List) Image(scale float64) *image.RGBA {
	size := geom.Rect{Width: math.Round(l.Size.Width * scale), Height: math.Round(l.Size.Height * scale)}
	dst := image.NewRGBA(shape.Pixels(size, image.Rect(0, 0, maxSide, maxSide)))
	l.Draw(dst, scale, fonts.DefaultFallback())
	return dst
}

// Redraw is Image for pixels that an earlier call returned, which it paints over if they have the right size.
// A frame begins by filling its viewport, so they need no clearing.
func (l *List) Redraw(dst *image.RGBA, scale float64) *image.RGBA {
	if dst == nil || dst.Rect != image.Rect(0, 0, int(math.Round(l.Size.Width*scale)), int(math.Round(l.Size.Height*scale))) {
		return l.Image(scale)
	}
	l.Draw(dst, scale, fonts.DefaultFallback())
	return dst
}

// Draw paints the list over dst, with the viewport's corner at that of dst.
func (l *List) Draw(dst *image.RGBA, scale float64, fallback fonts.Fallback) {
	base := geom.Matrix{A: scale, D: scale, E: float64(dst.Rect.Min.X), F: float64(dst.Rect.Min.Y)}
	newRaster(dst, base, fallback).play(&l.Drawing)
}

// Bytes estimates the memory that the list holds and earlier ones do not.
func (l *List) Bytes() int {
	total := l.Drawing.Bytes() + len(l.Boxes)*int(reflect.TypeFor[Box]().Size())
	seen := map[*Image]bool{}
	for _, img := range l.Images {
		total += img.freshBytes(l, seen)
	}
	return total
}

// Bytes estimates the memory of the steps, without the images.
func (d *Drawing) Bytes() int {
	total := 0
	for i := range d.Items {
		total += d.Items[i].Bytes()
	}
	return total
}

// Bytes estimates the memory of one step.
func (item *Item) Bytes() int {
	total := int(reflect.TypeFor[Item]().Size())
	if item.Path != nil {
		total += len(item.Path.Points) * int(reflect.TypeFor[geom.Point]().Size())
	}
	if item.Text != nil {
		total += int(reflect.TypeFor[Text]().Size()) + len(item.Text.String)
	}
	if item.Source != nil {
		total += int(reflect.TypeFor[Source]().Size())
	}
	return total
}
