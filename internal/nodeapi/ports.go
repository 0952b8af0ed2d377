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
	loop Loop
	ev   *events.Events
	port *messaging.Port

	polling, heard, referenced, detached bool
}

func (a *API) installPorts(ev *events.Events) {
	messaging.InstallPorts(ev, messaging.Host{
		NewCourier: func(p *messaging.Port) messaging.Courier {
			c := &courier{loop: a.loop, ev: ev, port: p}
			c.poll() // a transferred port may be alone already
			return c
		},
		Describe:   func(i *idl.Interface) { a.describePort(i, ev) },
		CloneError: func(_ idl.Call, message string) *idl.Object { return a.realm.Exception("DataCloneError", message) },
	})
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

func (a *API) receiveMessageOnPort(port idl.Value) idl.Value {
	p, ok := idl.Unwrap[*messaging.Port](a.realm, port)
	switch {
	case !ok:
		panic(a.codedError("TypeError", "ERR_INVALID_ARG_TYPE", `The "port" argument must be a MessagePort instance`))
	case p.Waiting() == 0:
		return idl.Undefined()
	}
	return a.realm.Record(idl.Field{Name: "message", Value: p.Take()})
}

func (c *courier) Arrived(*messaging.Ports) { c.poll() }
func (c *courier) Started()                 { c.poll() }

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
	c.detached = true
	c.loop.Close(Job{Via: "port.close", Run: func() {
		c.port.HangUp()
		c.ev.Fire(c.port, "close")
	}})
}

func (c *courier) setRef(on bool) {
	switch {
	case c.detached || on == c.referenced:
		return
	case on:
		c.loop.Hold(1)
	default:
		c.loop.Hold(-1)
	}
	c.referenced = on
}

// hasNext reports whether a message can be delivered, or the last has been and the port is to close.
func (c *courier) hasNext() bool {
	if c.port.Waiting() > 0 {
		return c.port.Started()
	}
	return c.port.Alone()
}

func (c *courier) poll() {
	if c.polling || !c.hasNext() {
		return
	}
	c.polling = true
	left := 0
	c.loop.Signal(Job{
		Via: "message", Callback: events.FirstListener(c.port, "message"),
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
	default:
		c.port.Deliver()
	}
}
