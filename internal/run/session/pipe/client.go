package pipe

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"strings"

	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/words"
)

// A Client has a session in a child process, which no script can take it down with. Send never
// blocks. A Client is for one goroutine.
type Client struct {
	// Replies is closed after one whose error is fatal. If the child dies, or never starts, such a reply says why.
	Replies <-chan session.Reply

	process  *child.Process
	requests chan session.Request
	stopped  chan struct{}
	ended    chan struct{}
	lastID   int
}

// Start starts a child of this binary. It works in dir, or in this process's folder if that is "".
func Start(dir string) *Client {
	registerTypes()
	replies := make(chan session.Reply, 64)
	c := &Client{Replies: replies, requests: make(chan session.Request, 4096), stopped: make(chan struct{}), ended: make(chan struct{})}
	var err error
	if c.process, err = child.Start(dir, Command, "--"+GobFlag); err == nil {
		go c.write()
	}
	go func() {
		defer close(c.ended)
		defer close(replies)
		if err != nil {
			c.deliver(replies, fatal(words.Say("session.not-started").Phrase("problem", words.Of(err)).Err()))
		} else if death := c.read(replies); death != nil {
			c.deliver(replies, fatal(death))
		}
	}()
	return c
}

// Send fills in a request's version and ID, and returns the ID. It returns 0 if too many requests are waiting.
func (c *Client) Send(r session.Request) (id int) {
	c.lastID++
	r.Version, r.ID = session.Version, c.lastID
	select {
	case c.requests <- r:
		return r.ID
	default:
		return 0
	}
}

// Stop ends the child, whatever it is doing. It must be called once.
func (c *Client) Stop() {
	close(c.stopped)
	if c.process != nil {
		c.process.Kill()
	}
}

// Wait returns when the child has gone, after Stop.
func (c *Client) Wait() { <-c.ended }

// write ends quietly if the child has gone, since read reports that.
func (c *Client) write() {
	defer c.process.In.Close() //nolint:errcheck // so that a request which cannot be sent is not waited for
	for encoder := gob.NewEncoder(c.process.In); ; {
		select {
		case r := <-c.requests:
			if encoder.Encode(r) != nil {
				return
			}
		case <-c.stopped:
			return
		}
	}
}

// read passes replies on until there are no more. It returns what ended the child, unless a reply has said.
func (c *Client) read(replies chan<- session.Reply) error {
	decoder := gob.NewDecoder(bufio.NewReaderSize(c.process.Out, 1<<16))
	var unpacker display.Unpacker
	var readErr error
	for {
		var reply session.Reply
		if readErr = decoder.Decode(&reply); readErr != nil {
			break
		}
		eachPicture(reply.Events, func(list *display.List) *display.List {
			unpacker.Unpack(list)
			return list
		})
		if !c.deliver(replies, reply) || reply.Error != nil && reply.Error.Fatal {
			break
		}
	}
	c.process.Kill()
	ending, err := c.process.Wait()
	switch {
	case readErr == nil:
		return nil
	case !errors.Is(readErr, io.EOF) && !errors.Is(readErr, io.ErrUnexpectedEOF):
		return words.Say("session.ended").Phrase("problem", words.Of(readErr)).Err()
	case err != nil:
		return err
	}
	return explain(ending)
}

func (c *Client) deliver(replies chan<- session.Reply, reply session.Reply) bool {
	select {
	case replies <- reply:
		return true
	case <-c.stopped:
		return false
	}
}

func explain(ending child.Ending) error {
	switch {
	case ending.Cause.Kind != "":
		return watchdog.StoppedBy(ending.Cause)
	case ending.Said != "":
		return words.Say("session.ended").Text("problem", strings.TrimPrefix(ending.Said, "frameloop: ")).Err()
	}
	return words.Say("session.exited").Int("status", ending.Status).Err()
}

func fatal(err error) session.Reply {
	failure := session.FailureOf(err, words.English)
	failure.Fatal = true
	return session.Reply{Error: failure}
}
