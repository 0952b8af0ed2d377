package observer

import (
	"cmp"
	"errors"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// MutationType says what kind of change a [MutationRecord] describes.
type MutationType string

// The types of record, spelled as scripts see them.
const (
	ChildList     MutationType = "childList"
	Attributes    MutationType = "attributes"
	CharacterData MutationType = "characterData"
)

// A MutationRecord describes one change to the tree.
//
// https://dom.spec.whatwg.org/#interface-mutationrecord
type MutationRecord struct {
	Type   MutationType
	Target *dom.Node

	Added, Removed               []*dom.Node
	PreviousSibling, NextSibling *dom.Node

	AttributeName, AttributeNamespace string
	// OldValue counts only if HasOldValue is set: it was asked for, and the attribute existed.
	OldValue    string
	HasOldValue bool
}

// MutationOptions says which changes to report.
type MutationOptions struct {
	ChildList, Attributes, CharacterData bool
	// Subtree adds the changes to the target's descendants.
	Subtree                                  bool
	AttributeOldValue, CharacterDataOldValue bool
	// AttributeFilter, unless it is nil, names the only attributes to report.
	AttributeFilter []string
}

// Mutations serves all the mutation observers of one page. The first change that any of them wants
// queues one microtask. That microtask calls each observer, oldest first, with all its records.
//
// Like Chromium, and unlike the standard, it queues nothing for a change that nobody observes.
type Mutations struct {
	queueMicrotask func(func())
	queued         bool
	created        int
	pending        []*MutationObserver
	afterwards     []func()
}

// NewMutations follows doc and its related documents.
func NewMutations(doc *dom.Document, queueMicrotask func(run func())) *Mutations {
	m := &Mutations{queueMicrotask: queueMicrotask}
	host.Watch(doc, host.Watcher{
		Related:   true,
		ChildList: childListChanged, Attribute: attributeChanged, Data: dataChanged, Removed: followRemoved,
	})
	return m
}

// NewObserver returns an observer that observes nothing yet. The callback may keep the records.
func (m *Mutations) NewObserver(callback func([]*MutationRecord)) *MutationObserver {
	m.created++
	return &MutationObserver{mutations: m, callback: callback, order: m.created}
}

// AfterDelivery runs f at the end of the observers' next microtask, where slotchange events belong.
func (m *Mutations) AfterDelivery(f func()) {
	m.afterwards = append(m.afterwards, f)
	m.schedule()
}

// https://dom.spec.whatwg.org/#queue-a-mutation-observer-compound-microtask
func (m *Mutations) schedule() {
	if !m.queued {
		m.queued = true
		m.queueMicrotask(m.deliver)
	}
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
func (m *Mutations) deliver() {
	observers, afterwards := m.pending, m.afterwards
	m.queued, m.pending, m.afterwards = false, nil, nil
	slices.SortFunc(observers, func(a, b *MutationObserver) int { return cmp.Compare(a.order, b.order) })
	for _, o := range observers {
		o.pending = false
	}
	for _, o := range observers {
		o.dropTransient(nil)
		if records := o.TakeRecords(); len(records) > 0 {
			o.callback(records)
		}
	}
	for _, f := range afterwards {
		f()
	}
}

// A MutationObserver collects records of changes until the next microtask checkpoint.
//
// https://dom.spec.whatwg.org/#interface-mutationobserver
type MutationObserver struct {
	mutations *Mutations
	callback  func([]*MutationRecord)
	order     int
	pending   bool
	records   []*MutationRecord
	// Disconnect counts epoch up, which voids the registrations that nodes hold. That way the
	// observer need not list its targets, and keeps none of them alive.
	epoch     int
	transient []transientRegistration
}

// Observe starts reporting changes to target, or replaces the options that it was observed with.
func (o *MutationObserver) Observe(target *dom.Node, options MutationOptions) error {
	switch {
	case !options.ChildList && !options.Attributes && !options.CharacterData:
		return errors.New("the options must set at least one of 'attributes', 'characterData' and 'childList' to true")
	case !options.Attributes && (options.AttributeOldValue || options.AttributeFilter != nil):
		return errors.New("'attributeOldValue' and 'attributeFilter' need 'attributes' to be true")
	case !options.CharacterData && options.CharacterDataOldValue:
		return errors.New("'characterDataOldValue' needs 'characterData' to be true")
	}
	list := registryOf(target)
	list.entries = slices.DeleteFunc(list.entries, (*registration).void)
	for _, r := range list.entries {
		if r.observer == o && r.target == target {
			o.dropTransient(r)
			r.options = options
			return nil
		}
	}
	list.entries = append(list.entries, &registration{o, target, options, o.epoch})
	return nil
}

// Disconnect stops all observing, and drops the records that were not delivered yet.
func (o *MutationObserver) Disconnect() {
	o.epoch++
	o.records = nil
	o.dropTransient(nil)
}

// TakeRecords returns the records that were not delivered yet, which now never will be.
func (o *MutationObserver) TakeRecords() []*MutationRecord {
	records := o.records
	o.records = nil
	return records
}

func (o *MutationObserver) activate() {
	if !o.pending {
		o.pending = true
		o.mutations.pending = append(o.mutations.pending, o)
		o.mutations.schedule()
	}
}
