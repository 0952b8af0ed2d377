package nodeapi

import (
	"math/rand/v2"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// connectionWeight is how many waiting jobs an open connection counts as, against the limit.
const connectionWeight = 100

// A Machine is what all the processes of a run share: the network, the disk and each other.
type Machine struct {
	// Routes answers the HTTP requests that are not for the script's own servers, after Latency.
	Routes  *network.Server
	Latency time.Duration
	// Seed seeds crypto's random bytes.
	Seed uint64
	// Stdin returns all of standard input. It is called when a script first reads that.
	Stdin func() (string, error)

	disk      *disk
	processes []*process // those that have not ended
	pids      int
	sources   Source
	shown     map[string]string // the text of each source that the trace has been given

	wires     wire.Network
	links     map[int]trace.Link
	listening []string // addresses, the oldest first
	user      user
	random    *rand.ChaCha8
	stdin     *strings.Reader
	gauges    int // the streams' buffers that the trace has been told of
}

// opened tells the trace of a new connection, and checks that they are not multiplying without end.
func (a *API) opened(end *wire.End, state trace.LinkState) {
	m := a.Machine
	if open := m.wires.Open(); open*connectionWeight > a.Limits.Pending {
		a.engine.StopAtLimit(words.Say("servers.runaway.connections").Int("open", open), limit.PendingFlag)
	}
	if m.links == nil {
		m.links = map[int]trace.Link{}
	}
	m.links[end.ID] = trace.Link{ID: end.ID, Server: end.Address}
	a.linked(end, state, "", 0)
	end.Closed = func() {
		a.linked(end, trace.LinkClosed, "", 0)
		delete(m.links, end.ID)
	}
}

// linked tells the trace of a connection's new state. With no request, the last one stands.
func (a *API) linked(end *wire.End, state trace.LinkState, request string, status int) {
	link, open := a.Machine.links[end.ID]
	if link.State = state; request != "" {
		link.Request, link.Status = words.Shorten(request, 200), status
	}
	if t := a.loop.Running().engine.Tracer(); open && t.On() {
		a.Machine.links[end.ID] = link
		t.Emit(trace.Event{Kind: trace.Connection, Detail: link})
	}
}

// dial connects to a listener. It returns nil if there is none.
func (a *API) dial(address string) *wire.End {
	end := a.Machine.wires.Dial(address)
	if end != nil {
		a.opened(end, trace.LinkWaiting)
	}
	return end
}

// Listening returns the ports and paths that have a server.
func (m *Machine) Listening() []string { return m.listening }
