package thread

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
)

// counter is a loop of no host, which works for a millisecond at a time and then fails.
type counter struct {
	clock       *clock.Clock
	count, most int
	ended       []error
}

var errFull = errors.New("full")

func (c *counter) Run() (err error) {
	defer func() {
		if unwound, ok := recover().(error); ok {
			err = unwound
		}
	}()
	for ; c.count < c.most; c.count++ {
		c.clock.Spend(time.Millisecond)
	}
	return errFull
}

func (c *counter) Unwind(err error)   { panic(err) }
func (c *counter) Due() time.Duration { return c.clock.Now() }
func (c *counter) Switch(bool)        {}
func (c *counter) Scheduled()         {}
func (c *counter) Ended(err error)    { c.ended = append(c.ended, err) }

func TestThreadsKeepPaceWithTheirParentUntilTheyEnd(t *testing.T) {
	parent := clock.NewClock(1)
	short, long := &counter{clock: parent.Fork(), most: 2}, &counter{clock: parent.Fork(), most: 100}
	var finishing, killed Thread
	finishing.Start(short, parent, short.clock)
	killed.Start(long, parent, long.clock)
	parent.Spend(5500 * time.Microsecond)
	finishing.Kill()
	killed.Kill()
	parent.Spend(time.Second)
	if short.count != 2 || !slices.Equal(short.ended, []error{errFull}) {
		t.Errorf("the short one counted to %d, and ended with %v", short.count, short.ended)
	}
	if long.count != 5 || !slices.Equal(long.ended, []error{nil}) || killed.NextTurn() != clock.Never {
		t.Errorf("the killed one counted to %d, and ended with %v", long.count, long.ended)
	}
}
