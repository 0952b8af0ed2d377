package events

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// elementEvents have a handler on every element, on the document and on the window.
var elementEvents = []string{
	"abort", "animationcancel", "animationend", "animationiteration", "animationstart", "auxclick", "beforeinput",
	"beforetoggle", "blur", "cancel", "canplay", "canplaythrough", "change", "click", "close", "contextmenu", "copy",
	"cut", "dblclick", "drag", "dragend", "dragenter", "dragleave", "dragover", "dragstart", "drop", "durationchange",
	"emptied", "ended", "error", "focus", "formdata", "gotpointercapture", "input", "invalid", "keydown", "keypress",
	"keyup", "load", "loadeddata", "loadedmetadata", "loadstart", "lostpointercapture", "mousedown", "mouseenter",
	"mouseleave", "mousemove", "mouseout", "mouseover", "mouseup", "paste", "pause", "play", "playing",
	"pointercancel", "pointerdown", "pointerenter", "pointerleave", "pointermove", "pointerout", "pointerover",
	"pointerup", "progress", "ratechange", "reset", "resize", "scroll", "scrollend", "seeked", "seeking", "select",
	"selectionchange", "selectstart", "slotchange", "stalled", "submit", "suspend", "timeupdate", "toggle",
	"transitioncancel", "transitionend", "transitionrun", "transitionstart", "volumechange", "waiting", "wheel",
	"webkitanimationend", "webkitanimationiteration", "webkitanimationstart", "webkittransitionend",
}

// windowEvents have a handler on the window, which the body element stands in for.
var windowEvents = []string{
	"afterprint", "beforeprint", "beforeunload", "blur", "error", "focus", "hashchange", "languagechange", "load",
	"message", "messageerror", "offline", "online", "pagehide", "pageshow", "popstate", "rejectionhandled", "resize",
	"scroll", "storage", "unhandledrejection", "unload",
}

// InstallDocument adds what only a window has. Call it before the document has any elements.
func (ev *Events) InstallDocument(doc *dom.Document) {
	r := ev.Realm
	ev.document = doc
	doc.SetEventParent(ev.Global)
	host.Watch(doc, host.Watcher{Related: true, Attribute: ev.attributeChanged, Cloned: ev.cloned})
	ev.defineClasses(windowClasses)

	ev.GlobalHandlers(elementEvents...)
	ev.GlobalHandlers(windowEvents...)
	r.Global.Replaceable("event", func() idl.Value {
		if ev.current == nil {
			return idl.Undefined()
		}
		return ev.arguments(ev.current)[0]
	})
	r.Extend(func(i *idl.Interface) { ev.Handlers(i, elementEvents...) }, "Document", "HTMLElement", "SVGElement", "MathMLElement")
	r.Extend(func(i *idl.Interface) {
		ev.handlersOn(i, windowEvents, func(body dom.Target) dom.Target { return ev.windowOf(body.(*dom.Node)) })
	}, "HTMLBodyElement", "HTMLFrameSetElement")
	r.Extend(func(i *idl.Interface) { ev.Handlers(i, "slotchange") }, "ShadowRoot")
	r.Extend(func(i *idl.Interface) {
		ev.Handlers(i, "readystatechange", "visibilitychange")
		idl.On[*dom.Node](i).Method("createEvent", 1, ev.createEvent)
	}, "Document")
}

// windowOf returns the window that a body element stands in for. For another
// document's, that is a target that nobody else sees.
func (ev *Events) windowOf(body *dom.Node) dom.Target {
	if body.Document() != ev.document {
		return new(Target)
	}
	return ev.Global
}

func (ev *Events) attributeChanged(c host.AttributeChange) {
	eventType, ok := strings.CutPrefix(c.Name, "on")
	if !ok || c.Namespace != "" {
		return
	}
	var target dom.Target = c.Element
	if tag := c.Element.Tag(); (tag == "body" || tag == "frameset") && slices.Contains(windowEvents, eventType) {
		target = ev.windowOf(c.Element)
	} else if !slices.Contains(elementEvents, eventType) && eventType != "focusin" && eventType != "focusout" {
		return // Chromium knows the last two as attributes, though not as properties
	}
	if c.Removed {
		ev.SetHandler(target, eventType, nil)
		return
	}
	h := ev.activeHandler(target, eventType)
	h.callback, h.element, h.body = nil, c.Element, c.New
}

func (ev *Events) cloned(_, clone *dom.Node) {
	for _, a := range clone.Attributes() {
		ev.attributeChanged(host.AttributeChange{Element: clone, Namespace: a.Namespace, Name: a.Name, New: a.Value})
	}
}

// https://dom.spec.whatwg.org/#dom-document-createevent
func (ev *Events) createEvent(_ *dom.Node, c idl.Call) idl.Value {
	asked := c.Arg(0).String()
	name := webtext.Lower(asked)
	switch name {
	case "events", "htmlevents", "svgevents":
		name = "event"
	case "mouseevents", "uievents":
		name = strings.TrimSuffix(name, "s")
	}
	for _, class := range []string{
		"BeforeUnloadEvent", "CompositionEvent", "CustomEvent", "DeviceMotionEvent", "DeviceOrientationEvent", "DragEvent",
		"Event", "FocusEvent", "HashChangeEvent", "KeyboardEvent", "MessageEvent", "MouseEvent", "StorageEvent", "TextEvent", "UIEvent",
	} {
		if webtext.Lower(class) == name {
			e := ev.newEvent(class)
			e.uninitialized = true
			return c.Wrap(class, e)
		}
	}
	panic(c.Exception("NotSupportedError", fmt.Sprintf("The provided event type ('%s') is invalid.", asked)))
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-beforeunloadevent-interface
func describeBeforeUnloadEvent(ev *Events, m idl.Members[*Event]) {
	returnValue := member{"returnValue", text}
	m.ConstructWith(0, nil)
	m.Attribute(returnValue.name, func(e *Event) idl.Value { return ev.read(e, returnValue) },
		func(e *Event, v idl.Input) { ev.assign(e, returnValue, v) })
}
