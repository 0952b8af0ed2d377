package variables

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/trace"
)

// lexical is the Index of the slot of a variable that a scope holds, which has no value before its declaration.
const lexical = -2

// A scope is one of goja's, and which of its variables are shown.
type scope struct {
	*inside.Scope
	topLevel, usesThis bool
	bindings           []inside.Binding
	known              int // how many names it had when bindings was made
}

// enter takes note of the running code's scopes, and returns the innermost and the first that is not the code's own.
func (w *Watcher) enter(innermost *inside.Scope, topLevel bool) (own, closure trace.Ref) {
	outside, usesThis := w.VM.Closure()
	if topLevel {
		for outside = innermost; !outside.IsFunction() && outside.Outer() != nil; {
			outside = outside.Outer()
		}
		w.home = outside
		w.scopeNode(outside, scope{topLevel: true})
	}
	for s := innermost; s != outside && s.Outer() != nil; s = s.Outer() {
		w.scopeNode(s, scope{usesThis: usesThis})
	}
	return w.seeScope(innermost), w.seeScope(outside)
}

// scopeNode returns the node of s, which is made as like says if there is none.
func (w *Watcher) scopeNode(s *inside.Scope, like scope) *node {
	n := w.scopes[s]
	if n == nil {
		like.Scope, like.topLevel = s, like.topLevel || s.Outer() == nil || w.modules[s]
		n = &node{Contents: trace.Contents{Ref: w.NewRef(), TopLevel: like.topLevel}, scope: &like}
		w.scopes[s] = n
		if like.topLevel {
			w.modules[s] = true
		}
	}
	return n
}

// seeScope has a scope read, and all those around it. It may be nil.
func (w *Watcher) seeScope(s *inside.Scope) trace.Ref {
	if s == nil {
		return 0
	}
	n := w.scopeNode(s, scope{})
	if n.seen != w.looks {
		w.see(n)
		n.Outer = w.seeScope(s.Outer())
	}
	return n.Ref
}

func (w *Watcher) variables(slots []inside.Slot, s *scope) (_ []inside.Slot, total int) {
	if s.known != s.Len() {
		s.known, s.bindings = s.Len(), slices.DeleteFunc(s.Bindings(), s.hides)
	}
	for _, b := range s.bindings[:min(len(s.bindings), scopeFields)] {
		slots = append(slots, inside.Slot{Name: unistring.NewFromString(b.Name), Index: lexical, Value: s.Value(b)})
	}
	if total = len(s.bindings); s.Outer() != nil {
		return slots, total
	}
	for _, name := range w.ownGlobals() {
		if value, ok := w.VM.Own(w.Global, name); ok {
			if total++; total <= scopeFields {
				slots = append(slots, inside.Slot{Name: name, Value: value})
			}
		}
	}
	return slots, total
}

// hides reports whether a variable is the engine's, and not one that the user wrote.
func (s *scope) hides(b inside.Binding) bool {
	switch b.Name {
	case "", "arguments":
		return true
	case "this":
		return !s.usesThis
	case "exports", "require", "module", "__filename", "__dirname":
		return s.topLevel && s.IsFunction()
	}
	return strings.HasPrefix(b.Name, "%")
}

// globals tells the global object's properties that scripts made from the host's.
type globals struct {
	hosts map[unistring.String]bool
	// own is good while the object has count names, the last of which is newest.
	own    []unistring.String
	count  int
	newest unistring.String
	// modules has the scopes of top-level code, even those whose nodes have been forgotten.
	modules map[*inside.Scope]bool
}

// Declare is for each of the user's files, before it runs.
func (w *Watcher) Declare(tree *ast.Program) {
	if w.hosts == nil {
		w.hosts, w.modules = w.VM.AllNames(w.Global), map[*inside.Scope]bool{}
	}
	for _, s := range tree.Body {
		if f, ok := s.(*ast.FunctionDeclaration); ok && f.Function.Name != nil {
			delete(w.hosts, f.Function.Name.Name)
		}
	}
	for _, declaration := range tree.DeclarationList {
		for _, b := range declaration.List {
			if name, ok := b.Target.(*ast.Identifier); ok {
				delete(w.hosts, name.Name)
			}
		}
	}
	w.count = 0
}

func (w *Watcher) ownGlobals() []unistring.String {
	names := w.VM.OwnNames(w.Global)
	if len(names) > 0 && (len(names) != w.count || names[len(names)-1] != w.newest) {
		w.count, w.newest = len(names), names[len(names)-1]
		w.own = slices.DeleteFunc(slices.Clone(names), func(name unistring.String) bool { return w.hosts[name] })
	}
	return w.own
}
