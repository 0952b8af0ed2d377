package nodes

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// https://dom.spec.whatwg.org/#dom-element-attachshadow
func (b *Bindings) attachShadow(owner *dom.Node, c idl.Call) idl.Value {
	init := c.Arg(0).Dict()
	options := dom.ShadowOptions{
		Clonable:       init.Get("clonable").Bool(),
		DelegatesFocus: init.Get("delegatesFocus").Bool(),
		Closed:         init.Require("mode").Enum("ShadowRootMode", "open", "closed") == "closed",
	}
	if init.Get("slotAssignment").Enum("SlotAssignmentMode", "named", "manual") == "manual" {
		c.Check(refusal("NotSupportedError", "frameloop does not support manual slot assignment."))
	}
	if disables(owner, "shadow") {
		c.Check(refusal("NotSupportedError", "attachShadow() is disabled by disabledFeatures static field."))
	}
	if !b.watchesSlots {
		b.watchesSlots = true
		host.Watch(b.page.Document, host.Watcher{Related: true, Distribution: b.signalSlotChanges})
	}
	root, err := owner.AttachShadow(options)
	c.Check(err)
	return c.Node(root)
}

// https://dom.spec.whatwg.org/#interface-shadowroot
func describeShadowRoot(m members) {
	m.Node("host", (*dom.Node).Host)
	m.String("mode", func(n *dom.Node) string {
		if n.ShadowOptions().Closed {
			return "closed"
		}
		return "open"
	}, nil)
	m.Bool("delegatesFocus", func(n *dom.Node) bool { return n.ShadowOptions().DelegatesFocus }, nil)
	m.Bool("clonable", func(n *dom.Node) bool { return n.ShadowOptions().Clonable }, nil)
	m.String("slotAssignment", func(*dom.Node) string { return "named" }, nil)
}

func openAssignedSlot(n *dom.Node) *dom.Node {
	if slot := n.AssignedSlot(); slot != nil && !slot.Root().ShadowOptions().Closed {
		return slot
	}
	return nil
}

// https://html.spec.whatwg.org/multipage/scripting.html#htmlslotelement
func describeSlot(m members) {
	assigned := func(slot *dom.Node, c idl.Call) []*dom.Node {
		if c.Arg(0).Dict().Get("flatten").Bool() {
			return flattenSlot(nil, slot)
		}
		return slot.AssignedNodes()
	}
	m.Method("assignedNodes", 0, func(slot *dom.Node, c idl.Call) idl.Value {
		return idl.Array(c.Realm, assigned(slot, c), c.Node)
	})
	m.Method("assignedElements", 0, func(slot *dom.Node, c idl.Call) idl.Value {
		return idl.Array(c.Realm, slices.DeleteFunc(assigned(slot, c), (*dom.Node).IsText), c.Node)
	})
}

// https://dom.spec.whatwg.org/#find-flattened-slotables
func flattenSlot(nodes []*dom.Node, slot *dom.Node) []*dom.Node {
	for n := slot.FlatFirstChild(); n != nil && slot.InShadowTree(); n = n.FlatNextSibling() {
		if n.Tag() == "slot" && n.InShadowTree() {
			nodes = flattenSlot(nodes, n)
		} else if n.IsElement() || n.IsText() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// signalSlotChanges notes that host's slots need a look, which waits for the microtask so that
// filling a host takes linear time.
//
// Departure: a slot that ends up with the nodes it had before gets no slotchange event.
//
// https://dom.spec.whatwg.org/#signal-a-slot-change
func (b *Bindings) signalSlotChanges(host *dom.Node) {
	x := extrasOf(host)
	if x.slotsChanged || host.ShadowRoot().FirstChild() == nil {
		return
	}
	x.slotsChanged = true
	b.mutationHub().AfterDelivery(func() {
		x.slotsChanged = false
		for _, slot := range slices.Collect(host.ShadowRoot().Descendants()) {
			if slot.Tag() != "slot" {
				continue
			}
			if assigned := slot.AssignedNodes(); !slices.Equal(assigned, extrasOf(slot).assigned) {
				extrasOf(slot).assigned = assigned
				b.page.Events.Dispatch(slot, events.Init{Type: "slotchange", Bubbles: true})
			}
		}
	})
}
