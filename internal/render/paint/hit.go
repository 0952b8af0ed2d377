package paint

import (
	"iter"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/layout"
)

// HitTest returns the topmost box that takes the pointer at a point of the
// viewport. That is root if no other does, and nil outside the viewport.
func HitTest(root *layout.Box, point geom.Point) *layout.Box {
	for box := range hits(root, point) {
		return box
	}
	return nil
}

// HitTestAll returns every box that takes the pointer at a point, from the topmost to root.
func HitTestAll(root *layout.Box, point geom.Point) []*layout.Box {
	return slices.Collect(hits(root, point))
}

func hits(root *layout.Box, point geom.Point) iter.Seq[*layout.Box] {
	return func(yield func(*layout.Box) bool) {
		if !root.BorderRect().Contains(point) {
			return
		}
		for _, s := range slices.Backward(stepsIn(root, geom.Rect{X: point.X - 1, Y: point.Y - 1, Width: 2, Height: 2})) {
			if s.part == backdrop && !forms.PopoverOpen(s.box.Node) { // the page behind a modal dialog is inert
				_ = yield(s.box) && yield(root)
				return
			}
			if s.takes(point) && !yield(s.box) {
				return
			}
		}
		yield(root)
	}
}

func (s *step) takes(point geom.Point) bool {
	b := s.box
	switch {
	case s.part != decorations && s.part != contents, b.Kind == layout.LineBreak:
		return false
	case b.Style.Inherited.NoPointerEvents && SVGHit(b.Node, point) == b.Node: // a shape may take the pointer all the same
		return false
	case b.Kind == layout.TableRow, b.Kind == layout.TableSection, b.Kind == layout.TableColumn:
		return false // they are reached only through their cells
	case b.Node == nil && !b.HasFragments() && b.Style.Generated.Content == nil:
		return false // an anonymous box may overflow its element, and has nothing to show
	}
	inverse, ok := s.matrix.Invert()
	local := inverse.Apply(point)
	if !b.HasFragments() {
		ok = ok && borderShape(b.Style, s.snap(b.BorderRect())).Contains(local)
	} else {
		ok = ok && slices.ContainsFunc(b.Fragments, func(f layout.Fragment) bool { return s.snap(f.Rect).Contains(local) })
	}
	return ok && s.clip.Contains(point) && !isInert(b.Element())
}

// https://html.spec.whatwg.org/multipage/interaction.html#inert
func isInert(element *dom.Node) bool {
	for ; element != nil && element.IsElement(); element = element.FlatParent() {
		if element.HasAttr("inert") {
			return true
		}
		if box := layout.Of(element); box != nil && box.InTopLayer() {
			break
		}
	}
	return false
}
