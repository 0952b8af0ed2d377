// Package inspect turns JavaScript values into text, as Node's util.inspect and util.format do.
//
// https://nodejs.org/api/util.html#utilinspectobject-options
package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// Options are those of util.inspect. Start from [Printer.Defaults].
type Options struct {
	Depth, BreakLength              int
	MaxArrayLength, MaxStringLength int
	// Compact is how many of the innermost levels may share a line. Packed is
	// compact: true, the layout of Node 10.
	Compact                    int
	Packed, Sorted, ShowHidden bool
}

// Unlimited is Infinity, for a field of Options.
const Unlimited = math.MaxInt32

// A Printer prints the values of one engine.
type Printer struct {
	Engine *js.Engine
	// Platform prints an object of the host's, such as a DOM node, or reports false. It may be nil.
	Platform func(*goja.Object) (string, bool)
	// Legacy prints as Node 10 does.
	Legacy bool
	// Preferred, if set, is util.inspect.defaultOptions.
	Preferred goja.Value
}

// Defaults returns the options that console.log uses.
func (p *Printer) Defaults() Options {
	if p.Legacy {
		return Options{Depth: 2, BreakLength: 60, MaxArrayLength: 100, MaxStringLength: Unlimited, Packed: true}.with(p.Preferred)
	}
	return Options{Depth: 2, BreakLength: 80, MaxArrayLength: 100, MaxStringLength: 10_000, Compact: 3}.with(p.Preferred)
}

// ReadOptions returns the defaults, changed by a script's options object, if v is one.
func (p *Printer) ReadOptions(v goja.Value) Options { return p.Defaults().with(v) }

func (options Options) with(v goja.Value) Options {
	o, ok := v.(*goja.Object)
	if !ok {
		return options
	}
	for _, option := range []struct {
		name  string
		value *int
	}{
		{"depth", &options.Depth}, {"breakLength", &options.BreakLength},
		{"maxArrayLength", &options.MaxArrayLength}, {"maxStringLength", &options.MaxStringLength},
	} {
		switch v := o.Get(option.name); {
		case v == nil || goja.IsUndefined(v):
		case goja.IsNull(v):
			*option.value = Unlimited
		default:
			*option.value = int(min(max(v.ToInteger(), -1), Unlimited))
		}
	}
	if v := o.Get("compact"); !js.IsNullish(v) {
		options.Packed = !goja.IsNumber(v) && v.ToBoolean()
		options.Compact = int(min(v.ToInteger(), Unlimited))
	}
	flag := func(name string, usual bool) bool {
		if v := o.Get(name); v != nil && !goja.IsUndefined(v) {
			return v.ToBoolean()
		}
		return usual
	}
	options.Sorted, options.ShowHidden = flag("sorted", options.Sorted), flag("showHidden", options.ShowHidden)
	return options
}

// Inspect returns v as text. A custom inspect method may throw.
func (p *Printer) Inspect(v goja.Value, options Options) string {
	return (&walk{Printer: p, Options: options, rt: p.Engine.Runtime()}).value(v, 0)
}

// A walk is one call of Inspect.
type walk struct {
	*Printer
	Options
	rt       *goja.Runtime
	path     []*goja.Object // the objects being printed, outermost first
	circular []*goja.Object // those that turned out to contain themselves
	indent   int
	latest   int // the depth of the object that was opened last
	objects  int
}

// Past these, objects print as if they were too deep, so that no value can exhaust the stack or the memory.
const (
	maxNesting = 500
	maxObjects = 200_000
)

// A shape is how one object prints, short of its properties.
type shape struct {
	// base stands for the object itself, as "[Function: f]" does, and is all there is if it has no properties.
	base        string
	open, close string
	// items returns what comes before the properties. It is nil if there is nothing.
	items func(depth int) []string
	// list marks an array-like object, whose items may be laid out in columns.
	list bool
	// hidden names properties that base already shows.
	hidden []string
}

