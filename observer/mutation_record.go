package observer

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// https://dom.spec.whatwg.org/#registered-observer
type registration struct {
	observer *MutationObserver
	target   *dom.Node
	options  MutationOptions
	epoch    int
}

func (r *registration) void() bool { return r.epoch != r.observer.epoch }

// A registry lists the registrations on one node.
type registry struct{ entries []*registration }

const registrySlot = host.Slot[*registry](host.ObserverSlot)

func registryOf(n *dom.Node) *registry {
	list := registrySlot.Get(n)
	if list == nil {
		list = &registry{}
		registrySlot.Set(n, list)
	}
	return list
}

// eachRegistration visits the registrations that cover target.
func eachRegistration(target *dom.Node, visit func(*registration)) {
	for n := target; n != nil; n = n.Parent() {
		if list := registrySlot.Get(n); list != nil {
			for _, r := range list.entries {
				if !r.void() && (n == target || r.options.Subtree) {
					visit(r)
				}
			}
		}
	}
}

// A transientRegistration is a registration lent to a node that has left the observed subtree, so
// that changes to it are still reported until the next delivery.
//
// https://dom.spec.whatwg.org/#transient-registered-observer
type transientRegistration struct {
	on     *registry
	source *registration
}

func followRemoved(n, oldParent *dom.Node) {
	eachRegistration(oldParent, func(r *registration) {
		if !r.options.Subtree {
			return
		}
		if list := registryOf(n); !slices.Contains(list.entries, r) {
			list.entries = append(list.entries, r)
			r.observer.transient = append(r.observer.transient, transientRegistration{list, r})
			r.observer.activate()
		}
	})
}

// dropTransient takes back what source has lent; a nil source stands for all.
func (o *MutationObserver) dropTransient(source *registration) {
	o.transient = slices.DeleteFunc(o.transient, func(t transientRegistration) bool {
		if source != nil && t.source != source {
			return false
		}
		t.on.entries = slices.DeleteFunc(t.on.entries, func(r *registration) bool { return r == t.source })
		return true
	})
}

// An interest is one observer's wish for a record.
type interest struct {
	observer *MutationObserver
	oldValue bool
}

// interested appends to found the observers that want a change to target, once each.
//
// https://dom.spec.whatwg.org/#queue-a-mutation-record
func interested(found []interest, target *dom.Node, wants func(*MutationOptions) (record, oldValue bool)) []interest {
	eachRegistration(target, func(r *registration) {
		record, oldValue := wants(&r.options)
		if !record {
			return
		}
		if i := slices.IndexFunc(found, func(in interest) bool { return in.observer == r.observer }); i >= 0 {
			found[i].oldValue = found[i].oldValue || oldValue
		} else {
			found = append(found, interest{r.observer, oldValue})
		}
	})
	return found
}

func (in interest) queue(record *MutationRecord) {
	if !in.oldValue {
		record.OldValue, record.HasOldValue = "", false
	}
	in.observer.records = append(in.observer.records, record)
	in.observer.activate()
}

func childListChanged(c host.ChildListChange) {
	wants := func(o *MutationOptions) (bool, bool) { return o.ChildList, false }
	for _, in := range interested(make([]interest, 0, 4), c.Parent, wants) {
		in.queue(&MutationRecord{
			Type: ChildList, Target: c.Parent, PreviousSibling: c.Previous, NextSibling: c.Next,
			Added: append([]*dom.Node(nil), c.Added...), Removed: append([]*dom.Node(nil), c.Removed...),
		})
	}
}

func attributeChanged(c host.AttributeChange) {
	wants := func(o *MutationOptions) (bool, bool) {
		listed := o.AttributeFilter == nil || c.Namespace == "" && slices.Contains(o.AttributeFilter, c.Name)
		return o.Attributes && listed, o.AttributeOldValue
	}
	for _, in := range interested(make([]interest, 0, 4), c.Element, wants) {
		if in.oldValue && c.Name == "style" {
			host.PlaceStyle(c.Element)
		}
		in.queue(&MutationRecord{
			Type: Attributes, Target: c.Element, AttributeName: c.Name, AttributeNamespace: c.Namespace,
			OldValue: c.Old, HasOldValue: !c.Added,
		})
	}
}

func dataChanged(c host.DataChange) {
	wants := func(o *MutationOptions) (bool, bool) { return o.CharacterData, o.CharacterDataOldValue }
	for _, in := range interested(make([]interest, 0, 4), c.Node, wants) {
		in.queue(&MutationRecord{Type: CharacterData, Target: c.Node, OldValue: c.Old, HasOldValue: true})
	}
}
