// Package sockets is WebSocket and EventSource. Routes play the server's part.
package sockets

import (
	"time"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/urls"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

type host struct {
	realm  *idl.Realm
	events *events.Events
	client *network.Client
}

// Install defines the interfaces, for a window or a worker.
func Install(ev *events.Events, client *network.Client) {
	h := &host{ev.Realm, ev, client}
	h.realm.Define("WebSocket", "EventTarget", h.describeWebSocket)
	h.realm.Define("EventSource", "EventTarget", h.describeEventSource)
}

// A connection is what both interfaces have: an address, and things on their way from it, in order.
type connection struct {
	events.Target
	*host
	via         string
	url, origin string
	line        tasks.Line
	pending     []*tasks.Task
}

func (h *host) connectionTo(via string, u *url.Url) connection {
	return connection{host: h, via: via, url: u.Href(false), origin: urls.Origin(u), line: h.client.Tasks.NewLine()}
}

func (h *host) parse(c idl.Call) *url.Url {
	u := urls.Parse(c.Arg(0).String(), h.client.Base())
	if u == nil {
		panic(c.Exception("SyntaxError", "The URL '"+c.Arg(0).String()+"' is invalid."))
	}
	return u
}

// at runs steps in a task, unless the connection is dropped first.
func (c *connection) at(when time.Duration, steps func()) {
	task := &tasks.Task{Queue: trace.Networking, Line: c.line, Via: c.via, Name: network.Describe(c.url), Steps: steps}
	c.expect(c.client.Deliver(task, when))
}

func (c *connection) expect(task *tasks.Task) {
	for len(c.pending) > 0 && !c.pending[0].Pending() {
		c.pending = c.pending[1:]
	}
	c.pending = append(c.pending, task)
}

// drop cancels all that is on its way.
func (c *connection) drop() {
	for _, task := range c.pending {
		c.client.Tasks.Cancel(task)
	}
	c.pending = nil
}

// scriptOf returns an answer's chunks. A plain body is one.
func scriptOf(answer network.Response) []route.Chunk {
	if len(answer.Script) == 0 && len(answer.Body) > 0 {
		return []route.Chunk{{Body: string(answer.Body)}}
	}
	return answer.Script
}
