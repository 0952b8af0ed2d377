package pipe

import (
	"sync"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/session"
)

// mostPerReply keeps each batch of events quick to take in.
const mostPerReply = 1024

// An outbox joins a stream's events into batches. A goroutine of its own writes those, so what a
// script has printed gets out even if it then hangs. Any other reply is written before send returns.
type outbox struct {
	write  func(session.Reply) error
	failed func(error)
	wake   chan struct{}

	writing sync.Mutex // taken before mu
	over    bool       // a fatal reply was the last

	mu    sync.Mutex
	batch session.Reply // empty unless More is set
}

func newOutbox(write func(session.Reply) error, failed func(error)) *outbox {
	o := &outbox{write: write, failed: failed, wake: make(chan struct{}, 1)}
	go func() {
		for range o.wake {
			o.flush()
		}
	}()
	return o
}

func (o *outbox) send(reply session.Reply) {
	if streamed := reply.More && reply.Status != (session.Status{}); !streamed {
		o.flush(reply)
		return
	}
	o.mu.Lock()
	b := &o.batch
	first := !b.More
	b.ID, b.More, b.Status = reply.ID, true, reply.Status
	b.Events, b.Accepted = append(b.Events, reply.Events...), append(b.Accepted, reply.Accepted...)
	full := len(b.Events) >= mostPerReply
	o.mu.Unlock()
	switch {
	case full:
		defer watchdog.SetAside()() // a client that is slow to read is not the script's doing
		o.flush()
	case first:
		select {
		case o.wake <- struct{}{}:
		default:
		}
	}
}

// flush writes the batch, and then any replies that it is given.
func (o *outbox) flush(replies ...session.Reply) {
	o.writing.Lock()
	defer o.writing.Unlock()
	o.mu.Lock()
	if o.batch.More {
		replies = append([]session.Reply{o.batch}, replies...)
	}
	o.batch = session.Reply{}
	o.mu.Unlock()
	for _, reply := range replies {
		if o.over {
			return
		}
		if err := o.write(reply); err != nil {
			o.failed(err)
		}
		o.over = reply.Error != nil && reply.Error.Fatal
	}
}
