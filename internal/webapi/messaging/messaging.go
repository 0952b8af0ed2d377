// Package messaging is MessageChannel, postMessage, BroadcastChannel and structuredClone.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html
package messaging

import (
	"time"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/js/clone"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/trace"
)

// ThreadDelay is how long a message takes to reach another thread.
const ThreadDelay = 100 * time.Microsecond

// Messaging sends and receives the messages of one window or worker.
type Messaging struct {
	// Woken, if set, is called when another thread has given this one something to do.
	Woken func()

	realm      *idl.Realm
	events     *events.Events
	tasks      *tasks.Scheduler
	broadcasts *Broadcasts
	closed     bool
}

// Install defines the interfaces. The threads of one page share their broadcasts.
func Install(ev *events.Events, scheduler *tasks.Scheduler, broadcasts *Broadcasts) *Messaging {
	r := ev.Realm
	m := &Messaging{realm: r, events: ev, tasks: scheduler, broadcasts: broadcasts}
	r.Define("MessagePort", "EventTarget", m.describePort)
	r.Define("MessageChannel", "", m.describeChannel)
	r.Define("BroadcastChannel", "EventTarget", m.describeBroadcastChannel)
	r.Global.Function("structuredClone", 1, func(c idl.Call) idl.Value {
		value, _ := m.read(m.write(c, transferList(c.Arg(1).Dict().Get("transfer"))))
		return value
	})
	return m
}

// InstallWindow adds window.postMessage.
// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func (m *Messaging) InstallWindow() {
	r := m.realm
	r.Global.Action("postMessage", 1, func(c idl.Call) {
		target, transfer := c.Arg(1), c.Arg(2)
		if len(c.Args) < 3 && (target.Nullish() || target.Object() != nil) {
			options := target.Dict()
			target, transfer = options.Get("targetOrigin"), options.Get("transfer")
		}
		origin := target.StringOr("/")
		ours := origin == "*" || origin == "/"
		if !ours {
			parsed := urls.Parse(origin, "")
			if parsed == nil {
				panic(c.Exception("SyntaxError", "Invalid target origin '"+origin+"' in a call to 'postMessage'."))
			}
			ours = urls.Origin(parsed) == network.Origin
		}
		data := m.write(c, transferList(transfer))
		if !ours {
			r.Tracer.Emit(trace.Event{Kind: trace.Hint, Text: "a message for " + origin + " was dropped: this page's origin is " + network.Origin})
			return
		}
		r.QueueTask(trace.Messages, "postMessage", func() {
			m.dispatch(m.events.Global, data, events.Fields{"origin": r.String(network.Origin), "source": r.Global.Object()})
		})
	})
}

// Wake says that another thread has given this one something to do.
func (m *Messaging) Wake() {
	if m.Woken != nil {
		m.Woken()
	}
}

// Close makes the thread deaf, once it has ended.
func (m *Messaging) Close() { m.closed = true }

// post queues a task for a message, which came from this thread or from another.
func (m *Messaging) post(from *Messaging, task *tasks.Task) {
	switch {
	case m.closed:
	case from == m:
		m.tasks.Post(task)
	default:
		m.tasks.Deliver(task, from.realm.Clock.Now()+ThreadDelay)
		m.Wake()
	}
}

func (m *Messaging) dispatch(target dom.Target, data *clone.Data, fields events.Fields) {
	fields["data"], fields["ports"] = m.read(data)
	m.events.Dispatch(target, events.Init{Class: "MessageEvent", Type: "message", Fields: fields})
}
