package watchdog

import (
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/trace"
)

// Progress is how far a run has come.
type Progress struct {
	// Real is how long the process has been running, and Virtual the time on the run's clock.
	Real, Virtual time.Duration
	// Pos is the running statement, if there is one.
	Pos trace.Position
}

// The real time before the first report of progress, and between the later ones.
const firstReport, nextReport = 2 * time.Second, 5 * time.Second

// dueReport is set from when a report is due until an engine makes it.
var dueReport atomic.Pointer[func(Progress)]

// ReportProgress has the running engine call report every few seconds. The run cannot tell.
func ReportProgress(report func(Progress)) {
	start := time.Now()
	var once func(Progress)
	once = func(p Progress) {
		p.Real = time.Since(start)
		report(p)
		time.AfterFunc(nextReport, func() { dueReport.Store(&once) })
	}
	time.AfterFunc(firstReport, func() { dueReport.Store(&once) })
}

// DueReport returns the function to tell of a run's progress, if it is time to, and otherwise nil.
func DueReport() func(Progress) {
	if report := dueReport.Load(); report != nil && dueReport.CompareAndSwap(report, nil) {
		return *report
	}
	return nil
}
