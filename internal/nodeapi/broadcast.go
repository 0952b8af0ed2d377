package nodeapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A broadcast is a BroadcastChannel's handle.
type broadcast struct {
	api     *API
	name    string
	source  Source
	target  dom.Target // nil once it is closed
	disown  func()
	context any // AsyncLocalStorage's when it was opened
}

func (a *API) openBroadcast(name string, channel goja.Value) *broadcast {
	b := &broadcast{api: a, name: name, source: a.Machine.newSource(), context: a.engine.Continuation()}
	b.target, _ = idl.Unwrap[dom.Target](a.realm, channel)
	b.disown = a.own(b.Close)
	a.process.broadcasts = append(a.process.broadcasts, b)
	return b
}

// Send gives a copy of a value to the process's other channels of the same name.
func (b *broadcast) Send(value goja.Value) {
	data := b.api.pack(value, nil)
	for _, to := range b.api.process.broadcasts {
		if to == b || to.name != b.name {
			continue
		}
		to.api.loop.Post(Job{Via: viaMessage, Callback: events.FirstListener(to.target, "message"), Context: to.context, Run: func() {
			if to.target != nil {
				to.api.events.Dispatch(to.target, events.Init{Class: "MessageEvent", Type: "message", Fields: events.Fields{"data": to.api.unpack(data)}})
			}
		}}, to.source)
	}
}

// Close stops it hearing the others.
func (b *broadcast) Close() {
	p := b.api.process
	b.disown()
	b.target, p.broadcasts = nil, slices.DeleteFunc(p.broadcasts, func(other *broadcast) bool { return other == b })
}
