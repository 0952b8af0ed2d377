package observer_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/observer"
)

// A tree is <a><b></b></a>, with a microtask queue and a log of deliveries.
type tree struct {
	*testing.T
	a, b       *dom.Node
	mutations  *observer.Mutations
	microtasks []func()
	log        []string
}

func newTree(t *testing.T) *tree {
	doc := dom.NewDocument()
	tr := &tree{T: t, a: doc.CreateElement("a"), b: doc.CreateElement("b")}
	if err := tr.a.AppendChild(tr.b); err != nil {
		t.Fatal(err)
	}
	tr.mutations = observer.NewMutations(doc, func(run func()) { tr.microtasks = append(tr.microtasks, run) })
	return tr
}

func (t *tree) observe(name string, target *dom.Node, options observer.MutationOptions) *observer.MutationObserver {
	o := t.mutations.NewObserver(func(records []*observer.MutationRecord) {
		line := name
		for _, r := range records {
			line += fmt.Sprintf(" %v:%s=%s", r.Target.Tag(), r.AttributeName, r.OldValue)
		}
		t.log = append(t.log, line)
	})
	if err := o.Observe(target, options); err != nil {
		t.Fatal(err)
	}
	return o
}

func (t *tree) expect(microtasks int, want ...string) {
	t.Helper()
	for _, run := range t.microtasks {
		run()
	}
	if len(t.microtasks) != microtasks || !slices.Equal(t.log, want) {
		t.Errorf("%d microtasks gave %q, want %d and %q", len(t.microtasks), t.log, microtasks, want)
	}
	t.microtasks, t.log = nil, nil
}

func TestOneMicrotaskServesObserversOldestFirst(t *testing.T) {
	tr := newTree(t)
	tr.observe("old", tr.a, observer.MutationOptions{Attributes: true, AttributeFilter: []string{"x"}})
	tr.observe("new", tr.b, observer.MutationOptions{Attributes: true, AttributeOldValue: true})
	tr.a.SetAttr("unwanted", "")
	tr.expect(0)
	tr.b.SetAttr("x", "1")
	tr.b.SetAttr("x", "2")
	tr.a.SetAttr("x", "3")
	tr.expect(1, "old a:x=", "new b:x= b:x=1")
}

func TestRemovedNodesAreFollowedUntilDelivery(t *testing.T) {
	tr := newTree(t)
	tr.observe("o", tr.a, observer.MutationOptions{Attributes: true, Subtree: true})
	tr.b.Remove()
	tr.b.SetAttr("x", "")
	tr.expect(1, "o b:x=")
	tr.b.SetAttr("y", "")
	tr.expect(0)
}

func TestDisconnectDropsRecordsAndTargets(t *testing.T) {
	tr := newTree(t)
	options := observer.MutationOptions{Attributes: true}
	o := tr.observe("o", tr.a, options)
	tr.a.SetAttr("x", "")
	o.Disconnect()
	if err := o.Observe(tr.b, options); err != nil {
		t.Fatal(err)
	}
	tr.a.SetAttr("y", "")
	tr.b.SetAttr("z", "")
	tr.expect(1, "o b:z=")
	if o.Observe(tr.a, observer.MutationOptions{Subtree: true}) == nil {
		t.Error("options that ask for nothing were accepted")
	}
}
