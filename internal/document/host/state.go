package host

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// State is a set of facts about an element that no attribute shows, but that selectors can see.
type State = seam.State

// The states. Whoever sets one also sets it on the ancestors where the selector calls for that.
const (
	FocusWithin = seam.FocusWithin << iota
	Focus
	FocusVisible
	Hover
	Active
	Targeted // the URL's fragment points here
	Upgraded // a custom element whose constructor has run
	// Control is never stored. It tells watchers that a form control's value, checkedness or
	// selection has changed.
	Control
)

// HasState reports whether the element is in any of the states in s.
func HasState(element *dom.Node, s State) bool { return seam.OfNode(element).State&s != 0 }

// SetState turns the states in s on or off, and tells watchers of those that changed.
func SetState(element *dom.Node, s State, on bool) {
	data := seam.OfNode(element)
	old := data.State
	if on {
		data.State |= s &^ Control
	} else {
		data.State &^= s
	}
	if changed := old ^ data.State; changed != 0 {
		notifyState(element, changed)
	}
}

// ControlChanged tells watchers that the state of a form control has changed.
func ControlChanged(control *dom.Node) { notifyState(control, Control) }

func notifyState(element *dom.Node, changed State) {
	seam.OfDocument(element.Document()).Watchers.State.Notify(element, changed)
}
