// Package fetch is fetch, Request, Response, Headers and XMLHttpRequest.
//
// https://fetch.spec.whatwg.org/
package fetch

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/js"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/internal/webapi/streams"
)

// bodyDelay is how long a body takes to read once its headers are in: long enough for queued tasks to go first.
const bodyDelay = 200 * time.Microsecond

type fetcher struct {
	realm   *idl.Realm
	events  *events.Events
	streams *streams.Streams
	client  *network.Client // nil on Node
	resolve func(url string) (string, error)
}

// InstallClasses defines Headers, Request and Response as Node has them.
func InstallClasses(ev *events.Events, s *streams.Streams) {
	absolute := func(url string) (string, error) { return network.Resolve("about:blank", url) }
	(&fetcher{realm: ev.Realm, events: ev, streams: s, resolve: absolute}).defineClasses()
}

func (f *fetcher) defineClasses() {
	f.realm.Define("Headers", "", describeHeaders)
	f.realm.Define("Request", "", f.describeRequest)
	f.realm.Define("Response", "", f.describeResponse)
}

// Install defines the interfaces, for a window or a worker.
func Install(ev *events.Events, s *streams.Streams, client *network.Client) {
	r := ev.Realm
	f := &fetcher{realm: r, events: ev, streams: s, client: client, resolve: client.Resolve}
	f.defineClasses()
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
	if req.stream == nil {
		f.send(req, promise)
		return promise.Object
	}
	// Departure: a request whose body is a stream leaves when all of it has been read.
	req.signal.OnAbort(func() { promise.Reject(req.signal.Reason()) })
	req.stream.ReadAll(func(data []byte) {
		if req.data = data; !req.signal.Aborted() {
			f.send(req, promise)
		}
	}, func(idl.Value) { promise.Reject(f.realm.TypeError("Failed to fetch")) })
	return promise.Object
}

func (f *fetcher) send(req *request, promise *js.Promise) {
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
}

// dataRequest is a script's own request. One for a blob: or data: URL fails here only if it does in a browser.
func dataRequest(via, url string) network.Request {
	return network.Request{Via: via, URL: url, Dispensable: func() bool {
		return strings.HasPrefix(url, "blob:") || strings.HasPrefix(url, "data:")
	}}
}

func (f *fetcher) responseTo(req *request, answer network.Response) *response {
	if answer.IsRedirect() {
		return &response{kind: "opaqueredirect", url: answer.URL, body: body{headers: &headers{guard: immutable}}}
	}
	res := &response{
		kind: "basic", url: answer.URL, status: answer.Status, statusText: answer.StatusText(), redirected: answer.Redirected,
		body: body{data: answer.Body, present: true, signal: req.signal, remote: network.Describe(answer.URL), answer: answer},
	}
	if answer.Empty {
		res.data, res.present = nil, !hasNoBody(res.status)
	}
	res.headers = headersOf(answer)
	return res
}

// Departure: a response has only these two headers, besides those of its route.
func headersOf(answer network.Response) *headers {
	h := &headers{guard: immutable, values: map[string]string{}}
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
