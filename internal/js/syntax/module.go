package syntax

import (
	"strings"

	"github.com/dop251/goja/ast"
)

// A Module is an ES module, parsed as the body of an async function.
type Module struct {
	*Unit
	Declarations
	Body *ast.FunctionLiteral
}

const modulePrefix, moduleSuffix = `(async function(){"use strict";`, "\n})"

// ParseModule returns a module that has a Unit even if there is a fault.
func ParseModule(source Source) (Module, *Fault) {
	declarations, code, fault := readDeclarations(source.Text)
	m := Module{Unit: NewUnit(source, modulePrefix, code, moduleSuffix), Declarations: declarations}
	if fault != nil {
		fault.Offset += m.Start
		return m, fault
	}
	if m.Body, fault = m.Function(m.Parse()); fault == nil {
		fault = m.complete(m.Body, m.Start)
	}
	return m, fault
}

// ExportedVariables lists the module's own variables that it exports.
func (d *Declarations) ExportedVariables() (locals []string) {
	for _, export := range d.Exports {
		if export.From == nil {
			locals = append(locals, export.Local)
		}
	}
	return locals
}

// IsModule reports whether source can run only as a module, because it imports, exports or awaits.
func IsModule(source Source) bool {
	is, known := modules.Get(source.Text)
	if !known {
		is = parsesOnlyAsModule(source)
		modules.Put(source.Text, source.Text, is)
	}
	return is
}

var modules Memo[string, bool]

func parsesOnlyAsModule(source Source) bool {
	if _, fault := ParseClassic(source, "(function(){", "\n})"); fault == nil {
		return strings.Contains(source.Text, "using") && awaitsResourceAtTopLevel(Scan(source.Text))
	}
	d, code, fault := readDeclarations(source.Text)
	if fault != nil || len(d.Requests)+len(d.Exports)+len(d.exported) > 0 {
		return true
	}
	return NewUnit(source, modulePrefix, code, moduleSuffix).Parse() == nil
}

// complete adds what only the tree can tell, and checks the names. shift is where the user's text starts in the tree's.
func (d *Declarations) complete(f *ast.FunctionLiteral, shift int) *Fault {
	variables := map[string]bool{}
	for _, list := range f.DeclarationList {
		for _, name := range bound(list.List) {
			variables[name.Name.String()] = true
		}
	}
	for _, s := range f.Body.List {
		for _, name := range declared(s) {
			if name.Name == defaultMask {
				name.Name = "default" // which no script can spell, and is the right name for a function
			}
			local := name.Name.String()
			if variables[local] = true; d.exported[int(s.Idx0())-1-shift] {
				d.Exports = append(d.Exports, Entry{Name: local, Local: local, Link: Link{Offset: int(name.Idx) - 1 - shift}})
			}
		}
	}
	imported, exported := map[string]Link{}, map[string]bool{}
	for _, e := range d.Imports {
		if _, again := imported[e.Name]; again || variables[e.Name] {
			return &Fault{e.Offset + shift, "Identifier '" + e.Name + "' has already been declared"}
		}
		imported[e.Name] = e.Link
	}
	for i, e := range d.Exports {
		origin, isImported := imported[e.Local]
		switch {
		case exported[e.Name]:
			return &Fault{e.Offset + shift, "Duplicate export of '" + e.Name + "'"}
		case e.From != nil, variables[e.Local]:
		case isImported:
			d.Exports[i].Link = origin
		default:
			return &Fault{e.Offset + shift, "Export '" + e.Local + "' is not defined in module"}
		}
		exported[e.Name] = true
	}
	return nil
}

// declared returns the identifiers that a statement declares.
func declared(s ast.Statement) []*ast.Identifier {
	switch s := s.(type) {
	case *ast.FunctionDeclaration:
		return []*ast.Identifier{s.Function.Name}
	case *ast.ClassDeclaration:
		return []*ast.Identifier{s.Class.Name}
	case *ast.LexicalDeclaration:
		return bound(s.List)
	case *ast.VariableStatement:
		return bound(s.List)
	}
	return nil
}

func bound(list []*ast.Binding) (names []*ast.Identifier) {
	for _, b := range list {
		names = append(names, BoundNames(b.Target)...)
	}
	return names
}

// BoundNames returns the identifiers that names and patterns declare.
func BoundNames(targets ...ast.Expression) (names []*ast.Identifier) {
	for _, target := range targets {
		switch t := target.(type) {
		case *ast.Identifier:
			names = append(names, t)
		case *ast.PropertyShort:
			names = append(names, &t.Name)
		case *ast.PropertyKeyed:
			names = append(names, BoundNames(t.Value)...)
		case *ast.AssignExpression:
			names = append(names, BoundNames(t.Left)...)
		case *ast.ArrayPattern:
			names = append(append(names, BoundNames(t.Elements...)...), BoundNames(t.Rest)...)
		case *ast.ObjectPattern:
			for _, property := range t.Properties {
				names = append(names, BoundNames(property)...)
			}
			names = append(names, BoundNames(t.Rest)...)
		}
	}
	return names
}
