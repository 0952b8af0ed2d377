package explain

import (
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
)

// Race says that another order is possible at a step. It is zero if none is known to be.
func Race(h *history.History, c history.Cursor) words.Message {
	other, ok := h.RaceAt(c)
	switch {
	case !ok:
		return words.Message{}
	case other.Shared < len(other.Lines):
		return words.Say("race.prints").Int("number", other.Shared+1).Text("line", words.Quote(other.Lines[other.Shared])).Printable()
	}
	return words.Say("race.differs")
}

// SetRaces makes the account mark the steps where another order is possible. It must come before the first event.
func (p *Printer) SetRaces(races history.Races) { p.follower.SetRaces(races) }

func (a *account) printRace(s step, indent string) {
	if race := Race(a.history, s.cursor); !race.IsZero() {
		a.say(yellow, indent, words.Say("race.row").Phrase("race", race).In(a.Language))
	}
}
