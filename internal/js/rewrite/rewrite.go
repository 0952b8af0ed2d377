// Package rewrite puts probes into a syntax tree, and replaces the syntax that goja
// lacks. The text is never changed, so positions and toString stay the user's.
//
// walk.go visits every node. What happens to the interesting ones is in statements.go,
// expressions.go, loop.go and asyncgen.go. names.go, traits.go and waitplan.go only read the tree.
package rewrite

import (
	"math/big"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/meter"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/trace"
)

// A Runtime has the functions that rewritten code calls. Each is asked for only by code that needs it.
type Runtime interface {
	// Awaitable returns the function that the operand of every await goes through.
	Awaitable() *goja.Object
	// AsyncNamer returns the function that takes the promise of an async function's call, and its name. It is nil if nobody reads the trace.
	AsyncNamer() *goja.Object
	// AsyncGenerator returns the driver that asyncgen.go describes.
	AsyncGenerator() *goja.Object
	// Import returns import() for a script at a URL.
	Import(base string) *goja.Object
	// EvalProber returns the function that passes eval's argument through [ProbeText].
	EvalProber() *goja.Object
	// Skipper returns [meter.Meter.Skip] as a function.
	Skipper() *goja.Object

	// Each of these returns a function that acts on its argument, and returns that.
	StackFormatter() *goja.Object
	SpreadMeter() *goja.Object
	BigIntMeter(product bool) *goja.Object

	// ProbeHiddenConstructors is called for code that could reach a function's constructor.
	ProbeHiddenConstructors()
	// StopTooDeep refuses an expression of over [MaxExpressionDepth] levels. It does not return.
	StopTooDeep(trace.Position)
}

// A Rewriter rewrites one unit. Its exported fields, but for the last, are the result.
type Rewriter struct {
	// Sites has an entry for each probe. The probe for site n is the expression probes[n].
	Sites []Site
	// Constants has the values that are to take the places of BigInt literals, once the tree is compiled.
	Constants map[*big.Int]goja.Value
	// Refusal is the first syntax error that only the rewriter can see.
	Refusal *syntax.Fault
	// KeepNames, if it is set first, lets the variables be read at every probe.
	KeepNames bool

	runtime    Runtime
	unit       *syntax.Unit
	file       *file.File
	table      ast.Expression
	traceCalls bool
	// meta makes import.meta, and is nil for a classic script. imported holds the names that a module imports.
	meta     func() *goja.Object
	imported map[unistring.String]bool

	scope          *Scope
	statementStart file.Idx
	depth, chains  int
	named          bool         // the innermost scope has had its names kept
	own            meter.Traits // of the statement that is being rewritten, so far
	site           int          // that statement's
	names
}

// New returns a rewriter for a unit that has parsed. With traceCalls, functions get probes where they start, pause and end.
func New(u *syntax.Unit, runtime Runtime, probes *goja.Object, traceCalls bool) *Rewriter {
	r := &Rewriter{
		Constants: map[*big.Int]goja.Value{},
		runtime:   runtime, unit: u, file: u.File, traceCalls: traceCalls, scope: &Scope{TopLevel: true},
	}
	r.table = r.constant(probes, 1)
	return r
}

// Script rewrites a classic script.
func (r *Rewriter) Script() {
	tree := r.unit.Tree
	n := directives(tree.Body)
	tree.Body = append(tree.Body[:n:n], r.statements(tree.Body[n:])...)
}

// Function rewrites a unit that is one function.
func (r *Rewriter) Function(f *ast.FunctionLiteral) { r.function(f) }

// Body rewrites a unit whose text has been wrapped in f. Names are looked up in scopes, the last first.
func (r *Rewriter) Body(f *ast.FunctionLiteral, name string, topLevel bool, scopes []*goja.Object) {
	r.within(&Scope{start: file.Idx(r.unit.Start + 1), Name: name, TopLevel: topLevel}, func() { r.body(f.Body) })
	for _, scope := range slices.Backward(scopes) {
		r.enclose(scope)
	}
}

// enclose puts the tree's one statement inside "with (scope)".
func (r *Rewriter) enclose(scope *goja.Object) {
	body := r.unit.Tree.Body
	body[0] = &ast.WithStatement{With: 1, Object: r.constant(scope, 1), Body: body[0]}
}

// Module turns m into
//
//	with (imports) function* () { "use strict"; yield register(() => a, () => b); body }
//
// where a and b are its exported variables. If m awaits, which is the result,
// the function is async and has await in place of yield.
func (r *Rewriter) Module(m syntax.Module, imports, register *goja.Object, meta func() *goja.Object) (awaits bool) {
	r.meta, r.imported = sync.OnceValue(meta), map[unistring.String]bool{}
	for _, entry := range m.Imports {
		r.imported[unistring.NewFromString(entry.Name)] = true
	}
	f := m.Body
	r.body(f.Body)

	var getters []ast.Expression
	for _, local := range m.ExportedVariables() {
		getters = append(getters, &ast.ArrowFunctionLiteral{
			Start: 1, End: 1, ParameterList: &ast.ParameterList{Opening: 1, Closing: 1},
			Body: &ast.ExpressionBody{Expression: identifier(unistring.NewFromString(local), 1)},
		})
	}
	registration := call(r.constant(register, 1), 1, getters...)
	var pause ast.Expression = &ast.AwaitExpression{Await: 1, Argument: registration}
	if !r.scope.awaits {
		f.Async, f.Generator, pause = false, true, &ast.YieldExpression{Yield: 1, Argument: registration}
	}
	f.Body.List = slices.Insert(f.Body.List, directives(f.Body.List), ast.Statement(&ast.ExpressionStatement{Expression: pause}))
	if len(m.Imports) > 0 {
		r.enclose(imports)
	}
	return r.scope.awaits
}

func (r *Rewriter) refuse(at file.Idx, message string) {
	if r.Refusal == nil {
		r.Refusal = &syntax.Fault{Offset: int(at) - 1, Message: message}
	}
}

// constant returns an expression for a value. It is a placeholder until the code is linked.
func (r *Rewriter) constant(value goja.Value, at file.Idx) ast.Expression {
	key := new(big.Int)
	r.Constants[key] = value
	return &ast.NumberLiteral{Idx: at, Value: key}
}
