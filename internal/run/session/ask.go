package session

import (
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/route"
)

// Asked is a request that the program has sent to a route of the client's, which is named by the order it was added in, from 0.
type Asked struct {
	Route   int           `json:"route"`
	Request route.Request `json:"request"`
}

// An asker lets the client answer a program's requests. The program is held in the middle of its task
// meanwhile, on a goroutine of its own, so that the session can serve the others.
type asker struct {
	routes int
	// turns hands the turn to the session, and answers hands it back. Both are nil until a route asks.
	turns   chan turn
	answers chan route.Response
	waiting bool
}

type turn struct {
	reply Reply
	err   error
}

func (n *run) addRoute(r Request) (Reply, error) {
	if r.Route == nil {
		return Reply{}, words.Say("session.needs").Text("op", string(r.Op)).Text("field", "route").Err()
	}
	n.steer()
	a, added, number := &n.trial.asker, *r.Route, n.trial.routes
	if a.routes++; r.Asks {
		if a.turns == nil {
			a.turns, a.answers = make(chan turn), make(chan route.Response)
		}
		added.Answer = func(request route.Request) route.Response { return a.ask(Asked{number, request}) }
	}
	return Reply{}, driver.Driver{Program: n.program}.Route(added)
}

func (a *asker) ask(asked Asked) route.Response {
	defer watchdog.SetAside()()
	a.turns <- turn{reply: Reply{TestReply: TestReply{Asked: &asked}}}
	return <-a.answers
}

// unasked is the operation answer, when no request waits for one.
func (*run) unasked(Request) (Reply, error) { return Reply{}, words.Say("session.unasked").Err() }

// carryOut does the work of a request, until that is done or the program asks for something.
func (a *asker) carryOut(r Request, work func() (Reply, error)) (Reply, error) {
	switch {
	case a.turns == nil:
		return work()
	case !a.waiting:
		go func() {
			reply, err := work()
			a.turns <- turn{reply, err}
		}()
	case r.Op != Answer || r.Route == nil:
		return Reply{}, words.Say("session.asking").Err()
	default:
		a.answers <- r.Route.Response
	}
	next := <-a.turns
	a.waiting = next.reply.Asked != nil
	return next.reply, next.err
}

// hangUp fails whatever the program asks for, until the work in hand is done.
func (a *asker) hangUp() {
	for a.waiting {
		a.answers <- route.Response{Fail: true}
		a.waiting = (<-a.turns).reply.Asked != nil
	}
}
