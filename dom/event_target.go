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
	// Key, which must be comparable, lets [FindListener] find the listener. It may be nil.
	Key any

	owner *listenerList // nil unless the listener is registered
}

// EventTarget holds listeners. Embed it to make a [Target]; the zero value is ready.
//
// https://dom.spec.whatwg.org/#interface-eventtarget
type EventTarget struct {
	events *targetState // most nodes never have a listener, so they pay one word
}

type targetState struct {
	lists  map[string]*listenerList // by type of event
	parent Target
}

// A listenerList holds one type's listeners in the order they were added.
// Entries are never overwritten, so a dispatch can keep the slice as its
// snapshot. Removed ones linger until they are half of the list.
type listenerList struct {
	entries []*Listener
	removed int
	byKey   map[listenerKey]*Listener // nil until a long list is searched
}

type listenerKey struct {
	key     any
	capture bool
}

func (l *Listener) key() listenerKey { return listenerKey{l.Key, l.Capture} }

func (t *EventTarget) eventTarget() *EventTarget { return t }

func (t *EventTarget) eventState() *targetState {
	if t.events == nil {
		t.events = &targetState{lists: map[string]*listenerList{}}
	}
	return t.events
}

func (t *EventTarget) listenersOf(eventType string) *listenerList {
	if t.events == nil {
		return nil
	}
	return t.events.lists[eventType]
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
		list = new(listenerList)
		t.eventState().lists[l.Type] = list
	}
	l.owner = list
	list.entries = append(list.entries, l)
	if list.byKey != nil {
		list.byKey[l.key()] = l
	}
}

// RemoveEventListener removes l at once: even an event under way skips it.
func (t *EventTarget) RemoveEventListener(l *Listener) {
	list := l.owner
	if list == nil || list != t.listenersOf(l.Type) {
		return
	}
	l.owner = nil
	list.removed++
	delete(list.byKey, l.key())
	for len(list.entries) > 0 && list.entries[0].owner == nil {
		list.entries, list.removed = list.entries[1:], list.removed-1
	}
	switch {
	case len(list.entries) == 0:
		delete(t.events.lists, l.Type)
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

// FindListener returns the target's listener that has this type, key and capture flag, or nil. No two may share all three.
func FindListener(target Target, eventType string, key any, capture bool) *Listener {
	const short = 8
	list, wanted := target.eventTarget().listenersOf(eventType), listenerKey{key, capture}
	switch {
	case list == nil:
		return nil
	case list.byKey != nil:
	case len(list.entries) > short:
		list.byKey = map[listenerKey]*Listener{}
		for l := range target.EventListeners(eventType) {
			list.byKey[l.key()] = l
		}
	default:
		for _, l := range list.entries {
			if l.owner != nil && l.key() == wanted {
				return l
			}
		}
	}
	return list.byKey[wanted]
}
