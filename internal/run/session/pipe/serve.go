// Package pipe carries a session between processes. [Serve] is the child's side, under the
// watchdog, and a [Client] is the side of a parent that is written in Go.
package pipe

import (
	"errors"
	"io"
	"os"
	"runtime/debug"
	"sync/atomic"

	"github.com/frameloop/frameloop/internal/guard/child"
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/limit"
)

const (
	// Command is the hidden command that must call [Serve].
	Command = "session"
	// GobFlag is its flag for [Gob], in place of [JSON].
	GobFlag = "gob"
)

// Serve answers requests, one at a time, until its input ends. It takes the process over, and ends
// it if the parent goes. It also returns after a fatal failure, when a script may still be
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
		core.Handle(*r, s.send)
	}
	s.end(s.readErr)
}

// send sees to it that no program is stopped for the memory that another has filled.
func (s *server) send(reply session.Reply) {
	switch {
	case reply.Error != nil && reply.Error.Flag == watchdog.MemoryFlag:
		s.endWith(reply) // the program is still open, and holds it
	case reply.Report != nil && reply.Report.Status == program.StatusLimited:
		debug.FreeOSMemory()
	}
	s.out.send(reply)
}

// endWith makes a failure the session's last reply. It does not return.
func (s *server) endWith(reply session.Reply) {
	reply.Error.Fatal = true
	s.out.send(reply)
	s.end(reply.Error)
	select {}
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
	s.endWith(session.Reply{ID: r.ID, Error: session.FailureOf(stop, r.Lang)})
}
