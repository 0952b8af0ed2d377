// Package raf is requestAnimationFrame for Go code. A [Loop] paces frames as a page's are
// paced, on a virtual clock, so an animation's timestamps and dropped frames can be tested with no page.
package raf

import (
	"time"

	"github.com/frameloop/frameloop/internal/loop/vsync"
)

// A Clock says when a display's vsyncs fall.
type Clock struct {
	// Hz is the refresh rate. It must be positive.
	Hz float64
	// Phase is the time of vsync 0.
	Phase time.Duration
}

// Interval returns the time from one vsync to the next.
func (c Clock) Interval() time.Duration { return vsync.Display(c).Interval() }

// Time returns when vsync n falls.
func (c Clock) Time(n int) time.Duration { return vsync.Display(c).Time(n) }

// Last returns the number of the last vsync at or before t. It is negative before the first.
func (c Clock) Last(t time.Duration) int { return vsync.Display(c).Last(t) }

// Stats counts a page's frames.
type Stats struct {
	// Rendered is how often the page updated its rendering, and Painted how often that changed the picture.
	Rendered, Painted int
	// Dropped is the number of vsyncs at which the page wanted a frame and was too busy to make one.
	Dropped int
}
