package intl

import (
	"math"
	"slices"

	"github.com/dop251/goja"
)

// options is the object that a constructor takes. Scripts can see the order in which it is read.
type options struct {
	*Intl
	object *goja.Object // nil if there is none
	owner  string       // for errors
}

func (in *Intl) options(owner string, v goja.Value) options {
	o := options{Intl: in, owner: owner}
	if !goja.IsUndefined(v) {
		o.object = v.ToObject(in.rt)
	}
	return o
}

// get returns nil for an option that is undefined.
func (o options) get(name string) goja.Value {
	if o.object == nil {
		return nil
	}
	if v := o.object.Get(name); v != nil && !goja.IsUndefined(v) {
		return v
	}
	return nil
}

// choice reads a string, which must be one of values if there are any.
//
// https://tc39.es/ecma402/#sec-getoption
func (o options) choice(name, absent string, values ...string) string {
	v := o.get(name)
	if v == nil {
		return absent
	}
	given := o.text(v)
	if len(values) > 0 && !slices.Contains(values, given) {
		panic(o.outOfRange(name, given))
	}
	return given
}

func (o options) outOfRange(name, given string) *goja.Object {
	return o.rangeError("Value %s out of range for Intl.%s options property %s", given, o.owner, name)
}

// oneOf is choice with the first of the values as its default.
func (o options) oneOf(name string, values ...string) string {
	return o.choice(name, values[0], values...)
}

func (o options) width(name, absent string) string {
	return o.choice(name, absent, "long", "short", "narrow")
}

// flag reads a boolean as "true" or "false", or "" if it is absent.
func (o options) flag(name string) string {
	if v := o.get(name); v != nil {
		return o.rt.ToValue(v.ToBoolean()).String()
	}
	return ""
}

// unset is a number that was not given.
const unset = -1

// https://tc39.es/ecma402/#sec-defaultnumberoption
func (o options) within(name string, v goja.Value, least, most, absent int) int {
	if v == nil {
		return absent
	}
	n := v.ToFloat()
	if math.IsNaN(n) || n < float64(least) || n > float64(most) {
		panic(o.rangeError("%s value is out of range.", name))
	}
	return int(n)
}

func (o options) number(name string, least, most, absent int) int {
	return o.within(name, o.get(name), least, most, absent)
}
