package cssom

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/render/css"
	"github.com/frameloop/frameloop/internal/render/style"
	"github.com/frameloop/frameloop/trace"
)

// A declaration is a CSSStyleDeclaration: a rule's, an element's inline one, or its computed style.
//
// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
type declaration struct {
	idl.Wrapper
	*CSSOM
	rule     *rule
	target   style.Target // its Element is nil for an unknown pseudo-element
	computed bool
}

// accessors returns each spelling of each property, and the property that it stands for.
var accessors = sync.OnceValues(func() (names []string, properties []*css.Property) {
	add := func(spelling, name string) {
		names, properties = append(names, spelling), append(properties, css.Lookup(name))
	}
	add("cssFloat", "float")
	for _, name := range css.Names() {
		if add(name, name); strings.Contains(name, "-") {
			add(camelCase(name), name)
		}
		if name[0] == '-' {
			add(camelCase(name[1:]), name)
		}
	}
	return names, properties
})

func camelCase(name string) string {
	camel := make([]byte, 0, len(name))
	for i := 0; i < len(name); i++ {
		if name[i] == '-' {
			i++
			camel = append(camel, name[i]-'a'+'A')
		} else {
			camel = append(camel, name[i])
		}
	}
	return string(camel)
}

func (o *CSSOM) installDeclarations() {
	r := o.realm
	r.Define("CSSStyleDeclaration", "", o.describeDeclaration)
	r.Extend(func(i *idl.Interface) {
		inline := func(element *dom.Node) *declaration {
			return handle(style.InlineHandle(element), func() *declaration {
				return &declaration{CSSOM: o, target: style.Target{Element: element}}
			})
		}
		idl.On[*dom.Node](i).Attribute("style",
			func(element *dom.Node) idl.Value { return inline(element).wrap() },
			func(element *dom.Node, text idl.Input) { inline(element).setText(text.NullAsEmpty()) })
	}, "HTMLElement", "SVGElement", "MathMLElement")
	r.Global.Function("getComputedStyle", 1, func(c idl.Call) idl.Value {
		d := &declaration{CSSOM: o, target: style.Target{Element: c.Arg(0).Element()}, computed: true}
		if name := c.Arg(1).StringOrEmpty(); name != "" {
			if pseudo, ok := style.PseudoNamed(webtext.Lower(strings.TrimLeft(name, ":"))); ok {
				d.target.Pseudo = pseudo
			} else if name[0] == ':' {
				d.target.Element = nil
			}
		}
		return d.wrap()
	})
}

func (d *declaration) wrap() idl.Value {
	if !d.hasIndices {
		d.hasIndices = true
		d.addIndices()
	}
	return d.realm.Wrap("CSSStyleDeclaration", d)
}

func (o *CSSOM) describeDeclaration(i *idl.Interface) {
	m := idl.On[*declaration](i)
	named := func(c idl.Call) *css.Property { return css.Lookup(c.Arg(0).String()) }
	m.Attribute("cssText",
		func(d *declaration) idl.Value { return o.realm.String(d.text()) },
		func(d *declaration, text idl.Input) { d.setText(text.NullAsEmpty()) })
	m.Int("length", (*declaration).length, nil)
	m.Attribute("parentRule", func(d *declaration) idl.Value { return d.rule.wrap() }, nil)
	m.Method("item", 1, func(d *declaration, c idl.Call) idl.Value { return c.String(d.item(c.Arg(0).Uint())) })
	m.Method("getPropertyValue", 1, func(d *declaration, c idl.Call) idl.Value { return c.String(d.get(named(c))) })
	m.Method("getPropertyPriority", 1, func(d *declaration, c idl.Call) idl.Value {
		if p := named(c); p != nil && !d.computed {
			if found := d.block().Find(p); found != nil && found[0].Important {
				return c.String("important")
			}
		}
		return c.String("")
	})
	m.Action("setProperty", 2, func(d *declaration, c idl.Call) {
		p, text, priority := named(c), c.Arg(1).NullAsEmpty(), webtext.Lower(c.Arg(2).StringOrEmpty())
		if priority == "" || priority == "important" {
			d.set(p, text, priority != "")
		}
	})
	m.Method("removeProperty", 1, func(d *declaration, c idl.Call) idl.Value {
		p := named(c)
		old := d.get(p)
		d.set(p, "", false)
		return c.String(old)
	})
	names, properties := accessors()
	m.Attributes(names, func(index int) (func(*declaration) idl.Value, func(*declaration, idl.Input)) {
		p := properties[index]
		return func(d *declaration) idl.Value { return o.realm.String(d.get(p)) },
			func(d *declaration, text idl.Input) { d.set(p, text.NullAsEmpty(), false) }
	})
}

