package player

import (
	"path/filepath"
	"time"

	"github.com/frameloop/frameloop/internal/loop/network"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/run/session"
	"github.com/frameloop/frameloop/internal/run/session/pipe"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// run is one simulation, and what it has reported. It has a session to itself, since the only way
// to stop a script that hangs is to end its process.
type run struct {
	client  *pipe.Client // nil once it is over
	program int
	permit  session.Permit
	history *history.History
	status  session.Status
	// failure says why the simulation is over, and failedAt where, if that is known.
	failure  words.Message
	failedAt trace.Position
	// replayed counts the inputs that it started with, and sent those it was given since.
	replayed, sent int
	script         script
}

// start starts a simulation, which runs nothing before its first permit.
func start(config program.Config) *run {
	config.Watchdog.Attended = true
	r := &run{client: pipe.Start(moveInto(&config)), history: history.New(historyBytes), replayed: len(config.Inputs)}
	r.program = r.client.Send(session.Request{Op: session.Open, Config: &session.Config{Config: config}, Statements: true, Stream: true})
	return r
}

// moveInto rewrites config for a process that works in the main file's folder, and returns that
// folder. The trace then names files briefly enough for the panes. It returns "" if there is no need, or no way.
func moveInto(config *program.Config) (dir string) {
	if !filepath.IsAbs(config.File) {
		return ""
	}
	var failed error
	absolute := func(path string) string {
		if path != "" && path != network.MockNotFound && path != network.MockOffline && failed == nil {
			path, failed = filepath.Abs(path)
		}
		return path
	}
	mocks := map[string]string{}
	for url, file := range config.Mocks {
		mocks[url] = absolute(file)
	}
	root, routes := absolute(config.Root), absolute(config.RoutesFile)
	if failed != nil {
		return ""
	}
	config.Root, config.Mocks, config.RoutesFile = root, mocks, routes
	dir, config.File = filepath.Split(config.File)
	return dir
}

func (r *run) over() bool { return r.client == nil }

func (r *run) idle() bool { return r.status.Idle && r.status.Inputs == r.sent }

// reached is a time before which every event has been received.
func (r *run) reached() time.Duration { return time.Duration(r.status.Reached) }

// ask sends a request about the program, and reports whether that could be done.
func (r *run) ask(request session.Request) bool {
	request.Program = r.program
	return !r.over() && r.client.Send(request) != 0
}

func (r *run) allow(until time.Duration, events int) {
	permit := session.Permit{Until: until, Events: events}
	if permit != r.permit && r.ask(session.Request{Op: session.Advance, Permit: &permit}) {
		r.permit = permit
	}
}

func (r *run) send(input program.TimedInput) bool {
	if !r.ask(session.Request{Op: session.Input, Inputs: []session.TimedInput{session.TimedInput(input)}}) {
		return false
	}
	r.sent++
	return true
}

// stop ends the run for the given reason, unless it is over.
func (r *run) stop(reason words.Message) {
	if !r.over() {
		r.client.Stop()
		r.client, r.failure = nil, reason
	}
}

// receive takes in the replies that are ready. It passes on output, and the exact time of each input.
func (r *run) receive(output func(history.Cursor, trace.Event), accepted func(index int, at time.Duration)) (changed bool) {
	for limit := r.history.Len() + eventsPerUpdate; !r.over() && r.history.Len() < limit && len(r.client.Replies) > 0; {
		reply := <-r.client.Replies
		if reply.LeftOut != nil {
			r.history.SetGaps(reply.LeftOut.Gaps)
			changed = true
		}
		if failure := reply.Error; failure != nil {
			output(r.history.Last()+1, trace.Event{Kind: trace.Hint}.Saying(failure.Message()))
			r.failedAt = failure.Pos()
			r.stop(failure.Message())
			return true
		}
		for _, e := range reply.Events {
			r.history.Append(e)
			r.script.note(e)
			if e.Kind == trace.Console || e.Kind == trace.Error || e.Kind == trace.Hint {
				output(r.history.Last(), e)
			}
		}
		for i, at := range reply.Accepted {
			accepted(r.replayed+r.status.Inputs+i, time.Duration(at))
		}
		changed = changed || len(reply.Events) > 0 || reply.Status.Idle != r.status.Idle
		r.status = reply.Status
		r.history.SetIdle(r.idle())
	}
	return changed
}
