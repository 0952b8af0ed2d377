package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/run/explore"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/report"
	"github.com/frameloop/frameloop/internal/view/gallery"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/panes"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// quizEvents bounds the run that a quiz is made from, so that a log keeps all of it.
const quizEvents = 100_000

func examples(r Request, _ func(Reply)) (Reply, error) {
	return Reply{Examples: gallery.Entries(r.Lang)}, nil
}

func read(r Request, _ func(Reply)) (Reply, error) {
	if r.Text == nil {
		return Reply{}, words.Say("session.needs").Text("op", string(r.Op)).Text("field", "text").Err()
	}
	return Reply{Read: new(gallery.Read(*r.Text, r.Lang))}, nil
}

// predict runs a program as open would, so that the verdict's step is one of a viewer's own run.
func (s *Session) predict(r Request, partial func(Reply)) (Reply, error) {
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	var order history.Outcome
	if r.Guess != nil {
		order = panes.Nearer(explore.Races(config), r.Guess)
	}
	r.Stream, config.Schedule = false, cmp.Or(order.Schedule, config.Schedule)
	n, err := start(r, config, nil, partial, nil)
	if err != nil {
		return Reply{}, err
	}
	defer n.close()
	n.permit = Permit{Until: cmp.Or(config.For, program.DefaultFor), Events: quizEvents}
	if err := n.proceed(); err != nil && program.StatusOf(err) != program.StatusLimited {
		return Reply{}, err
	}
	quiz, err := panes.Ask(n.log.History, r.Guess, order, r.Lang)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Quiz: &quiz}, nil
}

func (s *Session) races(r Request, partial func(Reply)) (Reply, error) {
	if r.Program != 0 {
		return s.onRun((*run).races)(r, partial)
	}
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Races: new(explore.Races(config))}, nil
}

func (n *run) races(Request) (Reply, error) {
	if n.steered {
		return Reply{}, words.Say("session.steered").Err()
	}
	races := explore.Races(n.config)
	if n.log != nil {
		n.log.SetRaces(races)
	}
	return Reply{Races: &races}, nil
}

// report gives the report of as much as ran, even if a limit stopped the program.
func (s *Session) report(r Request, partial func(Reply)) (Reply, error) {
	if r.Program != 0 {
		return s.onTrial((*run).reportSoFar)(r, partial)
	}
	config, err := s.configOf(r)
	if err != nil {
		return Reply{}, err
	}
	made, err := report.Run(config, r.Lang)
	if err != nil {
		return Reply{}, err
	}
	return pageOf(made)
}

func pageOf(made *report.Report) (Reply, error) {
	var page strings.Builder
	if err := made.Encode(&page); err != nil {
		return Reply{}, err
	}
	return Reply{Text: new(page.String())}, nil
}

// gapsSoFar leaves out what the end of the run would cut off, unless the run is over.
func (n *run) gapsSoFar() []trace.Gap {
	if n.progress.Idle {
		return append(n.program.Gaps(), n.program.CutOff()...)
	}
	return n.program.Gaps()
}

// changedGaps returns a streaming program's gaps, unless its client has them already.
func (n *run) changedGaps() *LeftOut {
	if n.log != nil {
		return nil
	}
	gaps := n.gapsSoFar()
	if slices.Equal(gaps, n.sentGaps) {
		return nil
	}
	n.sentGaps = gaps
	return &LeftOut{gaps}
}
