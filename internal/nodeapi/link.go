package nodeapi

import (
	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/loop/clock"
)

// A link is one end of the private channel between a loop and its parent: a process's IPC, or what
// a worker has besides its port.
type link struct {
	api    *API
	peer   *link
	source Source
	inbox  clock.Queue[func()]
	closed bool
	// context is AsyncLocalStorage's when it was made.
	context any
	// receive takes a message and its handle, and hangUp is called after the last. leads is for the trace.
	receive, hangUp, leads goja.Value
}

func newLinks(parent, child *API) (*link, *link) {
	up, down := &link{api: parent, source: parent.Machine.newSource()}, &link{api: child, source: parent.Machine.newSource()}
	up.peer, down.peer, up.context = down, up, parent.engine.Continuation()
	parent.own(up.Close)
	child.own(down.Close)
	return up, down
}

// Watch sets the script's functions.
func (k *link) Watch(receive, hangUp goja.Value) { k.receive, k.hangUp = receive, hangUp }

// Leads names the script's function that messages lead to.
func (k *link) Leads(callback goja.Value) { k.leads = callback }

// Later runs a step in a tick, as the function that messages lead to.
func (k *link) Later(step goja.Value) {
	a := k.api
	a.loop.NextTick(Job{Via: viaMessage, Callback: k.leads, Context: k.context, Run: func() { a.callAs(viaMessage, k.leads, step) }})
}

// post has the peer's thread run a step.
func (k *link) post(via string, callback goja.Value, step func()) {
	if to := k.peer; !k.closed && !to.closed {
		to.inbox.Push(step)
		to.api.loop.Post(Job{Via: via, Callback: callback, Context: to.context, Run: func() { to.Take() }}, to.source)
	}
}

// Take runs the oldest step that waits, and reports whether there was one.
func (k *link) Take() bool {
	waiting := k.inbox.Len() > 0
	if waiting {
		k.inbox.Pop()()
	}
	return waiting
}

// A passable is a handle that can go to another process.
type passable interface{ passTo(*API) any }

// Send sends a copy of a value, and with it a handle or nil.
func (k *link) Send(via string, value goja.Value, handle passable) {
	data, to := k.api.pack(value, nil), k.peer
	var passed any
	if handle != nil {
		passed = handle.passTo(to.api)
	}
	var callback goja.Value
	if via == viaMessage {
		callback = to.leads
	}
	k.post(via, callback, func() { to.api.engine.Invoke(to.receive, nil, to.api.unpack(data), to.api.rt.ToValue(passed)) })
}

const viaMessage = "message"

// Close drops what has yet to be taken, and tells the peer.
func (k *link) Close() {
	if to := k.peer; !k.api.Launch.Worker && !to.api.Launch.Worker {
		k.post("disconnect", nil, func() { to.api.engine.Invoke(to.hangUp, nil) })
	}
	k.closed, k.inbox = true, clock.Queue[func()]{}
}

// pack copies a value for another thread, or throws a DataCloneError.
func (a *API) pack(value goja.Value, transfer []goja.Value) *clone.Data {
	data, err := clone.Write(a.engine, value, transfer, a.cloning)
	if err != nil {
		panic(a.realm.Exception("DataCloneError", err.Error()))
	}
	return data
}

func (a *API) unpack(data *clone.Data) goja.Value {
	value, _ := data.Read(a.engine, a.cloning)
	return value
}
