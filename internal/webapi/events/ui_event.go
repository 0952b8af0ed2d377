package events

import (
	"math"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
func describeMouseEvent(ev *Events, m idl.Members[*Event]) {
	coordinates := func(xName, yName string, point func(*Event) (x, y float64), snap func(float64) float64) {
		m.Float(xName, func(e *Event) float64 { x, _ := point(e); return e.snapped(x, snap) }, nil)
		m.Float(yName, func(e *Event) float64 { _, y := point(e); return e.snapped(y, snap) }, nil)
	}
	coordinates("screenX", "screenY", (*Event).screenPoint, math.Floor)
	coordinates("clientX", "clientY", (*Event).clientPoint, math.Floor)
	coordinates("x", "y", (*Event).clientPoint, math.Floor)
	coordinates("pageX", "pageY", ev.pagePoint, math.Floor)
	coordinates("offsetX", "offsetY", ev.offsetPoint, math.Round)
	m.Float("which", func(e *Event) float64 {
		if e.fields["which"] != nil {
			return e.number("which")
		}
		return e.number("button") + 1
	}, nil)
	m.Method("getModifierState", 1, getModifierState)
}

// snapped drops the fraction that only the true pointer events keep.
func (e *Event) snapped(coordinate float64, snap func(float64) float64) float64 {
	if e.class == "PointerEvent" && e.Type != "click" && e.Type != "auxclick" && e.Type != "contextmenu" {
		return coordinate
	}
	return snap(coordinate)
}

func (e *Event) screenPoint() (x, y float64) { return e.number("screenX"), e.number("screenY") }
func (e *Event) clientPoint() (x, y float64) { return e.number("clientX"), e.number("clientY") }

func (ev *Events) pagePoint(e *Event) (x, y float64) {
	if ev.ScrollOffset != nil {
		x, y = ev.ScrollOffset()
	}
	return x + e.number("clientX"), y + e.number("clientY")
}

func (ev *Events) offsetPoint(e *Event) (x, y float64) {
	target, _ := e.Target().(*dom.Node)
	if !target.IsElement() || ev.PaddingOrigin == nil {
		return ev.pagePoint(e)
	}
	x, y = ev.PaddingOrigin(target)
	return e.number("clientX") - x, e.number("clientY") - y
}

// https://w3c.github.io/uievents/#interface-wheelevent
func describeWheelEvent(_ *Events, m idl.Members[*Event]) {
	for mode, name := range []string{"DOM_DELTA_PIXEL", "DOM_DELTA_LINE", "DOM_DELTA_PAGE"} {
		m.Constant(name, mode)
	}
}

// https://w3c.github.io/uievents/#interface-keyboardevent
func describeKeyboardEvent(_ *Events, m idl.Members[*Event]) {
	for location, name := range []string{"STANDARD", "LEFT", "RIGHT", "NUMPAD"} {
		m.Constant("DOM_KEY_LOCATION_"+name, location)
	}
	m.Float("which", func(e *Event) float64 { return e.number("keyCode") }, nil)
	m.Method("getModifierState", 1, getModifierState)
}

func getModifierState(e *Event, c idl.Call) idl.Value {
	key := c.Arg(0).String()
	member := "modifier" + key
	switch key {
	case "Alt":
		member = "altKey"
	case "Control":
		member = "ctrlKey"
	case "Meta":
		member = "metaKey"
	case "Shift":
		member = "shiftKey"
	}
	return c.Bool(e.number(member) != 0)
}
