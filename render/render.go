// Package render lets Go code look at a page as it is rendered: where its
// elements are, what is at a point, and the pixels.
//
// Boxes follow Chromium's, and are the same on every machine whatever its fonts.
// Lengths are CSS pixels, measured from the top left corner of the viewport.
package render

import (
	"image"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/pipeline"
)

// A View is the rendering of one page, which is where it comes from. Each method
// first brings style and layout up to date, which takes virtual time if they were not.
type View pipeline.Pipeline

func (v *View) pipeline() *pipeline.Pipeline { return (*pipeline.Pipeline)(v) }

// A Rect is an upright rectangle.
type Rect struct{ X, Y, Width, Height float64 }

// Rect returns what an element's getBoundingClientRect does. ok is false if the element has no box.
func (v *View) Rect(element *dom.Node) (r Rect, ok bool) {
	bounds, ok := v.pipeline().Rect(element)
	return Rect(bounds), ok
}

// ElementAt returns the element that a click at x, y would hit, or nil outside the viewport.
func (v *View) ElementAt(x, y float64) *dom.Node { return v.pipeline().HitTest(x, y) }

// Image returns the viewport's pixels, scale of them for each CSS pixel.
func (v *View) Image(scale float64) *image.RGBA { return v.pipeline().Picture().Image(scale) }
