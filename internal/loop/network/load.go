package network

import (
	"cmp"

	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// errNetwork stands for a request that got no answer. The run's gaps say why.
var errNetwork = words.Say("files.network-error").Err()

// NotLoaded returns the error for a resource that did not come.
func NotLoaded(url string) error { return words.Say("files.not-loaded").Text("url", url).Err() }

// A Request is what a page asks for.
type Request struct {
	// Via is the API or element that asks, and URL is absolute.
	Via, URL string
	// Method is GET by default. Headers are by their lower-case names.
	Method  string
	Headers map[string]string
	Body    []byte
	// Streams asks for the answer as soon as its headers are in, and not when all of its chunks are.
	Streams bool
	// KeepsRedirect asks for a redirect itself, and not what it leads to.
	KeepsRedirect bool
	// Pos is where it asks. The default is the running statement.
	Pos trace.Position
	// Preloaded says that it was sent as soon as the page opened.
	Preloaded bool
	// Punctual says that a search need not delay the answer, or put it before another that is punctual.
	Punctual bool
	// Dispensable, if set, reports whether the page does all of its work without the answer.
	Dispensable func() bool
}

// Load makes a request, and counts a failure that no mock asked for among the run's gaps.
// A 404 is a response and not an error. Cancelling the task aborts the request.
func (c *Client) Load(r Request, done func(Response, error)) *tasks.Task {
	r.Pos = cmp.Or(r.Pos, c.Tasks.Tracer.Here())
	sent := c.Tasks.Clock.Now()
	if r.Preloaded {
		sent = 0
	}
	response, err := c.exchange(r, sent) // now, since a blob's URL may be revoked at once
	at := response.End()
	if r.Streams {
		at = response.At
	}
	line := c.Tasks.NewLine()
	if r.Punctual {
		c.punctual = cmp.Or(c.punctual, line)
		line = c.punctual
	}
	return c.Deliver(&tasks.Task{Queue: trace.Networking, Line: line, Punctual: r.Punctual, Via: r.Via, Name: Describe(r.URL), Steps: func() {
		done(c.receive(r, response, err))
	}}, at)
}

// LoadBlocking makes the thread wait for the answer.
func (c *Client) LoadBlocking(r Request) (Response, error) {
	r.Pos = cmp.Or(r.Pos, c.Tasks.Tracer.Here())
	response, err := c.exchange(r, c.Tasks.Clock.Now())
	c.Tasks.Clock.AdvanceTo(response.End())
	return c.receive(r, response, err)
}

// LoadAtOnce takes no time.
func (c *Client) LoadAtOnce(r Request) (Response, error) {
	response, err := c.exchange(r, c.Tasks.Clock.Now())
	return c.receive(r, response, err)
}

func (c *Client) receive(r Request, response Response, err error) (Response, error) {
	if gap := response.Gap; gap.Kind != "" {
		gap.Via, gap.Pos, gap.Minor = r.Via, r.Pos, r.Dispensable != nil && r.Dispensable()
		c.Tasks.Tracer.Gap(gap)
	}
	if err == nil && response.Status == 0 {
		err = errNetwork
	}
	return response, err
}
