package js

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/inside"
	"github.com/frameloop/frameloop/internal/js/inside/bytecode"
)

// shortQueue is the length up to which goja's own shift and unshift, which move every element, are quick enough.
const shortQueue = 16

// quickenQueues makes shift and unshift take the same time for an array of any length.
func (e *Engine) quickenQueues(arrays *goja.Object) {
	isQueueMethod := func(name string) bool { return name == "shift" || name == "unshift" }
	e.lazy.AmendMembers(arrays, isQueueMethod, func(name string, method *goja.Object) {
		inside.Around(method, func(call goja.FunctionCall, original inside.Call) goja.Value {
			o, ok := call.This.(*goja.Object)
			if !ok || inside.Size(o) <= shortQueue {
				return original(call)
			}
			var queue *bytecode.Array
			if vm := e.bytecode(); vm != nil {
				queue = vm.Queue(o)
			}
			room, hasRoom := e.vm.Attached(o).(*bytecode.Room)
			switch {
			case queue == nil || !hasRoom && e.vm.Attached(o) != nil:
				e.Work(inside.Size(o) / 2)
				return original(call)
			case name == "shift":
				return queue.Shift()
			case !hasRoom:
				room = &bytecode.Room{}
				e.vm.Attach(o, room)
			}
			queue.Unshift(room, call.Arguments)
			return e.rt.ToValue(queue.Len())
		})
	})
}
