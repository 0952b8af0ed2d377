// Package history keeps a run's events and answers questions about any moment of it.
//
// The events are kept in short segments. Each begins with a [State] that shares
// almost all its memory with its neighbours, so a jump replays one segment at most.
package history

import (
	"math"
	"sort"
	"time"
	"unique"

	"github.com/frameloop/frameloop/trace"
)

// A Cursor is the moment just after an event. It is that event's index in the
// whole run, so it keeps its meaning when older events are dropped.
type Cursor int

// Never is the cursor of something that has not happened.
const Never Cursor = -1

// segmentEffort bounds the work of replaying a segment, in events and DOM nodes.
const segmentEffort = 512

// A History is the events of one run so far. It is for one goroutine.
type History struct {
	budget, bytes int
	statements    bool
	effort        int // spent on the last segment

	segments []*segment
	head     *State // after the last event
	visited  *State // the last one asked for, from which a step forward is cheap

	jobs     jobTable
	promises promiseTable
	console  console
	timeline timeline
	analysis trace.Analysis
	sources  map[string]*Source
	files    []string
	chores   chores
	races    Races
	gaps     []trace.Gap
	tour     tour
}

type segment struct {
	state      *State // after the first entry
	entries    []entry
	grain      Grain // the coarsest of the entries
	bytes      int
	shallowest uint16 // the least depth of the entries
}

// An entry is an event, packed: most events repeat an earlier one's strings.
type entry struct {
	kind      trace.Kind
	work      trace.Work
	grain     Grain
	chore     bool
	depth     uint16 // of its thread's call stack, after it
	thread    int32
	id, cause trace.ID
	time      time.Duration
	label     unique.Handle[label]
	payload   *payload
	job       *Job
}

type label struct {
	pos       trace.Position
	queue     trace.Queue
	via, name string
}

type payload struct {
	text   string
	detail trace.Detail
}

func pack(e trace.Event) entry {
	packed := entry{
		kind: e.Kind, work: e.Work, thread: e.Thread, id: e.ID, cause: e.Cause, time: e.Time,
		label: unique.Make(label{e.Pos, e.Queue, e.Via, e.Name}),
	}
	if e.Text != "" || e.Detail != nil {
		packed.payload = &payload{e.Text, e.Detail}
	}
	return packed
}

func (p *entry) event() trace.Event {
	l := p.label.Value()
	e := trace.Event{
		Kind: p.kind, Work: p.work, Thread: p.thread, ID: p.id, Cause: p.cause, Time: p.time,
		Pos: l.pos, Queue: l.queue, Via: l.via, Name: l.name,
	}
	if p.payload != nil {
		e.Text, e.Detail = p.payload.text, p.payload.detail
	}
	return e
}

// New returns an empty history that drops its oldest events to stay within
// about budget bytes. With a budget of 0 it keeps everything.
func New(budget int) *History {
	return &History{budget: budget, head: newState(), sources: map[string]*Source{}}
}

// Append adds the run's next event.
func (h *History) Append(e trace.Event) {
	at := h.head.Cursor + 1
	packed := pack(e)
	packed.job = h.jobs.note(at, e, h.head)
	h.promises.note(at, e, h.head)
	packed.grain = h.grainOf(at, e, packed.job)
	if packed.chore = h.chores.note(e, packed.job, h.head.Thread(e.Thread)); packed.chore {
		packed.grain = ByEvent
	} else if e.Kind == trace.Start {
		h.reinstate(h.head.Thread(e.Thread))
	}
	if e.Kind == trace.Source {
		h.addSource(e.Pos.File, e.Text)
	}
	h.statements = h.statements || e.Kind == trace.Statement
	h.console.note(at, e)
	h.timeline.note(at, e, packed.job)
	h.analysis.Add(e)

	effort := h.head.apply(e, packed.job)
	if h.effort += effort; h.effort >= segmentEffort || len(h.segments) == 0 {
		h.startSegment()
	}
	last := h.segments[len(h.segments)-1]
	packed.depth = depthOf(h.head.Thread(e.Thread))
	last.entries, last.shallowest = append(last.entries, packed), min(last.shallowest, packed.depth)
	last.grain = max(last.grain, packed.grain)
	size := sizeOf(e, effort)
	last.bytes += size
	h.bytes += size
	if h.budget > 0 && h.bytes > h.budget {
		h.dropTo(h.budget - h.budget/16) // in batches, since each drop sweeps the timeline
	}
}

