// Package render turns HTML and CSS into boxes and pixels: where the elements are, what is at a point,
// and what it all looks like. [Open] does so with no script engine, and a running page has a [View] too.
//
// Boxes follow Chromium's, and are the same on every machine whatever its fonts.
// Lengths are CSS pixels, measured from the top left corner of the viewport.
package render

import (
	"image"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/render/pipeline"
)

// A View is the rendering of one document. Each method first brings style and
// layout up to date. In a running page that takes virtual time, if they were not.
type View pipeline.Pipeline

func (v *View) pipeline() *pipeline.Pipeline { return (*pipeline.Pipeline)(v) }

// Document returns the document. The view follows changes to its nodes, attributes and style elements.
func (v *View) Document() *dom.Document { return v.pipeline().Document() }

// A Box is an element and its border box.
type Box struct {
	Element *dom.Node
	Rect
}

// Boxes returns the boxes of the elements that match a selector, in the document's order. Those that have none are left out.
func (v *View) Boxes(selectors string) ([]Box, error) {
	list, err := selector.Parse(selectors)
	if err != nil {
		return nil, err
	}
	var boxes []Box
	for _, element := range list.All(v.Document().Node) {
		if rect, ok := v.Rect(element); ok {
			boxes = append(boxes, Box{element, rect})
		}
	}
	return boxes, nil
}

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
