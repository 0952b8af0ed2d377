package nodeapi

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/http1"
	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// HTTP returns the natives of http.js.
func (n natives) HTTP() map[string]any {
	a := n.api
	return map[string]any{
		"methods": http1.Methods,
		"maxHead": http1.MaxHead,
		"parser": func(responses bool, maxHead int) *parser {
			return &parser{a, http1.Parser{Responses: responses, MaxHead: maxHead}}
		},
		"isRouted":  a.Machine.Routes.Answers,
		"dialRoute": a.dialRoute,
		"unreachable": func(via, url string) {
			a.engine.Tracer().Gap(trace.Gap{Kind: trace.RemoteURL, Via: via, Subject: url, Pos: a.engine.Here()})
		},
	}
}

// A parser gives the parts of messages in the forms that scripts can take.
type parser struct {
	api *API
	http1.Parser
}

// Part returns an object with one of head, data, trailers and fault, or nil if more bytes are needed.
func (p *parser) Part() any {
	switch part := p.Next(); {
	case part.Head != nil:
		return map[string]any{"head": part.Head}
	case part.Data != nil:
		return map[string]any{"data": p.api.rt.NewArrayBuffer(part.Data)}
	case part.End:
		return map[string]any{"trailers": append([]string{}, part.Trailers...)}
	case part.Fault != "":
		return map[string]any{"fault": string(part.Fault)}
	}
	return nil
}

// A routeServer is the far end of a connection to a route. It answers one request, and closes.
type routeServer struct {
	api     *API
	end     *wire.End
	parser  http1.Parser
	request route.Request
	body    strings.Builder
	unsent  []byte
	// then is what to do once unsent has gone.
	then func()
}

// dialRoute returns a socket that leads to the route for a URL.
func (a *API) dialRoute(via, host, url string) *socket {
	client, end := a.Machine.wires.Pair(host)
	a.opened(client, trace.LinkOpen)
	s := &routeServer{api: a, end: end, request: route.Request{Via: via, URL: url, Headers: map[string]string{}}}
	end.Wake = s.wake
	return a.newSocket(client)
}

func (s *routeServer) wake() {
	data, _ := s.end.Read(wire.Capacity)
	s.parser.Feed(data)
	for part := s.parser.Next(); !part.Empty(); part = s.parser.Next() {
		switch s.body.Write(part.Data); {
		case part.Head != nil:
			s.request.Method = part.Head.Method
			s.api.linked(s.end, trace.LinkAsked, part.Head.Method+" "+part.Head.Target, 0)
			for field := range slices.Chunk(part.Head.Fields, 2) {
				s.request.Headers[strings.ToLower(field[0])] = field[1]
			}
		case part.End:
			s.answer()
		}
	}
	n, _ := s.end.Write(s.unsent)
	if s.unsent = s.unsent[n:]; s.end.Readable() { // all has been read, so the client has hung up
		s.end.Close()
	} else if then := s.then; then != nil && len(s.unsent) == 0 {
		s.then = nil
		then()
	}
}

// send writes after a delay, and then goes on.
func (s *routeServer) send(delay time.Duration, data string, then func()) {
	s.api.loop.Expect(Job{Via: s.request.Via, Run: func() {
		s.unsent, s.then = []byte(data), then
		s.end.Wake()
	}}, network.Describe(s.request.URL), delay)
}

func (s *routeServer) answer() {
	a := s.api
	s.request.Time, s.request.Body = a.engine.Clock().Now(), s.body.String()
	response, err := a.Machine.Routes.Send(s.request)
	if err != nil {
		a.engine.Stop(err)
	}
	delay := a.Machine.Latency + response.Delay
	if response.Status == 0 {
		s.send(delay, "", s.end.Close)
		return
	}
	headers, body := map[string]string{"content-type": response.Type}, ""
	maps.Copy(headers, response.Headers)
	delete(headers, "content-length")
	delete(headers, "transfer-encoding")
	if headers["connection"] = "close"; len(response.Chunks) > 0 {
		headers["transfer-encoding"] = "chunked"
	} else if headers["content-length"] = strconv.Itoa(len(response.Body)); !response.Empty {
		body = string(response.Body)
	}
	head := fmt.Sprintf("HTTP/1.1 %d %s\r\n", response.Status, response.StatusText())
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		head += name + ": " + headers[name] + "\r\n"
	}
	s.send(delay, head+"\r\n"+body, func() {
		a.linked(s.end, trace.LinkAnswered, a.Machine.links[s.end.ID].Request, response.Status)
		s.trickle(response, 0)
	})
}

// trickle sends a response's chunks, of which the last went so long after the head.
func (s *routeServer) trickle(response network.Response, last time.Duration) {
	if len(response.Chunks) == 0 {
		s.end.Close()
		return
	}
	chunk, data := response.Chunks[0], ""
	if len(chunk.Data) > 0 {
		data = fmt.Sprintf("%x\r\n%s\r\n", len(chunk.Data), chunk.Data)
	}
	if response.Chunks = response.Chunks[1:]; len(response.Chunks) == 0 && !response.Broken {
		data += "0\r\n\r\n"
	}
	s.send(chunk.After-last, data, func() { s.trickle(response, chunk.After) })
}
