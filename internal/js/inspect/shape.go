package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// A name is what an object is called. constructor is empty if no prototype gives one.
type name struct{ constructor, tag string }

func (w *walk) nameOf(o *goja.Object) name {
	var n name
	for _, link := range prototypes(o) {
		p, _ := w.Engine.OwnProperty(link, w.rt.ToValue("constructor"))
		if constructor, ok := p.Value.(*goja.Object); ok && js.IsFunction(constructor) && link != o {
			if n.constructor = stringOf(constructor.Get("name")); n.constructor != "" {
				break
			}
		}
	}
	if own, _ := w.Engine.OwnProperty(o, goja.SymToStringTag); !own.Enumerable {
		n.tag = stringOf(o.GetSymbol(goja.SymToStringTag))
	}
	return n
}

func stringOf(v goja.Value) string {
	if v == nil || !goja.IsString(v) {
		return ""
	}
	return v.String()
}

// prefix returns the name as it goes before a brace: "Map(2) ".
func (n name) prefix(fallback, size string) string {
	text := n.constructor + size + " "
	if n.constructor == "" {
		text = "[" + fallback + size + ": null prototype] "
	}
	if n.tag != "" && n.tag != cmp.Or(n.constructor, fallback) {
		text += "[" + n.tag + "] "
	}
	return text
}

func (w *walk) size(n int) string {
	if w.Legacy {
		return ""
	}
	return "(" + strconv.Itoa(n) + ")"
}

func (w *walk) shapeOf(o *goja.Object, n name) shape {
	s := shape{open: "{", close: "}"}
	text := func(entries ...string) func(int) []string { return func(int) []string { return entries } }
	switch class.Of(o) {
	case class.Array, class.TypedArray:
		return w.list(o, n)
	case class.Proxy: // one of the host's collections
		if length := o.Get("length"); length != nil && goja.IsNumber(length) {
			return w.list(o, n)
		}
		s.open = n.prefix("Object", "") + "{"
	case class.Map:
		pairs := w.Engine.List(w.Engine.Reflect("mapEntries", o))
		s.open = n.prefix("Map", w.size(len(pairs)/2)) + "{"
		s.items = w.items(len(pairs)/2, func(i, depth int) string {
			return w.nested(pairs[2*i], depth, 2) + " => " + w.nested(pairs[2*i+1], depth, 2)
		})
	case class.Set:
		values := w.Engine.List(w.Engine.Reflect("setValues", o))
		s.open, s.items = n.prefix("Set", w.size(len(values)))+"{", w.values(values)
	case class.MapIterator, class.SetIterator:
		values, entries := w.Engine.Remaining(o)
		if entries {
			n.tag = strings.Replace(n.tag, "Iterator", "Entries", 1)
		}
		if s.open, s.items = "["+n.tag+"] {", w.values(values); s.items == nil {
			s.items = text()
		}
	case class.Weak:
		s.open, s.items = n.prefix("WeakMap", "")+"{", text("<items unknown>")
	case class.Promise:
		s.open, s.items = n.prefix("Promise", "")+"{", w.settlement(o.Export().(*goja.Promise))
	case class.Function:
		s.base = w.function(o, n)
	case class.Error:
		s.base, s.hidden = w.errorText(o, n)
	case class.RegExp:
		pattern := w.Engine.List(w.Engine.Reflect("pattern", o))
		s.base = n.unless("RegExp") + "/" + pattern[0].String() + "/" + pattern[1].String()
	case class.Date:
		s.base = n.unless("Date") + isoDate(w.Engine.Reflect("time", o).ToFloat())
	case class.Boxed:
		value := w.Engine.Reflect("unbox", o)
		kind := w.Engine.Reflect("typeOf", value).String()
		kind = strings.Replace(strings.ToUpper(kind[:1])+kind[1:], "Bigint", "BigInt", 1)
		s.base, s.list = "["+kind+": "+w.primitive(value)+"]", kind == "String"
	case class.ArrayBuffer:
		data := o.Export().(goja.ArrayBuffer).Bytes()
		s.open = n.prefix("ArrayBuffer", "") + "{"
		s.items = text("[Uint8Contents]: <"+Bytes(data, w.MaxArrayLength)+">", fmt.Sprint("[byteLength]: ", len(data)))
	default:
		switch {
		case o.ClassName() == "Arguments":
			s.open = "[Arguments] {"
		case n == name{tag: "Module"}:
			s.open = "[Module: null prototype] {"
		case n.constructor == "Object" && n.tag == "":
		case n.constructor != "" && w.inherits(o, "Error"):
			s.base, s.hidden = w.errorText(o, n)
		default:
			s.open = n.prefix("Object", "") + "{"
		}
	}
	return s
}

func (w *walk) inherits(o *goja.Object, global string) bool {
	constructor, ok := w.rt.Get(global).(*goja.Object)
	return ok && slices.ContainsFunc(prototypes(o), func(p *goja.Object) bool { return constructor.Get("prototype") == goja.Value(p) })
}

