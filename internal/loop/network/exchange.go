package network

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

const maxRedirects = 20

// Requests returns what has been sent so far, in order. It leaves out data: and blob: URLs, which no server hears of.
func (s *Server) Requests() []route.Request { return slices.Clone(s.log) }

// Get answers a plain request for an absolute URL.
func (s *Server) Get(address string) (Response, error) {
	return s.Follow(route.Request{URL: address}, 0)
}

// Follow is Send, and then the same for each redirect, whose round trip adds to the response's Delay.
// https://fetch.spec.whatwg.org/#http-redirect-fetch
func (s *Server) Follow(request route.Request, latency time.Duration) (Response, error) {
	var waited time.Duration
	for hops := 0; ; hops++ {
		response, err := s.Send(request)
		if err != nil || !response.IsRedirect() {
			response.Delay, response.Redirected = response.Delay+waited, hops > 0
			return response, err
		}
		waited, request.Time = waited+response.Delay+latency, request.Time+response.Delay+latency
		request.URL, _ = Resolve(response.URL, response.Headers["location"])
		if hops == maxRedirects || !strings.HasPrefix(request.URL, "http") {
			return Response{Delay: waited}, nil
		}
		if response.Status == 303 && request.Method != "HEAD" || response.Status < 303 && request.Method == "POST" { //nolint:usestdlibvars // package http would bring TLS into the WebAssembly build
			request.Method, request.Body, request.Headers = "GET", "", maps.Clone(request.Headers)
			delete(request.Headers, "content-type")
		}
	}
}

// Send logs one request, whose URL is absolute, and answers it. The error is that of a
// limit, or says what is wrong with the answer of a route's function.
func (s *Server) Send(request route.Request) (response Response, err error) {
	address := request.URL
	response = failure(trace.BadURL, "")
	if u, invalid := url.Parse(address); invalid == nil {
		request.Method, request.URL = cmp.Or(request.Method, "GET"), u.Href(true)
		response, err = s.answer(request, u)
		response.URL = request.URL
	}
	switch ref := s.climbs[address]; {
	case response.Gap.Kind == trace.MissingFile && ref != "":
		response.Gap.Kind, response.Gap.Detail = trace.AboveRoot, ref
	case response.OK() && strings.HasPrefix(address, "http"):
		s.asked[withoutQuery(address)] = true
	}
	const longest = 500 // a data: URL can be of any length
	response.Gap.Subject = words.Shorten(cmp.Or(response.URL, address), longest)
	return response, err
}

func (s *Server) answer(request route.Request, u *url.Url) (Response, error) {
	if u.Scheme() == "data" || u.Scheme() == "blob" {
		return s.get(u)
	}
	response, found, err := s.routed(request)
	if !found {
		response, err = s.get(u)
	}
	if request.Status = response.Status; request.Method == "HEAD" || slices.Contains([]int{204, 205, 304}, response.Status) { //nolint:usestdlibvars // package http would bring TLS into the WebAssembly build
		response.Chunks, response.Empty = nil, true
	}
	s.log = append(s.log, request)
	return response, err
}

// Tell logs a message on the socket that a response opened, and returns the reply of its route's function, if it has one.
func (s *Server) Tell(opened Response, message route.Request) (Response, error) {
	message.Method, message.URL = route.Message, opened.URL
	s.log = append(s.log, message)
	if opened.rule == nil || opened.rule.Answer == nil {
		return Response{}, nil
	}
	return s.scripted(opened.rule.Answer(message))
}

// Awaits reports whether a message is the one that a chunk waits for.
func Awaits(chunk route.Chunk, message string) bool {
	return wildcard(chunk.After).MatchString(message)
}
