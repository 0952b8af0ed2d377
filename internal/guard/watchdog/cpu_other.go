//go:build !unix && !windows

package watchdog

import "time"

// cpuTime has only the wall clock to go by here.
func cpuTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
