package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// support is the engine as rewritten code sees it. [rewrite.Runtime] describes the methods.
type support struct{ *Engine }

func (e support) Awaitable() *goja.Object {
	return e.cached("awaitable", func() *goja.Object {
		// Making a promise is most of the cost of awaiting a primitive. Await reads a
		// fulfilled one at once, and shows it to nobody, so one serves every time.
		state, resolve, _ := e.rt.NewPromise() // which the trace is not told of
		_ = resolve(goja.Undefined())
		reused := e.rt.ToValue(state).(*goja.Object)
		Define(reused, "constructor", e.promises.Constructor())
		e.cached("awaited", func() *goja.Object { return reused })
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			operand := call.Argument(0)
			if _, isObject := operand.(*goja.Object); !isObject {
				e.vm.SetResult(state, operand)
				return reused
			}
			if e.slowAwait {
				return e.Resolved(operand)
			}
			return operand
		})
	})
}

func (e support) AsyncNamer() *goja.Object {
	if e.follower == nil {
		return nil
	}
	return e.cached("asyncNamer", func() *goja.Object { return e.Function("", 2, e.follower.returnedByAsync) })
}

func (e support) NewTargetMender() *goja.Object {
	return e.cached("newTargetMender", func() *goja.Object {
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			if constructible := call.Argument(0).ToBoolean(); !constructible || e.vm.CallerIsPlainlyCalled() {
				e.vm.ClearNewTarget()
			}
			return nil
		})
	})
}

func (e support) SlowAwait() bool { return e.slowAwait }

func (e support) SlowIterable() *goja.Object {
	return e.builtin("asyncIteration").Get("slowly").(*goja.Object)
}

func (e support) AsyncGenerator() goja.Value {
	parts := e.builtin("asyncGenerator")
	start := e.cached("startAsyncGenerator", func() *goja.Object {
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			return e.Invoke(parts.Get("start"), nil, e.vm.Caller(), call.Argument(0))
		})
	})
	return inside.Badge{Value: start, Finish: parts.Get("finishFunction").(*goja.Object)}
}

func (e support) Resources() *goja.Object {
	return e.builtin("disposal").Get("resources").(*goja.Object)
}

func (e support) RegExp(pattern, flags string) (*goja.Object, string) {
	return e.regExps.literal(pattern, flags)
}

func (e support) RememberMatches() { e.regExps.remembering = true }

func (e support) Import(base string) *goja.Object {
	return e.Function("import", 1, func(call goja.FunctionCall) goja.Value {
		result := e.NewPromise()
		if e.OnImport == nil {
			result.Reject(e.rt.NewTypeError("There are no modules here"))
		} else if err := e.Try(func() { e.OnImport(base, call.Argument(0), call.Argument(1), result) }); err != nil {
			result.Reject(err.Value)
		}
		return result.Object
	})
}

func (e support) ProbeHiddenConstructors() { e.probeHiddenConstructors() }

func (e support) Keeper() *goja.Object {
	kept := goja.Undefined()
	return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
		if goja.IsUndefined(kept) {
			kept = call.Argument(0)
		}
		return kept
	})
}

func (e support) Skipper() *goja.Object {
	return e.cached("skipper", func() *goja.Object {
		return e.Function("", 0, func(call goja.FunctionCall) goja.Value {
			e.meter.Skip(call.Argument(0), call.Argument(1), call.Argument(2))
			return goja.Undefined()
		})
	})
}

func (e support) StackFormatter() *goja.Object { return e.passing("formatStack", e.FormatStack) }

func (e support) SpreadMeter() *goja.Object { return e.passing("spreadMeter", e.prices.Spread) }

func (e support) BigIntMeter(product bool) *goja.Object {
	if product {
		return e.passing("productMeter", e.prices.BigProduct)
	}
	return e.passing("sumMeter", e.prices.BigSum)
}

func (e support) Lookout(name string) *goja.Object {
	if e.Absent == nil {
		return nil
	}
	if look := e.Absent(name); look != nil {
		return e.passing("lookout for "+name, look)
	}
	return nil
}

// passing returns a function that gives its argument to act, and returns it.
func (e support) passing(name string, act func(goja.Value)) *goja.Object {
	return e.cached(name, func() *goja.Object {
		return e.Function("", 1, func(call goja.FunctionCall) goja.Value {
			act(call.Argument(0))
			return call.Argument(0)
		})
	})
}

func (e support) StopTooDeep(pos trace.Position) {
	if pos.File == inside.EvalFile {
		pos = e.lastPosition()
	}
	e.Stop(limit.Stop(words.Say("engine.huge-expression").Int("most", rewrite.MaxExpressionDepth), "").At(pos))
}
