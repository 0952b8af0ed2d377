package player

import (
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/history"
)

// searchDelay is how long input must rest before the run's races are looked for.
const searchDelay = 300 * time.Millisecond

// search finds a run's races, and again after each burst of input.
type search struct {
	errand  *Errand
	begun   bool
	resting time.Duration
}

func (p *Player) updateSearch(elapsed time.Duration) (changed bool) {
	s := &p.search
	if s.resting += elapsed; !s.begun && s.resting >= searchDelay {
		s.errand, s.begun = Ask(p.Replay(), session.Request{Op: session.Races}), true
	}
	// A search that fails leaves the steps unmarked. What made it fail shows in the run itself.
	reply, _ := s.errand.Reply()
	if reply.Races != nil {
		p.run.history.SetRaces(*reply.Races)
	}
	return reply.Races != nil && len(reply.Races.Outcomes) > 1
}

func (p *Player) forgetRaces() {
	p.search.errand.Stop()
	p.search = search{}
	p.run.history.SetRaces(history.Races{})
}

// Replay returns the config that makes this run again, with all its input.
func (p *Player) Replay() program.Config {
	config := p.config
	for _, in := range p.inputs {
		config.Inputs = append(config.Inputs, in.TimedInput)
	}
	if config.For == 0 {
		config.For = p.End() + program.DefaultFor
	}
	return config
}

// InOrder returns a player of the same program and input under another schedule.
func (p *Player) InOrder(schedule string) *Player {
	config, options := p.config, p.options
	config.Schedule, options.Hold = schedule, false
	var inputs []given
	for _, in := range p.inputs {
		inputs = append(inputs, given{in.TimedInput, 0, in.time}) // the cursors are those of another run
	}
	return newPlayer(config, options, inputs)
}
