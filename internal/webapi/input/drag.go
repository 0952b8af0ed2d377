package input

import (
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/trace"
)

// dragThreshold is how far the mouse moves, with its button down, before a drag begins.
const dragThreshold = 4

// A drag is a drag-and-drop, from the press that may begin one. While it is under way, the mouse fires no events of its own.
// Departure: selected text cannot be dragged, a drop into a text field inserts nothing, and a pointer at rest fires nothing.
//
// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model
type drag struct {
	source       *dom.Node
	fromX, fromY float64
	data         *dataTransfer // nil until it has begun
	over         *dom.Node
	entered      bool   // the last move came to a new element
	effect       string // what a drop here would do
}

// draggableAround returns the element that a press on n would drag, or nil.
func draggableAround(n *dom.Node) *dom.Node {
	return closest(n, func(n *dom.Node) bool {
		if !n.IsElement() {
			return false
		}
		state := strings.ToLower(n.Attr("draggable"))
		return state == "true" || state != "false" && (n.Tag() == "img" || n.Tag() == "a" && n.HasAttr("href"))
	})
}

func (h *Handler) maybeStartDrag(in trace.UserInput) {
	d := &h.drag
	if d.source == nil || h.slider != nil || h.captured != nil || max(math.Abs(in.X-d.fromX), math.Abs(in.Y-d.fromY)) < dragThreshold {
		return
	}
	d.data, h.x, h.y = newDataTransfer(d.source), d.fromX, d.fromY
	if !d.source.IsConnected() || !h.fireDrag(d.source, "dragstart", nil) {
		*d, h.x, h.y = drag{}, in.X, in.Y
		return
	}
	buttons := h.buttons
	h.x, h.y, h.buttons, h.present = 0, 0, 0, false
	if under := h.overPointer.node; under != nil {
		cancel := h.mouseInit(mouseEvent{family: "pointer", name: "cancel"})
		cancel.Cancelable = false
		h.events.Dispatch(under, cancel)
		h.fireMouse(under, mouseEvent{family: "pointer", name: "out"})
		for _, n := range ancestry(under) {
			h.fireMouse(n, mouseEvent{family: "pointer", name: "leave"})
		}
	}
	h.overPointer, h.buttons, h.pressed = hovered{}, buttons, nil
	h.dragTo(in)
	h.dragTo(in)
}

// dragTo follows Chromium, which fires dragover only from the move after the one that enters an element.
func (h *Handler) dragTo(in trace.UserInput) {
	d := &h.drag
	h.x, h.y = in.X, in.Y
	target, left := h.elementAt(in.X, in.Y), d.over
	if target != left || !d.entered {
		h.fireDrag(d.source, "drag", nil)
	}
	if d.over, d.entered = target, target != left; d.entered {
		h.offerDrop("dragenter", left)
		h.fireDrag(left, "dragleave", target)
	} else {
		h.offerDrop("dragover", nil)
	}
}

// offerDrop fires an event that the page cancels if it would take the drop.
func (h *Handler) offerDrop(eventType string, related *dom.Node) {
	d := &h.drag
	allowed := d.data.allowedEffects()
	d.data.dropEffect, d.effect = allowed[0], "none"
	if !h.fireDrag(d.over, eventType, related) && slices.Contains(allowed, d.data.dropEffect) {
		d.effect = d.data.dropEffect
	}
}

func (h *Handler) drop(in trace.UserInput) {
	d := &h.drag
	if d.entered { // a hand is never still, so the page does hear of the pointer being over the element
		h.dragTo(in)
	}
	if d.data.dropEffect = d.effect; d.effect != "none" {
		h.fireDrag(d.over, "drop", nil)
	}
	if h.buttons, h.silent = 0, false; d.effect == "none" {
		h.fireDrag(d.source, "drag", nil)
		h.fireDrag(d.over, "dragleave", nil)
	}
	h.active.move(host.Active, nil)
	h.fireDrag(d.source, "dragend", nil)
	*d = drag{}
}

// fireDrag returns false if the event was canceled.
func (h *Handler) fireDrag(target *dom.Node, eventType string, related *dom.Node) bool {
	if target == nil {
		return true
	}
	data, init := h.drag.data, h.mouseInit(mouseEvent{family: "mouse", related: related})
	init.Class, init.Type, init.Cancelable = "DragEvent", eventType, eventType != "dragleave" && eventType != "dragend"
	init.Fields["dataTransfer"] = h.realm.Wrap("DataTransfer", data)
	data.writable, data.readable = eventType == "dragstart", eventType == "dragstart" || eventType == "drop"
	defer func() { data.writable, data.readable = false, false }()
	return h.events.Dispatch(target, init)
}
