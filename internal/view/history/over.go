package history

import (
	"math"

	"github.com/frameloop/frameloop/trace"
)

// A Stop reports whether a move ends at a cursor.
type Stop func(Cursor) bool

// Over is where "step over" from c ends: at the next statement that is not in a deeper call, or
// else at the first step after the function has left the call stack. It takes a heavy loop as it does a call.
func (h *History) Over(c Cursor) Stop {
	stop, rounds := h.shallower(c, true), h.lastRound(c)
	return func(c Cursor) bool { return c > rounds && stop(c) }
}

// firstRounds is more events than a task records before its code is compiled.
const firstRounds = 20_000

// lastRound returns where the recorded rounds end, if the statement at head is a loop whose later ones are compiled. Otherwise it returns head.
func (h *History) lastRound(head Cursor) Cursor {
	if h.Len() == 0 || h.entryAt(head).kind != trace.Statement {
		return head
	}
	start, seen, looping := *h.entryAt(head), map[trace.Position]bool{}, false
	var first trace.Position // of the body
	for c := head + 1; c <= min(h.Last(), head+firstRounds); c++ {
		switch e := h.entryAt(c); {
		case e.thread != start.thread:
		case e.depth < start.depth:
			return head
		case e.kind == trace.Note && h.Event(c).Name == "compiled" && looping:
			return c
		case e.kind == trace.Statement && e.depth == start.depth:
			pos := h.Event(c).Pos
			if pos == h.Event(head).Pos && len(seen) > 0 && pos != first {
				return head // it is inside the loop
			}
			if len(seen) == 0 {
				first = pos
			}
			looping, seen[pos] = seen[pos] && (looping || pos == first), true
		}
	}
	return head
}

// Out is where "step out" from c ends: at the first step after the innermost function has left the call stack.
func (h *History) Out(c Cursor) Stop { return h.shallower(c, false) }

func (h *History) shallower(from Cursor, sameDepthToo bool) Stop {
	var start entry
	if h.Len() > 0 {
		start = *h.entryAt(from)
	}
	left := start.depth == 0
	return func(c Cursor) bool {
		e := h.entryAt(c)
		if e.thread != start.thread {
			return false
		}
		left = left || e.depth < start.depth
		return e.grain >= ByStatement && (left || sameDepthToo && e.depth == start.depth && e.kind == trace.Statement)
	}
}

// Until returns the first cursor after c at which a new stop holds, which must be one of Over's or Out's from c.
// If the history ends first, it returns the last cursor and false.
func (h *History) Until(c Cursor, stop Stop) (Cursor, bool) {
	if h.Len() == 0 {
		return Never, false
	}
	depth, left := h.entryAt(c).depth, false
	for c = max(c+1, h.First()); c <= h.Last(); {
		s := h.segments[h.segmentAt(c)]
		end := s.state.Cursor + Cursor(len(s.entries))
		left = left || s.shallowest <= depth
		for ; left && c < end; c++ {
			if stop(c) {
				return c, true
			}
		}
		c = end
	}
	return h.Last(), false
}

func depthOf(t *Thread) uint16 { return uint16(min(t.StackDepth(), math.MaxUint16)) }
