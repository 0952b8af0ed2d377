package js

import (
	"github.com/frameloop/frameloop/internal/watchdog"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// WatchGrowth stops the run if m keeps growing, task after task, for longer than the watchdog allows.
func (e *Engine) WatchGrowth(m watchdog.Measure) {
	e.growths = append(e.growths, watchdog.NewGrowth(m))
}

// reportProgress tells the watchdog that a task has ended.
func (e *Engine) reportProgress() {
	watchdog.Beat()
	for _, growth := range e.growths {
		if cause := growth.Look(); cause != "" {
			e.StopAtLimit(cause, watchdog.BusyFlag)
		}
	}
}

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
