package sockets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/js/idl"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/webapi/blobs"
	"github.com/frameloop/frameloop/internal/webapi/encoding"
	"github.com/frameloop/frameloop/internal/webapi/events"
	"github.com/frameloop/frameloop/route"
)

// The values of a WebSocket's readyState.
const (
	connecting = iota
	open
	closing
	closed
)

// The close codes that no endpoint sends.
const (
	noStatus = 1005
	abnormal = 1006
)

// https://websockets.spec.whatwg.org/#the-websocket-interface
type webSocket struct {
	connection
	state                int
	protocol, binaryType string
	// buffered is what the task that began at bufferedAt has sent. The network takes it when that task ends.
	buffered   int
	bufferedAt time.Duration

	opened network.Response
	// script is what the server has yet to send, and reached is when its latest chunk arrives.
	script  []route.Chunk
	reached time.Duration
}

func (h *host) describeWebSocket(i *idl.Interface) {
	m := idl.On[*webSocket](i)
	m.Constructor(1, h.newWebSocket)
	for state, name := range []string{"CONNECTING", "OPEN", "CLOSING", "CLOSED"} {
		i.Constant(name, state)
	}
	m.String("url", func(s *webSocket) string { return s.url }, nil)
	m.Int("readyState", func(s *webSocket) int { return s.state }, nil)
	m.Int("bufferedAmount", (*webSocket).bufferedAmount, nil)
	m.String("extensions", func(*webSocket) string { return "" }, nil)
	m.String("protocol", func(s *webSocket) string { return s.protocol }, nil)
	m.String("binaryType", func(s *webSocket) string { return s.binaryType }, func(s *webSocket, kind string) {
		if kind == "blob" || kind == "arraybuffer" {
			s.binaryType = kind
		}
	})
	m.Action("send", 1, (*webSocket).send)
	m.Action("close", 0, (*webSocket).close)
	h.events.Handlers(i, "open", "message", "error", "close")
}

func (h *host) newWebSocket(c idl.Call) *webSocket {
	u := h.parse(c)
	if secure, ok := strings.CutPrefix(u.Scheme(), "http"); ok {
		u.SetProtocol("ws" + secure)
	}
	if u.Scheme() != "ws" && u.Scheme() != "wss" {
		panic(c.Exception("SyntaxError", "The URL's scheme must be either 'http', 'https', 'ws', or 'wss'. '"+u.Scheme()+"' is not allowed."))
	}
	if u.Href(false) != u.Href(true) {
		panic(c.Exception("SyntaxError", "The URL contains a fragment identifier. Fragment identifiers are not allowed in WebSocket URLs."))
	}
	var protocols []string
	if given := c.Arg(1); given.Object() != nil && given.Iterable() {
		protocols = idl.Sequence(given, idl.Input.String)
	} else if !given.Missing() {
		protocols = []string{given.String()}
	}
	s := &webSocket{connection: h.connectionTo("WebSocket", u), binaryType: "blob"}
	request := network.Request{Via: s.via, URL: s.url, Streams: true, KeepsRedirect: true}
	if len(protocols) > 0 {
		request.Headers = map[string]string{"sec-websocket-protocol": strings.Join(protocols, ", ")}
	}
	s.expect(h.client.Load(request, func(answer network.Response, _ error) {
		if !answer.OK() {
			s.end(abnormal, "")
			return
		}
		if len(protocols) > 0 {
			s.protocol = cmp.Or(answer.Headers["sec-websocket-protocol"], protocols[0])
		}
		s.state, s.opened, s.script, s.reached = open, answer, scriptOf(answer), answer.At
		s.play()
		h.events.Fire(s, "open")
	}))
	return s
}

// play sends the script's chunks, as far as one that waits for a message.
func (s *webSocket) play() {
	n := slices.IndexFunc(s.script, func(chunk route.Chunk) bool { return chunk.After != "" })
	if n < 0 {
		n = len(s.script)
	}
	s.reached = s.deliver(s.script[:n], s.reached, n == len(s.script) && s.opened.Broken)
	s.script = s.script[n:]
}

