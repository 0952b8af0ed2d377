package tracer

import (
	"fmt"
	"io"

	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// Output says where a run's events go. Any part may be nil.
type Output struct {
	Stdout, Stderr io.Writer
	Trace          func(trace.Event)
	Level          trace.Level
	// Language is that of the hints on Stderr.
	Language words.Language
}

// Recorded returns how much has to be recorded to serve o.
func (o Output) Recorded() trace.Level {
	if o.Trace == nil {
		return trace.OutputOnly
	}
	return o.Level
}

// Send prints an event if it is output, and passes it on.
func (o Output) Send(e trace.Event) {
	switch e.Kind {
	case trace.Console:
		w, text := o.Stdout, e.Text
		if e.Name == "warn" || e.Name == "error" || e.Name == "stderr" {
			w = o.Stderr
		}
		if e.Name != "stdout" && e.Name != "stderr" {
			text += "\n"
		}
		write(w, text)
	case trace.Error:
		write(o.Stderr, e.Text+"\n")
	case trace.Hint:
		write(o.Stderr, "frameloop: "+e.Message().In(o.Language)+"\n")
	}
	if o.Trace != nil {
		o.Trace(e)
	}
}

func write(w io.Writer, text string) {
	if w != nil {
		fmt.Fprint(w, text)
	}
}
