package prices

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// A finishedCall is a call of a built-in that has returned.
type finishedCall struct {
	goja.FunctionCall
	result goja.Value
	ran    int // statements, in its callbacks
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
