package watchdog

import (
	"fmt"
	"time"
)

// growthSamples is how many times a size is sampled over the span of Limits.Busy.
const growthSamples = 8

// A Measure is the size of something that a program can add to.
type Measure struct {
	// What names it in a message, as in "the DOM".
	What string
	// Size may be slow: it is called about once in a second of real time.
	Size func() int
	// Huge is a size whose growth is to blame even if the tasks get no slower.
	Huge int
}

// Backlog measures the work that a loop has yet to run.
func Backlog(count func() int) Measure {
	return Measure{What: "the number of waiting tasks", Size: count, Huge: 20_000}
}

// A Growth watches a Measure from task to task. As it grows, each task may get slower, so that a
// counted limit would be hours away.
type Growth struct {
	Measure

	seen   uint64 // process.samples, at the latest sample
	tasks  int    // since then
	level  int    // the size at the latest rise
	streak streak
}

// A streak is a run of samples that rise, with pauses such as work that doubles in waves has.
type streak struct {
	first                  sample
	samples, rises, paused int
}

// A sample is a size, and how many tasks ran on the way to it.
type sample struct{ size, tasks int }

// NewGrowth starts to watch m.
func NewGrowth(m Measure) *Growth { return &Growth{Measure: m, seen: process.samples.Load()} }

// Look returns a cause to stop the program for, or "". Call it after each task.
// It finds nothing while no watchdog is running.
func (g *Growth) Look() string {
	g.tasks++
	due := int(process.samples.Load() - g.seen)
	if due == 0 {
		return ""
	}
	latest := sample{g.Size(), g.tasks / due}
	g.seen, g.tasks = g.seen+uint64(due), 0
	if !g.runsAway(latest, due) {
		return ""
	}
	return fmt.Sprintf("endless growth: %s has kept growing for %v of real time", g.What, time.Duration(process.busy.Load()))
}

// runsAway takes a sample, which stands for several after a long task.
func (g *Growth) runsAway(latest sample, count int) bool {
	s := &g.streak
	if latest.size <= g.level+g.level/20 {
		s.samples, s.paused = s.samples+count, s.paused+count
		if s.paused > growthSamples/2 || latest.size < g.level-g.level/10 {
			*s = streak{}
		}
		return false
	}
	if s.rises == 0 {
		*s = streak{first: latest}
	}
	g.level, s.samples, s.rises, s.paused = latest.size, s.samples+count, s.rises+1, 0
	// A program that is slow for another reason may well add a line to a log as it goes.
	toBlame := latest.size > g.Huge || latest.tasks*2 <= s.first.tasks
	return s.samples >= growthSamples && s.rises >= 3 && toBlame
}