// addIndices makes style[0] work through a proxy behind the prototype. Only
// a read that misses gets that far, so style.width stays an ordinary, fast access.
func (o *CSSOM) addIndices() {
	r, rt := o.realm, o.realm.Runtime
	behind := rt.NewProxy(rt.NewObject(), &goja.ProxyTrapConfig{
		HasIdx: func(_ *idl.Object, index int) bool { return index >= 0 },
		GetIdx: func(_ *idl.Object, index int, receiver idl.Value) idl.Value {
			if d, ok := idl.Unwrap[*declaration](r, receiver); ok && index >= 0 && index < d.length() {
				return r.String(d.item(index))
			}
			return idl.Undefined()
		},
	})
	prototype := r.Prototype("CSSStyleDeclaration")
	r.Check(prototype.SetPrototype(rt.ToValue(behind).(*idl.Object)))
	values := rt.NewArray().GetSymbol(goja.SymIterator)
	r.Check(prototype.DefineDataPropertySymbol(goja.SymIterator, values, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (d *declaration) block() *css.Block {
	if d.rule != nil {
		return d.rule.Block
	}
	return d.engine.Inline(d.target.Element)
}

func (d *declaration) changed() {
	if d.rule != nil {
		d.rule.changed()
	} else {
		d.engine.InlineChanged(d.target.Element)
	}
}

func (d *declaration) length() int {
	switch {
	case !d.computed:
		return len(d.block().Declarations)
	case d.target.Element == nil || !d.target.Element.IsConnected():
		return 0
	}
	return len(computedNames())
}

func (d *declaration) item(index int) string {
	switch {
	case index >= d.length():
		return ""
	case d.computed:
		return computedNames()[index]
	}
	return d.block().Declarations[index].Property.Name
}

func (d *declaration) get(p *css.Property) string {
	switch {
	case p == nil:
		return ""
	case d.computed:
		return d.resolvedText(d.target, p, "getComputedStyle")
	}
	return d.block().Get(p)
}

func (d *declaration) text() string {
	if d.computed {
		return ""
	}
	return d.block().String()
}

func (d *declaration) requireWritable() {
	if d.computed {
		panic(d.realm.Exception("NoModificationAllowedError", "These styles are computed, and therefore read-only."))
	}
}

func (d *declaration) set(p *css.Property, text string, important bool) {
	d.requireWritable()
	if p == nil {
		return
	}
	if text == "" {
		if d.block().Remove(p) {
			d.changed()
		}
		return
	}
	parsed := css.Options{Quirks: d.page.Pipeline.Document().Quirks}.Parse(d.parsed[:0], p, text)
	if d.parsed = parsed; len(parsed) == 0 || p.Inert {
		d.parse(p.Name + ": " + text) // as a declaration, which reports the gap and its reason
	}
	switch {
	case !d.block().Set(parsed, important):
	case d.rule != nil:
		d.rule.changed()
	default:
		d.engine.InlineSet(d.target.Element, parsed)
	}
}

func (d *declaration) parse(text string) *css.Block {
	return d.engine.ParseOptions(text, trace.Position{}).ParseBlock(text)
}

func (d *declaration) setText(text string) {
	d.requireWritable()
	*d.block() = *d.parse(text)
	d.changed()
}
