package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/class"
)

// wordAggregateErrors gives Promise.any's error V8's message. goja makes it with none, in the
// handler that it passes to then, so each such handler is followed by a look at the result.
func (e *Engine) wordAggregateErrors(promiseAny, then *goja.Object) {
	inside.Around(promiseAny, func(call goja.FunctionCall, original inside.Call) (result goja.Value) {
		behaviour, _ := inside.Native(then)
		plain := *behaviour
		defer func() { *behaviour = plain }()
		*behaviour = func(c goja.FunctionCall) goja.Value {
			if onRejected, ok := c.Argument(1).(*goja.Object); ok && inside.Definition(onRejected).File == nil {
				c.Arguments = []goja.Value{c.Argument(0), e.Function("", 1, func(rejection goja.FunctionCall) goja.Value {
					defer func() { e.wordAggregateError(result) }()
					return e.Invoke(onRejected, nil, rejection.Arguments...)
				})}
			}
			return plain(c)
		}
		result = original(call)
		e.wordAggregateError(result) // an empty list rejects at once
		return result
	})
}

func (e *Engine) wordAggregateError(promise goja.Value) {
	p := e.vm.Promise(promise)
	if p == nil || p.State() != goja.PromiseStateRejected {
		return
	}
	if reason, ok := p.Result().(*goja.Object); ok && class.Of(reason) == class.Error {
		_, aggregate := e.OwnProperty(reason, e.rt.ToValue("errors"))
		if _, worded := e.OwnProperty(reason, e.rt.ToValue("message")); aggregate && !worded {
			Define(reason, "message", e.rt.ToValue("All promises were rejected"))
		}
	}
}
