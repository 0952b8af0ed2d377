package js

import (
	"errors"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// code is a unit, rewritten and compiled. It belongs to no engine: each links a copy of its own.
type code struct {
	rewrite.Result
	unit         *syntax.Unit
	program      *goja.Program
	declarations syntax.Declarations // of a module
}

// A form is what a source is compiled as.
type form struct {
	kind, head string
	scopes     int
	topLevel   bool
}

// A recipe is all that code depends on.
type recipe struct {
	source syntax.Key
	form
	slowAwait, followed, tracesCalls, looksOut bool
}

// codes serves all the runs of a search, or of a file of tests.
var codes syntax.Memo[recipe, *code]

// compileOnce returns what compile made of the same source before, if it can.
func (e *Engine) compileOnce(source Source, as form, compile func() (*code, *Error)) (*code, *Error) {
	if e.variables != nil { // which are declared from the tree
		return compile()
	}
	key := recipe{source.Key(), as, e.slowAwait, e.follower != nil, e.tracer.Statements(), e.Absent != nil}
	if c, known := codes.Get(key); known {
		if _, linked := e.scripts[c.unit.File]; !linked { // an engine tells its scripts apart by their files
			return c, nil
		}
		return compile()
	}
	c, err := compile()
	if err == nil && !c.Particular {
		codes.Put(key, source.Text, c)
	}
	return c, err
}

// compile lets visit rewrite a unit that has parsed, and compiles the result.
func (e *Engine) compile(u *syntax.Unit, visit func(*rewrite.Rewriter)) (*code, *Error) {
	return e.compileWith(func(tree *ast.Program) (*goja.Program, error) { return goja.CompileAST(tree, false) }, u, visit)
}

func (e *Engine) compileWith(compiler func(*ast.Program) (*goja.Program, error), u *syntax.Unit, visit func(*rewrite.Rewriter)) (*code, *Error) {
	r := rewrite.New(u, support{e}, e.tracer.Statements())
	if e.variables != nil && u.File.Name() != "" && u.File.Name() != inside.EvalFile {
		r.KeepNames = true
		e.variables.Declare(u.Tree)
	}
	if visit(r); r.Refusal != nil {
		return nil, e.syntaxError(u, r.Refusal)
	}
	program, err := compiler(u.Tree)
	if refused := (*goja.CompilerSyntaxError)(nil); errors.As(err, &refused) {
		return nil, e.syntaxError(u, &syntax.Fault{Offset: refused.Offset, Message: refused.Message})
	}
	u.Release()
	return &code{Result: r.Result, unit: u, program: program}, nil
}

// link returns this engine's copy of code. It fills in the links that all code has.
func (e *Engine) link(c *code, links rewrite.Links) *goja.Program {
	sites, loops := c.Sites()
	links.Runtime, links.Probes = support{e}, e.rt.NewDynamicArray(&probes{engine: e, sites: sites})
	e.noteLoops(c.unit.File, loops)
	e.remember(c.unit, c.Operands)
	return e.vm.Link(c.program, c.Constants(&links))
}

// A script is what the engine keeps of a compiled unit, to be found by the file of a running frame.
type script struct {
	url      string
	operands []rewrite.Operand
}

func (e *Engine) remember(u *syntax.Unit, operands []rewrite.Operand) {
	if e.scripts == nil {
		e.scripts = map[*file.File]script{}
	}
	if u.File.Name() != inside.EvalFile || len(operands) > 0 { // a loop may make any number of those
		e.scripts[u.File] = script{u.URL, operands}
	}
}
