// Package intl is Intl, and the methods of numbers, dates, strings and arrays that take a locale.
// It has English (United States) and Chinese (China). Any other locale falls back, and is a gap.
//
// https://tc39.es/ecma402/
package intl

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/trace"
)

// Engine is what Intl needs of package js.
type Engine interface {
	Runtime() *goja.Runtime
	Function(name string, length int, call func(goja.FunctionCall) goja.Value) *goja.Object
	Constructor(name string, length int, construct func(args []goja.Value, newTarget *goja.Object) *goja.Object) *goja.Object
	Internal(parameters, body string, args ...goja.Value) goja.Value
	NewError(kind, message string) *goja.Object
	Attach(o *goja.Object, value any)
	Attached(v goja.Value) any
	List(v goja.Value) []goja.Value
	Work(statements int)
}

// Intl serves one engine.
type Intl struct {
	Engine
	rt   *goja.Runtime
	now  func() time.Time
	gap  func(trace.Gap)
	node bool

	plainCollator *collator // for localeCompare with no options, which sorting calls often
	collations    map[string]*collation
}

// New returns an Intl that has built nothing yet. gap is told of each locale and option that is not simulated.
func New(e Engine, node bool, now func() time.Time, gap func(trace.Gap)) *Intl {
	return &Intl{Engine: e, rt: e.Runtime(), now: now, gap: gap, node: node}
}

type call = goja.FunctionCall

// formatWork is about how many statements run in the real time that it takes to make a formatter, or to use one.
const formatWork = 40

// Namespace builds the object that scripts know as Intl.
func (in *Intl) Namespace() goja.Value {
	o := in.rt.NewObject()
	in.tag(o, "Intl")
	in.define(o, "getCanonicalLocales", 1, func(c call) goja.Value { return in.strings(in.requestedLocales(c.Argument(0))) })
	in.define(o, "supportedValuesOf", 1, func(c call) goja.Value { return in.strings(in.supportedValues(in.text(c.Argument(0)))) })
	in.defineCollator(o)
	in.defineDateTimeFormat(o)
	in.defineDisplayNames(o)
	in.defineDurationFormat(o)
	in.defineListFormat(o)
	in.defineLocale(o)
	in.defineNumberFormat(o)
	in.definePluralRules(o)
	in.defineRelativeTimeFormat(o)
	in.defineSegmenter(o)
	return o
}

func hide(o *goja.Object, name string, value goja.Value) {
	_ = o.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // o is new, so it cannot refuse
}

func (in *Intl) define(o *goja.Object, name string, length int, steps func(call) goja.Value) {
	hide(o, name, in.Function(name, length, steps))
}

