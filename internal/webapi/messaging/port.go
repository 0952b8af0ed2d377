package messaging

import (
	"slices"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/clock"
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
	alone  bool // it has been told that the other is closed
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

// A Courier is a host's way of getting one port's messages to it, by calling [Port.Deliver].
type Courier interface {
	// Arrived is called for each new message, with the thread that sent it, and when the other side hangs up.
	Arrived(from *Ports)
	// Started is called when the port begins to take messages.
	Started()
	// ListenersChanged is called when the port gains or loses a listener for its messages.
	ListenersChanged()
	// Detached is called when the port has been closed or transferred.
	Detached()
}

// A Port is a MessagePort, or the hidden one inside a Worker or its global scope.
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
type Port struct {
	events.Target
	Courier Courier

	owner   *Ports
	end     *end       // nil once it has been transferred or closed
	left    *end       // the other side, once it has been closed
	target  dom.Target // where its events go
	started bool
}

// PostMessage is postMessage(message, transfer) and postMessage(message, options).
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
func (p *Port) PostMessage(c idl.Call) {
	list := c.Arg(1)
	if !list.Iterable() {
		list = list.Dict().Get("transfer")
	}
	transfer := transferList(list)
	if own := p.Object(); own != nil && slices.Contains(transfer, idl.Value(own)) {
		panic(p.owner.host.CloneError(c, "A port cannot be transferred through itself."))
	}
	msg := message{data: p.owner.write(c, transfer)}
	if p.end == nil || p.end.other.closed {
		return
	}
	to := p.end.other
	if n := to.inbox.Len(); n >= c.Limits.Pending {
		c.Engine.StopAtLimit(words.Say("runaway.messages").Int("waiting", n), limit.PendingFlag)
	}
	if p.owner.host.Positions {
		msg.pos = c.Engine.Here()
	}
	if to.inbox.Push(msg); to.port != nil {
		to.port.Courier.Arrived(p.owner)
	}
}

// Start lets messages through.
func (p *Port) Start() {
	if !p.started && p.end != nil {
		p.started = true
		p.Courier.Started()
	}
}

// Pause undoes Start.
func (p *Port) Pause() { p.started = false }

// Started reports whether messages may be delivered.
func (p *Port) Started() bool { return p.started }

// Waiting returns the number of messages that have not been delivered.
func (p *Port) Waiting() int {
	if p.end == nil {
		return 0
	}
	return p.end.inbox.Len()
}

// Deliver fires the event for the oldest message. One must be waiting.
func (p *Port) Deliver() { p.owner.dispatch(p.target, p.end.inbox.Pop().data, events.Fields{}) }

// Take returns the oldest message with no event. One must be waiting.
func (p *Port) Take() idl.Value {
	value, _ := p.owner.read(p.end.inbox.Pop().data)
	return value
}

func (p *Port) detach() *end {
	e := p.end
	p.end, e.port = nil, nil
	p.Courier.Detached()
	return e
}

// Close drops the messages that wait, and any that come later.
func (p *Port) Close() {
	if p.end != nil {
		e := p.detach()
		e.closed, e.inbox, p.left = true, clock.Queue[message]{}, e.other
	}
}

// HangUp tells the other side, if this one has been closed. Node does so, and browsers do not.
func (p *Port) HangUp() {
	if other := p.left; other != nil {
		if other.alone = true; other.port != nil {
			other.port.Courier.Arrived(p.owner)
		}
	}
}

// Alone reports whether the port is open, and its other side has hung up.
func (p *Port) Alone() bool { return p.end != nil && p.end.alone }

// AddEventListener implements [dom.Target].
func (p *Port) AddEventListener(l *dom.Listener) {
	if p.Target.AddEventListener(l); l.Type == "message" {
		p.Courier.ListenersChanged()
	}
}

// RemoveEventListener implements [dom.Target].
func (p *Port) RemoveEventListener(l *dom.Listener) {
	if p.Target.RemoveEventListener(l); l.Type == "message" {
		p.Courier.ListenersChanged()
	}
}
