package input

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// A finger is the one touch that the user makes at a time.
// Departure: it stays captured by the element that it lands on, whatever a script asks.
type finger struct {
	taps    int
	target  *dom.Node // nil while it is up
	x, y    float64
	noTap   bool // a touch event was canceled, so no mouse event or click follows
	noMouse bool // pointerdown was canceled, which spares only the click
}

// IsPointer reports whether a pointerId is the mouse's, or that of a finger that is down.
func (h *Handler) IsPointer(id int) bool {
	return id == MouseID || h.finger.target != nil && id == MouseID+h.finger.taps
}

func (h *Handler) fingerInit(e mouseEvent, buttons int) events.Init {
	r, init := h.realm, h.mouseInit(e)
	fields, x, y := init.Fields, r.Float(h.finger.x), r.Float(h.finger.y)
	fields["clientX"], fields["clientY"], fields["screenX"], fields["screenY"], fields["buttons"] = x, y, x, y, r.Int(buttons)
	fields["pointerId"], fields["pointerType"] = r.Int(MouseID+h.finger.taps), r.String("touch")
	return init
}

func (h *Handler) fireFinger(target *dom.Node, name string, buttons int) bool {
	return h.events.Dispatch(target, h.fingerInit(mouseEvent{family: "pointer", name: name}, buttons))
}

func (h *Handler) fireFingerCapture(eventType string) {
	init := h.fingerInit(mouseEvent{family: "pointer"}, 0)
	init.Type, init.Cancelable = eventType, false
	h.events.Dispatch(h.finger.target, init)
}

// https://w3c.github.io/touch-events/#mouse-events
func (h *Handler) touchStart(in trace.UserInput) {
	f := &h.finger
	if *f = (finger{taps: f.taps + 1, target: h.elementAt(in.X, in.Y), x: in.X, y: in.Y}); f.target == nil {
		return
	}
	h.fireFinger(f.target, "over", 1)
	for _, n := range slices.Backward(ancestry(f.target)) {
		h.fireFinger(n, "enter", 1)
	}
	f.noMouse = !h.fireFinger(f.target, "down", 1)
	f.noTap = !h.fireTouch("touchstart", true)
}

func (h *Handler) touchEnd() {
	f := &h.finger
	if f.target == nil {
		return
	}
	h.fireFingerCapture("gotpointercapture")
	h.fireFinger(f.target, "up", 0)
	h.fireFingerCapture("lostpointercapture")
	h.fireFinger(f.target, "out", 0)
	for _, n := range ancestry(f.target) {
		h.fireFinger(n, "leave", 0)
	}
	tapped := h.fireTouch("touchend", false) && !f.noTap
	if f.target = nil; tapped {
		h.tap()
	}
}

// tap fires the mouse events that let a page made for a mouse work under a finger.
func (h *Handler) tap() {
	f := &h.finger
	h.x, h.y, h.present, h.byKeyboard = f.x, f.y, false, false // no pointer stays behind
	h.cross("mouse", &h.overMouse, h.elementAt(f.x, f.y))
	if !f.noMouse {
		h.fireMouse(h.overMouse.node, mouseEvent{family: "mouse", name: "move", button: noButton})
	}
	pressed := h.elementAt(f.x, f.y)
	h.buttons = buttonBit(mainButton)
	if (f.noMouse || h.fireMouse(pressed, mouseEvent{family: "mouse", name: "down", clicks: 1})) && pressed != nil {
		h.focusByMouse(h.standing(pressed))
		h.pressControl(pressed, 1)
	}
	h.buttons = 0
	released := h.elementAt(f.x, f.y)
	if !f.noMouse {
		h.fireMouse(released, mouseEvent{family: "mouse", name: "up", clicks: 1})
	}
	h.releaseSlider()
	if _, _, clicked := diverge(pressed, released); clicked != nil {
		init := h.fingerInit(mouseEvent{name: "click", clicks: 1}, 0)
		init.Barrier = closest(clicked, isDisabledControl)
		h.events.Dispatch(clicked, init)
	}
}

// fireTouch returns false if the event was canceled.
func (h *Handler) fireTouch(eventType string, down bool) bool {
	r, f, fields := h.realm, h.finger, h.uiFields()
	point := touch{"identifier": r.Int(0), "target": r.Node(f.target), "radiusX": r.Int(1), "radiusY": r.Int(1), "force": r.Int(1)}
	var scrollX, scrollY float64
	if h.events.ScrollOffset != nil {
		scrollX, scrollY = h.events.ScrollOffset()
	}
	point["clientX"], point["screenX"], point["pageX"] = r.Float(f.x), r.Float(f.x), r.Float(f.x+scrollX)
	point["clientY"], point["screenY"], point["pageY"] = r.Float(f.y), r.Float(f.y), r.Float(f.y+scrollY)
	changed, current := touchList{r.Wrap("Touch", &point)}, touchList{}
	if down {
		current = changed
	}
	fields["changedTouches"], fields["touches"], fields["targetTouches"] = r.Wrap("TouchList", &changed), r.Wrap("TouchList", &current), r.Wrap("TouchList", &current)
	return h.events.Dispatch(f.target, events.Init{
		Class: "TouchEvent", Type: eventType, Bubbles: true, Composed: true, Cancelable: h.mayCancel(f.target, eventType), Fields: fields,
	})
}

// https://w3c.github.io/touch-events/#touch-interface
type touch map[string]idl.Value

type touchList []idl.Value

func describeTouch(i *idl.Interface) {
	r, m := i.Realm(), idl.On[*touch](i)
	numbers := []string{"identifier", "screenX", "screenY", "clientX", "clientY", "pageX", "pageY", "radiusX", "radiusY", "rotationAngle", "force"}
	m.Constructor(1, func(c idl.Call) *touch {
		init := c.Arg(0).Dict()
		t := touch{"target": init.Require("target").Value}
		for _, name := range numbers {
			t[name] = r.Float(init.Get(name).FloatOr(0))
		}
		return &t
	})
	for _, name := range append(numbers, "target") {
		m.Attribute(name, func(t *touch) idl.Value {
			if value := (*t)[name]; value != nil {
				return value
			}
			return r.Int(0)
		}, nil)
	}
}

func describeTouchList(i *idl.Interface) {
	m := idl.On[*touchList](i)
	m.Indexed(func(l *touchList) int { return len(*l) }, func(l *touchList, index int) idl.Value { return (*l)[index] })
	m.Method("item", 1, func(l *touchList, c idl.Call) idl.Value {
		if index := c.Arg(0).Uint(); index < len(*l) {
			return (*l)[index]
		}
		return idl.Null()
	})
}
