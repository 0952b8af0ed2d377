package input

import (
	"cmp"
	"math"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
)

// tab moves the focus to the next stop, or the one before. Past the end the
// focus leaves the page, and the next Tab starts again.
//
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
func (h *Handler) tab(backward bool) {
	start := cmp.Or(h.focused, h.tabStart)
	order := h.tabOrder(start)
	if backward {
		slices.Reverse(order)
	}
	for _, n := range order[slices.Index(order, start)+1:] {
		if !h.focusable(n) || skipsRadio(n, h.focused) {
			continue
		}
		h.tabbedTo = n
		h.Focus(n, true)
		h.tabbedTo = nil
		return
	}
	h.moveFocus(nil)
	h.tabStart = nil
}

// tabOrder lists start and the elements that may be stops: those with a
// positive tabindex first, and otherwise in the order of the page.
//
// Departure: Chromium sorts each shadow tree by itself, and also stops at scrollers.
func (h *Handler) tabOrder(start *dom.Node) []*dom.Node {
	var order []*dom.Node
	var walk func(*dom.Node)
	walk = func(n *dom.Node) {
		if n == start || n.IsElement() && TabIndex(n) >= 0 {
			order = append(order, n)
		}
		for child := n.FlatFirstChild(); child != nil; child = child.FlatNextSibling() {
			walk(child)
		}
	}
	walk(h.doc.Node)
	rank := func(n *dom.Node) int {
		if index := TabIndex(n); index > 0 {
			return index
		}
		return math.MaxInt
	}
	slices.SortStableFunc(order, func(a, b *dom.Node) int { return cmp.Compare(rank(a), rank(b)) })
	return order
}

// A group of radio buttons is one stop: its checked button, if it has one.
func skipsRadio(n, from *dom.Node) bool {
	if forms.Type(n) != "radio" {
		return false
	}
	checked := forms.CheckedInGroup(n)
	return forms.InOneGroup(n, from) || checked != nil && checked != n
}
