package session

import (
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/driver"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// A run is an open program.
type run struct {
	pacer
	limits watchdog.Limits
	// config replays the run, unless requests have steered it since.
	config   program.Config
	steered  bool
	sentGaps []trace.Gap
	// log is nil if the events are streamed.
	log *driver.Log
	// trial is nil unless the program is under test.
	trial *trial
	// partial sends a reply to the request in hand, and event is the slice that it is lent.
	partial func(Reply)
	event   [1]trace.Event
}

func start(r Request, config program.Config, t *trial, partial func(Reply), next func() *Request) (*run, error) {
	n := &run{limits: config.Watchdog, config: config, trial: t, partial: partial}
	if r.Stream {
		n.progressed = func() { n.partial(Reply{Status: n.progress}) }
		if next != nil {
			n.superseded = func() bool { return steers(next(), r.ID) }
		}
	} else {
		n.log = driver.NewLog()
	}
	output := program.Output{Trace: n.whileOpen(t.observing(n.record)), Level: trace.NoStatements}
	if r.Statements {
		output = program.Output{Trace: n.whileOpen(t.observing(history.Thin(n.record))), Level: trace.WithVariables}
	}
	for _, input := range config.Inputs {
		n.nextInput = max(n.nextInput, input.Time+1)
	}
	var err error
	if n.program, err = program.Start(config, output); err == nil && t != nil {
		n.log.Watch(n.program)
	}
	return n, err
}

// steers reports whether a request, which may be nil, changes the course of a program under a permit.
func steers(r *Request, program int) bool {
	return r != nil && r.Program == program && (r.Op == Advance && r.Permit != nil || r.Op == Input && r.Inputs != nil || r.Op == Close)
}

func (n *run) record(e trace.Event) {
	if n.closed { // the thinner may have had more in hand
		return
	}
	n.count(e)
	if n.log != nil {
		n.log.Append(e)
	} else {
		n.event[0] = e
		n.partial(Reply{Events: n.event[:], Status: n.progress})
	}
	n.holdAt(e)
}

func (n *run) close() {
	if n.trial != nil {
		n.trial.hangUp()
	}
	n.pacer.close()
}

func (n *run) status() Status {
	status := n.progress
	status.Now, status.Exit = Milliseconds(n.program.Now()), n.program.Status()
	if n.err != nil {
		status.Exit = program.StatusOf(n.err)
	}
	return status
}

// drive lets the driver run the program, in place of any permit.
func (n *run) drive(steps func(driver.Driver) error) error {
	return n.unpaced(func() error { return steps(driver.Driver{Program: n.program}) })
}

// steer takes note that the run no longer follows from its config alone.
func (n *run) steer() {
	if n.steered = true; n.log != nil {
		n.log.SetRaces(history.Races{})
	}
}

func (n *run) input(r Request) (reply Reply, err error) {
	n.steer()
	switch {
	case (r.Actions == nil) == (r.Inputs == nil):
		return reply, needsOne(r.Op, "actions, inputs")
	case r.Actions != nil:
		return reply, n.drive(func(d driver.Driver) error { return d.Do(r.Actions...) })
	}
	for _, input := range r.Inputs {
		reply.Accepted = append(reply.Accepted, Milliseconds(n.accept(input)))
	}
	if n.log == nil { // the client must know of the input before it sees what comes of it
		n.partial(Reply{Accepted: reply.Accepted, Status: n.progress})
		reply.Accepted = nil
	}
	return reply, n.proceed()
}

func (n *run) advance(r Request) (Reply, error) {
	switch to, by, permit := r.To != "", r.By != nil, r.Permit != nil; {
	case permit && !to && !by:
		n.permit = *r.Permit
		return Reply{}, n.proceed()
	case by && !to && !permit:
		return Reply{}, n.drive(func(d driver.Driver) error { return d.Advance(r.By.Duration) })
	case to && !by && !permit:
		goal, err := choose("to", r.To, map[string]func(driver.Driver) error{
			"load": driver.Driver.Load, "frame": driver.Driver.NextFrame, "idle": driver.Driver.Settle,
		})
		if err != nil {
			return Reply{}, err
		}
		return Reply{}, n.drive(goal)
	}
	return Reply{}, needsOne(r.Op, "to, by, permit")
}

func needsOne(op Op, fields string) error {
	return words.Say("session.needs-one").Text("op", string(op)).Text("fields", fields).Err()
}

func (n *run) evaluate(r Request) (reply Reply, err error) {
	n.steer()
	err = n.drive(func(d driver.Driver) error {
		value, err := d.Eval(r.Script)
		if err == nil {
			reply.Text = &value
		}
		return err
	})
	return reply, err
}
