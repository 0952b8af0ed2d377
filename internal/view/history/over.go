package history

import (
	"math"

	"github.com/frameloop/frameloop/trace"
)

// A Stop reports whether a move ends at a cursor.
type Stop func(Cursor) bool

// Over is where "step over" from c ends: at the next statement that is not in a deeper call, or
// else at the first step after the function has left the call stack.
func (h *History) Over(c Cursor) Stop { return h.shallower(c, true) }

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
