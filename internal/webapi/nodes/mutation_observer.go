package nodes

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/observer"
)

// mutationHub starts following the tree only once a page needs it to.
func (b *Bindings) mutationHub() *observer.Mutations {
	if b.mutations == nil {
		b.mutations = observer.NewMutations(b.page.Document, func(deliver func()) {
			b.realm.Engine.QueueMicrotask(js.Label{Via: "MutationObserver"}, deliver)
		})
	}
	return b.mutations
}

func (b *Bindings) defineMutationObserver() {
	b.realm.Define("MutationObserver", "", b.describeMutationObserver)
	b.realm.Alias("WebKitMutationObserver", "MutationObserver")
	b.realm.Define("MutationRecord", "", b.describeMutationRecord)
}

type mutationObserver struct {
	idl.Wrapper
	*observer.MutationObserver
}

// https://dom.spec.whatwg.org/#interface-mutationobserver
func (b *Bindings) describeMutationObserver(i *idl.Interface) {
	m := idl.On[*mutationObserver](i)
	m.Constructor(1, func(c idl.Call) *mutationObserver {
		o, callback := &mutationObserver{}, c.Arg(0).Function()
		o.MutationObserver = b.mutationHub().NewObserver(func(records []*observer.MutationRecord) {
			b.realm.Callback("MutationObserver", callback, o.Object(), b.recordArray(records), o.Object())
		})
		return o
	})
	m.Action("observe", 1, func(o *mutationObserver, c idl.Call) {
		if err := o.Observe(c.Arg(0).Node(), mutationOptions(c.Arg(1).Dict())); err != nil {
			panic(c.TypeError("%v.", err))
		}
	})
	m.Action("disconnect", 0, func(o *mutationObserver, _ idl.Call) { o.Disconnect() })
	m.Method("takeRecords", 0, func(o *mutationObserver, _ idl.Call) idl.Value { return b.recordArray(o.TakeRecords()) })
}

// mutationOptions reads a MutationObserverInit, where giving a detail implies its kind of change.
func mutationOptions(init idl.Dict) (o observer.MutationOptions) {
	filter := init.Get("attributeFilter")
	if !filter.Missing() {
		o.AttributeFilter = append([]string{}, idl.Sequence(filter, idl.Input.String)...)
	}
	oldAttribute := init.Get("attributeOldValue")
	o.AttributeOldValue = oldAttribute.Bool()
	o.Attributes = init.Get("attributes").BoolOr(!filter.Missing() || !oldAttribute.Missing())
	data, oldData := init.Get("characterData"), init.Get("characterDataOldValue")
	o.CharacterData, o.CharacterDataOldValue = data.BoolOr(!oldData.Missing()), oldData.Bool()
	o.ChildList, o.Subtree = init.Get("childList").Bool(), init.Get("subtree").Bool()
	return o
}

type mutationRecord struct {
	*observer.MutationRecord
	added, removed *idl.Object
}

func (b *Bindings) recordArray(records []*observer.MutationRecord) idl.Value {
	return idl.Array(b.realm, records, func(record *observer.MutationRecord) idl.Value {
		return b.realm.Wrap("MutationRecord", &mutationRecord{MutationRecord: record})
	})
}

// https://dom.spec.whatwg.org/#interface-mutationrecord
func (b *Bindings) describeMutationRecord(i *idl.Interface) {
	m := idl.On[*mutationRecord](i)
	list := func(wrapper **idl.Object, nodes []*dom.Node) idl.Value {
		if *wrapper == nil {
			*wrapper = b.realm.Wrap("NodeList", staticList(nodes))
		}
		return *wrapper
	}
	m.String("type", func(r *mutationRecord) string { return string(r.Type) }, nil)
	m.Node("target", func(r *mutationRecord) *dom.Node { return r.Target })
	m.Attribute("addedNodes", func(r *mutationRecord) idl.Value { return list(&r.added, r.Added) }, nil)
	m.Attribute("removedNodes", func(r *mutationRecord) idl.Value { return list(&r.removed, r.Removed) }, nil)
	m.Node("previousSibling", func(r *mutationRecord) *dom.Node { return r.PreviousSibling })
	m.Node("nextSibling", func(r *mutationRecord) *dom.Node { return r.NextSibling })
	m.Attribute("attributeName", func(r *mutationRecord) idl.Value { return b.nullIfEmpty(r.AttributeName) }, nil)
	m.Attribute("attributeNamespace", func(r *mutationRecord) idl.Value { return b.nullIfEmpty(r.AttributeNamespace) }, nil)
	m.Attribute("oldValue", func(r *mutationRecord) idl.Value { return b.realm.StringOrNull(r.OldValue, r.HasOldValue) }, nil)
}
