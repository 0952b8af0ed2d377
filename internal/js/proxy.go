package js

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
)

// copyTrapArguments gives the apply and construct traps an array of their own. goja's lies
// on its stack, so one that a spy keeps would change with the next call.
func (e *Engine) copyTrapArguments(proxy, revocable *goja.Object) {
	inside.AroundNew(proxy, func(args []goja.Value, newTarget *goja.Object, original inside.Construct) *goja.Object {
		return original(e.withRelay(args), newTarget)
	})
	inside.Around(revocable, func(call goja.FunctionCall, original inside.Call) goja.Value {
		call.Arguments = e.withRelay(call.Arguments)
		return original(call)
	})
}

// withRelay replaces the handler among a proxy's arguments, if the target can be called.
func (e *Engine) withRelay(args []goja.Value) []goja.Value {
	if len(args) < 2 {
		return args
	}
	handler, isObject := args[1].(*goja.Object)
	if _, callable := goja.AssertFunction(args[0]); !callable || !isObject {
		return args
	}
	return []goja.Value{args[0], e.rt.NewDynamicObject(trapRelay{e, handler})}
}

// A trapRelay stands in for a handler. Only goja sees it, and only reads from it.
type trapRelay struct {
	engine  *Engine
	handler *goja.Object
}

func (r trapRelay) Get(name string) goja.Value {
	trap := r.handler.Get(name)
	if _, callable := goja.AssertFunction(trap); !callable {
		return trap
	}
	return r.engine.rt.ToValue(func(call goja.FunctionCall) goja.Value {
		args := slices.Clone(call.Arguments)
		switch name {
		case "apply":
			args[2] = r.copyOf(args[2])
		case "construct":
			args[1] = r.copyOf(args[1])
		}
		return r.engine.Invoke(trap, r.handler, args...)
	})
}

func (r trapRelay) copyOf(array goja.Value) goja.Value {
	source := array.(*goja.Object)
	items := make([]goja.Value, source.Get("length").ToInteger())
	for i := range items {
		items[i] = source.Get(strconv.Itoa(i))
	}
	return r.engine.Array(items...)
}

func (trapRelay) Set(string, goja.Value) bool { return false }
func (trapRelay) Has(string) bool             { return false }
func (trapRelay) Delete(string) bool          { return false }
func (trapRelay) Keys() []string              { return nil }
