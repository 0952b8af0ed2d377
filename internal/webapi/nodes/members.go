package nodes

import (
	"fmt"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
)

// members adds to a node interface. Its own methods are for members that change the tree, and so
// run custom element reactions before they return: [CEReactions] in the standards.
type members struct {
	idl.Members[*dom.Node]
	b *Bindings
}

func (b *Bindings) define(name, parent string, parts ...func(members)) {
	b.realm.Define(name, parent, func(i *idl.Interface) {
		for _, describe := range parts {
			describe(members{idl.On[*dom.Node](i), b})
		}
	})
}

// mutator defines an operation that changes the tree.
func (m members) mutator(name string, argc int, call func(*dom.Node, idl.Call) idl.Value) {
	m.Method(name, argc, func(n *dom.Node, c idl.Call) (result idl.Value) {
		m.b.withReactions(func() { result = call(n, c) })
		return result
	})
}

// command is mutator for an operation that returns nothing, and may be refused.
func (m members) command(name string, argc int, call func(*dom.Node, idl.Call) error) {
	m.Action(name, argc, func(n *dom.Node, c idl.Call) {
		m.b.withReactions(func() { c.Check(call(n, c)) })
	})
}

// settable defines an attribute whose setter changes the tree.
func (m members) settable(name string, get func(*dom.Node) idl.Value, set func(*dom.Node, idl.Input) error) {
	m.Attribute(name, get, func(n *dom.Node, v idl.Input) {
		m.b.withReactions(func() { m.b.realm.Check(set(n, v)) })
	})
}

// text is settable for a string.
func (m members) text(name string, get func(*dom.Node) string, set func(*dom.Node, idl.Input) error) {
	m.settable(name, func(n *dom.Node) idl.Value { return m.b.measured(get(n)) }, set)
}

// optionalString defines a read-only attribute that is null instead of empty.
func (m members) optionalString(name string, get func(*dom.Node) string) {
	m.Attribute(name, func(n *dom.Node) idl.Value { return m.b.nullIfEmpty(get(n)) }, nil)
}

func (b *Bindings) nullIfEmpty(s string) idl.Value { return b.realm.StringOrNull(s, s != "") }

// SameObject returns a getter that builds its value once for each node.
func SameObject(name string, build func(*dom.Node) idl.Value) func(*dom.Node) idl.Value {
	return func(n *dom.Node) idl.Value {
		x := extrasOf(n)
		if x.objects[name] == nil {
			if x.objects == nil {
				x.objects = map[string]idl.Value{}
			}
			x.objects[name] = build(n)
		}
		return x.objects[name]
	}
}

// constructs lets scripts make a node with new, and extend its interface.
func (m members) constructs(create func(idl.Call) *dom.Node) {
	m.ConstructWith(0, func(c idl.Call, newTarget *idl.Object) *idl.Object {
		return m.b.wrapAs(create(c), newTarget)
	})
}

// wrapAs returns n's wrapper, as an instance of the class.
func (b *Bindings) wrapAs(n *dom.Node, class *idl.Object) *idl.Object {
	o := b.wrap(n)
	if prototype, ok := class.Get("prototype").(*idl.Object); ok {
		b.realm.Check(o.SetPrototype(prototype))
	}
	return o
}

// unscopable hides members from the code of on… attributes, where "remove()" means a global.
func (m members) unscopable(names ...string) {
	r := m.b.realm
	prototype := r.Prototype(m.Name())
	hidden, ok := prototype.GetSymbol(goja.SymUnscopables).(*idl.Object)
	if !ok {
		hidden = r.Runtime.CreateObject(nil)
		r.Check(prototype.DefineDataPropertySymbol(goja.SymUnscopables, hidden, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	for _, name := range names {
		r.Check(hidden.Set(name, true))
	}
}

func refusal(name, format string, args ...any) error {
	return &dom.Error{Name: name, Message: fmt.Sprintf(format, args...)}
}
