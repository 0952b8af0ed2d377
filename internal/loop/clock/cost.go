package clock

import "time"

// The cost model: the virtual time that each kind of work takes. docs/clock.md lists them. The
// first group is fitted to V8's optimised code; the rest are round guesses at a desktop browser.
const (
	CostStatement     = time.Nanosecond
	CostCall          = 2 * time.Nanosecond
	CostElement       = time.Nanosecond
	CostDivision      = time.Nanosecond
	CostAllocation    = 8 * time.Nanosecond
	CostConcatenation = 15 * time.Nanosecond
	CostMicrotask     = 40 * time.Nanosecond

	CostClockRead = 100 * time.Nanosecond
	CostCallback  = time.Microsecond
	CostDispatch  = time.Microsecond
	CostMutation  = time.Microsecond
	CostConsole   = 2 * time.Microsecond
	CostTask      = 10 * time.Microsecond
	CostScript    = 50 * time.Microsecond

	CostStyle        = 20 * time.Microsecond
	CostStyleElement = time.Microsecond
	CostLayout       = 50 * time.Microsecond
	CostLayoutBox    = 2 * time.Microsecond
	CostPaint        = 200 * time.Microsecond
)

// Epoch is the wall-clock time at which every run begins.
func Epoch() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }
