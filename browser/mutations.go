package browser

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// watchMutations charges for each change to the DOM, and records those of the document's own tree.
func (w *window) watchMutations() {
	spend := func() { w.clock.Spend(clock.CostMutation) }
	host.Watch(w.document, host.Watcher{
		Inserted:  func(*dom.Node) { spend() },
		Removed:   func(_, _ *dom.Node) { spend() },
		Attribute: func(host.AttributeChange) { spend() },
		Data:      func(host.DataChange) { spend() },
	})
	if w.tracer.On() && w.frame == nil {
		w.traceMutations()
	}
}

func (w *window) traceMutations() {
	record := func(at *dom.Node, change func() trace.Change) {
		if at.IsConnected() && !at.InShadowTree() {
			w.engine.Sync()
			w.tracer.Emit(trace.Event{Kind: trace.Mutation, Detail: change()})
		}
	}
	inserted := func(n *dom.Node) {
		record(n, func() trace.Change {
			tree := snapshot(n)
			return trace.Change{Type: trace.NodeInserted, Node: idOf(n), Parent: idOf(n.Parent()), Before: idOf(n.NextSibling()), Tree: &tree}
		})
	}
	inserted(w.document.Node)
	host.Watch(w.document, host.Watcher{
		Inserted: inserted,
		Removed: func(n, parent *dom.Node) {
			record(parent, func() trace.Change {
				return trace.Change{Type: trace.NodeRemoved, Node: idOf(n), Parent: idOf(parent)}
			})
		},
		Attribute: func(c host.AttributeChange) {
			record(c.Element, func() trace.Change {
				if c.Removed {
					return trace.Change{Type: trace.AttributeRemoved, Node: idOf(c.Element), Name: c.Name}
				}
				return trace.Change{Type: trace.AttributeSet, Node: idOf(c.Element), Name: c.Name, Value: c.New}
			})
		},
		Data: func(c host.DataChange) {
			record(c.Node, func() trace.Change {
				return trace.Change{Type: trace.DataChanged, Node: idOf(c.Node), Value: c.Node.Data()}
			})
		},
	})
}

func idOf(n *dom.Node) trace.NodeID {
	if n == nil {
		return 0
	}
	return trace.NodeID(n.Serial())
}

func snapshot(n *dom.Node) trace.Node {
	copied := trace.Node{ID: idOf(n), Name: n.NodeName(), Data: n.Data()}
	switch n.Type() {
	case dom.ElementNode:
		copied.Name = n.LocalName()
		for _, a := range n.Attributes() {
			copied.Attributes = append(copied.Attributes, trace.Attribute{Name: a.Name, Value: a.Value})
		}
	case dom.DoctypeNode:
		copied.Name, copied.Data = "#doctype", n.NodeName()
	}
	for child := range n.Children() {
		copied.Children = append(copied.Children, snapshot(child))
	}
	return copied
}
