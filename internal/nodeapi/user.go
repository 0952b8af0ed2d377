package nodeapi

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/loop/http1"
	"github.com/frameloop/frameloop/internal/loop/wire"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// The first action comes so long after a server begins to listen, and each request so long after the one before.
const firstActionDelay, actionGap = 100 * time.Millisecond, 50 * time.Millisecond

// Of a response's body, so many bytes are kept, and so many characters shown.
const keptBody, shownBody = 16 << 20, 100

// user is the client outside the process that does the actions. It does not wait for one answer before its next request.
type user struct {
	calls []*call
	// host is the loop that they are timed on: the first to listen, for as long as it lives.
	host *API
}

// A call is one request of the user's.
type call struct {
	text    string // the action
	request action.HTTPRequest
	after   time.Duration // it was planned, or else the first server began to listen

	sent, over bool
	since      time.Duration
	end        *wire.End
	unsent     []byte
	parser     http1.Parser
	status     int
	fields     []string
	body       []byte
	whole      bool
	took       time.Duration
}

// Do adds actions, which have to be requests and waits. If one is malformed, it adds none.
func (m *Machine) Do(actions []string) error {
	var calls []*call
	after := firstActionDelay
	for _, text := range actions {
		if action.IsRequest(text) {
			request, err := action.ParseRequest(text)
			if err != nil {
				return err
			}
			calls = append(calls, &call{text: text, request: request, after: after, parser: http1.Parser{Responses: true}})
			after += actionGap
			continue
		}
		wait, err := action.Parse(text)
		if err != nil {
			return err
		} else if wait.Verb != action.Wait {
			return action.Invalid(text, words.Say("servers.action.needs-page").Err())
		}
		after += wait.Duration
	}
	for _, c := range calls {
		if m.user.calls = append(m.user.calls, c); m.user.host != nil {
			m.user.host.plan(c, c.after)
		}
	}
	return nil
}

// A Response is what has come back for a request action.
type Response struct {
	Action string `json:"action"`
	Status int    `json:"status"`
	// Headers has lower-case names. The values of one that is repeated have commas between.
	Headers map[string]string `json:"headers"`
	Body    []byte            `json:"body"`
	// Over says that no more will come, and Whole that all of it has, and that Body is not cut at 16 MB.
	Over  bool `json:"over"`
	Whole bool `json:"whole"`
	// Time is from the request to the response's end.
	Time time.Duration `json:"nanoseconds"`
}

// Responses returns one for each request action, in order.
func (m *Machine) Responses() []Response {
	responses := make([]Response, len(m.user.calls))
	for i, c := range m.user.calls {
		headers := map[string]string{}
		for field := range slices.Chunk(c.fields, 2) {
			name := strings.ToLower(field[0])
			headers[name] = strings.TrimPrefix(headers[name]+", "+field[1], ", ")
		}
		responses[i] = Response{c.text, c.status, headers, c.body, c.over, c.whole, c.took}
	}
	return responses
}

// Unsent returns the actions whose requests have yet to be sent, and whether that is because nothing ever listened.
func (m *Machine) Unsent() (actions []string, noServer bool) {
	for _, c := range m.user.calls {
		if !c.sent {
			actions = append(actions, c.text)
		}
	}
	return actions, m.user.host == nil
}

// Unanswered returns the number of the actions' requests that wait for a response.
func (m *Machine) Unanswered() (n int) {
	for _, c := range m.user.calls {
		if c.sent && !c.over {
			n++
		}
	}
	return n
}

// Untried reports whether no request has been planned, and no connection made.
func (m *Machine) Untried() bool { return len(m.user.calls) == 0 && m.links == nil }

func (a *API) startActions() {
	if u := &a.Machine.user; u.host == nil {
		u.host = a
		for _, c := range u.calls {
			a.plan(c, c.after)
		}
	}
}

// takeOverActions times the requests that a host which has ended did not get to.
func (a *API) takeOverActions(now time.Duration) {
	u := &a.Machine.user
	u.host = a
	for _, c := range u.calls {
		if !c.sent {
			a.plan(c, c.since-now)
		}
	}
}

func (a *API) plan(c *call, delay time.Duration) {
	c.since = a.loop.Running().engine.Clock().Now() + delay
	a.loop.Expect(Job{Via: trace.ViaRequest, Run: func() { a.send(c) }}, c.request.String(), delay)
}

func (a *API) send(c *call) {
	port, listening := c.request.Port, a.Machine.listening
	if i := slices.IndexFunc(listening, isPort); port == "" && i >= 0 {
		port = listening[i]
	}
	if c.sent, c.end = true, a.dial(port); c.end == nil {
		c.over = true
		a.engine.Tracer().Gap(trace.Gap{Kind: trace.NoServer, Via: "action", Subject: c.text})
		return
	}
	c.unsent, c.end.Wake = c.request.Bytes(port), func() { a.loop.Running().receive(c) }
	a.receive(c)
}

func isPort(address string) bool {
	_, err := strconv.Atoi(address)
	return err == nil
}

// receive sends what is left of the request, and reads what has come of the response.
func (a *API) receive(c *call) {
	n, _ := c.end.Write(c.unsent)
	c.unsent = c.unsent[n:]
	data, _ := c.end.Read(wire.Capacity)
	c.parser.Feed(data)
	for part := c.parser.Next(); !part.Empty(); part = c.parser.Next() {
		c.body = append(c.body, part.Data[:min(len(part.Data), keptBody-len(c.body))]...)
		switch {
		case part.Head != nil:
			if c.status, c.fields = part.Head.Status, part.Head.Fields; c.request.Method == "HEAD" { //nolint:usestdlibvars // package http would bring TLS into the WebAssembly build
				c.parser.SkipBody()
			}
		case part.Fault != "", part.End && c.status >= 200:
			a.hangUp(c, part.End)
			return
		}
	}
	if c.end.Readable() { // all has been read, so the server has hung up
		a.hangUp(c, c.parser.EndsWithClose())
	}
}

func (a *API) hangUp(c *call, answered bool) {
	if !a.over {
		a.engine.Sync()
	}
	took := a.engine.Clock().Now() - c.since
	outcome := words.Say("servers.hint.request-dropped").Text("request", c.request.String()).Time("time", took)
	if answered {
		body := words.Shorten(strings.ToValidUTF8(string(c.body[:min(len(c.body), 4*shownBody)]), "\uFFFD"), shownBody)
		outcome = words.Say("servers.hint.request-answered").Text("request", c.request.String()).Time("time", took).
			Int("status", c.status).Text("body", strconv.Quote(body))
	}
	c.over, c.whole, c.took = true, answered && len(c.body) < keptBody, took
	a.engine.Tracer().Hint(trace.Position{}, outcome)
	c.end.Close()
}
