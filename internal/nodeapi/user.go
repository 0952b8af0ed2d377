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

// shownBody is how many bytes of a response are kept to show.
const shownBody = 400

// user is the client outside the process that does the actions. It does not wait for one answer before its next request.
type user struct {
	calls   []*call
	started bool
}

// A call is one request of the user's.
type call struct {
	text    string // the action
	request action.HTTPRequest
	after   time.Duration // the first server began to listen

	sent, over bool
	since      time.Duration
	end        *wire.End
	unsent     []byte
	parser     http1.Parser
	status     int
	body       []byte
}

// Do adds actions, which have to be requests and waits, before the run begins.
func (m *Machine) Do(actions []string) error {
	after := firstActionDelay
	for _, text := range actions {
		if action.IsRequest(text) {
			request, err := action.ParseRequest(text)
			if err != nil {
				return err
			}
			m.user.calls = append(m.user.calls, &call{text: text, request: request, after: after, parser: http1.Parser{Responses: true}})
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
	return nil
}

// Unsent returns the actions whose requests have yet to be sent, and whether that is because nothing ever listened.
func (m *Machine) Unsent() (actions []string, noServer bool) {
	for _, c := range m.user.calls {
		if !c.sent {
			actions = append(actions, c.text)
		}
	}
	return actions, !m.user.started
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
	u := &a.Machine.user
	if u.started {
		return
	}
	u.started = true
	for _, c := range u.calls {
		c.since = a.engine.Clock().Now() + c.after
		a.loop.Expect(Job{Via: trace.ViaRequest, Run: func() { a.send(c) }}, c.request.String(), c.after)
	}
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
	c.unsent, c.end.Wake = c.request.Bytes(port), func() { a.receive(c) }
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
		c.body = append(c.body, part.Data[:min(len(part.Data), shownBody-len(c.body))]...)
		switch {
		case part.Head != nil:
			if c.status = part.Head.Status; c.request.Method == "HEAD" { //nolint:usestdlibvars // package http would bring TLS into the WebAssembly build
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
	a.engine.Sync()
	took := a.engine.Clock().Now() - c.since
	outcome := words.Say("servers.hint.request-dropped").Text("request", c.request.String()).Time("time", took)
	if answered {
		body := words.Shorten(strings.ToValidUTF8(string(c.body), "\uFFFD"), shownBody/4)
		outcome = words.Say("servers.hint.request-answered").Text("request", c.request.String()).Time("time", took).
			Int("status", c.status).Text("body", strconv.Quote(body))
	}
	c.over = true
	a.engine.Tracer().Hint(trace.Position{}, outcome)
	c.end.Close()
}
