package js

import (
	"math"
	"math/big"
	"math/bits"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// This file charges built-ins for their work, at the prices in prices.go.

// A rate is the price of a unit of work: the nanoseconds that V8 takes for it, and
// how many statements run here in the real time that it takes.
type rate struct{ nanoseconds, statements float64 }

// A price is a fixed cost for a call, and a rate for each unit of its work.
type price struct {
	fixed time.Duration
	rate  rate
	units func(finishedCall) int
}

// A finishedCall is a call of a built-in that has returned.
type finishedCall struct {
	goja.FunctionCall
	result goja.Value
	ran    int // statements, in its callbacks
}

func (e *Engine) charge(fixed time.Duration, r rate, units int) {
	n := float64(max(units, 0))
	e.Work(int(n * r.statements))
	e.spend(fixed + time.Duration(n*r.nanoseconds))
}

// chargeBuiltins makes the built-ins cost time. Those that goja builds on first use are changed then.
func (e *Engine) chargeBuiltins(object func(path string) *goja.Object) {
	prototype := func(constructor *goja.Object) *goja.Object { return constructor.Get("prototype").(*goja.Object) }
	e.lazy.Amend("Math", func(math *goja.Object) { e.chargeMethods(math, mathPrices) })
	e.lazy.Amend("BigInt", func(bigInt *goja.Object) { e.chargeMethods(prototype(bigInt), bigIntPrices) })
	for _, name := range []string{"Map", "Set", "WeakMap", "WeakSet"} {
		e.lazy.Amend(name, func(constructor *goja.Object) {
			e.chargeConstructor(constructor, func([]goja.Value) rate { return hashed })
			e.chargeMethods(prototype(constructor), collectionPrices)
		})
	}
	for path, prices := range eagerPrices {
		e.chargeMethods(object(path), prices)
	}
	e.chargeRegExps(object("RegExp.prototype"))
}

func (e *Engine) chargeMethods(owner *goja.Object, prices map[string]price) {
	e.lazy.AmendMembers(owner, func(name string) bool { _, ok := prices[name]; return ok }, func(name string, method *goja.Object) {
		p := prices[name]
		call, _ := inside.Native(method)
		original := *call
		*call = func(c goja.FunctionCall) goja.Value {
			before := e.statements
			result := original(c)
			if p.units == nil {
				e.spend(p.fixed)
			} else {
				e.charge(p.fixed, p.rate, p.units(finishedCall{c, result, e.statements - before}))
			}
			return result
		}
	})
}

// chargeConstructor charges for each element of what is made.
func (e *Engine) chargeConstructor(constructor *goja.Object, rateFor func(args []goja.Value) rate) {
	inside.AroundNew(constructor, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		made := original(args, newTarget)
		e.charge(40, rateFor(args), inside.Size(made))
		return made
	})
}

// chargeTypedArray takes the constructor of one kind of typed array, or of buffers.
func (e *Engine) chargeTypedArray(constructor *goja.Object) {
	e.chargeConstructor(constructor, func(args []goja.Value) rate {
		if len(args) > 0 {
			if source, ok := args[0].(*goja.Object); ok && class.Of(source) == class.ArrayBuffer {
				return rate{} // a view copies nothing
			} else if ok {
				return copied
			}
		}
		return bulk
	})
	if shared := constructor.Prototype(); inside.OwnString(shared, "name") == "TypedArray" {
		e.cached("TypedArray", func() *goja.Object {
			e.chargeMethods(shared, arrayStaticPrices)
			e.chargeMethods(shared.Get("prototype").(*goja.Object), typedArrayPrices)
			return shared
		})
	}
}

// chargeRegExps charges for the text that a match passes over. Backtracking is not seen.
func (e *Engine) chargeRegExps(prototype *goja.Object) {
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
			e.charge(matchCost, matched, passed)
			return result
		})
	}
}

// spreadMeter returns a function that charges for spreading its argument, and returns that.
func (e *Engine) spreadMeter() *goja.Object {
	return e.meterFunction("spreadMeter", func(v goja.Value) {
		r := copied
		if o, ok := v.(*goja.Object); ok && class.Of(o) == class.Object {
			r = property
		}
		e.charge(10, rate{r.nanoseconds, 1}, sizeOf(v))
	})
}

