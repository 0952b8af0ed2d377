package selector

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
)

// A pseudoClass is a test that takes no argument, with what its answer depends on.
type pseudoClass struct {
	match      func(*dom.Node) bool
	state      host.State
	stateReach Reach // of the state, beyond its own element
	attributes []string
	reach      Reach // of the attributes, beyond their own element
	children   bool
}

func stateClass(state host.State) *pseudoClass {
	return &pseudoClass{state: state, match: func(n *dom.Node) bool { return host.HasState(n, state) }}
}

// lookupPseudoClass returns nil for an unknown name.
func lookupPseudoClass(name string) *pseudoClass {
	switch name {
	case "hover":
		return stateClass(host.Hover)
	case "active":
		return stateClass(host.Active)
	case "focus":
		return stateClass(host.Focus)
	case "focus-visible":
		return stateClass(host.FocusVisible)
	case "focus-within":
		return stateClass(host.FocusWithin)
	case "target":
		return stateClass(host.Targeted)
	case "root":
		return &pseudoClass{match: isRoot}
	case "empty":
		return &pseudoClass{match: isEmpty, children: true}
	case "defined":
		return &pseudoClass{match: isDefined, state: host.Upgraded}
	case "link", "any-link", "-webkit-any-link":
		return &pseudoClass{match: isLink, attributes: []string{"href"}}
	case "open":
		return &pseudoClass{match: isOpen, attributes: []string{"open"}}
	case "visited", "fullscreen", "autofill", "-webkit-autofill":
		// Departure: no link has been visited, and there is no full screen or autofill.
		// A rule that lists one of these must still not be dropped.
		return &pseudoClass{match: func(*dom.Node) bool { return false }}
	}
	return lookupControlClass(name)
}

func isRoot(n *dom.Node) bool { return n.Parent() == n.Document().Node }

func isEmpty(n *dom.Node) bool {
	for c := range n.Children() {
		if c.IsElement() || c.IsText() && c.Data() != "" {
			return false
		}
	}
	return true
}

func isDefined(n *dom.Node) bool {
	return host.HasState(n, host.Upgraded) || !webtext.IsCustomElementName(n.Tag()) && (n.Tag() == "" || host.IsValue(n) == "")
}

func isLink(n *dom.Node) bool {
	return (n.LocalName() == "a" || n.Tag() == "area") && n.HasAttr("href")
}

func isOpen(n *dom.Node) bool {
	return (n.Tag() == "details" || n.Tag() == "dialog") && n.HasAttr("open")
}
