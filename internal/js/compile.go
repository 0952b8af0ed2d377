package js

import (
	"errors"
	"math/big"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/go-sourcemap/sourcemap"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// Source is the text of a script. The host emits its file's [trace.Source] event.
type Source struct {
	Text string
	// Pos is where Text starts. Line and Column are 0 for a whole file.
	Pos trace.Position
	// URL is what import() resolves against.
	URL string

	positions *sourcemap.Consumer // if Text has been stripped of types
}

// filler stands in a file's text for code that the user did not write. Columns do not count it.
const filler = "\x00"

// A unit is a source on its way to being compiled. The text to parse and the
// text to show have the same length, so an offset in one is an offset in the other.
type unit struct {
	parsed string
	file   *file.File
	url    string
	// start and end are the offsets of the user's text.
	start, end int
}

// newUnit places code, which is source's text with some of it masked, between prefix and suffix.
func newUnit(source Source, prefix, code, suffix string) *unit {
	// Blank lines and spaces put an inline script where it is in its page.
	lead := strings.Repeat("\n", max(int(source.Pos.Line)-1, 0)) + strings.Repeat(" ", max(int(source.Pos.Column)-1, 0))
	shown := strings.Repeat(filler, len(prefix)) + lead + source.Text
	name := source.Pos.File
	if name == "" {
		name = "<anonymous>"
	}
	u := &unit{
		url: source.URL, start: len(prefix) + len(lead),
		parsed: prefix + lead + withoutShebang(code) + suffix,
		file:   file.NewFile(name, shown+strings.Repeat(filler, len(suffix)), 1),
		end:    len(shown),
	}
	u.file.SetSourceMap(source.positions)
	return u
}

func withoutShebang(code string) string {
	if strings.HasPrefix(code, "#!") {
		return "//" + code[2:]
	}
	return code
}

func (u *unit) parse() (*ast.Program, *syntaxError) {
	tree, err := parser.ParseFile(nil, "", u.parsed, 0, parser.WithDisableSourceMaps)
	if list := (parser.ErrorList{}); errors.As(err, &list) {
		if list[0].Offset >= u.end {
			return nil, &syntaxError{u.end, "Unexpected end of input"}
		}
		return nil, &syntaxError{list[0].Offset, list[0].Message}
	}
	tree.File = u.file
	return tree, nil
}

// A parsedUnit has a tree unless it failed to parse.
type parsedUnit struct {
	*unit
	tree *ast.Program
}

// parseClassic parses code that is not a module. It may still use import().
func parseClassic(source Source, prefix, suffix string) (parsedUnit, *syntaxError) {
	u := newUnit(source, prefix, source.Text, suffix)
	tree, fault := u.parse()
	if fault != nil && strings.Contains(source.Text, "import") {
		code := []byte(source.Text)
		maskImportExpressions(code, scan(source.Text), false)
		u = newUnit(source, prefix, string(code), suffix)
		tree, fault = u.parse()
	}
	return parsedUnit{u, tree}, fault
}

// function takes the result of parsing a unit that wraps the user's text in a function expression, and returns that.
func (u *unit) function(tree *ast.Program, fault *syntaxError) (*ast.FunctionLiteral, *syntaxError) {
	if fault != nil {
		return nil, fault
	}
	if s, ok := tree.Body[0].(*ast.ExpressionStatement); ok && len(tree.Body) == 1 {
		if f, ok := s.Expression.(*ast.FunctionLiteral); ok {
			return f, nil
		}
	}
	return nil, &syntaxError{u.end, "Unexpected token }"} // the text closed the function early
}

func (e *Engine) newRewriter(u *unit) *rewriter {
	r := &rewriter{engine: e, file: u.file, url: u.url, probes: &probes{engine: e}, constants: map[*big.Int]goja.Value{}, scope: &scope{topLevel: true}}
	r.table = r.constant(e.rt.NewDynamicArray(r.probes), 1)
	return r
}

// compile compiles a tree that r has rewritten.
func (r *rewriter) compile(tree *ast.Program) (*goja.Program, *syntaxError) {
	if r.refusal != nil {
		return nil, r.refusal
	}
	program, err := goja.CompileAST(tree, false)
	if refused := (*goja.CompilerSyntaxError)(nil); errors.As(err, &refused) {
		return nil, &syntaxError{refused.Offset, refused.Message}
	}
	r.engine.vm.Link(program, r.constants)
	return program, nil
}

// withScopes puts a tree's one statement inside a "with" for each object, the first outermost.
func (r *rewriter) withScopes(tree *ast.Program, scopes []*goja.Object) {
	for i := len(scopes) - 1; i >= 0; i-- {
		tree.Body[0] = &ast.WithStatement{With: 1, Object: r.constant(scopes[i], 1), Body: tree.Body[0]}
	}
}

func (e *Engine) run(program *goja.Program) (goja.Value, *Error) {
	depth := e.vm.Depth()
	e.calls++
	result, err := e.rt.RunProgram(program)
	return e.returned(depth, result, err)
}

// RunScript runs a classic script, as a Script span, with no checkpoint
// afterwards. It returns the value of the last statement, if that is an expression.
func (e *Engine) RunScript(source Source) (goja.Value, *Error) {
	e.startScript(source)
	program, err := e.compileScript(source)
	result := goja.Undefined()
	if err == nil {
		result, err = e.run(program)
	}
	e.endScript()
	return result, err
}

func (e *Engine) startScript(source Source) {
	e.announce()
	e.tracer.Start(trace.Event{Work: trace.Script, Name: source.Pos.File, Pos: source.Pos})
	e.clock.Spend(clock.CostScript)
}

func (e *Engine) endScript() {
	e.announce()
	e.tracer.End()
}

func (e *Engine) compileScript(source Source) (*goja.Program, *Error) {
	if err := e.stripTypes(&source); err != nil {
		return nil, err
	}
	parsed, err := parseClassic(source, "", "")
	u, tree := parsed.unit, parsed.tree
	if err != nil {
		return nil, e.syntaxError(u, err)
	}
	r, n := e.newRewriter(u), directives(tree.Body)
	tree.Body = append(tree.Body[:n:n], r.statements(tree.Body[n:])...)
	program, err := r.compile(tree)
	return program, e.syntaxError(u, err)
}

// CompileFunction makes a function whose body is source, as for an on… attribute.
// Names are looked up in scopes, the last first, before the global object.
func (e *Engine) CompileFunction(source Source, name string, parameters []string, scopes ...*goja.Object) (*goja.Object, *Error) {
	return e.compileFunction(source, name, parameters, scopes, false)
}

// RunWrapped runs source as the body of a function, as a Script span. That is how CommonJS runs a file.
func (e *Engine) RunWrapped(source Source, parameters []string, this goja.Value, args ...goja.Value) *Error {
	e.startScript(source)
	fn, err := e.compileFunction(source, "", parameters, nil, true)
	if err == nil {
		_, err = e.Call(fn, this, args...)
	}
	e.endScript()
	return err
}

func (e *Engine) compileFunction(source Source, name string, parameters []string, scopes []*goja.Object, topLevel bool) (*goja.Object, *Error) {
	head := "(" + strings.Join(parameters, ", ") + ") {"
	if err := e.stripTypes(&source); err != nil {
		return nil, err
	}
	parsed, refused := parseClassic(source, "(function"+head, "\n})")
	u, tree := parsed.unit, parsed.tree
	f, refused := u.function(tree, refused)
	if refused != nil {
		return nil, e.syntaxError(u, refused)
	}
	r := e.newRewriter(u)
	r.within(&scope{start: file.Idx(u.start + 1), name: name, topLevel: topLevel}, func() { r.body(f.Body) })
	f.Source = "function " + name + head + "\n" + source.Text + "\n}"
	r.withScopes(tree, scopes)
	program, refused := r.compile(tree)
	if refused != nil {
		return nil, e.syntaxError(u, refused)
	}
	fn, err := e.run(program)
	if err != nil {
		return nil, err
	}
	define(fn.(*goja.Object), "name", e.rt.ToValue(name), goja.FLAG_FALSE)
	return fn.(*goja.Object), nil
}