// bigIntMeter is the same for the result of a sum, or of a product, whose work grows faster than its length.
func (e *Engine) bigIntMeter(product bool) *goja.Object {
	name, power := "sumMeter", 1.0
	if product {
		name, power = "productMeter", 1.3
	}
	return e.meterFunction(name, func(v goja.Value) {
		if words := wordsOf(v); words > 2 {
			e.charge(0, digit, int(math.Pow(float64(words), power)))
		}
		e.spend(15)
	})
}

func (e *Engine) meterFunction(name string, charge func(goja.Value)) *goja.Object {
	return e.cached(name, func() *goja.Object {
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			charge(call.Argument(0))
			return call.Argument(0)
		})
	})
}

func wordsOf(v goja.Value) int {
	if goja.IsBigInt(v) {
		return (v.Export().(*big.Int).BitLen() + 63) / 64
	}
	return 0
}

// sizeOf is the number of characters, elements, entries or properties in v. No script runs.
func sizeOf(v goja.Value) int {
	switch v := v.(type) {
	case goja.String:
		return v.Length()
	case *goja.Object:
		return inside.Size(v)
	}
	return 0
}

// The ways to count a call's units of work.

func ofThis(c finishedCall) int     { return sizeOf(c.This) }
func ofResult(c finishedCall) int   { return sizeOf(c.result) }
func ofArgument(c finishedCall) int { return sizeOf(c.Argument(0)) }
func ofBoth(c finishedCall) int     { return ofThis(c) + ofArgument(c) }

// arguments leaves out the few that a call's fixed cost covers.
func arguments(c finishedCall) int { return len(c.Arguments) - 2 }

func ofSources(c finishedCall) (sum int) {
	for _, source := range c.Arguments[min(1, len(c.Arguments)):] {
		sum += sizeOf(source)
	}
	return sum
}

// searched counts up to the place of a hit. One that includes finds is taken to be half way.
func searched(c finishedCall) int {
	from, end := int(max(inside.Number(c.Argument(1)), 0)), ofThis(c)
	switch {
	case goja.IsNumber(c.result) && c.result.ToInteger() >= 0:
		return int(c.result.ToInteger()) - from
	case !goja.IsNumber(c.result) && c.result.ToBoolean():
		return (end - from) / 2
	}
	return end - from
}

// searchedList weighs other values above numbers, of which V8 compares several at once.
func searchedList(c finishedCall) int {
	if goja.IsString(c.Argument(0)) {
		return 12 * searched(c)
	} else if !goja.IsNumber(c.Argument(0)) {
		return 2 * searched(c)
	}
	return searched(c)
}

func searchedBack(c finishedCall) int {
	from := ofThis(c)
	if at := c.Argument(1); goja.IsNumber(at) && inside.Number(at) >= 0 {
		from = int(min(inside.Number(at), float64(from)))
	}
	return from - int(inside.Number(c.result))
}

// filled counts from the second argument to the third.
func filled(c finishedCall) int {
	size := float64(ofThis(c))
	place := func(v goja.Value, otherwise float64) float64 {
		switch at := inside.Number(v); {
		case !goja.IsNumber(v) || math.IsNaN(at):
			return otherwise
		case at < 0:
			return max(size+at, 0)
		default:
			return min(at, size)
		}
	}
	return int(place(c.Argument(2), size) - place(c.Argument(1), 0))
}

// spliced counts the elements that have to move.
func spliced(c finishedCall) int {
	at := int(min(max(inside.Number(c.Argument(0)), -math.MaxInt32), math.MaxInt32))
	if at < 0 {
		return min(-at, ofThis(c)) + ofResult(c)
	}
	return max(ofThis(c)-at, 0) + ofResult(c)
}

func comparisons(c finishedCall) int {
	n := ofThis(c)
	if most := n * bits.Len(uint(n)); c.ran == 0 || c.ran > most {
		return most
	}
	return c.ran // a list that is nearly in order takes fewer
}

// comparisonsOfAny weighs the default order, which compares as text, above a function's.
func comparisonsOfAny(c finishedCall) int {
	if goja.IsUndefined(c.Argument(0)) {
		return 2 * comparisons(c)
	}
	return comparisons(c)
}

// replaced counts a search for text as far quicker than one for a pattern, and adds what is built.
func replaced(c finishedCall) int {
	units := ofThis(c)
	if goja.IsString(c.Argument(0)) {
		units /= 8
	}
	if pieces, ok := c.result.(*goja.Object); ok {
		return units + 8*inside.Size(pieces)
	}
	return units + 8*c.ran
}
