package dom

import (
	"iter"
	"slices"
)

// A Target is anything that embeds an [EventTarget].
type Target interface {
	AddEventListener(*Listener)
	RemoveEventListener(*Listener)
	EventListeners(eventType string) iter.Seq[*Listener]

	eventTarget() *EventTarget
}

// A Handler is what a [Listener] calls.
type Handler interface{ HandleEvent(*Event) }

// HandlerFunc makes a [Handler] of a function.
type HandlerFunc func(*Event)

// HandleEvent calls f.
func (f HandlerFunc) HandleEvent(e *Event) { f(e) }

// A Listener is one registration for one type of event on one target. Do not
// change it or add it anywhere else once it has been added.
//
// https://dom.spec.whatwg.org/#concept-event-listener
type Listener struct {
	Type    string
	Handler Handler
	// Capture runs the listener on the way down, instead of the way up.
	Capture bool
	// Once removes the listener just before its first call.
	Once bool
	// Passive makes PreventDefault do nothing while the listener runs.
	Passive bool

	owner *listenerList // nil unless the listener is registered
}

// EventTarget holds listeners. Embed it to make a [Target]; the zero value is ready.
//
// https://dom.spec.whatwg.org/#interface-eventtarget
type EventTarget struct {
	events *targetState // most nodes never have a listener, so they pay one word
}

type targetState struct {
	lists  []*listenerList
	parent Target
}

// A listenerList holds one type's listeners in the order they were added.
// Entries are never overwritten, so a dispatch can keep the slice as its
// snapshot. Removed ones linger until they are half of the list.
type listenerList struct {
	eventType string
	entries   []*Listener
	removed   int
}

func (t *EventTarget) eventTarget() *EventTarget { return t }

func (t *EventTarget) eventState() *targetState {
	if t.events == nil {
		t.events = new(targetState)
	}
	return t.events
}

func (t *EventTarget) listenersOf(eventType string) *listenerList {
	if t.events == nil {
		return nil
	}
	for _, list := range t.events.lists {
		if list.eventType == eventType {
			return list
		}
	}
	return nil
}

// SetEventParent names where events go after this target when it has no parent
// node. A document's event parent is its window.
func (t *EventTarget) SetEventParent(parent Target) { t.eventState().parent = parent }

// AddEventListener adds l after the listeners already there. If an event is at
// this target and phase now, l does not hear it.
func (t *EventTarget) AddEventListener(l *Listener) {
	if l.owner != nil {
		return
	}
	list := t.listenersOf(l.Type)
	if list == nil {
		list = &listenerList{eventType: l.Type}
		t.eventState().lists = append(t.eventState().lists, list)
	}
	l.owner = list
	list.entries = append(list.entries, l)
}

// RemoveEventListener removes l at once: even an event under way skips it.
func (t *EventTarget) RemoveEventListener(l *Listener) {
	list := l.owner
	if list == nil || list != t.listenersOf(l.Type) {
		return
	}
	l.owner = nil
	list.removed++
	switch {
	case list.removed == len(list.entries):
		t.events.lists = slices.DeleteFunc(t.events.lists, func(other *listenerList) bool { return other == list })
	case list.removed*2 > len(list.entries):
		list.entries = slices.Collect(t.EventListeners(l.Type))
		list.removed = 0
	}
}

// EventListeners yields the listeners for one type of event, oldest first.
func (t *EventTarget) EventListeners(eventType string) iter.Seq[*Listener] {
	return func(yield func(*Listener) bool) {
		list := t.listenersOf(eventType)
		if list == nil {
			return
		}
		for _, l := range list.entries {
			if l.owner != nil && !yield(l) {
				return
			}
		}
	}
}
