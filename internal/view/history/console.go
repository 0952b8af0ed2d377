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

	remark trace.Remark
}

// Message returns Text as a message. Only a hint's differs from one language to the next.
func (l Line) Message() trace.Message { return l.remark.Wording.Or(l.Text) }

type console struct {
	lines   []Line
	dropped int
	gaps    []Line // the tracer bounds their number, so they are never dropped
}

func (c *console) note(at Cursor, e trace.Event) {
	if e.Kind != trace.Console && e.Kind != trace.Error && e.Kind != trace.Hint {
		return
	}
	remark, _ := e.Detail.(trace.Remark)
	line := Line{at, e.Time, e.Thread, e.Kind, e.Name, e.Text, e.Pos, remark}
	if c.lines = append(c.lines, line); e.Kind == trace.Hint && e.Name != "" {
		c.gaps = append(c.gaps, line)
	}
}

// SetGaps tells the history what its run has left out so far, since not every gap has an event.
func (h *History) SetGaps(gaps []trace.Gap) { h.gaps = gaps }

// Gaps returns what SetGaps was given.
func (h *History) Gaps() []trace.Gap { return h.gaps }

// HintOf returns the step that told of a gap, or Never.
func (h *History) HintOf(gap trace.Gap) Cursor {
	text := gap.Message().String()
	if i := slices.IndexFunc(h.console.gaps, func(hint Line) bool { return hint.Text == text }); i >= 0 {
		return h.console.gaps[i].Cursor
	}
	return Never
}

func linesUpTo(lines []Line, at Cursor) []Line {
	return slices.Clip(lines[:sort.Search(len(lines), func(i int) bool { return lines[i].Cursor > at })])
}

func (c *console) upTo(at Cursor) (lines []Line, dropped int) {
	return linesUpTo(c.lines, at), c.dropped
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
