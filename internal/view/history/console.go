package history

import (
	"slices"
	"sort"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// oldConsoleBytes is how much output outlives the dropped events that printed it.
const oldConsoleBytes = 2 << 20

// A Line is one piece of output. Its Text may hold line breaks.
type Line struct {
	Cursor Cursor
	Time   time.Duration
	Thread int32
	// Kind is Console, Error or Hint. Level is a Console event's Name: "log", "warn" and so on.
	Kind  trace.Kind
	Level string
	Text  string
	Pos   trace.Position
}

type console struct {
	lines   []Line
	dropped int
}

func (c *console) note(at Cursor, e trace.Event) {
	if e.Kind == trace.Console || e.Kind == trace.Error || e.Kind == trace.Hint {
		c.lines = append(c.lines, Line{at, e.Time, e.Thread, e.Kind, e.Name, e.Text, e.Pos})
	}
}

func (c *console) upTo(at Cursor) (lines []Line, dropped int) {
	count := sort.Search(len(c.lines), func(i int) bool { return c.lines[i].Cursor > at })
	return slices.Clip(c.lines[:count]), c.dropped
}

func (c *console) dropBefore(at Cursor) {
	old, _ := c.upTo(at - 1)
	count := len(old)
	for bytes := 0; count > 0 && bytes < oldConsoleBytes; count-- {
		bytes += payloadBytes + len(old[count-1].Text)
	}
	// States may still show the old lines, so they are left to the collector and not cleared.
	c.lines = c.lines[count:]
	c.dropped += count
}
