package network

import (
	"errors"
	neturl "net/url"
	"path"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop/tasks"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// blobDelay is how long a blob takes to come from the process that keeps it.
const blobDelay = 500 * time.Microsecond

// A Client makes the requests of one window or worker. Each is answered in a task, after a delay.
type Client struct {
	Server  *Server
	Tasks   *tasks.Scheduler
	Latency time.Duration
	// Base returns the URL that others are relative to.
	Base func() string
}

// Resolve returns the absolute form of a URL.
func (c *Client) Resolve(ref string) (string, error) { return c.Server.Resolve(c.Base(), ref) }

// fetch answers a request in a task, on behalf of the API named by via. It may have been sent earlier, as a preload scanner's are.
func (c *Client) fetch(sent time.Duration, via, url string, done func(Response, error)) *tasks.Task {
	response, err := c.get(url) // now, since a blob's URL may be revoked at once
	task := &tasks.Task{Queue: trace.Networking, Line: c.Tasks.NewLine(), Via: via, Name: Describe(url), Steps: func() {
		done(response, err)
	}}
	if at := sent + c.delay(url); at > c.Tasks.Clock.Now() {
		c.Tasks.Deliver(task, at)
	} else {
		c.Tasks.Post(task)
	}
	return task
}

// fetchBlocking makes the thread wait for the answer.
func (c *Client) fetchBlocking(url string) (Response, error) {
	clock := c.Tasks.Clock
	clock.AdvanceTo(clock.Now() + c.delay(url))
	return c.get(url)
}

func (c *Client) get(url string) (Response, error) {
	response, err := c.Server.Get(url)
	if tooLarge, ok := errors.AsType[*limit.Error](err); ok {
		c.Tasks.Stop(tooLarge.Reason(), tooLarge.Flag)
	}
	return response, err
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
		return "a " + scheme + ": URL"
	}
	if u.RawQuery != "" {
		return path.Base(u.Host+u.Path) + "?" + u.RawQuery
	}
	return path.Base(u.Host + u.Path)
}
