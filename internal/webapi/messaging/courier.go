package messaging

import (
	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/trace"
)

// A taskCourier delivers a port's messages as Chromium does, each in a task.
type taskCourier struct {
	owner *Messaging
	port  *Port
	line  tasks.Line
	// queued counts the tasks that will each take a message, the running one included.
	queued int
	// eager ones, those of workers, queue a task for each message at once.
	eager bool
}

func (m *Messaging) newCourier(p *Port) Courier {
	return &taskCourier{owner: m, port: p, line: m.tasks.NewLine()}
}

// NewWorkerPort returns the started port whose events go to a Worker object, and the source of its tasks.
func (m *Messaging) NewWorkerPort(target dom.Target) (*Port, tasks.Line) {
	outside, _ := newEnds()
	c := m.hiddenPort(outside, target)
	c.port.Start()
	return c.port, c.line
}

// OtherEnd returns the port inside the worker, which has yet to be started.
func (m *Messaging) OtherEnd(outside *Port, target dom.Target) *Port {
	return m.hiddenPort(outside.end.other, target).port
}

func (m *Messaging) hiddenPort(e *end, target dom.Target) *taskCourier {
	c := m.newPort(e).Courier.(*taskCourier)
	c.port.target, c.eager = target, true
	return c
}

func (c *taskCourier) Arrived(from *Ports) {
	if waiting := c.port.end.inbox.Items(); c.port.started && (c.eager || c.queued == 0) {
		c.queue(from, waiting[len(waiting)-1:])
	}
}

func (c *taskCourier) Started() {
	waiting := c.port.end.inbox.Items()
	if !c.eager {
		waiting = waiting[:min(len(waiting), 1)]
	}
	c.queue(c.owner.Ports, waiting)
}

func (*taskCourier) ListenersChanged() {}
func (*taskCourier) Detached()         {}

func (c *taskCourier) queue(from *Ports, messages []message) {
	for _, msg := range messages {
		c.queued++
		c.owner.post(from, &tasks.Task{Queue: trace.Messages, Line: c.line, Via: "postMessage", Pos: msg.pos, Steps: c.receive})
	}
}

// receive dispatches one message. Chromium looks for more only after the last
// that it knew of, so those go behind whatever has been queued in the meantime.
func (c *taskCourier) receive() {
	if c.port.end == nil {
		return
	}
	c.port.Deliver()
	if c.queued--; c.queued == 0 && c.port.end != nil {
		c.queue(c.owner.Ports, c.port.end.inbox.Items())
	}
}

func (m *Messaging) describeBrowserPort(i *idl.Interface) {
	members := idl.On[*Port](i)
	members.Action("close", 0, func(p *Port, _ idl.Call) { p.Close() })
	members.Attribute("onmessage", func(p *Port) idl.Value { return m.events.Handler(p, "message") }, func(p *Port, handler idl.Input) {
		m.events.SetHandler(p, "message", handler.Object())
		p.Start()
	})
}
