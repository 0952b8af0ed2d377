// Package pipe carries a session between processes. [Serve] is the child's side, under the
// watchdog, and a [Client] is the side of a parent that is written in Go.
package pipe

import (
	"errors"
	"io"
	"os"
	"sync/atomic"

	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/limit"
)

// Command is the hidden command that must call [Serve]: with [Gob] if it has the flag GobFlag, and otherwise with [JSON].
const Command, GobFlag = "session", "gob"

// Serve answers requests, one at a time, until its input ends. It takes the process over, and ends
// it if the parent goes. It also returns if the watchdog gives up on a script, which is then still
// running, so the process must exit.
func Serve(encoding Encoding) error {
	child.FollowParent()
	s := &server{requests: make(chan *session.Request), ended: make(chan error, 1)}
	s.out = newOutbox(encoding.write, s.end)
	go s.read(encoding.read)
	go s.answer()
	return <-s.ended
}

// ServeIfAsked lets a test binary stand in for frameloop as the child of a [Client]. Call it first in TestMain.
func ServeIfAsked() {
	if len(os.Args) > 1 && os.Args[1] == Command {
		_ = Serve(Gob(os.Stdin, os.Stdout)) // the client is told, or sees the pipe close
		os.Exit(0)
	}
}

type server struct {
	out      *outbox
	requests chan *session.Request
	readErr  error // set before requests is closed
	ended    chan error
	// latest is the last request to have been read, and current the one in hand.
	latest, current atomic.Pointer[session.Request]
}

// end makes Serve return. The first reason counts.
func (s *server) end(err error) {
	select {
	case s.ended <- err:
	default:
	}
}

func (s *server) read(next func() (session.Request, error)) {
	defer close(s.requests)
	for {
		r, err := next()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				s.readErr = err
			}
			return
		}
		s.latest.Store(&r)
		s.requests <- &r
	}
}

func (s *server) answer() {
	core := session.Session{Next: s.waiting, Guard: func(limits watchdog.Limits) { watchdog.Start(limits, s.giveUp) }}
	for r := range s.requests {
		s.current.Store(r)
		core.Handle(*r, s.out.send)
	}
	s.end(s.readErr)
}

func (s *server) waiting() *session.Request {
	if latest := s.latest.Load(); latest != s.current.Load() {
		return latest
	}
	return nil
}

// giveUp answers for the request in hand, which never will.
func (s *server) giveUp(stop *limit.Error) {
	r := s.current.Load()
	failure := session.FailureOf(stop, r.Lang)
	failure.Fatal = true
	s.out.send(session.Reply{ID: r.ID, Error: failure})
	s.end(stop)
	select {} // the watchdog has nothing more to do
}
