//go:build unix || windows

package watchdog

import (
	"testing"
	"time"
)

func TestWaitingTakesNoProcessorTime(t *testing.T) {
	const wait = 300 * time.Millisecond
	for range 20 { // another test's garbage may still be being collected
		before := cpuTime()
		if time.Sleep(wait); cpuTime()-before < wait/2 {
			for cpuTime() == before { // and work does take some
				_ = time.Now()
			}
			return
		}
	}
	t.Error("sleeping counts as work")
}
