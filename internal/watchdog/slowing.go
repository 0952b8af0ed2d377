package watchdog

import "time"

// A slowing is a streak of slow tasks, each much slower than the last, as when work doubles. They
// share one Limits.Busy, since waiting for one of them to pass it alone can take three times as long.
type slowing struct {
	tasks       int
	last, total time.Duration
}

// add takes the time of a task that has ended. A quick one, such as a frame, does not break the streak.
func (s *slowing) add(took, limit time.Duration) {
	if took < limit/64 {
		return
	}
	if took < s.last*13/10 {
		*s = slowing{}
	}
	s.tasks, s.last, s.total = s.tasks+1, took, s.total+took
}

// passes reports whether the running task is slow too, and takes the streak past the limit.
func (s *slowing) passes(running, limit time.Duration) bool {
	return s.tasks >= 3 && running > s.last/2 && s.total+running > limit
}
