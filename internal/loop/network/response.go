package network

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/route"
	"github.com/frameloop/frameloop/trace"
)

// A Response is the answer to a request. Later answers may share its maps and slices.
type Response struct {
	URL string
	// Status is 0 for a network error.
	Status     int
	Redirected bool
	// Type is the Content-Type header. Headers has those that a route gave, by their lower-case names.
	Type    string
	Headers map[string]string
	// Body is the whole of it. Empty says that it is not sent, as for HEAD or the status 204.
	Body  []byte
	Empty bool
	// File is what to call the resource in messages: its path as the user would write it.
	File string
	// Gap says why the request failed, unless a mock or a route asked for that.
	Gap trace.Gap

	// Delay is how long the server takes over the headers, besides the latency. A Client sets At to when they arrive.
	Delay, At time.Duration
	// Chunks, if there are any, are the body as it trickles in. Broken says that the connection fails after the last.
	Chunks []Chunk
	Broken bool
	// Script is the chunks as the route has them, for a WebSocket or an EventSource.
	Script []route.Chunk

	rule *rule
}

// A Chunk is a part of a body.
type Chunk struct {
	Data []byte
	// After is how long after the headers it arrives.
	After time.Duration
}

// End returns when the last of the body arrives.
func (r Response) End() time.Duration {
	if len(r.Chunks) == 0 {
		return r.At
	}
	return r.At + r.Chunks[len(r.Chunks)-1].After
}

// OK reports whether the status means success.
func (r Response) OK() bool { return r.Status/100 == 2 }

// Routed reports whether a route gave the answer.
func (r Response) Routed() bool { return r.rule != nil }

// IsRedirect reports whether the response leads to another URL.
func (r Response) IsRedirect() bool {
	return r.Headers["location"] != "" && slices.Contains([]int{301, 302, 303, 307, 308}, r.Status)
}

// StatusText returns the words that go with the status.
func (r Response) StatusText() string { return statusTexts[r.Status] }

// statusTexts stands in for package http's, which would bring TLS into the WebAssembly build.
var statusTexts = map[int]string{
	200: "OK", 201: "Created", 202: "Accepted", 204: "No Content", 205: "Reset Content", 206: "Partial Content",
	301: "Moved Permanently", 302: "Found", 303: "See Other", 304: "Not Modified", 307: "Temporary Redirect", 308: "Permanent Redirect",
	400: "Bad Request", 401: "Unauthorized", 402: "Payment Required", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
	406: "Not Acceptable", 408: "Request Timeout", 409: "Conflict", 410: "Gone", 412: "Precondition Failed", 413: "Payload Too Large",
	415: "Unsupported Media Type", 422: "Unprocessable Entity", 429: "Too Many Requests",
	500: "Internal Server Error", 501: "Not Implemented", 502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
}
