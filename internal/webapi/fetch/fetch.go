// Package fetch is fetch, Request, Response, Headers and XMLHttpRequest.
//
// https://fetch.spec.whatwg.org/
package fetch

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// bodyDelay is how long a body takes to read once its headers are in: long enough for queued tasks to go first.
const bodyDelay = 200 * time.Microsecond

type fetcher struct {
	realm  *idl.Realm
	events *events.Events
	client *network.Client
}

// Install defines the interfaces, for a window or a worker.
func Install(ev *events.Events, client *network.Client) {
	r := ev.Realm
	f := &fetcher{realm: r, events: ev, client: client}
	r.Define("Headers", "", describeHeaders)
	r.Define("Request", "", f.describeRequest)
	r.Define("Response", "", f.describeResponse)
	r.Define("XMLHttpRequestEventTarget", "EventTarget", func(i *idl.Interface) {
		ev.Handlers(i, "loadstart", "progress", "abort", "error", "load", "timeout", "loadend")
	})
	r.Define("XMLHttpRequestUpload", "XMLHttpRequestEventTarget", nil)
	r.Define("XMLHttpRequest", "XMLHttpRequestEventTarget", f.describeXHR)
	r.Global.Async("fetch", 1, f.fetch)
}

// Departure: there is no CORS, and a request carries no cookies.
// https://fetch.spec.whatwg.org/#dom-global-fetch
func (f *fetcher) fetch(c idl.Call) idl.Value {
	req := f.newRequest(c)
	if req.signal.Aborted() {
		return c.Engine.Rejected(req.signal.Reason())
	}
	promise := c.Engine.NewPromise()
	var forget func()
	task := f.client.Load(req.outgoing(), func(answer network.Response, err error) {
		forget()
		if err != nil || answer.IsRedirect() && req.setting("redirect") == "error" {
			promise.Reject(f.realm.TypeError("Failed to fetch"))
			return
		}
		promise.Resolve(f.realm.Wrap("Response", f.responseTo(req, answer)))
	})
	forget = req.signal.OnAbort(func() {
		f.client.Tasks.Cancel(task)
		promise.Reject(req.signal.Reason())
	})
	return promise.Object
}

// dataRequest is a script's own request. One for a blob: or data: URL fails here only if it does in a browser.
func dataRequest(via, url string) network.Request {
	return network.Request{Via: via, URL: url, Dispensable: func() bool {
		return strings.HasPrefix(url, "blob:") || strings.HasPrefix(url, "data:")
	}}
}

func (f *fetcher) responseTo(req *request, answer network.Response) *response {
	if answer.IsRedirect() {
		return &response{kind: "opaqueredirect", url: answer.URL, body: body{headers: &headers{immutable: true}}}
	}
	res := &response{
		kind: "basic", url: answer.URL, status: answer.Status, statusText: answer.StatusText(), redirected: answer.Redirected,
		body: body{data: answer.Body, present: true, signal: req.signal, remote: network.Describe(answer.URL), answer: answer},
	}
	if answer.Empty {
		res.data = nil
	}
	res.headers = headersOf(answer)
	return res
}

// Departure: a response has only these two headers, besides those of its route.
func headersOf(answer network.Response) *headers {
	h := &headers{immutable: true, values: map[string]string{}}
	if len(answer.Chunks) == 0 {
		h.set("content-length", strconv.Itoa(len(answer.Body)))
	}
	maps.Copy(h.values, answer.Headers)
	delete(h.values, "set-cookie") // no script may read it
	if answer.Type != "" {
		h.set("content-type", answer.Type)
	}
	return h
}

// readLater runs steps in a task, when a body has been read.
func (f *fetcher) readLater(b *body, via string, steps func()) *tasks.Task {
	queues := f.client.Tasks
	task := &tasks.Task{Queue: trace.Networking, Line: queues.NewLine(), Via: via, Name: b.remote, Steps: steps}
	if b.remote == "" {
		task.Name = "a body in memory"
		queues.Post(task)
	} else {
		queues.Deliver(task, max(f.realm.Clock.Now(), b.answer.End())+bodyDelay)
	}
	return task
}
