package driver

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
	"github.com/frameloop/frameloop/internal/render/style"
)

// places is where the last frame had each thing that could be seen, in tree order.
// Departure: a move of one pixel is a shift, where Chromium needs three, and one that follows input is not excused.
//
// https://wicg.github.io/layout-instability/#sec-basic-concepts
type places []place

type place struct {
	node *dom.Node
	text string
	// onPage leaves out transforms and scrolling, which move things with no shift. onScreen
	// stays the same when the scroll position makes up for a change above the viewport.
	onPage, onScreen geom.Point
}

type shift struct {
	element string
	by      geom.Point
}

// update takes note of a frame that has just been painted, and returns the first thing that it moved.
func (p *places) update(document *dom.Document) (s shift, shifted bool) {
	for _, before := range *p {
		box := layout.Of(before.node)
		if box == nil || !before.node.IsConnected() || !shows(box) {
			continue
		}
		if now := placeOf(box); now.text == before.text && apart(now.onPage, before.onPage) && apart(now.onScreen, before.onScreen) {
			s, shifted = shift{box.Element().String(), now.onPage.Sub(before.onPage)}, true
			break
		}
	}
	*p = (*p)[:0]
	if root := document.DocumentElement(); root != nil && layout.Of(root) != nil {
		viewport := layout.Of(root).Parent
		p.collect(viewport, viewport.BorderRect())
	}
	return s, shifted
}

func (p *places) collect(parent *layout.Box, viewport geom.Rect) {
	for _, box := range parent.Children {
		_, inView := box.ClientBounds().Intersect(viewport)
		if inView && box.Node != nil && shows(box) {
			*p = append(*p, placeOf(box))
		}
		if len(box.Children) == 0 || box.Style.Effects.Opacity == 0 {
			continue
		}
		if !inView && !box.HasFragments() && !box.HasEscapees() {
			if _, overflowInView := box.ToViewport().Bounds(box.ScrollableOverflow()).Intersect(viewport); !overflowInView {
				continue
			}
		}
		p.collect(box, viewport)
	}
}

// shows reports whether a box paints anything of its own. Nobody sees a bare wrapper move.
func shows(box *layout.Box) bool {
	s := box.Style
	switch {
	case s.Inherited.Visibility != style.VisibilityVisible, box.Bounds().Empty():
		return false
	case box.Kind == layout.Text:
		return true
	}
	return s.Effects.Opacity > 0 && (box.Kind == layout.Replaced || box.Border != (geom.Edges{}) || s.Used(s.Background.Color).A > 0 || len(s.Background.Layers) > 0)
}

func placeOf(box *layout.Box) place {
	p := place{node: box.Node, text: box.Node.Data(), onPage: box.PagePosition(), onScreen: box.ClientBounds().Origin()}
	for b := box; b != nil; b = b.Container {
		if b.Kind != layout.Text && b.Style.Box.Position == style.PositionSticky { // scrolling moves it, so only moves within it count
			p.onPage = p.onPage.Sub(b.PagePosition())
			break
		}
	}
	return p
}

func apart(a, b geom.Point) bool { return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) >= 1 }
