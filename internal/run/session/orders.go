package session

import (
	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An Order is where a search stands whose runs the client makes.
type Order struct {
	// Next is the schedule of the order to run now, or "" if the search is over.
	Next string `json:"next"`
	// Why says what went otherwise than usual in the order that has just been run.
	Why string `json:"why,omitempty"`
	// Bound is what cut a search short that is over, and Assumptions what it took for granted.
	Bound       explore.Bound `json:"bound,omitempty"`
	Assumptions []string      `json:"assumptions,omitempty"`
}

// A search has the runs that are yet to be finished, the first of which is the client's present one.
type search struct {
	*explore.Search
	options explore.Options
	batch   []explore.Run
	host    program.Host
}

// orders begins a search, or finishes the present order of the one that a request names.
func (s *Session) orders(r Request, _ func(Reply)) (reply Reply, err error) {
	reply.Order = &Order{}
	going := s.searches[r.Program]
	switch {
	case r.Program == 0:
		if going, err = s.beginSearch(r); err != nil {
			return Reply{}, err
		}
	case going == nil || len(going.batch) == 0:
		return Reply{}, words.Say("session.not-open").Int("program", r.Program).Err()
	default:
		reply.Order.Why = explore.Why(going.Finish(going.batch[0]).Reasons).In(r.Lang)
		going.batch = going.batch[1:]
	}
	if len(going.batch) == 0 {
		going.batch = going.Batch()
	}
	if len(going.batch) > 0 {
		reply.Order.Next = going.batch[0].Schedule()
		return reply, nil
	}
	reply.Order.Bound = going.Bound()
	for _, assumption := range explore.Assumptions(program.Config{Host: going.host}, going.options) {
		reply.Order.Assumptions = append(reply.Order.Assumptions, assumption.In(r.Lang))
	}
	return reply, nil
}

func (s *Session) beginSearch(r Request) (begun *search, err error) {
	if begun = (&search{}); r.Search != nil {
		begun.options = explore.Options(*r.Search)
	}
	if begun.Search, err = explore.NewSearch(begun.options); err != nil {
		return nil, err
	}
	if s.searches == nil {
		s.searches = map[int]*search{}
	}
	s.searches[r.ID] = begun
	return begun, nil
}
