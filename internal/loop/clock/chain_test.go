package clock_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/limit"
)

func TestAChainThatPollsGoesOnLonger(t *testing.T) {
	most := limit.Defaults().Tasks
	for _, c := range []struct {
		name         string
		timer, reads bool
		waiting      int
		times        int
	}{
		{"with nothing to wait for", false, false, 1, 1},
		{"for a timer", true, false, 1, 4},
		{"for a time", false, true, 1, 4},
		{"as it multiplies", true, true, 1000, 1},
	} {
		var chain clock.Chain
		now, links := clock.NewClock(1), 0
		if c.timer {
			now.At(time.Hour, func() {})
		}
		for ; links < 9*most && chain.Link("setImmediate", most, c.waiting, now.IsAwaited()).IsZero(); links++ {
			chain.Begin()
			if now.Spend(clock.CostTask); c.reads {
				now.Read()
			}
		}
		if links/most != c.times {
			t.Errorf("%s, it was stopped after %d tasks", c.name, links)
		}
	}
}
