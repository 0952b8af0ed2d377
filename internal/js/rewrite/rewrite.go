// Package rewrite puts probes into a syntax tree, and replaces the syntax that goja
// lacks. The text is never changed, so positions and toString stay the user's.
//
// walk.go visits every node. What happens to the interesting ones is in statements.go,
// expressions.go, calls.go, loop.go and asyncgen.go. Once a body has its probes, lower.go passes over
// its statements for blockfunction.go and using.go. names.go, traits.go and waitplan.go only read the tree.
package rewrite

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside"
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
	// SlowAwait reports whether async code is to take the ticks that it did before 2019.
	// The operand of every "for await" then goes through SlowIterable.
	SlowAwait() bool
	SlowIterable() *goja.Object
	// AsyncGenerator returns the driver that asyncgen.go describes.
	AsyncGenerator() goja.Value
	// Resources returns the function that using.go describes.
	Resources() *goja.Object
	// RegExp returns a function that makes the value of a literal, or else what is wrong with that.
	RegExp(pattern, flags string) (copier *goja.Object, problem string)
	// Import returns import() for a script at a URL.
	Import(base string) *goja.Object
	// Keeper returns a new function, which keeps the first object that it is given, and returns that from then on.
	Keeper() *goja.Object
	// NewTargetMender returns the function that a body calls first if it reads new.target. Its argument tells whether that can be set.
	NewTargetMender() *goja.Object
	// Skipper returns [meter.Meter.Skip] as a function.
	Skipper() *goja.Object

	// Each of these returns a function that acts on its argument, and returns that.
	StackFormatter() *goja.Object
	SpreadMeter() *goja.Object
	BigIntMeter(product bool) *goja.Object
	// Lookout's is nil unless the name is that of a member which the host lacks.
	Lookout(name string) *goja.Object

	// ProbeHiddenConstructors is called for code that could reach a function's constructor.
	ProbeHiddenConstructors()
	// RememberMatches is called for code that could read RegExp.$1.
	RememberMatches()
	// StopTooDeep refuses an expression of over [MaxExpressionDepth] levels. It does not return.
	StopTooDeep(trace.Position)
}

// A Rewriter rewrites one unit.
type Rewriter struct {
	Result
	// Refusal is the first syntax error that only the rewriter can see.
	Refusal *syntax.Fault
	// KeepNames, if it is set first, lets the variables be read at every probe.
	KeepNames bool

	runtime    Runtime
	unit       *syntax.Unit
	file       *file.File
	table      ast.Expression
	traceCalls bool
	// imported holds the names that a module imports. It is nil for a classic script.
	imported map[unistring.String]bool

	scope          *Scope
	statementStart file.Idx
	depth, chains  int
	named          bool         // the innermost scope has had its names kept
	own            meter.Traits // of the statement that is being rewritten, so far
	site           int          // that statement's
	names
	keys map[unistring.String]unistring.String // the names of properties, so far
	// readsNewTarget is set if the innermost function that is no arrow does, so far.
	readsNewTarget bool

	// forbids tells the names that a script's top level cannot declare by var.
	forbids func(unistring.String) bool
	// These count the "with" statements around the node in hand, and the uses of "super" so far.
	withs, supers int
	// silent has the probes at the top level of eval's code, which must leave its completion value alone.
	silent map[*ast.ExpressionStatement]bool
}

// New returns a rewriter for a unit that has parsed. With traceCalls, functions get probes where they start, pause and end.
func New(u *syntax.Unit, runtime Runtime, traceCalls bool) *Rewriter {
	r := &Rewriter{runtime: runtime, unit: u, file: u.File, traceCalls: traceCalls, scope: &Scope{TopLevel: true}, keys: map[unistring.String]unistring.String{}}
	r.table = r.constant(func(l *Links) *goja.Object { return l.Probes }, 1)
	return r
}

// Script rewrites a classic script.
func (r *Rewriter) Script(global inside.EvalContext) {
	for _, s := range r.unit.Tree.Body {
		if isUsing, _ := r.usingIn(s); isUsing {
			r.refuse(s.Idx0(), "A 'using' declaration cannot be at the top level of a script: put it in a block, a function or a module")
		}
	}
	r.program(global)
}