func (w *walk) value(v goja.Value, depth int) string {
	o, ok := v.(*goja.Object)
	if !ok {
		return w.primitive(v)
	}
	if w.Platform != nil {
		if text, ok := w.Platform(o); ok {
			return w.indented(text)
		}
	}
	// A script's proxy prints as its target, so that no trap runs.
	for class.Of(o) == class.Proxy && (w.Engine.Attached(o) == nil || w.Engine.Attached(o) == clone.Plain{}) {
		if o = o.Export().(goja.Proxy).Target(); o == nil {
			return "<Revoked Proxy>"
		}
	}
	if slices.Contains(w.path, o) {
		return w.cycle(o)
	}
	if text, ok := w.custom(o, depth); ok {
		return text
	}
	return w.object(o, depth)
}

func (w *walk) cycle(o *goja.Object) string {
	if w.Legacy {
		return "[Circular]"
	}
	if !slices.Contains(w.circular, o) {
		w.circular = append(w.circular, o)
	}
	return fmt.Sprintf("[Circular *%d]", slices.Index(w.circular, o)+1)
}

// CustomSymbol returns util.inspect.custom.
func (p *Printer) CustomSymbol() *goja.Symbol {
	return p.Engine.Reflect("symbolFor", p.Engine.Runtime().ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
}

// Function returns util.inspect itself.
func (p *Printer) Function() *goja.Object {
	return p.Engine.Function("inspect", 2, func(call goja.FunctionCall) goja.Value {
		rt, given := p.Engine.Runtime(), call.Argument(1)
		if _, isObject := given.(*goja.Object); !isObject { // the old form: value, showHidden, depth
			o := rt.NewObject()
			js.Define(o, "showHidden", given)
			js.Define(o, "depth", call.Argument(2))
			given = o
		}
		return rt.ToValue(p.Inspect(call.Argument(0), p.ReadOptions(given)))
	})
}

func (w *walk) custom(o *goja.Object, depth int) (string, bool) {
	method := o.GetSymbol(w.CustomSymbol())
	if !js.IsFunction(method) || w.isPrototype(o) || depth > maxNesting {
		return "", false
	}
	left, options := w.rt.ToValue(w.Depth-depth), w.rt.NewObject()
	_ = options.Set("depth", left)
	js.Define(options, "stylize", w.Engine.Function("stylize", 2, func(call goja.FunctionCall) goja.Value { return call.Argument(0) }))
	switch result := w.Engine.Invoke(method, o, left, options, w.Function()); {
	case result == goja.Value(o):
		return "", false
	case goja.IsString(result):
		return w.indented(result.String()), true
	default:
		w.path = append(w.path, o)
		defer func() { w.path = w.path[:len(w.path)-1] }()
		return w.value(result, depth), true
	}
}

func (w *walk) isPrototype(o *goja.Object) bool {
	p, _ := w.Engine.OwnProperty(o, w.rt.ToValue("constructor"))
	constructor, ok := p.Value.(*goja.Object)
	return ok && constructor.Get("prototype") == goja.Value(o)
}

func (w *walk) indented(text string) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", w.indent))
}

func (w *walk) object(o *goja.Object, depth int) string {
	w.Engine.Work(100)
	name := w.nameOf(o)
	s := w.shapeOf(o, name)
	properties := w.properties(o, s)
	if s.items == nil && len(properties) == 0 {
		if s.base != "" {
			return s.base
		}
		return s.open + s.close
	}
	if w.objects++; depth > w.Depth || depth > maxNesting || w.objects > maxObjects {
		if name.constructor == "" {
			return strings.TrimSpace(name.prefix("Object", ""))
		}
		return "[" + strings.TrimSpace(name.prefix("", "")) + "]"
	}

	w.path, w.latest = append(w.path, o), depth
	var entries []string
	if s.items != nil {
		entries = s.items(depth + 1)
	}
	items := len(entries)
	for _, p := range properties {
		entries = append(entries, w.property(p, depth+1, s.list))
	}
	w.path = w.path[:len(w.path)-1]

	if w.Sorted && s.list {
		slices.Sort(entries[items:])
	} else if w.Sorted {
		slices.Sort(entries)
	}
	if i := slices.Index(w.circular, o); i >= 0 {
		s.base = strings.TrimSpace(fmt.Sprintf("<ref *%d> %s", i+1, s.base))
	}
	return w.arrange(o, s, entries, depth)
}

