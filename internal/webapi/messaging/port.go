package messaging

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// An end is one side of a channel. It keeps its messages as it passes from port to port.
type end struct {
	other  *end
	inbox  clock.Queue[message]
	port   *Port // nil while it is being transferred
	closed bool
}

type message struct {
	data *clone.Data
	pos  trace.Position
}

func newEnds() (a, b *end) {
	a, b = new(end), new(end)
	a.other, b.other = b, a
	return a, b
}

// A Port is a MessagePort, or the hidden one inside a Worker or its global scope.
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	events.Target
	owner   *Messaging
	end     *end       // nil once it has been transferred or closed
	target  dom.Target // where its events go
	line    tasks.Line
	started bool
	// queued counts the tasks that will each take a message, the running one included.
	queued int
	// eager ports, those of workers, queue a task for each message at once.
	eager bool
}

func (m *Messaging) newPort(e *end) *Port {
	p := &Port{owner: m, end: e, line: m.tasks.NewLine()}
	p.target, e.port = p, p
	return p
}

// NewWorkerPort returns the started port whose events go to a Worker object.
func (m *Messaging) NewWorkerPort(target dom.Target) *Port {
	outside, _ := newEnds()
	p := m.newPort(outside)
	p.target, p.eager, p.started = target, true, true
	return p
}

// OtherEnd returns the port inside the worker, which has yet to be started.
func (m *Messaging) OtherEnd(outside *Port, target dom.Target) *Port {
	p := m.newPort(outside.end.other)
	p.target, p.eager = target, true
	return p
}

// Line returns the source of the port's tasks.
func (p *Port) Line() tasks.Line { return p.line }

// PostMessage is postMessage(message, transfer) and postMessage(message, options).
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *Port) PostMessage(c idl.Call) {
	list := c.Arg(1)
	if !list.Iterable() {
		list = list.Dict().Get("transfer")
	}
	transfer := transferList(list)
	if own := p.Object(); own != nil && slices.Contains(transfer, idl.Value(own)) {
		panic(c.Exception("DataCloneError", "A port cannot be transferred through itself."))
	}
	msg := message{data: p.owner.write(c, transfer)}
	if p.end == nil || p.end.other.closed {
		return
	}
	to := p.end.other
	if n := to.inbox.Len(); n >= c.Limits.Pending {
		c.Engine.StopAtLimit(words.Say("runaway.messages").Int("waiting", n), limit.PendingFlag)
	}
	if c.Tracer.On() || p.owner.tasks.Chooser.Open() {
		msg.pos = c.Engine.Here()
	}
	to.inbox.Push(msg)
	if receiver := to.port; receiver != nil && receiver.started && (receiver.eager || receiver.queued == 0) {
		receiver.queue(p.owner, msg)
	}
}

// Start lets messages through.
func (p *Port) Start() {
	if p.started || p.end == nil {
		return
	}
	p.started = true
	waiting := p.end.inbox.Items()
	if !p.eager {
		waiting = waiting[:min(len(waiting), 1)]
	}
	for _, msg := range waiting {
		p.queue(p.owner, msg)
	}
}

func (p *Port) queue(from *Messaging, msg message) {
	p.queued++
	p.owner.post(from, &tasks.Task{Queue: trace.Messages, Line: p.line, Via: "postMessage", Pos: msg.pos, Steps: p.receive})
}

// receive dispatches one message. Chromium looks for more only after the last
// that it knew of, so those go behind whatever has been queued in the meantime.
func (p *Port) receive() {
	if p.end == nil {
		return
	}
	p.owner.dispatch(p.target, p.end.inbox.Pop().data, events.Fields{})
	if p.queued--; p.queued == 0 && p.end != nil {
		for _, msg := range p.end.inbox.Items() {
			p.queue(p.owner, msg)
		}
	}
}

func (p *Port) detach() *end {
	e := p.end
	p.end, e.port = nil, nil
	return e
}

// Close drops the messages that wait, and any that come later.
func (p *Port) Close() {
	if p.end != nil {
		e := p.detach()
		e.closed, e.inbox = true, clock.Queue[message]{}
	}
}

func (m *Messaging) describePort(i *idl.Interface) {
	members := idl.On[*Port](i)
	members.Action("postMessage", 1, (*Port).PostMessage)
	members.Action("start", 0, func(p *Port, _ idl.Call) { p.Start() })
	members.Action("close", 0, func(p *Port, _ idl.Call) { p.Close() })
	members.Attribute("onmessage", func(p *Port) idl.Value { return m.events.Handler(p, "message") }, func(p *Port, handler idl.Input) {
		m.events.SetHandler(p, "message", handler.Object())
		p.Start()
	})
	m.events.Handlers(i, "messageerror")
}

type channel struct{ port1, port2 *Port }

func (m *Messaging) describeChannel(i *idl.Interface) {
	members := idl.On[*channel](i)
	members.Constructor(0, func(idl.Call) *channel {
		a, b := newEnds()
		return &channel{m.newPort(a), m.newPort(b)}
	})
	members.Attribute("port1", func(c *channel) idl.Value { return m.realm.Wrap("MessagePort", c.port1) }, nil)
	members.Attribute("port2", func(c *channel) idl.Value { return m.realm.Wrap("MessagePort", c.port2) }, nil)
}