// deliver makes chunks arrive from a time on, and returns when the last does.
func (s *webSocket) deliver(chunks []route.Chunk, at time.Duration, thenBreak bool) time.Duration {
	for _, chunk := range chunks {
		at += max(chunk.Delay, 0)
		s.at(at, func() { s.receive(chunk) })
	}
	if thenBreak {
		s.at(at, func() { s.end(abnormal, "") })
	}
	return at
}

// https://websockets.spec.whatwg.org/#feedback-from-the-protocol
func (s *webSocket) receive(chunk route.Chunk) {
	r := s.realm
	var data idl.Value
	switch {
	case chunk.Close != 0:
		s.end(chunk.Close, chunk.Body)
		return
	case !chunk.Binary:
		data = r.String(chunk.Body)
	case s.binaryType == "blob":
		data = blobs.New(r, []byte(chunk.Body), "")
	default:
		data = encoding.ArrayBuffer(r, []byte(chunk.Body))
	}
	s.events.Dispatch(s, events.Init{Class: "MessageEvent", Type: "message", Fields: events.Fields{"data": data, "origin": r.String(s.origin)}})
}

func (s *webSocket) end(code int, reason string) {
	s.drop()
	if s.state = closed; code == abnormal {
		s.events.Fire(s, "error")
	}
	r := s.realm
	s.events.Dispatch(s, events.Init{Class: "CloseEvent", Type: "close", Fields: events.Fields{
		"code": r.Int(code), "reason": r.String(reason), "wasClean": r.Bool(code != abnormal),
	}})
}

func (s *webSocket) bufferedAmount() int {
	if s.state == open && s.bufferedAt != s.client.Tasks.Began() {
		return 0
	}
	return s.buffered
}

func (s *webSocket) send(c idl.Call) {
	if s.state == connecting {
		panic(c.Exception("InvalidStateError", "Still in CONNECTING state."))
	}
	message, isBytes := encoding.Bytes(c.Realm, c.Args[0])
	if blob := blobs.Of(c.Realm, c.Args[0]); blob != nil {
		message = blob.Bytes
	} else if !isBytes {
		message = []byte(c.Arg(0).String())
	}
	s.buffered, s.bufferedAt = s.bufferedAmount()+len(message), s.client.Tasks.Began()
	if s.state != open {
		return
	}
	back := c.Clock.Now() + s.client.Latency
	if reply, replied := s.client.Tell(s.opened, s.via, message); replied {
		s.deliver(scriptOf(reply), back+reply.Delay, reply.Broken || reply.Status == 0)
	}
	if len(s.script) > 0 && network.Awaits(s.script[0], string(message)) {
		s.reached, s.script = s.deliver(s.script[:1], max(s.reached, back), false), s.script[1:]
		s.play()
	}
}

// https://websockets.spec.whatwg.org/#dom-websocket-close
func (s *webSocket) close(c idl.Call) {
	const longestReason = 123
	code, reason := c.Arg(0).IntOr(noStatus), c.Arg(1).StringOr("")
	switch {
	case !c.Arg(0).Missing() && code != 1000 && (code < 3000 || code > 4999):
		panic(c.Exception("InvalidAccessError", fmt.Sprintf("The close code must be either 1000, or between 3000 and 4999. %d is neither.", code)))
	case len(reason) > longestReason:
		panic(c.Exception("SyntaxError", "The close reason must not be greater than 123 UTF-8 bytes."))
	case s.state >= closing:
		return
	}
	at := c.Clock.Now() + s.client.Latency
	if s.state == connecting {
		at, code, reason = 0, abnormal, ""
	}
	s.buffered, s.state = 0, closing
	s.drop()
	s.at(at, func() { s.end(code, reason) })
}
