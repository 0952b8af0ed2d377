package network

import (
	"cmp"
	"errors"

	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// errNetwork stands for a request that got no answer. The run's gaps say why.
var errNetwork = errors.New("a network error")

// NotLoaded returns the error for a resource that did not come.
func NotLoaded(url string) error { return words.Say("files.not-loaded").Text("url", url).Err() }

// A Request is what a page asks for.
type Request struct {
	// Via is the API or element that asks, and URL is absolute.
	Via, URL string
	// Pos is where it asks. The default is the running statement.
	Pos trace.Position
	// Preloaded says that it was sent as soon as the page opened.
	Preloaded bool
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
	return c.fetch(sent, r.Via, r.URL, func(response Response, err error) { done(c.receive(r, response, err)) })
}

// LoadBlocking makes the thread wait for the answer.
func (c *Client) LoadBlocking(r Request) (Response, error) {
	r.Pos = cmp.Or(r.Pos, c.Tasks.Tracer.Here())
	response, err := c.fetchBlocking(r.URL)
	return c.receive(r, response, err)
}

// LoadAtOnce takes no time.
func (c *Client) LoadAtOnce(r Request) (Response, error) {
	response, err := c.get(r.URL)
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
