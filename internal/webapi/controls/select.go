package controls

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/document/forms"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/nodes"
)

// maxOptions is the most options that setting a length makes, as in the standard.
const maxOptions = 100_000

// options is a select element as the list of its options.
type options struct{ sel *dom.Node }

func (o options) Len() int               { return len(forms.Options(o.sel)) }
func (o options) At(index int) *dom.Node { return forms.Options(o.sel)[index] }

func (o options) item(index int) *dom.Node {
	if index < 0 || index >= o.Len() {
		return nil
	}
	return o.At(index)
}

// selectedOptions follows selectedness, which changes no version of the document.
type selectedOptions options

func (s selectedOptions) Len() int               { return len(s.collect()) }
func (s selectedOptions) At(index int) *dom.Node { return s.collect()[index] }

func (s selectedOptions) collect() []*dom.Node {
	return slices.DeleteFunc(slices.Clone(forms.Options(s.sel)), func(n *dom.Node) bool { return !forms.Selected(n) })
}

// https://html.spec.whatwg.org/multipage/form-elements.html#htmlselectelement
func (b *bindings) describeSelect(m members) {
	r := b.realm
	describeOptionList(b, m, func(sel *dom.Node) options { return options{sel} })
	m.String("value", forms.Value, forms.SetValue)
	m.Attribute("options", nodes.SameObject("options", func(sel *dom.Node) idl.Value {
		return r.Wrap("HTMLOptionsCollection", options{sel})
	}), nil)
	m.Attribute("selectedOptions", nodes.SameObject("selectedOptions", func(sel *dom.Node) idl.Value {
		return r.Wrap("HTMLCollection", selectedOptions{sel})
	}), nil)
	m.Method("item", 1, func(sel *dom.Node, c idl.Call) idl.Value { return c.Node(options{sel}.item(c.Arg(0).Uint())) })
	m.Method("namedItem", 1, func(sel *dom.Node, c idl.Call) idl.Value {
		return c.Node(options{sel}.item(slices.IndexFunc(forms.Options(sel), isNamed(c.Arg(0).String()))))
	})
	m.Action("remove", 0, func(sel *dom.Node, c idl.Call) {
		if len(c.Args) == 0 {
			sel.Remove()
		} else {
			options{sel}.remove(c.Arg(0).Int())
		}
	})
}

// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#htmloptionscollection
func (b *bindings) describeOptionsCollection(i *idl.Interface) {
	m := idl.On[options](i)
	describeOptionList(b, m, func(o options) options { return o })
	m.Action("remove", 1, func(o options, c idl.Call) { o.remove(c.Arg(0).Int()) })
}

// describeOptionList adds what a select element and its options collection share.
func describeOptionList[T any](b *bindings, m idl.Members[T], list func(T) options) {
	r := b.realm
	length := func(self T) int { return list(self).Len() }
	m.Indexed(length, func(self T, index int) idl.Value { return r.Node(list(self).At(index)) })
	m.IndexedSetter(func(self T, index int, v idl.Input) {
		r.Check(list(self).set(index, idl.AsOptional[*dom.Node](v, "HTMLOptionElement")))
	})
	m.Int("length", length, func(self T, n int) { r.Check(list(self).resize(n)) })
	m.Int("selectedIndex",
		func(self T) int {
			return slices.Index(forms.Options(list(self).sel), forms.SelectedOption(list(self).sel))
		},
		func(self T, index int) { forms.Choose(list(self).sel, list(self).item(index)) })
	m.Action("add", 1, func(self T, c idl.Call) {
		added, o := c.Arg(0).Node(), list(self)
		if added.Tag() != "option" && added.Tag() != "optgroup" {
			panic(c.TypeError("The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'."))
		}
		before, isNode := idl.Unwrap[*dom.Node](r, c.Arg(1).Value)
		if !isNode && !c.Arg(1).Nullish() {
			before = o.item(c.Arg(1).Int())
		}
		parent := o.sel
		if before != nil && o.sel.Contains(before.Parent()) {
			parent = before.Parent()
		}
		c.Check(parent.InsertBefore(added, before))
	})
}

func (o options) remove(index int) {
	if option := o.item(index); option != nil {
		option.Remove()
	}
}

func (o options) resize(length int) error {
	if length < 0 || length > maxOptions {
		return nil
	}
	old := forms.Options(o.sel)
	for _, surplus := range old[min(length, len(old)):] {
		surplus.Remove()
	}
	for range length - len(old) {
		if err := o.sel.AppendChild(o.sel.Document().CreateElement("option")); err != nil {
			return err
		}
	}
	return nil
}

func (o options) set(index int, option *dom.Node) error {
	switch old := o.item(index); {
	case option == nil:
		o.remove(index)
		return nil
	case old != nil:
		return old.Parent().ReplaceChild(option, old)
	}
	if err := o.resize(index); err != nil {
		return err
	}
	return o.sel.AppendChild(option)
}

// https://html.spec.whatwg.org/multipage/form-elements.html#htmloptionelement
func (b *bindings) describeOption(m members) {
	m.Bool("selected", forms.Selected, forms.SetSelected)
	m.String("value", forms.Value, attributeSetter("value"))
	m.String("label", forms.OptionLabel, attributeSetter("label"))
	m.String("text", forms.OptionText, b.setText)
	m.Node("form", func(option *dom.Node) *dom.Node { return ownerOf(forms.Select(option)) })
	m.Int("index", func(option *dom.Node) int {
		if sel := forms.Select(option); sel != nil {
			return slices.Index(forms.Options(sel), option)
		}
		return 0
	}, nil)
}

// https://html.spec.whatwg.org/multipage/form-elements.html#dom-option
func (b *bindings) optionFactory() idl.Value {
	r := b.realm
	factory := r.Engine.Constructor("Option", 0, func(args []idl.Value, _ *idl.Object) *idl.Object {
		c, option := idl.Call{Realm: r, Args: args}, b.doc.CreateElement("option")
		b.setText(option, c.Arg(0).StringOr(""))
		if !c.Arg(1).Missing() {
			option.SetAttr("value", c.Arg(1).String())
		}
		if c.Arg(2).Bool() {
			option.SetAttr("selected", "")
		}
		if c.Arg(2).Bool() != c.Arg(3).Bool() {
			forms.SetSelected(option, c.Arg(3).Bool())
		}
		return r.WrapNode(option)
	})
	js.Define(factory, "prototype", r.Prototype("HTMLOptionElement"))
	return factory
}
