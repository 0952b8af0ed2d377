package observer

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/dom"
)

// A Size is a width and a height, in pixels.
type Size struct{ Width, Height float64 }

// A Rect is an upright rectangle, in CSS pixels.
type Rect struct{ X, Y, Width, Height float64 }

// A ResizeBox says which of an element's boxes is observed.
type ResizeBox string

// The boxes that can be observed.
const (
	ContentBox            ResizeBox = "content-box"
	BorderBox             ResizeBox = "border-box"
	DevicePixelContentBox ResizeBox = "device-pixel-content-box"
)

// A ResizeEntry gives the sizes of an element. They are zero if it has no box, or is inline.
type ResizeEntry struct {
	Target *dom.Node
	// Content is the content box, placed from the corner of the padding box.
	Content     Rect
	Border      Size
	DevicePixel Size
}

func (e ResizeEntry) size(box ResizeBox) Size {
	switch box {
	case BorderBox:
		return e.Border
	case DevicePixelContentBox:
		return e.DevicePixel
	}
	return Size{e.Content.Width, e.Content.Height}
}

// Resizes serves the resize observers of one document.
type Resizes struct {
	measure   func(*dom.Node) ResizeEntry
	observers roster[*ResizeObserver]
}

// NewResizes returns a set with no observers. measure gives an element's sizes as last laid out.
func NewResizes(measure func(*dom.Node) ResizeEntry) *Resizes { return &Resizes{measure: measure} }

// A ResizeObserver reports changes to the sizes of elements.
type ResizeObserver struct {
	resizes  *Resizes
	callback func([]ResizeEntry)
	order    int
	targets  observations[resizeState]
	active   []*observation[resizeState]
}

type resizeState struct {
	box      ResizeBox
	reported Size
}

func (o *ResizeObserver) place() int { return o.order }

// NewObserver returns an observer that has no targets yet.
func (r *Resizes) NewObserver(callback func([]ResizeEntry)) *ResizeObserver {
	return &ResizeObserver{resizes: r, callback: callback, order: r.observers.next()}
}

// Observe starts to follow one of an element's boxes. The next frame reports its size, whatever that is.
func (o *ResizeObserver) Observe(element *dom.Node, box ResizeBox) {
	old := o.targets.find(element)
	if old != nil && old.state.box == box {
		return
	}
	o.targets.remove(old)
	o.targets.add(element, resizeState{box, Size{-1, -1}})
	o.resizes.observers.enlist(o)
}

// Unobserve stops following an element.
func (o *ResizeObserver) Unobserve(element *dom.Node) { o.targets.remove(o.targets.find(element)) }

// Disconnect stops following all elements.
func (o *ResizeObserver) Disconnect() { o.targets.removeAll() }

// Deliver lays out and calls the observers, again and again while their callbacks resize
// elements. Each round takes only elements deeper in the tree than the shallowest of the
// last, so it ends. skipped reports that changes were left over for the next frame.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
func (r *Resizes) Deliver(layout func()) (skipped bool) {
	for depth := 0; ; {
		layout()
		if depth, skipped = r.gather(depth); depth == math.MaxInt {
			return skipped
		}
		for _, o := range slices.Clone(r.observers.active) {
			o.broadcast()
		}
	}
}

// gather finds the changed elements below a depth, and returns the depth of the shallowest.
//
// https://drafts.csswg.org/resize-observer/#gather-active-observations-h
func (r *Resizes) gather(below int) (shallowest int, skipped bool) {
	shallowest = math.MaxInt
	r.observers.active = slices.DeleteFunc(r.observers.active, func(o *ResizeObserver) bool {
		o.targets.each(func(t *observation[resizeState], element *dom.Node) {
			if r.measure(element).size(t.state.box) == t.state.reported {
				t.settle(element)
				return
			}
			t.held = element
			if depth := depthOf(element); depth > below {
				o.active, shallowest = append(o.active, t), min(shallowest, depth)
			} else {
				skipped = true
			}
		})
		return len(o.targets.list) == 0
	})
	return shallowest, skipped
}

func depthOf(n *dom.Node) (depth int) {
	for ; n.IsElement(); n = n.FlatParent() {
		depth++
	}
	return depth
}

// https://drafts.csswg.org/resize-observer/#broadcast-resize-notifications-h
func (o *ResizeObserver) broadcast() {
	var entries []ResizeEntry
	for _, t := range o.active {
		if !t.dropped {
			entry := o.resizes.measure(t.held)
			entries, t.state.reported = append(entries, entry), entry.size(t.state.box)
		}
	}
	o.active = nil
	if len(entries) > 0 {
		o.callback(entries)
	}
}
