package inside

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// A Scope mirrors the place where goja keeps the variables of a function or a block. It has
// all of them, with their names, only if the code has a direct eval that could ask for any.
type Scope struct {
	values, extraArgs []goja.Value
	names             map[unistring.String]uint32
	obj               *goja.Object
	outer             unsafe.Pointer
	funcType          uint8
}

func measureScope() {
	mirror.Require[Scope](mirror.Field(mirror.Field(reflect.TypeFor[goja.Runtime](), "vm").Type.Elem(), "stash").Type.Elem())
}

// Scopes yields the innermost scope of each script frame of the call stack, innermost first.
func (r Runtime) Scopes(yield func(*Scope) bool) {
	if r.vm.prg != nil && !yield((*Scope)(r.vm.stash)) {
		return
	}
	for i := len(r.vm.callStack) - 1; i > 0; i-- {
		if c := &r.vm.callStack[i]; c.prg != nil && !yield((*Scope)(c.stash)) {
			return
		}
	}
}

// Closure returns the scope that the running function was made in, or nil, and whether its text mentions "this".
func (r Runtime) Closure() (scope *Scope, usesThis bool) {
	if r.vm.sb < 1 {
		return nil, false
	}
	function, ok := r.vm.stack[r.vm.sb-1].(*goja.Object)
	if !ok {
		return nil, false
	}
	if stash := mirror.Named(mirror.Implementation(function), "stash"); stash.IsValid() {
		scope = (*Scope)(stash.UnsafePointer())
	}
	const longest = 4096 // a longer text is not worth searching at each statement
	text := sourceOf(function)
	return scope, len(text) > longest || strings.Contains(text, "this")
}

// Outer returns the scope around s, which is nil for the global one.
func (s *Scope) Outer() *Scope { return (*Scope)(s.outer) }

// IsFunction reports whether s is a function's own, and no block's.
func (s *Scope) IsFunction() bool { return s.funcType != 0 }

// Len returns the number of names, which only eval and further scripts can change.
func (s *Scope) Len() int { return len(s.names) }

// A Binding is a variable of a scope.
type Binding struct {
	Name  string
	index uint32
	isVar bool
}

// Bindings returns the variables in the order of their declarations.
func (s *Scope) Bindings() []Binding {
	const varFlag, flags = 1 << 30, 7 << 29
	bindings := make([]Binding, 0, len(s.names))
	for name, slot := range s.names {
		bindings = append(bindings, Binding{strings.TrimPrefix(name.String(), " "), slot &^ flags, slot&varFlag != 0}) // "this" has a space before it
	}
	slices.SortFunc(bindings, func(a, b Binding) int { return cmp.Compare(a.index, b.index) })
	return bindings
}

// Value returns nil for a variable whose declaration has not run.
func (s *Scope) Value(b Binding) goja.Value {
	if int(b.index) < len(s.values) && s.values[b.index] != nil {
		return s.values[b.index]
	}
	if b.isVar {
		return goja.Undefined()
	}
	return nil
}

func (t *trial) readsScopes() (holds bool) {
	t.call("scoped", t.rt.ToValue(func(goja.FunctionCall) goja.Value {
		block := slices.Collect(t.Scopes)[0]
		bindings := block.Bindings()
		holds = len(bindings) == 2 && bindings[1].Name == "unset" && block.Value(bindings[1]) == nil &&
			Number(block.Value(bindings[0])) == 7 && !block.IsFunction() && block.Outer().IsFunction()
		return nil
	}))
	return holds
}
