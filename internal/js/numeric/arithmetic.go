package numeric

import (
	"math"

	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// number is https://tc39.es/ecma262/#sec-tonumber. It reports false for a value that only goja can convert.
func number(r *register) (float64, bool) {
	switch {
	case r.IsNumber(), r.Kind == bytecode.Undefined:
		return r.N, true
	case r.Kind == bytecode.True:
		return 1, true
	}
	return 0, r.Kind < bytecode.Object
}

func truthy(r *register) bool {
	if !math.IsNaN(r.N) {
		return r.N != 0
	}
	return r.Kind >= bytecode.True && (r.Kind != bytecode.Other || r.Ref.ToBoolean())
}

func equal(a, b *register, strictly bool) (same, known bool) {
	nullish := func(r *register) bool { return r.Is(bytecode.Undefined) || r.Is(bytecode.Null) }
	switch {
	case a.Is(bytecode.Other) || b.Is(bytecode.Other):
		return false, false
	case a.Is(bytecode.Object) && b.Is(bytecode.Object):
		return a.Object() == b.Object(), true
	case strictly && (a.IsNumber() || b.IsNumber()):
		return a.N == b.N, true
	case strictly:
		return a.Kind == b.Kind, true
	case nullish(a) || nullish(b):
		return nullish(a) == nullish(b), true
	}
	x, xFits := number(a)
	y, yFits := number(b)
	return x == y, xFits && yFits
}

func (m *Machine) arithmetic(operator bytecode.Op, a, b float64) float64 {
	switch operator {
	case bytecode.Add:
		return a + b
	case bytecode.Subtract:
		return a - b
	case bytecode.Multiply:
		return a * b
	case bytecode.Divide:
		return a / b
	case bytecode.Remainder:
		if isInteger(a) && isInteger(b) && b != 0 {
			return math.Copysign(float64(int64(a)%int64(b)), a)
		}
		// The library takes a step for each bit by which a is longer.
		_, long := math.Frexp(a)
		_, short := math.Frexp(b)
		m.spent += charge(10+5*max(long-short, 0), 0)
		return math.Mod(a, b)
	case bytecode.Power:
		return power(a, b)
	}
	return bitwise(operator, bytecode.Int32(a), bytecode.Int32(b))
}

func bitwise(operator bytecode.Op, a, b int32) float64 {
	switch operator {
	case bytecode.And:
		return float64(a & b)
	case bytecode.Or:
		return float64(a | b)
	case bytecode.Xor:
		return float64(a ^ b)
	case bytecode.ShiftLeft:
		return float64(a << (b & 31))
	case bytecode.ShiftRight:
		return float64(a >> (b & 31))
	}
	return float64(uint32(a) >> (b & 31))
}

// isInteger reports whether an int64 holds n.
func isInteger(n float64) bool { return math.Abs(n) < 1<<63 && n == math.Trunc(n) }

func power(base, exponent float64) float64 {
	switch {
	case exponent == 2 && math.Abs(base) < 1<<26 && isInteger(base):
		return base * base
	case math.Abs(base) == 1 && (math.IsInf(exponent, 0) || math.IsNaN(exponent)):
		return math.NaN()
	}
	result := math.Pow(base, exponent)
	// As in goja, a power of integers is rounded once if an int64 holds it.
	if size := math.Abs(result); size > 1<<53 && size < 1<<63 && exponent > 0 && isInteger(base) && isInteger(exponent) {
		exact := int64(1)
		for range int(exponent) {
			exact *= int64(base)
		}
		return float64(exact)
	}
	return result
}

// A mathMethod is one of Math's, with its work.
type mathMethod struct {
	work  int
	one   func(float64) float64
	quick quickMethod
	// two is folded over the arguments, if there are more.
	two func(a, b float64) float64
}

var mathMethods = map[string]mathMethod{
	"abs": {work: 1, one: math.Abs, quick: absolute}, "sqrt": {work: 2, one: math.Sqrt, quick: squareRoot}, "cbrt": {work: 15, one: math.Cbrt},
	"floor": {work: 1, one: math.Floor, quick: floor}, "ceil": {work: 2, one: math.Ceil}, "trunc": {work: 2, one: math.Trunc}, "round": {work: 3, one: round},
	"sin": {work: 12, one: math.Sin}, "cos": {work: 12, one: math.Cos}, "tan": {work: 12, one: math.Tan},
	"asin": {work: 12, one: math.Asin}, "acos": {work: 12, one: math.Acos}, "atan": {work: 12, one: math.Atan},
	"sinh": {work: 15, one: math.Sinh}, "cosh": {work: 15, one: math.Cosh}, "tanh": {work: 15, one: math.Tanh},
	"exp": {work: 10, one: math.Exp}, "expm1": {work: 10, one: math.Expm1}, "log1p": {work: 10, one: math.Log1p},
	"log": {work: 10, one: math.Log}, "log2": {work: 15, one: math.Log2}, "log10": {work: 10, one: math.Log10},
	"fround": {work: 2, one: func(n float64) float64 { return float64(float32(n)) }},
	"sign":   {work: 2, one: sign},
	"max":    {work: 4, two: func(a, b float64) float64 { return max(a, b) }},
	"min":    {work: 4, two: func(a, b float64) float64 { return min(a, b) }},
	"imul":   {work: 4, two: func(a, b float64) float64 { return float64(bytecode.Int32(a) * bytecode.Int32(b)) }},
	"pow":    {work: 15, two: power}, "atan2": {work: 15, two: math.Atan2},
}

// A quickMethod is one of those that loops use most, and that need no call.
type quickMethod uint8

const (
	absolute quickMethod = iota + 1
	squareRoot
	floor
)

func (q quickMethod) of(n float64) float64 {
	switch q {
	case absolute:
		return math.Abs(n)
	case squareRoot:
		return math.Sqrt(n)
	}
	return math.Floor(n)
}

func round(n float64) float64 {
	below := math.Floor(n)
	if n-below >= 0.5 {
		below++
	}
	return math.Copysign(below, n)
}

func sign(n float64) float64 {
	if n == 0 || math.IsNaN(n) {
		return n
	}
	return math.Copysign(1, n)
}
