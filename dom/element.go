package dom

import (
	"slices"

	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host/seam"
)

// An Attribute is a name and a value on an element.
type Attribute struct {
	Namespace, Prefix string
	Name              string // the local name
	Value             string
}

// QualifiedName returns the name with its prefix, if it has one.
func (a Attribute) QualifiedName() string { return qualify(a.Prefix, a.Name) }

func qualify(prefix, name string) string {
	if prefix == "" {
		return name
	}
	return prefix + ":" + name
}

// Tag returns the local name of an HTML element, such as "div", and "" for any other node or nil.
func (n *Node) Tag() string {
	if n == nil || !n.html {
		return ""
	}
	return n.name
}

// LocalName returns the name of an element or attribute without its prefix, the name of a doctype,
// or the target of a processing instruction.
func (n *Node) LocalName() string { return n.name }

// QualifiedName returns the local name with its prefix, if it has one.
func (n *Node) QualifiedName() string { return qualify(n.Prefix(), n.name) }

// Namespace returns the namespace of an element or attribute.
func (n *Node) Namespace() string {
	switch {
	case n.html:
		return HTMLNamespace
	case n.rare != nil:
		return n.rare.namespace
	}
	return ""
}

// Prefix returns the namespace prefix of an element or attribute.
func (n *Node) Prefix() string {
	if n.rare == nil {
		return ""
	}
	return n.rare.prefix
}

// TemplateContent returns the fragment that holds a template element's contents, or nil.
func (n *Node) TemplateContent() *Node {
	if n.rare == nil {
		return nil
	}
	return n.rare.content
}

// ID returns the id attribute.
func (n *Node) ID() string { return n.Attr("id") }

// Classes returns the words of the class attribute. The caller must not change the slice.
func (n *Node) Classes() []string {
	if n.rare != nil && n.rare.classes != nil {
		return n.rare.classes
	}
	value := n.Attr("class")
	if value == "" {
		return nil
	}
	n.ensureRare().classes = webtext.Fields(value)
	return n.rare.classes
}

// HasClass reports whether class is one of the element's classes.
func (n *Node) HasClass(class string) bool { return slices.Contains(n.Classes(), class) }

// Attributes returns the attributes in order. The slice is read-only, and valid until one changes.
func (n *Node) Attributes() []Attribute { return n.attrs }

// Attr returns the value of the attribute that has this local name and no namespace, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.LookupAttrNS("", name)
	return value
}

// HasAttr reports whether there is an attribute with this local name and no namespace.
func (n *Node) HasAttr(name string) bool { return n.attrIndex("", name) >= 0 }

// LookupAttr is like [Node.Attr], but tells an empty attribute from a missing one.
func (n *Node) LookupAttr(name string) (value string, ok bool) { return n.LookupAttrNS("", name) }

// LookupAttrNS finds an attribute by namespace and local name.
func (n *Node) LookupAttrNS(namespace, name string) (value string, ok bool) {
	if i := n.attrIndex(namespace, name); i >= 0 {
		return n.attrs[i].Value, true
	}
	return "", false
}

func (n *Node) attrIndex(namespace, name string) int {
	for i := range n.attrs {
		if a := &n.attrs[i]; a.Name == name && a.Namespace == namespace {
			return i
		}
	}
	return -1
}

// SetAttr adds or changes an attribute that has no namespace. The name is taken as given.
func (n *Node) SetAttr(name, value string) { n.SetAttrNS(Attribute{Name: name, Value: value}) }

// SetAttrNS adds an attribute, or changes the value of the one with the same namespace and name.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-set-value
func (n *Node) SetAttrNS(a Attribute) {
	change := attributeChange{Element: n, Namespace: a.Namespace, Name: a.Name, New: a.Value}
	if i := n.attrIndex(a.Namespace, a.Name); i >= 0 {
		change.Old, n.attrs[i].Value = n.attrs[i].Value, a.Value
	} else {
		at := len(n.attrs)
		if seam.OfNode(n).StyleUnplaced {
			at--
		}
		change.Added, n.attrs = true, slices.Insert(n.attrs, at, a)
	}
	n.attributeChanged(change)
}

// RemoveAttr removes the attribute that has this local name and no namespace, if there is one.
func (n *Node) RemoveAttr(name string) { n.RemoveAttrNS("", name) }

// RemoveAttrNS removes an attribute by namespace and local name, if there is one.
//
// https://dom.spec.whatwg.org/#concept-element-attributes-remove
func (n *Node) RemoveAttrNS(namespace, name string) {
	i := n.attrIndex(namespace, name)
	if i < 0 {
		return
	}
	if i == len(n.attrs)-1 {
		seam.OfNode(n).StyleUnplaced = false
	}
	old := n.attrs[i].Value
	n.releaseAttrNode(namespace, name)
	n.attrs = slices.Delete(n.attrs, i, i+1)
	n.attributeChanged(attributeChange{Element: n, Namespace: namespace, Name: name, Old: old, Removed: true})
}

// https://dom.spec.whatwg.org/#handle-attribute-changes
func (n *Node) attributeChanged(c attributeChange) {
	n.doc.family.AttributeVersion++
	var redistributed *Node
	if c.Namespace == "" && c.Old != c.New {
		switch {
		case c.Name == "id" && n.connected && !n.inShadow:
			n.doc.removeID(c.Old)
			n.doc.addID(c.New, n)
		case c.Name == "class" && n.rare != nil:
			n.rare.classes = nil
		case c.Name == "slot" && n.parent != nil && n.parent.ShadowRoot() != nil:
			redistributed = n.parent
		case c.Name == "name" && n.isSlot():
			redistributed = n.Root().forgetSlots()
		}
	}
	n.doc.watchers().Attribute.Notify(c)
	if redistributed != nil {
		n.doc.watchers().Distribution.Notify(redistributed)
	}
	n.doc.watchers().Settled.Notify(n)
}
