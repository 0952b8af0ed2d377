package selector

import "github.com/frameloop/frameloop/dom"

// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes
func lookupControlClass(name string) *pseudoClass {
	switch name {
	case "checked", "disabled", "required":
		return &pseudoClass{match: func(n *dom.Node) bool { return n.HasAttr(name) }, attributes: []string{name}}
	}
	return nil
}
