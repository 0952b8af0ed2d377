package player

import (
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/run/session/pipe"
)

// An Errand is one request about a program. It has a process to itself, so that the run on show never waits for it.
type Errand struct {
	client *pipe.Client // nil once it is over
}

// Ask starts an errand.
func Ask(config program.Config, request session.Request) *Errand {
	e := &Errand{pipe.Start(moveInto(&config))}
	request.Config = &session.Config{Config: config}
	e.client.Send(request)
	return e
}

// Reply returns the last reply, once, as soon as it has come. A nil errand has none.
func (e *Errand) Reply() (reply session.Reply, ok bool) {
	for e != nil && e.client != nil && len(e.client.Replies) > 0 {
		if reply = <-e.client.Replies; !reply.More {
			e.Stop()
			return reply, true
		}
	}
	return reply, false
}

// Stop ends the errand, if it is under way.
func (e *Errand) Stop() {
	if e != nil && e.client != nil {
		e.client.Stop()
		e.client = nil
	}
}
