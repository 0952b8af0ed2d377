package rewrite

import (
	"math/big"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/meter"
)

// A Result is what goes with a rewritten tree. It holds nothing of a runtime, so one serves many runs.
type Result struct {
	// Operands has what the messages of errors may quote.
	Operands []Operand
	// Awaits is set for a module with a top-level await.
	Awaits bool
	// Particular is set if the rewrite rests on what earlier scripts had declared, and so serves only once.
	Particular bool

	sites     []Site // the probe for site n is the expression probes[n]
	loops     []*meter.Loop
	constants []constant
	effects   []func(Runtime)
}

// Links is what one run of rewritten code is linked to.
type Links struct {
	Runtime
	Probes *goja.Object
	// Scopes are those of [Rewriter.Body], and the rest those of [Rewriter.Module].
	Scopes                    []*goja.Object
	Imports, Register, Finish *goja.Object
	Meta                      func() *goja.Object
}

// A need is an object that rewritten code uses.
type need func(*Links) *goja.Object

// A constant stands in the tree as a BigInt literal, until the code is linked.
type constant struct {
	key   *big.Int
	value func(*Links) goja.Value
}

func (r *Rewriter) constant(object need, at file.Idx) ast.Expression {
	return r.value(func(l *Links) goja.Value { return object(l) }, at)
}

func (r *Rewriter) value(value func(*Links) goja.Value, at file.Idx) ast.Expression {
	key := new(big.Int)
	r.constants = append(r.constants, constant{key, value})
	return &ast.NumberLiteral{Idx: at, Value: key}
}

// again returns another use of a constant.
func again(constant ast.Expression, at file.Idx) ast.Expression {
	return &ast.NumberLiteral{Idx: at, Value: constant.(*ast.NumberLiteral).Value}
}

// Constants readies a runtime for the code, and returns the values that take the places of the literals.
func (r *Result) Constants(l *Links) map[*big.Int]goja.Value {
	for _, effect := range r.effects {
		effect(l.Runtime)
	}
	values := make(map[*big.Int]goja.Value, len(r.constants))
	for _, c := range r.constants {
		values[c.key] = c.value(l)
	}
	return values
}

// Sites returns an entry for each probe, and the loops, all new, since a run counts in them.
func (r *Result) Sites() ([]Site, []*meter.Loop) {
	sites, loops, waits := slices.Clone(r.sites), copies[meter.Loop]{}, copies[meter.Wait]{}
	for i := range sites {
		s := &sites[i]
		s.Begins, s.RoundOf, s.Advances = loops.of(s.Begins), loops.of(s.RoundOf), loops.of(s.Advances)
		s.Starts, s.Repeats = waits.of(s.Starts), waits.of(s.Repeats)
	}
	all := make([]*meter.Loop, len(r.loops))
	for i, loop := range r.loops {
		all[i] = loops.of(loop)
	}
	return sites, all
}

// copies makes one copy of each value, however often it is asked.
type copies[T any] map[*T]*T

func (c copies[T]) of(original *T) *T {
	if original == nil {
		return nil
	}
	if c[original] == nil {
		c[original] = new(*original)
	}
	return c[original]
}
