package vsync

import (
	"math"
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

// A Display says when vsyncs fall.
type Display struct {
	// Hz is the refresh rate. It must be positive.
	Hz float64
	// Phase is the time of vsync 0.
	Phase time.Duration
}

// CheckRate returns an error for a refresh rate that no display has.
func CheckRate(hz float64) error { return words.Within(words.Say("options.hz"), hz, 1, 1000) }

// Interval returns the time from one vsync to the next.
func (d Display) Interval() time.Duration { return d.Time(1) - d.Phase }

// Time returns when vsync n falls.
func (d Display) Time(n int) time.Duration {
	return d.Phase + time.Duration(math.Round(float64(n)*float64(time.Second)/d.Hz))
}

// Last returns the number of the last vsync at or before t. It is negative before the first.
func (d Display) Last(t time.Duration) int {
	n := int(math.Round((t - d.Phase).Seconds() * d.Hz))
	if d.Time(n) > t {
		n--
	}
	return n
}

// Stats counts a page's frames.
type Stats struct {
	// Rendered is how often the page updated its rendering, and Painted how often that changed the picture.
	Rendered, Painted int
	// Dropped is the number of vsyncs at which the page wanted a frame and was too busy to make one.
	Dropped int
}
