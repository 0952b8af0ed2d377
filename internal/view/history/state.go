package history

import (
	"slices"
	"time"

	"github.com/tidwall/btree"

	"github.com/frameloop/frameloop/trace"
)

// FrameNote is the Name of the Note event with which a page asks for a frame.
const FrameNote = "frame"

// A State is how things stood at one cursor.
type State struct {
	Cursor Cursor
	Time   time.Duration
	// Device is the display. It is zero on Node.
	Device trace.Device
	// Threads holds the page or the Node program, and then the workers. See [State.Main].
	Threads []Thread
	// PoolThreads is the size of Node's pool, or 0 before its first use.
	PoolThreads int
	// Current is the index of the thread that the last event happened on.
	Current int32

	// Console is the output so far, less the ConsoleDropped oldest lines.
	Console        []Line
	ConsoleDropped int

	// DOM is the document as it is now, and Picture the page as it was last painted, or nil.
	DOM     Document
	Picture trace.Drawing
	// Painted and Dropped count frames. PaintedAt is the time of Picture.
	Painted, Dropped int
	PaintedAt        time.Duration
	// Composited counts the pictures that the compositor made for dropped frames.
	Composited int
	// FrameWanted reports that the page has asked for a frame that has not begun.
	FrameWanted bool
	// Pointer is the last input that came from the mouse. Its Type is 0 if there was none.
	Pointer trace.UserInput

	pending   pending
	traffic   traffic
	unsettled unsettled
	heap      heap
}

func newState() *State {
	return &State{
		Cursor: Never, Threads: make([]Thread, 1), DOM: newDocument(), traffic: newTraffic(), pending: newPending(),
		unsettled: newUnsettled(), heap: heap{btree.NewMap[trace.Ref, *Contents](treeDegree)},
	}
}

func (s *State) clone() *State {
	c := *s
	c.Threads = slices.Clone(s.Threads)
	c.DOM, c.traffic = s.DOM.clone(), s.traffic.clone()
	c.pending, c.unsettled, c.heap = s.pending.clone(), s.unsettled.clone(), heap{s.heap.Copy()}
	return &c
}

// Main returns the thread of the page or the Node program.
func (s *State) Main() *Thread { return &s.Threads[0] }

// Thread returns a thread by its number. One that has not begun is idle.
func (s *State) Thread(n int32) *Thread {
	if int(n) >= len(s.Threads) {
		return &Thread{}
	}
	return &s.Threads[n]
}

// Frame returns the number of the last vsync, whether or not the page wanted it.
func (s *State) Frame() int {
	// Vsync times are rounded to whole nanoseconds, so look a little ahead.
	return max(0, int((s.Time-s.Device.Phase+time.Microsecond).Seconds()*s.Device.Hz))
}

// apply moves the state past an event, and returns the effort that it took: 1, and 1 for each DOM node.
func (s *State) apply(e trace.Event, job *Job) (effort int) {
	s.Cursor++
	s.Time, s.Current = e.Time, e.Thread
	for int(e.Thread) >= len(s.Threads) {
		s.Threads = append(s.Threads, Thread{})
	}
	s.Threads[e.Thread].apply(e, job)
	s.pending.apply(s.Cursor, e, job)

	switch detail := e.Detail.(type) {
	case trace.Device:
		s.Device = detail
	case trace.Delay:
		s.PoolThreads = max(s.PoolThreads, detail.Threads)
	case trace.Change:
		return 1 + s.DOM.apply(s.Cursor, detail)
	case trace.Promise:
		s.applyPromise(e, detail)
	case trace.Reaction:
		s.applyPause(e, detail)
	case trace.Look:
		s.Threads[e.Thread].look(detail)
		return 1 + s.heap.apply(s.Cursor, detail)
	case trace.Link, trace.Fill:
		s.traffic.apply(s.Cursor, e)
	case trace.Picture:
		s.Picture, s.PaintedAt = detail.Drawing, e.Time
		if e.Name == trace.ByCompositor {
			s.Composited++
			break
		}
		s.Painted++
		s.DOM.renderedAt = s.Cursor
	case trace.Frame:
		if e.Kind == trace.Vsync && detail.Dropped {
			s.Dropped++
		}
	case trace.UserInput:
		if e.Kind == trace.Input && detail.Type <= trace.Wheel {
			s.Pointer = detail
		} else if e.Kind == trace.Input && detail.Type == trace.Resize {
			s.Device.Width, s.Device.Height = int(detail.X), int(detail.Y)
		}
	}
	if e.Thread == 0 {
		s.followFrames(e, job)
	}
	return 1
}

// followFrames clears the DOM's marks once no frame is on its way: a change that alters no pixel is up to date too.
func (s *State) followFrames(e trace.Event, job *Job) {
	switch {
	case e.Kind == trace.Vsync, e.Kind == trace.Note && e.Name == FrameNote:
		s.FrameWanted = true
	case e.Kind == trace.Start && e.Work == trace.Rendering:
		s.FrameWanted = false
	case e.Kind == trace.End && s.DOM.Dirty() && (e.Work == trace.Rendering || job.Depth == 0 && !s.FrameWanted && s.Painted > 0):
		s.DOM.renderedAt = s.Cursor
	}
}