func (w *walk) properties(o *goja.Object, s shape) []js.Property {
	properties := slices.DeleteFunc(w.Engine.OwnProperties(o, s.list), func(p js.Property) bool {
		name := p.Key.String()
		if class.Of(o) == class.Error && (name == "cause" || name == "errors") && !w.Legacy {
			return false
		}
		return !p.Enumerable && !w.ShowHidden || slices.Contains(s.hidden, name)
	})
	if class.Of(o) == class.Object && w.Engine.Attached(o) != nil && o != w.rt.GlobalObject() {
		properties = append(w.attributes(o), properties...)
	}
	return properties
}

// maxAttributes is enough to recognise an event or a rectangle by.
const maxAttributes = 12

// attributes returns the first few attributes of a platform object, which are getters on its prototypes.
func (w *walk) attributes(o *goja.Object) []js.Property {
	var keys []string
	for _, prototype := range slices.Backward(prototypes(o)[1:]) {
		for _, p := range w.Engine.OwnProperties(prototype, true) {
			if name := p.Key.String(); p.Getter && p.Enumerable && !strings.HasPrefix(name, "on") {
				keys = append(keys, name)
			}
		}
	}
	var attributes []js.Property
	for _, key := range keys[:min(len(keys), maxAttributes)] {
		// An attribute that throws is left out.
		_ = w.Engine.Try(func() {
			attributes = append(attributes, js.Property{Key: w.rt.ToValue(key), Value: o.Get(key), Enumerable: true})
		})
	}
	return attributes
}

// prototypes returns o and its prototype chain, as far as the first proxy after o.
func prototypes(o *goja.Object) []*goja.Object {
	chain := []*goja.Object{o}
	for p := o.Prototype(); p != nil && class.Of(p) != class.Proxy; p = p.Prototype() {
		chain = append(chain, p)
	}
	return chain
}

func (w *walk) property(p js.Property, depth int, inList bool) string {
	if !w.Packed || inList {
		return w.key(p) + ": " + w.propertyValue(p, depth, 2)
	}
	text := w.propertyValue(p, depth, 3)
	if _, isObject := p.Value.(*goja.Object); isObject && Width(text) > w.BreakLength {
		return w.key(p) + ":\n" + strings.Repeat(" ", w.indent+3) + text
	}
	return w.key(p) + ": " + text
}

func (w *walk) propertyValue(p js.Property, depth, indent int) string {
	switch {
	case p.Getter && p.Setter:
		return "[Getter/Setter]"
	case p.Getter:
		return "[Getter]"
	case p.Setter:
		return "[Setter]"
	}
	return w.nested(p.Value, depth, indent)
}

func (w *walk) nested(v goja.Value, depth, indent int) string {
	w.indent += indent
	defer func() { w.indent -= indent }()
	return w.value(v, depth)
}

func (w *walk) key(p js.Property) string {
	name := p.Key.String()
	_, isSymbol := p.Key.(*goja.Symbol)
	switch {
	case isSymbol && p.Enumerable && !w.Legacy:
		return w.primitive(p.Key)
	case isSymbol:
		return "[" + w.primitive(p.Key) + "]"
	case name == "__proto__":
		return "['__proto__']"
	case !p.Enumerable:
		return "[" + name + "]"
	case isIdentifier(name):
		return name
	}
	return w.quote(name)
}

func isIdentifier(name string) bool {
	for i, c := range name {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != ""
}
