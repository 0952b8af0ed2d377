package messaging

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/webapi/events"
)

// A Host is what differs between a browser's ports and Node's.
type Host struct {
	// NewCourier returns the courier for a new port.
	NewCourier func(*Port) Courier
	// Describe adds the rest of MessagePort's members, which include close and onmessage.
	Describe func(*idl.Interface)
	// CloneError returns the exception for a value that cannot be sent.
	CloneError func(c idl.Call, message string) *idl.Object
	// Positions says that somebody reads where each message was sent.
	Positions bool
}

// Ports is the message ports of one thread, on any host.
type Ports struct {
	host   Host
	realm  *idl.Realm
	events *events.Events
}

// InstallPorts defines MessagePort, MessageChannel and structuredClone.
func InstallPorts(ev *events.Events, host Host) *Ports {
	r := ev.Realm
	m := &Ports{host: host, realm: r, events: ev}
	r.Define("MessagePort", "EventTarget", m.describePort)
	r.Define("MessageChannel", "", m.describeChannel)
	r.Global.Function("structuredClone", 1, func(c idl.Call) idl.Value {
		value, _ := m.read(m.write(c, transferList(c.Arg(1).Dict().Get("transfer"))))
		return value
	})
	return m
}

func (m *Ports) newPort(e *end) *Port {
	p := &Port{owner: m, end: e}
	p.target, e.port = p, p
	p.Courier = m.host.NewCourier(p)
	return p
}

func (m *Ports) dispatch(target dom.Target, data *clone.Data, fields events.Fields) {
	fields["data"], fields["ports"] = m.read(data)
	m.events.Dispatch(target, events.Init{Class: "MessageEvent", Type: "message", Fields: fields})
}

func (m *Ports) describePort(i *idl.Interface) {
	members := idl.On[*Port](i)
	members.Action("postMessage", 1, (*Port).PostMessage)
	members.Action("start", 0, func(p *Port, _ idl.Call) { p.Start() })
	m.host.Describe(i)
	m.events.Handlers(i, "messageerror")
}

type channel struct{ port1, port2 *Port }

func (m *Ports) describeChannel(i *idl.Interface) {
	members := idl.On[*channel](i)
	members.Constructor(0, func(idl.Call) *channel {
		a, b := newEnds()
		return &channel{m.newPort(a), m.newPort(b)}
	})
	members.Attribute("port1", func(c *channel) idl.Value { return m.realm.Wrap("MessagePort", c.port1) }, nil)
	members.Attribute("port2", func(c *channel) idl.Value { return m.realm.Wrap("MessagePort", c.port2) }, nil)
}
