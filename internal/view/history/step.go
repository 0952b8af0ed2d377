package history

import "github.com/frameloop/frameloop/trace"

// A Grain is a size of step. Each grain also stops wherever a coarser one does.
type Grain uint8

// The grains, finest first.
const (
	// ByEvent stops at everything, bookkeeping included.
	ByEvent Grain = iota
	// ByStatement stops at each statement, and at whatever is queued, changed or printed.
	ByStatement
	// ByCallback stops as each script, listener, microtask or step of rendering starts.
	ByCallback
	// ByTask stops as each task starts.
	ByTask
	// ByFrame stops as each frame is finished. On Node it stops as each phase starts.
	ByFrame
)

// grainOf returns the coarsest grain that stops at an event.
func (h *History) grainOf(at Cursor, e trace.Event, job *Job) Grain {
	switch e.Kind {
	case trace.Source, trace.Call, trace.Return:
		return ByEvent
	case trace.Observed, trace.Worked:
		return ByEvent
	case trace.Choice:
		if decision, _ := e.Detail.(trace.Decision); decision.Taken == 0 {
			return ByEvent
		}
	case trace.Promised, trace.Subscribe, trace.Resume, trace.Looked:
		if !h.isTelling(at, e) {
			return ByEvent
		}
	case trace.Start:
		return startGrain(job)
	case trace.End:
		switch e.Work {
		case trace.Rendering:
			return ByFrame
		case trace.Task, trace.IdleCallback, trace.Script, trace.Listener:
			return ByStatement
		}
		return ByEvent
	case trace.Enqueue:
		if job.Waited {
			return ByCallback // a timer falling due is a step of its own, with no statement behind it
		}
	case trace.Error:
		return ByCallback
	}
	return ByStatement
}

// isTelling reports whether an event of a promise's says what the steps around it do not.
func (h *History) isTelling(at Cursor, e trace.Event) bool {
	switch e.Kind {
	case trace.Promised:
		made, _ := e.Detail.(trace.Promise)
		chained := e.Via == "then" || e.Via == "catch" || e.Via == "finally"
		return e.Via != "" && !chained && (e.Via != trace.ViaAsync || made.State != trace.PromisePending)
	case trace.Subscribe:
		r, _ := e.Detail.(trace.Reaction)
		on := h.Promise(r.On)
		return r.For != 0 && on != nil && !on.Settled.By(at)
	}
	return e.Kind == trace.Resume && e.Via != "await"
}

func startGrain(job *Job) Grain {
	switch job.Work {
	case trace.Phase:
		return ByFrame
	case trace.PoolWork:
		return ByStatement
	case trace.Task, trace.IdleCallback, trace.Rendering:
		return ByTask
	case trace.Script:
		if job.Depth == 0 {
			return ByTask
		}
	case trace.RenderingStep, trace.Dispatch:
		return ByStatement
	case trace.Callback:
		if job.Body {
			return ByEvent
		}
	}
	return ByCallback
}

// Grain returns the coarsest grain that stops at c.
func (h *History) Grain(c Cursor) Grain {
	if h.Len() == 0 {
		return ByEvent
	}
	return h.entryAt(c).grain
}

// Next returns the first stop after c. If the history ends first, it returns the last cursor and false.
func (h *History) Next(c Cursor, grain Grain) (Cursor, bool) {
	return h.seek(max(c+1, h.First()), +1, grain)
}

// Prev returns the last stop before c. If the history begins first, it returns the first cursor and false.
func (h *History) Prev(c Cursor, grain Grain) (Cursor, bool) {
	return h.seek(min(c-1, h.Last()), -1, grain)
}

func (h *History) seek(c, direction Cursor, grain Grain) (Cursor, bool) {
	for h.First() <= c && c <= h.Last() {
		s := h.segments[h.segmentAt(c)]
		first, last := s.state.Cursor, s.state.Cursor+Cursor(len(s.entries))-1
		if s.grain < grain {
			c += direction * Cursor(len(s.entries))
			c = min(max(c, first-1), last+1)
		}
		for ; first <= c && c <= last; c += direction {
			if s.entries[c-first].grain >= grain {
				return c, true
			}
		}
	}
	return h.Clamp(c), false
}
