package watchdog

import (
	"time"

	"github.com/frameloop/frameloop/internal/view/words"
)

const (
	// growthSamples is how many times a size is sampled over the span that it may grow for.
	growthSamples = 8
	// statementTime turns Limits.Busy into that span, which is a count so that it is the same on every machine.
	statementTime = 150 * time.Nanosecond
)

// A Measure is the size of something that a program can add to.
type Measure struct {
	// What names it in a message, as in "the DOM".
	What words.Message
	// Size may be slow: it is called once in some millions of statements.
	Size func() int
	// Huge is a size whose growth is to blame even if the tasks get no slower.
	Huge int
}

// Backlog measures the work that a loop has yet to run.
func Backlog(count func() int) Measure {
	return Measure{What: words.Say("guard.measure.backlog"), Size: count, Huge: 20_000}
}

// A Growth watches a Measure from task to task. As it grows, each task may get slower, so that a
// counted limit would be hours away.
type Growth struct {
	Measure

	work, tasks int // since the latest sample
	level       int // the size at the latest rise
	streak      streak
}

// A streak is a run of samples that rise, with pauses such as work that doubles in waves has.
type streak struct {
	first                  sample
	samples, rises, paused int
}

// A sample is a size, and how many tasks ran on the way to it.
type sample struct{ size, tasks int }

// NewGrowth starts to watch m.
func NewGrowth(m Measure) *Growth { return &Growth{Measure: m} }

// Look returns a cause to stop the program for, or the zero message. Call it after each task, with
// its work in statements. It finds nothing while no watchdog is running.
func (g *Growth) Look(work int) words.Message {
	span := int(process.span.Load())
	between := max(span/growthSamples, 1)
	if g.work, g.tasks = g.work+work, g.tasks+1; span == 0 || g.work < between {
		return words.Message{}
	}
	due := g.work / between
	latest := sample{g.Size(), g.tasks / due}
	g.work, g.tasks = g.work%between, 0
	if !g.runsAway(latest, due) {
		return words.Message{}
	}
	return words.Say("guard.growth").Phrase("what", g.What).Int("statements", span)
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
