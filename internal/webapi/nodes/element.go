package nodes

import (
	"cmp"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// https://dom.spec.whatwg.org/#interface-element
func (b *Bindings) describeElement(m members) {
	m.String("tagName", (*dom.Node).NodeName, nil)
	m.reflect(reflections{strings: "id className=class slot"})
	m.tokenList("classList", "class")
	m.tokenList("part", "part")
	m.unscopable("slot")
	m.reflectARIA()
	for _, name := range []string{"matches", "webkitMatchesSelector"} {
		m.Method(name, 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(b.selectorArgument(c).Match(n)) })
	}
	m.Method("closest", 1, func(n *dom.Node, c idl.Call) idl.Value { return c.Node(b.selectorArgument(c).Closest(n)) })
	m.Method("attachShadow", 1, b.attachShadow)
	m.Node("shadowRoot", func(n *dom.Node) *dom.Node {
		if root := n.ShadowRoot(); root != nil && !root.ShadowOptions().Closed {
			return root
		}
		return nil
	})
	m.Node("assignedSlot", openAssignedSlot)
	m.mutator("insertAdjacentElement", 2, func(n *dom.Node, c idl.Call) idl.Value {
		element := c.Arg(1).Element()
		parent, next := adjacentPlace(n, c)
		if parent == nil {
			return idl.Null()
		}
		c.Check(parent.InsertBefore(element, next))
		return c.Node(element)
	})
	m.command("insertAdjacentText", 2, func(n *dom.Node, c idl.Call) error {
		text := n.Document().CreateText(c.Arg(1).String())
		if parent, next := adjacentPlace(n, c); parent != nil {
			return parent.InsertBefore(text, next)
		}
		return nil
	})
}

// adjacentPlace returns the place that a call's first argument names.
//
// https://dom.spec.whatwg.org/#insert-adjacent
func adjacentPlace(n *dom.Node, c idl.Call) (parent, next *dom.Node) {
	where := c.Arg(0).String()
	switch webtext.Lower(where) {
	case "beforebegin":
		return n.Parent(), n
	case "afterbegin":
		return n, n.FirstChild()
	case "beforeend":
		return n, nil
	case "afterend":
		return n.Parent(), n.NextSibling()
	}
	panic(c.Exception("SyntaxError", "'"+where+"' is not one of 'beforebegin', 'afterbegin', 'beforeend' and 'afterend'."))
}

// https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#the-innerhtml-property
func describeInnerHTML(m members) {
	// Departure: in an XML document too, it follows HTML's rules.
	m.text("innerHTML", m.b.reading(markup.Inner), func(n *dom.Node, v idl.Input) error {
		fragment := m.b.parseFragment(cmp.Or(n.Host(), n), v.NullAsEmpty())
		return cmp.Or(n.TemplateContent(), n).ReplaceChildren(fragment)
	})
}

func describeMarkup(m members) {
	m.text("outerHTML", markup.Outer, func(n *dom.Node, v idl.Input) error {
		source, parent := v.NullAsEmpty(), n.Parent()
		if parent == nil {
			return nil
		}
		if parent.Type() == dom.DocumentNode {
			return refusal("NoModificationAllowedError", "The root element cannot be replaced with markup.")
		}
		return parent.ReplaceChild(m.b.parseFragment(bodyUnlessElement(parent), source), n)
	})
	m.command("insertAdjacentHTML", 2, func(n *dom.Node, c idl.Call) error {
		source := c.Arg(1).String()
		parent, next := adjacentPlace(n, c)
		if parent == nil || parent.Type() == dom.DocumentNode {
			return refusal("NoModificationAllowedError", "The element has no parent element.")
		}
		return parent.InsertBefore(m.b.parseFragment(bodyUnlessElement(parent), source), next)
	})
}

// bodyUnlessElement returns the context for parsing what will go into parent.
func bodyUnlessElement(parent *dom.Node) *dom.Node {
	if parent.IsElement() && parent.Tag() != "html" {
		return parent
	}
	return parent.Document().CreateElement("body")
}

func (b *Bindings) parseFragment(context *dom.Node, source string) *dom.Node {
	fragment, err := markup.ParseFragment(context, source)
	b.realm.Check(err)
	b.realm.Engine.Work(workPerParse/4 + len(source)/parsedPerWork)
	if b.custom != nil {
		b.custom.upgradeTree(fragment)
	}
	return fragment
}
