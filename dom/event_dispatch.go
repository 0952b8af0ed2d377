package dom

import "slices"

// An Activation is what a target does when it is clicked. Any step may be nil.
//
// https://dom.spec.whatwg.org/#eventtarget-activation-behavior
type Activation struct {
	// Before runs ahead of all listeners: a checkbox is already ticked when they look.
	Before func()
	// Run follows the listeners if none of them canceled the event.
	Run func()
	// Canceled follows them otherwise, to undo Before.
	Canceled func()
}

// DispatchOptions adjusts [Dispatch]. The zero value is a plain dispatch.
type DispatchOptions struct {
	// Activation returns a target's activation behaviour, or nil if it has
	// none. Set it for a click; the nearest target that has one is activated.
	Activation func(Target) *Activation
	// Started is called once the path is fixed, before any listener.
	Started func(*Event)
	// ShownTarget replaces the target that listeners see. The window's load
	// event shows the document.
	ShownTarget Target
	// Barrier cuts the path short: neither it nor anything beyond it gets the
	// event. A disabled button is a barrier to the user's clicks.
	Barrier Target
}

// Dispatch sends e down its path to target and, if it bubbles, back up. The
// path is fixed first, so listeners that move nodes do not change it. Dispatch
// returns false if a listener canceled the event.
//
// https://dom.spec.whatwg.org/#concept-event-dispatch
func Dispatch(target Target, e *Event, opts DispatchOptions) bool {
	e.dispatching = true
	room := paths.Get().(*[]pathEntry)
	*room = appendEventPath((*room)[:0], target, e, opts.ShownTarget)
	e.path = *room
	if opts.Barrier != nil {
		if i := slices.IndexFunc(e.path, func(entry pathEntry) bool { return entry.current == opts.Barrier }); i >= 0 {
			e.path = e.path[:i]
		}
	}
	activation := e.nearestActivation(opts.Activation)
	hideTargets := e.endsInShadowTree()
	if opts.Started != nil {
		opts.Started(e)
	}
	if activation.Before != nil {
		activation.Before()
	}

	for i := len(e.path) - 1; i >= 0; i-- {
		e.invoke(&e.path[i], CapturingPhase)
	}
	for i := range e.path {
		if e.meetsOuterForm(e.path[i]) {
			e.stopped = true
		}
		if e.Bubbles || e.path[i].atTarget {
			e.invoke(&e.path[i], BubblingPhase)
		}
	}

	e.phase, e.currentTarget, e.path = NoPhase, nil, nil
	clear(*room)
	paths.Put(room)
	e.dispatching, e.stopped, e.stoppedImmediately = false, false, false
	if hideTargets {
		e.target, e.RelatedTarget = nil, nil
	}

	after := activation.Run
	if e.canceled {
		after = activation.Canceled
	}
	if after != nil {
		after()
	}
	return !e.canceled
}

// A form that a script has put inside another must not seem to submit that one
// too. The standard has no such rule, but the browsers do.
func (e *Event) meetsOuterForm(entry pathEntry) bool {
	n, _ := entry.current.(*Node)
	return n.Tag() == "form" && !entry.atTarget && (e.Type == "submit" || e.Type == "reset")
}

func (e *Event) nearestActivation(activationOf func(Target) *Activation) Activation {
	if activationOf == nil {
		return Activation{}
	}
	for _, entry := range e.path {
		if !e.Bubbles && !entry.atTarget {
			continue
		}
		if activation := activationOf(entry.current); activation != nil {
			return *activation
		}
	}
	return Activation{}
}

// PrefixedType returns the old name of a type of event, or "". A target that has no listener
// for a trusted event's own type gets the event under that name.
func PrefixedType(eventType string) string {
	switch eventType {
	case "animationend":
		return "webkitAnimationEnd"
	case "animationiteration":
		return "webkitAnimationIteration"
	case "animationstart":
		return "webkitAnimationStart"
	case "transitionend":
		return "webkitTransitionEnd"
	}
	return ""
}

// invoke runs one target's listeners for one direction of travel.
//
// https://dom.spec.whatwg.org/#concept-event-listener-invoke
func (e *Event) invoke(entry *pathEntry, direction Phase) {
	e.target, e.RelatedTarget = entry.target, entry.related
	if e.stopped {
		return
	}
	owner := entry.current.eventTarget()
	list := owner.listenersOf(e.Type)
	if list == nil && e.Trusted {
		if prefixed := PrefixedType(e.Type); prefixed != "" {
			defer func(standard string) { e.Type = standard }(e.Type)
			e.Type, list = prefixed, owner.listenersOf(prefixed)
		}
	}
	if list == nil {
		return
	}
	e.currentTarget, e.phase = entry.current, direction
	if entry.atTarget {
		e.phase = AtTarget
	}
	for _, l := range list.entries {
		if l.owner == nil || l.Capture != (direction == CapturingPhase) {
			continue
		}
		if l.Once {
			entry.current.RemoveEventListener(l)
		}
		e.inPassiveListener = l.Passive
		l.Handler.HandleEvent(e)
		e.inPassiveListener = false
		if e.stoppedImmediately {
			return
		}
	}
}
