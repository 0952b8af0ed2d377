package forms

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// Checked returns an input's checkedness, or whether an option is selected.
func Checked(n *dom.Node) bool {
	if n.Tag() == "option" {
		return Selected(n)
	}
	return n.Tag() == "input" && flag(n, "checked")
}

func flag(n *dom.Node, attribute string) bool {
	if s := stateSlot.Get(n); s != nil && s.ownChecked {
		return s.checked
	}
	return n.HasAttr(attribute)
}

func setFlag(n *dom.Node, on bool) {
	s := write(n)
	s.checked, s.ownChecked = on, true
	refile(n)
	host.ControlChanged(n)
}

// SetChecked sets an input's checkedness, which then stops following its attribute.
func SetChecked(n *dom.Node, checked bool) {
	write(n).dirtyChecked = true
	setFlag(n, checked)
	uncheckGroup(n)
}

// Indeterminate returns the flag of that name, which scripts set on a checkbox.
func Indeterminate(n *dom.Node) bool { return read(n).indeterminate }

// SetIndeterminate sets the flag.
func SetIndeterminate(n *dom.Node, on bool) {
	write(n).indeterminate = on
	host.ControlChanged(n)
}
