package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/rewrite"
	"github.com/frameloop/frameloop/internal/js/variables"
	"github.com/frameloop/frameloop/trace"
)

func (e *Engine) watchVariables() {
	e.variables = variables.New(variables.Config{
		VM: e.vm, Global: e.rt.GlobalObject(), NewRef: e.tracer.NewRef,
		Promise: func(o *goja.Object) trace.PromiseID { return e.follower.known(o).ID() },
	})
}

// look returns what has become of the variables by a probe, or nil if there is nothing to tell.
// fresh says that the probe's function has just joined the call stack.
func (e *Engine) look(s *rewrite.Site, fresh bool) trace.Detail {
	if e.variables == nil {
		return nil
	}
	if look, news := e.variables.Look(s.Scope.TopLevel, fresh); news {
		return look
	}
	return nil
}

func (e *Engine) tellLook(look trace.Detail) {
	if look != nil {
		e.tracer.Emit(trace.Event{Kind: trace.Looked, Detail: look})
	}
}

// lookAway says that compiled code is changing the variables.
func (e *Engine) lookAway() {
	if e.variables != nil {
		if look, news := e.variables.Suspend(); news {
			e.tellLook(look)
		}
	}
}

// lookAtRest shows what the last statement did, once the call stack is empty.
func (e *Engine) lookAtRest() {
	if e.variables != nil && e.vm.Depth() == 0 {
		if look, news := e.variables.Rest(); news {
			e.tellLook(look)
		}
	}
}
