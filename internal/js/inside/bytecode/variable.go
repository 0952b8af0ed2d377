package bytecode

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// A Variable is how code refers to one that is not on the stack: by name, or else by how many scopes out it is.
type Variable struct {
	Name         unistring.String
	Level, Index int
}

// A Cell is where a variable or a data property is kept. Two are equal if they are the same place.
type Cell struct {
	scope *Scope
	index int
	owner *baseObject
	name  unistring.String
}

// The flags beside the index of a variable that has a name.
const (
	constantFlag = 1 << 31
	varFlag      = 1 << 30
	indexMask    = 1<<24 - 1
)

// Size returns the number of variables in the scope that is level scopes out.
func (s *Scope) Size(level int) int { return len(s.out(level).values) }

func (s *Scope) out(level int) *Scope {
	for range level {
		s = (*Scope)(s.outer)
	}
	return s
}

// Find returns a variable's place and value. The value is nil if there is none yet, or if a script could see the search.
func (m *VM) Find(from *Scope, v Variable) (cell Cell, value goja.Value, writable bool) {
	if v.Name == "" {
		scope := from.out(v.Level)
		return Cell{scope: scope, index: v.Index}, scope.values[v.Index], true
	}
	for scope := from; scope != nil; scope = scope.out(1) {
		if o := scope.obj; o != nil { // of a "with", such as a module's imports
			if self(o).Type != m.plain || baseOf(o).prototype != nil || baseOf(o).values[v.Name] != nil {
				return Cell{}, nil, false
			}
		} else if index, ok := scope.names[v.Name]; ok {
			return Cell{scope: scope, index: int(index & indexMask)}, scope.values[index&indexMask], index&constantFlag == 0
		}
	}
	return m.Own(m.Global(), v.Name)
}

// Global returns the global object, whose properties are variables.
func (m *VM) Global() *goja.Object { return m.vm.r.GlobalObject() }

func (m *VM) isOrdinary(o *goja.Object) bool {
	t := self(o).Type
	return t == m.plain || t == m.templated || t == m.templatedArray
}

// Own is [VM.Find] for an ordinary object's own data property.
func (m *VM) Own(o *goja.Object, name unistring.String) (cell Cell, value goja.Value, writable bool) {
	if !m.isOrdinary(o) {
		return Cell{}, nil, false
	}
	cell, value = Cell{owner: baseOf(o), name: name}, baseOf(o).values[name]
	if p := m.described(value); p != nil {
		if p.accessor {
			return Cell{}, nil, false
		}
		return cell, p.value, p.writable
	}
	return cell, value, true
}

// described returns v as a property with attributes, if it is one.
func (m *VM) described(v goja.Value) *property {
	if w := words(v); w.Type == m.property {
		return (*property)(w.Data)
	}
	return nil
}

// Get returns a data property that o has or inherits, or else nil. It leaves out an array's length, and the global variables.
func (m *VM) Get(o *goja.Object, name unistring.String) (value goja.Value, writable bool) {
	// An object that builds its properties on first use may have one that it does not show.
	for o != nil && (self(o).Type == m.plain || self(o).Type == m.array) && baseOf(o).values[name] == nil {
		o = baseOf(o).prototype
	}
	if o != nil && o != m.Global() {
		_, value, writable = m.Own(o, name)
	}
	return value, writable
}

// Store writes to a cell that is writable.
func (m *VM) Store(c Cell, value goja.Value) {
	if c.scope != nil {
		c.scope.values[c.index] = value
	} else if p := m.described(c.owner.values[c.name]); p != nil {
		p.value = value
	} else {
		c.owner.values[c.name] = value
	}
}

// Function returns the code and the scope of a script's function that is neither async nor a generator, or else nil.
func (m *VM) Function(o *goja.Object) (code *Program, scope *Scope, arrow bool) {
	t := self(o).Type
	if t != m.function && t != m.arrow && t != m.method {
		return nil, nil, false
	}
	f := (*function)(self(o).Data)
	return f.prg, f.stash, t == m.arrow
}

// Result returns where goja keeps the value of a script's latest statement.
func (m *VM) Result() *goja.Value { return &m.vm.result }

// MayUseArguments reports whether anything in a script's function could reach its arguments object.
func MayUseArguments(o *goja.Object) bool {
	text := (*function)(self(o).Data).src
	return strings.Contains(text, "arguments") || strings.Contains(text, "eval") || strings.Contains(text, `\u`)
}
