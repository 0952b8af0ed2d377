package js

import (
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// watched is the engine as the watchdog sees it, from another goroutine.
type watched struct{ *Engine }

func (w watched) Interrupt(cause, flag string) { w.rt.Interrupt(limit.Error{Cause: cause, Flag: flag}) }

// StuckAt reads what the engine writes, with no lock: the engine is stuck, and the process is about to end.
func (w watched) StuckAt() trace.Position {
	if s := w.last; s != nil {
		return position(s.file, s.offset)
	}
	return trace.Position{}
}
