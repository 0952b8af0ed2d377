package js

import (
	"github.com/frameloop/frameloop/internal/guard/watchdog"
	"github.com/frameloop/frameloop/internal/view/words"
	"github.com/frameloop/frameloop/limit"
	"github.com/frameloop/frameloop/trace"
)

// WatchGrowth stops the run if m keeps growing, task after task, for longer than the watchdog allows.
func (e *Engine) WatchGrowth(m watchdog.Measure) {
	e.growths = append(e.growths, watchdog.NewGrowth(m))
}

// turnWork is about how many statements run in the real time that a return to the event loop takes.
const turnWork = 20

// reportProgress tells the watchdog that a task has ended, after so much work.
func (e *Engine) reportProgress(work int) {
	watchdog.Beat()
	e.slowing.Add(work, e.limits.Statements)
	for _, growth := range e.growths {
		if cause := growth.Look(work + turnWork); cause != "" {
			e.StopAtLimit(words.Verbatim(cause), watchdog.BusyFlag)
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
