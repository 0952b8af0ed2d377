package dom

// Phase says how far an event has come on its way through the tree.
type Phase uint8

// The phases have the numbers that scripts read from event.eventPhase.
const (
	NoPhase Phase = iota
	CapturingPhase
	AtTarget
	BubblingPhase
)

// An Event is something that happened to a [Target]. Fill in the exported
// fields and pass it to [Dispatch]. It may be dispatched again afterwards.
//
// https://dom.spec.whatwg.org/#interface-event
type Event struct {
	Type       string
	Bubbles    bool
	Cancelable bool
	// Composed lets the event leave the shadow tree that it starts in.
	Composed bool
	// Trusted is true for events that the browser fires, false for a script's.
	Trusted bool
	// RelatedTarget is the other party, such as the element that loses focus.
	RelatedTarget Target
	// Data holds whatever else this kind of event says. Dispatch ignores it.
	Data any

	target, currentTarget Target
	path                  []pathEntry
	phase                 Phase
	dispatching           bool
	stopped               bool
	stoppedImmediately    bool
	canceled              bool
	inPassiveListener     bool
}

// Target returns what the event was dispatched to, as the current listener sees it.
func (e *Event) Target() Target { return e.target }

// CurrentTarget returns the target whose listeners are running, or nil outside dispatch.
func (e *Event) CurrentTarget() Target { return e.currentTarget }

// Phase returns the current phase, which is [NoPhase] outside dispatch.
func (e *Event) Phase() Phase { return e.phase }

// Dispatching reports whether the event is on its way through a path now.
func (e *Event) Dispatching() bool { return e.dispatching }

// StopPropagation ends the dispatch once the current target's listeners for
// the current phase have run.
func (e *Event) StopPropagation() { e.stopped = true }

// StopImmediatePropagation ends the dispatch as soon as the current listener returns.
func (e *Event) StopImmediatePropagation() { e.stopped, e.stoppedImmediately = true, true }

// PropagationStopped reports whether either way of stopping has been used.
func (e *Event) PropagationStopped() bool { return e.stopped }

// PreventDefault cancels the event's default action. It does nothing if the
// event is not cancelable or the current listener is passive.
func (e *Event) PreventDefault() {
	if e.Cancelable && !e.inPassiveListener {
		e.canceled = true
	}
}

// DefaultPrevented reports whether the event has been canceled.
func (e *Event) DefaultPrevented() bool { return e.canceled }

// Reset forgets the target, and that the event was stopped or canceled. It
// must not be called during dispatch.
func (e *Event) Reset() {
	e.target = nil
	e.stopped, e.stoppedImmediately, e.canceled = false, false, false
}
