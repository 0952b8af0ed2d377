package layout

import (
	"github.com/frameloop/frameloop/internal/render/geom"
	"github.com/frameloop/frameloop/internal/render/style"
)

// A scrollAnchor is a visible box that a scroll container keeps in its place through a layout.
//
// https://drafts.csswg.org/css-scroll-anchoring/
type scrollAnchor struct {
	scroller, box *Box
	y             float64
}

// chooseAnchors is called just before a layout, while the boxes are still where they were.
func (t *Tree) chooseAnchors() {
	for _, scroller := range t.scrolled {
		if scroller.Scroll.Y == 0 || scroller.is(discarded) || !scroller.mayAnchor() {
			continue
		}
		anchor := findAnchor(scroller, scroller.PaddingRect().Translate(scroller.Scroll))
		if y, ok := t.anchorOffset(anchor, scroller); ok {
			t.anchors = append(t.anchors, scrollAnchor{scroller, anchor, y})
		}
	}
}

func (b *Box) mayAnchor() bool { return !b.Style.Box.NoScrollAnchor }

// findAnchor returns the first box in parent that is wholly in view, or else the innermost that partly is.
func findAnchor(parent *Box, view geom.Rect) *Box {
	for r, children := range parent.runs() {
		var bottom float64
		r.placed.bottom.replay(&bottom, func() { bottom = lowestEdge(parent, children) })
		if bottom <= view.Y {
			continue
		}
		if anchor := findAnchorAmong(parent, children, view); anchor != nil {
			return anchor
		}
	}
	return findAnchorAmong(parent, parent.rest(), view)
}

// lowestEdge returns a y that no anchor among children is below.
func lowestEdge(parent *Box, children []*Box) float64 {
	bottom := -unbounded
	for _, b := range children {
		switch {
		case b.HasFragments() || b.Container != parent:
		case b.placement == outOfFlow: // it moves without its run being placed again
			return unbounded
		default:
			bottom = max(bottom, b.at.Y+b.shift.Y+b.Height)
		}
	}
	return bottom
}

func findAnchorAmong(parent *Box, children []*Box, view geom.Rect) *Box {
	for _, b := range children {
		if b.HasFragments() || b.Container != parent || b.IsFixed() || b.Height == 0 {
			continue
		}
		r := b.BorderRect().Translate(b.at.Add(b.shift))
		shown, _ := r.Intersect(view)
		if shown.Empty() || b.Style.Box.Position == style.PositionSticky || !b.mayAnchor() {
			continue
		}
		if shown != r && !b.Scrolls() {
			if inner := findAnchor(b, view.Translate(geom.Point{}.Sub(r.Origin()))); inner != nil {
				return inner
			}
		}
		return b
	}
	return nil
}

// anchorOffset returns how far down its scroller an anchor is. It fails if a style has
// moved the anchor or a box around it, since the page then means it to move.
func (t *Tree) anchorOffset(anchor, scroller *Box) (y float64, ok bool) {
	for b := anchor; b != nil && b.moved != t.pass; b = b.Container {
		if b == scroller {
			return y, true
		}
		y += b.at.Y + b.shift.Y
	}
	return 0, false
}

// followAnchors scrolls by as much as the layout moved each anchor.
func (t *Tree) followAnchors() {
	for _, a := range t.anchors {
		if y, ok := t.anchorOffset(a.box, a.scroller); ok && y != a.y {
			if t.ScrollTo(a.scroller, a.scroller.Scroll.Add(geom.Point{Y: y - a.y})) {
				t.Scrolled(a.scroller)
			}
		}
	}
	clear(t.anchors)
	t.anchors = t.anchors[:0]
}
