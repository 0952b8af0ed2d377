// Package session runs a simulation in a child process, so that no script can take the window down.
//
// The two talk in gob, over the child's standard input and output. The window sends a
// program.Config and then requests; the child answers with reports. Both ends are the same binary,
// so the protocol needs no version.
package session

import (
	"encoding/gob"
	"math"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/render/display"
	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/trace"
)

// Command is the hidden subcommand that runs Serve.
const Command = "simulate-for-window"

// Forever is a time that no run reaches.
const Forever = time.Duration(math.MaxInt64 / 2)

// Permit says how far the simulation may run. It stops at whichever bound comes first, even in the
// middle of a task. A permit replaces the one before.
type Permit struct {
	Until time.Duration
	// Events counts from the start of the run.
	Events int
}

type request struct {
	Permit Permit
	// Input happens at its Time or, if the simulation is past that, as soon as it can.
	Input *program.TimedInput
}

// Report is what the simulation has done since the last report.
type Report struct {
	Events []trace.Event
	// Accepted is the input that was taken, with the times that replay it exactly.
	Accepted []program.TimedInput
	Status   Status
}

// Status is where a simulation stands.
type Status struct {
	// Reached is a time before which every event has been reported.
	Reached time.Duration
	// Inputs counts the input that has been accepted.
	Inputs int
	// Idle reports that nothing is left to do, unless more input comes.
	Idle bool
	// Failure says why the simulation is over, and FailedAt where, if that is known.
	Failure  string
	FailedAt trace.Position
}

var registerTypes = sync.OnceFunc(func() {
	for _, detail := range []trace.Detail{
		trace.Device{}, trace.Delay{}, trace.Change{}, trace.Route{}, trace.Delivery{},
		trace.UserInput{}, trace.Frame{}, trace.Effort{}, trace.Picture{}, trace.Decision{}, trace.Remark{},
	} {
		gob.Register(detail)
	}
	gob.Register(&display.List{})
})

// eachPicture replaces the picture of each event that has one.
func eachPicture(events []trace.Event, change func(*display.List) *display.List) {
	for i := range events {
		if picture, ok := events[i].Detail.(trace.Picture); ok {
			if list, ok := picture.Drawing.(*display.List); ok {
				events[i].Detail = trace.Picture{Drawing: change(list)}
			}
		}
	}
}
