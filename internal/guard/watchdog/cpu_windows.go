package watchdog

import (
	"syscall"
	"time"
)

func cpuTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call can fail for this process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	return length(kernel) + length(user)
}

// length reads a Filetime that is not a date, as its own Nanoseconds would take it to be.
func length(t syscall.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100 * time.Nanosecond
}
