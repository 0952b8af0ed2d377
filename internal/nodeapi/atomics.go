package nodeapi

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/frameloop/frameloop/internal/js/shared"
	"github.com/frameloop/frameloop/internal/loop/clock"
	"github.com/frameloop/frameloop/internal/loop/thread"
)

// Atomics returns the natives of internal/atomics.js.
func (n natives) Atomics() map[string]any {
	a, e := n.api, n.api.engine
	s := &spin{api: a}
	return map[string]any{
		"share": func(buffer *goja.Object) {
			shared.Share(e, buffer)
			a.loop.Wrote() // from now on, the order of two threads' tasks can show
		},
		"isShared": func(v goja.Value) bool { return shared.Of(e, v) != nil },
		"charge": func(call goja.FunctionCall) goja.Value {
			s.charge(call.Argument(0).ToBoolean())
			return goja.Undefined()
		},
		"wait": a.waitOn, "waitAsync": a.waitOnAsync,
		"notify": func(buffer goja.Value, offset int, most float64) int {
			return shared.Of(e, buffer).Notify(offset, int(min(most, math.MaxInt32)))
		},
	}
}

// deadline returns the time after so many milliseconds, which may be infinite.
func (a *API) deadline(milliseconds float64) time.Duration {
	if longest := clock.Delay(math.MaxInt64); milliseconds >= float64(longest.Milliseconds()) {
		return clock.Never
	}
	return a.engine.Clock().Now() + time.Duration(milliseconds*float64(time.Millisecond))
}

// waitOn blocks the thread, and reports whether it was notified in time.
func (a *API) waitOn(buffer goja.Value, offset int, timeout float64) (notified bool) {
	leave := shared.Of(a.engine, buffer).Wait(offset, &shared.Waiter{Wake: a.loop.Resume})
	defer func() { notified = !leave() }() // even if the thread is killed
	a.loop.Suspend("Atomics.wait", a.deadline(timeout))
	return false
}

// waitOnAsync calls settle later, with whether it was notified in time. It does not keep the loop alive.
func (a *API) waitOnAsync(buffer goja.Value, offset int, timeout float64, settle goja.Value) {
	const via = "Atomics.waitAsync"
	var timer Handle
	var disown func()
	finish := func(notified bool) {
		if disown(); timer != nil {
			timer.Cancel()
		}
		a.engine.Invoke(settle, nil, a.rt.ToValue(notified))
	}
	leave := shared.Of(a.engine, buffer).Wait(offset, &shared.Waiter{Wake: func() {
		a.loop.Signal(Job{Via: via, Run: func() { finish(true) }})
	}})
	disown = a.own(func() { leave() })
	if end := a.deadline(timeout); end != clock.Never {
		delay := end - a.engine.Clock().Now()
		timer = a.loop.SetTimer(Job{Via: via, Run: func() {
			if leave() {
				finish(false)
			}
		}}, delay, max(delay, time.Millisecond), false)
		timer.SetRef(false)
	}
}

const (
	atomicCost = 5 * time.Nanosecond
	// A loop spins once so many rounds have each found the same value, with at most spinRound of other work.
	spinRounds = 1000
	spinRound  = 6 * time.Nanosecond
	// spinWork is what a long round counts as towards the statement limit.
	spinWork = 200
)

// A spin charges for atomic operations. The rounds of a loop that only waits for another thread's write get
// longer and longer, up to a hundredth of the wait so far, so that few have to be run.
type spin struct {
	api           *API
	rounds        int
	since, worked time.Duration
}

// charge is told whether the operation is like the last, and found what that did.
func (s *spin) charge(alike bool) {
	e, c := s.api.engine, s.api.engine.Clock()
	if s.rounds++; !alike || c.Worked()-s.worked > spinRound || s.rounds == spinRounds && e.InCountingLoop() {
		s.rounds, s.since = 0, c.Now()
	}
	if s.rounds > spinRounds {
		e.Work(spinWork)
		c.AdvanceTo(c.Now() + min((c.Now()-s.since)/100, thread.Delay))
	}
	c.Spend(atomicCost)
	s.worked = c.Worked()
}
