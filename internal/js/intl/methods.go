package intl

import (
	"math"

	"github.com/dop251/goja"
)

// FormatNumber is toLocaleString for a number or a BigInt.
func (in *Intl) FormatNumber(value, locales, options goja.Value) goja.Value {
	return in.rt.ToValue(in.newNumberFormat(locales, options).format(mathematicalValue(value)).String())
}

// FormatDate is toLocaleString for a date's time value. With the part "date" or "time", it is the method for that alone.
func (in *Intl) FormatDate(part string, value, locales, options goja.Value) goja.Value {
	if math.IsNaN(value.ToFloat()) {
		return in.rt.ToValue("Invalid Date")
	}
	f := in.newDateTimeFormat(locales, options, either(part == "", "any", part), either(part == "", "all", part))
	return in.rt.ToValue(f.text(in.instant(value)))
}

// LocaleCompare is the method of strings.
func (in *Intl) LocaleCompare(c call) goja.Value {
	if goja.IsUndefined(c.This) || goja.IsNull(c.This) {
		panic(in.typeError("String.prototype.localeCompare called on null or undefined"))
	}
	a, b, order := in.text(c.This), in.text(c.Argument(0)), in.plainCollator
	if plain := len(c.Arguments) < 2; !plain || order == nil {
		if order = in.newCollator(c.Argument(1), c.Argument(2)); plain {
			in.plainCollator = order
		}
	}
	return in.rt.ToValue(order.compare(a, b))
}
