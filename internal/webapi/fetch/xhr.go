package fetch

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/frameloop/frameloop/dom"
	"github.com/frameloop/frameloop/internal/base/files"
	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/trace"
)

// The values of readyState.
const (
	unsent = iota
	opened
	headersReceived
	loading
	done
)

// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
type xhr struct {
	events.Target
	*fetcher
	upload events.Target

	state           int
	method, url     string
	requestHeaders  headers
	async, sent     bool
	withCredentials bool
	responseType    string
	timeout         int
	uploading       int // bytes of the request's body, until they have gone

	attempt         int // counts calls of open and abort, which end what was under way
	arrival, timeUp *tasks.Task
	answer          network.Response
	cached          idl.Value
}

func (f *fetcher) describeXHR(i *idl.Interface) {
	r, m := f.realm, idl.On[*xhr](i)
	m.Constructor(0, func(idl.Call) *xhr { return &xhr{fetcher: f} })
	for state, name := range []string{"UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"} {
		i.Constant(name, state)
	}
	f.events.Handlers(i, "readystatechange")
	m.Int("readyState", func(x *xhr) int { return x.state }, nil)
	m.Action("open", 2, (*xhr).open)
	m.Action("setRequestHeader", 2, func(x *xhr, c idl.Call) {
		x.requireOpened(c)
		x.requestHeaders.append(headerName(c.Arg(0)), headerValue(c.Arg(1)))
	})
	m.Int("timeout", func(x *xhr) int { return x.timeout }, func(x *xhr, ms int) { x.timeout = ms })
	m.Bool("withCredentials", func(x *xhr) bool { return x.withCredentials }, func(x *xhr, on bool) { x.withCredentials = on })
	m.Attribute("upload", func(x *xhr) idl.Value { return r.Wrap("XMLHttpRequestUpload", &x.upload) }, nil)
	m.Action("send", 0, (*xhr).send)
	m.Action("abort", 0, func(x *xhr, _ idl.Call) { x.abort() })

	m.String("responseURL", func(x *xhr) string { return x.answer.URL }, nil)
	m.Int("status", func(x *xhr) int { return x.answer.Status }, nil)
	m.String("statusText", func(x *xhr) string { return x.answer.StatusText() }, nil)
	m.Method("getResponseHeader", 1, func(x *xhr, c idl.Call) idl.Value {
		value, ok := x.responseHeaders().values[strings.ToLower(c.Arg(0).String())]
		return c.StringOrNull(value, ok)
	})
	m.Method("getAllResponseHeaders", 0, func(x *xhr, c idl.Call) idl.Value {
		var all strings.Builder
		h := x.responseHeaders()
		for _, name := range h.names() {
			fmt.Fprintf(&all, "%s: %s\r\n", name, h.values[name])
		}
		return c.String(all.String())
	})
	m.String("responseType", func(x *xhr) string { return x.responseType }, (*xhr).setResponseType)
	m.Attribute("response", (*xhr).response, nil)
	m.Attribute("responseText", func(x *xhr) idl.Value {
		if !x.wantsText() {
			panic(r.Exception("InvalidStateError", "The value is only accessible if the object's 'responseType' is '' or 'text'."))
		}
		return x.response()
	}, nil)
}

func (x *xhr) open(c idl.Call) {
	method, valid := normalizeMethod(c.Arg(0).String())
	if !valid {
		panic(c.Exception("SyntaxError", fmt.Sprintf("'%s' is not a valid HTTP method.", method)))
	}
	url, err := x.client.Resolve(c.Arg(1).String())
	if err != nil {
		panic(c.Exception("SyntaxError", "Invalid URL"))
	}
	x.reset()
	x.requestHeaders = headers{}
	x.method, x.url, x.async = method, url, len(c.Args) < 3 || c.Arg(2).Bool()
	if x.state != opened {
		x.enter(opened)
	}
}

func (x *xhr) reset() {
	x.attempt++
	x.client.Tasks.Cancel(x.arrival)
	x.client.Tasks.Cancel(x.timeUp)
	x.sent, x.answer, x.cached = false, network.Response{}, nil
}

func (x *xhr) requireOpened(c idl.Call) {
	if x.state != opened || x.sent {
		panic(c.Exception("InvalidStateError", "The object's state must be OPENED."))
	}
}

// https://xhr.spec.whatwg.org/#the-send()-method
func (x *xhr) send(c idl.Call) {
	x.requireOpened(c)
	x.sent, x.uploading = true, 0
	content := body{headers: x.requestHeaders.clone()}
	if !c.Arg(0).Nullish() && x.method != "GET" && x.method != "HEAD" {
		content.fill(c.Realm, c.Arg(0))
		x.uploading = len(content.data)
	}
	request := dataRequest("XMLHttpRequest", x.url)
	request.Method, request.Headers, request.Body, request.Streams = x.method, content.headers.values, content.data, x.async
	if !x.async {
		x.sendAndBlock(c, request)
		return
	}
	attempt := x.attempt
	x.progress(x, "loadstart", 0, 0)
	if x.uploading > 0 {
		x.progress(&x.upload, "loadstart", 0, x.uploading)
	}
	if attempt != x.attempt {
		return
	}
	x.arrival = x.client.Load(request, x.receive)
	if x.timeout > 0 {
		delay := time.Duration(x.timeout) * time.Millisecond
		x.timeUp = &tasks.Task{Queue: trace.Timers, Via: "XMLHttpRequest.timeout", Steps: func() { x.fail("timeout") }}
		x.client.Tasks.PostTimer(x.timeUp, trace.Delay{Asked: delay, Due: c.Clock.Now() + delay}, 0)
	}
}

