package js

import (
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/js/intl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// addIntl adds Intl, and has the methods that take a locale use it. It goes before the prices, which wrap some of them.
func (e *Engine) addIntl(object func(path string) *goja.Object) {
	now := func() time.Time { return clock.Epoch().Add(e.ReadClock()) }
	e.intl = intl.New(e, e.node, now, func(gap trace.Gap) {
		gap.Pos = e.Here()
		e.tracer.Gap(gap)
	})
	e.lazy.Global.Define("Intl", func() lazy.Property {
		return lazy.Property{Value: e.intl.Namespace(), Writable: true, Configurable: true}
	})
	replaceOn := func(owner *goja.Object, name string, with inside.Call) {
		e.lazy.AmendMembers(owner, func(member string) bool { return member == name }, func(_ string, method *goja.Object) {
			call, _ := inside.Native(method)
			*call = with
		})
	}
	replace := func(owner, name string, with inside.Call) { replaceOn(object(owner), name, with) }
	formatNumbers := func(class *goja.Object) {
		replaceOn(class.Get("prototype").(*goja.Object), "toLocaleString", func(c goja.FunctionCall) goja.Value {
			value := e.Internal("Type, value", "return Type.prototype.valueOf.call(value)", class, c.This)
			return e.intl.FormatNumber(value, c.Argument(0), c.Argument(1))
		})
	}
	formatNumbers(object("Number"))
	e.lazy.Amend("BigInt", formatNumbers) // building it now would come before its prices are set
	replace("String.prototype", "localeCompare", e.intl.LocaleCompare)
	replace("Array.prototype", "toLocaleString", func(c goja.FunctionCall) goja.Value {
		join := e.cached("localeJoin", func() *goja.Object {
			return e.Library("", `return (list, ...args) =>
				Array.prototype.map.call(list, (item) => (item == null ? '' : String(item.toLocaleString(...args)))).join()`).(*goja.Object)
		})
		return e.Invoke(join, nil, c.This, c.Argument(0), c.Argument(1))
	})
}

// localizeDates gives the prototype of dates the methods that take a locale.
func (e *Engine) localizeDates(prototype *goja.Object) {
	getTime := prototype.Get("getTime")
	for _, method := range [][2]string{{"toLocaleString", ""}, {"toLocaleDateString", "date"}, {"toLocaleTimeString", "time"}} {
		Define(prototype, method[0], e.Function(method[0], 0, func(c goja.FunctionCall) goja.Value {
			return e.intl.FormatDate(method[1], e.Invoke(getTime, c.This), c.Argument(0), c.Argument(1))
		}))
	}
}
