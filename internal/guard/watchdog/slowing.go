package watchdog

// A Slowing is a streak of slow tasks, each much slower than the last, as when work doubles. They
// share one limit, since waiting for one of them to pass it alone can take three times as long.
// Work is counted in statements.
type Slowing struct{ tasks, last, total int }

// Add takes the work of a task that has ended. A quick one, such as a frame, does not break the streak.
func (s *Slowing) Add(work, limit int) {
	if work < limit/64 {
		return
	}
	if work < s.last/10*13 {
		*s = Slowing{}
	}
	s.tasks, s.last, s.total = s.tasks+1, work, s.total+work
}

// Passes reports whether the running task is slower again, and takes the streak past the limit.
func (s *Slowing) Passes(running, limit int) bool {
	return s.tasks >= 4 && running > s.last && s.total+running > limit
}
