// Package input turns what the user does into Chromium's sequences of events,
// and carries out their default actions. It also keeps the focus.
//
// The orders here were recorded from Chromium; see testdata/cases/input.
package input

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// Page is what input needs of the page. Coordinates are CSS pixels in the
// viewport. Each function brings style or layout up to date as it must.
type Page struct {
	// HitTest returns the element at a point, or nil outside the viewport.
	HitTest func(x, y float64) *dom.Node
	// Rect returns an element's border box, or the viewport for the document's node.
	Rect func(*dom.Node) (x, y, width, height float64)
	// Rendered reports whether an element has a box that is visible.
	Rendered func(*dom.Node) bool
	// CaretAt returns the offset in a text field's text that is nearest to a point. If it is nil, that is the end.
	CaretAt func(field *dom.Node, x, y float64) int
	// Editor, if set, needs the next two. CaretIn returns the place in an element's text that is
	// nearest to a point, and Selectable reports whether its style lets the user select there.
	Editor     Editor
	CaretIn    func(element *dom.Node, x, y float64) (*dom.Node, int)
	Selectable func(*dom.Node) bool
	// Scroll scrolls the nearest box around from that can move that way.
	Scroll func(from *dom.Node, dx, dy float64)
	// Reveal scrolls an element into view, if it is not.
	Reveal func(*dom.Node)
	// Navigate follows a link's href.
	Navigate func(href string)
	// RequestFrame asks for a frame, even if nothing else needs one.
	RequestFrame func()
}

// A Handler holds the state of one page's mouse, keyboard and focus.
type Handler struct {
	// Submitting is called when a form's submission goes ahead, to gather its data.
	Submitting func(form, submitter *dom.Node)

	realm  *idl.Realm
	events *events.Events
	doc    *dom.Document
	page   Page

	pointer
	focus
	dialogs
	popovers []shownPopover
	editing
	finger finger
	drag   drag
	away   bool // the user is in another tab

	last        trace.UserInput // for its modifier keys
	heldKey     string          // the key that is down, to tell a repeat
	spaceTarget *dom.Node       // the button that the space bar is holding down
	busy        []step
	frameEvents []frameEvent
}

// A frameEvent waits for the next frame.
type frameEvent struct {
	target *dom.Node
	init   events.Init
}

// A step is something under way that must not start again inside itself, such as an element's click.
type step struct {
	name string
	node *dom.Node
}

// New returns the handler for a document. Call it before the document has any elements.
func New(ev *events.Events, doc *dom.Document, page Page) *Handler {
	h := &Handler{realm: ev.Realm, events: ev, doc: doc, page: page}
	h.toggles = map[*dom.Node]*toggle{}
	ev.Activation = h.activation
	h.realm.Define("DataTransfer", "", describeDataTransfer)
	h.realm.Define("Touch", "", describeTouch)
	h.realm.Define("TouchList", "", describeTouchList)
	forms.Watch(doc)
	host.Watch(doc, host.Watcher{Leaving: h.focusLeaving, Removing: h.removing, Connected: h.connected, Attribute: h.attributeChanged})
	host.Watch(doc, host.Watcher{Attribute: h.noteUnfocusing, Settled: h.blurIfUnfocused})
	return h
}

// Handle delivers one piece of input. It is the whole of an input task.
func (h *Handler) Handle(in trace.UserInput) {
	h.last = in
	switch in.Type {
	case trace.PointerMove:
		h.pointerMove(in)
	case trace.PointerDown:
		h.pointerDown(in)
	case trace.PointerUp:
		h.pointerUp(in)
	case trace.TouchStart:
		h.touchStart(in)
	case trace.TouchEnd:
		h.touchEnd()
	case trace.Wheel:
		h.wheel(in)
	case trace.KeyDown:
		h.keyDown(keyOf(in.Key))
	case trace.KeyUp:
		h.keyUp(keyOf(in.Key))
	case trace.TextInput:
		h.insertText(h.focused, in.Key)
	}
}

// BeginFrame does what is due in a frame ahead of its animation-frame callbacks.
func (h *Handler) BeginFrame() {
	h.refreshHover()
	h.flushAutofocus()
	due := h.frameEvents
	h.frameEvents = nil
	for _, e := range due {
		h.events.Dispatch(e.target, e.init)
	}
}

