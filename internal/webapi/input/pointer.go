package input

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// MouseID is the pointerId of the mouse. Each touch has a higher one.
const MouseID = 1

// The buttons, as event.button numbers them.
const (
	noButton = iota - 1
	mainButton
	middleButton
	secondaryButton
)

// buttonBit returns a button's bit in event.buttons, where the middle and the secondary swap places.
func buttonBit(button int) int {
	switch button {
	case middleButton:
		return 4
	case secondaryButton:
		return 2
	}
	return 1 << max(button, 0)
}

type pointer struct {
	x, y    float64
	present bool // the mouse has been over the page
	buttons int
	pressed *dom.Node // where the last button went down; nil if that has left the tree
	silent  bool      // pointerdown was canceled, so mouse events wait until the buttons are up
	slider  *dom.Node // the range input being dragged

	overPointer, overMouse hovered
	hoverStale             bool
	hover, active          mark
	captured, willCapture  *dom.Node
}

// A mouseEvent is a pointer event or its older twin, before it has a target.
type mouseEvent struct {
	family, name   string // "pointer" or "mouse", and "down"; or "", and "click"
	button, clicks int
	related        *dom.Node
	dx, dy         float64
}

func (h *Handler) mouseInit(e mouseEvent) events.Init {
	r, fields := h.realm, h.uiFields()
	init := events.Init{Class: "MouseEvent", Type: e.family + e.name, RelatedTarget: e.related, Fields: fields}
	if e.name != "enter" && e.name != "leave" {
		init.Bubbles, init.Cancelable, init.Composed = true, true, true
	}
	fields["clientX"], fields["clientY"] = r.Float(h.x), r.Float(h.y)
	fields["screenX"], fields["screenY"] = fields["clientX"], fields["clientY"]
	fields["movementX"], fields["movementY"] = r.Float(e.dx), r.Float(e.dy)
	fields["buttons"], fields["which"] = r.Int(h.buttons), r.Int(e.button+1)
	if e.family == "pointer" {
		fields["button"], fields["isPrimary"] = r.Int(e.button), r.Bool(true)
	} else {
		fields["button"], fields["detail"] = r.Int(max(e.button, 0)), r.Int(e.clicks)
	}
	if e.family != "mouse" && e.name != "dblclick" {
		// Departure: pressure stays 0 while a button is down, as it does under automation.
		init.Class, fields["pointerId"], fields["pointerType"] = "PointerEvent", r.Int(MouseID), r.String("mouse")
	}
	return init
}

// fireMouse returns false if the event was canceled.
func (h *Handler) fireMouse(target *dom.Node, e mouseEvent) bool {
	if target == nil {
		return true
	}
	init := h.mouseInit(e)
	switch init.Type {
	case "mousedown", "mouseup", "click", "dblclick":
		init.Barrier = closest(target, isDisabledControl)
	}
	return h.events.Dispatch(target, init)
}

func isDisabledControl(n *dom.Node) bool { return n.Tag() != "fieldset" && forms.Disabled(n) }

// arrive puts the pointer at a point, and returns the element that its events go to.
func (h *Handler) arrive(in trace.UserInput) *dom.Node {
	h.x, h.y, h.present = in.X, in.Y, true
	h.settleCapture()
	target := h.underPointer()
	h.crossTo(target)
	return target
}

// standing returns target, or what a listener's removal of it has left under the pointer.
func (h *Handler) standing(target *dom.Node) *dom.Node {
	if target == nil || target.IsConnected() {
		return target
	}
	return h.overMouse.node
}

func (h *Handler) pointerMove(in trace.UserInput) {
	if h.drag.data != nil {
		h.dragTo(in)
		return
	}
	move := mouseEvent{name: "move", button: noButton}
	if h.present {
		move.dx, move.dy = math.Floor(in.X)-math.Floor(h.x), math.Floor(in.Y)-math.Floor(h.y)
	}
	target := h.arrive(in)
	move.family = "pointer"
	h.fireMouse(target, move)
	if move.family = "mouse"; !h.silent {
		h.fireMouse(h.standing(target), move)
	}
	h.dragSlider()
	h.maybeStartDrag(in)
}

