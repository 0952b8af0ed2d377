package watchdog

import "testing"

func TestALargerHeapGetsASmallerShareOfGarbage(t *testing.T) {
	for megabytes, want := range map[uint64]pace{0: 400, 20: 400, 160: 100, 1000: 75} {
		if got := paceFor(megabytes << 20); got != want {
			t.Errorf("%d MB gets %d%%, want %d%%", megabytes, got, want)
		}
	}
}
