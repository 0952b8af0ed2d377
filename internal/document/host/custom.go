package host

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// IsValue returns the name of the customized built-in element that n is meant to be, or "".
//
// Departure: an is attribute counts whenever it was set, and not only if the parser set it.
// https://dom.spec.whatwg.org/#concept-element-is-value
func IsValue(n *dom.Node) string {
	if state := Slot[interface{ Is() string }](CustomSlot).Get(n); state != nil && state.Is() != "" {
		return state.Is()
	}
	return n.Attr("is")
}

// RefreshCollections has live collections look again, after a change that was not to the tree or an attribute.
func RefreshCollections(d *dom.Document) {
	seam.OfDocument(d).Family.AttributeVersion += 2 // a list takes a step of 1 for a single removal
}
