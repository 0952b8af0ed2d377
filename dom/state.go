package dom

// State is a set of facts about an element that no attribute shows, but that selectors can see.
type State uint8

// The states. Whoever sets one also sets it on the ancestors where the selector calls for that.
const (
	Hover State = 1 << iota
	Active
	Focus
	FocusVisible
	FocusWithin
	Targeted // the URL's fragment points here
	Upgraded // a custom element whose constructor has run
	// Control is never stored. It tells watchers that a form control's value, checkedness or
	// selection has changed.
	Control
)

// HasState reports whether the element is in any of the states in s.
func (n *Node) HasState(s State) bool { return n.state&s != 0 }

// SetState turns the states in s on or off, and tells watchers of those that changed.
func (n *Node) SetState(s State, on bool) {
	old := n.state
	if on {
		n.state |= s &^ Control
	} else {
		n.state &^= s
	}
	if changed := old ^ n.state; changed != 0 {
		n.doc.notifyState(n, changed)
	}
}

// ControlChanged tells watchers that the state of a form control has changed.
func (n *Node) ControlChanged() { n.doc.notifyState(n, Control) }
