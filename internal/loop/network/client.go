package network

import (
	"errors"
	neturl "net/url"
	"path"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/route"
)

// blobDelay is how long a blob takes to come from the process that keeps it.
const blobDelay = 500 * time.Microsecond

// requestWork is about how many statements run in the real time that a request and its response take.
const requestWork = 1000

// A Client makes the requests of one window or worker. Each is answered in a task, after a delay.
type Client struct {
	Server  *Server
	Tasks   *tasks.Scheduler
	Latency time.Duration
	// Base returns the URL that others are relative to.
	Base func() string
	// Fail ends the run, when a route's function gives an answer that is not valid.
	Fail func(error)
	// Work counts real work as so many statements, towards the limits.
	Work func(statements int)

	punctual tasks.Line // that all the punctual answers share
}

// Resolve returns the absolute form of a URL.
func (c *Client) Resolve(ref string) (string, error) { return c.Server.Resolve(c.Base(), ref) }

// exchange sends a request at a time, which may have passed, as a preload scanner's has.
func (c *Client) exchange(r Request, sent time.Duration) (response Response, err error) {
	c.Work(requestWork)
	request := route.Request{Time: sent, Via: r.Via, Method: r.Method, URL: r.URL, Headers: r.Headers, Body: string(r.Body)}
	if r.KeepsRedirect {
		response, err = c.Server.Send(request)
	} else {
		response, err = c.Server.Follow(request, c.Latency)
	}
	c.stopAt(err)
	response.At = sent + c.delay(r.URL) + response.Delay
	if response.Broken && !r.Streams {
		return Response{At: response.End()}, err
	}
	return response, err
}

// Tell sends a message on a socket, and returns the server's reply, if it has one.
func (c *Client) Tell(opened Response, via string, message []byte) (reply Response, replied bool) {
	reply, err := c.Server.Tell(opened, route.Request{Time: c.Tasks.Clock.Now(), Via: via, Body: string(message)})
	c.stopAt(err)
	return reply, opened.rule != nil && opened.rule.Answer != nil
}

// stopAt ends the run if the server could not answer.
func (c *Client) stopAt(err error) {
	if tooLarge, ok := errors.AsType[*limit.Error](err); ok {
		c.Tasks.Stop(tooLarge.Reason(), tooLarge.Flag)
	} else if err != nil {
		c.Fail(err)
	}
}

// Deliver queues a task at a time, or at once if that has come.
func (c *Client) Deliver(task *tasks.Task, at time.Duration) *tasks.Task {
	if at > c.Tasks.Clock.Now() {
		c.Tasks.Deliver(task, at)
	} else {
		c.Tasks.Post(task)
	}
	return task
}

func (c *Client) delay(url string) time.Duration {
	switch {
	case strings.HasPrefix(url, "data:"):
		return 0
	case strings.HasPrefix(url, "blob:"):
		return blobDelay
	}
	return c.Latency
}

// Describe returns a short name for a URL. It keeps the query, which is all that tells some requests apart.
func Describe(url string) string {
	u, err := neturl.Parse(url)
	if err != nil || u.Opaque != "" || u.Scheme == "data" {
		scheme, _, _ := strings.Cut(url, ":")
		return scheme + ":…"
	}
	if u.RawQuery != "" {
		return path.Base(u.Host+u.Path) + "?" + u.RawQuery
	}
	return path.Base(u.Host + u.Path)
}
