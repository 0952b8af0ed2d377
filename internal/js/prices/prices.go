// Package prices charges built-ins for their work, at the prices in list.go.
package prices

import (
	"math"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
	"github.com/frameloop/frameloop/internal/js/inside/lazy"
	"github.com/frameloop/frameloop/internal/js/meter"
)

// A rate is the price of a unit of work: the nanoseconds that V8 takes for it, and
// how many statements run here in the real time that it takes.
type rate struct{ nanoseconds, statements float64 }

// A price is a fixed cost for a call, and a rate for each unit of its work.
type price struct {
	fixed time.Duration
	rate  rate
	units func(finishedCall) int
}

// A Charger charges the built-ins of one runtime.
type Charger struct {
	meter *meter.Meter
	lazy  *lazy.Maker
	// typedArrays is set once the methods that all typed arrays share are charged.
	typedArrays bool
}

func (c *Charger) charge(fixed time.Duration, r rate, units int) {
	n := float64(max(units, 0))
	c.meter.Work(int(n * r.statements))
	c.meter.Spend(fixed + time.Duration(n*r.nanoseconds))
}

// Install makes the built-ins cost time. Those that goja builds on first use are changed then.
// object finds one by its path, such as "Array.prototype".
func Install(m *meter.Meter, maker *lazy.Maker, object func(path string) *goja.Object) *Charger {
	c := &Charger{meter: m, lazy: maker}
	prototype := func(constructor *goja.Object) *goja.Object { return constructor.Get("prototype").(*goja.Object) }
	c.lazy.Amend("Math", func(math *goja.Object) { c.chargeMethods(math, mathPrices) })
	c.lazy.Amend("BigInt", func(bigInt *goja.Object) { c.chargeMethods(prototype(bigInt), bigIntPrices) })
	for _, name := range []string{"Map", "Set", "WeakMap", "WeakSet"} {
		c.lazy.Amend(name, func(constructor *goja.Object) {
			c.chargeConstructor(constructor, func([]goja.Value) rate { return hashed })
			c.chargeMethods(prototype(constructor), collectionPrices)
		})
	}
	for path, list := range eagerPrices {
		c.chargeMethods(object(path), list)
	}
	c.chargeRegExps(object("RegExp.prototype"))
	return c
}

// Fixed returns the cost of a call of one of Math's methods, or of an array's push with one argument.
func Fixed(method string) time.Duration {
	if method == "push" {
		return arrayPrices[method].fixed
	}
	return mathPrices[method].fixed
}

func (c *Charger) chargeMethods(owner *goja.Object, list map[string]price) {
	c.lazy.AmendMembers(owner, func(name string) bool { _, ok := list[name]; return ok }, func(name string, method *goja.Object) {
		p := list[name]
		slot, _ := inside.Native(method)
		original := *slot
		*slot = func(call goja.FunctionCall) goja.Value {
			before := c.meter.Statements()
			result := original(call)
			if p.units == nil {
				c.meter.Spend(p.fixed)
			} else {
				c.charge(p.fixed, p.rate, p.units(finishedCall{call, result, c.meter.Statements() - before}))
			}
			return result
		}
	})
}

// chargeConstructor charges for each element of what is made.
func (c *Charger) chargeConstructor(constructor *goja.Object, rateFor func(args []goja.Value) rate) {
	inside.AroundNew(constructor, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		made := original(args, newTarget)
		c.charge(40, rateFor(args), inside.Size(made))
		return made
	})
}

// TypedArray takes the constructor of one kind of typed array, or of buffers.
func (c *Charger) TypedArray(constructor *goja.Object) {
	c.chargeConstructor(constructor, func(args []goja.Value) rate {
		if len(args) > 0 {
			if source, ok := args[0].(*goja.Object); ok && class.Of(source) == class.ArrayBuffer {
				return rate{} // a view copies nothing
			} else if ok {
				return copied
			}
		}
		return bulk
	})
	if shared := constructor.Prototype(); inside.OwnString(shared, "name") == "TypedArray" && !c.typedArrays {
		c.typedArrays = true
		c.chargeMethods(shared, arrayStaticPrices)
		c.chargeMethods(shared.Get("prototype").(*goja.Object), typedArrayPrices)
	}
}

// chargeRegExps charges for the text that a match passes over. Backtracking is not seen.
func (c *Charger) chargeRegExps(prototype *goja.Object) {
	slot, _ := inside.Native(prototype.Get("exec").(*goja.Object))
	exec := *slot
	for _, name := range []string{"exec", "test"} {
		inside.Around(prototype.Get(name).(*goja.Object), func(call goja.FunctionCall, original inside.Call) goja.Value {
			regexp, ok := call.This.(*goja.Object)
			if !ok || class.Of(regexp) != class.RegExp || !goja.IsNumber(regexp.Get("lastIndex")) {
				return original(call)
			}
			from := int(inside.Number(regexp.Get("lastIndex")))
			result := original(call)
			passed, to, found := sizeOf(call.Argument(0))-from, int(inside.Number(regexp.Get("lastIndex"))), result
			const short = 100
			if name == "test" && result.ToBoolean() && from == 0 && to == 0 && passed > short {
				found = exec(call) // since test does not say where the match is
			}
			if match, ok := found.(*goja.Object); to > from {
				passed = to - from
			} else if ok {
				passed = int(inside.Number(match.Get("index"))) + sizeOf(match.Get("0")) - from
			} else if pattern, sticky := inside.Pattern(regexp); sticky || strings.HasPrefix(pattern, "^") && !result.ToBoolean() {
				passed = min(passed, len(pattern))
			}
			c.charge(matchCost, matched, passed)
			return result
		})
	}
}

// Spread charges for spreading v.
func (c *Charger) Spread(v goja.Value) {
	r := copied
	if o, ok := v.(*goja.Object); ok && class.Of(o) == class.Object {
		r = property
	}
	c.charge(10, rate{r.nanoseconds, 1}, sizeOf(v))
}

// BigSum charges for arithmetic on BigInts whose work is as long as its result.
func (c *Charger) BigSum(result goja.Value) { c.chargeBigInt(result, 1) }

// BigProduct charges for a product of long factors, whose work grows faster than its result.
func (c *Charger) BigProduct(result goja.Value) { c.chargeBigInt(result, 1.3) }

func (c *Charger) chargeBigInt(result goja.Value, power float64) {
	if length := wordsOf(result); length > 2 {
		c.charge(0, digit, int(math.Pow(float64(length), power)))
	}
	c.meter.Spend(15)
}

// Compiling charges for code that a script makes from a string.
func (c *Charger) Compiling(code string) {
	c.meter.Work(100)
	c.charge(time.Microsecond, compiledText, len(code))
}
