package history

import (
	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// A Connection is one that is open, as the event at Changed left it.
type Connection struct {
	trace.Link
	Changed Moment
}

// A Buffer is one side of a stream that is open, and has held something.
type Buffer struct {
	trace.Fill
	// Class is the stream's.
	Class   string
	Changed Moment
}

// traffic holds the connections and the buffers, by their IDs.
type traffic struct {
	connections *btree.Map[int, Connection]
	buffers     *btree.Map[int, Buffer]
	// closed is the last connection to have closed.
	closed Connection
}

func newTraffic() traffic {
	return traffic{connections: btree.NewMap[int, Connection](treeDegree), buffers: btree.NewMap[int, Buffer](treeDegree)}
}

func (t traffic) clone() traffic { return traffic{t.connections.Copy(), t.buffers.Copy(), t.closed} }

func (t *traffic) apply(at Cursor, e trace.Event) {
	now := Moment{Cursor: at, Time: e.Time}
	switch detail := e.Detail.(type) {
	case trace.Link:
		if t.connections.Set(detail.ID, Connection{detail, now}); detail.State == trace.LinkClosed {
			t.closed, _ = t.connections.Delete(detail.ID)
		}
	case trace.Fill:
		if t.buffers.Set(detail.ID, Buffer{detail, e.Name, now}); detail.Closed {
			t.buffers.Delete(detail.ID)
		}
	}
}

// Connections returns the number of open connections.
func (s *State) Connections() int { return s.traffic.connections.Len() }

// Connection returns the ith oldest open connection.
func (s *State) Connection(i int) Connection {
	_, c, _ := s.traffic.connections.GetAt(i)
	return c
}

// LastClosed returns the connection that closed last. Its ID is 0 if none has.
func (s *State) LastClosed() Connection { return s.traffic.closed }

// Buffers returns the number of buffers.
func (s *State) Buffers() int { return s.traffic.buffers.Len() }

// Buffer returns the ith oldest buffer.
func (s *State) Buffer(i int) Buffer {
	_, b, _ := s.traffic.buffers.GetAt(i)
	return b
}
