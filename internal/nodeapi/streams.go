package nodeapi

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/trace"
)

// Ticker returns the nextTick of streams and sockets, which the trace tells from a script's own.
func (n natives) Ticker() *goja.Object {
	a := n.api
	return a.engine.Function("nextTick", 1, func(call goja.FunctionCall) goja.Value {
		a.loop.NextTick(a.job(trace.ViaStream, call, nil, 1))
		return goja.Undefined()
	})
}

// Gauge returns the function by which one side of a stream tells the trace how full it is.
func (n natives) Gauge(class, side string, objects bool) func(length, highWaterMark, ignored int, closed bool) {
	a := n.api
	a.Machine.gauges++
	fill := trace.Fill{ID: a.Machine.gauges, Writable: side == "writable", Objects: objects}
	return func(length, highWaterMark, ignored int, closed bool) {
		if t := a.engine.Tracer(); t.On() {
			fill.Length, fill.HighWaterMark, fill.Ignored, fill.Closed = length, highWaterMark, ignored, closed
			a.engine.Sync()
			t.Emit(trace.Event{Kind: trace.Buffer, Name: class, Pos: a.engine.Here(), Detail: fill})
		}
	}
}
