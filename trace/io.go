package trace

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/view/words"
)

// Link is the state of a connection, after a change.
type Link struct {
	// ID counts up from 1 within a run.
	ID int `json:"id"`
	// Server is a port's number, a path, or the host of a route.
	Server string    `json:"server"`
	State  LinkState `json:"state"`
	// Request is the method and target of the last HTTP request, and Status that of its response, once it has one.
	Request string `json:"request,omitzero"`
	Status  int    `json:"status,omitzero"`
}

// LinkState says what last happened to a connection.
type LinkState string

// The states of a connection. One that is kept alive goes from LinkAnswered to LinkAsked again.
const (
	LinkWaiting  LinkState = "waiting"
	LinkOpen     LinkState = "open"
	LinkAsked    LinkState = "asked"
	LinkAnswered LinkState = "answered"
	LinkClosed   LinkState = "closed"
)

// Fill says how much one side of a Node stream holds.
type Fill struct {
	// ID counts up from 1 within a run.
	ID int `json:"id"`
	// Writable tells the side that is written to from the one that is read.
	Writable bool `json:"writable"`
	// Length and HighWaterMark count bytes, unless Objects is set.
	Length        int  `json:"length"`
	HighWaterMark int  `json:"highWaterMark"`
	Objects       bool `json:"objects,omitzero"`
	// Ignored, at a write, counts the writes since one returned false, with no drain in between.
	Ignored int `json:"ignored,omitzero"`
	// Closed says that the stream is gone.
	Closed bool `json:"closed,omitzero"`
}

// Full reports whether the buffer has reached its high-water mark.
func (f Fill) Full() bool { return f.Length > 0 && f.Length >= f.HighWaterMark }

func (Link) detail() {}
func (Fill) detail() {}

// The values of [Event.Via] for the jobs that bring a request to a Node server's handler, in their order.
const (
	// ViaRequest is an action's request reaching the machine.
	ViaRequest     = "request"
	ViaAccept      = "server.accept"
	ViaHTTPRequest = "http.request"
)

// What kept a request action from a Node script.
const (
	// NoServer is a request that came when nothing listened on its port.
	NoServer GapKind = "no-server"
	// NeverSent is a request whose time did not come, because the script never listened or ended first.
	NeverSent GapKind = "never-sent"
)

// unserved words what kept a request action from its server.
func (g Gap) unserved() (cause, remedy Message) {
	switch g.Kind {
	case NoServer:
		cause = words.Say("servers.gap.no-server").Text("action", strconv.Quote(g.Subject))
	case NeverSent:
		cause = words.Say("servers.gap.never-sent").Text("action", strconv.Quote(g.Subject))
	}
	return cause, words.Say("servers.gap.remedy.no-server")
}
