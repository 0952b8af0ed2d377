package nodes

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// foldName puts an attribute's name in lower case where HTML does.
func foldName(element *dom.Node, name string) string {
	if element.Tag() != "" && element.Document().IsHTML() {
		return webtext.Lower(name)
	}
	return name
}

// findAttribute looks an attribute up by qualified name. If there is none, it returns the one to add.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name
func findAttribute(element *dom.Node, name string) (dom.Attribute, bool) {
	if name = foldName(element, name); name == "style" {
		host.PlaceStyle(element)
	}
	for _, a := range element.Attributes() {
		if a.QualifiedName() == name {
			return a, true
		}
	}
	return dom.Attribute{Name: name}, false
}

// A lookup finds the attribute that a call's arguments name.
type lookup struct {
	suffix string // of the methods that use it
	argc   int
	find   func(*dom.Node, idl.Call) (dom.Attribute, bool)
}

func lookups() [2]lookup {
	return [2]lookup{
		{"", 1, func(n *dom.Node, c idl.Call) (dom.Attribute, bool) { return findAttribute(n, c.Arg(0).String()) }},
		{"NS", 2, func(n *dom.Node, c idl.Call) (a dom.Attribute, ok bool) {
			a.Namespace, a.Name = c.Arg(0).StringOrEmpty(), c.Arg(1).String()
			a.Value, ok = n.LookupAttrNS(a.Namespace, a.Name)
			return a, ok
		}},
	}
}

func (l lookup) node(element *dom.Node, c idl.Call) *dom.Node {
	a, _ := l.find(element, c)
	return element.AttrNode(a.Namespace, a.Name)
}

// https://dom.spec.whatwg.org/#interface-element
func (b *Bindings) describeAttributes(m members) {
	for _, l := range lookups() {
		m.Method("getAttribute"+l.suffix, l.argc, func(n *dom.Node, c idl.Call) idl.Value {
			a, ok := l.find(n, c)
			return c.StringOrNull(a.Value, ok)
		})
		m.Method("hasAttribute"+l.suffix, l.argc, func(n *dom.Node, c idl.Call) idl.Value {
			_, ok := l.find(n, c)
			return c.Bool(ok)
		})
		m.Action("removeAttribute"+l.suffix, l.argc, func(n *dom.Node, c idl.Call) {
			a, _ := l.find(n, c)
			n.RemoveAttrNS(a.Namespace, a.Name)
		})
		m.Method("getAttributeNode"+l.suffix, l.argc, func(n *dom.Node, c idl.Call) idl.Value { return c.Node(l.node(n, c)) })
		m.Method("setAttributeNode"+l.suffix, 1, setAttributeNode)
	}
	m.Action("setAttribute", 2, func(n *dom.Node, c idl.Call) {
		name, value := c.Arg(0).String(), c.Arg(1).String()
		c.Check(checkName(name, isAttributeName))
		a, _ := findAttribute(n, name)
		a.Value = value
		n.SetAttrNS(a)
	})
	m.Action("setAttributeNS", 3, func(n *dom.Node, c idl.Call) {
		a := extractName(c, isAttributeName)
		a.Value = c.Arg(2).String()
		n.SetAttrNS(a)
	})
	m.Method("toggleAttribute", 1, toggleAttribute)
	m.Method("removeAttributeNode", 1, func(n *dom.Node, c idl.Call) idl.Value {
		return removeAttributeNode(n, idl.As[*dom.Node](c.Arg(0), "Attr"), c)
	})
	m.Method("hasAttributes", 0, func(n *dom.Node, c idl.Call) idl.Value { return c.Bool(len(listAttributes(n)) > 0) })
	m.Method("getAttributeNames", 0, func(n *dom.Node, c idl.Call) idl.Value {
		return idl.Array(c.Realm, attributeNames(n), c.String)
	})
	m.Attribute("attributes", SameObject("attributes", func(n *dom.Node) idl.Value {
		return b.realm.Wrap("NamedNodeMap", attributeMap{n})
	}), nil)
}

// listAttributes is for a script that sees them all.
func listAttributes(element *dom.Node) []dom.Attribute {
	host.PlaceStyle(element)
	return element.Attributes()
}

func attributeNames(element *dom.Node) (names []string) {
	for _, a := range listAttributes(element) {
		names = append(names, a.QualifiedName())
	}
	return names
}

func toggleAttribute(n *dom.Node, c idl.Call) idl.Value {
	name := c.Arg(0).String()
	c.Check(checkName(name, isAttributeName))
	a, present := findAttribute(n, name)
	wanted := c.Arg(1).BoolOr(!present)
	if !wanted {
		n.RemoveAttrNS(a.Namespace, a.Name)
	} else if !present {
		n.SetAttrNS(a)
	}
	return c.Bool(wanted)
}

func setAttributeNode(element *dom.Node, c idl.Call) idl.Value {
	replaced, err := element.SetAttrNode(idl.As[*dom.Node](c.Arg(0), "Attr"))
	c.Check(err)
	return c.Node(replaced)
}

func removeAttributeNode(element, attr *dom.Node, c idl.Call) idl.Value {
	if attr == nil || attr.OwnerElement() != element {
		c.Check(refusal("NotFoundError", "The element has no such attribute."))
	}
	element.RemoveAttrNS(attr.Namespace(), attr.LocalName())
	return c.Node(attr)
}

// https://dom.spec.whatwg.org/#interface-attr
func describeAttr(m members) {
	m.String("name", (*dom.Node).QualifiedName, nil)
	m.String("value", (*dom.Node).Data, (*dom.Node).SetData)
	m.Node("ownerElement", (*dom.Node).OwnerElement)
	m.Bool("specified", func(*dom.Node) bool { return true }, nil)
}

type attributeMap struct{ element *dom.Node }

// https://dom.spec.whatwg.org/#interface-namednodemap
func (b *Bindings) describeNamedNodeMap(i *idl.Interface) {
	m := idl.On[attributeMap](i)
	wrap := func(s attributeMap, a dom.Attribute) idl.Value {
		return b.wrap(s.element.AttrNode(a.Namespace, a.Name))
	}
	indexed(m, func(s attributeMap) int { return len(listAttributes(s.element)) },
		func(s attributeMap, index int) idl.Value { return wrap(s, s.element.Attributes()[index]) })
	m.Named(idl.Named[attributeMap]{
		Names: func(s attributeMap) []string { return attributeNames(s.element) },
		Get: func(s attributeMap, name string) idl.Value {
			if a, ok := findAttribute(s.element, name); ok && a.QualifiedName() == name {
				return wrap(s, a)
			}
			return nil
		},
	})
	for _, l := range lookups() {
		m.Method("getNamedItem"+l.suffix, l.argc, func(s attributeMap, c idl.Call) idl.Value { return c.Node(l.node(s.element, c)) })
		m.Method("setNamedItem"+l.suffix, 1, func(s attributeMap, c idl.Call) idl.Value { return setAttributeNode(s.element, c) })
		m.Method("removeNamedItem"+l.suffix, l.argc, func(s attributeMap, c idl.Call) idl.Value {
			return removeAttributeNode(s.element, l.node(s.element, c), c)
		})
	}
}
