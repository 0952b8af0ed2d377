package player

import (
	"time"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// run is one simulation, and what it has reported.
type run struct {
	process *session.Process // nil once it is over
	history *history.History
	status  session.Status
	// replayed counts the inputs that it started with, and sent those it was given since.
	replayed, sent int
	script         script
}

func start(config program.Config) *run {
	return &run{process: session.Start(config), history: history.New(historyBytes), replayed: len(config.Inputs)}
}

func (r *run) over() bool { return r.process == nil }

func (r *run) idle() bool { return r.status.Idle && r.status.Inputs == r.sent }

func (r *run) allow(until time.Duration, events int) {
	if !r.over() {
		r.process.Allow(session.Permit{Until: until, Events: events})
	}
}

func (r *run) send(input program.TimedInput) bool {
	if r.over() || !r.process.Send(input) {
		return false
	}
	r.sent++
	return true
}

// stop ends the run for the given reason, unless it is over.
func (r *run) stop(reason string) {
	if !r.over() {
		r.process.Stop()
		r.process, r.status.Failure = nil, reason
	}
}

// receive takes in the reports that are ready. It passes on output, and the exact time of each input.
func (r *run) receive(output func(history.Cursor, trace.Event), accepted func(index int, at time.Duration)) (changed bool) {
	for limit := r.history.Len() + eventsPerUpdate; !r.over() && r.history.Len() < limit && len(r.process.Reports) > 0; {
		report := <-r.process.Reports
		for _, e := range report.Events {
			r.history.Append(e)
			r.script.note(e)
			if e.Kind == trace.Console || e.Kind == trace.Error || e.Kind == trace.Hint {
				output(r.history.Last(), e)
			}
		}
		for i, input := range report.Accepted {
			accepted(r.replayed+r.status.Inputs+i, input.Time)
		}
		changed = changed || len(report.Events) > 0 || report.Status.Idle != r.status.Idle
		if r.status = report.Status; r.status.Failure != "" {
			output(r.history.Last()+1, trace.Event{Kind: trace.Hint, Text: r.status.Failure})
			r.stop(r.status.Failure)
			return true
		}
	}
	return changed
}
