package driver

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/action"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/node"
)

// request gives a Node script its actions, and runs until each request has had its response.
func request(p program.Process, actions []string) error {
	before := len(p.Responses())
	if err := p.Do(actions...); err != nil {
		return err
	}
	began, waits := p.Now(), waitsIn(actions)
	unanswered := func() *node.Response {
		for _, response := range p.Responses()[before:] {
			if !response.Over {
				return &response
			}
		}
		return nil
	}
	for until := began; unanswered() != nil || until < began+waits; {
		until = max(until, p.Now()) + time.Millisecond
		if err := p.RunUntil(until); err != nil {
			return err
		}
		if waiting := unanswered(); waiting != nil && (until > began+waits+settleTime || p.Remaining() == "" && p.Now() < until) {
			if gaps := p.CutOff(); len(gaps) > 0 {
				return gaps[0].Message().Err()
			}
			return words.Say("driver.unanswered").Text("action", waiting.Action).Err()
		}
	}
	return nil
}

func waitsIn(actions []string) (total time.Duration) {
	for _, text := range actions {
		if wait, err := action.Parse(text); err == nil {
			total += wait.Duration
		}
	}
	return total
}

// Responses returns what a Node script's server has answered to the request actions.
func (d Driver) Responses() []node.Response {
	if process, ok := d.Program.(program.Process); ok {
		return process.Responses()
	}
	return nil
}