func (in *Intl) tag(o *goja.Object, name string) {
	_ = o.DefineDataPropertySymbol(goja.SymToStringTag, in.rt.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

func (in *Intl) rangeError(format string, args ...any) *goja.Object {
	return in.NewError("RangeError", fmt.Sprintf(format, args...))
}

func (in *Intl) typeError(format string, args ...any) *goja.Object {
	return in.NewError("TypeError", fmt.Sprintf(format, args...))
}

// text converts to a string, and refuses a symbol.
func (in *Intl) text(v goja.Value) string {
	if _, ok := v.(*goja.Symbol); ok {
		panic(in.typeError("Cannot convert a Symbol value to a string"))
	}
	return v.String()
}

func (in *Intl) strings(list []string) goja.Value {
	values := make([]any, len(list))
	for i, s := range list {
		values[i] = s
	}
	return in.rt.NewArray(values...)
}

// A class is one of Intl's constructors, whose instances hold a T.
type class[T any] struct {
	*Intl
	name                   string
	constructor, prototype *goja.Object
}

func newClass[T any](in *Intl, namespace *goja.Object, name string, length int, construct func(first, second goja.Value) T) class[T] {
	k := class[T]{Intl: in, name: name, prototype: in.rt.NewObject()}
	k.constructor = in.Constructor(name, length, func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		prototype, ok := newTarget.Get("prototype").(*goja.Object)
		if !ok {
			prototype = k.prototype
		}
		c := call{Arguments: args}
		return k.wrap(prototype, construct(c.Argument(0), c.Argument(1)))
	})
	_ = k.constructor.DefineDataProperty("prototype", k.prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	hide(k.prototype, "constructor", k.constructor)
	in.tag(k.prototype, "Intl."+name)
	hide(namespace, name, k.constructor)
	return k
}

// newService is newClass for one that takes locales and options.
func newService[T interface{ resolvedOptions() record }](in *Intl, namespace *goja.Object, name string, construct func(locales, options goja.Value) T) class[T] {
	k := newClass(in, namespace, name, 0, construct)
	in.define(k.constructor, "supportedLocalesOf", 1, func(c call) goja.Value { return in.strings(in.supportedLocales(c.Argument(0))) })
	k.method("resolvedOptions", 0, func(self T, _ call) any { return self.resolvedOptions() })
	return k
}

// callable lets one of the three oldest constructors be used without new.
func (k class[T]) callable() class[T] {
	steps, construct := inside.Native(k.constructor)
	*steps = func(c call) goja.Value { return (*construct)(c.Arguments, k.constructor) }
	return k
}

func (k class[T]) wrap(prototype *goja.Object, value T) *goja.Object {
	o := k.rt.CreateObject(prototype)
	k.Attach(o, value)
	return o
}

func (k class[T]) checked(name string, steps func(T, call) any) func(call) goja.Value {
	return func(c call) goja.Value {
		self, ok := k.Attached(c.This).(T)
		if !ok {
			panic(k.typeError("Method Intl.%s.prototype.%s called on incompatible receiver", k.name, name))
		}
		k.Work(formatWork)
		return k.value(steps(self, c))
	}
}

func (k class[T]) method(name string, length int, steps func(T, call) any) {
	k.define(k.prototype, name, length, k.checked(name, steps))
}

func (k class[T]) getter(name string, get func(T) any) {
	getter := k.Function("get "+name, 0, k.checked(name, func(self T, _ call) any { return get(self) }))
	_ = k.prototype.DefineAccessorProperty(name, getter, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// bound defines a getter of a function that needs no receiver, and is the same each time.
func (k class[T]) bound(name string, length int, slot func(T) **goja.Object, steps func(T, call) any) {
	k.getter(name, func(self T) any {
		if *slot(self) == nil {
			*slot(self) = k.Function("", length, func(c call) goja.Value {
				k.Work(formatWork)
				return k.value(steps(self, c))
			})
		}
		return *slot(self)
	})
}

// formats defines a method that gives a text, and one whose name ends in ToParts.
func (k class[T]) formats(name string, length int, format func(T, call) parts) {
	k.method(name, length, func(self T, c call) any { return format(self, c).String() })
	k.method(name+"ToParts", length, func(self T, c call) any { return format(self, c) })
}

// A record is the properties of a plain object. Those that are nil or "" are left out.
type record []property

type property struct {
	name  string
	value any
}

// value converts a record, parts, or anything that goja can.
func (in *Intl) value(v any) goja.Value {
	switch v := v.(type) {
	case nil:
		return goja.Undefined()
	case []string:
		return in.strings(v)
	case record:
		o := in.rt.NewObject()
		for _, p := range v {
			if p.value != nil && p.value != "" {
				_ = o.DefineDataProperty(p.name, in.value(p.value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
			}
		}
		return o
	case parts:
		items := make([]any, len(v))
		for i, p := range v {
			items[i] = in.value(record{{"type", p.kind}, {"value", in.rt.ToValue(p.text)}, {"source", p.source}, {"unit", p.unit}})
		}
		return in.rt.NewArray(items...)
	}
	return in.rt.ToValue(v)
}
