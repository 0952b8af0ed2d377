package history

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Races is what a short search has found of the ways that a run may go. One run cannot tell it.
type Races struct {
	// Outcomes has the usual one first. It is empty if the program is too heavy to search.
	Outcomes []Outcome `json:"outcomes"`
	// Complete says that there are no others, under explore's assumptions.
	Complete bool `json:"complete"`
}

// An Outcome is what the program does in one order.
type Outcome struct {
	// Schedule plays it, and Own says that it is this run's.
	Schedule string `json:"schedule"`
	Own      bool   `json:"own,omitzero"`
	// Why says what goes otherwise than usual.
	Why words.Message `json:"why"`
	// Lines is the output, of which the first Shared are this run's too.
	Lines  []string `json:"lines"`
	Shared int      `json:"shared"`
	// Parting is the task of this run in whose place something else happens.
	Parting Parting `json:"parting,omitzero"`
}

// A Parting names a task of the main thread by when it starts, which is the same however a run is recorded.
type Parting struct {
	Work trace.Work    `json:"work"`
	Time time.Duration `json:"time"`
}

// SetRaces tells the history how else its run may go.
func (h *History) SetRaces(races Races) { h.races = races }

// Races returns what SetRaces was given.
func (h *History) Races() Races { return h.races }

// RaceAt returns an outcome that parts from this run at the step c, if any does.
func (h *History) RaceAt(c Cursor) (Outcome, bool) {
	for _, outcome := range h.races.Outcomes {
		if h.parts(outcome.Parting, c) {
			return outcome, true
		}
	}
	return Outcome{}, false
}

// StepOf returns the step that a parting names, or Never if the history does not have it.
func (h *History) StepOf(p Parting) Cursor {
	for c := h.CursorAt(p.Time); c >= h.First() && h.Time(c) == p.Time; c-- {
		if h.parts(p, c) {
			return c
		}
	}
	return Never
}

func (h *History) parts(p Parting, c Cursor) bool {
	if h.Len() == 0 {
		return false
	}
	e := h.entryAt(c)
	return e.kind == trace.Start && e.thread == 0 && p == Parting{e.work, e.time}
}
