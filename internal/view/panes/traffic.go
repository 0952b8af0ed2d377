package panes

import (
	"github.com/frameloop/frameloop/internal/view/colors"
	"github.com/frameloop/frameloop/internal/view/explain"
	"github.com/frameloop/frameloop/internal/view/history"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/trace"
)

// TrafficDetail is the pane of a Node script's streams and connections.
const TrafficDetail Detail = "traffic"

// Traffic is the buffers of a Node script's streams, then its open connections, and then the one that closed last.
type Traffic struct {
	List[Flow]
	// Hint stands in for an empty list.
	Hint string `json:"hint,omitzero"`
}

// A Flow is a buffer or a connection. A click leads to its last change.
type Flow struct {
	Name  string      `json:"name"`
	State string      `json:"state"`
	Role  colors.Role `json:"role"`
	// Gauge is set for a buffer.
	Gauge *Gauge         `json:"gauge,omitzero"`
	Step  history.Cursor `json:"step"`
	Tip   string         `json:"tip"`
}

// A Gauge places what a buffer holds, and its high-water mark, on a bar from 0 to 1.
type Gauge struct {
	Length float64 `json:"length"`
	Mark   float64 `json:"mark"`
}

// Traffic returns some of the buffers and connections.
func (s *Scene) Traffic(r Range) Traffic {
	buffers, open, closed := s.state.Buffers(), s.state.Connections(), s.state.LastClosed()
	traffic := Traffic{List: listOf(buffers+open+min(closed.ID, 1), r, 0, func(i int) Flow {
		switch {
		case i < buffers:
			return s.buffer(s.state.Buffer(i))
		case i < buffers+open:
			return s.connection(s.state.Connection(i - buffers))
		}
		return s.connection(closed)
	})}
	if traffic.Total == 0 {
		traffic.Hint = s.Language.Say("servers.pane.hint")
	}
	return traffic
}

func (s *Scene) buffer(b history.Buffer) Flow {
	// The mark stays in the middle until the buffer has outgrown the bar.
	scale := float64(max(2*b.HighWaterMark, b.Length, 1))
	flow := Flow{
		Name: explain.BufferName(b.Class, b.Fill).In(s.Language), State: explain.BufferLevel(b.Fill).In(s.Language), Role: colors.Accent,
		Gauge: &Gauge{float64(b.Length) / scale, float64(b.HighWaterMark) / scale},
		Step:  s.history.Clamp(b.Changed.Cursor), Tip: s.Language.Say("servers.pane.buffer-tip"),
	}
	if b.Ignored > 0 || b.Length > 2*max(b.HighWaterMark, 1) {
		flow.Role = colors.Danger
	} else if b.Full() {
		flow.Role = colors.Warning
	}
	return flow
}

func (s *Scene) connection(c history.Connection) Flow {
	state, role := explain.LinkState(c.Link), colors.Text
	switch c.State {
	case trace.LinkWaiting, trace.LinkAsked:
		state, role = words.Say("servers.pane.since").Phrase("state", state).Time("time", s.Time-c.Changed.Time), colors.Warning
	case trace.LinkClosed:
		if role = colors.Muted; c.Status > 0 {
			c.State = trace.LinkAnswered
			state = words.Say("servers.pane.closed-after").Phrase("state", explain.LinkState(c.Link))
		}
	}
	return Flow{
		Name: explain.LinkName(c.Link).In(s.Language), State: state.In(s.Language), Role: role,
		Step: s.history.Clamp(c.Changed.Cursor), Tip: s.Language.Say("servers.pane.connection-tip"),
	}
}
