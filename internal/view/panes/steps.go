package panes

import (
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Steps says where the cursor is, and where each way of stepping takes it.
type Steps struct {
	Cursor history.Cursor `json:"cursor"`
	Time   time.Duration  `json:"time"`
	// Clock is the time and the frame, written out.
	Clock string `json:"clock"`
	// First and Last are the ends of the history so far.
	First history.Cursor `json:"first"`
	Last  history.Cursor `json:"last"`
	Moves []Move         `json:"moves"`
	// Over and Out are where stepping over a statement's calls, and out of the function, lead.
	Over Leap `json:"over"`
	Out  Leap `json:"out"`
	// Opening is where a viewer starts: a page's first frame, if all before it is silent setting up.
	Opening history.Cursor `json:"opening"`
	// Linger is the real time that guided play spends on this step. It then lets virtual time pass until
	// Onward, the next step to linger on or else the end so far, whose time is Until.
	Linger time.Duration  `json:"linger"`
	Onward history.Cursor `json:"onward"`
	Until  time.Duration  `json:"until"`
}

// A Leap is a move that only goes forward. Its fields are as in a [Move].
type Leap struct {
	Forward history.Cursor `json:"forward"`
	Found   bool           `json:"found"`
}

// A Grain is a size of step that a person can choose.
type Grain struct {
	history.Grain `json:"-"`
	ID            string `json:"id"`
	Label         string `json:"label"`
}

// A Move is a step of one size, each way. Where the history has no such step, it leads to that end.
type Move struct {
	Grain
	Back    history.Cursor `json:"back"`
	Forward history.Cursor `json:"forward"`
	// Found is false if Forward is only the end so far, so that running on may find the real step.
	Found bool `json:"found"`
}

// Grains returns the sizes of step, finest first.
func Grains(l words.Language) []Grain {
	return []Grain{
		{history.ByStatement, "statement", l.Say("panes.grain.statement")},
		{history.ByCallback, "callback", l.Say("panes.grain.callback")},
		{history.ByTask, "task", l.Say("panes.grain.task")},
		{history.ByFrame, "frame", l.Say("panes.grain.frame")},
	}
}

// Standpoint returns the part of Steps that takes no search of the history.
func (s *Scene) Standpoint() Steps {
	h := s.history
	steps := Steps{Cursor: s.Cursor, Time: s.Time, Clock: s.Clock(), First: h.Clamp(0), Last: h.Last()}
	steps.Linger, steps.Onward = h.Linger(s.Cursor)
	steps.Until = h.Time(steps.Onward)
	return steps
}

// Steps returns the cursor's place, and its moves.
func (s *Scene) Steps() Steps {
	h := s.history
	steps := s.Standpoint()
	if c, ok := h.Opening(nil); ok && s.HasPage {
		steps.Opening = c
	}
	for _, grain := range Grains(s.Language) {
		move := Move{Grain: grain}
		move.Back, _ = h.Prev(s.Cursor, grain.Grain)
		move.Forward, move.Found = h.Next(s.Cursor, grain.Grain)
		steps.Moves = append(steps.Moves, move)
	}
	steps.Over.Forward, steps.Over.Found = h.Until(s.Cursor, h.Over(s.Cursor))
	steps.Out.Forward, steps.Out.Found = h.Until(s.Cursor, h.Out(s.Cursor))
	return steps
}

// Clock returns the time and the frame at the cursor.
func (s *Scene) Clock() string {
	now, device := fmt.Sprintf("%.3f ms", words.Milliseconds(s.Time)), s.state.Device
	if device.Hz == 0 || s.Time < device.Phase {
		return now
	}
	return words.Say("panes.clock").Text("time", now).Int("frame", int((s.Time-device.Phase+1).Seconds()*device.Hz)).In(s.Language)
}