func (x *xhr) sendAndBlock(c idl.Call, request network.Request) {
	answer, err := x.client.LoadBlocking(request)
	if err != nil {
		x.state, x.sent = done, false
		panic(c.Exception("NetworkError", fmt.Sprintf("Failed to load '%s'.", x.url)))
	}
	x.answer = answer
	x.finish()
}

// receive goes through every state in one task, as Chromium does for a small file.
// Departure: it does so for a large one too, so progress fires once.
func (x *xhr) receive(answer network.Response, err error) {
	if err != nil {
		x.fail("error")
		return
	}
	attempt, size := x.attempt, len(answer.Body)
	if answer.Empty {
		size = 0
	}
	if sent := x.uploading; sent > 0 {
		x.uploading = 0
		for _, eventType := range []string{"progress", "load", "loadend"} {
			x.progress(&x.upload, eventType, sent, sent)
		}
	}
	if attempt == x.attempt {
		x.answer = answer
		x.enter(headersReceived)
	}
	if attempt == x.attempt && len(answer.Chunks) > 0 {
		x.answer.Body = nil
		x.trickle(answer, 0)
		return
	}
	if attempt == x.attempt && size > 0 {
		x.enter(loading)
	}
	if attempt == x.attempt && size > 0 {
		x.progress(x, "progress", size, size)
	}
	if attempt == x.attempt {
		x.finish()
	}
}

func (x *xhr) finish() {
	x.client.Tasks.Cancel(x.timeUp)
	size := len(x.answer.Body)
	x.sent = false
	x.enter(done)
	x.progress(x, "load", size, size)
	x.progress(x, "loadend", size, size)
}

// https://xhr.spec.whatwg.org/#request-error-steps
func (x *xhr) fail(eventType string) {
	x.reset()
	x.enter(done)
	if x.uploading > 0 {
		x.uploading = 0
		x.progress(&x.upload, eventType, 0, 0)
		x.progress(&x.upload, "loadend", 0, 0)
	}
	x.progress(x, eventType, 0, 0)
	x.progress(x, "loadend", 0, 0)
}

func (x *xhr) abort() {
	if x.sent {
		x.fail("abort")
	}
	if x.state == done {
		x.reset()
		x.state = unsent
	}
}

func (x *xhr) enter(state int) {
	x.state = state
	x.events.Fire(x, "readystatechange")
}

func (x *xhr) progress(target dom.Target, eventType string, loaded, total int) {
	r := x.realm
	if target == &x.upload {
		r.Wrap("XMLHttpRequestUpload", &x.upload)
	}
	x.events.Dispatch(target, events.Init{Class: "ProgressEvent", Type: eventType, Fields: events.Fields{
		"lengthComputable": r.Bool(total > 0), "loaded": r.Int(loaded), "total": r.Int(total),
	}})
}

func (x *xhr) responseHeaders() *headers {
	if x.answer.Status == 0 {
		return new(headers)
	}
	return headersOf(x.answer)
}

func (x *xhr) wantsText() bool { return cmp.Or(x.responseType, "text") == "text" }

func (x *xhr) setResponseType(kind string) {
	if x.state >= loading {
		panic(x.realm.Exception("InvalidStateError", "The response type cannot be set if the object's state is LOADING or DONE."))
	}
	switch kind {
	case "", "text", "json", "arraybuffer", "blob":
		x.responseType = kind
	case "document":
		panic(x.realm.Exception("NotSupportedError", "frameloop has no responseType 'document'; use DOMParser on the text."))
	}
}

func (x *xhr) response() idl.Value {
	r, data := x.realm, x.answer.Body
	switch {
	case x.wantsText() && (x.state < loading || x.answer.Empty):
		return r.String("")
	case x.wantsText():
		// Departure: the charset of the response's media type is not read.
		if x.state == done && x.cached == nil {
			hintIfGarbled(r, x.answer.File, data, func(data []byte) (string, bool) { return files.Decode(data, unicode.UTF8) })
			x.cached = r.String(files.Text(data))
		}
		if x.state == done {
			return x.cached
		}
		return r.String(files.Text(data))
	case x.state != done || x.answer.Status == 0 || x.cached != nil:
	case x.responseType == "arraybuffer":
		x.cached = arrayBuffer(r, data)
	case x.responseType == "blob":
		x.cached = blobs.New(r, data, x.answer.Type)
	default:
		_ = r.Engine.Try(func() { x.cached = parseJSON(r, data) }) // broken JSON is null
	}
	return x.cached
}