// unless returns the prefix, or nothing if the object is of the usual class.
func (n name) unless(usual string) string {
	if prefix := n.prefix(usual, ""); prefix != usual+" " {
		return prefix
	}
	return ""
}

func isoDate(ms float64) string {
	if math.IsNaN(ms) {
		return "Invalid Date"
	}
	return time.UnixMilli(int64(ms)).UTC().Format("2006-01-02T15:04:05.000Z")
}

// Bytes returns the first of data in hexadecimal, and says how many more there are.
func Bytes(data []byte, most int) string {
	shown := min(len(data), max(most, 0))
	text := fmt.Sprintf("% x", data[:shown])
	if shown < len(data) {
		text += " ... " + plural(len(data)-shown, "more byte")
	}
	return text
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (w *walk) values(values []goja.Value) func(int) []string {
	return w.items(len(values), func(i, depth int) string { return w.nested(values[i], depth, 2) })
}

func (w *walk) items(count int, item func(i, depth int) string) func(int) []string {
	if count == 0 {
		return nil
	}
	return func(depth int) []string {
		var entries []string
		for i := range min(count, w.MaxArrayLength) {
			entries = append(entries, item(i, depth))
		}
		if left := count - len(entries); left > 0 {
			entries = append(entries, "... "+plural(left, "more item"))
		}
		return entries
	}
}

func (w *walk) list(o *goja.Object, n name) shape {
	length := 0
	if v := o.Get("length"); v != nil {
		length = int(v.ToInteger())
	}
	s := shape{open: "[", close: "]", list: true}
	if n.constructor != "Array" || n.tag != "" {
		s.open = n.prefix("Array", w.size(length)) + "["
	}
	if length > 0 {
		s.items = func(depth int) []string { return w.elements(o, length, depth) }
	}
	return s
}

func (w *walk) elements(o *goja.Object, length, depth int) []string {
	var entries []string
	var indices []goja.Value // read at the first hole, since an array may be nearly all holes
	i := 0
	for i < length && len(entries) < w.MaxArrayLength {
		if p, ok := w.Engine.OwnProperty(o, w.rt.ToValue(i)); ok {
			entries = append(entries, w.propertyValue(p, depth, 2))
			i++
			continue
		}
		if indices == nil {
			indices = append(w.Engine.List(w.Engine.Reflect("indices", o)), w.rt.ToValue(length))
		}
		for int(indices[0].ToInteger()) <= i {
			indices = indices[1:]
		}
		next := int(indices[0].ToInteger())
		entries, i = append(entries, "<"+plural(next-i, "empty item")+">"), next
	}
	if i < length {
		entries = append(entries, "... "+plural(length-i, "more item"))
	}
	return entries
}

func (w *walk) settlement(p *goja.Promise) func(int) []string {
	return func(depth int) []string {
		switch p.State() {
		case goja.PromiseStatePending:
			return []string{"<pending>"}
		case goja.PromiseStateRejected:
			return []string{"<rejected> " + w.nested(p.Result(), depth, 2)}
		}
		return []string{w.nested(p.Result(), depth, 2)}
	}
}

func (w *walk) function(o *goja.Object, n name) string {
	source, own := w.Engine.Reflect("source", o).String(), stringOf(o.Get("name"))
	if rest, ok := strings.CutPrefix(source, "class"); ok && !w.Legacy && rest != "" && strings.ContainsRune(" \t\r\n{", rune(rest[0])) {
		text := "[class " + cmp.Or(own, "(anonymous)")
		if parent := o.Prototype(); parent != nil && stringOf(parent.Get("name")) != "" {
			text += " extends " + stringOf(parent.Get("name"))
		}
		return text + "]"
	}
	kind := cmp.Or(n.constructor, "Function")
	switch {
	case own != "":
		return "[" + kind + ": " + own + "]"
	case w.Legacy:
		return "[" + kind + "]"
	}
	return "[" + kind + " (anonymous)]"
}

// errorText returns an error's stack, and the properties that it makes needless.
func (w *walk) errorText(o *goja.Object, n name) (text string, shown []string) {
	w.Engine.FormatStack(o)
	if text = stringOf(o.Get("stack")); text == "" {
		text = w.Engine.ErrorOf(o).Message()
	}
	// A subclass that sets no name of its own is still shown by its class.
	own := stringOf(o.Get("name"))
	if head, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(n.constructor, "Error") && !strings.Contains(head, n.constructor) &&
		strings.HasSuffix(own, "Error") && strings.HasPrefix(text, own) && !w.Legacy {
		if strings.Contains(n.constructor, own) {
			text = n.constructor + text[len(own):]
		} else {
			text = n.constructor + " [" + own + "]" + text[len(own):]
		}
	}
	for _, key := range []string{"name", "message", "stack"} {
		if strings.Contains(text, stringOf(o.Get(key))) && !w.ShowHidden {
			shown = append(shown, key)
		}
	}
	if !strings.Contains(text, "\n    at ") {
		text = "[" + text + "]"
	}
	return w.indented(text), shown
}
