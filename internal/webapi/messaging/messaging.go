// Package messaging is MessageChannel, postMessage, BroadcastChannel and structuredClone.
// Both hosts have [Ports], and a browser has the rest.
//
// https://html.spec.whatwg.org/multipage/web-messaging.html
package messaging

import (
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/loop/thread"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/trace"
)

// Messaging sends and receives the messages of one window or worker.
type Messaging struct {
	*Ports
	// Woken, if set, is called when another thread has given this one something to do.
	Woken func()

	tasks      *tasks.Scheduler
	broadcasts *Broadcasts
	origin     string // of a window
	closed     bool
}

// Install defines the interfaces. The threads of one page share their broadcasts.
func Install(ev *events.Events, scheduler *tasks.Scheduler, broadcasts *Broadcasts) *Messaging {
	m := &Messaging{tasks: scheduler, broadcasts: broadcasts}
	m.Ports = InstallPorts(ev, Host{
		NewCourier: m.newCourier, Describe: m.describeBrowserPort, Positions: scheduler.Tracer.On() || scheduler.Chooser.Open(),
		CloneError: func(c idl.Call, message string) *idl.Object { return c.Exception("DataCloneError", message) },
	})
	m.realm.Define("BroadcastChannel", "EventTarget", m.describeBroadcastChannel)
	return m
}

// InstallWindow adds window.postMessage, to a window of the given origin.
func (m *Messaging) InstallWindow(origin string) {
	r := m.realm
	m.origin = origin
	r.Global.Action("postMessage", 1, func(c idl.Call) { m.PostToWindow(c, m, func() idl.Value { return r.Global.Object() }) })
}

// PostToWindow sends a message to a window of the same thread. source returns what that one sees of the sender.
// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
func (m *Messaging) PostToWindow(c idl.Call, to *Messaging, source func() idl.Value) {
	r := m.realm
	target, transfer := c.Arg(1), c.Arg(2)
	if len(c.Args) < 3 && (target.Nullish() || target.Object() != nil) {
		options := target.Dict()
		target, transfer = options.Get("targetOrigin"), options.Get("transfer")
	}
	origin := target.StringOr("/")
	ours := origin == "*" || origin == "/" && to.origin == m.origin
	if origin != "*" && origin != "/" {
		parsed := urls.Parse(origin, "")
		if parsed == nil {
			panic(c.Exception("SyntaxError", "Invalid target origin '"+origin+"' in a call to 'postMessage'."))
		}
		ours = urls.Origin(parsed) == to.origin
	}
	data := m.write(c, transferList(transfer))
	if !ours {
		r.Tracer.Hint(trace.Position{}, words.Say("hint.message-dropped").Text("target", origin).Text("origin", to.origin))
		return
	}
	r.QueueTask(trace.Messages, "postMessage", func() {
		to.dispatch(to.events.Global, data, events.Fields{"origin": r.String(m.origin), "source": source()})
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
func (m *Messaging) post(from *Ports, task *tasks.Task) {
	switch {
	case m.closed:
	case from == m.Ports:
		m.tasks.Post(task)
	default:
		m.tasks.Deliver(task, from.realm.Clock.Now()+thread.Delay)
		m.Wake()
	}
}
