package nodes

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/webtext"
	"github.com/frameloop/frameloop/internal/document/host"
	"github.com/frameloop/frameloop/internal/document/markup"
	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/trace"
)

// A registry is the page's custom elements.
//
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api
type registry struct {
	idl.Wrapper
	b             *Bindings
	byName        map[string]*definition
	byConstructor map[*idl.Object]*definition
	awaited       map[string]*js.Promise
	defining      bool
	parsing       bool // the parser is in the middle of a step

	// queue holds the elements that have reactions. Each running DOM operation owns those that were
	// added since it began, so one slice serves as the standard's stack of queues.
	queue        []*dom.Node
	operations   int
	backupQueued bool

	watchesForms bool
	namingForms  []*dom.Node // the controls that have had a form attribute
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-definition
type definition struct {
	name, localName  string
	constructor      *idl.Object
	callbacks        map[string]idl.Value
	observed         []string
	disabledFeatures []string
	formAssociated   bool
	prefix           string // for the element that createElementNS is making
	// constructing is the elements being upgraded. The HTMLElement constructor takes the last.
	constructing []*dom.Node
}

// The lifecycle callbacks.
const (
	connectedCallback        = "connectedCallback"
	disconnectedCallback     = "disconnectedCallback"
	adoptedCallback          = "adoptedCallback"
	attributeChangedCallback = "attributeChangedCallback"
)

func (b *Bindings) defineCustomElements() {
	b.defineInternals()
	b.realm.Define("CustomElementRegistry", "", describeRegistry)
	b.realm.Global.Value("customElements", func() idl.Value { return b.realm.Wrap("CustomElementRegistry", b.registry()) })
}

// registry returns the page's, and makes it the first time.
func (b *Bindings) registry() *registry {
	if b.custom == nil {
		b.custom = &registry{
			b: b, byName: map[string]*definition{}, byConstructor: map[*idl.Object]*definition{}, awaited: map[string]*js.Promise{},
		}
		b.custom.watch()
	}
	return b.custom
}

func describeRegistry(i *idl.Interface) {
	m := idl.On[*registry](i)
	m.Action("define", 2, func(g *registry, c idl.Call) { g.react(func() { g.define(c) }) })
	m.Action("upgrade", 1, func(g *registry, c idl.Call) { g.react(func() { g.upgradeTree(c.Arg(0).Node()) }) })
	m.Method("get", 1, func(g *registry, c idl.Call) idl.Value {
		if d := g.byName[c.Arg(0).String()]; d != nil {
			return d.constructor
		}
		return nil
	})
	m.Method("getName", 1, func(g *registry, c idl.Call) idl.Value {
		if d := g.byConstructor[c.Arg(0).Function()]; d != nil {
			return c.String(d.name)
		}
		return idl.Null()
	})
	m.Async("whenDefined", 1, func(g *registry, c idl.Call) idl.Value {
		name := customName(c)
		if d := g.byName[name]; d != nil {
			return c.Engine.Resolved(d.constructor)
		}
		if g.awaited[name] == nil {
			g.awaited[name] = c.Engine.NewPromise()
		}
		return g.awaited[name].Object
	})
}

func customName(c idl.Call) string {
	name := c.Arg(0).String()
	if !webtext.IsCustomElementName(name) {
		c.Check(refusal("SyntaxError", "%q is not a valid custom element name", name))
	}
	return name
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
func (g *registry) define(c idl.Call) {
	if _, ok := goja.AssertConstructor(c.Arg(1).Value); !ok {
		panic(c.TypeError("parameter 2 is not a constructor."))
	}
	d := &definition{name: customName(c), constructor: c.Arg(1).Object()}
	d.localName = c.Arg(2).Dict().Get("extends").StringOr(d.name)
	switch {
	case g.byName[d.name] != nil:
		c.Check(refusal("NotSupportedError", "the name %q has already been used with this registry", d.name))
	case g.byConstructor[d.constructor] != nil:
		c.Check(refusal("NotSupportedError", "this constructor has already been used with this registry"))
	case d.localName != d.name && interfaceOfTag()[d.localName] == "":
		c.Check(refusal("NotSupportedError", "%q is not a built-in element", d.localName))
	case g.defining:
		c.Check(refusal("NotSupportedError", "another element is being defined"))
	}
	g.readClass(d, c)
	g.byName[d.name], g.byConstructor[d.constructor] = d, d
	root := g.b.page.Document.Node
	for n := root; n != nil; n = n.FollowingComposed(root) {
		if n.Tag() == d.localName {
			g.tryUpgrade(n)
		}
	}
	if promise := g.awaited[d.name]; promise != nil {
		delete(g.awaited, d.name)
		promise.Resolve(d.constructor)
	}
}

func (g *registry) readClass(d *definition, c idl.Call) {
	g.defining = true
	defer func() { g.defining = false }()
	class := c.Input(d.constructor).Dict()
	prototype := class.Get("prototype")
	if prototype.Object() == nil {
		panic(c.TypeError("The constructor's prototype is not an object."))
	}
	d.callbacks = map[string]idl.Value{}
	readCallbacks := func(names ...string) {
		for _, name := range names {
			if callback := prototype.Dict().Get(name); !callback.Missing() {
				d.callbacks[name] = callback.Function()
			}
		}
	}
	readList := func(name string) []string {
		if list := class.Get(name); !list.Missing() {
			return idl.Sequence(list, idl.Input.String)
		}
		return nil
	}
	readCallbacks(connectedCallback, disconnectedCallback, adoptedCallback, attributeChangedCallback)
	if d.callbacks[attributeChangedCallback] != nil {
		d.observed = readList("observedAttributes")
	}
	d.disabledFeatures = readList("disabledFeatures")
	if d.formAssociated = class.Get("formAssociated").Bool(); d.formAssociated {
		readCallbacks(formAssociatedCallback, formResetCallback, formDisabledCallback, formStateRestoreCallback)
	}
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition
func (g *registry) definitionFor(n *dom.Node) *definition {
	if n.Tag() == "" || n.Document() != g.b.page.Document {
		return nil
	}
	d := g.byName[n.Tag()]
	if d == nil {
		d = g.byName[host.IsValue(n)]
	}
	if d == nil || d.localName != n.Tag() {
		return nil
	}
	return d
}

// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
func (b *Bindings) describeHTMLConstructor(m members) {
	m.ConstructWith(0, func(c idl.Call, newTarget *idl.Object) *idl.Object {
		var d *definition
		if b.custom != nil {
			d = b.custom.byConstructor[newTarget]
		}
		if d == nil || elementInterface(dom.HTMLNamespace, d.localName) != m.Name() {
			panic(c.TypeError("Illegal constructor"))
		}
		if len(d.constructing) == 0 {
			element := b.page.Document.CreateElementNS(dom.HTMLNamespace, d.prefix, d.localName)
			state := &customElement{definition: d}
			if d.prefix = ""; d.name != d.localName {
				state.is = d.name
			}
			customSlot.Set(element, state)
			host.SetState(element, host.Upgraded, true)
			b.custom.associate(element, d)
			return b.wrapAs(element, newTarget)
		}
		last := &d.constructing[len(d.constructing)-1]
		element := *last
		if element == nil {
			panic(c.TypeError("This instance is already constructed"))
		}
		*last = nil
		return b.wrapAs(element, newTarget)
	})
}

// createElement runs a custom element's constructor at once.
//
// https://dom.spec.whatwg.org/#concept-create-element
func (b *Bindings) createElement(doc *dom.Document, name dom.Attribute, options idl.Input) *dom.Node {
	element := doc.CreateElementNS(name.Namespace, name.Prefix, name.Name)
	if options.Object() != nil {
		if is := options.Dict().Get("is"); !is.Missing() {
			customSlot.Set(element, &customElement{is: is.String()})
			b.registry() // which has clones keep the name
		}
	}
	if b.custom == nil {
		return element
	}
	switch d := b.custom.definitionFor(element); {
	case d == nil:
	case d.name == d.localName:
		d.prefix = name.Prefix
		defer func() { d.prefix = "" }()
		return b.custom.create(d)
	default:
		b.custom.react(func() { b.custom.tryUpgrade(element) })
	}
	return element
}

// create makes an autonomous element. If its constructor fails, an unknown element takes its place.
func (g *registry) create(d *definition) (element *dom.Node) {
	r := g.b.realm
	made := g.construct(d, func(n *dom.Node) {
		if n.Tag() != d.name || len(n.Attributes()) > 0 || n.FirstChild() != nil || n.Parent() != nil {
			r.Check(refusal("NotSupportedError", "The constructor of <%s> must give a new element with no attributes or children.", d.name))
		}
		element = n
	})
	if !made {
		element = g.b.page.Document.CreateElement(d.name)
		wrapperSlot.Set(element, r.Wrap("HTMLUnknownElement", element))
		customSlot.Set(element, &customElement{failed: true})
	}
	return element
}

// construct calls the class, and has check look at the result. It reports what either throws.
func (g *registry) construct(d *definition, check func(*dom.Node)) (ok bool) {
	r := g.b.realm
	r.Run(r.Span(trace.Callback, trace.ViaCustomElement, d.constructor), func() *js.Error {
		return r.Engine.Try(func() {
			check(r.Input(r.Engine.Internal("Class", "return new Class()", d.constructor)).Element())
			ok = true
		})
	})
	return ok
}

// Attend has a parser construct custom elements as it meets them. Call it before parsing begins.
//
// https://html.spec.whatwg.org/multipage/parsing.html#create-an-element-for-the-token
func (b *Bindings) Attend(parser *markup.Parser) {
	parser.Created = func(element *dom.Node) (*dom.Node, func(func())) {
		if b.custom == nil {
			return element, nil
		}
		if d := b.custom.definitionFor(element); d != nil {
			if b.realm.Engine.StackEmpty() {
				b.realm.Checkpoint()
			}
			element = b.custom.create(d)
		}
		return element, func(step func()) { b.custom.parserStep(element, step) }
	}
}

func (g *registry) parserStep(element *dom.Node, step func()) {
	g.react(func() {
		g.parsing = true
		step()
		g.parsing = false
	})
	if upgradedAs(element) != nil {
		invokeReactions(element)
	}
}
