package esm

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/syntax"
)

// A binding is a variable of a module. An empty local is the module's namespace.
type binding struct {
	module *Module
	local  string
}

// link binds the imports of m and of all that it imports, or returns the first error among them.
//
// https://tc39.es/ecma262/#sec-moduledeclarationlinking
func (m *Module) link() (err *js.Error) {
	var modules []*Module
	m.graph(map[*Module]bool{}, func(next *Module) {
		if modules = append(modules, next); err == nil {
			err = next.parseErr
		}
	})
	for _, next := range slices.Backward(modules) {
		if err == nil && next.status == unlinked {
			err = next.bindImports()
		}
	}
	return err
}

func (m *Module) bindImports() *js.Error {
	e := m.engine
	constant := e.Function("", 1, func(goja.FunctionCall) goja.Value {
		panic(e.Runtime().NewTypeError("Assignment to constant variable."))
	})
	for i, entry := range slices.Concat(m.Imports, m.Exports) {
		if entry.From == nil {
			continue
		}
		found := m.follow(entry.Link, map[binding]bool{})
		if len(found) != 1 {
			problem := "does not provide an export named"
			if len(found) > 1 {
				problem = "contains conflicting star exports for name"
			}
			message := fmt.Sprintf("The requested module '%s' %s '%s'", entry.From.Specifier, problem, entry.Link.Name)
			return m.code.ErrorAt(entry.Offset, e.NewError("SyntaxError", message))
		}
		if i < len(m.Imports) {
			_ = m.code.Scope.DefineAccessorProperty(entry.Name, found[0].getter(), constant, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
	}
	m.status = linked
	return nil
}

// follow returns the bindings that one of m's links may mean.
func (m *Module) follow(l syntax.Link, seen map[binding]bool) []binding {
	if l.Name == "" {
		return []binding{{module: m.required[l.From]}}
	}
	return m.required[l.From].resolveExport(l.Name, seen)
}

// resolveExport returns the bindings that an exported name may mean. Only one is right.
//
// https://tc39.es/ecma262/#sec-resolveexport
func (m *Module) resolveExport(name string, seen map[binding]bool) (found []binding) {
	if seen[binding{m, name}] {
		return nil
	}
	seen[binding{m, name}] = true
	if m.foreign != nil { // whose names are not known until it has run
		return []binding{{m, name}}
	}
	for _, export := range m.Exports {
		switch {
		case export.Name != name:
		case export.From == nil:
			return []binding{{m, export.Local}}
		default:
			return m.follow(export.Link, seen)
		}
	}
	for _, star := range m.Stars {
		if name == "default" {
			break
		}
		for _, b := range m.required[star].resolveExport(name, seen) {
			switch guess := b.module.foreign != nil; {
			case len(found) == 1 && found[0].module.foreign != nil && !guess:
				found[0] = b
			case len(found) == 0 || !guess && !slices.Contains(found, b):
				found = append(found, b)
			}
		}
	}
	return found
}

func (b binding) getter() goja.Value {
	m := b.module
	if b.local != "" && m.foreign == nil {
		return m.code.Getters[b.local]
	}
	return m.engine.Runtime().ToValue(func(goja.FunctionCall) goja.Value {
		if b.local == "" {
			return m.Namespace()
		}
		if value, ok := m.values[b.local]; ok {
			return value
		}
		panic(m.engine.NewError("SyntaxError", "The requested module does not provide an export named '"+b.local+"'"))
	})
}

// Namespace returns the object that "import * as" gives. m must have been run.
func (m *Module) Namespace() *goja.Object {
	if m.namespace == nil {
		names, getters := map[string]bool{}, map[string]goja.Value{}
		m.exportedNames(names, map[*Module]bool{})
		for name := range names {
			if found := m.resolveExport(name, map[binding]bool{}); len(found) == 1 {
				getters[name] = found[0].getter()
			}
		}
		m.namespace = m.engine.NewNamespace(getters)
	}
	return m.namespace
}

func (m *Module) exportedNames(names map[string]bool, seen map[*Module]bool) {
	if seen[m] {
		return
	}
	seen[m] = true
	for _, export := range m.Exports {
		names[export.Name] = true
	}
	if m.foreign != nil {
		for name := range m.values {
			names[name] = true
		}
	}
	for _, star := range m.Stars {
		m.required[star].exportedNames(names, seen)
	}
}
