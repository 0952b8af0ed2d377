package nodeapi

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/messaging"
)

// portBatch is how many messages a port delivers in one poll phase, if it has no more than that at the start.
const portBatch = 1000

// A courier delivers a port's messages in the poll phase, and keeps the loop alive while the port is referenced.
// https://nodejs.org/api/worker_threads.html#class-messageport
type courier struct {
	api    *API
	port   *messaging.Port
	source Source
	disown func()
	// context is AsyncLocalStorage's when the port was made, which all its events get.
	context any
	// A Worker's own port is hidden. Its messages go to forward, which leads to the script's function.
	hidden         bool
	forward, leads idl.Value
	// crossing counts the newest messages, which are still on their way from another thread. So is its hanging up, while parting is set.
	crossing int

	polling, heard, referenced, detached, parting bool
}

func (a *API) installPorts(ev *events.Events) {
	ports := messaging.InstallPorts(ev, messaging.Host{
		NewCourier: func(p *messaging.Port) messaging.Courier {
			c := &courier{api: a, port: p, source: a.Machine.newSource(), disown: func() {}, context: a.engine.Continuation()}
			if a.Launch.Worker { // no port outlives a main thread
				c.disown = a.own(func() { p.Close(); p.HangUp() })
			}
			c.poll() // a transferred port may be alone already
			return c
		},
		Describe:   func(i *idl.Interface) { a.describePort(i, ev) },
		CloneError: func(_ idl.Call, message string) *idl.Object { return a.realm.Exception("DataCloneError", message) },
	})
	a.events, a.cloning = ev, ports.Hooks()
	a.lazyGlobal("BroadcastChannel", "internal/worker/broadcast", "BroadcastChannel")
}

func (a *API) describePort(i *idl.Interface, ev *events.Events) {
	m := idl.On[*messaging.Port](i)
	of := func(p *messaging.Port) *courier { return p.Courier.(*courier) }
	m.Constructor(0, func(idl.Call) *messaging.Port {
		panic(a.codedError("TypeError", "ERR_CONSTRUCT_CALL_INVALID", "Constructor cannot be called"))
	})
	m.Action("close", 0, func(p *messaging.Port, c idl.Call) {
		if !c.Arg(0).Nullish() {
			a.engine.Invoke(p.Object().Get("once"), p.Object(), c.String("close"), c.Args[0])
		}
		p.Close()
	})
	m.Action("ref", 0, func(p *messaging.Port, _ idl.Call) { of(p).setRef(true) })
	m.Action("unref", 0, func(p *messaging.Port, _ idl.Call) { of(p).setRef(false) })
	m.Method("hasRef", 0, func(p *messaging.Port, c idl.Call) idl.Value { return c.Bool(of(p).referenced) })
	ev.Handlers(i, "message")
	ev.NodeMembers(i, a.callback)
}

func (a *API) portOf(port idl.Value) *messaging.Port {
	p, ok := idl.Unwrap[*messaging.Port](a.realm, port)
	if !ok {
		panic(a.codedError("TypeError", "ERR_INVALID_ARG_TYPE", `The "port" argument must be a MessagePort instance`))
	}
	return p
}

func (a *API) receiveMessageOnPort(port idl.Value) idl.Value {
	p := a.portOf(port)
	if p.Waiting() == 0 {
		return idl.Undefined()
	}
	return a.realm.Record(idl.Field{Name: "message", Value: p.Take()})
}

// Arrived gives each of another thread's messages a job of its own, so that a search can put something between two.
func (c *courier) Arrived(*messaging.Ports) {
	switch {
	case c.api.loop.Running() == c.api:
		c.poll()
	case c.port.Alone() && c.hidden: // the Worker closes it
	case c.port.Alone():
		c.parting = true
		c.api.loop.Post(Job{Via: "port.close", Context: c.context, Run: func() { c.parting = false; c.deliver() }}, c.source)
	default:
		c.crossing++
		c.api.loop.Post(Job{Via: viaMessage, Callback: c.listener(), Context: c.context, Run: func() { c.crossing--; c.deliver() }}, c.source)
	}
}

func (c *courier) Started() { c.poll() }

func (c *courier) listener() idl.Value {
	if c.hidden {
		return c.leads
	}
	return events.FirstListener(c.port, "message")
}

// ListenersChanged starts and references the port for its first listener, and undoes that after its last.
func (c *courier) ListenersChanged() {
	heard := events.FirstListener(c.port, "message") != nil
	if heard == c.heard {
		return
	}
	c.heard = heard
	if c.setRef(heard); heard {
		c.port.Start()
	} else {
		c.port.Pause()
	}
}

func (c *courier) Detached() {
	c.setRef(false)
	c.disown()
	if c.detached = true; c.api.over || c.hidden {
		return
	}
	c.api.loop.Close(Job{Via: "port.close", Context: c.context, Run: func() {
		c.port.HangUp()
		c.api.events.Fire(c.port, "close")
	}})
}

func (c *courier) setRef(on bool) {
	switch {
	case c.detached || on == c.referenced:
		return
	case on:
		c.api.loop.Hold(1)
	default:
		c.api.loop.Hold(-1)
	}
	c.referenced = on
}

// hasNext reports whether a message can be delivered, or the last has been and the port is to close.
func (c *courier) hasNext() bool {
	if c.port.Waiting() > 0 {
		return c.port.Started() && c.port.Waiting() > c.crossing
	}
	return c.port.Alone() && !c.parting
}

func (c *courier) poll() {
	if c.polling || !c.hasNext() {
		return
	}
	c.polling = true
	left := 0
	c.api.loop.Signal(Job{
		Via: viaMessage, Callback: c.listener(), Context: c.context,
		Run: func() {
			if left == 0 {
				left = max(c.port.Waiting(), portBatch)
			}
			c.deliver()
		},
		// Ticks and microtasks run after each message, and then the port looks for another.
		Again: func() bool {
			if left--; left > 0 && c.hasNext() {
				return true
			}
			c.polling = false
			c.poll()
			return false
		},
	})
}

func (c *courier) deliver() {
	switch {
	case !c.hasNext():
	case c.port.Waiting() == 0:
		c.port.Close()
	case c.hidden:
		c.api.callAs(viaMessage, c.leads, c.forward, c.port.Take())
	default:
		c.port.Deliver()
	}
}
