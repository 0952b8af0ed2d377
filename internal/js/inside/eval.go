package inside

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/frameloop/frameloop/internal/js/inside/mirror"
)

// goja's eval takes text, so its code could not be rewritten. These are the parts of one that takes a tree.

//go:linkname compileAST github.com/dop251/goja.compileAST
func compileAST(tree *ast.Program, strict, inGlobal bool, evalVM *vm) (*goja.Program, error)

//go:linkname pushContext github.com/dop251/goja.(*vm).pushCtx
func pushContext(machine *vm)

//go:linkname popContext github.com/dop251/goja.(*vm).popCtx
func popContext(machine *vm)

//go:linkname runProgram github.com/dop251/goja.(*vm).runTry
func runProgram(*vm) *goja.Exception

// declaredByVar is a flag of an entry in a scope's names.
const declaredByVar = 1 << 30

// measureEval returns where the machine keeps a script's completion value.
func measureEval() uintptr {
	machine := mirror.Field(reflect.TypeFor[goja.Runtime](), "vm").Type.Elem()
	return mirror.Offset[goja.Value](machine, "result")
}

// An EvalContext is a place where code can be compiled and run as eval's.
type EvalContext struct {
	// Direct is false for the global scope, and Strict is true inside strict code.
	Direct, Strict bool

	runtime      Runtime
	variables    *Scope
	privateNames unsafe.Pointer
	function     goja.Value
}

// GlobalContext returns the scope of scripts.
func (r Runtime) GlobalContext() EvalContext {
	global := (*Scope)(r.vm.stash)
	for global.outer != nil {
		global = (*Scope)(global.outer)
	}
	return EvalContext{runtime: r, variables: global, function: goja.Undefined()}
}

// ContextOfCall is for the native function eval, as it runs. It is the caller's scope if that
// called it by the name "eval", for which goja keeps variables where a name can find them.
func (r Runtime) ContextOfCall(eval *goja.Object) EvalContext {
	caller := &r.vm.callStack[len(r.vm.callStack)-1]
	if callee, _ := r.NativeCall(); callee != eval || caller.prg == nil {
		return r.GlobalContext()
	}
	call := nameOf(caller.prg.instruction(caller.pc))
	if !strings.HasPrefix(call, "callEval") {
		return r.GlobalContext()
	}
	return EvalContext{
		Direct: true, Strict: strings.HasSuffix(call, "Strict"),
		runtime: r, variables: (*Scope)(caller.stash), privateNames: caller.privEnv, function: r.Caller(),
	}
}

// Caller returns the function that called the running native one, or undefined for a script.
func (r Runtime) Caller() goja.Value {
	if base := r.vm.callStack[len(r.vm.callStack)-1].sb; base > 0 {
		return r.vm.stack[base-1]
	}
	return goja.Undefined()
}

// CallerIsPlainlyCalled reports whether a script's own call, with no "new", started the function that called the running native one.
func (r Runtime) CallerIsPlainlyCalled() bool {
	n := len(r.vm.callStack)
	return n > 2 && r.vm.callStack[n-2].pc >= 0 // any other way in leaves a mark for goja to halt at
}

// ClearNewTarget makes new.target undefined in the function that called the running native one.
func (r Runtime) ClearNewTarget() { r.vm.callStack[len(r.vm.callStack)-1].newTarget = nil }

// instruction is the zero value outside the code.
func (p *program) instruction(pc int) reflect.Value {
	if pc < 0 || pc >= len(p.code) {
		return reflect.Value{}
	}
	found := codeOf((*goja.Program)(unsafe.Pointer(p))).Index(pc).Elem()
	if nameOf(found) == "entrance" { // which package bytecode has put in its place
		return settable(found.Elem().Field(0)).Elem()
	}
	return found
}

// blocks yields the scopes that a var in c would be hoisted through, and the one where it would land.
func (c EvalContext) blocks(yield func(*Scope) bool) {
	for e := c.variables; e != nil && yield(e) && e.funcType == 0; {
		e = (*Scope)(e.outer)
	}
}

// Forbids reports whether a let, a const or a class keeps code in c from declaring a var.
func (c EvalContext) Forbids(name unistring.String) bool {
	for e := range c.blocks {
		if flags, declared := e.names[name]; declared && flags&declaredByVar == 0 {
			return true
		}
	}
	return false
}

// Compile compiles a tree for [EvalContext.Run].
func (c EvalContext) Compile(tree *ast.Program) (*goja.Program, error) {
	inFunction := false
	for e := range c.blocks {
		inFunction = e.funcType != 0
	}
	vm := c.enter()
	defer popContext(vm)
	return compileAST(tree, c.Strict, !inFunction, vm)
}

func (c EvalContext) enter() *vm {
	vm := c.runtime.vm
	pushContext(vm)
	vm.stash, vm.privEnv = unsafe.Pointer(c.variables), c.privateNames
	return vm
}

// Run returns the code's completion value. What it throws goes on to the calling script.
func (c EvalContext) Run(p *goja.Program) goja.Value {
	vm := c.enter()
	top, completion := vm.sp, (*goja.Value)(unsafe.Add(unsafe.Pointer(vm), c.runtime.layout.completion))
	// A frame starts with its function, by which "super" is found, and its this, which eval's code looks up by name.
	if missing := top + 2 - len(vm.stack); missing > 0 {
		vm.stack = append(vm.stack, make([]goja.Value, missing)...)
	}
	vm.stack[top], vm.stack[top+1] = c.function, nil
	vm.prg, vm.pc, vm.sb, vm.sp, vm.args = (*program)(unsafe.Pointer(p)), 0, top+1, top+2, 0
	*completion = goja.Undefined()

	thrown := runProgram(vm)
	value := *completion
	vm.sp = top
	if popContext(vm); thrown != nil {
		panic(thrown)
	}
	return value
}
