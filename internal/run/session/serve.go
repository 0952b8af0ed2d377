package session

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

const (
	// slice is the most virtual time that passes without a look at the permit.
	slice = 4 * time.Millisecond
	// mostPerReport keeps each report quick to take in.
	mostPerReport = 1024
)

// Serve is the child's side. It returns when in ends, even if a script is still running, and the
// process must then exit.
func Serve(in io.Reader, out io.Writer) error {
	registerTypes()
	decoder := gob.NewDecoder(in)
	var config program.Config
	if err := decoder.Decode(&config); err != nil {
		return fmt.Errorf("%s is for the window's own use: %w", Command, err)
	}
	s := &server{}
	s.changed.L = &s.mu
	failed := make(chan error, 2)
	config.Watchdog.Attended = true
	watchdog.Start(config.Watchdog, func(stop *limit.Error) {
		s.fail(stop)
		select {} // the window ends this process when it has the report
	})
	go s.excuseWaiting()
	go s.simulate(config)
	go func() { failed <- s.write(gob.NewEncoder(out)) }()
	go func() { failed <- s.read(decoder) }()
	if err := <-failed; !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// server has a goroutine each to read, to simulate and to write, so that what a script has
// printed gets out even if it then hangs.
type server struct {
	program   program.Program
	sent      int
	nextInput time.Duration // no two inputs share a time, so a replay keeps their order

	mu      sync.Mutex
	changed sync.Cond
	permit  Permit
	inputs  []program.TimedInput
	report  Report
	written Status
	waiting bool
}

func (s *server) read(decoder *gob.Decoder) error {
	for {
		var r request
		if err := decoder.Decode(&r); err != nil {
			return err
		}
		s.mu.Lock()
		if s.permit = r.Permit; r.Input != nil {
			s.inputs = append(s.inputs, *r.Input)
		}
		s.changed.Broadcast()
		s.mu.Unlock()
	}
}

func (s *server) write(encoder *gob.Encoder) error {
	var packer display.Packer
	for {
		s.mu.Lock()
		for len(s.report.Events) == 0 && s.report.Status == s.written {
			s.changed.Wait()
		}
		report := s.report
		s.report, s.written = Report{Status: report.Status}, report.Status
		s.changed.Broadcast()
		s.mu.Unlock()
		eachPicture(report.Events, packer.Pack)
		if err := encoder.Encode(report); err != nil {
			return err
		}
	}
}

func (s *server) simulate(config program.Config) {
	thin := &thinner{send: s.send, detailed: detailedSteps, threads: map[int32]*thread{}}
	p, err := program.Start(config, program.Output{Trace: thin.add})
	s.program = p
	if n := len(config.Inputs); n > 0 {
		s.nextInput = config.Inputs[n-1].Time + 1
	}
	for step := slice; err == nil; {
		sent := s.sent
		if err = s.advance(step); s.sent == sent {
			step = min(2*step, time.Hour) // a far-off timer is not worth creeping up on
		} else {
			step = slice
		}
	}
	s.fail(err)
}

// excuseWaiting keeps the watchdog from taking a task that the user has paused for a slow one.
func (s *server) excuseWaiting() {
	for range time.Tick(time.Second) {
		s.mu.Lock()
		if s.waiting {
			watchdog.Beat()
		}
		s.mu.Unlock()
	}
}

// wait holds the simulation until the window asks for something, or takes its reports.
func (s *server) wait() {
	s.waiting = true
	s.changed.Wait()
	s.waiting = false
}

func (s *server) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Status.Failure = err.Error()
	if stop, ok := errors.AsType[*limit.Error](err); ok {
		s.report.Status.FailedAt = stop.Pos
	}
	s.changed.Broadcast()
}

// advance waits for leave to run, and then runs for at most step.
func (s *server) advance(step time.Duration) error {
	status := &s.report.Status
	s.mu.Lock()
	for s.accept(); status.Idle || status.Reached > s.permit.Until || s.sent >= s.permit.Events; s.accept() {
		s.wait()
	}
	until, inputs := min(s.permit.Until, status.Reached+step), status.Inputs
	s.mu.Unlock()

	err := s.program.RunUntil(until)
	idle := s.program.Now() < until && s.program.Remaining() == "" // input still to come keeps the clock going

	s.mu.Lock()
	defer s.mu.Unlock()
	if status.Idle = idle && inputs == status.Inputs; !status.Idle {
		status.Reached = max(status.Reached, until+1)
	}
	s.changed.Broadcast()
	return err
}

// send reports an event, and holds the simulation there while the permit is used up.
func (s *server) send(e trace.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.report.Events, s.sent = append(s.report.Events, e), s.sent+1
	s.report.Status.Reached = max(s.report.Status.Reached, e.Time)
	s.changed.Broadcast()
	// While the program starts, there is nothing yet to hold or to give input to.
	for s.program != nil {
		if s.accept(); e.Time <= s.permit.Until && s.sent < s.permit.Events && len(s.report.Events) < mostPerReport {
			return
		}
		s.wait()
	}
}

// accept hands waiting input to the program.
func (s *server) accept() {
	status := &s.report.Status
	for _, input := range s.inputs {
		input.Time = max(input.Time, s.nextInput, max(status.Reached, s.program.Now())+1)
		s.program.Send(input.Time, input.Input)
		s.nextInput, s.report.Accepted = input.Time+1, append(s.report.Accepted, input)
		status.Inputs, status.Idle = status.Inputs+1, false
		s.changed.Broadcast()
	}
	s.inputs = nil
}
