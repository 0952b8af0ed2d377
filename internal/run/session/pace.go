package session

import (
	"runtime"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

// slice is the most virtual time that passes without a word of progress, while there are events.
const slice = 4 * time.Millisecond

// A pacer runs a program as far as its permit lets it. To be held in the middle of a task, the
// program needs a goroutine of its own. That takes turns with the session's, so nothing is locked.
type pacer struct {
	program   program.Program
	permit    Permit
	progress  Status
	nextInput time.Duration // no two inputs share a time, so a replay keeps their order
	// progressed, if set, is called after each slice. superseded, if set, ends a turn early.
	progressed func()
	superseded func() bool
	counted    func(events int)

	// resume gives the program's goroutine a turn, and held takes it back. Both are nil while there is none.
	resume, held chan struct{}
	paced        bool // the goroutine has the turn
	finishing    bool // it is to end with this slice
	closed       bool
	// err is what ended the program.
	err error
}

// proceed runs until the permit is used up, or nothing is left to do.
func (p *pacer) proceed() error {
	switch {
	case p.err != nil:
	case p.resume != nil:
		p.turn(func() { p.resume <- struct{}{} })
	case p.mayStart():
		p.resume, p.held = make(chan struct{}), make(chan struct{})
		p.turn(func() { go p.run() })
	}
	return p.err
}

// turn waits while the program's goroutine runs, once begin has set it going.
func (p *pacer) turn(begin func()) {
	p.paced = true
	begin()
	if _, alive := <-p.held; !alive {
		p.resume, p.held = nil, nil
	}
	p.paced = false
}

// hold is the other side of turn.
func (p *pacer) hold() {
	defer watchdog.SetAside()()
	p.held <- struct{}{}
	<-p.resume
}

func (p *pacer) mayStart() bool { return !p.progress.Idle && p.within(p.reached()) }

func (p *pacer) within(t time.Duration) bool {
	return t <= p.permit.Until && p.progress.Events < p.permit.Events
}

func (p *pacer) reached() time.Duration { return time.Duration(p.progress.Reached) }

func (p *pacer) reach(t time.Duration) {
	p.progress.Reached = max(p.progress.Reached, Milliseconds(t))
}

func (p *pacer) run() {
	defer close(p.held)
	for step := slice; p.err == nil && !p.finishing; {
		if !p.mayStart() {
			p.hold()
			continue
		}
		before, until := p.progress, min(p.permit.Until, p.reached()+step)
		p.err = p.program.RunUntil(until)
		idle := p.program.Now() < until && p.program.Remaining() == "" // input still to come keeps the clock going
		if p.progress.Idle = idle && p.progress.Inputs == before.Inputs; !p.progress.Idle {
			p.reach(until + 1)
		}
		if step = min(2*step, time.Hour); p.progress.Events != before.Events {
			step = slice // otherwise a far-off timer is not worth creeping up on
		}
		if p.progress.Now = Milliseconds(p.program.Now()); p.progressed != nil && p.err == nil {
			p.progressed()
		}
	}
}

// count takes note of an event.
func (p *pacer) count(e trace.Event) {
	p.progress.Events, p.progress.Now = p.progress.Events+1, Milliseconds(e.Time)
	if p.reach(e.Time); p.counted != nil {
		p.counted(p.progress.Events)
	}
}

// holdAt holds the program at an event, for as long as its permit is used up.
func (p *pacer) holdAt(e trace.Event) {
	for p.paced && !p.finishing && (!p.within(e.Time) || p.superseded != nil && p.superseded()) {
		p.hold()
	}
}

// accept hands input to the program, and returns when it will happen.
func (p *pacer) accept(input TimedInput) time.Duration {
	at := max(input.Time, p.nextInput, max(p.reached(), p.program.Now())+1)
	p.program.Send(at, input.Input)
	p.nextInput, p.progress.Inputs, p.progress.Idle = at+1, p.progress.Inputs+1, false
	return at
}

// finish ends the permit, and lets the slice that was held run out.
func (p *pacer) finish() {
	if p.permit = (Permit{}); p.resume != nil {
		p.finishing = true
		p.turn(func() { p.resume <- struct{}{} })
		p.finishing = false
	}
}

// unpaced lets steps run the program, in place of its permit.
func (p *pacer) unpaced(steps func() error) error {
	if p.finish(); p.err != nil {
		return p.err
	}
	err := steps()
	if program.StatusOf(err) == program.StatusLimited {
		p.err = err
	}
	now := p.program.Now()
	p.reach(now)
	p.progress.Idle = now >= p.nextInput && p.program.Remaining() == ""
	return err
}

func (p *pacer) close() {
	p.closed = true
	p.finish()
	p.program.Close()
}

// whileOpen passes events on until the program is closed. After that it abandons the task that was held, which
// may be endless. It waits for a script to be running, since at other events the loop's queues may be half changed.
func (p *pacer) whileOpen(record func(trace.Event)) func(trace.Event) {
	return func(e trace.Event) {
		switch {
		case !p.closed:
			record(e)
		case p.paced && (e.Kind == trace.Statement || e.Kind == trace.Console):
			runtime.Goexit()
		}
	}
}
