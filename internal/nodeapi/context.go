package nodeapi

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js"
)

// Context returns the natives of internal/context.js. The engine passes the context on to promise reactions, and a [Job] to callbacks.
func (n natives) Context() map[string]any {
	return map[string]any{
		"current": n.api.engine.Continuation,
		"enter": func(context goja.Value) {
			if js.IsNullish(context) {
				context = nil
			}
			n.api.enter(context)
		},
	}
}

// Within runs a step in a context of AsyncLocalStorage's, and then goes back to the one before.
func (a *API) Within(context any, step func()) {
	outer := a.engine.Continuation()
	a.enter(context)
	step()
	a.enter(outer)
}

// enter leaves promises untracked until a script has a context.
func (a *API) enter(context any) {
	if a.engine.Continuation() != context {
		a.engine.SetContinuation(context)
	}
}
