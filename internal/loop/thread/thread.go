// Package thread runs one event loop beside another: side by side in virtual time, and in turns in real time.
package thread

import (
	"errors"
	"iter"
	"time"

	"github.com/frameloop/frameloop/internal/loop/clock"
)

// Delay is how long a message takes to reach another thread. A thread runs
// no further than that ahead of its parent, so that none arrives in the other's past.
const Delay = 100 * time.Microsecond

// Most is how many threads a run may have at once. It bounds memory, since each is a script engine of its own.
const Most = 256

var errKilled = errors.New("the thread was killed")

// A Loop is what a thread runs.
type Loop interface {
	// Run turns the loop until it is over. A loop with nothing to do advances its clock to the next alarm.
	Run() error
	// Unwind makes Run return the error, from wherever it is. It does not return.
	Unwind(error)
	// Due returns when the loop next has something to do: now, if it has work that waits for no alarm.
	Due() time.Duration
	// Switch is called as each turn begins and ends.
	Switch(running bool)
	// Scheduled is called when the parent's clock has a new alarm, since the parent may be a sleeping thread too.
	Scheduled()
	// Ended is called once, on the parent's side, with what Run returned. The error is nil if the thread was killed.
	Ended(error)
}

// A Thread is a coroutine that an alarm on its parent's clock resumes for a slice
// at a time, even in the middle of a task. The zero value has not started, and does nothing.
type Thread struct {
	loop        Loop
	parent, own *clock.Clock

	resume func() (struct{}, bool) // nil unless it is alive
	stop   func()
	yield  func(struct{}) bool
	turn   *clock.Alarm // on the parent's clock
	err    error
}

// Start begins to run a loop whose clock is a fork of its parent's.
func (t *Thread) Start(loop Loop, parent, own *clock.Clock) {
	t.loop, t.parent, t.own = loop, parent, own
	t.resume, t.stop = iter.Pull(func(yield func(struct{}) bool) {
		t.yield = yield
		t.err = loop.Run()
	})
	t.Wake()
}

// Wake sets the next turn for when the loop has something to do. Whoever gives it work from outside calls this.
func (t *Thread) Wake() {
	if t.resume == nil {
		return
	}
	at := t.loop.Due()
	if at >= t.NextTurn() {
		return
	}
	t.turn.Stop()
	t.turn = t.parent.At(at, t.takeTurn)
	t.loop.Scheduled()
}

// NextTurn returns when the thread runs next, or clock.Never if it has nothing to do.
func (t *Thread) NextTurn() time.Duration {
	if !t.turn.Pending() {
		return clock.Never
	}
	return t.turn.Time()
}

func (t *Thread) takeTurn() {
	t.own.At(max(t.parent.Now(), t.own.Now())+Delay, func() {
		if !t.yield(struct{}{}) {
			t.loop.Unwind(errKilled)
		}
	})
	t.loop.Switch(true)
	_, alive := t.resume()
	t.loop.Switch(false)
	t.turn.Stop() // it may have woken itself
	if alive {
		t.Wake()
	} else {
		t.end(t.err)
	}
}

// Kill ends the thread wherever it is.
func (t *Thread) Kill() { t.end(nil) }

func (t *Thread) end(err error) {
	if t.resume == nil {
		return
	}
	t.resume = nil
	t.stop()
	t.turn.Stop()
	t.loop.Ended(err)
}