func (h *History) startSegment() {
	h.effort = 0
	h.segments = append(h.segments, &segment{state: h.head.clone(), shallowest: math.MaxUint16, entries: make([]entry, 0, h.lastSegmentLen())})
}

func (h *History) lastSegmentLen() int {
	if len(h.segments) == 0 {
		return 0
	}
	return len(h.segments[len(h.segments)-1].entries)
}

// Len returns the number of events appended, dropped ones included.
func (h *History) Len() int { return int(h.head.Cursor) + 1 }

// HasStatements reports whether the run's statements and calls are recorded, without which every call stack is empty.
func (h *History) HasStatements() bool { return h.statements }

// First returns the oldest cursor that is kept. It is above 0 once history has been dropped.
func (h *History) First() Cursor {
	if len(h.segments) == 0 {
		return 0
	}
	return h.segments[0].state.Cursor
}

// Last returns the newest cursor, which is Never in an empty history.
func (h *History) Last() Cursor { return h.head.Cursor }

// Clamp returns the kept cursor that is nearest to c. Methods that take a cursor clamp it.
func (h *History) Clamp(c Cursor) Cursor { return min(max(c, h.First()), h.Last()) }

// segmentAt returns the index of the segment that holds a kept cursor.
func (h *History) segmentAt(c Cursor) int {
	return sort.Search(len(h.segments), func(i int) bool { return h.segments[i].state.Cursor > c }) - 1
}

func (h *History) entryAt(c Cursor) *entry {
	c = h.Clamp(c)
	s := h.segments[h.segmentAt(c)]
	return &s.entries[c-s.state.Cursor]
}

// Event returns the event that c follows.
func (h *History) Event(c Cursor) trace.Event {
	if h.Len() == 0 {
		return trace.Event{}
	}
	return h.entryAt(c).event()
}

// JobAt returns the job or span that the event at c belongs to, or nil.
func (h *History) JobAt(c Cursor) *Job {
	if h.Len() == 0 {
		return nil
	}
	return h.entryAt(c).job
}

// Time returns the virtual time at c.
func (h *History) Time(c Cursor) time.Duration { return h.Event(c).Time }

// CursorAt returns the last cursor that is not later than t, or else the first.
func (h *History) CursorAt(t time.Duration) Cursor {
	i := sort.Search(len(h.segments), func(i int) bool { return h.segments[i].state.Time > t }) - 1
	if i < 0 {
		return h.Clamp(0)
	}
	s := h.segments[i]
	return s.state.Cursor + Cursor(sort.Search(len(s.entries), func(i int) bool { return s.entries[i].time > t })-1)
}

// State returns how things stood at c. The result never changes, and must not be changed.
func (h *History) State(c Cursor) *State {
	if h.Len() == 0 {
		return newState()
	}
	c = h.Clamp(c)
	if h.visited != nil && h.visited.Cursor == c {
		return h.visited
	}
	segment := h.segments[h.segmentAt(c)]
	from := segment.state
	switch {
	case c == h.Last():
		from = h.head
	case h.visited != nil && from.Cursor < h.visited.Cursor && h.visited.Cursor < c:
		from = h.visited
	}
	state := from.clone()
	for state.Cursor < c {
		next := &segment.entries[state.Cursor+1-segment.state.Cursor]
		state.apply(next.event(), next.job)
	}
	state.Console, state.ConsoleDropped = h.console.upTo(c)
	h.visited = state
	return state
}

// Findings returns the findings of the whole run so far. A finding's Step is its cursor.
func (h *History) Findings() []trace.Finding { return h.analysis.Findings() }

// SetIdle says whether the run has nothing left to do, which some findings depend on.
func (h *History) SetIdle(idle bool) { h.analysis.SetIdle(idle) }

// Stats returns the frame statistics of the whole run so far.
func (h *History) Stats() trace.Stats { return h.analysis.Stats() }