// Eval rewrites eval's code.
func (r *Rewriter) Eval(scope inside.EvalContext) {
	r.silent = map[*ast.ExpressionStatement]bool{}
	if scope.Direct {
		r.withs++ // for all that is known
	}
	r.program(scope)
}

func (r *Rewriter) program(scope inside.EvalContext) {
	tree := r.unit.Tree
	n := directives(tree.Body)
	r.scope.strict = scope.Strict || usesStrict(tree.Body)
	r.forbids = func(name unistring.String) bool {
		r.Particular = true
		return scope.Forbids(name)
	}
	tree.Body = append(tree.Body[:n:n], r.statements(tree.Body[n:])...)
	r.lower(&tree.Body, nil, &tree.DeclarationList)
}

// Function rewrites a unit that is one function.
func (r *Rewriter) Function(f *ast.FunctionLiteral) { r.function(f) }

// Body rewrites a unit whose text has been wrapped in f. Names are looked up in so many scopes, the last first.
func (r *Rewriter) Body(f *ast.FunctionLiteral, name string, topLevel bool, scopes int) {
	r.withs = scopes
	r.within(&Scope{start: file.Idx(r.unit.Start + 1), Name: name, TopLevel: topLevel}, func() {
		r.body(f.Body)
		r.lower(&f.Body.List, f.ParameterList, &f.DeclarationList)
	})
	for i := range scopes {
		r.enclose(func(l *Links) *goja.Object { return l.Scopes[scopes-1-i] })
	}
}

// enclose puts the tree's one statement inside "with (scope)".
func (r *Rewriter) enclose(scope need) {
	body := r.unit.Tree.Body
	body[0] = &ast.WithStatement{With: 1, Object: r.constant(scope, 1), Body: body[0]}
}

// Module turns m into
//
//	with (imports) function* () { "use strict"; yield register(() => a, () => b); body }
//
// where a and b are its exported variables. If m awaits,
// the function is async and has await in place of yield. It ends by calling finish, with what it threw if it did.
func (r *Rewriter) Module(m syntax.Module) {
	finish := func(l *Links) *goja.Object { return l.Finish }
	r.imported = map[unistring.String]bool{}
	for _, entry := range m.Imports {
		r.imported[unistring.NewFromString(entry.Name)] = true
	}
	f := m.Body
	r.body(f.Body)

	var getters []ast.Expression
	for _, local := range m.ExportedVariables() {
		getters = append(getters, arrow(identifier(unistring.NewFromString(local), 1), 1))
	}
	pause := &ast.ExpressionStatement{}
	f.Body.List = slices.Insert(f.Body.List, directives(f.Body.List), ast.Statement(pause))
	r.lower(&f.Body.List, nil, &f.DeclarationList)
	registration := call(r.constant(func(l *Links) *goja.Object { return l.Register }, 1), 1, getters...)
	pause.Expression = &ast.AwaitExpression{Await: 1, Argument: registration}
	if r.scope.awaits {
		n, caught := directives(f.Body.List), identifier(caughtName, 1)
		body := append(functionsAsVariables(f.Body.List[n:], &f.DeclarationList), quietly(call(r.constant(finish, 1), 1), 1))
		catch := &ast.CatchStatement{Catch: 1, Parameter: caught, Body: block(1, quietly(call(r.constant(finish, 1), 1, caught), 1))}
		f.Body.List = append(f.Body.List[:n], &ast.TryStatement{Try: 1, Body: block(1, body...), Catch: catch})
	} else {
		f.Async, f.Generator, pause.Expression = false, true, &ast.YieldExpression{Yield: 1, Argument: registration}
	}
	if len(m.Imports) > 0 {
		r.enclose(func(l *Links) *goja.Object { return l.Imports })
	}
	r.Awaits = r.scope.awaits
}

func (r *Rewriter) refuse(at file.Idx, message string) {
	if r.Refusal == nil {
		r.Refusal = &syntax.Fault{Offset: int(at) - 1, Message: message}
	}
}