// https://w3c.github.io/pointerevents/#compatibility-mapping-with-mouse-events
func (h *Handler) pointerDown(in trace.UserInput) {
	target, first := h.arrive(in), h.buttons == 0
	h.buttons |= buttonBit(in.Button)
	h.pressed, h.byKeyboard = target, false
	if in.Button == mainButton {
		h.active.move(host.Active, target)
	}
	if first {
		h.silent = !h.fireMouse(target, mouseEvent{family: "pointer", name: "down", button: in.Button})
	} else { // a pointer is down or it is not, so a second button is only a change
		h.fireMouse(target, mouseEvent{family: "pointer", name: "move", button: in.Button})
	}
	down := mouseEvent{family: "mouse", name: "down", button: in.Button, clicks: clickCount(in)}
	if !h.silent && h.fireMouse(h.standing(target), down) {
		h.selected = nil
		h.focusByMouse(h.standing(target))
		if in.Button == mainButton && target != nil {
			h.pressControl(target, down.clicks)
			h.placeCaret(target)
			h.drag = drag{source: draggableAround(target), fromX: in.X, fromY: in.Y}
		}
	}
	if in.Button == secondaryButton {
		h.fireMouse(h.standing(target), mouseEvent{name: "contextmenu", button: in.Button})
	}
}

func clickCount(in trace.UserInput) int { return max(in.Clicks, 1) }

func (h *Handler) pointerUp(in trace.UserInput) {
	if h.drag.data != nil {
		h.drop(in)
		return
	}
	h.drag = drag{}
	target := h.arrive(in)
	h.buttons &^= buttonBit(in.Button)
	if in.Button == mainButton {
		h.active.move(host.Active, nil)
	}
	name := "up"
	if h.buttons != 0 {
		name = "move"
	}
	h.fireMouse(target, mouseEvent{family: "pointer", name: name, button: in.Button})
	if !h.silent {
		h.fireMouse(h.standing(target), mouseEvent{family: "mouse", name: "up", button: in.Button, clicks: clickCount(in)})
	}
	h.releaseSlider()

	// The click goes to the innermost element around both the press and the release.
	captured := h.captured
	_, _, clicked := diverge(h.pressed, h.standing(target))
	if captured != nil && h.pressed != nil {
		clicked = captured
	}
	if h.pressed = nil; h.buttons == 0 {
		h.silent, h.willCapture = false, nil
		h.settleCapture()
	}
	h.lightDismiss(clicked)
	h.click(clicked, in)
	if captured != h.captured {
		h.crossTo(h.underPointer())
	}
	// Chromium lays the page out after a click, so what the click has moved under
	// the pointer is found one frame sooner. Only these listeners could tell.
	h.hoverStale = h.hoverStale || h.hoverListened()
}

// hoverListened reports whether a script would hear of a change in what is under the pointer.
func (h *Handler) hoverListened() bool {
	return h.events.Listened("mouseover", "mouseout", "mouseenter", "mouseleave",
		"pointerover", "pointerout", "pointerenter", "pointerleave")
}

func (h *Handler) click(target *dom.Node, in trace.UserInput) {
	e := mouseEvent{name: "click", button: in.Button, clicks: clickCount(in)}
	if in.Button != mainButton {
		e.name = "auxclick"
	}
	h.fireMouse(target, e)
	if e.name = "dblclick"; e.clicks == 2 && in.Button == mainButton {
		h.fireMouse(h.standing(target), e)
	}
}

// https://w3c.github.io/uievents/#event-type-wheel
func (h *Handler) wheel(in trace.UserInput) {
	target := h.arrive(in)
	if target == nil {
		return
	}
	init := h.mouseInit(mouseEvent{family: "mouse", button: noButton})
	init.Class, init.Type, init.Cancelable = "WheelEvent", "wheel", h.mayCancel(target, "wheel")
	init.Fields["deltaX"], init.Fields["deltaY"] = h.realm.Float(in.DeltaX), h.realm.Float(in.DeltaY)
	if h.events.Dispatch(target, init) {
		h.page.Scroll(h.standing(target), in.DeltaX, in.DeltaY)
	}
}

// Scrolling does not wait for passive listeners, so they get an event that cannot be canceled.
func (h *Handler) mayCancel(target *dom.Node, eventType string) bool {
	active := func(t dom.Target) bool {
		for l := range t.EventListeners(eventType) {
			if !l.Passive {
				return true
			}
		}
		return false
	}
	return active(h.events.Global) || closest(target, func(n *dom.Node) bool { return active(n) }) != nil
}
