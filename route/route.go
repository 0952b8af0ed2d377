// Package route scripts the network that a program sees. No route opens a socket.
//
//	options := browser.Options{Routes: []route.Route{
//		{URL: "/api/save", Method: "POST", Times: 1, Response: route.Response{Status: 500}},
//		{URL: "/api/save", Method: "POST", Response: route.Response{Body: "saved"}},
//	}}
package route

import "time"

// A Route answers the requests that match it. The first of a list that matches, and is not used up, answers.
type Route struct {
	// URL is whole, or a path on the page's own origin. A * stands for any text. With no query, it matches every query.
	URL string
	// Method is the only one that matches. The default is any.
	Method string
	// Times is how many requests it answers. The default is all of them.
	Times int

	Response
	// Answer, if set, is called as each request is sent, and its result takes the place of Response.
	// It is also called for each message that a WebSocket sends, and the result's Body or Chunks are the reply.
	// It must not call the program's methods.
	Answer func(Request) Response
}

// A Response is what a route answers with.
type Response struct {
	// Status is 200 by default. A redirect with a Location header is followed.
	Status  int
	Headers map[string]string
	// The content is at most one of Body, which may hold any bytes, the File with this path, and Chunks.
	Body   string
	File   string
	Chunks []Chunk
	// Delay is how long the server takes to begin its answer, on top of the network's latency.
	Delay time.Duration
	// Fail makes it a network error. With Chunks, the connection breaks after the last of them.
	Fail bool
}

// A Chunk is a part of a body, an EventSource's event, or a WebSocket's message.
type Chunk struct {
	Body string
	// Delay counts from the chunk before, or from the headers.
	Delay time.Duration
	// Event and ID are an EventSource's fields of those names.
	Event, ID string
	// Binary makes a WebSocket's message bytes, and not text.
	Binary bool
	// After holds a WebSocket's chunk, and those that follow, until the page sends this text. A * stands for any text.
	After string
	// Close, if not 0, makes the server hang up, which it otherwise never does on a WebSocket or an
	// EventSource that has chunks. For a WebSocket it is the close code, and Body is the reason.
	Close int
}

// Message is the Method of a [Request] that is a message sent on a WebSocket.
const Message = "MESSAGE"

// A Request is something that the program sent.
type Request struct {
	// Time is when, on the virtual clock.
	Time time.Duration
	// Via is the API or element that sent it, such as "fetch" or "script".
	Via         string
	Method, URL string
	// Headers has those that the script gave, by their lower-case names.
	Headers map[string]string
	Body    string
	// Status is the answer's, or 0 for a network error, a message, or a request that has no answer yet.
	Status int
}
