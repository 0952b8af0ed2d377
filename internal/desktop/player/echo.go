package player

import (
	"slices"

	"github.com/frameloop/frameloop/internal/run/program"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/trace"
)

// echo copies console lines to the terminal, once each, however often the run is replayed.
type echo struct {
	output program.Output
	// replayedTo is the cursor up to which a replay repeats what has been printed.
	replayedTo history.Cursor
	// ahead is the latest lines, among them those that the cursor has yet to reach.
	ahead []printed
	// owed counts lines that were printed ahead of the cursor by a run that was then replaced.
	// The new run will most likely come to them again.
	owed map[string]int
	// held is what would give a lesson's answer away, while holding.
	held    []trace.Event
	holding bool
}

type printed struct {
	cursor history.Cursor
	text   string
}

func (o *echo) print(c history.Cursor, e trace.Event) {
	if c < o.replayedTo {
		return
	}
	if len(o.ahead) >= 2*eventsAhead {
		o.ahead = slices.Delete(o.ahead, 0, eventsAhead)
	}
	o.ahead = append(o.ahead, printed{c, e.Text})
	if o.owed[e.Text] > 0 {
		o.owed[e.Text]--
		return
	}
	if o.held = append(o.held, e); !o.holding {
		o.release()
	}
}

func (o *echo) release() {
	for _, e := range o.held {
		o.output.Send(e)
	}
	o.held, o.holding = o.held[:0], false
}

// fork prepares for a run that is the same up to cursor, when the user has seen as far as frontier.
func (o *echo) fork(cursor, frontier history.Cursor) {
	if o.owed == nil {
		o.owed = map[string]int{}
	}
	for _, line := range o.ahead {
		if line.cursor > frontier {
			o.owed[line.text]++
		}
	}
	o.replayedTo, o.ahead = cursor+1, nil
}
