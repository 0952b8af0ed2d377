package input

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// hovered is the element that the pointer was last said to be over.
type hovered struct {
	node *dom.Node
	// inherited is set when that element has left the tree, and node is its parent.
	inherited bool
}

// underPointer returns the element that the pointer's events go to, or nil outside the viewport.
func (h *Handler) underPointer() *dom.Node {
	if h.captured != nil {
		return h.captured
	}
	return h.elementAt(h.x, h.y)
}

func (h *Handler) elementAt(x, y float64) *dom.Node {
	hit := closest(h.page.HitTest(x, y), (*dom.Node).IsElement)
	if hit == nil || !h.inert(hit) {
		return hit
	}
	if modal := h.topModal(); modal != nil && !holds(modal, hit) {
		return modal // its backdrop covers the page
	}
	// Departure: Chromium looks at what is painted behind an inert element; this takes what is around it.
	return closest(hit, func(n *dom.Node) bool { return !h.inert(n) })
}

func (h *Handler) crossTo(target *dom.Node) {
	h.cross("pointer", &h.overPointer, target)
	h.cross("mouse", &h.overMouse, target)
}

// cross fires out, leave, over and enter, for the way from the last element to target.
//
// https://w3c.github.io/uievents/#events-mouseevent-event-order
func (h *Handler) cross(family string, over *hovered, target *dom.Node) {
	from := *over
	if from == (hovered{node: target}) || target != nil && !target.IsConnected() {
		return
	}
	*over = hovered{node: target}
	h.hover.move(host.Hover, target)
	fire := func(n *dom.Node, name string, related *dom.Node) {
		h.fireMouse(n, mouseEvent{family: family, name: name, button: noButton, related: related})
	}
	left, entered, _ := diverge(from.node, target)
	if !from.inherited {
		fire(from.node, "out", target)
	}
	for _, n := range left {
		fire(n, "leave", target)
	}
	fire(target, "over", from.node)
	for _, n := range slices.Backward(entered) {
		fire(n, "enter", from.node)
	}
}

// checkHover notices that a layout has put another element under a pointer
// that stands still. The events come with the next frame.
func (h *Handler) checkHover() {
	if h.present && h.overMouse != (hovered{node: h.underPointer()}) {
		h.hoverStale = true
		h.page.RequestFrame()
	}
}

func (h *Handler) refreshHover() {
	if h.hoverStale {
		h.hoverStale = false
		h.crossTo(h.underPointer())
	}
}

// pointerLosing lets go of the nodes in a subtree that is about to leave the document.
func (h *Handler) pointerLosing(n *dom.Node) {
	if host.HasState(n, host.Hover) {
		h.overPointer = hovered{parentOf(n), true}
		h.overMouse = h.overPointer
		h.hover.move(host.Hover, parentOf(n))
	}
	if host.HasState(n, host.Active) {
		h.active.move(host.Active, parentOf(n))
	}
	if holds(n, h.pressed) {
		h.pressed = nil
	}
	if holds(n, h.willCapture) {
		h.willCapture = nil
	}
}

// SetCapture sends the pointer's events to an element, from the next one until
// the buttons are released. It does nothing unless a button is down.
//
// https://w3c.github.io/pointerevents/#setting-pointer-capture
func (h *Handler) SetCapture(element *dom.Node) {
	if h.buttons != 0 {
		h.willCapture = element
	}
}

// HasCapture reports whether the pointer's next event will be captured by the element.
func (h *Handler) HasCapture(element *dom.Node) bool { return h.willCapture == element }

// ReleaseCapture undoes [Handler.SetCapture].
func (h *Handler) ReleaseCapture(element *dom.Node) {
	if h.HasCapture(element) {
		h.willCapture = nil
	}
}

// https://w3c.github.io/pointerevents/#process-pending-pointer-capture
func (h *Handler) settleCapture() {
	old, next := h.captured, h.willCapture
	if old == next {
		return
	}
	h.captured = next
	fire := func(target *dom.Node, eventType string) {
		init := h.mouseInit(mouseEvent{family: "pointer", button: noButton})
		init.Type, init.Cancelable = eventType, false
		h.events.Dispatch(target, init)
	}
	if old != nil {
		if !old.IsConnected() {
			old = h.doc.Node
		}
		fire(old, "lostpointercapture")
	}
	if next != nil {
		h.cross("pointer", &h.overPointer, next)
		fire(next, "gotpointercapture")
	}
}
