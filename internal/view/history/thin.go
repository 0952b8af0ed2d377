package history

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

const (
	// detailedSteps is how many statements, calls and returns of one task are all passed on.
	detailedSteps = 20_000
	// sampleInterval is the virtual time between the statements that are passed on after that.
	sampleInterval = 500 * time.Microsecond
)

// thinner keeps a long task from flooding its reader, so that it can play in real time. Past
// the detailed steps it passes on only a sample of the statements. Every other event goes through, and
// always with the right call stack and statement before it.
type thinner struct {
	send     func(trace.Event)
	detailed int
	threads  map[int32]*thinned
}

// Thin returns a function that takes a run's events and passes them on, with only a sample of a long task's statements.
func Thin(send func(trace.Event)) func(trace.Event) { return newThinner(send, detailedSteps).add }

func newThinner(send func(trace.Event), detailed int) *thinner {
	return &thinner{send: send, detailed: detailed, threads: map[int32]*thinned{}}
}

// thinned is what a thinner knows of one thread.
type thinned struct {
	spans     int // how many are open
	steps     int
	sampledAt time.Duration

	// What has been held back: returns from calls that were sent, calls that have not returned,
	// and the latest statement.
	returns, calls []trace.Event
	statement      trace.Event
}

func (t *thinner) add(e trace.Event) {
	th := t.threads[e.Thread]
	if th == nil {
		th = &thinned{}
		t.threads[e.Thread] = th
	}
	if e.Kind == trace.Statement || e.Kind == trace.Call || e.Kind == trace.Return {
		if th.steps++; th.steps == t.detailed {
			t.send(trace.Event{Kind: trace.Note, Name: "sampled", Thread: e.Thread, Time: e.Time, Pos: e.Pos}.Saying(words.Say("session.sampled")))
		}
		if th.steps >= t.detailed && e.Detail == nil && (e.Kind != trace.Statement || e.Time < th.sampledAt+sampleInterval) {
			th.hold(e)
			return
		}
		th.sampledAt, th.statement = e.Time, trace.Event{}
	}
	t.release(th, e.Time)
	t.send(e)
	switch e.Kind {
	case trace.Start:
		// Node's phases hold many callbacks, each of which starts afresh.
		if th.spans++; th.spans == 1 || e.Work == trace.Task {
			th.steps = 0
		}
	case trace.End:
		th.spans--
	}
}

func (th *thinned) hold(e trace.Event) {
	th.statement = trace.Event{}
	switch {
	case e.Kind == trace.Statement:
		th.statement = e
	case e.Kind == trace.Call:
		th.calls = append(th.calls, e)
	case len(th.calls) > 0:
		th.calls = th.calls[:len(th.calls)-1]
	default:
		th.returns = append(th.returns, e)
	}
}

func (t *thinner) release(th *thinned, now time.Duration) {
	for _, held := range [][]trace.Event{th.returns, th.calls, {th.statement}} {
		for _, e := range held {
			if e.Kind != 0 {
				e.Time = now // time in a trace never goes back
				t.send(e)
			}
		}
	}
	th.returns, th.calls, th.statement = th.returns[:0], th.calls[:0], trace.Event{}
}
