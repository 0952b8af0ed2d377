package nodes

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// addNamedAccess makes <div id=x> a global x. As in a browser, the names come from an object in the
// window's prototype chain, so that any real global hides them.
//
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
func (b *Bindings) addNamedAccess(window *idl.Interface) {
	r := b.realm
	prototype := r.Prototype(window.Name())
	inherited := r.Runtime.CreateObject(prototype.Prototype())
	lookup := func(name string) idl.Value {
		if v := inherited.Get(name); v != nil {
			return v
		}
		v := b.namedElements(name)
		if v == nil && b.page.MissingGlobal != nil {
			b.page.MissingGlobal(name)
		}
		return v
	}
	names := r.Runtime.NewProxy(inherited, &goja.ProxyTrapConfig{
		Has: func(_ *idl.Object, name string) bool { return lookup(name) != nil },
		Get: func(_ *idl.Object, name string, _ idl.Value) idl.Value { return lookup(name) },
	})
	r.Check(prototype.SetPrototype(r.Runtime.ToValue(names).(*idl.Object)))
}

func hasNamedAccess(element *dom.Node) bool {
	tag := element.Tag()
	return tag == "form" || tag == "img" || tag == "embed" || tag == "object"
}

// namedElements returns the one element with that ID or name, a collection of several, or nil.
func (b *Bindings) namedElements(name string) idl.Value {
	doc := b.page.Document
	if count := doc.CountID(name); !b.names[name] && count == 0 {
		return nil
	} else if !b.names[name] && count == 1 {
		return b.wrap(doc.ElementByID(name))
	}
	list := b.descendants(doc.Node, byAttributes, func(e *dom.Node) bool {
		return e.ID() == name || hasNamedAccess(e) && e.Attr("name") == name
	})
	switch list.Len() {
	case 0:
		return nil
	case 1:
		return b.wrap(list.At(0))
	}
	return b.realm.Wrap("HTMLCollection", list)
}

// noteName also lets <form name=x> be reached as document.x.
//
// Departure: such a name never hides a member of Document, and its property stays once it is gone.
func (b *Bindings) noteName(element *dom.Node, name string) {
	if name == "" || b.names[name] || !hasNamedAccess(element) {
		return
	}
	b.names[name] = true
	r, document := b.realm, b.wrap(b.page.Document.Node)
	for o := document; o != nil; o = o.Prototype() {
		if slices.Contains(o.GetOwnPropertyNames(), name) {
			return
		}
	}
	get := r.Engine.Function(name, 0, func(goja.FunctionCall) idl.Value { return cmp.Or(b.namedElements(name), idl.Undefined()) })
	r.Check(document.DefineAccessorProperty(name, get, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
}
