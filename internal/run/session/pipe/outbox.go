package pipe

import (
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/session"
)

const (
	// mostPerReply keeps each batch of events quick to take in.
	mostPerReply = 1024
	// longestWait is how long a batch waits for more. Most requests end sooner, and so cost one write.
	longestWait = 2 * time.Millisecond
)

// An outbox joins a stream's events into batches. A timer writes those that are left waiting, so what
// a script has printed gets out even if it then hangs. Any other reply is written before send returns.
type outbox struct {
	write  func(session.Reply) error
	failed func(error)
	timer  *time.Timer

	writing sync.Mutex // taken before mu
	over    bool       // a fatal reply was the last

	mu    sync.Mutex
	batch session.Reply // empty unless More is set
}

func newOutbox(write func(session.Reply) error, failed func(error)) *outbox {
	o := &outbox{write: write, failed: failed}
	o.timer = time.AfterFunc(longestWait, func() { o.flush(nil) })
	return o
}

func (o *outbox) send(reply session.Reply) {
	if streamed := reply.More && reply.Status != (session.Status{}); !streamed {
		o.flush(new(reply))
	} else if full := o.add(reply); full {
		defer watchdog.SetAside()() // a client that is slow to read is not the script's doing
		o.flush(nil)
	}
}

func (o *outbox) add(reply session.Reply) (full bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	b := &o.batch
	if !b.More {
		o.timer.Reset(longestWait)
	}
	b.ID, b.More, b.Status = reply.ID, true, reply.Status
	b.Events, b.Accepted = append(b.Events, reply.Events...), append(b.Accepted, reply.Accepted...)
	return len(b.Events) >= mostPerReply
}

// flush writes the batch, and then the reply if there is one. The two go as one message, unless that has an error.
func (o *outbox) flush(reply *session.Reply) {
	o.writing.Lock()
	defer o.writing.Unlock()
	o.mu.Lock()
	batch := o.batch
	if o.batch = (session.Reply{}); batch.More {
		o.timer.Stop()
	}
	o.mu.Unlock()
	switch {
	case !batch.More:
	case reply != nil && reply.Error == nil:
		reply.Events, reply.Accepted = batch.Events, batch.Accepted
	default:
		o.put(batch)
	}
	if reply != nil {
		o.put(*reply)
	}
}

func (o *outbox) put(reply session.Reply) {
	if o.over {
		return
	}
	if err := o.write(reply); err != nil {
		o.failed(err)
	}
	o.over = reply.Error != nil && reply.Error.Fatal
}
