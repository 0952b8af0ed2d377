package panes

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// An order is shown by this many lines: the last that it shares with this run, and those after.
const orderLines = 4

// Orders is the outcomes that the program may have. There are no rows unless there is more than one.
type Orders struct {
	Rows []Order `json:"rows"`
	// Hint says whether there may be more.
	Hint string `json:"hint,omitzero"`
}

// An Order is one outcome.
type Order struct {
	Title string `json:"title"`
	// Schedule plays it, unless it is Playing. Button is the label for either.
	Schedule string `json:"schedule"`
	Playing  bool   `json:"playing,omitzero"`
	Button   string `json:"button"`
	// Lines is its output around where it parts from this run.
	Lines []OrderLine `json:"lines"`
	// Step is where this run parts from it, and Tip says so.
	Step history.Cursor `json:"step"`
	Tip  string         `json:"tip,omitzero"`
}

// An OrderLine is a line of an order's output. Differs marks the first that is not this run's.
type OrderLine struct {
	Text    string `json:"text"`
	Differs bool   `json:"differs,omitzero"`
}

// Orders returns the outcomes that the history has been told of.
func (s *Scene) Orders() Orders {
	races, orders := s.history.Races(), Orders{Rows: []Order{}}
	if len(races.Outcomes) < 2 {
		return orders
	}
	if orders.Hint = s.Language.Say("race.maybe-more"); races.Complete {
		orders.Hint = s.Language.Say("race.no-more")
	}
	earliest := races.Outcomes[0].Shared
	for _, outcome := range races.Outcomes {
		earliest = min(earliest, outcome.Shared)
	}
	for i, outcome := range races.Outcomes {
		row := Order{
			Title:    words.Say("explore.order").Int("number", i+1).Phrase("why", outcome.Why).Printable().In(s.Language),
			Schedule: outcome.Schedule, Playing: outcome.Own, Button: s.Language.Say("race.play"), Step: s.history.StepOf(outcome.Parting),
		}
		if outcome.Own {
			row.Button, outcome.Shared = s.Language.Say("race.playing"), earliest
		} else if row.Step != history.Never {
			row.Tip = s.Language.Say("race.tip")
		}
		row.Lines = excerpt(outcome)
		orders.Rows = append(orders.Rows, row)
	}
	return orders
}

func excerpt(outcome history.Outcome) []OrderLine {
	lines := []OrderLine{}
	from := max(0, outcome.Shared-1)
	to := min(from+orderLines, len(outcome.Lines))
	for i := from; i < to; i++ {
		lines = append(lines, OrderLine{outcome.Lines[i], i == outcome.Shared && !outcome.Own})
	}
	if to < len(outcome.Lines) {
		lines = append(lines, OrderLine{Text: "…"})
	}
	return lines
}