// EndFrame does what is due once a frame's layout is known.
func (h *Handler) EndFrame() {
	h.fixUpFocus()
	h.checkHover()
}

// FrameHasWork reports whether BeginFrame has an element to focus or an event to fire.
func (h *Handler) FrameHasWork() bool { return len(h.autofocus)+len(h.frameEvents) > 0 }

// WantsFrame reports whether the frame that has just ended left work for another.
func (h *Handler) WantsFrame() bool { return h.hoverStale || h.FrameHasWork() }

// LayoutObserved reports whether a script would hear of a layout that hides the focused
// element, or that puts another under the pointer.
func (h *Handler) LayoutObserved() bool {
	return h.focused != nil && h.events.Listened("blur", "focusout") || h.present && h.hoverListened()
}

// fireAtFrame queues an event for the next frame, unless its like is waiting.
func (h *Handler) fireAtFrame(target *dom.Node, init events.Init) {
	if !slices.ContainsFunc(h.frameEvents, func(e frameEvent) bool { return e.target == target && e.init.Type == init.Type }) {
		h.frameEvents = append(h.frameEvents, frameEvent{target, init})
		h.page.RequestFrame()
	}
}

// once runs f, unless the same step is already under way.
func (h *Handler) once(name string, n *dom.Node, f func()) {
	if slices.Contains(h.busy, step{name, n}) {
		return
	}
	h.busy = append(h.busy, step{name, n})
	defer func() { h.busy = h.busy[:len(h.busy)-1] }()
	f()
}

func (h *Handler) removing(n *dom.Node) {
	if n.IsConnected() {
		h.pointerLosing(n)
		h.focusLosing(n)
		h.forgetPopovers(func(popover *dom.Node) bool { return holds(n, popover) })
		h.forgetDialogs(func(dialog *dom.Node) bool { return holds(n, dialog) })
	}
}

// uiFields returns the attributes that the mouse's and the keyboard's events share.
func (h *Handler) uiFields() events.Fields {
	r := h.realm
	fields := make(events.Fields, 20)
	fields["view"] = h.events.Global.Object()
	fields["shiftKey"], fields["ctrlKey"] = r.Bool(h.last.Shift), r.Bool(h.last.Ctrl)
	fields["altKey"], fields["metaKey"] = r.Bool(h.last.Alt), r.Bool(h.last.Meta)
	return fields
}

// parentOf returns the node around n as the page shows it, or nil above the document.
func parentOf(n *dom.Node) *dom.Node {
	if p := n.FlatParent(); p != nil {
		return p
	}
	return n.ComposedParent()
}

// ancestry returns n and the nodes around it, innermost first. n may be nil.
func ancestry(n *dom.Node) (nodes []*dom.Node) {
	for ; n != nil; n = parentOf(n) {
		nodes = append(nodes, n)
	}
	return nodes
}

// closest returns the innermost of n and the nodes around it that match accepts.
func closest(n *dom.Node, match func(*dom.Node) bool) *dom.Node {
	for n != nil && !match(n) {
		n = parentOf(n)
	}
	return n
}

// holds reports whether inner is outer or inside it. inner may be nil.
func holds(outer, inner *dom.Node) bool {
	return closest(inner, func(n *dom.Node) bool { return n == outer }) != nil
}

// diverge returns the nodes around from but not around to, and the other way
// round, each innermost first, and the innermost node around both.
func diverge(from, to *dom.Node) (left, entered []*dom.Node, common *dom.Node) {
	left, entered = ancestry(from), ancestry(to)
	for len(left) > 0 && len(entered) > 0 && left[len(left)-1] == entered[len(entered)-1] {
		common, left, entered = left[len(left)-1], left[:len(left)-1], entered[:len(entered)-1]
	}
	return left, entered, common
}

// A mark is a state, such as :hover, that an element shares with its ancestors.
type mark []*dom.Node

// move takes the state from the elements that have it, and gives it to n and those around it.
func (m *mark) move(state host.State, n *dom.Node) {
	now := slices.DeleteFunc(ancestry(n), func(n *dom.Node) bool { return !n.IsElement() })
	for _, old := range *m {
		if !slices.Contains(now, old) {
			host.SetState(old, state, false)
		}
	}
	for _, element := range now {
		host.SetState(element, state, true)
	}
	*m = now
}
