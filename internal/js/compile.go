package js

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/syntax"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/trace"
)

// Source is the text of a script.
type Source = syntax.Source

// NeedsTranslating reports whether a file's name makes it TypeScript or JSX.
func NeedsTranslating(name string) bool { return syntax.NeedsTranslating(name) }

// translate makes a source plain JavaScript, and keeps the texts that it came from, for excerpts.
func (e *Engine) translate(source *Source) *Error {
	if e.Prepare != nil {
		*source = e.Prepare(*source)
	}
	source.Settings.KeepImports = e.node
	if fault := source.Translate(); fault != nil {
		return e.syntaxError(syntax.NewUnit(*source, "", source.Text, ""), fault)
	}
	if source.Map == nil {
		return nil
	}
	if e.originals == nil {
		e.originals = map[string]string{}
	}
	for _, original := range source.Map.Originals {
		e.originals[original.Name] = original.Text
	}
	return nil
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
	if err := e.translate(&source); err != nil {
		return nil, err
	}
	c, err := e.compileOnce(source, form{kind: "script"}, func() (*code, *Error) {
		u, fault := syntax.ParseClassic(source, "", "")
		if fault != nil {
			return nil, e.syntaxError(u, fault)
		}
		return e.compile(u, func(r *rewrite.Rewriter) { r.Script(e.vm.GlobalContext()) })
	})
	if err != nil {
		return nil, err
	}
	return e.link(c, rewrite.Links{}), nil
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
	if err := e.translate(&source); err != nil {
		return nil, err
	}
	c, err := e.compileOnce(source, form{"function", name + head, len(scopes), topLevel}, func() (*code, *Error) {
		u, fault := syntax.ParseClassic(source, "(function"+head, "\n})")
		f, fault := u.Function(fault)
		if fault != nil {
			return nil, e.syntaxError(u, fault)
		}
		f.Source = "function " + name + head + "\n" + source.Text + "\n}"
		return e.compile(u, func(r *rewrite.Rewriter) { r.Body(f, name, topLevel, len(scopes)) })
	})
	if err != nil {
		return nil, err
	}
	fn, err := e.run(e.link(c, rewrite.Links{Scopes: scopes}))
	if err != nil {
		return nil, err
	}
	define(fn.(*goja.Object), "name", e.rt.ToValue(name), goja.FLAG_FALSE)
	return fn.(*goja.Object), nil
}

// compileLiteral compiles a unit that is one function expression. fault is that of its parsing.
func (e *Engine) compileLiteral(u *syntax.Unit, fault *syntax.Fault) (*code, *Error) {
	f, fault := u.Function(fault)
	if fault != nil {
		return nil, e.syntaxError(u, fault)
	}
	return e.compile(u, func(r *rewrite.Rewriter) { r.Function(f) })
}
