// Package ui is the window's drawing kit: geometry, a small canvas interface, plain input
// events, the theme and a few widgets. It knows nothing of Ebiten or of the simulation.
//
// Lengths are in logical pixels. The canvas scales them for the display and the user's zoom.
package ui

import (
	"image"
	"image/color"
)

// Color is a colour with straight alpha.
type Color = color.NRGBA

// Font selects a typeface and a size.
type Font struct {
	Size       float64
	Mono, Bold bool
}

// LineHeight is the distance between lines of text in f.
func (f Font) LineHeight() float64 { return float64(int(f.Size*1.36 + 0.5)) }

// Strong is f in bold.
func (f Font) Strong() Font {
	f.Bold = true
	return f
}

// Canvas is what the window draws on.
type Canvas interface {
	// Fill paints r, with its corners rounded by radius.
	Fill(r Rect, radius float64, c Color)
	// Stroke paints a line just inside the edge of r.
	Stroke(r Rect, radius, width float64, c Color)
	// Polygon paints the shape that points enclose.
	Polygon(c Color, points ...Point)
	// Text paints one line that starts at at.X and is centred on at.Y.
	Text(s string, at Point, f Font, c Color)
	// Width measures one line of text.
	Width(s string, f Font) float64
	// Image copies img, pixel for pixel, to the corner of r. Its version changes with its pixels.
	Image(r Rect, img *image.RGBA, version uint64)
	// SetClip confines later drawing to r.
	SetClip(r Rect)
	// Scale is the number of device pixels in a logical one.
	Scale() float64
}

// Point is a position, or a distance in two directions.
type Point struct{ X, Y float64 }

// Rect is a rectangle: its top-left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right is the position of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom is the position of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset moves the sides in by dx, and the top and bottom by dy.
func (r Rect) Inset(dx, dy float64) Rect {
	return Rect{r.X + dx, r.Y + dy, max(0, r.W-2*dx), max(0, r.H-2*dy)}
}

// Intersect is the area that r and s share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.Right(), s.Right())-x), max(0, min(r.Bottom(), s.Bottom())-y)}
}

// Centered is a rectangle of the given size in the middle of r.
func (r Rect) Centered(w, h float64) Rect {
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// CutTop takes a strip of at most h off the top of r, and returns it.
func (r *Rect) CutTop(h float64) Rect {
	h = max(0, min(h, r.H))
	strip := Rect{r.X, r.Y, r.W, h}
	r.Y, r.H = r.Y+h, r.H-h
	return strip
}

// CutBottom takes a strip of at most h off the bottom of r, and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	h = max(0, min(h, r.H))
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// CutLeft takes a strip of at most w off the left of r, and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	w = max(0, min(w, r.W))
	strip := Rect{r.X, r.Y, w, r.H}
	r.X, r.W = r.X+w, r.W-w
	return strip
}

// CutRight takes a strip of at most w off the right of r, and returns it.
func (r *Rect) CutRight(w float64) Rect {
	w = max(0, min(w, r.W))
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// Clamp limits v to the range from low to high. If they cross, low wins.
func Clamp[T ~int | ~int64 | ~float64](v, low, high T) T { return max(low, min(v, high)) }
