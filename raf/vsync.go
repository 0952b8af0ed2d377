// Package raf is the arithmetic and bookkeeping of frames: when vsyncs fall,
// and which animation-frame and idle callbacks are to run. It keeps no time of its own.
package raf

import (
	"math"
	"time"
)

// A Clock says when a display's vsyncs fall.
type Clock struct {
	// Hz is the refresh rate. It must be positive.
	Hz float64
	// Phase is the time of vsync 0.
	Phase time.Duration
}

// Interval returns the time from one vsync to the next.
func (c Clock) Interval() time.Duration { return c.Time(1) - c.Phase }

// Time returns when vsync n falls.
func (c Clock) Time(n int) time.Duration {
	return c.Phase + time.Duration(math.Round(float64(n)*float64(time.Second)/c.Hz))
}

// Last returns the number of the last vsync at or before t. It is negative before the first.
func (c Clock) Last(t time.Duration) int {
	n := int(math.Round((t - c.Phase).Seconds() * c.Hz))
	if c.Time(n) > t {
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
