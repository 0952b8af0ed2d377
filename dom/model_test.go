package dom_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/host"
)

// A model is the simplest tree that could work: a list of children for each node.
type model struct {
	nodes    []*dom.Node
	children map[*dom.Node][]*dom.Node
	ids      map[*dom.Node]string
}

func (m *model) parent(n *dom.Node) *dom.Node {
	for _, p := range m.nodes {
		if slices.Contains(m.children[p], n) {
			return p
		}
	}
	return nil
}

func (m *model) inOrder(n *dom.Node) []*dom.Node {
	all := []*dom.Node{n}
	for _, c := range m.children[n] {
		all = append(all, m.inOrder(c)...)
	}
	return all
}

func (m *model) remove(n *dom.Node) {
	if p := m.parent(n); p != nil {
		m.children[p] = slices.DeleteFunc(m.children[p], func(c *dom.Node) bool { return c == n })
	}
}

func (m *model) allows(parent, node, child *dom.Node) bool {
	return !parent.IsText() && !slices.Contains(m.inOrder(node), parent) && (child == nil || m.parent(child) == parent)
}

// insert marks the place with a nil, so that it survives whatever moves.
func (m *model) insert(parent, node, child *dom.Node, alsoRemove ...*dom.Node) {
	at := slices.Index(m.children[parent], child)
	if child == nil {
		at = len(m.children[parent])
	}
	m.children[parent] = slices.Insert(m.children[parent], at, nil)
	moved := []*dom.Node{node}
	if node.Type() == dom.FragmentNode {
		moved = slices.Clone(m.children[node])
	}
	for _, n := range slices.Concat(moved, alsoRemove) {
		m.remove(n)
	}
	at = slices.Index(m.children[parent], nil)
	m.children[parent] = slices.Replace(m.children[parent], at, at+1, moved...)
}

func (m *model) check(t *rapid.T, doc *dom.Document, mirror map[*dom.Node][]*dom.Node) {
	connected := m.inOrder(m.nodes[0])
	for _, n := range m.nodes {
		want := m.children[n]
		var backwards []*dom.Node
		for c := n.LastChild(); c != nil; c = c.PreviousSibling() {
			backwards = slices.Insert(backwards, 0, c)
		}
		for view, got := range map[string][]*dom.Node{"forwards": slices.Collect(n.Children()), "backwards": backwards, "from records": mirror[n]} {
			if !slices.Equal(got, want) || n.ChildCount() != len(want) {
				t.Fatalf("children of %v, %s: got %v, want %v", n, view, got, want)
			}
		}
		if n.IsConnected() != slices.Contains(connected, n) || n != m.nodes[0] && n.Parent() != m.parent(n) {
			t.Fatalf("%v is in the wrong place", n)
		}
	}
	for i, a := range connected {
		for j, b := range connected {
			if a.Precedes(b) != (i < j) {
				t.Fatalf("Precedes is wrong for nodes %d and %d in tree order", i, j)
			}
		}
	}
	for _, id := range []string{"x", "y"} {
		var want *dom.Node
		if i := slices.IndexFunc(connected, func(n *dom.Node) bool { return m.ids[n] == id }); i >= 0 {
			want = connected[i]
		}
		if got := doc.ElementByID(id); got != want {
			t.Fatalf("ElementByID(%q) = %v, want %v", id, got, want)
		}
	}
}

// Random operations leave the tree, and a copy kept from its change records, equal to the model.
func TestOperationsFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := dom.NewDocument()
		m := &model{children: map[*dom.Node][]*dom.Node{}, ids: map[*dom.Node]string{}}
		for _, tag := range strings.Fields("html a b c d e") {
			m.nodes = append(m.nodes, doc.CreateElement(tag))
		}
		elements := rapid.SampledFrom(slices.Clone(m.nodes))
		m.nodes = append(m.nodes, doc.CreateText("t"), doc.CreateFragment(), doc.NewRelated("text/html").CreateElement("f"))
		if err := doc.AppendChild(m.nodes[0]); err != nil {
			t.Fatal(err)
		}
		mirror := map[*dom.Node][]*dom.Node{}
		host.Watch(doc, host.Watcher{Related: true, ChildList: func(c host.ChildListChange) {
			list := slices.DeleteFunc(mirror[c.Parent], func(n *dom.Node) bool { return slices.Contains(c.Removed, n) })
			mirror[c.Parent] = slices.Insert(list, slices.Index(list, c.Previous)+1, c.Added...)
		}})
		anyNode, movable := rapid.SampledFrom(m.nodes), rapid.SampledFrom(m.nodes[1:])
		// operation checks that the tree refuses just what the model does, and applies the rest to both.
		operation := func(needsChild bool, do func(parent, node, child *dom.Node) error, model func(parent, node, child *dom.Node)) func(*rapid.T) {
			return func(t *rapid.T) {
				parent, node := anyNode.Draw(t, "parent"), movable.Draw(t, "node")
				var child *dom.Node
				if needsChild {
					child = rapid.SampledFrom(slices.Concat(m.children[parent], m.nodes[1:2])).Draw(t, "child")
				}
				allowed := m.allows(parent, node, child)
				if err := do(parent, node, child); allowed != (err == nil) {
					t.Fatalf("got error %v, but the model's answer is %v", err, allowed)
				}
				if allowed {
					model(parent, node, child)
				}
			}
		}
		insert := func(parent, node, child *dom.Node) { m.insert(parent, node, child) }
		t.Repeat(map[string]func(*rapid.T){
			"append":  operation(false, (*dom.Node).InsertBefore, insert),
			"insert":  operation(true, (*dom.Node).InsertBefore, insert),
			"replace": operation(true, (*dom.Node).ReplaceChild, func(parent, node, child *dom.Node) { m.insert(parent, node, child, child) }),
			"replace all": operation(false, func(parent, node, _ *dom.Node) error { return parent.ReplaceChildren(node) },
				func(parent, node, _ *dom.Node) { m.insert(parent, node, nil, slices.Clone(m.children[parent])...) }),
			"remove": func(t *rapid.T) {
				n := movable.Draw(t, "node")
				n.Remove()
				m.remove(n)
			},
			"set id": func(t *rapid.T) {
				n := elements.Draw(t, "element")
				m.ids[n] = rapid.SampledFrom([]string{"", "x", "y"}).Draw(t, "id")
				n.SetAttr("id", m.ids[n])
			},
			"": func(t *rapid.T) { m.check(t, doc, mirror) },
		})
	})
}
