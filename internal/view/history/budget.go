package history

import (
	"slices"

	"github.com/frameloop/frameloop/trace"
)

// What things are reckoned to weigh, in bytes, with their share of the segments' states.
const (
	eventBytes   = 64
	payloadBytes = 96
	jobBytes     = 320
	nodeBytes    = 256
	pictureBytes = 32 << 10 // of a drawing that does not tell
)

// sized is a drawing that knows about how much memory it holds.
type sized interface{ Bytes() int }

func sizeOf(e trace.Event, effort int) int {
	size := eventBytes + len(e.Text) + (effort-1)*nodeBytes
	if e.Text != "" || e.Detail != nil {
		size += payloadBytes
	}
	if e.Kind == trace.Wait || e.Kind == trace.Start {
		size += jobBytes
	}
	switch detail := e.Detail.(type) {
	case trace.Change:
		size += nodeBytes + len(detail.Value) + textBytes(detail.Tree)
	case trace.Promise:
		size += jobBytes + len(detail.Result)
	case trace.Look:
		for _, change := range detail.Changes {
			for _, field := range change.Fields {
				size += payloadBytes + len(field.Name) + len(field.Value.Text)
			}
		}
	case trace.Route:
		size += len(detail.Path) * eventBytes
	case trace.Picture:
		if drawing, ok := detail.Drawing.(sized); ok {
			return size + drawing.Bytes()
		}
		size += pictureBytes
	}
	return size
}

func textBytes(n *trace.Node) int {
	if n == nil {
		return 0
	}
	size := len(n.Data)
	for _, a := range n.Attributes {
		size += len(a.Name) + len(a.Value)
	}
	for i := range n.Children {
		size += textBytes(&n.Children[i])
	}
	return size
}

// Bytes returns about how much memory the kept events hold.
func (h *History) Bytes() int { return h.bytes }

// Dropped reports whether old events have been dropped: those before [History.First].
func (h *History) Dropped() bool { return h.First() > 0 }

// DropBefore forgets what it can of the events before c.
func (h *History) DropBefore(c Cursor) {
	if h.Len() > 0 {
		h.dropSegments(h.segmentAt(h.Clamp(c)))
	}
}

func (h *History) dropTo(bytes int) {
	count, left := 0, h.bytes
	for ; left > bytes && count < len(h.segments)-1; count++ {
		left -= h.segments[count].bytes
	}
	h.dropSegments(count)
}

func (h *History) dropSegments(count int) {
	if count == 0 {
		return
	}
	for _, s := range h.segments[:count] {
		h.bytes -= s.bytes
	}
	h.segments = slices.Delete(h.segments, 0, count)
	h.visited = nil
	h.jobs.dropBefore(h.First())
	h.promises.dropBefore(h.First())
	h.console.dropBefore(h.First())
	h.timeline.dropBefore(h.First())
}

// dropFront removes the first count items, in time that does not depend on how many stay.
func dropFront[T any](items []T, count int) []T {
	clear(items[:count])
	return items[count:]
}
