package nodeapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/trace"
)

// Workers returns the natives of the files in internal/worker.
func (n natives) Workers() map[string]any {
	a := n.api
	return map[string]any{
		"newSource": func() int64 { return int64(a.Machine.newSource()) },
		"start":     a.startWorker,
		// self and gift are a worker's own end of its link, and what its parent gave it.
		"self": func() *link { return a.self.Link.peer },
		"gift": func() goja.Value { return a.unpack(a.self.gift) },
		"id":   a.ID,
		"parentEnv": func() *goja.Object {
			return a.rt.NewDynamicObject(sharedEnv{a.self.parent.libraries["process"].(*goja.Object).Get("env").(*goja.Object)})
		},
		"hide": func(port *goja.Object, forward, leads goja.Value) {
			c := a.portOf(port).Courier.(*courier)
			c.hidden, c.forward, c.leads = true, forward, leads
		},
		"broadcast": a.openBroadcast,
	}
}

// startWorker starts a thread. source orders its link among the handles that were made with it.
func (a *API) startWorker(launch Launch, source Source, gift goja.Value, transfer []goja.Value) *child {
	data := a.pack(gift, transfer)
	launch.Worker = true
	a.openOutput() // to pipe the worker's into
	a.process.lastThread++
	c := &child{parent: a, ID: a.process.lastThread, gift: data, context: a.engine.Continuation()}
	c.adopt(a.loop.Start(launch))
	c.api.process, c.api.realm.TimeOrigin = a.process, a.realm.TimeOrigin
	c.Link, _ = newLinks(a, c.api)
	// Node hears of a worker's end ahead of anything else in the poll phase.
	c.Link.source, c.exits = source, source-farSource
	return c
}

// Terminate stops a worker wherever it is.
func (c *child) Terminate() {
	if a := c.api; a != nil && !a.exiting {
		a.killedBy, a.exitCode = "terminate", a.rt.ToValue(1)
		a.loop.Kill()
	}
}

// sharedEnv is the parent's process.env, as a worker with SHARE_ENV sees it. Strings belong to no engine.
type sharedEnv struct{ *goja.Object }

func (e sharedEnv) Has(name string) bool    { return slices.Contains(e.Keys(), name) }
func (e sharedEnv) Delete(name string) bool { return e.Object.Delete(name) == nil }

func (e sharedEnv) Get(name string) goja.Value {
	if value := e.Object.Get(name); value != nil && goja.IsString(value) {
		return value
	}
	return nil
}

func (e sharedEnv) Set(name string, value goja.Value) bool {
	return e.Object.Set(name, value.String()) == nil
}

// A relay carries one of a worker's output streams to its parent, which does the writing. After a write, the
// next ones wait until the worker's loop hears that the parent has taken it.
//
// https://nodejs.org/api/worker_threads.html#synchronous-blocking-of-stdio
type relay struct {
	lines   []trace.Event
	waiting bool
}

func (c *child) relay(fd int, line trace.Event) {
	r := &c.relays[fd]
	if r.lines = append(r.lines, line); !r.waiting || c.api.exiting {
		c.flush(fd)
	}
}

func (c *child) flush(fd int) {
	r, worker, parent := &c.relays[fd], c.api, c.parent
	lines := r.lines
	if len(lines) == 0 {
		return
	}
	r.lines, r.waiting = nil, true
	worker.loop.Hold(1)
	via := [...]string{stdout: "worker.stdout", stderr: "worker.stderr"}[fd]
	c.Link.peer.post(via, nil, func() {
		for _, line := range lines {
			if !c.call("capture", fd, streamText(line)).ToBoolean() {
				parent.print(line)
			}
		}
		c.Link.post(via, nil, func() {
			worker.loop.Hold(-1)
			r.waiting = false
			c.flush(fd)
		})
	})
}

// A workerReport is how a worker would have reported an error, which its parent now has a copy of.
type workerReport trace.Event

// fail gives the parent an exception that a worker did not catch.
func (c *child) fail(value goja.Value, report trace.Event) {
	worker, parent := c.api, c.parent
	var data *clone.Data
	parts := worker.library("internal/worker/errors").(*goja.Object)
	if worker.engine.Try(func() { data = worker.pack(worker.engine.Invoke(parts.Get("dismantle"), nil, value), nil) }) != nil {
		data = worker.pack(worker.rt.ToValue(report.Text), nil)
	}
	c.Link.peer.post("worker.error", nil, func() {
		copied := parent.engine.Invoke(parent.library("internal/worker/errors").(*goja.Object).Get("rebuild"), nil, parent.unpack(data))
		if o, ok := copied.(*goja.Object); ok && o.ClassName() == "Error" {
			parent.engine.Attach(o, workerReport(report))
		}
		c.call("error", copied)
	})
}
