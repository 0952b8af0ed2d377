package nodes

import (
	"cmp"
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/selector"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://dom.spec.whatwg.org/#interface-parentnode
func (b *Bindings) describeParentNode(m members) {
	m.Attribute("children", func(n *dom.Node) idl.Value { return b.realm.Wrap("HTMLCollection", childrenOf(n)) }, nil)
	m.Node("firstElementChild", (*dom.Node).FirstElementChild)
	m.Node("lastElementChild", (*dom.Node).LastElementChild)
	m.Int("childElementCount", func(n *dom.Node) int { return childrenOf(n).Len() }, nil)
	m.command("prepend", 0, func(n *dom.Node, c idl.Call) error {
		node := join(n, c, nodeArguments(n, c))
		return n.InsertBefore(node, n.FirstChild())
	})
	m.command("append", 0, func(n *dom.Node, c idl.Call) error { return n.AppendChild(join(n, c, nodeArguments(n, c))) })
	m.command("replaceChildren", 0, func(n *dom.Node, c idl.Call) error {
		return n.ReplaceChildren(join(n, c, nodeArguments(n, c)))
	})
	m.Method("querySelector", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Node(cmp.Or(b.query(n, c, true)...)) })
	m.Method("querySelectorAll", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return c.Wrap("NodeList", staticList(b.query(n, c, false)))
	})
	m.unscopable("prepend", "append", "replaceChildren")
}

func (b *Bindings) query(root *dom.Node, c idl.Call, firstOnly bool) []*dom.Node {
	found, visited := b.selectorArgument(c).Search(root, firstOnly)
	c.Engine.Work(visited / visitsPerWork)
	return found
}

// maxSelectors bounds the cache of parsed selectors, for pages that make up new ones all the time.
const maxSelectors = 256

func (b *Bindings) selectorArgument(c idl.Call) selector.List {
	text := c.Arg(0).String()
	list, ok := b.selectors[text]
	if !ok {
		var err error
		list, err = selector.Parse(text)
		c.Check(err)
		if b.selectors == nil || len(b.selectors) == maxSelectors {
			b.selectors = map[string]selector.List{}
		}
		b.selectors[text] = list
	}
	return list
}

// nodeArguments returns a call's arguments, with a text node for each that is not a node.
func nodeArguments(n *dom.Node, c idl.Call) []*dom.Node {
	nodes := make([]*dom.Node, len(c.Args))
	for i := range nodes {
		var ok bool
		if nodes[i], ok = idl.Unwrap[*dom.Node](c.Realm, c.Args[i]); !ok {
			nodes[i] = n.Document().CreateText(c.Arg(i).String())
		}
	}
	return nodes
}

// https://dom.spec.whatwg.org/#convert-nodes-into-a-node
func join(n *dom.Node, c idl.Call, nodes []*dom.Node) *dom.Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	fragment := n.Document().CreateFragment()
	for _, node := range nodes {
		c.Check(fragment.AppendChild(node))
	}
	return fragment
}

// https://dom.spec.whatwg.org/#interface-childnode
func describeChildNode(m members) {
	// Each of these inserts beside the nearest sibling that is not itself being inserted.
	beside := func(name string, step func(*dom.Node) *dom.Node, insert func(n, parent, node, sibling *dom.Node) error) {
		m.command(name, 0, func(n *dom.Node, c idl.Call) error {
			nodes, parent := nodeArguments(n, c), n.Parent()
			if parent == nil {
				return nil
			}
			sibling := step(n)
			for sibling != nil && slices.Contains(nodes, sibling) {
				sibling = step(sibling)
			}
			return insert(n, parent, join(n, c, nodes), sibling)
		})
	}
	beside("before", (*dom.Node).PreviousSibling, func(_, parent, node, previous *dom.Node) error {
		if previous == nil {
			return parent.InsertBefore(node, parent.FirstChild())
		}
		return parent.InsertBefore(node, previous.NextSibling())
	})
	beside("after", (*dom.Node).NextSibling, func(_, parent, node, next *dom.Node) error {
		return parent.InsertBefore(node, next)
	})
	beside("replaceWith", (*dom.Node).NextSibling, func(n, parent, node, next *dom.Node) error {
		if n.Parent() == parent {
			return parent.ReplaceChild(node, n)
		}
		return parent.InsertBefore(node, next)
	})
	m.command("remove", 0, func(n *dom.Node, _ idl.Call) error {
		n.Remove()
		return nil
	})
	m.unscopable("before", "after", "replaceWith", "remove")
}

func describeElementSiblings(m members) {
	m.Node("previousElementSibling", (*dom.Node).PreviousElementSibling)
	m.Node("nextElementSibling", (*dom.Node).NextElementSibling)
}

func describeGetElementByID(m members) {
	m.Method("getElementById", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Node(n.ElementByID(c.Arg(0).String())) })
}

// https://dom.spec.whatwg.org/#interface-documentfragment
func (b *Bindings) describeFragment(m members) {
	m.constructs(func(idl.Call) *dom.Node { return b.page.Document.CreateFragment() })
	describeGetElementByID(m)
}

// describeElementSearch adds the getElementsBy methods that Document and Element share.
func (b *Bindings) describeElementSearch(m members) {
	m.Method("getElementsByTagName", 1, func(n *dom.Node, c idl.Call) idl.Value {
		name := c.Arg(0).String()
		htmlName := name
		if n.Document().IsHTML() {
			htmlName = webtext.Lower(name)
		}
		return b.search(n, "tag "+htmlName+" "+name, byName, func(e *dom.Node) bool {
			if e.Tag() != "" {
				return name == "*" || e.QualifiedName() == htmlName
			}
			return name == "*" || e.QualifiedName() == name
		})
	})
	m.Method("getElementsByTagNameNS", 2, func(n *dom.Node, c idl.Call) idl.Value {
		namespace, name := c.Arg(0).StringOrEmpty(), c.Arg(1).String()
		return b.search(n, "name "+namespace+" "+name, byName, func(e *dom.Node) bool {
			return (namespace == "*" || e.Namespace() == namespace) && (name == "*" || e.LocalName() == name)
		})
	})
	m.Method("getElementsByClassName", 1, func(n *dom.Node, c idl.Call) idl.Value {
		names := c.Arg(0).String()
		wanted := webtext.Fields(names)
		return b.search(n, "class "+names, byAttributes, func(e *dom.Node) bool {
			return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(class string) bool { return !hasClass(e, class) })
		})
	})
}

func hasClass(element *dom.Node, class string) bool {
	return element.HasClass(class) || element.Document().Quirks &&
		slices.ContainsFunc(element.Classes(), func(own string) bool { return webtext.Lower(own) == webtext.Lower(class) })
}
